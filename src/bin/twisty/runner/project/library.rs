//! Has cargo build a crate's library or its unit tests, in that crate's own workspace.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;

use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::{Artifact, CompilerMessage, CrateType, Message};
use itertools::Itertools;

use super::options::Build;
use super::package::Crate;
use super::{cargo, cargo_aoc, macro_errors, toolchain};
use crate::runner::reporter::Reporter;
use crate::shell::exit::Fault;
use crate::shell::{files, walk};

/// What linking against a built library takes.
pub struct Library {
    /// The compiled library, then any file of metadata that goes with it.
    pub files: Vec<PathBuf>,
    /// The same for the `aoc_runner` that it uses.
    pub aoc_runner: Vec<PathBuf>,
    /// Where its dependencies are, as the compiler's `-L` takes them.
    pub search_paths: BTreeSet<String>,
    /// What its own build script tells the linker.
    pub link_arguments: Vec<String>,
    /// The folders of shared libraries that were built with it, which the worker needs at run time.
    pub shared_library_folders: BTreeSet<PathBuf>,
    /// Whether its Rust has `std::backtrace`.
    pub has_backtraces: bool,
}

pub fn build(user_crate: &Crate, build: &Build, reporter: &Reporter) -> Result<Library, Fault> {
    let mut flags = build.profile_flags(user_crate.wraps_on_purpose);
    flags.extend(user_crate.has_other_crate_types.then(|| "--crate-type=rlib".into()));
    let compiler_flags = build.compiler_flags(user_crate.wraps_on_purpose);
    let compiled = compile(user_crate, build, &flags, compiler_flags)?;
    let hint = compiled
        .failure
        .as_ref()
        .and_then(|_| macro_errors::hint(compiled.new_diagnostics(), user_crate.source()));
    if !compiled.report(reporter, hint.is_some()) {
        let hint = hint.map_or(String::new(), |hint| format!(": {hint}"));
        return Err(Fault::tool(format!("the crate does not compile{hint}")));
    }
    describe(user_crate, &compiled)
}

/// The program that runs the library's unit tests, or `None` if they do not compile. It is built
/// as by `cargo test`.
pub fn build_tests(
    user_crate: &Crate,
    build: &Build,
    reporter: &Reporter,
) -> Result<Option<PathBuf>, Fault> {
    let profile = if build.optimises_tests { "--profile=bench" } else { "--profile=test" };
    let compiled = compile(user_crate, build, &[profile.into()], &[])?;
    let program =
        compiled.artifacts().filter(|it| it.profile.test).find_map(|it| it.executable.clone());
    Ok(compiled.report(reporter, false).then_some(program).flatten().map(PathBuf::from))
}

struct Compiled {
    messages: Vec<Message>,
    /// What cargo printed, if it failed.
    failure: Option<String>,
}

fn compile(
    user_crate: &Crate,
    build: &Build,
    cargo_flags: &[String],
    compiler_flags: &[&str],
) -> Result<Compiled, Fault> {
    let Crate { root, workspace_root, target_directory, .. } = user_crate;
    let mut cargo = cargo::command(user_crate.home());
    if user_crate.stands_in_for.is_some() {
        cargo.env("CARGO_TARGET_DIR", target_directory);
        cargo.env("CARGO_BUILD_BUILD_DIR", target_directory);
        cargo.env(cargo::LOCK_FILE_VARIABLE, workspace_root.join("Cargo.lock"));
    }
    cargo.args(["rustc", "--lib", "--quiet", "--message-format=json-diagnostic-rendered-ansi"]);
    cargo.args(cargo_flags).args(build.feature_flags());
    cargo.arg("--manifest-path").arg(root.join("Cargo.toml"));
    let has_default_features = build.feature_flags().is_empty();
    if user_crate.name == env!("CARGO_PKG_NAME") && has_default_features {
        // Our own days need none of this program's dependencies.
        cargo.args(["--no-default-features", "--features=days"]);
    }
    // In one target folder, cargo takes two crates of one name for the same crate, unless their
    // flags differ.
    let distinction = format!("twisty_{}", user_crate.fingerprint(()));
    cargo.args(["--", "--cfg", &distinction]).args(compiler_flags);
    let is_as_cargo_aocs = has_default_features && root == workspace_root;
    let mut run = || {
        let run = || cargo::run(&mut cargo);
        cargo_aoc::restoring_files(workspace_root, is_as_cargo_aocs, run).map(Compiled::from)
    };
    // Cargo looks only for newer files, so it misses a backup that is moved back into place. If
    // the text has changed and cargo built nothing, removing the library makes it build again.
    let sources = walk::files(user_crate.library.parent().unwrap_or(root), &["rs"]);
    let digest = user_crate.fingerprint(sources.iter().flat_map(fs::read).collect_vec());
    let mut compiled = run()?;
    let Some(own) = compiled.library(user_crate) else { return Ok(compiled) };
    let path = user_crate.our_folder().join(user_crate.fingerprint(&own.filenames));
    if !files::holds(&path, &digest) {
        if own.fresh {
            _ = own.filenames.iter().try_for_each(fs::remove_file);
            compiled = run()?;
        }
        files::put(&path, digest.as_bytes())?;
    }
    Ok(compiled)
}

