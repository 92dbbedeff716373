//! Whose days to run, judging by the current folder.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use itertools::Itertools;

use super::cargo::{self, Metadata, Package};
use super::registry;
use crate::runner::day::Day;
use crate::shell::exit::Fault;
use crate::shell::paths;

pub enum Project {
    /// No crate with days of its own. The path is the root of any other crate.
    Elsewhere(Option<PathBuf>),
    /// A checkout of this project.
    Checkout(PathBuf),
    Foreign(Box<Crate>),
}

/// A crate whose library registers days.
#[derive(Clone)]
pub struct Crate {
    pub name: String,
    pub root: PathBuf,
    /// The library's top source file.
    pub library: PathBuf,
    /// Such as `0.3`, unless the crate gets `aoc-runner` through another.
    pub aoc_runner_series: Option<String>,
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
    /// The crates that it depends on by path.
    pub neighbours: Vec<PathBuf>,
    /// For an old revision, the root of today's crate.
    pub stands_in_for: Option<PathBuf>,
}

impl Project {
    pub fn locate() -> Result<Self, Fault> {
        let here = env::current_dir()?;
        let Some(root) = here.ancestors().find(|folder| folder.join("Cargo.toml").is_file()) else {
            return Ok(Self::Elsewhere(None));
        };
        let text = fs::read_to_string(root.join("Cargo.toml")).unwrap_or_default();
        let manifest = text.parse::<toml_edit::DocumentMut>().unwrap_or_default();
        let name = manifest.get("package").and_then(|package| package.get("name")?.as_str());
        if name == Some(env!("CARGO_PKG_NAME")) {
            return Ok(Self::Checkout(root.to_owned()));
        }
        // Cargo is slow to ask, and may be missing, so a crate with no sign of days is spared it.
        let may_have_days =
            ["aoc-runner", "workspace", "lib"].iter().any(|sign| text.contains(sign))
                || registers_days(&root.join("src/lib.rs"));
        let found = if may_have_days { Crate::find(root)? } else { None };
        Ok(found.map_or(Self::Elsewhere(Some(root.to_owned())), |it| Self::Foreign(Box::new(it))))
    }

    /// The root of the crate whose days are run, unless they are only built in.
    pub fn root(&self) -> Option<&Path> {
        match self {
            Self::Elsewhere(_) => None,
            Self::Checkout(root) => Some(root),
            Self::Foreign(theirs) => Some(&theirs.root),
        }
    }

    /// The crate whose days are run, unless they are only built in.
    pub fn solutions(&self) -> Result<Option<Crate>, Fault> {
        match self {
            Self::Elsewhere(_) => Ok(None),
            Self::Checkout(root) => Crate::find(root),
            Self::Foreign(theirs) => Ok(Some(*theirs.clone())),
        }
    }

    /// Whether this very program has the days as they are written here.
    pub fn is_built_in(&self) -> bool {
        let Self::Checkout(root) = self else { return self.root().is_none() };
        let is_installed = !env::current_exe().is_ok_and(|program| {
            // Cargo keeps this beside what it builds, and installs the program alone.
            program.with_file_name(".cargo-lock").exists() || program.with_extension("d").exists()
        });
        !is_installed
            && fs::canonicalize(env!("CARGO_MANIFEST_DIR")).ok() == fs::canonicalize(root).ok()
            // Our own table is written before the macros run.
            && !registry::has_macro_made_variants(&registry::sources(&root.join("src")))
    }
}

