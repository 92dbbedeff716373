//! What we ask of cargo.

use std::path::{self, Path};
use std::process::{Command, Output};
use std::{env, fs};

use cargo_metadata::{Metadata, MetadataCommand};
use toml_edit::DocumentMut;

use crate::shell::children;
use crate::shell::exit::Fault;

/// Overrides `resolver.lockfile-path`. A build of ours in the user's folder would otherwise
/// replace the lock file that their configuration names.
pub const LOCK_FILE_VARIABLE: &str = "CARGO_RESOLVER_LOCKFILE_PATH";

/// A cargo command, run in `folder` so that its configuration and toolchain apply.
pub fn command(folder: &Path) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(folder);
    // A relative path here is relative to where the user typed the command.
    let target = env::var_os("CARGO_TARGET_DIR").and_then(|it| path::absolute(it).ok());
    cargo.envs(target.map(|target| ("CARGO_TARGET_DIR", target)));
    cargo
}

pub fn run(cargo: &mut Command) -> Result<Output, Fault> {
    Ok(children::output(cargo, &[], u64::MAX)?)
}

/// `message`, with what cargo printed below it.
pub fn failure(message: &str, output: &Output) -> Fault {
    Fault::tool(format!("{message}\n{}", String::from_utf8_lossy(&output.stderr).trim_end()))
}

/// The workspace around `folder`. Without dependencies, cargo writes no lock file to find them.
pub fn metadata(folder: &Path) -> Result<Metadata, Fault> {
    let arguments = ["metadata", "--no-deps", "--format-version=1", "--color=never"];
    let output = run(command(folder).args(arguments))?;
    if !output.status.success() {
        return Err(failure("cargo cannot read Cargo.toml", &output));
    }
    MetadataCommand::parse(String::from_utf8_lossy(&output.stdout))
        .map_err(|error| Fault::tool(format!("unexpected output from cargo metadata: {error}")))
}

/// The manifest in `folder`. It is empty if it cannot be read, which cargo will explain.
pub fn manifest(folder: &Path) -> DocumentMut {
    let text = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    text.parse().unwrap_or_default()
}
