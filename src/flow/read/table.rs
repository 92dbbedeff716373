//! The lines of one board or solution, and the entry that they make in a pack.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::level::{Level, is_possible};
use super::raw::{RawBoard, two_readings};
use super::rules::{self, Rules};
use super::{hexes, walled};
use crate::flow::board::Board;
use crate::flow::board::position::Position;
use crate::text::rectangle::size::Size;
use crate::text::rectangle::{self, Rows};
use crate::text::{Line, Parsed, Row, Separator};
use crate::utils::ParseError;

/// The entries of a file, of which there is at least one, and the titles among them.
pub type Pack<'a> = (Vec<PackEntry>, Vec<Line<'a>>);

/// One board of a pack, or what is wrong with it.
#[derive(Clone, Debug)]
pub struct PackEntry {
    /// The board.
    pub board: Parsed<Board>,
    /// The first and last of its rows and settings, as line numbers from 1. In another program's
    /// format, only the line that it starts on.
    pub lines: RangeInclusive<usize>,
    /// The lines that the board, as we print it, can replace with nothing lost. `None` for a board
    /// in another program's layout, with pipes, or with a comment on one of those lines.
    pub replaceable_lines: Option<Vec<usize>>,
    /// How the text was read, where it could have meant another board.
    pub notes: Vec<String>,
    /// The first title above it.
    pub title: Option<String>,
    pub(super) position: Option<Position>,
}

impl PackEntry {
    pub(super) fn new(level: Parsed<Level>, lines: RangeInclusive<usize>) -> Self {
        let (board, position, notes) = match level {
            Ok(Level { board, position, notes }) => (Ok(board), position, notes),
            Err(error) => (Err(error), None, Vec::new()),
        };
        Self { board, lines, replaceable_lines: None, notes, title: None, position }
    }
}

#[derive(Clone, Default)]
pub struct Table<'a> {
    pub size: Size<'a>,
    pub rows: &'a [Line<'a>],
    pub separator: Separator,
    pub rules: Rules,
    /// Its `rules:` and `wall` lines.
    pub settings: Vec<Line<'a>>,
    /// The first fault in the lines around its rows.
    pub fault: Option<ParseError>,
}

impl<'a> Table<'a> {
    pub fn fail(&mut self, fault: ParseError) {
        self.fault.get_or_insert(fault);
    }

    pub fn add_rules(&mut self, line: Line<'a>) {
        self.settings.push(line);
        let words = rules::words(line).unwrap_or_default();
        self.rules.add(words).unwrap_or_else(|fault| self.fail(fault));
    }

    pub fn split_rows(&self) -> impl Rows<'a> {
        self.rows.iter().map(|&line| Row::new(line, self.separator))
    }

    /// Whether the rows are a board that the size line describes exactly.
    pub fn is_board(&self) -> bool {
        self.read().is_ok_and(|level| self.check_size(&level.board) == Ok(None))
    }

    pub fn entry(&self) -> PackEntry {
        let lines = self.size.lines.iter().chain(self.rows).chain(&self.settings);
        let lines = lines.map(|line| line.number).sorted_unstable().collect_vec();
        let level = self.level().map_err(|error| rectangle::suggest_title(error, self.rows[0]));
        let has_marks = |level: &Level| level.board.pairs().iter().all(|it| it.number.is_none());
        let is_ours = level.as_ref().is_ok_and(|it| it.position.is_none() && has_marks(it))
            && !matches!(self.separator, Separator::Field(_))
            && self.size.lines.is_empty()
            && !self.settings.iter().any(|line| line.text.contains('#'));
        let entry = PackEntry::new(level, lines[0]..=lines[lines.len() - 1]);
        PackEntry { replaceable_lines: is_ours.then_some(lines), ..entry }
    }

    /// The level, if the lines around the rows agree with it.
    fn level(&self) -> Parsed<Level> {
        let mut level = self.fault.clone().map_or_else(|| self.read(), Err)?;
        let note = |count| format!("the {count} above the rows is not the number of pairs");
        level.notes.extend(self.check_size(&level.board)?.map(note));
        // A plain pipe that is typed over a board's only bridge would make it another board.
        let is_lost = level.position.is_some() && !level.board.0.has.bridges;
        let names_bridges = |it: &&Line<'_>| is_lost && it.text.to_lowercase().contains("bridges");
        let cause = "this board has no bridge; type one as `+`, as `╪` or `╫` with a pipe across \
                     or down it, or as `┼` with both";
        self.settings.iter().find(names_bridges).map_or(Ok(level), |line| Err(line.refuse(cause)))
    }

    /// The level in whichever layout fits the rows.
    fn read(&self) -> Parsed<Level> {
        let walls = self.settings.iter().filter(|&&line| rules::is_wall_line(line));
        let walls: Vec<_> = walls.map(|&it| Ok((rules::wall(it)?, it))).collect::<Parsed<_>>()?;
        let build = |raw: Parsed<RawBoard<'a>>| raw?.level(self.rules, &walls);
        if self.rules.hex {
            return build(hexes::read(self.rows));
        }
        let plain = build(RawBoard::read(&self.split_rows(), self.separator, None));
        let first = Row::new(self.rows[0], self.separator);
        if let Some(width) = self.size.flat_width(first, self.rows.len())? {
            let level = build(RawBoard::read(&self.split_rows(), self.separator, Some(width)))?;
            let has_rival = self.size.numbers == [level.board.pairs().len()] && is_possible(plain);
            let cause = "this number could be the side of a square, or the number of pairs in one \
                         row; put each row on a line of its own, and delete the number";
            return if has_rival { Err(self.size.lines[0].refuse(cause)) } else { Ok(level) };
        }
        let drawn = || walled::read(self.rows).map(build);
        // A square's labels all appear twice, so they count even if they could be dots.
        if let Some(rows) = rectangle::without_labels(self.split_rows()) {
            let note = format!("line {} is read as labels", first.line.number);
            return match build(RawBoard::read(&rows, self.separator, None)) {
                Ok(level) => Ok(Level { notes: [level.notes, vec![note]].concat(), ..level }),
                Err(_) if plain.is_ok() || first.cells().next() == Some("0") => plain,
                error => error,
            };
        }
        let Ok(level) = &plain else { return drawn().unwrap_or(plain) };
        let pair = level.board.pairs().iter().find(|pair| matches!(pair.mark, '|' | '-' | '~'));
        let Some(pair) = pair.filter(|_| drawn().is_some_and(is_possible)) else { return plain };
        let other = "walls or warps; for those, put `wall` lines or `rules: wrap` in their place";
        let row = self.rows[pair.dots[0].y as usize];
        let place = row.text.matches(pair.mark).next().unwrap_or(row.text);
        Err(row.error(place, two_readings(pair.mark, other)))
    }

    /// Checks the numbers above the rows, and returns one that should be the number of pairs.
    fn check_size(&self, board: &Board) -> Parsed<Option<usize>> {
        self.size.check(board.width(), board.height(), Some(board.pairs().len()))
    }
}
