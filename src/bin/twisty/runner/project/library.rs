//! Has cargo build a crate's library, in that crate's own workspace.

use std::fs;
use std::path::PathBuf;

use itertools::Itertools;
use serde::Deserialize;

use super::cargo::{self, Target};
use super::locate::Crate;
use super::options::Build;
use crate::shell::console;
use crate::shell::exit::Fault;

/// What linking against a built library takes.
pub struct Library {
    pub name: String,
    /// The compiled library, then any file of metadata that goes with it.
    pub files: Vec<PathBuf>,
    /// The same for the `aoc_runner` that it uses.
    pub aoc_runner: Vec<PathBuf>,
    /// Where its dependencies are, as the compiler's `-L` takes them.
    pub search_paths: Vec<String>,
}

/// A line of cargo's JSON.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    package_id: String,
    target: Option<Target>,
    filenames: Vec<PathBuf>,
    fresh: bool,
    linked_paths: Vec<String>,
    #[serde(rename = "message")]
    diagnostic: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Diagnostic {
    rendered: Option<String>,
}

pub fn build(theirs: &Crate, build: &Build) -> Result<Library, Fault> {
    let mut cargo = cargo::command(theirs.home());
    if theirs.stands_in_for.is_some() {
        cargo.envs(
            ["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"]
                .map(|name| (name, &theirs.target_directory)),
        );
    }
    cargo.args(["rustc", "--lib", "--quiet", "--message-format=json-diagnostic-rendered-ansi"]);
    cargo.args(build.profile_flags()).args(build.feature_flags());
    cargo.arg("--manifest-path").arg(theirs.root.join("Cargo.toml"));
    if theirs.name == env!("CARGO_PKG_NAME") && build.feature_flags().is_empty() {
        // Our own days need none of this program's dependencies.
        cargo.args(["--no-default-features", "--features=days"]);
    }
    // In one target folder, cargo takes two crates of one name for the same crate, unless their
    // flags differ.
    cargo
        .args(["--", "--cfg", &format!("twisty_{}", theirs.fingerprint(()))])
        .args(build.compiler_flags());
    let output = cargo::run(&mut cargo)?;
    let lines = String::from_utf8_lossy(&output.stdout);
    let messages: Vec<Message> = lines.lines().flat_map(serde_json::from_str).collect();

    // Cargo repeats the warnings of what it did not compile again.
    let is_old = |message: &Message| {
        messages.iter().any(|it| {
            it.fresh && it.package_id == message.package_id && it.target == message.target
        })
    };
    let diagnostics = messages
        .iter()
        .filter_map(|it| it.diagnostic.as_ref().filter(|_| !is_old(it))?.rendered.as_deref());
    let diagnostics = diagnostics.collect_vec();
    for diagnostic in &diagnostics {
        console::tell(diagnostic.strip_suffix('\n').unwrap_or(diagnostic));
    }
    if !output.status.success() {
        let is_out_of_order = diagnostics.iter().any(|text| text.contains("AlreadyConsumed"));
        let hint = if is_out_of_order { "; put `aoc_lib!` last, below every `mod`" } else { "" };
        return Err(cargo::failure(&output.stderr, &format!("the crate does not compile{hint}")));
    }
    describe(theirs, &messages)
}

fn describe(theirs: &Crate, messages: &[Message]) -> Result<Library, Fault> {
    let libraries = || {
        let built = messages.iter().filter(|message| !message.filenames.is_empty());
        built.filter_map(|it| Some((it, it.target.as_ref().filter(|target| target.is_library())?)))
    };
    // Their order says nothing: a library can be finished before a slow dependency is.
    let real = |path| fs::canonicalize(path).ok();
    let (own, target) = libraries()
        .find(|(_, target)| real(&target.src_path) == real(&theirs.library))
        .ok_or_else(|| Fault::bad_input("cargo built no library"))?;
    let is_their_version = |message: &Message| {
        let series = theirs.aoc_runner_series.as_deref().unwrap_or_default();
        ['@', ' ', '#'].iter().any(|lead| message.package_id.contains(&format!("{lead}{series}.")))
    };
    let (aoc_runner, _) = libraries()
        .filter(|(_, target)| target.name.replace('-', "_") == "aoc_runner")
        .max_by_key(|(message, _)| is_their_version(message))
        .ok_or_else(|| {
            Fault::bad_input("the crate lacks aoc-runner; run `cargo add aoc-runner`")
        })?;

    let folders = messages.iter().flat_map(|it| &it.filenames).filter_map(|file| file.parent());
    let native = messages.iter().flat_map(|message| message.linked_paths.iter().cloned());
    let search_paths = folders.map(|folder| format!("dependency={}", folder.display()));
    Ok(Library {
        name: target.name.replace('-', "_"),
        files: linkable_files(own),
        aoc_runner: linkable_files(aoc_runner),
        search_paths: search_paths.chain(native).sorted().dedup().collect(),
    })
}

fn linkable_files(artifact: &Message) -> Vec<PathBuf> {
    let with = |extension: &str| {
        artifact.filenames.iter().find(|file| file.extension().is_some_and(|it| it == extension))
    };
    // Cargo names a copy that the next crate of this name replaces. The original is beside the
    // metadata.
    let original = with("rmeta").map(|file| file.with_extension("rlib")).filter(|it| it.exists());
    let library = original.or_else(|| with("rlib").or(artifact.filenames.first()).cloned());
    library.into_iter().chain(with("rmeta").cloned()).collect()
}
