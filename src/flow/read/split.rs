//! Finds the tables of cells in a text, among blank lines, comments, titles and size lines.

use itertools::Itertools;

use super::table::{Layout, Table, is_cell, is_pipe};
use crate::utils::ParseError;
use crate::utils::text::{self, Line};

const MAX_BYTES: usize = 16 << 20;
const MAX_LINES: usize = 1_000_000;
const EXPECTED: &str = "rows of `.` with a letter for each dot";

/// The tables of a text. There is at least one, and each has a row.
pub fn tables(input: &str) -> Result<Vec<Table<'_>>, ParseError> {
    let lines = text::lines(input, EXPECTED)?;
    if input.len() > MAX_BYTES || lines.clone().nth(MAX_LINES).is_some() {
        let limit = format!("{} MiB or {MAX_LINES} lines", MAX_BYTES >> 20);
        return Err(ParseError::whole(format!("a file of boards is over the limit of {limit}")));
    }
    let lines = lines.filter(|line| !line.is_comment()).collect_vec();
    if let Some(line) =
        lines.iter().take(4).find(|line| line.text.eq_ignore_ascii_case("type octile"))
    {
        return Err(line.error(line.text, format!("this is a Moving AI map; expected {EXPECTED}")));
    }
    let sheet_tabs = sheet_tabs(&lines);
    let splitter = Splitter { sheet_tabs };

    let mut tables: Vec<Table<'_>> = Vec::new();
    let mut rest = &lines[..];
    loop {
        rest = &rest[rest.iter().take_while(|&&line| splitter.parts_boards(line)).count()..];
        match rest {
            [] => break,
            // thomasahle/numberlink ends its input so.
            [last, after @ ..]
                if size(*last) == Some((0, 0)) && after.iter().all(|line| line.is_blank()) =>
            {
                break;
            }
            _ => tables
                .extend(splitter.take_sized(&mut rest).or_else(|| splitter.take_plain(&mut rest))),
        }
    }
    if tables.is_empty() {
        let first = lines.iter().copied().find(|line| !line.is_blank()).unwrap_or(Line::new(1, ""));
        return Err(first.error(first.text, format!("found no board; expected {EXPECTED}")));
    }
    let has_company = tables.len() > 1;
    Ok(tables.into_iter().map(|table| Table { has_company, ..table }).collect())
}

/// How many tabs each row has, if the text is a spreadsheet whose empty cells are blank fields.
/// Anywhere else a tab is only space.
fn sheet_tabs(lines: &[Line<'_>]) -> Option<usize> {
    let rows =
        lines.iter().filter(|line| !line.is_blank() && !is_title(**line) && size(**line).is_none());
    let is_dot_or_blank =
        |field: &str| is_cell(field.trim()) && !matches!(field.trim(), "." | "_" | "-" | "0");
    let tabs = |line: &Line<'_>| {
        line.raw.split('\t').all(is_dot_or_blank).then(|| line.raw.matches('\t').count())
    };
    rows.map(tabs).all_equal_value().ok()?.filter(|&tabs| tabs > 0)
}

/// A line of several words. For a single word, see [`Table::without_title`].
fn is_title(line: Line<'_>) -> bool {
    let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ';';
    // The pieces of a row that a stray space broke have empty cells in them, or no vowel.
    let is_word = |word: &str| {
        let word = word.trim_end_matches([':', '.']);
        !word.contains(['.', '_']) && Line::new(1, word).is_prose() && !is_shouted_cells(word)
    };
    line.text.contains(is_gap)
        && line.text.split(is_gap).any(is_word)
        && line.is_prose()
        && !line.text.contains(is_pipe)
}

/// Capitals with no vowel, such as `RGB`, are dots rather than a word.
fn is_shouted_cells(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_uppercase() && !"AEIOU".contains(c))
}

