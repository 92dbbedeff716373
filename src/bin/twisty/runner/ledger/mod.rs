//! Everything that is known about one input's answers. Every command asks here.
//!
//! The answer file has what the user expects, and the guesses file has what the site said. Where
//! they conflict, the site is right.
//!
//! Both files go into git, so they may be somebody else's. Each guess therefore belongs to an
//! account, which is known by the input that the site gives it. That outlasts a token, and is not
//! changed by editing the input file. The [`Login`] stays out of git, and says which account is ours.

pub mod answers;
pub mod guesses;
pub mod letters;

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use self::answers::{Answers, fingerprint};
use self::guesses::{Guess, Guesses, Rejection};
use crate::shell::console::word;
use crate::shell::exit::Fault;
use crate::shell::{paths, toml};

/// An input's answer file. Only `.txt` is replaced, so `day1.small` is not judged by `day1.toml`.
pub fn answers_name(input: &Path) -> PathBuf {
    let mut stem = input.to_owned();
    if paths::has_extension(input, "txt") {
        stem.set_extension("");
    }
    stem.as_mut_os_string().push(".toml");
    stem
}

pub fn guesses_name(input: &Path) -> PathBuf {
    answers_name(input).with_extension("guesses.toml")
}

/// A file about `input` that never goes into git.
pub fn local_name(input: &Path, ending: &str) -> PathBuf {
    let name = format!("{}.{ending}", input.file_name().unwrap_or_default().display());
    input.with_file_name(".twisty-local").join(name)
}

/// What the site has shown this checkout of a day, under one token.
#[derive(Clone, Deserialize, Serialize)]
pub struct Login {
    /// A hash, from which the token cannot be recovered.
    pub token: u64,
    pub account: String,
    /// The fingerprint of an input file that differed from the site's when they were compared. Any
    /// later difference is taken for an edit.
    pub other_input: Option<String>,
    /// The answers that the site itself has shown as accepted.
    pub stars: [Option<String>; 2],
}

#[derive(Clone, Default)]
pub struct Ledger {
    pub answers: Answers,
    pub guesses: Guesses,
    pub login: Option<Login>,
    /// The input's fingerprint, if it can be read.
    pub input: Option<String>,
    /// Whose guesses count.
    pub account: Option<String>,
}

/// Why an answer cannot be right.
pub struct RuledOut {
    pub reason: String,
    /// False for a bound that may be another account's.
    pub is_certain: bool,
}

impl Ledger {
    /// Reads the files beside the input at `path`, whose text is `input`. `read` gives a file's text
    /// if it exists.
    pub fn read(
        path: &Path,
        input: Option<&str>,
        read: impl Fn(&Path) -> Option<Result<String, Fault>>,
    ) -> Result<Self, Fault> {
        let (answers, guesses, login) =
            (answers_name(path), guesses_name(path), local_name(path, "json"));
        let text = |path| read(path).transpose().map(Option::unwrap_or_default);
        let ledger = Self {
            answers: toml::parse(&answers, &text(&answers)?)?,
            guesses: toml::parse(&guesses, &text(&guesses)?)?,
            // A login that is lost only costs a request.
            login: serde_json::from_str(&text(&login).unwrap_or_default()).ok(),
            input: input.map(fingerprint),
            account: None,
        };
        Ok(Self { account: ledger.account_of_input(), ..ledger })
    }

    /// The same ledger with this login's guesses counting, whoever the input file belongs to.
    pub fn for_login(self, login: Option<Login>) -> Self {
        Self { account: login.as_ref().map(|it| it.account.clone()), login, ..self }
    }

    /// The input file is the login's, perhaps edited, unless it is known to be another account's.
    fn account_of_input(&self) -> Option<String> {
        let is_own = |login: &&Login| {
            self.input.is_none() || login.other_input != self.input && !self.is_input_known()
        };
        self.login.as_ref().filter(is_own).map(|login| login.account.clone()).or(self.input.clone())
    }

    /// Whether the input file is exactly that of an account which has made guesses.
    fn is_input_known(&self) -> bool {
        self.guesses.all().filter_map(|it| self.owner(it)).any(|it| Some(it) == self.input.as_ref())
    }

    pub fn has_foreign_input(&self) -> bool {
        self.login.iter().any(|login| self.account_of_input().as_ref() != Some(&login.account))
    }

