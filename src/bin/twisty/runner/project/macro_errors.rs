//! The cause and the cure of the common mistakes with `aoc-runner`'s macros, which the compiler
//! explains badly. They are known by the compiler's wording, so another wording just gets no hint.

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};

use super::registry::Candidate;
use super::source::{Module, Source};

/// How the compiler says that a part cannot take the input's text.
const WANTS_GENERATOR: &str = "ArcStr: Borrow<";
const IN_A_PART: &str = "attribute macro `aoc`";

/// Whether an error only follows from a mistake that [`hint`] names.
pub fn is_follow_on(error: &Diagnostic) -> bool {
    error.message.contains(WANTS_GENERATOR)
}

/// One sentence on the first of these diagnostics that is a known mistake, with its place.
pub fn hint<'a>(mut said: impl Iterator<Item = &'a Diagnostic>, source: &Source) -> Option<String> {
    said.find_map(|error| {
        let span =
            error.spans.iter().find(|it| it.is_primary && error.level == DiagnosticLevel::Error)?;
        let cure = if is_follow_on(error) {
            let attribute = span.text.first()?.text.split_once("aoc(")?.1;
            missing_generator(Candidate::parse(attribute.split(')').next()?)?.day, source)?
        } else {
            by_wording(&anstream::adapter::strip_str(error.rendered.as_ref()?).to_string())?.into()
        };
        Some(format!("{}:{}: {cure}", span.file_name, span.line_start))
    })
}

fn by_wording(error: &str) -> Option<&'static str> {
    let says = |words| error.contains(words);
    let wrapped = ["found `&Result<", "found `&Option<", "]: `Result<", "]: `Option<"];
    Some(if says("AlreadyConsumed") {
        "the macros see nothing after `aoc_lib!`, so put `aoc_lib!` last, below every `mod`"
    } else if says("Generators must be defined before") {
        "a generator must stand above its parts, so move this one up"
    } else if says("A solution is already defined") {
        "two functions solve this part under one name, so name one of them, as in \
         `#[aoc(day1, part1, Name)]`"
    } else if !says(IN_A_PART) {
        return None;
    } else if says("lifetime") {
        "a generator's result cannot borrow from the input, so return owned values such as \
         `String`, or parse inside the part"
    } else if wrapped.into_iter().any(says) {
        "the macros unwrap only a return type that is spelled `Result` or `Option`, so write that \
         and not an alias"
    } else if says("found `&") && !says("expected `&") {
        "a part takes the generator's result by reference, so put `&` before its parameter's type"
    } else {
        return None;
    })
}

/// For a part of `day` that does not take text. If the day has a generator, the cause is another.
fn missing_generator(day: u8, source: &Source) -> Option<String> {
    if source.modules.iter().any(|module| module.generator_days.contains(&day)) {
        return None;
    }
    let solves = |module: &Module, day| module.variants.iter().any(|variant| variant.day == day);
    let stray = source
        .modules
        .iter()
        .filter(|module| solves(module, day))
        .find_map(|module| module.generator_days.iter().find(|&&other| !solves(module, other)));
    let cure = stray.map_or("so let the part take `&str`, or write".into(), |other| {
        format!("and this file's is for day {other}, so change that to")
    });
    Some(format!("day {day} has no generator, {cure} `#[aoc_generator(day{day})]`"))
}
