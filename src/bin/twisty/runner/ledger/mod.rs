//! Everything that is known about one input's answers. Every command asks here.
//!
//! It is kept in two files beside the input: the answer file has what the user expects, and the
//! guesses file has what the site said. Where they conflict, the site is right.

pub mod answers;
pub mod guesses;
pub mod letters;

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use crate::runner::ledger::answers::{Answers, fingerprint};
use crate::runner::ledger::guesses::{Fate, Guess, Guesses, Rejection};
use crate::shell::exit::Fault;

pub fn answers_name(input: &Path) -> PathBuf {
    input.with_extension("toml")
}

pub fn guesses_name(input: &Path) -> PathBuf {
    input.with_extension("guesses.toml")
}

#[derive(Clone, Default)]
pub struct Ledger {
    pub answers: Answers,
    pub guesses: Guesses,
}

/// What is known of one answer.
#[derive(Debug, PartialEq, Eq)]
pub enum Standing<'a> {
    /// The site accepted it.
    Accepted,
    /// The user expects it, and the site has not contradicted that.
    Expected,
    Unknown,
    /// The site accepted this other answer.
    NotTheAccepted(&'a str),
    /// The site rejected it, or gave a bound that it lies past. The text says which.
    RuledOut(String),
    /// The user expects this other answer.
    NotTheExpected(&'a str),
}

impl Ledger {
    /// Reads the files beside the input at `path`, whose text is `input`. `read` gives a file's text
    /// if it exists.
    pub fn read(
        path: &Path,
        input: Option<&str>,
        read: impl Fn(&Path) -> Option<Result<String, Fault>>,
    ) -> Result<Self, Fault> {
        let (answers, guesses) = (answers_name(path), guesses_name(path));
        let text = |path| read(path).transpose().map(Option::unwrap_or_default);
        let answers = crate::shell::toml::parse(&answers, &text(&answers)?)?;
        let mut guesses =
            Guesses::parse(&text(&guesses)?).map_err(|it| Fault::in_file(&guesses, &it))?;
        // In a clone of somebody's repository, the verdicts are for their input. Only an accepted
        // answer shows that: after a rejection, the user may just have mended their own input.
        let own = input.map(fingerprint);
        let accepted = guesses.all.iter().filter(|guess| guess.fate == Fate::Accepted);
        let others: Vec<_> = accepted
            .filter_map(|it| it.input.clone())
            .filter(|it| own.as_ref().is_some_and(|own| own != it))
            .collect();
        guesses.all.retain(|guess| guess.input.as_ref().is_none_or(|it| !others.contains(it)));
        Ok(Self { answers, guesses })
    }

    fn guesses_for(&self, part: u8) -> impl DoubleEndedIterator<Item = &Guess> {
        self.guesses.all.iter().filter(move |guess| guess.part == part)
    }

    pub fn accepted(&self, part: u8) -> Option<&str> {
        let latest = self.guesses_for(part).rfind(|it| it.fate == Fate::Accepted);
        latest.map(|guess| &*guess.answer)
    }

    /// The answer that a solver should give.
    pub fn expected(&self, part: u8) -> Option<&str> {
        match (self.accepted(part), self.answers.get(part)) {
            (Some(accepted), Some(own)) if !letters::same(accepted, own) => Some(accepted),
            (accepted, own) => own.or(accepted),
        }
    }

    /// The answers that were sent, and whose reply never came.
    pub fn unanswered(&self, part: u8) -> impl Iterator<Item = &str> {
        self.guesses_for(part).filter(|it| it.fate == Fate::Unanswered).map(|it| &*it.answer)
    }

    pub fn standing(&self, part: u8, answer: &str) -> Standing<'_> {
        // The site ignores the spaces around an answer, and takes a drawing's letters.
        let typed = letters::plain(answer);
        let typed = typed.trim();
        match (self.accepted(part), self.objection(part, typed), self.answers.get(part)) {
            (Some(accepted), ..) if accepted == typed => Standing::Accepted,
            (Some(accepted), ..) => Standing::NotTheAccepted(accepted),
            (None, Some(reason), _) => Standing::RuledOut(reason),
            (None, None, Some(own)) if letters::same(own, answer) => Standing::Expected,
            (None, None, Some(own)) => Standing::NotTheExpected(own),
            (None, None, None) => Standing::Unknown,
        }
    }

    /// Why `answer` cannot be right, going by the rejected ones.
    fn objection(&self, part: u8, answer: &str) -> Option<String> {
        let objection = |guess: &Guess| {
            let Fate::Rejected(rejection) = guess.fate else { return None };
            let (bound, how) = (&guess.answer, rejection.name().replace('-', " "));
            match (compare_numbers(answer, bound), rejection) {
                (order, _) if answer == bound || order == Some(Ordering::Equal) => {
                    Some((0, format!("{answer} was rejected before, as {how}")))
                }
                (Some(Ordering::Greater), Rejection::TooHigh)
                | (Some(Ordering::Less), Rejection::TooLow) => {
                    Some((1, format!("{answer} is {how}, as {bound} was")))
                }
                _ => None,
            }
        };
        self.guesses_for(part).filter_map(objection).min().map(|(_, reason)| reason)
    }
}

