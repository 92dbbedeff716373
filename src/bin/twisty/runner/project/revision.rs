//! An older revision of a crate, unpacked in the target folder. The user's files are only read.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::process::Command;

use toml_edit::{Item, value};
use walkdir::{DirEntry, WalkDir};

use super::cargo;
use super::package::Crate;
use crate::shell::exit::Fault;
use crate::shell::lock::Lock;
use crate::shell::{children, files, walk};

fn git(folder: &Path, set_up: impl Fn(&mut Command) -> &mut Command) -> Result<String, Fault> {
    let output = children::output(set_up(Command::new("git").current_dir(folder)), &[], u64::MAX)?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim_end().to_owned();
    let complaint = Fault::tool(text(&output.stderr));
    output.status.success().then(|| text(&output.stdout)).ok_or(complaint)
}

/// The entries of the old tree that are `wanted`. No link is followed.
fn entries(tree: &Path, wanted: impl Fn(&DirEntry) -> bool) -> Vec<PathBuf> {
    WalkDir::new(tree).into_iter().flatten().filter(wanted).map(DirEntry::into_path).collect()
}

/// `user_crate` as it was at `revision`. Another `twisty` that wants the folder waits for the lock.
pub fn unpack(user_crate: &Crate, revision: &str) -> Result<(Crate, Lock), Fault> {
    let ask = |arguments: &[&str]| git(&user_crate.root, |it| it.arg("rev-parse").args(arguments));
    let top = PathBuf::from(ask(&["--show-toplevel"])?);
    let commit = ask(&["--verify", "--end-of-options", &format!("{revision}^{{commit}}")])
        .map_err(|fault| fault.during(format!("there is no revision `{revision}`")))?;

    // One folder serves every revision, so that their dependencies are built once.
    let folder = user_crate.our_folder().join(format!("against-{}", user_crate.fingerprint(())));
    let folder = files::create_folder(&folder)?;
    let (tree, label) = (folder.join("tree"), folder.join("commit"));
    let lock = Lock::acquire(&label)?;
    let root = tree.join(ask(&["--show-prefix"])?).components().collect::<PathBuf>();
    if !files::holds(&label, &commit) {
        _ = fs::remove_file(&label);
        _ = fs::remove_dir_all(&tree);
        check_out(&top, &commit, &tree, &folder.join("index"))?;
        replace_outward_links(&top, &tree)?;
        add_ignored_files(user_crate, &top, &tree)?;
        adapt_manifests(&top, &tree, &root)?;
        files::replace(&label, commit.as_bytes())?;
    }
    let is_there = root.join("Cargo.toml").exists() && is_inside(&root, &tree);
    let old = if is_there { Crate::at(&root)? } else { None };
    let mut old = old
        .ok_or_else(|| Fault::bad_input(format!("`{revision}` has no crate of solutions here")))?;
    // Cargo would take the old crates for today's if they shared a target folder.
    old.target_directory = folder.join("target");
    old.stands_in_for = Some(user_crate.root.clone());
    Ok((old, lock))
}

/// Whether `path`, or the nearest folder above it that exists, is in `tree` once links are followed.
fn is_inside(path: &Path, tree: &Path) -> bool {
    let real = path.ancestors().find_map(|it| fs::canonicalize(it).ok());
    real.zip(fs::canonicalize(tree).ok()).is_some_and(|(real, tree)| real.starts_with(tree))
}

