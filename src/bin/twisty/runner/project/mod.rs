//! Finds a crate and builds its worker.
//!
//! Cargo builds the crate's library in the crate's own workspace, so every setting applies as it
//! does to `cargo build`. Then a stub with no dependencies links that library into a worker, and
//! `cargo run` shows how cargo would start it.

mod cargo;
mod library;
mod locate;
pub mod options;
pub mod registry;
pub mod revision;
mod stub;

use std::thread;

pub use self::locate::{Crate, Project};
use self::options::Build;
use self::stub::Stub;
use super::worker::program::Worker;
use crate::shell::exit::Fault;
use crate::shell::progress::Progress;

/// Builds the crate's worker, if anything changed.
pub fn build(theirs: &Crate, build: &Build) -> Result<Worker, Fault> {
    let progress = Progress::new(1);
    progress.working_on(&format!("compiling {}", theirs.name));
    let stub = Stub::new(theirs, build);
    // Usually nothing has changed, and then the two calls to cargo can overlap.
    let (library, early) = thread::scope(|scope| {
        let early = stub.exists().then(|| scope.spawn(|| stub.start()));
        (library::build(theirs, build), early.and_then(|early| early.join().ok()?.ok()))
    });
    let has_changed = stub.write(&library?)?;
    let early = early.filter(|output| !has_changed && output.status.success());
    stub.worker(&early.map_or_else(|| stub.start(), Ok)?)
}

/// The crate's year. It is compiled only if `#[cfg]` or a macro leaves the text in doubt.
pub fn year(theirs: &Crate) -> Result<u32, Fault> {
    registry::year(&registry::sources(theirs.sources()))
        .map_or_else(|| Ok(build(theirs, &Build::default())?.year), Ok)
}
