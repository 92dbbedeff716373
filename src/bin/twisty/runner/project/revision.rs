//! An older revision of a crate, unpacked in the target folder. Their repository is only read.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::process::Command;

use toml_edit::{DocumentMut, Item, value};

use super::locate::Crate;
use super::registry;
use crate::shell::exit::Fault;
use crate::shell::{children, files};

fn git(command: &mut Command) -> Result<String, Fault> {
    let output = children::output(command, &[], u64::MAX)
        .map_err(|it| Fault::from(it).during("cannot run git"))?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim_end().to_owned();
    if output.status.success() {
        Ok(text(&output.stdout))
    } else {
        Err(Fault::bad_input(text(&output.stderr)))
    }
}

/// `theirs` as it was at `revision`.
pub fn unpack(theirs: &Crate, revision: &str) -> Result<Crate, Fault> {
    let in_folder = |folder: &Path| {
        let mut command = Command::new("git");
        command.current_dir(folder);
        command
    };
    let ask = |arguments: &[&str]| git(in_folder(&theirs.root).arg("rev-parse").args(arguments));
    let top = PathBuf::from(ask(&["--show-toplevel"])?);
    let commit = ask(&["--verify", "--end-of-options", &format!("{revision}^{{commit}}")])
        .map_err(|fault| fault.during(format!("there is no revision `{revision}`")))?;

    // One place serves every revision, so that their dependencies are built once.
    let folder = theirs.our_folder().join(format!("against-{}", theirs.fingerprint(())));
    let (tree, label) = (folder.join("tree"), folder.join("commit"));
    let root = tree.join(ask(&["--show-prefix"])?).components().collect::<PathBuf>();
    if fs::read_to_string(&label).ok().as_ref() != Some(&commit) {
        _ = fs::remove_file(&label);
        _ = fs::remove_dir_all(&tree);
        fs::create_dir_all(&tree)?;
        // With an index of our own, git touches neither theirs nor their files.
        for arguments in [&["read-tree", &commit][..], &["checkout-index", "--all", "--force"]] {
            let mut command = in_folder(&top);
            command.env("GIT_INDEX_FILE", folder.join("index")).arg("--work-tree").arg(&tree);
            git(command
                .args(["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"])
                .args(arguments))?;
        }
        settle(theirs, &top, &tree, &root)?;
        files::replace(&label, commit.as_bytes())?;
    }
    let old = if root.join("Cargo.toml").exists() { Crate::find(&root)? } else { None };
    let old = old
        .ok_or_else(|| Fault::bad_input(format!("`{revision}` has no crate of solutions here")))?;
    // Cargo would take the old crates for today's if they shared a target folder.
    Ok(Crate {
        target_directory: folder.join("target"),
        stands_in_for: Some(theirs.root.clone()),
        ..old
    })
}

/// Lets the copy at `tree` of the repository at `top` build where it is.
fn settle(theirs: &Crate, top: &Path, tree: &Path, root: &Path) -> Result<(), Fault> {
    // Git may ignore the lock file, and inputs that the code includes.
    let inputs = registry::files(&theirs.root.join("input"), &["txt"]);
    for file in inputs.into_iter().chain([theirs.workspace_root.join("Cargo.lock")]) {
        if let (Ok(name), Ok(bytes)) = (file.strip_prefix(top), fs::read(&file)) {
            files::create(&tree.join(name), &bytes)?;
        }
    }
    let is_workspace = |folder: &Path| {
        let text = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
        text.parse::<DocumentMut>().is_ok_and(|manifest| manifest.contains_key("workspace"))
    };
    let has_workspace = root.ancestors().take_while(|it| it.starts_with(tree)).any(is_workspace);
    for path in registry::files(tree, &["toml"]).iter().filter(|path| path.ends_with("Cargo.toml"))
    {
        let Ok(mut manifest) = files::read(path)?.parse::<DocumentMut>() else { continue };
        let folder =
            path.parent().and_then(|it| it.strip_prefix(tree).ok()).unwrap_or(Path::new(""));
        anchor_paths(manifest.as_item_mut(), top, folder);
        if !has_workspace && path.parent() == Some(root) {
            // Or else cargo looks further up, and finds today's.
            manifest["workspace"] = toml_edit::table();
        }
        files::replace(path, manifest.to_string().as_bytes())?;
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
