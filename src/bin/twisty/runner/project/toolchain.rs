//! The places where we rely on what cargo and rustc do not promise. Each says why it is needed,
//! and what happens on a toolchain that behaves differently.

use std::fs;
use std::path::{Path, PathBuf};

use super::registry::PossibleVariant;
use super::source::Source;
use crate::runner::worker::protocol::Task;
use crate::shell::exit::Fault;

/// The variants that a compiled library has, whatever made them.
///
/// A variant that a macro registers is not in the source text, and `aoc_lib!`'s own list is
/// overwritten by other builds. But rustc's metadata spells out each `dayN_partM_name`. If it stops
/// doing so, a crate that has such variants is refused, so that none goes unchecked.
pub fn compiled_variants(metadata: &Path, source: &Source) -> Result<Vec<PossibleVariant>, Fault> {
    let bytes = fs::read(metadata)?;
    let text = String::from_utf8_lossy(&bytes);
    if source.has_macro_made_variants() && !text.contains("Factory") {
        return Err(Fault::tool(
            "twisty cannot read this Rust's library format, so it cannot find the variants that \
             your macros register; update twisty, or write out each #[aoc]",
        ));
    }
    let code: String = source.modules.iter().flat_map(|it| fs::read_to_string(&it.file)).collect();
    let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
    let candidate = |(start, _): (usize, &str)| {
        let (day, rest) = text[start + "day".len()..].split(is_gap).next()?.split_once("_part")?;
        let (part, name) = rest.split_once('_')?;
        let (day, part) = (day.parse().ok()?, part.parse().ok()?);
        // The macros also write a trait for it, which a helper function of that name lacks.
        text.find(&format!("Day{day}Part{part}{}", name.to_uppercase()))?;
        // The metadata has the name in lower case, so take its spelling from the source.
        let spellings = code.split(is_gap).filter(|word| word.eq_ignore_ascii_case(name));
        let spelled = spellings.max_by_key(|&word| word != name).unwrap_or(name);
        Some(PossibleVariant { day, part, name: spelled.to_owned() })
    };
    Ok(text.match_indices("day").filter_map(candidate).collect())
}

/// Whether the Rust that wrote this `metadata` has `std::backtrace`, as 1.65 and later do.
///
/// The metadata holds the compiler's version, which saves starting the compiler to ask. If it stops
/// doing so, that compiler is newer still.
pub fn has_backtraces(metadata: &Path) -> bool {
    let bytes = fs::read(metadata).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let minor = text.split_once("rustc 1.").and_then(|(_, it)| it.split('.').next()?.parse().ok());
    minor.is_none_or(|minor: u32| minor >= 65)
}

/// Whether `cargo run` in `folder` started the worker itself, with no `runner` in front of it.
///
/// Cargo has no stable way to show its configuration, but its "Running" line shows the command. If
/// that line changes, the answer is no, and every run goes through cargo: slower, but right.
pub fn ran_without_runner(cargo_output: &str, folder: &Path) -> bool {
    let ending = format!(" {}`", Task::List.arguments().join(" "));
    let program =
        cargo_output.lines().find_map(|it| it.split_once("Running `")?.1.strip_suffix(&ending));
    program.is_some_and(|path| folder.join(path.trim_matches(['\'', '"'])).is_file())
}

/// The `.rlib` beside a library's `.rmeta`.
///
/// Cargo reports only a copy of the `.rlib`, which the next crate of the same name replaces. If the
/// original is not there, the caller uses that copy.
pub fn original_rlib(rmeta: &Path) -> Option<PathBuf> {
    Some(rmeta.with_extension("rlib")).filter(|it| it.exists())
}

/// The arguments that a build script gives the linker of its package's programs.
///
/// Cargo's messages leave them out, but it keeps what the script printed beside `out_dir`. If it
/// stops doing so, there are none, and a library that needs them fails to link.
pub fn link_arguments(out_dir: &Path) -> Vec<String> {
    let printed = fs::read_to_string(out_dir.with_file_name("output")).unwrap_or_default();
    let argument = |line: &str| {
        let (key, value) =
            line.trim().strip_prefix("cargo:")?.trim_start_matches(':').split_once('=')?;
        ["rustc-link-arg", "rustc-link-arg-bins"].contains(&key).then(|| value.to_owned())
    };
    printed.lines().filter_map(argument).collect()
}
