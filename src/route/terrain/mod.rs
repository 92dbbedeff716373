//! Routes on terrain whose cells have costs and may change.

mod bounds;
mod costs;
mod field;
mod flood;
mod goals;
mod rim;
mod router;
mod space;

pub use costs::Terrain;
pub use field::Field;
pub use router::TerrainRouter;
pub(super) use router::span;
