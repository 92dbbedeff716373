//! A grid by columns, mirrored and rotated.

use super::cells::Grid;

impl<T> Grid<T> {
    /// The columns from the left, each as its values from the top.
    ///
    /// ```
    /// # use twisty_grids::utils::Grid;
    /// let sums: Vec<u8> = Grid::digits("123\n456")?.columns().map(|column| column.sum()).collect();
    /// assert_eq!(sums, [5, 7, 9]);
    /// # Ok::<(), twisty_grids::utils::ParseError>(())
    /// ```
    #[must_use]
    pub fn columns(
        &self,
    ) -> impl DoubleEndedIterator<
        Item = impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone,
    > + ExactSizeIterator
    + Clone {
        (0..self.width).map(|x| self.rows().map(move |row| &row[x]))
    }
}

impl<T: Clone> Grid<T> {
    /// A grid whose rows are this one's columns.
    ///
    /// ```
    /// # use twisty_grids::utils::Grid;
    /// assert_eq!(Grid::chars("abc\ndef")?.transposed().to_string(), "ad\nbe\ncf");
    /// # Ok::<(), twisty_grids::utils::ParseError>(())
    /// ```
    #[must_use]
    pub fn transposed(&self) -> Self {
        self.with_columns_as_rows(self.columns())
    }

    /// This grid after a quarter turn clockwise.
    ///
    /// ```
    /// # use twisty_grids::utils::Grid;
    /// assert_eq!(Grid::chars("abc\ndef")?.rotated_right().to_string(), "da\neb\nfc");
    /// # Ok::<(), twisty_grids::utils::ParseError>(())
    /// ```
    #[must_use]
    pub fn rotated_right(&self) -> Self {
        self.with_columns_as_rows(self.columns().map(Iterator::rev))
    }

    fn with_columns_as_rows<'a>(
        &'a self,
        columns: impl Iterator<Item = impl Iterator<Item = &'a T>>,
    ) -> Self {
        let mut cells = Vec::with_capacity(self.cells.len());
        columns.for_each(|column| cells.extend(column.cloned()));
        Self { width: self.height, height: self.width, cells }
    }
}
