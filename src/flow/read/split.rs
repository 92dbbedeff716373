//! Groups the lines of a file into tables, each with its size and its settings.

use std::mem::replace;

use super::lines::{File, Kind, is_size};
use super::rules::Rules;
use super::table::Table;
use crate::flow::board::Board;
use crate::text::rectangle;
use crate::text::rectangle::size::{self, Size};
use crate::text::{Line, Parsed, Row, Separator, is_number};

/// More lines than any board has, with its walls drawn. A trial reading looks no further, so that
/// a pack with no blank lines takes linear time.
const LOOKAHEAD: usize = 2 * Board::MAX_SIDE + 2;

/// The tables of a file. There is at least one, and each has a row. `rules` apply to all.
pub fn tables<'a>(file: &'a File<'a>, rules: Rules) -> Parsed<Vec<Table<'a>>> {
    let mut tables: Vec<Table<'a>> = Vec::new();
    // The table to come, and the first title above it.
    let blank = Table { rules, ..Table::default() };
    let (mut next, mut title) = (blank.clone(), None);
    let mut at = 0;
    while let Some(&line) = file.lines.get(at) {
        let (above, below) = (file.kind(at.wrapping_sub(1)), file.kind(at + 1));
        let ends_board = matches!(above, Kind::Row | Kind::Wall) && below == Kind::Blank;
        let previous = tables.last_mut().filter(|_| next.settings.is_empty());
        match (file.kinds[at], previous) {
            (Kind::Blank, _) => {}
            (Kind::Title | Kind::Rules, Some(previous)) if ends_board => {
                previous.fail(rectangle::stray(line));
            }
            (Kind::Title, _) => title = title.or(Some(line)),
            (Kind::Rules, _) => next.add_rules(line),
            (Kind::Wall, None) => next.settings.push(line),
            (Kind::Wall, Some(previous)) => {
                if let Some(title) = title.take() {
                    previous.fail(rectangle::stray(title));
                } else if above == Kind::Blank && below == Kind::Row {
                    let cause = "this wall could belong to the board above or the one below; \
                                 put it right under its board's rows";
                    previous.fail(line.refuse(cause));
                }
                previous.settings.push(line);
            }
            // thomasahle/numberlink ends its input with `0 0`.
            (Kind::Row, Some(_))
                if size::numbers(line).is_some_and(|numbers| numbers == [0, 0])
                    && file.lines[at + 1..].iter().all(|line| line.is_blank()) => {}
            (Kind::Row, _) => {
                let (mut table, end) = file.take(at, replace(&mut next, blank.clone()));
                if above == Kind::Title {
                    rectangle::check_gap(file.lines[at - 1], line)
                        .unwrap_or_else(|it| table.fail(it));
                }
                tables.push(table);
                (at, title) = (end, None);
                continue;
            }
        }
        at += 1;
    }
    let first = file.lines.iter().find(|it| !it.is_blank()).copied().unwrap_or(Line::new(1, ""));
    let last = tables.last_mut().ok_or_else(|| first.refuse("found no board"))?;
    if let Some(fault) =
        next.fault.or(title.or(next.settings.first().copied()).map(rectangle::stray))
    {
        last.fail(fault);
    }
    Ok(tables)
}

impl<'a> File<'a> {
    fn kind(&self, at: usize) -> Kind {
        self.kinds.get(at).copied().unwrap_or(Kind::Blank)
    }

    /// `table` with up to `max` rows from `start` on, and where they end. The next table's size ends
    /// them, unless it could be a row.
    fn filled_from(&'a self, start: usize, max: usize, table: Table<'a>) -> (Table<'a>, usize) {
        let first = self.lines[start];
        // With no size above them, two numbers under a row of numbers are a broken row.
        let is_numbers = || first.text.split_whitespace().nth(1).is_some_and(is_number);
        let is_broken_row = || table.size.lines.is_empty() && is_numbers();
        let is_like = |at: usize, row: usize| rectangle::is_like(self.lines[at], self.lines[row]);
        let could_be_row = |at| is_like(at, start) || is_like(at, at - 1) || is_broken_row();
        let is_next_size = |at| is_size(self.lines[at]) && !table.rules.hex && !could_be_row(at);
        let is_row = |&at: &usize| self.kind(at) == Kind::Row && !is_next_size(at);
        let end = start + 1 + (start + 1..).take(max - 1).take_while(is_row).count();
        let rows = &self.lines[start..end];
        let separator = Separator::of(rows.iter().copied());
        (Table { rows, separator, ..table }, end)
    }

    /// The table that starts at line `at`, and where it ends.
    ///
    /// Leading numbers are its size if they fit the board below or cannot be rows, and are rows if
    /// that gives a board. If both give one, the table is refused.
    fn take(&'a self, at: usize, blank: Table<'a>) -> (Table<'a>, usize) {
        let whole = |start, table| self.filled_from(start, usize::MAX, table);
        let (mut size, mut start) = (Size::default(), at);
        let (mut readings, mut fallback) = (Vec::new(), None);
        while !blank.rules.hex && size.add(self.lines[start], Board::MAX_PAIRS) {
            let blanks = self.kinds[start + 1..].iter().take_while(|&&kind| kind == Kind::Blank);
            start += 1 + blanks.count();
            if self.kind(start) != Kind::Row {
                break;
            }
            let sized = Table { size: size.clone(), ..blank.clone() };
            let is_sure =
                !size.lines.iter().any(|&line| rectangle::is_like(line, self.lines[start]));
            let is_height = |&&number: &&usize| self.ends_after(start, number, &size);
            for &height in size.numbers.iter().rev().filter(is_height).chain([&LOOKAHEAD]) {
                let (table, end) = self.filled_from(start, height, sized.clone());
                let width = Row::new(table.rows[0], table.separator).width();
                if is_sure && size.lines.len() == 1 && size.numbers == [width, table.rows.len()] {
                    return (table, end);
                }
                readings.push((table, end));
            }
            fallback = is_sure.then_some((start, sized)).or(fallback);
        }
        let has_rivals = !readings.is_empty() && self.kind(at + 1) == Kind::Row;
        let are_rows = has_rivals && self.filled_from(at, LOOKAHEAD, blank.clone()).0.is_board();
        let Some((mut table, end)) = readings.into_iter().find(|it| it.0.is_board()) else {
            let (start, table) = fallback.filter(|_| !are_rows).unwrap_or((at, blank));
            return whole(start, table);
        };
        if are_rows {
            let cause = "these numbers could be the board's size, or its first row; delete a size, \
                         or type a row's colours as letters";
            table.fail(self.lines[at].refuse(cause));
        }
        (table, end)
    }

    /// Whether the size of another table follows `height` rows.
    fn ends_after(&self, start: usize, height: usize, size: &Size<'_>) -> bool {
        let count = |line| size::numbers(line).map(|numbers| numbers.len());
        self.lines.get(start + height).is_some_and(|&next| {
            count(next) == count(size.lines[0])
                && (is_size(next) || !rectangle::is_like(next, self.lines[start]))
        })
    }
}