/// Writes a commit's files to `tree`, with those of each submodule that is checked out today.
fn check_out(repository: &Path, commit: &str, tree: &Path, index: &Path) -> Result<(), Fault> {
    fs::create_dir_all(tree)?;
    // With an index of our own, git touches neither the user's index nor their files.
    let run = |arguments: &[&str]| {
        git(repository, |git| {
            git.env("GIT_INDEX_FILE", index).arg("--work-tree").arg(tree);
            git.args(["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"]);
            git.args(["-c", "submodule.recurse=false"]).args(arguments)
        })
    };
    run(&["read-tree", commit])?;
    run(&["checkout-index", "--all", "--force"])?;
    let listing = git(repository, |git| git.args(["ls-tree", "-r", "-z", commit]))?;
    let submodules =
        listing.split('\0').filter_map(|it| it.strip_prefix("160000 commit ")?.split_once('\t'));
    for (commit, path) in submodules.filter(|(_, path)| repository.join(path).join(".git").exists())
    {
        check_out(&repository.join(path), commit, &tree.join(path), index)
            .map_err(|fault| fault.during(format!("cannot unpack the submodule {path}")))?;
    }
    Ok(())
}

/// A committed link may lead out of the repository, or to files that git ignores. One to a file
/// becomes a copy, so that nothing writes through it. One to a folder is pointed at today's folder.
fn replace_outward_links(top: &Path, tree: &Path) -> Result<(), Fault> {
    let links = entries(tree, DirEntry::path_is_symlink);
    for link in links.iter().filter(|link| !(link.exists() && is_inside(link, tree))) {
        let today = top.join(link.strip_prefix(tree).unwrap_or(link));
        let target = today.with_file_name("").join(fs::read_link(link)?);
        fs::remove_file(link)?;
        if target.is_file() {
            fs::copy(&target, link)?;
        } else if target.is_dir() && !link.ends_with("target") {
            #[cfg(unix)]
            std::os::unix::fs::symlink(target, link)?;
        }
    }
    Ok(())
}

/// Git may ignore the lock file, and inputs that the code includes.
fn add_ignored_files(user_crate: &Crate, top: &Path, tree: &Path) -> Result<(), Fault> {
    let inputs = walk::files(&user_crate.root.join("input"), &["txt"]);
    for file in inputs.into_iter().chain([user_crate.workspace_root.join("Cargo.lock")]) {
        if let (Ok(name), Ok(bytes)) = (file.strip_prefix(top), fs::read(&file))
            && is_inside(&tree.join(name), tree)
        {
            files::create(&tree.join(name), &bytes)?;
        }
    }
    Ok(())
}

/// Lets the copy at `tree` of the repository at `top` build where it is.
fn adapt_manifests(top: &Path, tree: &Path, root: &Path) -> Result<(), Fault> {
    let mut folders = root.ancestors().take_while(|it| it.starts_with(tree));
    let has_workspace = folders.any(|folder| cargo::manifest(folder).contains_key("workspace"));
    // The links that are left to files stay inside the copy.
    for path in entries(tree, |it| it.file_name() == "Cargo.toml") {
        let folder = path.parent().unwrap_or(tree);
        let mut manifest = cargo::manifest(folder);
        if manifest.is_empty() {
            continue;
        }
        anchor_paths(manifest.as_item_mut(), top, folder.strip_prefix(tree).unwrap_or(folder));
        if !has_workspace && folder == root {
            // Or else cargo looks further up, and finds today's.
            manifest["workspace"] = toml_edit::table();
        }
        files::replace(&path, manifest.to_string().as_bytes())?;
    }
    Ok(())
}

/// Points each `path` that leads out of the repository from `folder` at the real thing.
fn anchor_paths(item: &mut Item, top: &Path, folder: &Path) {
    let stays_inside = |path: &str| {
        let deeper = |depth: usize, step| match step {
            Component::ParentDir => depth.checked_sub(1),
            Component::CurDir => Some(depth),
            _ => Some(depth + 1),
        };
        folder.join(path).components().try_fold(0, deeper).is_some()
    };
    for (key, item) in item.as_table_like_mut().into_iter().flat_map(|table| table.iter_mut()) {
        match item.as_str() {
            Some(path) if key == "path" && !stays_inside(path) => {
                *item = value(&*top.join(folder).join(path).to_string_lossy());
            }
            _ => anchor_paths(item, top, folder),
        }
    }
}
