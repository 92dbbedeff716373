//! Writes the table through which a worker calls a crate's variants. `build.rs` uses this for the
//! built-in days, and the runner for other crates.
//!
//! The candidates may include a variant that `#[cfg]` turns off, so the compiler decides which
//! exist, in two steps. For each candidate the table declares a dummy of the trait that the macros
//! would generate, which a glob import of the crate shadows if the real one exists. Then an
//! inherent constant, present only if `Factory` implements that trait, takes precedence over the
//! one that says the variant is absent.

use std::fmt::Write;

/// What may be a registered variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PossibleVariant {
    pub day: u8,
    pub part: u8,
    /// Empty for the default variant.
    pub name: String,
}

impl PossibleVariant {
    /// From the arguments of `#[aoc(day1, part2, Name)]`.
    pub fn parse(arguments: &str) -> Option<Self> {
        let mut arguments = arguments.split(',').map(str::trim);
        let day = arguments.next()?.strip_prefix("day")?.parse().ok()?;
        let part = arguments.next()?.strip_prefix("part")?.parse().ok()?;
        Some(Self { day, part, name: arguments.next().unwrap_or_default().to_owned() })
    }

    /// The trait that the macros declare for it, and that trait's method.
    fn names(&self) -> (String, String) {
        let Self { day, part, name } = self;
        let suffix =
            if name.is_empty() { String::new() } else { format!("_{}", name.to_lowercase()) };
        (
            format!("Day{day}Part{part}{}", name.to_uppercase()),
            format!("day{day}_part{part}{suffix}"),
        )
    }
}

/// The source of `fn variants()`, for a module in which `worker` is in scope.
pub fn table(library: &str, candidates: &[PossibleVariant]) -> String {
    // Default variants are always tried, which finds those that a macro registers.
    let defaults = (1..=25)
        .flat_map(|day| [1, 2].map(|part| PossibleVariant { day, part, name: String::new() }));
    let (mut traits, mut dummies, mut rows) = (Vec::new(), String::new(), String::new());
    for candidate in defaults.chain(candidates.iter().cloned()) {
        let (trait_name, method) = candidate.names();
        let PossibleVariant { day, part, name } = candidate;
        if traits.contains(&trait_name) || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
            continue;
        }
        _ = writeln!(
            dummies,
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
{dummies}    worker::present(&{{ use ::{library}::*; [
{rows}    ] }})
}}
"
    )
}
