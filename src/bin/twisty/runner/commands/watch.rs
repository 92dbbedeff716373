//! `--watch`: repeats a command, as a child process, whenever a file changes.
//!
//! Files are polled. A crate of puzzles has few, and polling works on every file system and with
//! editors that save by renaming.

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, SystemTime};
use std::{env, fs, thread};

use crate::runner::project::Project;
use crate::runner::project::registry;
use crate::shell::exit::{Exit, Fault};
use crate::shell::signals::Signals;
use crate::shell::{console, files};

const POLL: Duration = Duration::from_millis(150);

pub fn run(project: &Project, input: Option<&Path>) -> Result<Exit, Fault> {
    if input.is_some_and(files::is_stdin) {
        return Err(Fault::bad_input("--watch cannot read standard input again; name a file"));
    }
    let this_program = env::current_exe()?;
    let signals = Signals::hold()?;
    while !signals.received() {
        let before = snapshot(project, input);
        let mut child = start(project, &this_program).inspect_err(|fault| _ = fault.report()).ok();
        let mut announced = false;
        while !signals.received() && snapshot(project, input) == before {
            let running = child.as_mut().is_some_and(|child| matches!(child.try_wait(), Ok(None)));
            if !running && !std::mem::replace(&mut announced, true) {
                console::note("watching for changes; Ctrl-C stops");
            }
            thread::sleep(POLL);
        }
        if let Some(mut child) = child {
            _ = child.kill();
            child.wait()?;
        }
        // An editor's save may take more than one step.
        thread::sleep(POLL / 3);
    }
    signals.release()?;
    Ok(Exit::Success)
}

fn start(project: &Project, this_program: &Path) -> Result<Child, Fault> {
    let mut command = project.rebuilt()?.unwrap_or_else(|| Command::new(this_program));
    Ok(command.args(env::args_os().skip(1).filter(|word| word != "--watch")).spawn()?)
}

/// Each watched file, with its date and size.
fn snapshot(project: &Project, input: Option<&Path>) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
    let sources = match project {
        Project::Foreign(theirs) => registry::files(&theirs.workspace_root, &["rs", "toml"]),
        Project::Checkout(root) => registry::files(root, &["rs", "toml"]),
        Project::Elsewhere(_) => Vec::new(),
    };
    let here = env::current_dir().unwrap_or_default();
    let homes = here
        .ancestors()
        .take_while(|folder| project.root().is_none_or(|root| folder.starts_with(root)));
    let inputs = homes
        .chain(project.root())
        .flat_map(|home| registry::files(&home.join("input"), &["txt", "toml"]));
    let named = input.into_iter().flat_map(|path| [path.to_owned(), path.with_extension("toml")]);
    let stamp = |path: &Path| {
        fs::metadata(path).and_then(|about| Ok((about.modified()?, about.len()))).ok()
    };
    sources
        .into_iter()
        .chain(inputs)
        .chain(named)
        .map(|path| (path.clone(), stamp(&path)))
        .collect()
}
