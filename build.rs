//! Writes two tables for the `twisty` binary: the registered variants, and the shipped inputs.

#[cfg(feature = "cli")]
#[allow(dead_code, reason = "the runner needs more of these")]
#[path = "src/bin/twisty/runner/project"]
mod project {
    pub mod registry;
    pub mod source;
}

#[cfg(not(feature = "cli"))]
fn main() {
    println!("cargo::rerun-if-changed=build.rs");
}

#[cfg(feature = "cli")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::fmt::Write;
    use std::path::{Path, PathBuf};
    use std::{env, fs};

    // `input` is left out on purpose. In a checkout the files themselves are read, and editing one
    // must not rebuild the library.
    println!("cargo::rerun-if-changed=src");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let source = project::source::Source::read(Path::new("src/lib.rs"));
    let variants: Vec<_> = source.variants().cloned().collect();
    let mut table = project::registry::table("twisty_grids", &variants);
    writeln!(table, "const HAS_EVERY_VARIANT: bool = {};", !source.has_macro_made_variants())?;
    fs::write(out.join("variants.rs"), table)?;

    let mut inputs = String::new();
    for entry in walkdir::WalkDir::new("input").sort_by_file_name().into_iter().flatten() {
        if entry.path().extension().is_some_and(|it| it == "txt" || it == "toml") {
            let name = entry.path().to_string_lossy().replace('\\', "/");
            writeln!(inputs, "({name:?}, b\"{}\"),", fs::read(entry.path())?.escape_ascii())?;
        }
    }
    Ok(fs::write(out.join("inputs.rs"), format!("&[{inputs}]"))?)
}
