//! Builds a crate's worker.

use std::thread;

use super::library;
use super::options::Build;
use super::package::Crate;
use super::source::Source;
use super::stub::Stub;
use crate::runner::worker::program::Worker;
use crate::shell::exit::Fault;
use crate::shell::progress::Progress;

/// Builds the crate's worker, if anything changed.
pub fn build(user_crate: &Crate, build: &Build) -> Result<Worker, Fault> {
    let progress = Progress::new(1);
    progress.working_on(&format!("compiling {}", user_crate.name));
    let stub = Stub::new(user_crate, build)?;
    // Usually nothing has changed, and then the two calls to cargo can overlap.
    let (library, early) = thread::scope(|scope| {
        let early = stub.exists().then(|| scope.spawn(|| stub.start()));
        (library::build(user_crate, build), early.and_then(|early| early.join().ok()?.ok()))
    });
    let has_changed = stub.write(&library?)?;
    let early = early.filter(|output| !has_changed && output.status.success());
    let listing = early.map_or_else(|| stub.start(), Ok)?;
    stub.into_worker(&listing)
}

/// The crate's year. It is compiled only if `#[cfg]` or a macro leaves the text in doubt.
pub fn year(user_crate: &Crate) -> Result<u32, Fault> {
    let written = Source::read_top(&user_crate.library).year();
    written.map_or_else(|| Ok(build(user_crate, &Build::default())?.year), Ok)
}
