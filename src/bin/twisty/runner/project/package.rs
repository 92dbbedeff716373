//! A user's crate of solutions.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use cargo_metadata::semver::VersionReq;
use cargo_metadata::{CrateType, Metadata, Package, Target};

use super::cargo;
use super::source::Source;
use crate::shell::exit::Fault;
use crate::shell::paths;

/// A crate whose library registers days.
#[derive(Clone)]
pub struct Crate {
    pub name: String,
    pub root: PathBuf,
    /// The library's top source file.
    pub library: PathBuf,
    /// Whether the library is also, or only, built as something other than an `rlib`.
    pub has_other_crate_types: bool,
    /// The versions that it asks for, unless it gets `aoc-runner` through another crate.
    pub aoc_runner: Option<VersionReq>,
    /// Whether its release profile says `overflow-checks = false`.
    pub wraps_on_purpose: bool,
    pub repository: Option<String>,
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
    /// The crates that it depends on by path.
    pub neighbours: Vec<PathBuf>,
    /// For an old revision, the root of today's crate.
    pub stands_in_for: Option<PathBuf>,
    /// Its year, unless `#[cfg]` or a macro leaves that to the compiler.
    pub year: Option<u32>,
    source: Arc<OnceLock<Source>>,
}

impl Crate {
    /// Fails with advice if the package's days cannot be run.
    pub fn new(package: &Package, metadata: &Metadata) -> Result<Self, Fault> {
        const ENDING: &str = "`aoc_runner_derive::aoc_lib! { year = YEAR }`";
        let name = package.name.to_string();
        let target = library(package).ok_or_else(|| {
            Fault::bad_input(format!(
                "the crate {name} has no library, so its days cannot be called. To add one, \
                 move the `mod dayN;` lines to src/lib.rs and end that file with {ENDING}. \
                 In a new crate, `twisty init` does that"
            ))
        })?;
        let is_rlib = |kind: &CrateType| matches!(kind, CrateType::Lib | CrateType::RLib);
        if !target.crate_types.iter().any(|kind| is_rlib(kind) || *kind == CrateType::DyLib) {
            return Err(Fault::bad_input(format!(
                "the library of {name} is built only as a {}, which Rust programs cannot link; \
                 add \"rlib\" to `crate-type` in Cargo.toml",
                itertools::join(&target.crate_types, " and a ")
            )));
        }
        let aoc_runner = aoc_runner(package).cloned();
        let mut bounds = aoc_runner.iter().flat_map(|versions| &versions.comparators);
        if bounds.any(|it| (it.major, it.minor) == (0, Some(1))) {
            return Err(Fault::bad_input(
                "aoc-runner 0.1 is too old; set aoc-runner and aoc-runner-derive to \"0.3\" in \
                 Cargo.toml",
            ));
        }
        let library = PathBuf::from(&target.src_path);
        let top = Source::read_top(&library);
        let may_register = top.is_registered() || top.modules[0].is_unreadable;
        if !may_register && !Source::read(&library).is_registered() {
            let file = paths::name(&paths::relative(&library));
            return Err(Fault::bad_input(format!(
                "{file} registers no days; end it with {ENDING}, or let `twisty init` do that"
            )));
        }
        let workspace = cargo::manifest(metadata.workspace_root.as_ref());
        let release = workspace.get("profile").and_then(|profiles| profiles.get("release"));
        let neighbours = package.dependencies.iter().filter_map(|it| it.path.clone());
        Ok(Self {
            name,
            root: folder(package).to_owned(),
            library,
            has_other_crate_types: !target.crate_types.iter().all(is_rlib),
            aoc_runner,
            wraps_on_purpose: release.and_then(|it| it.get("overflow-checks")?.as_bool())
                == Some(false),
            repository: package.repository.clone(),
            workspace_root: metadata.workspace_root.clone().into(),
            target_directory: metadata.target_directory.clone().into(),
            neighbours: neighbours.map(PathBuf::from).collect(),
            stands_in_for: None,
            year: top.year(),
            source: Arc::default(),
        })
    }

    /// The crate whose manifest is in `root`, if that has solutions.
    pub fn at(root: &Path) -> Result<Option<Self>, Fault> {
        let metadata = cargo::metadata(root)?;
        let package = metadata.packages.iter().find(|it| folder(it) == root && has_solutions(it));
        package.map(|package| Self::new(package, &metadata)).transpose()
    }

    /// All of its modules. They are scanned when first needed, and only then.
    pub fn source(&self) -> &Source {
        self.source.get_or_init(|| Source::read(&self.library))
    }

    /// The folder whose toolchain and cargo configuration apply. An old revision takes today's.
    pub fn home(&self) -> &Path {
        self.stands_in_for.as_ref().unwrap_or(&self.root)
    }

    /// The one place where we write what a build needs.
    pub fn our_folder(&self) -> PathBuf {
        self.target_directory.join("twisty")
    }

    /// A hash of `value` and of the crate's place, so it differs between two crates of one name.
    pub fn fingerprint(&self, value: impl Hash) -> String {
        let mut hasher = DefaultHasher::new();
        (&self.root, value).hash(&mut hasher);
        format!("{:08x}", hasher.finish() as u32)
    }
}

pub fn folder(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().unwrap_or(Path::new(""))
}

pub fn aoc_runner(package: &Package) -> Option<&VersionReq> {
    package.dependencies.iter().find(|it| it.name == "aoc-runner").map(|it| &it.req)
}

fn library(package: &Package) -> Option<&Target> {
    let is_library = |it: &&Target| {
        it.is_lib() || it.is_rlib() || it.is_dylib() || it.is_cdylib() || it.is_staticlib()
    };
    package.targets.iter().find(is_library)
}

/// Whether a package has `aoc_lib!` or a solver, even where it cannot be run.
pub fn has_solutions(package: &Package) -> bool {
    let in_target = |target: &Target| {
        let top = Source::read_top(target.src_path.as_ref());
        top.is_registered() || top.modules[0].is_unreadable && aoc_runner(package).is_some() || {
            let whole = Source::read(target.src_path.as_ref());
            whole.is_registered() || whole.variants().next().is_some()
        }
    };
    let programs = package.targets.iter().filter(|it| it.is_bin());
    library(package).into_iter().chain(programs).any(in_target)
}