    /// The account that made a guess, if that can be told.
    ///
    /// A guess with no `account` has at most the fingerprint of the input file at the time, which may
    /// have been edited. So the accepted guesses decide: one for the same input shows that the input
    /// is a real one, and one that equals the login's star shows that it is ours.
    fn owner<'a>(&'a self, guess: &'a Guess) -> Option<&'a String> {
        guess.account.as_ref().or_else(|| {
            let accepted = || self.guesses.accepted.iter();
            // With no input either, it goes with whoever went on to win a star in this file.
            let input = guess.input.as_ref().or(accepted().find_map(|it| it.input.as_ref()))?;
            let mut stars = accepted().filter(|it| it.input.as_ref() == Some(input)).peekable();
            let is_real = stars.peek().is_some()
                || self.guesses.all().any(|it| it.account.as_ref() == Some(input));
            let is_ours = stars.any(|it| self.star(it.part) == Some(it.answer()));
            if is_ours { Some(&self.login.as_ref()?.account) } else { is_real.then_some(input) }
        })
    }

    fn is_foreign(&self, guess: &Guess) -> bool {
        self.owner(guess).is_some_and(|owner| Some(owner) != self.account.as_ref())
    }

    /// The rejections that count for a part. Those of the login are included unless the input file is
    /// exactly another account's, because a file that matches nobody's may only have been pasted badly.
    pub fn rejections(&self, part: u8) -> impl Iterator<Item = &Guess> {
        let login = self.login.as_ref().filter(|_| !self.is_input_known()).map(|it| &it.account);
        let counts = move |it: &&Guess| !self.is_foreign(it) || self.owner(it) == login;
        self.guesses.rejected.iter().filter(move |it| it.part == part).filter(counts)
    }

    /// Those of `guesses` that are for a part, and not known to be another account's.
    fn own<'a>(&'a self, guesses: &'a [Guess], part: u8) -> impl Iterator<Item = &'a Guess> {
        guesses.iter().filter(move |guess| guess.part == part && !self.is_foreign(guess))
    }

    /// The answer that the site has shown the login as accepted. Nothing else counts as a star.
    pub fn star(&self, part: u8) -> Option<&str> {
        self.login.as_ref()?.stars.get(usize::from(part).wrapping_sub(1))?.as_deref()
    }

    /// Whether the files hint at a star that the site has not shown.
    pub fn hints_at_star(&self, part: u8) -> bool {
        let mut hints = self.guesses.accepted.iter().chain(&self.guesses.unanswered);
        self.star(part).is_none()
            && (self.answers.get(part).is_some() || hints.any(|it| it.part == part))
    }

    /// The answer that the guesses file has as accepted for this account.
    pub fn accepted(&self, part: u8) -> Option<&str> {
        let owned = self.own(&self.guesses.accepted, part).filter(|it| self.owner(it).is_some());
        owned.last().map(Guess::answer)
    }

    /// Whether the guesses file has an accepted answer that is not known to be another account's.
    /// In a fresh clone, with no input and no login, that is any.
    pub fn has_accepted(&self, part: u8) -> bool {
        let account = self.login.as_ref().map(|login| &login.account).or(self.account.as_ref());
        let is_own = |it| self.owner(it).zip(account).is_none_or(|(owner, ours)| owner == ours);
        self.guesses.accepted.iter().any(|guess| guess.part == part && is_own(guess))
    }

    /// The answer that a solver should give: the accepted one, or else one that is recorded and that
    /// nothing contradicts.
    pub fn expected(&self, part: u8) -> Option<&str> {
        let last_accepted = self.own(&self.guesses.accepted, part).last().map(Guess::answer);
        let recorded = self.answers.get(part).or(last_accepted);
        if let Some(accepted) = self.accepted(part) {
            return recorded.filter(|it| letters::same(it, accepted)).or(Some(accepted));
        }
        // Without a login, another account's input cannot be told from an edited one.
        let others = || {
            self.guesses.accepted.iter().filter(|it| self.login.is_some() && self.is_foreign(it))
        };
        let is_anothers =
            |answer| others().any(|it| it.part == part && letters::same(it.answer(), answer));
        recorded.filter(|answer| !is_anothers(answer) && self.ruled_out(part, answer).is_none())
    }

    /// What the site's rejections say against an answer.
    pub fn ruled_out(&self, part: u8, answer: &str) -> Option<RuledOut> {
        let answer = &letters::typed(answer);
        let against = |guess: &Guess| {
            let (bound, status) = (guess.answer(), guess.status.unwrap_or(Rejection::Wrong));
            let (order, how) = (compare(answer, bound)?, word(status).replace('-', " "));
            let reason = match (order, status) {
                (Ordering::Equal, _) => format!("{answer} was rejected before, as {how}"),
                (Ordering::Greater, Rejection::TooHigh) | (Ordering::Less, Rejection::TooLow) => {
                    format!("{answer} is {how}, as {bound} was")
                }
                _ => return None,
            };
            // Another account is most unlikely to have guessed our right answer.
            let is_certain = order.is_eq()
                || self.owner(guess).is_some()
                || [&None, &self.input, &self.account].contains(&&guess.input);
            let doubt = if is_certain { "" } else { " for another input, perhaps not yours" };
            Some((order.is_eq(), RuledOut { reason: reason + doubt, is_certain }))
        };
        let found = self.rejections(part).filter_map(against);
        found.max_by_key(|(is_equal, it)| (it.is_certain, *is_equal)).map(|(_, it)| it)
    }

