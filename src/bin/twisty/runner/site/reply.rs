//! What the site says to an answer.

use itertools::Itertools;
use serde::Serialize;

use crate::runner::ledger::guesses::Rejection;
use crate::runner::page;

/// The wait that is assumed where the site's words for it cannot be read.
const USUAL_WAIT: i64 = 60;
const MAX_MESSAGE: usize = 600;

/// What became of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Right,
    /// The site had accepted this same answer already.
    Solved,
    /// It is too soon after the last one.
    Wait,
    /// It was not judged. From the site, this means that the part is solved or not open yet.
    HeldBack,
    #[serde(untagged)]
    Rejected(Rejection),
}

pub struct Reply {
    pub verdict: Verdict,
    /// The seconds until the next answer may be sent.
    pub wait: Option<i64>,
    /// The site's own words.
    pub message: String,
}

impl Reply {
    pub fn read(html: &str) -> Option<Self> {
        let text = page::paragraphs(html).join(" ").replace('’', "'");
        let says = |words| text.contains(words);
        let (verdict, wait) = if says("That's the right answer") {
            (Verdict::Right, None)
        } else if says("That's not the right answer") {
            let rejection = match (says("answer is too high"), says("answer is too low")) {
                (true, _) => Rejection::TooHigh,
                (_, true) => Rejection::TooLow,
                _ => Rejection::Wrong,
            };
            (Verdict::Rejected(rejection), penalty(&text))
        } else if says("You gave an answer too recently") {
            (Verdict::Wait, Some(time_left(&text).unwrap_or(USUAL_WAIT)))
        } else if says("You don't seem to be solving the right level") {
            (Verdict::HeldBack, None)
        } else {
            return None;
        };
        // Links are in brackets. The sentence that has the first one is left out, with the rest.
        let before_links = text.split_once('[').map_or(&*text, |(before, _)| {
            before.trim_end_matches(|c| !matches!(c, '.' | '!' | '?'))
        });
        let message = before_links.chars().take(MAX_MESSAGE).collect();
        Some(Self { verdict, wait, message })
    }
}

/// From `wait one minute` or `wait 5 minutes`.
fn penalty(text: &str) -> Option<i64> {
    let mut words = text.split(' ').tuple_windows();
    let (_, count, _) =
        words.find(|&(verb, _, unit)| verb == "wait" && unit.starts_with("minute"))?;
    Some(count.parse::<u16>().map_or(USUAL_WAIT, |minutes| 60 * i64::from(minutes)))
}

/// From `You have 3m 30s left to wait`.
fn time_left(text: &str) -> Option<i64> {
    let (_, amounts) = text.split_once(" left to wait")?.0.rsplit_once("You have ")?;
    let seconds = |amount: &str| {
        let mut units = [('h', 3600), ('m', 60), ('s', 1)].into_iter();
        units.find_map(|(unit, size)| {
            Some(i64::from(amount.strip_suffix(unit)?.parse::<u16>().ok()?) * size)
        })
    };
    amounts.split(' ').map(seconds).sum()
}
