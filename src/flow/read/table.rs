//! The lines of one board or solution, and how they are read.

use itertools::Itertools;

use super::entry::PackEntry;
use super::rules::{self, Rules};
use super::sketch::Sketch;
use super::{hexes, walled};
use crate::flow::board::Board;
use crate::utils::ParseError;
use crate::utils::reading::prose;
use crate::utils::reading::rows::{self, Row, Separator};
use crate::utils::reading::size::Size;
use crate::utils::text::Line;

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
    pub fn new(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }

    pub fn fail(&mut self, fault: ParseError) {
        self.fault.get_or_insert(fault);
    }

    pub fn add_rules(&mut self, line: Line<'a>) {
        self.settings.push(line);
        self.rules.add_line(line).unwrap_or_else(|fault| self.fail(fault));
    }

    pub fn split_rows(&self) -> impl Iterator<Item = Row<'a>> + Clone {
        self.rows.iter().map(|&line| Row::new(line, self.separator))
    }

    /// Whether the rows are a board that the size line describes exactly.
    pub fn is_board(&self) -> bool {
        self.read().is_ok_and(|(_, board)| self.check_size(&board) == Ok(None))
    }

    pub fn entry(&self) -> PackEntry {
        let lines = self.size.lines.iter().chain(self.rows).chain(&self.settings);
        let lines = lines.map(|line| line.number()).sorted_unstable().collect_vec();
        let (range, mut notes, mut is_ours) =
            (lines[0]..=lines[lines.len() - 1], Vec::new(), false);
        let board =
            self.fault.clone().map_or_else(|| self.read(), Err).and_then(|(sketch, board)| {
                is_ours = !sketch.has_numbers()
                    && !matches!(self.separator, Separator::Field(_))
                    && self.size.lines.is_empty()
                    && !self.settings.iter().any(|line| line.text.contains('#'));
                notes = sketch.notes;
                notes.extend(self.check_size(&board)?);
                notes.extend(self.size_could_be_row());
                Ok(board)
            });
        let board = board.map_err(|error| prose::suggest_title(error, self.rows[0]));
        PackEntry { board, lines: range, replaceable_lines: is_ours.then_some(lines), notes }
    }

    /// Rows that spell a plain board are one, whatever marks its colours have.
    fn read(&self) -> Result<(Sketch<'a>, Board), ParseError> {
        let walls = self.settings.iter().filter(|&&line| rules::is_wall_line(line));
        let walls: Vec<_> =
            walls.map(|&line| rules::wall(line).map(|it| (it, line))).try_collect()?;
        let build = |sketch: Result<Sketch<'a>, ParseError>| {
            let mut sketch = sketch?;
            sketch.board(self.rules, &walls).map(|board| (sketch, board))
        };
        if self.rules.hex {
            return build(hexes::read(self.rows));
        }
        let drawn = || walled::read(self.rows).map(build);
        match build(Sketch::read(&self.split_rows(), self.separator)) {
            Ok((mut sketch, board)) => {
                let mut marks = board.pairs().iter().map(|pair| pair.mark);
                let mark = marks.find(|mark| matches!(mark, '|' | '-' | '~'));
                if let Some(mark) = mark.filter(|_| matches!(drawn(), Some(Ok(_)))) {
                    sketch.note_colour(
                        mark,
                        "for walls use lines `wall X,Y X,Y`, and for warps `rules: wrap`",
                    );
                }
                Ok((sketch, board))
            }
            Err(error) => match rows::without_labels(self.split_rows()) {
                Some(inner) => build(Sketch::read(&inner, self.separator)),
                None => drawn().unwrap_or(Err(error)),
            },
        }
    }

    /// Checks the numbers above the rows, and returns a note if only the number of pairs is off.
    fn check_size(&self, board: &Board) -> Result<Option<String>, ParseError> {
        let (width, height, pairs) = (board.width(), board.height(), board.pairs().len());
        if self.size.numbers == [pairs] {
            return Ok(None);
        }
        match self.size.check(width, height)?[..] {
            [] => Ok(None),
            [count] if count == pairs => Ok(None),
            [count] if self.size.numbers.len() == 3 => Ok(Some(format!(
                "the {count} above the rows is not the number of pairs, which is {pairs}"
            ))),
            _ => Err(self.size.mismatch(width, height)),
        }
    }

    fn size_could_be_row(&self) -> Option<String> {
        let line = self.size.lines.first()?;
        let size = self.size.lines.iter().map(|&line| Row::new(line, self.separator));
        let mut sketch = Sketch::read(&size.chain(self.split_rows()), self.separator).ok()?;
        sketch.board(self.rules, &[]).ok()?;
        Some(format!(
            "line {} is read as the board's size, but could be a row; \
             if it is, type its colours as letters",
            line.number()
        ))
    }
}
