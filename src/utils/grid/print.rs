//! A grid as text, to look at.

use std::fmt;

use super::cells::Grid;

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
