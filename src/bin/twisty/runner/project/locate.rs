//! Whose days to run, judging by the current folder.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use itertools::Itertools;
use toml_edit::DocumentMut;

use super::cargo::{self, Dependency, Package};
use crate::shell::exit::Fault;
use crate::shell::paths;

/// Set for the program that a checkout builds, so that it does not hand over again.
const HANDED_OVER: &str = "TWISTY_HANDED_OVER";

pub enum Project {
    /// No crate with days of its own. The path is the root of any other crate.
    Elsewhere(Option<PathBuf>),
    /// A checkout of this project.
    Checkout(PathBuf),
    Foreign(Box<Crate>),
}

/// Somebody else's crate that uses `aoc-runner`.
pub struct Crate {
    pub name: String,
    pub root: PathBuf,
    pub library: PathBuf,
    pub aoc_runner: Dependency,
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
}

impl Crate {
    /// The folder that holds the library's modules.
    pub fn sources(&self) -> &Path {
        self.library.parent().unwrap_or(&self.root)
    }
}

impl Project {
    pub fn locate() -> Result<Self, Fault> {
        let here = env::current_dir()?;
        let Some(root) = here.ancestors().find(|folder| folder.join("Cargo.toml").is_file()) else {
            return Ok(Self::Elsewhere(None));
        };
        let manifest = fs::read_to_string(root.join("Cargo.toml")).unwrap_or_default();
        let parsed = manifest.parse::<DocumentMut>().unwrap_or_default();
        if parsed.get("package").and_then(|package| package.get("name")?.as_str())
            == Some(env!("CARGO_PKG_NAME"))
        {
            return Ok(Self::Checkout(root.to_owned()));
        }
        if !manifest.contains("aoc-runner") && !manifest.contains("workspace") {
            return Ok(Self::Elsewhere(Some(root.to_owned())));
        }

        let metadata = cargo::metadata(root)?;
        let inside = |package: &&Package| {
            aoc_runner(package).is_some() && package.manifest_path.starts_with(root)
        };
        let mut packages = metadata.packages.iter().filter(inside).collect_vec();
        if let Some(&own) = packages.iter().find(|package| folder(package) == root) {
            packages = vec![own];
        }
        match packages[..] {
            [] => Ok(Self::Elsewhere(Some(root.to_owned()))),
            [package] => Ok(Self::Foreign(Box::new(Crate {
                name: package.name.clone(),
                root: folder(package).to_owned(),
                library: library(package)?,
                aoc_runner: aoc_runner(package)
                    .cloned()
                    .expect("packages without it were left out"),
                workspace_root: metadata.workspace_root,
                target_directory: metadata.target_directory,
            }))),
            _ => {
                let line = |package: &&Package| {
                    format!(
                        "  cd {}    # {}",
                        paths::name(&paths::relative(folder(package))),
                        package.name
                    )
                };
                let lines = packages.iter().map(line).sorted().join("\n");
                Err(Fault::bad_input(format!(
                    "this workspace has several crates of solutions; step into one:\n{lines}"
                )))
            }
        }
    }

    /// The root of the crate whose days are run, unless they are only built in.
    pub fn root(&self) -> Option<&Path> {
        match self {
            Self::Elsewhere(_) => None,
            Self::Checkout(root) => Some(root),
            Self::Foreign(theirs) => Some(&theirs.root),
        }
    }

    /// A command that builds this project's checkout and runs the result, here.
    pub fn rebuilt(&self) -> Result<Option<Command>, Fault> {
        let Self::Checkout(root) = self else { return Ok(None) };
        let program = cargo::build(cargo::command(root, "build").args(["--bin", "twisty"]))?;
        let mut command = Command::new(program);
        command.env(HANDED_OVER, "1");
        Ok(Some(command))
    }

    /// In a checkout that did not build this program, becomes the checkout's own and never returns.
    pub fn hand_over(&self) -> Result<(), Fault> {
        let in_build_folder = env::current_exe()?.with_file_name("deps").is_dir();
        let own_root = fs::canonicalize(env!("CARGO_MANIFEST_DIR")).ok();
        let built_here =
            in_build_folder && own_root == self.root().and_then(|root| fs::canonicalize(root).ok());
        if built_here || env::var_os(HANDED_OVER).is_some() {
            return Ok(());
        }
        let Some(mut command) = self.rebuilt()? else { return Ok(()) };
        command.args(env::args_os().skip(1));
        // Replacing this process means that a signal to it reaches the program doing the work.
        #[cfg(unix)]
        return Err(std::os::unix::process::CommandExt::exec(&mut command).into());
        #[cfg(not(unix))]
        std::process::exit(command.status()?.code().unwrap_or(1))
    }
}

fn folder(package: &Package) -> &Path {
    package.manifest_path.parent().unwrap_or(Path::new(""))
}

fn aoc_runner(package: &Package) -> Option<&Dependency> {
    package.dependencies.iter().find(|dependency| dependency.name == "aoc-runner")
}

fn library(package: &Package) -> Result<PathBuf, Fault> {
    let is_library = |kind: &String| matches!(kind.as_str(), "lib" | "rlib" | "dylib");
    let target = package.targets.iter().find(|target| target.kind.iter().any(is_library));
    target.map(|target| target.src_path.clone()).ok_or_else(|| {
        Fault::bad_input(format!(
            "the crate {} has no library, so its days cannot be called. To add one, \
             move the `mod dayN;` lines to src/lib.rs and end that file with \
             `aoc_runner_derive::aoc_lib! {{ year = YEAR }}`",
            package.name
        ))
    })
}
