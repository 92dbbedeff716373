//! Routes on ground that varies and changes.

mod goals;
mod ground;
mod router;
mod space;

pub use ground::Terrain;
pub use router::TerrainRouter;
