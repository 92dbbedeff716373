//! Finds a crate and builds its worker.
//!
//! Cargo builds the crate's library in the crate's own workspace, so every setting applies as it
//! does to `cargo build`. Then a stub with no dependencies links that library into a worker, and
//! `cargo run` shows how cargo would start it.

pub mod cargo;
mod cargo_aoc;
pub mod days;
pub mod library;
pub mod locate;
mod macro_errors;
pub mod options;
mod package;
pub mod private_copy;
mod registry;
pub mod revision;
pub mod source;
pub mod stub;
mod toolchain;
pub mod wrapper;

pub use self::options::{Build, BuildFlags};
pub use self::package::Crate;
