//! Routes on ground that varies and changes.

mod field;
mod flood;
mod goals;
mod ground;
mod router;
mod space;

pub use field::Field;
pub use ground::Terrain;
pub use router::TerrainRouter;
