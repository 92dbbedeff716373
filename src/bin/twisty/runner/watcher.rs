//! Doing something again whenever a source or input file changes.
//!
//! Files are polled. A crate of puzzles has few, and polling works on every file system and with
//! editors that save by renaming.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs, thread};

use itertools::Itertools;

use super::project::Project;
use crate::shell::exit::{Exit, Fault};
use crate::shell::{children, console, files, walk};

const POLL: Duration = Duration::from_millis(50);
/// An editor's save may take more than one step.
const SETTLING: Duration = Duration::from_millis(20);

/// Calls `action` now and after each change, which cuts short a call that is still running. It is
/// given the files that changed.
pub fn repeat(
    projects: &[Project],
    input: Option<&Path>,
    mut action: impl FnMut(&[&Path]) -> Result<Exit, Fault>,
) -> Result<Exit, Fault> {
    if input.is_some_and(files::is_stdin) {
        return Err(Fault::bad_input("--watch cannot read standard input again; name a file"));
    }
    let (mut exit, mut earlier) = (Exit::Success, None);
    while !console::is_closed() {
        let before = snapshot(projects, input);
        let is_changed =
            |file: &&Stamp| earlier.as_ref().is_some_and(|it: &Vec<_>| !it.contains(*file));
        let changed = before.iter().filter(is_changed).map(|(path, _)| &**path).collect_vec();
        children::resume();
        thread::scope(|scope| {
            scope.spawn(|| {
                while snapshot(projects, input) == before && !console::is_closed() {
                    thread::sleep(POLL);
                }
                children::interrupt();
            });
            exit = action(&changed).unwrap_or_else(|fault| fault.report());
            if children::check_uninterrupted().is_ok() {
                console::note("watching for changes; Ctrl-C stops");
            }
        });
        earlier = Some(before);
        thread::sleep(SETTLING);
    }
    Ok(exit)
}

/// A file, with its date and size.
type Stamp = (PathBuf, Option<(SystemTime, u64)>);

fn snapshot(projects: &[Project], input: Option<&Path>) -> Vec<Stamp> {
    let crates = projects.iter().flat_map(|project| match project {
        Project::Foreign(it) => it.neighbours.iter().chain([&it.workspace_root]).collect(),
        Project::Checkout(root) => vec![root],
        Project::Elsewhere(_) => Vec::new(),
    });
    let sources = crates.unique().flat_map(|root| walk::files(root, &["rs", "toml"]));
    let here = env::current_dir().unwrap_or_default();
    let homes = projects.iter().map(Project::root).flat_map(|root| {
        let is_inside = move |folder: &&Path| root.is_none_or(|root| folder.starts_with(root));
        here.ancestors().take_while(is_inside).chain(root)
    });
    let folders = homes.unique().map(|home| home.join("input")).chain(input.map(Path::to_owned));
    let inputs = folders.flat_map(|folder| walk::files(&folder, &["txt", "toml"]));
    let named = input.into_iter().flat_map(|path| [path.to_owned(), path.with_extension("toml")]);
    let stamp = |path: &Path| {
        fs::metadata(path).and_then(|about| Ok((about.modified()?, about.len()))).ok()
    };
    sources.chain(inputs).chain(named).map(|path| (path.clone(), stamp(&path))).collect()
}