    /// Whether an answer was sent, and no reply has been understood.
    pub fn awaits_reply(&self, part: u8, answer: &str) -> bool {
        self.own(&self.guesses.unanswered, part)
            .any(|it| compare(it.answer(), answer) == Some(Ordering::Equal))
    }
}

/// Integers are compared exactly. Other numbers are compared only where they clearly differ, as
/// `3.0` may be rejected where `3` is right.
fn compare(one: &str, other: &str) -> Option<Ordering> {
    if one == other {
        return Some(Ordering::Equal);
    } else if let (Ok(one), Ok(other)) = (one.parse::<i128>(), other.parse::<i128>()) {
        return Some(one.cmp(&other));
    }
    let (one, other) = (one.parse::<f64>().ok()?, other.parse::<f64>().ok()?);
    one.partial_cmp(&other).filter(|order| order.is_ne())
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn ledger(input: Option<&str>, answers: &str, guesses: &str) -> Ledger {
        let file =
            |path: &Path| Some(Ok(if path.ends_with("a.toml") { answers } else { guesses }.into()));
        Ledger::read("a.txt".as_ref(), input, file).unwrap()
    }

    fn login(input: &str, star: Option<&str>) -> Login {
        let stars = [star.map(String::from), None];
        Login { token: 0, account: fingerprint(input), other_input: None, stars }
    }

    #[test]
    fn bounds_hold_for_their_own_part_and_end_a_recorded_answer() {
        let rejected = |answer, status| {
            format!("[[rejected]]\npart = 1\nanswer = {answer}\nstatus = '{status}'\n")
        };
        let guesses =
            [rejected("90", "too-high"), rejected("' -5'", "too-low"), rejected("'x'", "wrong")]
                .concat();
        let refuted = ledger(Some("a"), "part1 = 95", &guesses);
        let is_ruled_out = |part, answer| refuted.ruled_out(part, answer).is_some();
        let huge = "9".repeat(50);
        for answer in ["95", "90", " 91\t", "+090", "90.5", &huge, "-5", "-6", "x"] {
            assert!(is_ruled_out(1, answer) && !is_ruled_out(2, answer), "{answer}");
        }
        assert!(!["89", "-4", "y"].iter().any(|answer| is_ruled_out(1, answer)));
        assert_eq!(refuted.expected(1), None);
        assert_eq!(ledger(Some("a"), "part1 = 89", &guesses).expected(1), Some("89"));
    }

    #[test]
    fn a_guess_with_no_account_goes_by_its_input() {
        let input = format!("input = '{}'", fingerprint("mine"));
        let rejected =
            format!("[[rejected]]\npart = 2\nanswer = '9'\nstatus = 'too-high'\n{input}\n");
        let both = format!("{rejected}[[accepted]]\npart = 1\nanswer = '7'\n{input}");
        let certainty = |ledger: Ledger| ledger.ruled_out(2, "10").map(|it| it.is_certain);
        let edited =
            |guesses, login| certainty(ledger(Some("edited"), "", guesses).for_login(Some(login)));

        assert_eq!(certainty(ledger(Some("mine"), "", &rejected)), Some(true));
        assert_eq!(edited(&rejected, login("mine", None)), Some(true));
        assert_eq!(edited(&rejected, login("another", None)), Some(false));
        assert_eq!(edited(&both, login("mine", None)), Some(true));
        assert_eq!(edited(&both, login("another", None)), None);
        // The file was edited before these guesses, and the star shows that they are this login's.
        assert_eq!(edited(&both, login("the site's", Some("7"))), Some(true));

        let expected = |input, answers| ledger(input, answers, &both).expected(1).map(String::from);
        assert_eq!(expected(Some("mine\n"), "part1 = 8").as_deref(), Some("7"));
        assert_eq!([expected(Some("another"), ""), expected(None, "")], [None, None]);
    }

    #[test]
    fn a_list_that_is_written_inline_is_kept_whole() {
        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        std::fs::write(&file, "rejected = [{ part = 1, answer = 5, status = 'wrong' }]").unwrap();
        guesses::GuessesFile::update(&file, |it| {
            it.add(
                "rejected",
                &Guess { status: Some(Rejection::Wrong), ..Guess::new(1, "6", "a") },
            );
        })
        .unwrap();
        let read = ledger(None, "", &std::fs::read_to_string(&file).unwrap());
        assert_eq!(read.guesses.all().map(Guess::answer).collect::<Vec<_>>(), ["5", "6"]);
    }
}
