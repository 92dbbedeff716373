//! Doing something again whenever a source or input file changes.
//!
//! Files are polled. A crate of puzzles has few, and polling works on every file system and with
//! editors that save by renaming.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs, thread};

use super::project::Project;
use crate::shell::exit::{Exit, Fault};
use crate::shell::{children, console, files, walk};

const POLL: Duration = Duration::from_millis(50);
/// An editor's save may take more than one step.
const SETTLING: Duration = Duration::from_millis(20);

/// Calls `action` now and after each change, which cuts short a call that is still running.
pub fn repeat(
    project: &Project,
    input: Option<&Path>,
    mut action: impl FnMut(&Project) -> Result<Exit, Fault>,
) -> Result<Exit, Fault> {
    if input.is_some_and(files::is_stdin) {
        return Err(Fault::bad_input("--watch cannot read standard input again; name a file"));
    }
    let mut exit = Exit::Success;
    while !console::is_closed() {
        let before = snapshot(project, input);
        children::resume();
        thread::scope(|scope| {
            scope.spawn(|| {
                while snapshot(project, input) == before && !console::is_closed() {
                    thread::sleep(POLL);
                }
                children::interrupt();
            });
            // The manifest may be what changed.
            let outcome = Project::locate().and_then(|project| action(&project));
            exit = outcome.unwrap_or_else(|fault| fault.report());
            if children::check_uninterrupted().is_ok() {
                console::note("watching for changes; Ctrl-C stops");
            }
        });
        thread::sleep(SETTLING);
    }
    Ok(exit)
}

/// Each watched file, with its date and size.
fn snapshot(project: &Project, input: Option<&Path>) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
    let crates = match project {
        Project::Foreign(user_crate) => {
            user_crate.neighbours.iter().chain([&user_crate.workspace_root]).collect()
        }
        Project::Checkout(root) => vec![root],
        Project::Elsewhere(_) => Vec::new(),
    };
    let sources = crates.into_iter().flat_map(|root| walk::files(root, &["rs", "toml"]));
    let here = env::current_dir().unwrap_or_default();
    let homes = here
        .ancestors()
        .take_while(|folder| project.root().is_none_or(|root| folder.starts_with(root)));
    let folders = homes.chain(project.root()).map(|home| home.join("input"));
    let inputs = folders
        .chain(input.map(Path::to_owned))
        .flat_map(|folder| walk::files(&folder, &["txt", "toml"]));
    let named = input.into_iter().flat_map(|path| [path.to_owned(), path.with_extension("toml")]);
    let stamp = |path: &Path| {
        fs::metadata(path).and_then(|about| Ok((about.modified()?, about.len()))).ok()
    };
    sources.chain(inputs).chain(named).map(|path| (path.clone(), stamp(&path))).collect()
}
