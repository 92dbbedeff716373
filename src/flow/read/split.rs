//! Finds the tables of cells in a text, among blank lines, comments, titles and size lines.

use itertools::Itertools;

use super::header;
use super::recognise::EXPECTED;
use super::rules::{Rules, is_wall_line, rule_words};
use super::table::{Layout, Table, is_cell, is_pipe, size};
use crate::flow::board::Board;
use crate::utils::ParseError;
use crate::utils::text::{self, Line};

/// The tables of a text. There is at least one, and each has a row. `rules` hold for all.
pub fn tables<'a>(lines: &[Line<'a>], rules: Rules) -> Result<Vec<Table<'a>>, ParseError> {
    let lines = without_comments(lines);
    let sheet_tabs = sheet_tabs(&lines);
    let mut splitter = Splitter { sheet_tabs, rules };

    let mut tables: Vec<Table<'a>> = Vec::new();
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
    // `# 12` has no word, and could be a row only among others of two cells.
    let is_numbered = |index: usize| {
        let mut beside =
            [index.wrapping_sub(1), index + 1].into_iter().filter_map(|at| lines.get(at));
        lines[index].text.strip_prefix("# ").is_some_and(text::is_number)
            && !beside.any(|&row| is_two_apart(row) && size(row).is_none())
    };
    let kept = (0..lines.len())
        .filter(|&index| (!lines[index].is_comment() || is_row(index)) && !is_numbered(index));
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
        #[cfg(test)]
        tests::LOOKS.set(tests::LOOKS.get() + 1);
        line.is_blank() && self.sheet_tabs != Some(line.raw.matches('\t').count())
    }

    fn parts_boards(&self, line: Line<'_>) -> bool {
        self.is_blank(line) || is_words(line)
    }

    fn table<'a>(&self, size_line: Option<Line<'a>>, rows: &[Line<'a>]) -> Table<'a> {
        let layout =
            if self.sheet_tabs.is_some() { Layout::Fields('\t') } else { Layout::of(rows) };
        Table { header: size_line.into_iter().collect(), ..Table::new(rows, layout, self.rules) }
    }

    /// Takes a table from the front of `rest`, or a title.
    fn take<'a>(&self, rest: &mut &[Line<'a>]) -> Option<Table<'a>> {
        // Two numbers on a line of hexes are cells.
        if self.rules.hex || header::numbers(rest[0]).is_none() {
            return self.take_plain(rest);
        }
        let is_board =
            |mut rest| self.take_plain(&mut rest).is_some_and(|table| table.board().is_ok());
        // No board is longer, and looking further for each of a pack's would take quadratic time.
        let longest = &rest[..rest.len().min(3 * Board::MAX_SIDE)];
        self.take_sized(rest)
            .or_else(|| {
                if is_board(longest) {
                    None
                } else {
                    self.take_headed(rest).or_else(|| self.take_missized(rest))
                }
            })
            .or_else(|| self.take_plain(rest))
    }

    /// Whether `line`, which has only numbers, could be a row like `model`.
    fn could_be_row(&self, line: Line<'_>, model: Line<'_>) -> bool {
        let layout = self.table(None, &[model]).layout;
        let width = |row| layout.cells(row).take(Board::MAX_SIDE + 1).count();
        is_two_apart(model) || matches!(layout, Layout::Fields(_)) && width(line) == width(model)
    }

    /// How many of `lines` are rows of one table. A size line ends it, unless it could be a row.
    fn extent(&self, lines: &[Line<'_>]) -> usize {
        let is_row = |&&line: &&Line<'_>| {
            !self.parts_boards(line)
                && (self.rules.hex || size(line).is_none() || self.could_be_row(line, lines[0]))
        };
        lines.iter().take_while(is_row).count()
    }

    /// `lines` from the first that is not blank.
    fn past_blanks<'l, 'a>(&self, lines: &'l [Line<'a>]) -> &'l [Line<'a>] {
        &lines[lines.iter().take_while(|&&line| self.is_blank(line)).count()..]
    }

    /// The first `height` lines, if they are a table that ends there.
    fn claim<'a>(&self, lines: &[Line<'a>], height: usize) -> Option<Table<'a>> {
        let ends_table =
            |&line: &Line<'_>| self.parts_boards(line) || header::numbers(line).is_some();
        let rows = lines.get(..height).filter(|rows| height > 0 && self.extent(rows) == height)?;
        lines.get(height).is_none_or(ends_table).then(|| self.table(None, rows))
    }

    /// Takes `width height` and the rows that fit it, whether or not they are a board.
    fn take_sized<'a>(&self, rest: &mut &[Line<'a>]) -> Option<Table<'a>> {
        let ((width, height), below) = (size(rest[0])?, self.past_blanks(&rest[1..]));
        let ends_table = |&line: &Line<'_>| self.parts_boards(line) || size(line).is_some();
        let table = self.claim(below, height).filter(|_| below.get(height).is_none_or(ends_table));
        let table = table.filter(|table| table.layout.cells(table.rows[0]).count() == width)?;
        let header = vec![rest[0]];
        *rest = &below[height..];
        Some(Table { header, ..table })
    }

    /// Takes any other numbers, with the board below them that they describe.
    fn take_headed<'a>(&self, rest: &mut &[Line<'a>]) -> Option<Table<'a>> {
        let (mut numbers, mut header, mut below) = (Vec::new(), Vec::new(), *rest);
        while numbers.len() < header::MOST_NUMBERS {
            numbers.extend(header::numbers(*below.first()?)?);
            header.push(below[0]);
            below = self.past_blanks(&below[1..]);
            let all = self.extent(&below[..below.len().min(2 * Board::MAX_SIDE)]);
            // A table that is cut off at its stated height must be followed by another header.
            let leaves_no_row = |&height: &usize| {
                height == all
                    || below.get(height).is_some_and(|&next| {
                        !self.could_be_row(next, below[0])
                            && header::numbers(next).is_some_and(|it| it.len() < 3)
                    })
            };
            let mut tables = std::iter::once(all)
                .chain(numbers.clone())
                .filter(leaves_no_row)
                .filter_map(|height| self.claim(below, height));
            if let Some(table) =
                tables.find(|it| it.board().is_ok_and(|board| header::fits(&numbers, &board)))
            {
                *rest = &below[table.rows.len()..];
                return Some(Table { header, ..table });
            }
        }
        None
    }

    /// Above rows of another width, two numbers can only be a size that is wrong.
    fn take_missized<'a>(&self, rest: &mut &[Line<'a>]) -> Option<Table<'a>> {
        let (first, (width, height), below) = (rest[0], size(rest[0])?, &rest[1..]);
        below.first().filter(|&&row| !self.is_blank(row) && !self.could_be_row(first, row))?;
        let table = self.table(Some(first), &below[..self.extent(below)]);
        let (columns, rows) = (table.layout.cells(*table.rows.first()?).count(), table.rows.len());
        *rest = &below[rows..];
        let cause = format!(
            "this size is {width}×{height}, but the rows below are {columns}×{rows}; \
             expected `{columns} {rows}`"
        );
        // Where the size is only the other way round, the rows' own fault is the one to tell.
        Some(Table {
            fault: ((columns, rows) != (height, width)).then(|| first.error(first.text, cause)),
            ..table
        })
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

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::Rules;

    thread_local! {
        /// How often a line was looked at. Every search for the end of a table counts here.
        pub static LOOKS: Cell<usize> = const { Cell::new(0) };
    }

    #[test]
    fn a_long_pack_with_no_blank_lines_is_read_in_one_pass() {
        for board in ["3 1\nA.A\n", "2 1\n1 1\n", "1 3\nA.A\n", "2\nAA\nBB\n", "Next level\nA.A\n"]
        {
            let looks = |boards| {
                LOOKS.set(0);
                assert_eq!(
                    crate::flow::read_pack(&board.repeat(boards), Rules::default()).unwrap().len(),
                    boards
                );
                LOOKS.get()
            };
            assert!(looks(4000) < 3 * looks(2000), "{board:?}");
        }
    }
}
