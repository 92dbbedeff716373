//! Builds a worker for somebody else's crate, in a small crate of ours inside their target folder.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml_edit::{DocumentMut, InlineTable, Item, value};

use super::cargo::{self, Dependency};
use super::locate::Crate;
use super::registry::{self, Candidate};
use crate::shell::exit::Fault;
use crate::shell::files;
use crate::shell::paths;

/// The list of variants that `aoc_lib!` writes, relative to where the compiler runs.
const MACRO_LIST: &str = "target/aoc/completed.json";

const MAIN: &str = "\
// Written by twisty, which replaces it as needed.
#![allow(warnings)]

mod worker;

fn main() -> std::io::Result<()> {
    worker::serve(solutions::YEAR, &variants())
}
";

/// Builds the worker, if anything changed, and returns its path.
pub fn build(theirs: &Crate) -> Result<PathBuf, Fault> {
    if theirs.aoc_runner.req.trim_start_matches(['^', '=', '~']).starts_with("0.1") {
        return Err(Fault::bad_input(
            "aoc-runner 0.1 is too old; set aoc-runner and aoc-runner-derive to \"0.3\" in \
             Cargo.toml",
        ));
    }
    if !registry::files(theirs.sources(), &["rs"])
        .iter()
        .any(|path| registry::code(path).contains("aoc_lib"))
    {
        let name = paths::name(&paths::relative(&theirs.library));
        return Err(Fault::bad_input(format!(
            "{name} registers no days; end it with `aoc_runner_derive::aoc_lib! {{ year = YEAR }}`"
        )));
    }
    let ours = theirs.target_directory.join("twisty").join(&theirs.name);
    fs::create_dir_all(&ours)?;
    update(&ours.join("Cargo.toml"), &manifest(theirs)?)?;
    update(&ours.join("worker.rs"), include_str!("../worker/serve.rs"))?;
    // Cargo adds the worker to our copy of the lock file, so a second copy shows what they changed.
    if let Ok(lock) = fs::read_to_string(theirs.workspace_root.join("Cargo.lock"))
        && update(&ours.join("their.lock"), &lock)?
    {
        update(&ours.join("Cargo.lock"), &lock)?;
    }

    // Only the macros' list knows the named variants that another macro registers. It is written
    // during a build, may be missing or another year's, and so only ever adds candidates.
    let (scanned, kept_list) = (registry::scan(theirs.sources()), ours.join("completed.json"));
    let write_main = || {
        let candidates = [scanned.clone(), listed(&kept_list).unwrap_or_default()].concat();
        update(
            &ours.join("main.rs"),
            &format!("{MAIN}\n{}", registry::table("solutions", &candidates)),
        )
    };
    write_main()?;
    let program = compile(theirs, &ours, &kept_list)?;
    if write_main()? { compile(theirs, &ours, &kept_list) } else { Ok(program) }
}

fn compile(theirs: &Crate, ours: &Path, kept_list: &Path) -> Result<PathBuf, Fault> {
    let list = theirs.root.join(MACRO_LIST);
    let leaves_litter =
        theirs.root != theirs.workspace_root && !theirs.root.join("target").exists();
    let mut cargo = cargo::command(&theirs.root, "build");
    cargo
        .arg("--manifest-path")
        .arg(ours.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(&theirs.target_directory);
    let program = cargo::build(&mut cargo);
    if let Ok(text) = fs::read_to_string(&list) {
        update(kept_list, &text)?;
    }
    // Built from outside its workspace, a member gets the list in its own folder.
    if leaves_litter && fs::remove_file(&list).is_ok() {
        list.ancestors().skip(1).take(2).for_each(|folder| drop(fs::remove_dir(folder)));
    }
    program
}

/// Writes a file only if it differs, since a new date alone makes cargo rebuild. Says if it did.
fn update(path: &Path, text: &str) -> Result<bool, Fault> {
    let differs = fs::read_to_string(path).ok().as_deref() != Some(text);
    if differs {
        files::replace(path, text.as_bytes())?;
    }
    Ok(differs)
}

fn listed(path: &Path) -> Option<Vec<Candidate>> {
    #[derive(Deserialize)]
    struct List {
        parts: Vec<Listed>,
    }
    #[derive(Deserialize)]
    struct Listed {
        day: u8,
        part: u8,
        name: Option<String>,
    }
    let list: List = serde_json::from_str(&fs::read_to_string(path).ok()?).ok()?;
    let candidate =
        |Listed { day, part, name }| Candidate { day, part, name: name.unwrap_or_default() };
    Some(list.parts.into_iter().map(candidate).collect())
}

/// The worker's manifest, with the settings that cargo reads only from a workspace's root.
fn manifest(theirs: &Crate) -> Result<String, Fault> {
    let name = &theirs.name;
    let text = format!(
        "[package]\nname = \"twisty-worker-{name}\"\nversion = \"0.0.0\"\nedition = \"2021\"\n\n\
         [[bin]]\nname = \"twisty-worker-{name}\"\npath = \"main.rs\"\n\n\
         [workspace]\n\n[dependencies]\n"
    );
    let parse = |text: &str| text.parse::<DocumentMut>().map_err(Fault::bad_input);
    let mut ours = parse(&text)?;
    let library = [("package", name.as_str()), ("path", &theirs.root.to_string_lossy())];
    ours["dependencies"]["solutions"] = value(InlineTable::from_iter(library));
    ours["dependencies"]["aoc-runner"] = value(same_source(&theirs.aoc_runner));

    let root = parse(&files::read(&theirs.workspace_root.join("Cargo.toml"))?)?;
    for key in ["cargo-features", "profile", "patch", "replace"] {
        if let Some(item) = root.get(key) {
            ours[key] = item.clone();
            anchor_paths(&mut ours[key], &theirs.workspace_root);
        }
    }
    if let Some(resolver) =
        ["workspace", "package"].iter().find_map(|key| root.get(key)?.get("resolver"))
    {
        ours["workspace"]["resolver"] = resolver.clone();
    }
    Ok(ours.to_string())
}

/// The same dependency again, so that both crates mean one `Runner` trait.
fn same_source(dependency: &Dependency) -> InlineTable {
    let git = dependency.source.as_deref().and_then(|source| source.strip_prefix("git+"));
    match (&dependency.path, git) {
        (Some(path), _) => InlineTable::from_iter([("path", &*path.to_string_lossy())]),
        (None, Some(url)) => {
            let (url, revision) = url.split_once('?').unwrap_or((url, ""));
            std::iter::once(("git", url)).chain(revision.split_once('=')).collect()
        }
        (None, None) => InlineTable::from_iter([("version", &dependency.req)]),
    }
}

fn anchor_paths(item: &mut Item, base: &Path) {
    for (key, item) in item.as_table_like_mut().into_iter().flat_map(|table| table.iter_mut()) {
        match item.as_str() {
            Some(path) if key == "path" => *item = value(&*base.join(path).to_string_lossy()),
            _ => anchor_paths(item, base),
        }
    }
}
