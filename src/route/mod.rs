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

mod bitmask;
mod bits;
mod components;
mod corners;
mod cost;
mod density;
mod distances;
mod error;
mod hubs;
mod jps;
mod jps_plus;
mod jump_cache;
mod jumps;
mod lanes;
mod map;
mod margin;
mod moves;
mod naive;
mod navigator;
mod numbering;
mod path;
mod plan;
mod pool;
mod read;
mod router;
mod search;
mod smoothing;
mod stops;
mod technique;
mod terrain;

pub use corners::Corners;
pub(crate) use distances::BreadthFirst;
pub use error::RouteError;
pub use map::{Map, Query};
pub use moves::Moves;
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
