//! Writes two tables for the `twisty` binary: the registered variants, and the shipped inputs.

#[allow(dead_code, reason = "the runner needs more of it")]
#[path = "src/bin/twisty/runner/project/registry.rs"]
mod registry;

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // `input` is left out on purpose. In a checkout the files themselves are read, and editing one
    // must not rebuild the library.
    println!("cargo::rerun-if-changed=src");
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        return Ok(());
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let candidates = registry::scan(&registry::sources(Path::new("src")));
    fs::write(out.join("variants.rs"), registry::table("twisty_grids", &candidates))?;

    let mut inputs = String::new();
    for path in registry::files(Path::new("input"), &["txt", "toml"]) {
        let name = path.to_string_lossy().replace('\\', "/");
        writeln!(inputs, "({name:?}, b\"{}\"),", fs::read(&path)?.escape_ascii())?;
    }
    Ok(fs::write(out.join("inputs.rs"), format!("&[{inputs}]"))?)
}
