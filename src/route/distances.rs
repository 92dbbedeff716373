//! The distances from some cells to all the others.

use itertools::Itertools;

use super::error::RouteError;
use super::grid::corners::Corners;
use super::grid::moves::Moves;
use super::map::Map;
use super::terrain::TerrainRouter;
use crate::utils::{Grid, Point};

impl Map {
    /// The length of a shortest route to each cell from the nearest of `sources`. It is infinite
    /// for a wall, and for a cell that no route reaches.
    ///
    /// ```
    /// use twisty_grids::route::{Map, Moves};
    /// use twisty_grids::utils::Point;
    ///
    /// let map: Map = ".#.\n...".parse()?;
    /// let distances = map.distances([Point::new(0, 0)], Moves::Four)?;
    /// assert_eq!(distances[Point::new(2, 0)], 4.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A source is off the map or a wall, or there is too little memory.
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = Point>,
        moves: Moves,
    ) -> Result<Grid<f64>, RouteError> {
        let sources = sources.into_iter().collect_vec();
        sources.iter().try_for_each(|&source| self.open_cell(source).map(drop))?;
        let router = TerrainRouter::new(self.into(), moves, Corners::Never);
        let field = (!sources.is_empty()).then(|| router.field(&sources)).transpose()?;
        let length = |cell| field.as_ref().and_then(|it| it.cost(cell)).unwrap_or(f64::INFINITY);
        Ok(Grid::from_fn(self.width(), self.height(), length))
    }
}
