//! `twisty init`

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::de::IgnoredAny;
use toml_edit::{Array, DocumentMut, Item, value};

use crate::runner::context::Context;
use crate::runner::day::Day;
use crate::runner::inputs::Inputs;
use crate::runner::project::cargo;
use crate::runner::project::source::Source;
use crate::runner::reporter::Reporter;
use crate::runner::site::calendar;
use crate::runner::store::git;
use crate::shell::exit::Fault;
use crate::shell::options::quoted;
use crate::shell::text_file::TextFile;
use crate::shell::{files, paths, toml};

/// If rust-analyzer expands the macros, it empties the list of days that `cargo aoc` reads.
const VS_CODE_SETTINGS: &str = r#"{
    "rust-analyzer.procMacro.ignored": {
        "aoc-runner-derive": ["aoc", "aoc_generator", "aoc_lib"]
    },
    "rust-analyzer.diagnostics.disabled": ["proc-macro-disabled"]
}
"#;

/// Make a crate for a year's solutions, or complete one from `cargo new`
///
/// The year is that of the latest event, unless --year is given. Nothing is overwritten.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty init advent
  twisty init y2023 --year 2023")]
pub struct Args {
    /// Where the crate goes
    #[arg(default_value = ".")]
    folder: PathBuf,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<(), Fault> {
    context.global.refuse_json("init")?;
    let year = context.year.unwrap_or_else(|| calendar::latest_event(calendar::now()));
    if year < calendar::FIRST_EVENT {
        return Err(Fault::bad_input(format!("the first event was in {}", calendar::FIRST_EVENT)));
    }
    // With a `..` in it, the path would seem to lie inside a workspace that it has left.
    let root = files::create_folder(&args.folder)?;
    let manifest = root.join("Cargo.toml");
    let is_new = !manifest.exists();
    if !is_new && !cargo::manifest(&root).contains_key("package") {
        let cause = "this is not a package; in a workspace, name a folder for the new crate";
        return Err(files::fault(&paths::relative(&manifest), cause));
    }
    let custom =
        cargo::manifest(&root).get("lib").and_then(|it| Some(root.join(it.get("path")?.as_str()?)));
    let library = custom.unwrap_or_else(|| root.join("src/lib.rs"));
    let source = Source::read(&library);
    if let Some(other) = source.year().filter(|&it| context.year.is_some_and(|asked| asked != it)) {
        let cause = format!("this crate is for {other}; name another folder for {year}");
        return Err(files::fault(&paths::relative(&library), cause));
    }

    // The library comes first, so that cargo does not write its own sample there.
    if !source.is_registered() {
        let (existed, title) = (library.exists(), format!("//! Advent of Code {year}."));
        TextFile::update(&library, |text| {
            let above = if existed { text.trim_end() } else { &title };
            let text = format!("{above}\n\naoc_runner_derive::aoc_lib! {{ year = {year} }}\n");
            Ok(text.trim_start_matches('\n').to_owned())
        })?;
        context.reporter.file(if existed { "changed" } else { "created" }, &library, "");
    }
    let workspace = root.ancestors().find(|it| cargo::manifest(it).contains_key("workspace"));
    if is_new {
        create_package(&root, year, workspace.is_some())?;
    }
    if toml::edit(&manifest, |it, IgnoredAny| add_dependencies(it))? {
        context.reporter.file(if is_new { "created" } else { "changed" }, &manifest, "");
    }
    if let Some(workspace) = workspace {
        let member = paths::name(root.strip_prefix(workspace).unwrap_or(&root));
        let path = workspace.join("Cargo.toml");
        if toml::edit(&path, |it, IgnoredAny| exclude_target_folders(it, &member))? {
            context.reporter.file("changed", &path, "");
        }
    } else if is_new {
        // Cargo writes this only where it starts a repository.
        files::create(&root.join(".gitignore"), b"/target\n")?;
    }
    let year = source.year().unwrap_or(year);
    git::ignore(&Inputs::at(&root, year).folder, Day(1), &context.reporter)?;
    // An editor reads the settings of the folder that it opens, which may hold several years.
    let here = std::env::current_dir()?;
    let repository = Some(&*here).filter(|it| root.starts_with(it) && it.join(".git").exists());
    for folder in [Some(&*root), workspace, repository].into_iter().flatten().unique() {
        set_up_editor(folder, &context.reporter)?;
    }
    let folder = args.folder.to_string_lossy();
    let step = if folder == "." { String::new() } else { format!("cd {} && ", quoted(&folder)) };
    context.reporter.note(format!("`{step}twisty new` adds a day"));
    Ok(())
}

/// Has cargo write the manifest, which also joins a workspace, or else starts a git repository.
fn create_package(root: &Path, year: u32, is_member: bool) -> Result<(), Fault> {
    let vcs = is_member.then_some("--vcs=none");
    let init = |flags: &[&str]| {
        cargo::run(cargo::command(root).args(["init", "--lib", "--quiet"]).args(vcs).args(flags))
    };
    // Cargo refuses a folder's name such as `2024` for a package.
    if !init(&[])?.status.success() && !root.join("Cargo.toml").exists() {
        let output = init(&["--name", &format!("aoc{year}")])?;
        if !output.status.success() {
            return Err(cargo::failure("cargo cannot make the crate", &output));
        }
    }
    Ok(())
}

fn set_up_editor(folder: &Path, reporter: &Reporter) -> Result<(), Fault> {
    let path = folder.join(".vscode/settings.json");
    if files::create(&path, VS_CODE_SETTINGS.as_bytes())? {
        reporter.file("created", &path, "");
    } else if !files::read(&path).is_ok_and(|text| text.contains("aoc_lib")) {
        let name = paths::name(&paths::relative(&path));
        let advice =
            format!("so that rust-analyzer does not break `cargo aoc`, add this to {name}");
        reporter.note(format!("{advice}:\n{}", VS_CODE_SETTINGS.trim_end()));
    }
    Ok(())
}

fn add_dependencies(manifest: &mut DocumentMut) {
    let dependencies = manifest.entry("dependencies").or_insert(toml_edit::table());
    let Some(dependencies) = dependencies.as_table_like_mut() else { return };
    for name in ["aoc-runner", "aoc-runner-derive"] {
        dependencies.entry(name).or_insert(value("0.3"));
    }
}

/// `member` is the crate's path from the workspace's root, which is empty for the root's own package.
fn exclude_target_folders(manifest: &mut DocumentMut, member: &str) {
    let workspace = manifest.get_mut("workspace").and_then(Item::as_table_like_mut);
    let excluded = workspace.map(|it| it.entry("exclude").or_insert(value(Array::new())));
    let Some(excluded) = excluded.and_then(Item::as_array_mut) else { return };
    // `cargo aoc` builds a crate of its own in the target folder, which must not be a member.
    for target in ["", member].map(|folder| paths::name(&Path::new(folder).join("target"))) {
        if !excluded.iter().any(|it| it.as_str() == Some(&target)) {
            excluded.push(target);
        }
    }
}
