//! Whose days to run, judging by the current folder.

use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use itertools::Itertools;
use walkdir::WalkDir;

use super::package::{self, Crate};
use super::source::Source;
use super::{cargo, cargo_aoc, worker};
use crate::shell::exit::Fault;
use crate::shell::{paths, walk};

/// How many levels below the current folder a repository's crates may lie.
const SEARCH_DEPTH: usize = 3;

/// One year's days.
#[derive(Clone)]
pub enum Project {
    /// No crate with days of its own. The path is the root of any other crate.
    Elsewhere(Option<PathBuf>),
    /// A checkout of this project.
    Checkout(PathBuf),
    Foreign(Box<Crate>),
}

/// The years that a command covers.
pub struct Years {
    /// Oldest first. If there is none, `broken` says why.
    pub projects: Vec<Project>,
    /// The faults of the crates that cannot be run.
    pub broken: Vec<Fault>,
    /// The user's crate that the current folder is in, unless it is above them all.
    pub current: Option<Project>,
    /// The folder that they have in common, where their README is.
    pub top: Option<PathBuf>,
}

impl Project {
    /// The root of the crate whose days are run, unless they are only built in.
    pub fn root(&self) -> Option<&Path> {
        match self {
            Self::Elsewhere(_) => None,
            Self::Checkout(root) => Some(root),
            Self::Foreign(user_crate) => Some(&user_crate.root),
        }
    }

    /// The crate whose days are run, unless they are only built in.
    pub fn solutions(&self) -> Result<Option<Crate>, Fault> {
        match self {
            Self::Elsewhere(_) => Ok(None),
            Self::Checkout(root) => Crate::at(root),
            Self::Foreign(user_crate) => Ok(Some(*user_crate.clone())),
        }
    }

    /// Whether this very program was compiled from the days here.
    pub fn is_compiled_in(&self) -> bool {
        let Self::Checkout(root) = self else { return self.root().is_none() };
        let is_installed = !env::current_exe().is_ok_and(|program| {
            // Cargo keeps this beside what it builds, and installs the program alone.
            program.with_file_name(".cargo-lock").exists() || program.with_extension("d").exists()
        });
        !is_installed
            && fs::canonicalize(env!("CARGO_MANIFEST_DIR")).ok() == fs::canonicalize(root).ok()
    }
}

impl Years {
    /// Finds every year at or below the current folder, or only `year`.
    pub fn locate(year: Option<u32>) -> Result<Self, Fault> {
        let here = env::current_dir()?;
        let root = here.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
        if let Some(root) = root.filter(|root| is_checkout(root)) {
            return Ok(Self::one(Project::Checkout(root.to_owned())));
        }
        let mut found = Found::default();
        if let Some(root) = root.filter(|root| may_have_days(root)) {
            found.search_workspace(root, &here, year.is_some())?;
        }
        if here.ancestors().any(|folder| folder.join(".git").exists()) {
            found.search_below(&here);
        }
        let Found { mut crates, mut broken, unfinished, .. } = found;
        if crates.is_empty() && broken.is_empty() {
            let nothing = || Ok(Self::one(Project::Elsewhere(root.map(Path::to_owned))));
            return unfinished.map_or_else(nothing, Err);
        }

        let is_current = |it: &Crate| Some(&*it.root) == root;
        let has_several = crates.len() + broken.len() > 1;
        if has_several || year.is_some() {
            crates = by_year(crates, year, is_current, &mut broken);
        }
        let current = crates.iter().find(|it| is_current(it)).cloned();
        let mut folders = root.into_iter().chain([&*here]);
        let above = folders.find(|folder| crates.iter().all(|it| it.root.starts_with(folder)));
        let top = above.filter(|_| has_several).or(crates.first().map(|it| &*it.root));
        let foreign = |user_crate| Project::Foreign(Box::new(user_crate));
        Ok(Self {
            top: top.map(Path::to_owned),
            projects: crates.into_iter().map(foreign).collect(),
            current: current.map(foreign),
            broken,
        })
    }

    fn one(project: Project) -> Self {
        let top = project.root().map(Path::to_owned);
        Self { projects: vec![project], broken: Vec::new(), current: None, top }
    }
}

#[derive(Default)]
struct Found {
    crates: Vec<Crate>,
    broken: Vec<Fault>,
    /// The folders of the packages that have been looked at.
    seen: Vec<PathBuf>,
    /// Why a crate that uses `aoc-runner` has no days yet.
    unfinished: Option<Fault>,
}

impl Found {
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

/// One crate for each year, oldest first, or only that of `wanted`.
fn by_year(
    crates: Vec<Crate>,
    wanted: Option<u32>,
    is_current: impl Fn(&Crate) -> bool,
    broken: &mut Vec<Fault>,
) -> Vec<Crate> {
    let mut dated = Vec::new();
    for user_crate in crates {
        match worker::year(&user_crate) {
            Ok(year) => dated.push((year, user_crate)),
            Err(fault) => broken.push(fault.during(&user_crate.name)),
        }
    }
    dated.sort_by_key(|&(year, _)| year);
    if let Some(wanted) = wanted {
        let years = dated.iter().map(|&(year, _)| year).dedup().join(", ");
        dated.retain(|&(year, _)| year == wanted);
        if dated.is_empty() {
            broken.push(no_such_year(wanted, &years));
        } else {
            broken.clear();
        }
    }
    let choose = |claims: &[(u32, Crate)]| {
        let mut crates = claims.iter().map(|(_, it)| it);
        let only = crates.clone().exactly_one().ok().or(crates.clone().find(|it| is_current(it)));
        if only.is_none() {
            let describe =
                |it: &Crate| format!("{} in {}", it.name, paths::name(&paths::relative(&it.root)));
            broken.push(Fault::bad_input(format!(
                "more than one crate is for {}: {}; run twisty inside the one that you mean",
                claims[0].0,
                crates.by_ref().map(describe).join(" and ")
            )));
        }
        only.cloned()
    };
    dated.chunk_by(|a, b| a.0 == b.0).filter_map(choose).collect()
}

pub fn no_such_year(wanted: u32, years: &str) -> Fault {
    let years = if years.is_empty() { "none" } else { years };
    Fault::bad_input(format!("there is no crate for {wanted}; the years here are: {years}"))
}

fn is_checkout(folder: &Path) -> bool {
    let manifest = cargo::manifest(folder);
    manifest.get("package").and_then(|it| it.get("name")?.as_str()) == Some(env!("CARGO_PKG_NAME"))
}

/// Cargo is slow to ask, and may be missing, so it is not asked about a crate with no sign of days.
fn may_have_days(root: &Path) -> bool {
    let manifest = fs::read_to_string(root.join("Cargo.toml")).unwrap_or_default();
    ["aoc-runner", "workspace", "lib"].iter().any(|sign| manifest.contains(sign))
        || Source::read_top(&root.join("src/lib.rs")).is_registered()
}
