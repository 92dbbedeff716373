//! Shortest routes on a grid, with four or eight moves.
//!
//! Prepare a [`Map`] once, then query the [`Router`] any number of times, from any thread:
//!
//! ```
//! use twisty_grids::route::{Map, Moves, Router};
//! use twisty_grids::utils::Point;
//!
//! let map: Map = "...#\n.#..\n....".parse()?;
//! let router = Router::new(&map, Moves::Eight);
//! let route = router.route(Point::new(0, 0), Point::new(3, 2))?;
//! assert_eq!(format!("{:.3}", route.length()), "4.414");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod astar;
mod distances;
mod error;
mod graph;
mod grid;
mod jump;
mod map;
mod margin;
mod navigator;
mod path;
mod plan;
mod read;
mod router;
mod smoothing;
mod technique;
mod terrain;
#[cfg(feature = "days")]
pub(crate) mod wave;

pub use error::RouteError;
pub use grid::corners::Corners;
pub use grid::moves::Moves;
pub use map::{Map, Query};
pub use navigator::{Navigator, PrepareError, Rules};
pub use path::{Length, Route};
pub use read::{Chart, Legend, Problem, Scenario};
pub use router::Router;
pub use technique::{Declined, Technique};
pub use terrain::{Field, Terrain, TerrainRouter};

/// Runs the examples of `docs/route-library.md` as tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/route-library.md")]
struct Manual;
