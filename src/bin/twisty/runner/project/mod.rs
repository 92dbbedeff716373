//! Finds a crate and builds its worker.

mod cargo;
pub mod foreign;
mod locate;
pub mod registry;

pub use self::locate::Project;
