//! A grid as text, to look at.

use std::borrow::Borrow;
use std::fmt;

use itertools::Itertools;

use super::cells::Grid;
use crate::utils::Point;

/// The most cells that [`Grid::from_points`] makes.
const MAX_PICTURE_CELLS: u64 = 1 << 26;

impl Grid<char> {
    /// A picture of `points` in their bounding box, with `#` on each and `.` elsewhere. With no
    /// points, it has no cells.
    ///
    /// ```
    /// # use twisty_grids::utils::{Grid, Point};
    /// let stars = [Point::new(-1, 7), Point::new(1, 8)];
    /// assert_eq!(Grid::from_points(stars).to_string(), "#..\n..#");
    /// ```
    ///
    /// # Panics
    /// The box has more than 2²⁶ cells.
    #[track_caller]
    pub fn from_points(points: impl IntoIterator<Item = impl Borrow<Point>>) -> Self {
        let points = points.into_iter().map(|point| *point.borrow()).collect_vec();
        let Some([low, high]) = Point::bounding_box(&points) else {
            return Self::filled(0, 0, '.');
        };
        let span = |low: i64, high| low.abs_diff(high).saturating_add(1);
        let (width, height) = (span(low.x, high.x), span(low.y, high.y));
        assert!(
            width.saturating_mul(height) <= MAX_PICTURE_CELLS,
            "the points span {width}x{height} cells, which is too large for a picture"
        );
        let blank = Self::filled(width as usize, height as usize, '.');
        blank.marked(points.iter().map(|&point| point - low), '#')
    }
}

impl<T: Copy + Into<char>> Grid<T> {
    /// A copy to print, with `mark` on each of `points`. Those outside the grid are ignored.
    ///
    /// ```
    /// # use twisty_grids::utils::{Grid, Point};
    /// let path = [Point::new(1, 0), Point::new(1, 1)];
    /// assert_eq!(Grid::bytes("#..\n#..")?.marked(path, 'o').to_string(), "#o.\n#o.");
    /// # Ok::<(), twisty_grids::utils::ParseError>(())
    /// ```
    #[must_use]
    pub fn marked(
        &self,
        points: impl IntoIterator<Item = impl Borrow<Point>>,
        mark: char,
    ) -> Grid<char> {
        let mut copy = self.map(|&cell| cell.into());
        for point in points {
            if let Some(cell) = copy.get_mut(*point.borrow()) {
                *cell = mark;
            }
        }
        copy
    }
}

impl Grid<u8> {
    /// The bytes as characters, one row a line. (`{}` prints them as numbers.)
    ///
    /// ```
    /// # use twisty_grids::utils::Grid;
    /// assert_eq!(Grid::bytes("#.\n.#")?.text(), "#.\n.#");
    /// # Ok::<(), twisty_grids::utils::ParseError>(())
    /// ```
    #[must_use]
    pub fn text(&self) -> String {
        self.map(|&byte| char::from(byte)).to_string()
    }
}

/// One row a line, with nothing between the cells. A width, as in `{:3}`, applies to each cell.
/// Bytes print as numbers; [`Grid::text`] gives them as characters.
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (y, row) in self.rows().enumerate() {
            f.write_str(if y > 0 { "\n" } else { "" })?;
            row.iter().try_for_each(|cell| cell.fmt(f))?;
        }
        Ok(())
    }
}

/// The size, and then one row a line, so that `dbg!` and a failed `assert_eq!` show the grid's shape.
impl<T: fmt::Debug> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {}x{}", self.width, self.height)?;
        self.rows().try_for_each(|row| {
            writeln!(f)?;
            // Under `{:#?}`, which `dbg!` uses, a slice would put each cell on a line of its own.
            if f.alternate() { write!(f, "{row:?}") } else { row.fmt(f) }
        })
    }
}
