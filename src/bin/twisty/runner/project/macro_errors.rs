//! The cause and the cure of the common mistakes with `aoc-runner`'s macros, which the compiler
//! explains badly. They are known by the compiler's wording, so another wording just gets no hint.

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};

use super::source::{Module, Source, day_of};
use crate::shell::paths;

/// How the compiler says that a part cannot take the input's text.
const WANTS_GENERATOR: &str = "ArcStr: Borrow<";
/// How the macros' own panics start.
const LATE_GENERATOR: &str = "Generators must be defined before";
const SECOND_SOLVER: &str = "A solution is already defined";

/// Whether an error only follows from a mistake that [`hint`] names.
pub fn is_follow_on(error: &Diagnostic) -> bool {
    error.message.contains(WANTS_GENERATOR)
}

/// One sentence on the first of these diagnostics that is a known mistake, with its file.
pub fn hint<'a>(said: impl Iterator<Item = &'a Diagnostic>, source: &Source) -> Option<String> {
    said.filter(|it| it.level == DiagnosticLevel::Error).find_map(|error| {
        let span = error.spans.iter().find(|span| span.is_primary)?;
        let text = anstream::adapter::strip_str(error.rendered.as_ref()?).to_string();
        let missing = missing_generator(span, source).filter(|_| is_follow_on(error));
        let cause = missing.as_deref().or(by_wording(&text));
        // These errors also follow from a copy, and may then be in the file that was copied.
        let may_be_copy = cause.is_none()
            || [WANTS_GENERATOR, LATE_GENERATOR, SECOND_SOLVER].iter().any(|it| text.contains(it));
        let copy = |day| source.modules.iter().find_map(|module| wrong_day(module, day, source));
        let copy = attribute_day(span).filter(|_| may_be_copy).and_then(copy);
        copy.or(cause.map(|cause| format!("{}: {cause}", span.file_name)))
    })
}

fn named_day(module: &Module) -> Option<u8> {
    day_of(module.path.last()?)
}

/// The day of the `#[aoc]` or `#[aoc_generator]` that an error points at.
fn attribute_day(attribute: &DiagnosticSpan) -> Option<u8> {
    let arguments = attribute.text.first()?.text.split_once("aoc")?.1.split_once('(')?.1;
    day_of(arguments.split([',', ')']).next()?.trim())
}

/// The hint for a module that still names the day that it was copied from, if that could explain an
/// error about `failed_day`. A module may also solve several days on purpose.
fn wrong_day(module: &Module, failed_day: u8, source: &Source) -> Option<String> {
    let (day, file) = (named_day(module)?, paths::name(&paths::relative(&module.file)));
    let failed_day_has_file = source.modules.iter().any(|it| named_day(it) == Some(failed_day));
    let part_days = module.variants.iter().map(|it| it.day).collect::<Vec<_>>();
    let other_day = |days: &[u8]| {
        days.iter().copied().filter(|&other| other != day).find(|&other| {
            let belongs_elsewhere = other == failed_day && failed_day_has_file;
            let solves_both = part_days.contains(&day) && part_days.contains(&other);
            let replaces_own_day = !days.contains(&day) && !solves_both;
            belongs_elsewhere || replaces_own_day && [day, other].contains(&failed_day)
        })
    };
    if let Some(other) = other_day(&module.generator_days) {
        return Some(format!(
            "{file}: this is day {day}'s file, so change `#[aoc_generator(day{other}` to \
             `#[aoc_generator(day{day}`"
        ));
    }
    let other = other_day(&part_days)?;
    Some(format!(
        "{file}: this is day {day}'s file, so change `#[aoc(day{other}` to `#[aoc(day{day}`"
    ))
}

/// For the `attribute` of a part that does not take text, if its day has no generator at all.
fn missing_generator(attribute: &DiagnosticSpan, source: &Source) -> Option<String> {
    let day = attribute_day(attribute)?;
    let cure = format!("let its parts take `&str`, or write an `#[aoc_generator(day{day})]`");
    let has_generator = source.modules.iter().any(|module| module.generator_days.contains(&day));
    (!has_generator).then(|| format!("day {day} has no generator, so {cure}"))
}

fn by_wording(error: &str) -> Option<&'static str> {
    let says = |words| error.contains(words);
    let wrapped = ["found `&Result<", "found `&Option<", "]: `Result<", "]: `Option<"];
    Some(if says("AlreadyConsumed") {
        "the macros see nothing after `aoc_lib!`, so put `aoc_lib!` last, below every `mod`"
    } else if says(LATE_GENERATOR) {
        "a generator must stand above its parts, so move it up"
    } else if says(SECOND_SOLVER) {
        "two functions solve one part under one name, so name one of them, as in \
         `#[aoc(day1, part1, Name)]`"
    } else if !says("attribute macro `aoc`") {
        return None;
    } else if says("lifetime") {
        "a generator's result or an answer cannot borrow from the input, so return owned values \
         such as `String`"
    } else if wrapped.into_iter().any(says) {
        "the macros unwrap a return type once, and only if it is spelled `Result` or `Option`, so \
         use no alias and no nesting"
    } else if says("expected `String`, found `&") {
        "the macros pass text by reference, so take `&str` and not `String`"
    } else if says("found `&") && !says("expected `&") {
        "a part takes the generator's result by reference, so put `&` before its parameter's type"
    } else {
        return None;
    })
}
