//! Decides which layout a table has, and makes a board of the kind that it spells.

use itertools::Itertools;

use super::dots::{self, Hints, Locator};
use super::rules;
use super::sketch::Sketch;
use super::table::{Layout, Table, Token, size};
use super::{hexes, walled};
use crate::flow::board::Board;
use crate::flow::builder::{BuildError, Builder};
use crate::utils::text::Line;
use crate::utils::{Grid, ParseError, Point};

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

    /// Whether rows that spell a plain board spell one with walls or warps too.
    pub fn could_be_walled(&self) -> bool {
        self.walled()
            .is_some_and(|sketch| sketch.is_ok_and(|sketch| self.sketched(&sketch).is_ok()))
            && self.plain().is_ok()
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
        let is_paired = |mark| {
            self.rows
                .iter()
                .take(Board::MAX_SIDE)
                .map(|row| row.text.matches(mark).count())
                .sum::<usize>()
                == 2
        };
        let could_be_row = first.text.chars().take(Board::MAX_SIDE).all(is_paired)
            || widths[0].abs_diff(widths[1]) <= usize::from(has_marks);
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
            match self.header.first().filter(|&&line| {
                self.header.len() == 1
                    && size(line)
                        .is_some_and(|size| size != (width, height) && size != (height, width))
            }) {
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
        let mut tokens = self.tokens(dashes_are_marks)?;
        let labelled = without_labels(&tokens).filter(|_| matches!(self.layout, Layout::Fields(_)));
        self.settle_zeros(&mut tokens, dashes_are_marks);
        self.cells(tokens, &|cell, cause| self.error(cell, cause)).or_else(|error| match labelled {
            Some(inner) => {
                self.cells(inner, &|cell, cause| self.error(cell + Point::new(1, 1), cause))
            }
            None => Err(error),
        })
    }

    /// A zero is a colour if there are two, and the board has another way to show an empty cell.
    fn settle_zeros(&self, tokens: &mut Grid<Token>, has_periods: bool) {
        if !self.rows.iter().any(|row| row.text.contains('0')) {
            return;
        }
        let cells = self
            .rows
            .iter()
            .flat_map(|&row| self.layout.cells(row))
            .map(|cell| cell.trim_matches('"'));
        let zeros =
            tokens.points().zip(cells.clone()).filter(|&(_, cell)| cell == "0").collect_vec();
        let token = match self.layout {
            Layout::Compact if zeros.len() != 2 && !has_periods => Token::Empty,
            Layout::Fields(_) if zeros.len() == 2 && cells.clone().contains(&"") => {
                Token::Number(0)
            }
            Layout::Compact | Layout::Spaced | Layout::Fields(_) => return,
        };
        for (point, _) in zeros {
            tokens[point] = token;
        }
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

    fn cells(&self, tokens: Grid<Token>, error: &Locator<'_>) -> Result<Builder, ParseError> {
        let hints =
            Hints { starts_with_word: self.starts_with_word(), has_company: self.has_company };
        dots::parts(tokens, self.rules, hints, error)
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

/// The cells of a spreadsheet without its first row and column, if those only number the others.
fn without_labels(tokens: &Grid<Token>) -> Option<Grid<Token>> {
    let counts = |length: usize, step: Point| {
        let labels = || (1..length as i64).map(|at| tokens[step * at]);
        let number = |number| if number == 0 { Token::Empty } else { Token::Number(number) };
        let series: [Vec<_>; 3] = [
            (0..).map(number).take(length - 1).collect(),
            (1..).map(number).take(length - 1).collect(),
            ('A'..='Z').map(Token::Mark).take(length - 1).collect(),
        ];
        series.into_iter().any(|series| labels().eq(series))
    };
    let (width, height) = (tokens.width(), tokens.height());
    let is_labelled = width > 2
        && height > 2
        && tokens[Point::default()] == Token::Empty
        && counts(width, Point::new(1, 0))
        && counts(height, Point::new(0, 1));
    is_labelled.then(|| Grid::from_fn(width - 1, height - 1, |at| tokens[at + Point::new(1, 1)]))
}
