//! Builds a crate's worker.

use std::thread;

use super::library;
use super::options::Build;
use super::package::Crate;
use super::source::Source;
use super::stub::Stub;
use crate::runner::worker::program::Worker;
use crate::shell::exit::Fault;
use crate::shell::lock::Lock;
use crate::shell::progress::Progress;

/// Builds the crate's worker, if anything changed. It has the code that is saved now, and keeps it.
pub fn build(user_crate: &Crate, build: &Build) -> Result<Worker, Fault> {
    let progress = Progress::new(1);
    progress.working_on(&format!("compiling {}", user_crate.name));
    let stub = Stub::new(user_crate, build)?;
    let lock = Lock::acquire(&stub.folder)?;
    // Usually nothing has changed, so cargo checks the library and the stub side by side. Under the
    // lock only we write the stub, so `write` can tell whether it was linked with this library.
    let (library, listing) = thread::scope(|scope| {
        let listing = stub.exists().then(|| scope.spawn(|| stub.start()));
        (library::build(user_crate, build), listing.and_then(|it| it.join().ok()?.ok()))
    });
    let has_changed = stub.write(&library?)?;
    let listing = listing.filter(|output| !has_changed && output.status.success());
    let listing = listing.map_or_else(|| stub.start(), Ok)?;
    stub.into_worker(&listing, lock)
}

/// The crate's year. It is compiled only if `#[cfg]` or a macro leaves the text in doubt.
pub fn year(user_crate: &Crate) -> Result<u32, Fault> {
    let written = Source::read_top(&user_crate.library).year();
    written.map_or_else(|| Ok(build(user_crate, &Build::default())?.year), Ok)
}
