//! Sharing a crate with stock `cargo aoc`, which keeps files of its own in `target/aoc`.

use std::fs;
use std::path::{Path, PathBuf};

use super::cargo;
use crate::shell::exit::Fault;
use crate::shell::{files, signals};

const GENERATED_CRATE: &str = "target/aoc/aoc-autobuild";
const PLACEHOLDER: &str = "\
# Written by twisty, because the workspace lists this crate. `cargo aoc` will replace it.
[package]
name = \"aoc-autobuild\"
version = \"0.0.0\"
";

/// The manifests of `cargo aoc`'s generated crate that the workspace at `root` lists as members.
fn listed_manifests(root: &Path) -> Vec<PathBuf> {
    let manifest = cargo::manifest(root);
    let members = manifest.get("workspace").and_then(|it| it.get("members")?.as_array());
    let members = members.into_iter().flatten().filter_map(toml_edit::Value::as_str);
    let listed =
        members.filter(|member| member.ends_with(GENERATED_CRATE) && !member.contains('*'));
    listed.map(|member| root.join(member).join("Cargo.toml")).collect()
}

/// Some workspaces list the generated crate as a member, to make `cargo aoc` work. A fresh clone
/// lacks it, and cargo then refuses the whole workspace. This writes an empty crate in its place.
pub fn supply_missing_member(folder: &Path) -> Result<(), Fault> {
    for manifest in folder.ancestors().flat_map(listed_manifests).filter(|it| !it.exists()) {
        files::create(&manifest.with_file_name("src/main.rs"), b"fn main() {}\n")?;
        files::create(&manifest, PLACEHOLDER.as_bytes())?;
    }
    Ok(())
}

/// Runs a build, and then restores the files that it must not change.
///
/// `aoc_lib!` lists the variants in a file, which `cargo aoc` trusts whenever `cargo check` has
/// nothing to compile. So only a build that `is_as_cargo_aocs` may leave its list there.
pub fn restoring_files<T>(
    workspace: &Path,
    is_as_cargo_aocs: bool,
    build: impl FnOnce() -> T,
) -> T {
    let list = (!is_as_cargo_aocs).then(|| workspace.join("target/aoc/completed.json"));
    // Our placeholder does not belong in the user's lock file.
    let has_placeholder =
        listed_manifests(workspace).iter().any(|it| files::holds(it, PLACEHOLDER));
    let lock = has_placeholder.then(|| workspace.join("Cargo.lock"));
    let saved: Vec<_> = list.into_iter().chain(lock).map(|it| (fs::read(&it).ok(), it)).collect();
    signals::uninterrupted(|| {
        let result = build();
        for (before, path) in saved.iter().filter(|(before, path)| fs::read(path).ok() != *before) {
            _ = before
                .as_ref()
                .map_or_else(|| fs::remove_file(path), |it| files::replace_now(path, it));
        }
        result
    })
}