impl From<Output> for Compiled {
    fn from(output: Output) -> Self {
        let messages = Message::parse_stream(&output.stdout[..]).flatten().collect();
        let said = String::from_utf8_lossy(output.stderr.trim_ascii_end());
        Self { messages, failure: (!output.status.success()).then(|| said.into()) }
    }
}

impl Compiled {
    /// Shows the compiler's new errors and warnings, and says whether the build succeeded.
    fn report(&self, reporter: &Reporter, has_hint: bool) -> bool {
        let shown =
            self.new_diagnostics().filter(|it| !(has_hint && macro_errors::is_follow_on(it)));
        for text in shown.flat_map(|it| &it.rendered).chain(&self.failure) {
            reporter.message(text.strip_suffix('\n').unwrap_or(text).into());
        }
        self.failure.is_none()
    }

    fn artifacts(&self) -> impl Iterator<Item = &Artifact> {
        self.messages.iter().filter_map(|message| match message {
            Message::CompilerArtifact(artifact) => Some(artifact),
            _ => None,
        })
    }

    /// The crate's own library. Order says nothing, as it can be finished before a slow dependency is.
    fn library(&self, user_crate: &Crate) -> Option<&Artifact> {
        let real = |path: &Path| fs::canonicalize(path).ok();
        self.artifacts().find(|it| real(it.target.src_path.as_ref()) == real(&user_crate.library))
    }

    /// Cargo also repeats the warnings of what it did not compile again. Those are left out.
    fn new_diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let is_repeated = |said: &CompilerMessage| {
            let mut fresh = self.artifacts().filter(|artifact| artifact.fresh);
            fresh.any(|it| it.package_id == said.package_id && it.target == said.target)
        };
        self.messages.iter().filter_map(move |message| match message {
            Message::CompilerMessage(said) if !is_repeated(said) => Some(&said.message),
            _ => None,
        })
    }
}

fn describe(user_crate: &Crate, compiled: &Compiled) -> Result<Library, Fault> {
    let own = compiled.library(user_crate).ok_or_else(|| Fault::tool("cargo built no library"))?;
    // A dependency may bring another version along. A package's id ends in its version.
    let is_their_version = |artifact: &&Artifact| {
        let version =
            artifact.package_id.repr.split([' ', '@', '#']).find_map(|it| it.parse().ok());
        user_crate.aoc_runner.as_ref().zip(version).is_some_and(|(wanted, it)| wanted.matches(&it))
    };
    let is_aoc_runner = |it: &&Artifact| it.target.name.replace('-', "_") == "aoc_runner";
    let lacks = || Fault::bad_input("the crate lacks aoc-runner; run `cargo add aoc-runner`");
    let aoc_runner = compiled.artifacts().filter(is_aoc_runner).max_by_key(is_their_version);

    let (mut search_paths, mut shared_library_folders) = (BTreeSet::new(), BTreeSet::new());
    let mut link_arguments = Vec::new();
    for message in &compiled.messages {
        match message {
            Message::CompilerArtifact(artifact) => {
                for folder in artifact.filenames.iter().filter_map(|file| file.parent()) {
                    search_paths.insert(format!("dependency={folder}"));
                    let is_shared = artifact.target.crate_types.contains(&CrateType::DyLib);
                    shared_library_folders.extend(is_shared.then(|| folder.into()));
                }
            }
            Message::BuildScriptExecuted(script) => {
                if script.package_id == own.package_id {
                    link_arguments = toolchain::link_arguments(script.out_dir.as_ref());
                }
                for path in script.linked_paths.iter().map(|path| path.as_str()) {
                    search_paths.insert(path.into());
                    // Like `cargo run`, leave the system's own folders to the system.
                    let folder = Path::new(path.split_once('=').map_or(path, |(_, it)| it));
                    let ours = [script.out_dir.as_std_path(), &user_crate.target_directory];
                    let is_built = ours.iter().any(|it| folder.starts_with(it));
                    shared_library_folders.extend(is_built.then(|| folder.to_owned()));
                }
            }
            _ => {}
        }
    }
    let aoc_runner = linkable_files(aoc_runner.ok_or_else(lacks)?);
    Ok(Library {
        files: linkable_files(own),
        has_backtraces: aoc_runner.last().is_some_and(|it| toolchain::has_backtraces(it)),
        aoc_runner,
        search_paths,
        link_arguments,
        shared_library_folders,
    })
}

fn linkable_files(artifact: &Artifact) -> Vec<PathBuf> {
    let with = |extension| {
        artifact.filenames.iter().find(|it| it.extension() == Some(extension)).map(PathBuf::from)
    };
    let rlib = with("rmeta").and_then(|it| toolchain::original_rlib(&it)).or_else(|| with("rlib"));
    rlib.into_iter().chain(with("rmeta")).collect()
}
