//! Every reason not to send an answer, in the order in which they are given.

use super::candidate::Candidate;
use crate::runner::inputs::Input;
use crate::runner::ledger::guesses::Rejection;
use crate::runner::ledger::{guesses_name, letters};
use crate::runner::page::Page;
use crate::runner::site::calendar;
use crate::runner::site::reply::Verdict;
use crate::shell::paths;

/// All that the decision rests on.
pub struct Facts<'a> {
    pub part: u8,
    pub candidate: &'a Candidate,
    /// The daily input, with this account's ledger.
    pub daily: Input,
    /// The day's page, if it has just been looked at.
    pub page: Option<&'a Page>,
    pub examples: Vec<Input>,
    /// The page as it is saved.
    pub saved_page: Page,
    /// The seconds that are left of the site's wait.
    pub wait: i64,
    pub force: bool,
}

/// The first reason not to send, with the verdict that it stands for.
pub fn objection(facts: &Facts<'_>) -> Option<(Verdict, String)> {
    let Facts { part, candidate, page, daily: Input { ledger, path, .. }, .. } = facts;
    let held = |applies: bool, reason: &str| applies.then(|| (Verdict::HeldBack, reason.into()));
    let Some(answer) = candidate.answer.as_deref() else { return held(true, candidate.doubt?) };
    let star = ledger.star(*part).map(|star| {
        let verdict = match page {
            _ if star == answer => Verdict::Solved,
            Some(_) => Verdict::Rejected(Rejection::Wrong),
            None => Verdict::HeldBack,
        };
        (verdict, format!("the site has already accepted {star} for this part"))
    });
    let (ruled_out, guesses) = (ledger.ruled_out(*part, answer), paths::name(&guesses_name(path)));
    let ruled_out = ruled_out.map(|it| (it.is_certain, format!("{} (see {guesses})", it.reason)));
    let doubt = ruled_out.clone().map(|(_, reason)| reason).or_else(|| doubt(facts, answer));
    let (has_controls, is_closed) =
        (answer.contains(char::is_control), page.is_some_and(|it| it.parts < usize::from(*part)));
    let wait = format!("the site asked you to wait, and {} is left", calendar::span(facts.wait));
    let objections = [
        held(answer.is_empty(), "the answer is empty"),
        held(has_controls, "the answer is not one line; read it yourself, and use --answer"),
        star,
        held(is_closed, "part 2 is not open until part 1 is solved"),
        ruled_out.as_ref().and_then(|(is_certain, reason)| held(*is_certain, reason)),
        doubt.and_then(|doubt| held(!facts.force, &format!("{doubt}; `submit --force` sends it"))),
        (facts.wait > 0).then_some((Verdict::Wait, wait)),
    ];
    objections.into_iter().flatten().next()
}

/// The first sign that an answer would waste an attempt. The user can overrule these.
fn doubt(facts: &Facts<'_>, answer: &str) -> Option<String> {
    let Facts { part, candidate, daily: daily @ Input { ledger, name, .. }, examples, .. } = facts;
    let blocks = facts.saved_page.blocks.iter().map(|block| &*block.text);
    let mut known_texts = examples.iter().flat_map(|it| it.text.as_deref()).chain(blocks);
    let is_example = known_texts.any(|text| daily.has_text(text));
    let first_part = ledger.star(1).or(ledger.expected(1)).or(candidate.first_part.as_deref());
    let is_first_part = *part == 2 && first_part.is_some_and(|it| letters::same(it, answer));
    let mut checks = examples.iter().flat_map(|example| example.checks(*part));
    let are_fractions_usual =
        checks.any(|it| it.ledger.expected(*part).and_then(fraction).is_some());
    // Adding zero turns -0 into 0.
    let whole = fraction(answer).filter(|_| !are_fractions_usual).map(|it| it.round() + 0.0);
    let no_reply = "this was sent before, and no reply came that twisty understood";
    let doubts = [
        candidate.doubt.map(String::from),
        ledger.awaits_reply(*part, answer).then(|| no_reply.into()),
        is_example.then(|| format!("{name} holds one of the examples, not your input")),
        daily.foreign_warning().filter(|_| candidate.examples.is_some()),
        is_first_part.then(|| "this is the answer to part 1".into()),
        whole.map(|it| {
            format!("the answer has a fraction, and no example's has; if you mean {it}, round it")
        }),
    ];
    doubts.into_iter().flatten().next()
}

/// The value of a number that is written with a decimal point.
fn fraction(answer: &str) -> Option<f64> {
    answer.parse().ok().filter(|_| answer.contains('.'))
}
