//! The small crate of ours, inside their target folder, that links their library into a worker.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;

use itertools::Itertools;
use toml_edit::{DocumentMut, Item};

use super::cargo;
use super::library::Library;
use super::locate::Crate;
use super::options::Build;
use super::registry;
use crate::runner::worker::program::Worker;
use crate::runner::worker::protocol::FLAG;
use crate::shell::children::SECRET_VARIABLES;
use crate::shell::exit::Fault;
use crate::shell::files;

const HEADER: &str = "// Written by twisty, which replaces it as needed.\n#![allow(warnings)]\n";

pub struct Stub<'a> {
    theirs: &'a Crate,
    build: &'a Build,
    name: String,
    folder: PathBuf,
}

impl<'a> Stub<'a> {
    pub fn new(theirs: &'a Crate, build: &'a Build) -> Self {
        let name = format!("worker-{}", theirs.fingerprint(build));
        let folder = theirs.our_folder().join(format!("{}-{name}", theirs.name));
        Self { theirs, build, name, folder }
    }

    pub fn exists(&self) -> bool {
        self.folder.join("main.rs").exists()
    }

    /// Brings the stub's files up to date with `library`, and says whether any changed.
    pub fn write(&self, library: &Library) -> Result<bool, Fault> {
        let Self { theirs, name, folder, .. } = self;
        let linked = folder.join("libraries");
        fs::create_dir_all(&linked).map_err(|error| files::cannot_write(&linked, &error))?;
        let mut changed = update(&folder.join("Cargo.toml"), &manifest(theirs, name)?)?;
        changed |= update(&folder.join("build.rs"), &build_script(library, &linked))?;
        changed |= update(&folder.join("worker.rs"), include_str!("../worker/serve.rs"))?;
        changed |= update(&folder.join("protocol.rs"), include_str!("../worker/protocol.rs"))?;

        // Cargo cannot see the libraries change, so `main.rs` changes with them.
        let (main, stamp) = (folder.join("main.rs"), stamp(library));
        if !fs::read_to_string(&main).is_ok_and(|source| source.ends_with(&stamp)) {
            for (name, files) in
                [(&*library.name, &library.files), ("aoc_runner", &library.aoc_runner)]
            {
                files.iter().try_for_each(|file| place(file, name, &linked))?;
            }
            changed |= update(&main, &(main_source(theirs, library)? + &stamp))?;
        }
        Ok(changed)
    }

    fn cargo_run(&self) -> Vec<OsString> {
        let (manifest, target) = (self.folder.join("Cargo.toml"), self.folder.join("target"));
        let mut words: Vec<OsString> = vec![
            "run".into(),
            "--manifest-path".into(),
            manifest.into(),
            "--target-dir".into(),
            target.into(),
        ];
        words.extend(self.build.profile_flags());
        if self.build.checked && !self.build.symbols {
            // The stub only calls the library, and is compiled again at every save.
            words.push("--config=profile.twisty-checked.opt-level=0".into());
        }
        words
    }

    /// Builds the stub and lets cargo start it once, which shows the environment that cargo gives it.
    pub fn start(&self) -> Result<Output, Fault> {
        let mut cargo = cargo::command(self.theirs.home());
        cargo::run(cargo.args(self.cargo_run()).args(["--color=never", "--", FLAG, "list"]))
    }

    /// The worker, from what [`Stub::start`] printed.
    pub fn worker(&self, output: &Output) -> Result<Worker, Fault> {
        let theirs = self.theirs;
        let mut worker = Worker::listed(&output.stderr)
            .filter(|_| output.status.success())
            .ok_or_else(|| cargo::failure(&output.stderr, "cannot build or start the worker"))?;

        // Anything before the program's path in cargo's "Running" line is the target's `runner`.
        let said = String::from_utf8_lossy(&output.stderr);
        let ran = said.lines().find_map(|line| {
            line.split_once("Running `")?.1.strip_suffix(&format!(" {FLAG} list`"))
        });
        if !ran.is_some_and(|path| theirs.home().join(path.trim_matches(['\'', '"'])).is_file()) {
            let (words, home) = (self.cargo_run(), theirs.home().to_owned());
            worker.launcher = Some(Box::new(move || {
                let mut cargo = cargo::command(&home);
                cargo.args(&words).args(["--quiet", "--"]);
                cargo
            }));
        }
        Ok(worker)
    }
}

