//! Finds a crate's variants, and writes the table through which a worker calls them.
//! `build.rs` uses this for the built-in days, and the runner for other crates.
//!
//! The scans are only textual, so they may find too much: a variant that `#[cfg]` turns off, or one
//! in a file that is no module. The compiler has the last word, in two steps. For each candidate the
//! table declares a stand-in for the trait that the macros would generate, which a glob import of
//! the crate shadows if the real one exists. Then an inherent constant, present only if `Factory`
//! implements that trait, takes precedence over the one that says the variant is absent.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// What may be a registered variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub day: u8,
    pub part: u8,
    /// Empty for the default variant.
    pub name: String,
}

impl Candidate {
    /// The trait that the macros declare for it, and that trait's method.
    pub fn names(&self) -> (String, String) {
        let Self { day, part, name } = self;
        let suffix =
            if name.is_empty() { String::new() } else { format!("_{}", name.to_lowercase()) };
        (
            format!("Day{day}Part{part}{}", name.to_uppercase()),
            format!("day{day}_part{part}{suffix}"),
        )
    }
}

/// Every file under `folder`, in order. Links are followed, and each folder is entered once.
pub fn walk(folder: &Path, is_wanted: fn(&OsStr) -> bool) -> Vec<io::Result<PathBuf>> {
    let (mut found, mut entered, mut ahead) = (Vec::new(), HashSet::new(), Vec::new());
    ahead.extend(folder.is_dir().then(|| folder.to_owned()));
    while let Some(path) = ahead.pop() {
        if !path.is_dir() {
            found.push(Ok(path));
        } else if entered.insert(fs::canonicalize(&path).unwrap_or_else(|_| path.clone())) {
            let first = ahead.len();
            match fs::read_dir(&path).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
                Ok(entries) => ahead.extend(
                    entries.iter().filter(|it| is_wanted(&it.file_name())).map(fs::DirEntry::path),
                ),
                Err(error) => found.push(Err(error)),
            }
            ahead[first..].sort_by(|a, b| b.cmp(a));
        }
    }
    found
}

/// The files under `folder` that have one of `extensions`, in order, outside build output.
pub fn files(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let paths = walk(folder, |name| name != "target" && !name.to_string_lossy().starts_with('.'));
    let is_wanted =
        |path: &PathBuf| path.extension().is_some_and(|has| extensions.iter().any(|&it| has == it));
    paths.into_iter().flatten().filter(is_wanted).collect()
}

/// A source file without its whole-line comments.
pub fn code(path: &Path) -> String {
    let source = fs::read_to_string(path).unwrap_or_default();
    let lines: Vec<_> =
        source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    lines.join("\n")
}

/// The code of all the Rust files under `folder`.
pub fn sources(folder: &Path) -> String {
    files(folder, &["rs"]).iter().map(|path| code(path) + "\n").collect()
}

/// The year in `aoc_lib! { year = 2016 }`, unless the text leaves it in doubt.
pub fn year(sources: &str) -> Option<u32> {
    let mut years = sources.split("aoc_lib!").skip(1).map(|rest| {
        let value = rest.split_once('=')?.1.trim_start();
        value.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    });
    let first = years.next()?;
    first.filter(|_| years.all(|year| year == first))
}

/// The arguments of each `aoc(…)` attribute.
fn attributes(sources: &str) -> impl Iterator<Item = &str> {
    let after_name = sources.split("aoc").skip(1);
    after_name.filter_map(|text| Some(text.trim_start().strip_prefix('(')?.split_once(')')?.0))
}

/// Whether some variant gets its name from a macro, which [`scan`] cannot follow.
pub fn has_macro_made_variants(sources: &str) -> bool {
    attributes(sources).any(|arguments| arguments.contains('$'))
}

/// The variants that are written out in `sources`.
pub fn scan(sources: &str) -> Vec<Candidate> {
    let candidate = |arguments: &str| {
        let mut arguments = arguments.split(',').map(str::trim);
        let day = arguments.next()?.strip_prefix("day")?.parse().ok()?;
        let part = arguments.next()?.strip_prefix("part")?.parse().ok()?;
        Some(Candidate { day, part, name: arguments.next().unwrap_or_default().to_owned() })
    };
    attributes(sources).filter_map(candidate).collect()
}

/// The variants that a compiled library has, whatever made them: its metadata spells out each
/// `dayN_partM_name`. That is in lower case, so a name is shown as `sources` has it.
pub fn scan_compiled(metadata: &[u8], sources: &str) -> Vec<Candidate> {
    let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
    let text = String::from_utf8_lossy(metadata);
    let candidate = |(start, _): (usize, &str)| {
        let (day, rest) = text[start + "day".len()..].split(is_gap).next()?.split_once("_part")?;
        let (part, name) = rest.split_once('_')?;
        let (day, part) = (day.parse().ok()?, part.parse().ok()?);
        // The macros also write a trait for it, which a helper function of that name lacks.
        text.find(&format!("Day{day}Part{part}{}", name.to_uppercase()))?;
        let spellings = sources.split(is_gap).filter(|word| word.eq_ignore_ascii_case(name));
        let spelled = spellings.max_by_key(|&word| word != name).unwrap_or(name);
        Some(Candidate { day, part, name: spelled.to_owned() })
    };
    text.match_indices("day").filter_map(candidate).collect()
}

/// The source of `fn variants()`, for a module in which `worker` is in scope.
pub fn table(library: &str, candidates: &[Candidate]) -> String {
    // Default variants are always tried, which finds those that a macro registers.
    let defaults =
        (1..=25).flat_map(|day| [1, 2].map(|part| Candidate { day, part, name: String::new() }));
    let (mut traits, mut stand_ins, mut rows) = (Vec::new(), String::new(), String::new());
    for candidate in defaults.chain(candidates.iter().cloned()) {
        let (trait_name, method) = candidate.names();
        let Candidate { day, part, name } = candidate;
        if traits.contains(&trait_name) || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
            continue;
        }
        _ = writeln!(
            stand_ins,
            "    trait {trait_name} {{ fn {method}(_: ::aoc_runner::ArcStr) -> \
             worker::Generated; }}"
        );
        _ = writeln!(
            rows,
            "        ({day}, {part}, {name:?}, {{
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
