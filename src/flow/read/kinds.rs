//! Decides which layout a table has, and makes a board of the kind that it spells.

use itertools::Itertools;

use super::dots::pair_up;
use super::rules;
use super::sketch::Sketch;
use super::table::{Table, Token, size};
use super::{hexes, walled};
use crate::flow::board::Board;
use crate::flow::builder::{BuildError, Builder};
use crate::utils::text::Line;
use crate::utils::{Grid, ParseError, Point};

const BRIDGE: Token = Token::Mark('+');

impl<'a> Table<'a> {
    /// The table as a board. Rows that spell a plain one do so, whatever marks its colours have.
    pub fn board(&self) -> Result<Board, ParseError> {
        if let Some(fault) = &self.bad_rule {
            return Err(fault.clone());
        }
        let builder = if self.rules.hex {
            self.sketched(&hexes::read(self.drawn_rows())?)?
        } else {
            self.plain().or_else(|error| self.sketched(&self.walled().ok_or(error)??))?
        };
        self.with_wall_lines(builder)
    }

    /// Says where the table's `board` could have been meant as another.
    pub fn notes(&self, board: &Board) -> Vec<String> {
        let has = |mark| board.pairs().iter().any(|pair| pair.mark == mark);
        let mut notes = Vec::new();
        if has('+') {
            notes.push(
                "the two `+` are read as a colour; for bridges, put `rules: bridges` above the rows"
                    .into(),
            );
        }
        let could_be_walled = || {
            self.walled().is_some_and(|sketch| {
                sketch.is_ok_and(|sketch| self.sketched(&sketch).is_ok()) && self.plain().is_ok()
            })
        };
        if let Some(mark) = "|-~".chars().find(|&mark| has(mark)).filter(|_| could_be_walled()) {
            notes.push(format!(
                "the two `{mark}` are read as a colour; for walls use lines `wall X,Y X,Y`, \
                 and for warps `rules: wrap`"
            ));
        }
        notes
    }

    /// Drops a first row that can only be a title: it reads as a word, is not as wide as the rows
    /// below, and those are a board without it.
    pub fn without_title(self) -> Self {
        let [first, below @ ..] = &self.rows[..] else { return self };
        if below.is_empty() || !self.starts_with_word() {
            return self;
        }
        let rest = Self::new(below, self.layout, self.rules);
        let widths = [*first, below[0]].map(|row| self.layout.cells(row).count());
        let has_marks = first.text.contains(['.', '_', '-', '#']);
        let could_be_row = widths[0].abs_diff(widths[1]) <= usize::from(has_marks);
        if !could_be_row && rest.board().is_ok() { rest } else { self }
    }

    /// The rows without a title of one word, which among cells that stand apart is no row.
    pub fn drawn_rows(&self) -> &[Line<'a>] {
        &self.rows[usize::from(self.rows.len() > 1 && self.starts_with_word())..]
    }

    /// The table as squares among walls and warps, if it looks like that.
    pub fn walled(&self) -> Option<Result<Sketch<'a>, ParseError>> {
        let rows = self.drawn_rows();
        walled::recognises(rows).then(|| {
            let sketch = walled::read(rows)?;
            let (width, height) = (sketch.cells.width(), sketch.cells.height());
            match self.size_line.filter(|&line| size(line) != Some((width, height))) {
                Some(line) => Err(line.error(
                    line.text,
                    format!("this size does not fit the rows below; expected `{width} {height}`"),
                )),
                None => Ok(sketch),
            }
        })
    }

    fn plain(&self) -> Result<Builder, ParseError> {
        let is_period =
            |&row: &Line<'_>| self.layout.cells(row).take(Board::MAX_SIDE).contains(&".");
        let dashes_are_marks = self.rows.iter().take(Board::MAX_SIDE).any(is_period);
        self.cells(self.tokens(dashes_are_marks)?, &|cell, cause| self.error(cell, cause))
    }

    fn sketched(&self, sketch: &Sketch<'_>) -> Result<Builder, ParseError> {
        let error = |cell, cause| sketch.error(cell, cause);
        if let Some(&(cell, _)) = sketch.pipes.first() {
            return Err(error(cell, "found a pipe; expected a board, not its solution".into()));
        }
        let mut builder = self.cells(sketch.tokens()?, &error)?.shape(sketch.shape);
        builder = sketch.walls.iter().fold(builder, |builder, &[a, b]| builder.wall(a, b));
        builder = sketch.warped_rows.iter().copied().fold(builder, Builder::warp_row);
        builder = sketch.warped_columns.iter().copied().fold(builder, Builder::warp_column);
        match builder.clone().build() {
            Ok(_) => Ok(builder),
            Err(fault) => Err(error(fault.cell(), fault.to_string())),
        }
    }

    /// The dots, holes and bridges of `tokens`, under the table's rules.
    fn cells(
        &self,
        mut tokens: Grid<Token>,
        error: &dyn Fn(Point, String) -> ParseError,
    ) -> Result<Builder, ParseError> {
        let mut builder = Board::builder(tokens.width(), tokens.height());
        let places = |token| tokens.points().filter(|&at| tokens[at] == token).collect_vec();
        let (holes, pluses) = (places(Token::Hole), places(BRIDGE));
        if self.rules.bridges || pluses.len() != 2 {
            for cell in pluses {
                tokens[cell] = Token::Empty;
                builder = builder.bridge(cell);
            }
        }
        builder.pairs = pair_up(self, &tokens, error)?;
        builder = holes.into_iter().fold(builder, Builder::hole);
        builder = if self.rules.wrap { builder.wrap() } else { builder };
        Ok(if self.rules.numberlink { builder.numberlink() } else { builder })
    }

    fn with_wall_lines(&self, builder: Builder) -> Result<Board, ParseError> {
        let blame = |line: Line<'_>, fault: BuildError| line.error(line.text, fault);
        if self.wall_lines.is_empty() {
            return builder.build().map_err(|fault| blame(self.rows[0], fault));
        }
        let walls: Vec<_> = self.wall_lines.iter().map(|&line| rules::wall(line)).try_collect()?;
        let build = |count: usize| {
            walls[..count].iter().fold(builder.clone(), |with, &[a, b]| with.wall(a, b)).build()
        };
        build(walls.len()).map_err(|fault| {
            let counts = (1..walls.len()).collect_vec();
            blame(self.wall_lines[counts.partition_point(|&count| build(count).is_ok())], fault)
        })
    }
}