/// Writes a file only if it differs, since a new date alone makes cargo rebuild. Says if it did.
fn update(path: &Path, text: &str) -> Result<bool, Fault> {
    if fs::read_to_string(path).is_ok_and(|old| old == text) {
        return Ok(false);
    }
    files::replace(path, text.as_bytes()).map(|()| true)
}

fn stamp(library: &Library) -> String {
    let date = |file: &PathBuf| fs::metadata(file).and_then(|about| about.modified()).ok();
    let own_program = std::env::current_exe().ok();
    let dates = library.files.iter().chain(&own_program).map(|file| (file, date(file)));
    format!("// {:?}\n", dates.collect_vec())
}

/// Puts a compiled library where the compiler finds it, and no other build of it, by `name`.
fn place(file: &Path, name: &str, folder: &Path) -> Result<(), Fault> {
    let extension = file.extension().unwrap_or_default();
    let link = folder.join(format!("lib{name}")).with_extension(extension);
    let staged = link.with_extension(std::process::id().to_string());
    let outcome = fs::hard_link(file, &staged)
        .or_else(|_| fs::copy(file, &staged).map(drop))
        .and_then(|()| fs::rename(&staged, &link));
    // Renaming does nothing where both names are one file already.
    _ = fs::remove_file(&staged);
    outcome.map_err(|error| files::cannot_write(&link, &error))
}

/// Linking must agree with their profile on such things as `lto` and `panic`, and cargo reads a
/// profile only from the workspace's root.
fn manifest(theirs: &Crate, name: &str) -> Result<String, Fault> {
    let parse = |text: &str| text.parse::<DocumentMut>().map_err(Fault::bad_input);
    let mut ours = parse(&format!(
        "[package]\nname = \"{name}\"\nversion = \"0.0.0\"\nedition = \"2021\"\n\n\
         [[bin]]\nname = \"{name}\"\npath = \"main.rs\"\n\n[workspace]\n"
    ))?;
    let root = parse(&files::read(&theirs.workspace_root.join("Cargo.toml"))?)?;
    for key in ["cargo-features", "profile"] {
        if let Some(item) = root.get(key) {
            ours[key] = item.clone();
        }
    }
    let profiles = ours.get_mut("profile").and_then(Item::as_table_like_mut);
    for (_, profile) in profiles.into_iter().flat_map(|profiles| profiles.iter_mut()) {
        // These name packages that the stub does not have.
        profile.as_table_like_mut().map(|profile| profile.remove("package"));
    }
    Ok(ours.to_string())
}

fn build_script(library: &Library, linked: &Path) -> String {
    let paths = library.search_paths.iter().cloned().chain([format!("crate={}", linked.display())]);
    let lines = paths.map(|path| format!("cargo:rustc-link-search={path}")).join("\n");
    format!(
        "{HEADER}fn main() {{\n    println!(\"cargo:rerun-if-changed=build.rs\\n{{}}\", {lines:?});\n}}\n"
    )
}

fn main_source(theirs: &Crate, library: &Library) -> Result<String, Fault> {
    let sources = registry::sources(theirs.sources());
    let compiled = library.files.last().map(fs::read).transpose()?.unwrap_or_default();
    let candidates = [registry::scan(&sources), registry::scan_compiled(&compiled, &sources)];
    // The macro's `YEAR` may be hidden by one of their own, so it is the second choice.
    let year = registry::year(&sources).map_or("solutions::YEAR".into(), |year| year.to_string());
    Ok(format!(
        "{HEADER}
extern crate aoc_runner;
extern crate r#{name} as solutions;

mod protocol;
mod worker;

fn main() -> std::io::Result<()> {{
    std::env::set_var(\"CARGO_MANIFEST_DIR\", {root:?});
    std::env::set_var(\"CARGO_PKG_NAME\", {package:?});
    for name in {SECRET_VARIABLES:?} {{
        std::env::remove_var(name);
    }}
    worker::serve({year}, &variants())
}}

{table}",
        name = library.name,
        root = theirs.home().to_string_lossy(),
        package = theirs.name,
        table = registry::table("solutions", &candidates.concat()),
    ))
}
