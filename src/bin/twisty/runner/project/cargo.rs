//! What we ask of cargo.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;

use crate::shell::console;
use crate::shell::exit::Fault;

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

#[derive(Clone, Deserialize)]
pub struct Dependency {
    pub name: String,
    pub req: String,
    pub source: Option<String>,
    pub path: Option<PathBuf>,
}

#[derive(Deserialize)]
pub struct Target {
    pub kind: Vec<String>,
    pub src_path: PathBuf,
}

/// A cargo command, run in `folder` so that its configuration and toolchain apply.
pub fn command(folder: &Path, subcommand: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(folder).arg(subcommand).args(["--color", console::stderr_color()]);
    if !console::stderr_is_terminal() {
        cargo.arg("--quiet");
    }
    cargo
}

fn unavailable(error: &std::io::Error) -> Fault {
    Fault::bad_input(format!("cannot run cargo, which builds the crate here: {error}"))
}

fn output(command: &mut Command, failure: &str) -> Result<String, Fault> {
    let output = command
        .stdin(Stdio::null())
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| unavailable(&error))?;
    if !output.status.success() {
        return Err(Fault::bad_input(failure));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The workspace around `folder`. Without dependencies, cargo writes no lock file to find them.
pub fn metadata(folder: &Path) -> Result<Metadata, Fault> {
    let mut cargo = command(folder, "metadata");
    let json =
        output(cargo.args(["--no-deps", "--format-version=1"]), "cargo cannot read Cargo.toml")?;
    serde_json::from_str(&json).map_err(|error| {
        Fault::bad_input(format!("unexpected output from cargo metadata: {error}"))
    })
}

/// Runs a `cargo build` in release mode, showing its errors, and returns the program it built.
pub fn build(cargo: &mut Command) -> Result<PathBuf, Fault> {
    #[derive(Deserialize)]
    struct Artifact {
        executable: PathBuf,
    }
    cargo.args(["--release", "--message-format=json-render-diagnostics"]);
    let messages = output(cargo, "the crate does not compile")?;
    let artifact =
        messages.lines().rev().find_map(|line| serde_json::from_str::<Artifact>(line).ok());
    artifact
        .map(|artifact| artifact.executable)
        .ok_or_else(|| Fault::bad_input("cargo built no program"))
}
