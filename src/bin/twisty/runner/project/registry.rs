//! Finds a crate's variants, and writes the table through which a worker calls them.
//! `build.rs` uses this for the built-in days, and the runner for other crates.
//!
//! The scan is only textual, so it may find too much: a variant that `#[cfg]` turns off, or one in
//! a file that is no module. The compiler has the last word, in two steps. For each candidate the
//! table declares a stand-in for the trait that the macros would generate, which a glob import of
//! the crate shadows if the real one exists. Then an inherent constant, present only if `Factory`
//! implements that trait, takes precedence over the one that says the variant is absent.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

/// What may be a registered variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub day: u8,
    pub part: u8,
    /// Empty for the default variant.
    pub name: String,
}

/// The files under `folder` that have one of `extensions`, in order, outside build output.
pub fn files(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut found = Vec::new();
    for entry in entries {
        let (path, name) = (entry.path(), entry.file_name());
        if name == "target" || name.to_string_lossy().starts_with('.') {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            found.extend(files(&path, extensions));
        } else if extensions.iter().any(|&wanted| path.extension().is_some_and(|has| has == wanted))
        {
            found.push(path);
        }
    }
    found
}

/// A source file without its whole-line comments.
pub fn code(path: &Path) -> String {
    let source = fs::read_to_string(path).unwrap_or_default();
    let lines: Vec<_> =
        source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    lines.join("\n")
}

/// The `aoc(…)` attributes in the Rust files under `folder`.
pub fn scan(folder: &Path) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for source in files(folder, &["rs"]).iter().map(|path| code(path)) {
        candidates.extend(source.split("aoc").skip(1).filter_map(attribute));
    }
    candidates
}

fn attribute(text: &str) -> Option<Candidate> {
    let (arguments, _) = text.trim_start().strip_prefix('(')?.split_once(')')?;
    let mut arguments = arguments.split(',').map(str::trim);
    let day = arguments.next()?.strip_prefix("day")?.parse().ok()?;
    let part = arguments.next()?.strip_prefix("part")?.parse().ok()?;
    Some(Candidate { day, part, name: arguments.next().unwrap_or_default().to_owned() })
}

/// The source of `fn variants()`, for a module in which `worker` is in scope.
pub fn table(library: &str, candidates: &[Candidate]) -> String {
    // Default variants are always tried, which finds those that a macro registers.
    let defaults =
        (1..=25).flat_map(|day| [1, 2].map(|part| Candidate { day, part, name: String::new() }));
    let (mut traits, mut stand_ins, mut rows) = (Vec::new(), String::new(), String::new());
    for Candidate { day, part, name } in defaults.chain(candidates.iter().cloned()) {
        let trait_name = format!("Day{day}Part{part}{}", name.to_uppercase());
        if traits.contains(&trait_name) || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
            continue;
        }
        let (suffix, label) = match name.as_str() {
            "" => (String::new(), "default"),
            name => (format!("_{}", name.to_lowercase()), name),
        };
        let method = format!("day{day}_part{part}{suffix}");
        _ = writeln!(
            stand_ins,
            "    trait {trait_name} {{ fn {method}(_: ::aoc_runner::ArcStr) -> \
             worker::Generated; }}"
        );
        _ = writeln!(
            rows,
            "        ({day}, {part}, {label:?}, {{
            struct Probe<T>(T);
            impl<T: {trait_name}> Probe<T> {{
                const FOUND: self::worker::Found = ::std::option::Option::Some(T::{method});
            }}
            Probe::<Factory>::FOUND
        }}),"
        );
        traits.push(trait_name);
    }
    format!(
        "#[allow(warnings, clippy::pedantic)]
pub fn variants() -> Vec<worker::Variant> {{
    use self::worker::Absent as _;
{stand_ins}    worker::present(&{{ use ::{library}::*; [
{rows}    ] }})
}}
"
    )
}
