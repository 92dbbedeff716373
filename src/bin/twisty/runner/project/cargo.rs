//! What we ask of cargo.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde::Deserialize;

use crate::shell::exit::Fault;
use crate::shell::{children, console};

#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<Package>,
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub manifest_path: PathBuf,
    pub dependencies: Vec<Dependency>,
    pub targets: Vec<Target>,
}

#[derive(Deserialize)]
pub struct Dependency {
    pub name: String,
    pub req: String,
    pub path: Option<PathBuf>,
}

#[derive(Deserialize, PartialEq)]
pub struct Target {
    pub name: String,
    pub kind: Vec<String>,
    pub src_path: PathBuf,
}

impl Target {
    pub fn is_library(&self) -> bool {
        self.kind.iter().any(|kind| matches!(kind.as_str(), "lib" | "rlib" | "dylib"))
    }
}

/// A cargo command, run in `folder` so that its configuration and toolchain apply.
pub fn command(folder: &Path) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(folder);
    cargo
}

pub fn run(cargo: &mut Command) -> Result<Output, Fault> {
    children::output(cargo, &[], u64::MAX)
        .map_err(|error| Fault::from(error).during("cannot run cargo, which builds the crate here"))
}

/// Shows what a failed cargo said.
pub fn failure(said: &[u8], message: &str) -> Fault {
    console::tell(String::from_utf8_lossy(said).trim_end());
    Fault::bad_input(message)
}

/// The workspace around `folder`. Without dependencies, cargo writes no lock file to find them.
pub fn metadata(folder: &Path) -> Result<Metadata, Fault> {
    let output = run(command(folder).args(["metadata", "--no-deps", "--format-version=1"]))?;
    if !output.status.success() {
        return Err(failure(&output.stderr, "cargo cannot read Cargo.toml"));
    }
    serde_json::from_slice(&output.stdout).map_err(|error| {
        Fault::bad_input(format!("unexpected output from cargo metadata: {error}"))
    })
}
