//! Writes two tables for the `twisty` binary: the registered variants, and the shipped inputs.
//! In a read-only source folder it also stands in for `aoc_lib!`.

#[allow(dead_code, reason = "the runner needs more of it")]
#[path = "src/bin/twisty/runner/project/registry.rs"]
mod registry;

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use self::registry::Candidate;

fn main() -> Result<(), Box<dyn Error>> {
    // `input` is left out on purpose. In a checkout the files themselves are read, and editing one
    // must not rebuild the library.
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-check-cfg=cfg(read_only_source)");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let sources = registry::sources(Path::new("src"));
    let candidates = registry::scan(&sources);
    if is_read_only() {
        println!("cargo::rustc-cfg=read_only_source");
        let year =
            registry::year(&fs::read_to_string("src/lib.rs")?).ok_or("lib.rs has no year")?;
        fs::write(out.join("factory.rs"), factory(year, &candidates))?;
    }
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        return Ok(());
    }
    fs::write(out.join("variants.rs"), registry::table("twisty_grids", &candidates))?;

    let mut inputs = String::new();
    for path in registry::files(Path::new("input"), &["txt", "toml"]) {
        let name = path.to_string_lossy().replace('\\', "/");
        writeln!(inputs, "({name:?}, b\"{}\"),", fs::read(&path)?.escape_ascii())?;
    }
    Ok(fs::write(out.join("inputs.rs"), format!("&[{inputs}]"))?)
}

/// Permissions do not show a read-only mount or another owner. Opening a file to append does, and
/// changes nothing.
fn is_read_only() -> bool {
    fs::metadata(".").is_ok_and(|folder| folder.permissions().readonly())
        || fs::File::options().append(true).open("Cargo.toml").is_err()
}

/// The items that `aoc_lib!` declares, and that `#[aoc]` implements.
fn factory(year: u32, candidates: &[Candidate]) -> String {
    let mut items = format!(
        "#[doc(hidden)] pub static YEAR: u32 = {year};\n#[doc(hidden)] pub struct Factory();\n"
    );
    let names: std::collections::BTreeSet<_> = candidates.iter().map(Candidate::names).collect();
    for (trait_name, method) in names {
        _ = writeln!(
            items,
            "#[doc(hidden)] pub trait {trait_name} {{ fn {method}(input: aoc_runner::ArcStr) \
             -> Result<Box<dyn aoc_runner::Runner>, Box<dyn std::error::Error>>; }}"
        );
    }
    items
}
