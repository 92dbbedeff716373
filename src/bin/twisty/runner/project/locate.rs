//! Finds the crates of solutions at and below the current folder.

use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use itertools::Itertools;
use walkdir::WalkDir;

use super::package::{self, Crate};
use super::source::Source;
use super::{cargo, cargo_aoc};
use crate::shell::exit::Fault;
use crate::shell::{paths, walk};

/// How many levels below the current folder a repository's crates may lie.
const SEARCH_DEPTH: usize = 3;

/// What a search found. A checkout of this project is not among the crates.
#[derive(Default)]
pub struct Discovery {
    /// The folder of the nearest `Cargo.toml`, at or above the current one.
    pub root: Option<PathBuf>,
    pub crates: Vec<Crate>,
    /// The faults of the crates that cannot be run.
    pub broken: Vec<Fault>,
    /// The folders of the packages that have been looked at.
    seen: Vec<PathBuf>,
    /// Why a crate that uses `aoc-runner` has no days yet.
    unfinished: Option<Fault>,
}

impl Discovery {
    /// With `takes_all`, every member of the workspace counts, also those beside the current folder.
    pub fn search(takes_all: bool) -> Result<Self, Fault> {
        let here = env::current_dir()?;
        let mut found = Self { root: roots_above(&here).next(), ..Self::default() };
        match &found.root.clone() {
            Some(root) if is_checkout(root) => return Ok(found),
            Some(root) if may_have_days(root) => found.search_workspace(root, &here, takes_all)?,
            _ => {}
        }
        if here.ancestors().any(|folder| folder.join(".git").exists()) {
            found.search_below(&here);
        }
        found.unfinished.take().filter(|_| found.count() == 0).map_or(Ok(found), Err)
    }

    pub fn count(&self) -> usize {
        self.crates.len() + self.broken.len()
    }

    /// Adds the crate at `root` and the members of its workspace that a user in `here` may mean.
    fn search_workspace(&mut self, root: &Path, here: &Path, takes_all: bool) -> Result<(), Fault> {
        cargo_aoc::supply_missing_member(root)?;
        let metadata = cargo::metadata(root)?;
        let packages = || metadata.packages.iter();
        self.seen.extend(packages().map(|it| package::folder(it).to_owned()));
        let own = packages().find(|it| package::folder(it) == root);
        let is_own = |it| Some(it) == own;
        let is_below = |it| takes_all || is_own(it) || package::folder(it).starts_with(here);
        let is_near = |it| {
            let mut used = own.into_iter().flat_map(|own| &own.dependencies);
            package::folder(it).starts_with(root) || used.any(|used| used.name == *it.name)
        };
        let mut chosen =
            packages().filter(|it| is_below(it) && package::has_solutions(it)).collect_vec();
        if chosen.is_empty() {
            chosen.extend(packages().filter(|it| is_near(it) && package::has_solutions(it)));
        }
        if chosen.is_empty() {
            let user = packages().find(|it| is_near(it) && package::aoc_runner(it).is_some());
            self.unfinished = user.and_then(|package| Crate::new(package, &metadata).err());
        }
        for package in chosen {
            self.add(Crate::new(package, &metadata));
        }
        Ok(())
    }

    /// Adds the crates in the folders below `here`, which may belong to no workspace.
    fn search_below(&mut self, here: &Path) {
        let walk = WalkDir::new(here).min_depth(1).max_depth(SEARCH_DEPTH).sort_by_file_name();
        let mut entries =
            walk.into_iter().filter_entry(|it| it.file_type().is_dir() && walk::is_own_work(it));
        let mut roots = Vec::new();
        while let Some(entry) = entries.next() {
            let Some(folder) = entry.ok().map(walkdir::DirEntry::into_path) else { continue };
            if is_checkout(&folder) || folder.ends_with("node_modules") {
                entries.skip_current_dir();
            } else if !self.seen.contains(&folder)
                && folder.join("Cargo.toml").is_file()
                && may_have_days(&folder)
            {
                roots.push(folder);
            }
        }
        let open = |root: &Path| {
            let found = cargo_aoc::supply_missing_member(root).and_then(|()| Crate::at(root));
            found.map_err(|fault| fault.during(paths::name(&paths::relative(root))))
        };
        // Cargo is slow to start, so ask it about several crates at once.
        for batch in roots.chunks(thread::available_parallelism().map_or(1, usize::from) * 2) {
            thread::scope(|scope| {
                let threads = batch.iter().map(|root| scope.spawn(|| open(root))).collect_vec();
                let results =
                    threads.into_iter().map(|it| it.join().expect("a search does not panic"));
                results.filter_map(Result::transpose).for_each(|found| self.add(found));
            });
        }
    }

    fn add(&mut self, found: Result<Crate, Fault>) {
        match found {
            Ok(user_crate) => self.crates.push(user_crate),
            Err(fault) => self.broken.push(fault),
        }
    }
}

/// The folders with a `Cargo.toml`, at or above `here`. The nearest comes first.
pub fn roots_above(here: &Path) -> impl Iterator<Item = PathBuf> {
    here.ancestors().filter(|it| it.join("Cargo.toml").is_file()).map(Path::to_owned)
}

/// Whether this project itself is in `folder`.
pub fn is_checkout(folder: &Path) -> bool {
    let manifest = cargo::manifest(folder);
    manifest.get("package").and_then(|it| it.get("name")?.as_str()) == Some(env!("CARGO_PKG_NAME"))
}

/// Cargo is slow to ask, and may be missing, so it is not asked about a crate with no sign of days.
fn may_have_days(root: &Path) -> bool {
    let manifest = fs::read_to_string(root.join("Cargo.toml")).unwrap_or_default();
    ["aoc-runner", "workspace", "lib"].iter().any(|sign| manifest.contains(sign))
        || Source::read_top(&root.join("src/lib.rs")).is_registered()
}