/// The two numbers of a line that has nothing else.
fn size(line: Line<'_>) -> Option<(usize, usize)> {
    let fields = line.text.split([' ', '\t', ',', ';']).filter(|field| !field.is_empty());
    let (width, height) =
        fields.collect_tuple().filter(|&(w, h)| text::is_number(w) && text::is_number(h))?;
    Some((width.parse().unwrap_or(usize::MAX), height.parse().unwrap_or(usize::MAX)))
}

/// Whether `row` is two cells that stand apart, as a size line is.
fn is_two_apart(row: Line<'_>) -> bool {
    let layout = Layout::of(&[row]);
    layout != Layout::Compact && layout.cells(row).take(3).count() == 2
}

struct Splitter {
    sheet_tabs: Option<usize>,
}

impl Splitter {
    fn is_blank(&self, line: Line<'_>) -> bool {
        line.is_blank() && self.sheet_tabs != Some(line.raw.matches('\t').count())
    }

    fn parts_boards(&self, line: Line<'_>) -> bool {
        self.is_blank(line) || is_title(line)
    }

    fn table<'a>(&self, size_line: Option<Line<'a>>, rows: &[Line<'a>]) -> Table<'a> {
        let layout =
            if self.sheet_tabs.is_some() { Layout::Fields('\t') } else { Layout::of(rows) };
        Table { size_line, rows: rows.to_vec(), layout, fault: None, has_company: false }
    }

    /// How many of `lines` are rows of one table. A size line ends it, unless it could be a row.
    fn extent(&self, lines: &[Line<'_>]) -> usize {
        let two_wide = lines.first().is_some_and(|&row| is_two_apart(row));
        lines
            .iter()
            .take_while(|&&line| !self.parts_boards(line) && (two_wide || size(line).is_none()))
            .count()
    }

    /// Takes a size line and its rows from the front of `rest`, if it starts with one.
    fn take_sized<'a>(&self, rest: &mut &[Line<'a>]) -> Option<Table<'a>> {
        let (&first, (width, height)) = rest.first().zip(size(rest[0]))?;
        let blanks = rest[1..].iter().take_while(|&&line| self.is_blank(line)).count();
        let below = &rest[1 + blanks..];
        let columns = |table: &Table<'_>| Some(table.layout.cells(*table.rows.first()?).count());

        let ends_table = |&line: &Line<'_>| self.parts_boards(line) || size(line).is_some();
        let is_whole = |rows: &&[Line<'_>]| {
            self.extent(rows) == height && below.get(height).is_none_or(ends_table)
        };
        let claimed =
            below.get(..height).filter(is_whole).map(|rows| self.table(Some(first), rows));
        let table = claimed.filter(|table| columns(table) == Some(width)).or_else(|| {
            // Above rows of another width, two numbers can only be a size that is wrong.
            below.first().filter(|&&row| blanks == 0 && !is_two_apart(row))?;
            let table = self.table(Some(first), &below[..self.extent(below)]);
            let (columns, rows) = (columns(&table)?, table.rows.len());
            let cause = format!(
                "this size is {width}×{height}, but the rows below are {columns}×{rows}; \
                 expected `{columns} {rows}`"
            );
            Some(Table { fault: Some(first.error(first.text, cause)), ..table })
        })?;
        *rest = &below[table.rows.len()..];
        Some(table)
    }

    /// Takes a table with no size line, or a word that stands alone as a title.
    fn take_plain<'a>(&self, rest: &mut &[Line<'a>]) -> Option<Table<'a>> {
        let first = rest[0];
        let (rows, after) = rest.split_at(self.extent(rest).max(1));
        *rest = after;
        let table = self.table(None, rows);
        let heads_a_board = rows.len() == 1 && after.iter().any(|line| !line.is_blank());
        let is_lone_title = heads_a_board
            && table.starts_with_word()
            && first.text.contains(char::is_lowercase)
            && !first.text.trim_end_matches(".txt").contains('.')
            && table.board().is_err();
        (!is_lone_title).then(|| table.without_title())
    }
}
