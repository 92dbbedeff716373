//! Finds the tables of cells in a text, among blank lines, comments, titles and size lines.

use itertools::Itertools;

use super::rules::{Rules, is_wall_line, rule_words};
use super::table::{Layout, Table, is_cell, is_pipe, size};
use crate::utils::ParseError;
use crate::utils::text::{self, Line};

const MAX_BYTES: usize = 16 << 20;
const MAX_LINES: usize = 1_000_000;
const EXPECTED: &str = "rows of `.` with a letter for each dot";

/// The tables of a text. There is at least one, and each has a row. `rules` hold for all.
pub fn tables(input: &str, rules: Rules) -> Result<Vec<Table<'_>>, ParseError> {
    let lines = text::lines(input, EXPECTED)?;
    if input.len() > MAX_BYTES || lines.clone().nth(MAX_LINES).is_some() {
        let limit = format!("{} MiB or {MAX_LINES} lines", MAX_BYTES >> 20);
        return Err(ParseError::whole(format!("a file of boards is over the limit of {limit}")));
    }
    let lines = without_comments(&lines.collect_vec());
    if let Some(line) =
        lines.iter().take(4).find(|line| line.text.eq_ignore_ascii_case("type octile"))
    {
        return Err(line.error(line.text, format!("this is a Moving AI map; expected {EXPECTED}")));
    }
    let sheet_tabs = sheet_tabs(&lines);
    let mut splitter = Splitter { sheet_tabs, rules };

    let mut tables: Vec<Table<'_>> = Vec::new();
    // What has been said of the table to come.
    let (mut rules_line, mut bad_rule, mut wall_lines) = (None::<Line<'_>>, None, Vec::new());
    let mut rest = &lines[..];
    while let [line, after @ ..] = rest {
        if let Some(words) = rule_words(*line) {
            rules_line.get_or_insert(*line);
            if bad_rule.is_none() {
                bad_rule = splitter.rules.add(*line, words).err();
            }
        } else if is_wall_line(*line) {
            match tables.last_mut().filter(|_| rules_line.is_none()) {
                Some(above) => above.wall_lines.push(*line),
                None => wall_lines.push(*line),
            }
        } else if size(*line) == Some((0, 0)) && after.iter().all(|line| line.is_blank()) {
            // thomasahle/numberlink ends its input so.
            break;
        } else if !splitter.parts_boards(*line) {
            if let Some(table) = splitter.take(&mut rest) {
                tables.push(Table {
                    rules_line: rules_line.take().map(Line::number),
                    bad_rule: bad_rule.take(),
                    wall_lines: std::mem::take(&mut wall_lines),
                    ..table
                });
                splitter.rules = rules;
            }
            continue;
        }
        rest = after;
    }
    if let Some(line) = rules_line.filter(|_| !tables.is_empty()) {
        let bad_rule =
            Some(line.error(line.text, "no board follows; expected the rules above the rows"));
        tables.push(Table { bad_rule, ..splitter.table(None, &[line]) });
    }
    if tables.is_empty() {
        let first = lines.iter().copied().find(|line| !line.is_blank()).unwrap_or(Line::new(1, ""));
        return Err(first.error(first.text, format!("found no board; expected {EXPECTED}")));
    }
    let has_company = tables.len() > 1;
    Ok(tables.into_iter().map(|table| Table { has_company, ..table }).collect())
}

/// A row such as `# A|B .` starts as a comment does. It is told by having walls or pipes but no
/// word, and no row beside it whose cells stand close together.
fn without_comments<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let is_between_cells = |c: char| c == '|' || "│╱╲".contains(c);
    let is_compact = |line: &Line<'_>| {
        !line.text.contains(|c: char| c.is_whitespace() || is_between_cells(c))
            && line.text.chars().nth(1).is_some()
            && !line.is_prose()
    };
    let is_row = |index: usize| {
        let text = lines[index].text;
        let mut beside =
            [index.wrapping_sub(1), index + 1].into_iter().filter_map(|at| lines.get(at));
        text.contains(is_between_cells)
            && text.split(|c: char| c.is_whitespace() || is_between_cells(c)).all(is_cell)
            && !beside.any(is_compact)
    };
    let kept = (0..lines.len()).filter(|&index| !lines[index].is_comment() || is_row(index));
    kept.map(|index| lines[index]).collect()
}

/// Whether the line is about a board, rather than a row of it.
fn is_words(line: Line<'_>) -> bool {
    is_title(line) || rule_words(line).is_some() || is_wall_line(line)
}

/// How many tabs each row has, if the text is a spreadsheet whose empty cells are blank fields.
/// Anywhere else a tab is only space.
fn sheet_tabs(lines: &[Line<'_>]) -> Option<usize> {
    let rows =
        lines.iter().filter(|line| !line.is_blank() && !is_words(**line) && size(**line).is_none());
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

/// Whether `row` is two cells that stand apart, as a size line is.
fn is_two_apart(row: Line<'_>) -> bool {
    let layout = Layout::of(&[row]);
    layout != Layout::Compact && layout.cells(row).take(3).count() == 2
}

struct Splitter {
    sheet_tabs: Option<usize>,
    /// The rules of the table to come.
    rules: Rules,
}

impl Splitter {
    fn is_blank(&self, line: Line<'_>) -> bool {
        line.is_blank() && self.sheet_tabs != Some(line.raw.matches('\t').count())
    }

    fn parts_boards(&self, line: Line<'_>) -> bool {
        self.is_blank(line) || is_words(line)
    }

    fn table<'a>(&self, size_line: Option<Line<'a>>, rows: &[Line<'a>]) -> Table<'a> {
        let layout =
            if self.sheet_tabs.is_some() { Layout::Fields('\t') } else { Layout::of(rows) };
        Table { size_line, ..Table::new(rows, layout, self.rules) }
    }

    /// Takes a table from the front of `rest`, or a title.
    fn take<'a>(&self, rest: &mut &[Line<'a>]) -> Option<Table<'a>> {
        // Two numbers on a line of hexes are cells.
        let sized = if self.rules.hex { None } else { self.take_sized(rest) };
        sized.or_else(|| self.take_plain(rest))
    }

    /// How many of `lines` are rows of one table. A size line ends it, unless it could be a row.
    fn extent(&self, lines: &[Line<'_>]) -> usize {
        let two_wide = self.rules.hex || lines.first().is_some_and(|&row| is_two_apart(row));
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
