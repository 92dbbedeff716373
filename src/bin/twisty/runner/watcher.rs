//! Doing something again whenever a source or input file changes.
//!
//! Files are polled. A crate of puzzles has few, and polling works on every file system and with
//! editors that save by renaming.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, thread};

use itertools::Itertools;

use super::ledger::answers_name;
use super::project::locate;
use super::reporter::Reporter;
use super::year::Year;
use crate::shell::exit::{Cause, Fault};
use crate::shell::{children, console, files, walk};

const POLL: Duration = Duration::from_millis(50);
/// An editor's save may take more than one step.
const SETTLING: Duration = Duration::from_millis(20);

/// Calls `action` now and after each change, which cuts short a call that is still running. It is
/// given the files that changed.
pub fn repeat(
    reporter: &Reporter,
    find_years: &dyn Fn() -> Result<Vec<Year>, Fault>,
    input: Option<&Path>,
    action: &mut dyn FnMut(&[&Path]) -> Result<(), Fault>,
) -> Result<(), Fault> {
    if input.is_some_and(files::is_stdin) {
        return Err(Fault::bad_input("--watch cannot read standard input again; name a file"));
    }
    let (mut years, mut earlier, mut has_begun) = (Vec::new(), Vec::new(), false);
    while !console::is_closed() {
        children::resume();
        if years.is_empty() {
            years = match find_years() {
                // A crate may have to compile to tell its year. If it does not, `action` says so.
                Err(fault) if fault.cause == Cause::Tool => Vec::new(),
                found if !has_begun => found?,
                // A half-done save may hide the crate. That gives a fault, or the built-in days,
                // which have no root. Look again after the next save.
                found => found.into_iter().flatten().filter(|year| year.root.is_some()).collect(),
            };
            earlier = snapshot(&years, input);
        }
        let before = snapshot(&years, input);
        let changed =
            before.iter().filter(|it| !earlier.contains(it)).map(|it| &*it.0).collect_vec();
        reporter.reset();
        thread::scope(|scope| {
            scope.spawn(|| {
                while snapshot(&years, input) == before && !console::is_closed() {
                    thread::sleep(POLL);
                }
                children::interrupt();
            });
            action(&changed).unwrap_or_else(|fault| reporter.fault(&fault));
            if children::check_uninterrupted().is_ok() {
                reporter.note("watching for changes; Ctrl-C stops");
            }
        });
        (earlier, has_begun) = (before, true);
        thread::sleep(SETTLING);
    }
    Ok(())
}

fn snapshot(years: &[Year], input: Option<&Path>) -> Vec<(PathBuf, Option<walk::Stamp>)> {
    let crates = years.iter().filter_map(|year| year.package().ok());
    let roots = crates.flat_map(|it| it.neighbours.iter().chain([&it.workspace_root])).cloned();
    // A crate that does not compile may be missing from `years`, so the folders around it are watched too.
    let here = env::current_dir().unwrap_or_default();
    let above = locate::roots_above(&here).chain([here.clone()]).unique();
    let above = above.filter(|_| years.is_empty()).collect_vec();
    let around = above.iter().cloned().chain(years.iter().filter_map(|year| year.top.clone()));
    let sources = roots.chain(around).unique().flat_map(|it| walk::files(&it, &["rs", "toml"]));
    let folders = years.iter().map(|year| year.inputs.folder.clone());
    let folders =
        folders.chain(above.iter().map(|it| it.join("input"))).chain(input.map(Path::to_owned));
    let inputs = folders.flat_map(|folder| walk::files(&folder, &["txt", "toml"]));
    let named = input.into_iter().flat_map(|path| [path.to_owned(), answers_name(path)]);
    sources.chain(inputs).chain(named).map(|path| (path.clone(), walk::stamp(&path))).collect()
}
