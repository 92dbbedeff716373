//! Signs that an answer comes from a common slip, and would waste an attempt.

use super::candidate::Candidate;
use crate::runner::inputs::Input;
use crate::runner::ledger::letters;
use crate::runner::store::Store;
use crate::shell::exit::Fault;

/// The first sign that `answer` shows, if any.
pub fn find(
    store: &Store<'_>,
    daily: &Input,
    part: u8,
    candidate: &Candidate,
    answer: &str,
) -> Result<Option<String>, Fault> {
    let examples = store.year.inputs.examples(store.day)?;
    let blocks = store
        .year
        .inputs
        .page(store.day)
        .ok()
        .flatten()
        .map(|page| page.blocks)
        .unwrap_or_default();
    let mut texts = examples.iter().flat_map(|it| &it.text).chain(blocks.iter().map(|it| &it.text));
    if texts.any(|text| daily.has_text(text)) {
        return Ok(Some(format!("{} holds one of the examples, not your input", daily.name)));
    }
    let first_part = daily.ledger.expected(1).or(candidate.first_part.as_deref());
    if part == 2 && first_part.is_some_and(|first| letters::same(first, answer)) {
        return Ok(Some("this is the answer to part 1".into()));
    }
    let mut cases = examples.iter().flat_map(|example| example.checks(part));
    let are_fractions_usual =
        cases.any(|case| case.ledger.expected(part).and_then(fraction).is_some());
    Ok(fraction(answer).filter(|_| !are_fractions_usual).map(|number| {
        // Adding zero turns -0 into 0.
        let whole = number.round() + 0.0;
        format!("the answer has a fraction, and no example's has; if you mean {whole}, round it")
    }))
}

/// The value of a number that is written with a decimal point.
fn fraction(answer: &str) -> Option<f64> {
    answer.parse().ok().filter(|_| answer.contains('.'))
}