impl Crate {
    /// The crate of solutions at `root`, or the only one in the workspace there.
    pub fn find(root: &Path) -> Result<Option<Self>, Fault> {
        let metadata = cargo::metadata(root)?;
        let is_own = |package: &&Package| folder(package) == root;
        let has_days = |package: &&Package| library(package).is_some_and(registers_days);
        let own = metadata.packages.iter().find(is_own);
        let is_near = |package: &&Package| {
            let mut used = own.into_iter().flat_map(|own| &own.dependencies);
            package.manifest_path.starts_with(root) || used.any(|it| it.name == package.name)
        };
        let near = || metadata.packages.iter().filter(is_near);
        let mut packages = own.filter(has_days).into_iter().collect_vec();
        if packages.is_empty() {
            packages.extend(near().filter(has_days));
        }
        if packages.is_empty() {
            // These have no days to run, and are told why.
            packages.extend(near().find(|package| aoc_runner_series(package).is_some()));
        }
        match packages[..] {
            [] => Ok(None),
            [package] => Self::new(package, &metadata).map(Some),
            _ => {
                let line = |package: &&Package| {
                    let folder = paths::name(&paths::relative(folder(package)));
                    format!("  cd {folder}    # {}", package.name)
                };
                let lines = packages.iter().map(line).sorted().join("\n");
                Err(Fault::bad_input(format!(
                    "this workspace has several crates of solutions; step into one:\n{lines}"
                )))
            }
        }
    }

    fn new(package: &Package, metadata: &Metadata) -> Result<Self, Fault> {
        const ENDING: &str = "`aoc_runner_derive::aoc_lib! { year = YEAR }`";
        let library = library(package).ok_or_else(|| {
            Fault::bad_input(format!(
                "the crate {} has no library, so its days cannot be called. To add one, \
                 move the `mod dayN;` lines to src/lib.rs and end that file with {ENDING}",
                package.name
            ))
        })?;
        let aoc_runner_series = aoc_runner_series(package);
        if aoc_runner_series.as_deref() == Some("0.1") {
            return Err(Fault::bad_input(
                "aoc-runner 0.1 is too old; set aoc-runner and aoc-runner-derive to \"0.3\" in \
                 Cargo.toml",
            ));
        }
        if !registers_days(library) {
            let name = paths::name(&paths::relative(library));
            return Err(Fault::bad_input(format!(
                "{name} registers no days; end it with {ENDING}"
            )));
        }
        Ok(Self {
            name: package.name.clone(),
            root: folder(package).to_owned(),
            library: library.to_owned(),
            aoc_runner_series,
            stands_in_for: None,
            workspace_root: metadata.workspace_root.clone(),
            target_directory: metadata.target_directory.clone(),
            neighbours: package.dependencies.iter().filter_map(|it| it.path.clone()).collect(),
        })
    }

    /// The folder that holds the library's modules.
    pub fn sources(&self) -> &Path {
        self.library.parent().unwrap_or(&self.root)
    }

    /// The days that have a solver in the crate's text, whether or not it compiles.
    pub fn written_days(&self) -> Vec<Day> {
        let candidates = registry::scan(&registry::sources(self.sources()));
        candidates.iter().map(|candidate| Day(candidate.day)).sorted().dedup().collect()
    }

    /// The folder whose toolchain and cargo configuration apply. An old revision takes today's.
    pub fn home(&self) -> &Path {
        self.stands_in_for.as_ref().unwrap_or(&self.root)
    }

    /// The one place where we write what a build needs.
    pub fn our_folder(&self) -> PathBuf {
        self.target_directory.join("twisty")
    }

    /// Tells this crate from another of the same name, and one `variety` of build from another.
    pub fn fingerprint(&self, variety: impl Hash) -> String {
        let mut hasher = DefaultHasher::new();
        (&self.root, variety).hash(&mut hasher);
        format!("{:08x}", hasher.finish() as u32)
    }
}

fn folder(package: &Package) -> &Path {
    package.manifest_path.parent().unwrap_or(Path::new(""))
}

fn aoc_runner_series(package: &Package) -> Option<String> {
    let dependency = package.dependencies.iter().find(|it| it.name == "aoc-runner")?;
    Some(dependency.req.trim_start_matches(['^', '=', '~']).split('.').take(2).join("."))
}

fn library(package: &Package) -> Option<&Path> {
    package.targets.iter().find(|target| target.is_library()).map(|target| &*target.src_path)
}

fn registers_days(library: &Path) -> bool {
    registry::code(library).contains("aoc_lib")
        || library.parent().is_some_and(|folder| registry::sources(folder).contains("aoc_lib!"))
}