/// Integers are compared exactly. Other numbers are compared only where they clearly differ, as
/// `3.0` may be rejected where `3` is right.
fn compare_numbers(one: &str, other: &str) -> Option<Ordering> {
    if let (Ok(one), Ok(other)) = (one.parse::<i128>(), other.parse::<i128>()) {
        return Some(one.cmp(&other));
    }
    let (one, other) = (one.parse::<f64>().ok()?, other.parse::<f64>().ok()?);
    one.partial_cmp(&other).filter(|order| order.is_ne())
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn ledger(input: &str, answers: &str, guesses: &str) -> Ledger {
        let file =
            |path: &Path| Some(Ok(if path.ends_with("a.toml") { answers } else { guesses }.into()));
        Ledger::read("a.txt".as_ref(), Some(input), file).unwrap()
    }

    #[test]
    fn bounds_hold_for_their_own_part_and_outrank_a_recorded_answer() {
        let rejected = |answer, status| {
            format!("[[rejected]]\npart = 1\nanswer = {answer}\nstatus = '{status}'\n")
        };
        let guesses =
            [rejected("90", "too-high"), rejected("' -5'", "too-low"), rejected("'x'", "wrong")];
        let ledger = ledger("", "part1 = 95", &guesses.concat());
        let is_ruled_out =
            |part, answer| matches!(ledger.standing(part, answer), Standing::RuledOut(_));
        let huge = "9".repeat(50);
        for answer in ["95", "90", " 91\t", "+090", "90.5", &huge, "-5", "-6", "x"] {
            assert!(is_ruled_out(1, answer) && !is_ruled_out(2, answer), "{answer}");
        }
        for answer in ["89", "-4", "y"] {
            assert_eq!(ledger.standing(1, answer), Standing::NotTheExpected("95"));
        }
    }

    #[test]
    fn the_verdicts_on_another_accounts_input_do_not_count() {
        let input = format!("input = '{}'", fingerprint("mine"));
        let rejected = format!("[[rejected]]\npart = 1\nanswer = '9'\nstatus = 'wrong'\n{input}\n");
        let guesses = format!("{rejected}[[accepted]]\npart = 1\nanswer = '7'\n{input}");
        assert!(matches!(ledger("mended", "", &rejected).standing(1, "9"), Standing::RuledOut(_)));
        assert_eq!(ledger("another", "", &guesses).standing(1, "9"), Standing::Unknown);
        let own = ledger("mine\n", "part1 = 8", &guesses);
        assert_eq!((own.expected(1), own.standing(1, "7")), (Some("7"), Standing::Accepted));
        assert_eq!(own.standing(1, "8"), Standing::NotTheAccepted("7"));
        assert_eq!(ledger("another", "", &guesses).standing(1, "7"), Standing::Unknown);
    }
}
