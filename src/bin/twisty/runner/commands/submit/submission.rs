//! Deciding whether to send an answer, sending it at most once, and storing what the site said.

use std::path::PathBuf;

use super::candidate::Candidate;
use super::suspicion;
use crate::runner::day::Day;
use crate::runner::ledger::answers::fingerprint;
use crate::runner::ledger::guesses::{Fate, Guess, GuessesFile, Rejection};
use crate::runner::ledger::{Standing, guesses_name};
use crate::runner::page::Page;
use crate::runner::site::reply::{Reply, Verdict};
use crate::runner::site::{Site, calendar};
use crate::runner::store::Store;
use crate::runner::store::accepted::Ownership;
use crate::shell::exit::Fault;
use crate::shell::lock::Lock;
use crate::shell::paths;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Right,
    /// The site had accepted this same answer already.
    Solved,
    Rejected(Rejection),
    Wait,
    HeldBack,
}

pub struct Outcome {
    pub status: Status,
    pub message: String,
    /// A failure to store the site's verdict, which must not hide the verdict itself.
    pub unsaved: Option<Fault>,
}

impl Outcome {
    fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), unsaved: None }
    }
}

pub struct Submission<'a> {
    store: &'a Store<'a>,
    site: &'a dyn Site,
    day: Day,
    force: bool,
    /// The day's page, if it has been looked at.
    pub page: Option<Page>,
    ownership: Ownership,
}

impl<'a> Submission<'a> {
    pub fn new(store: &'a Store<'a>, site: &'a dyn Site, force: bool) -> Self {
        Self { store, site, day: store.day, force, page: None, ownership: Ownership::Own }
    }

    /// The part asked for, or else the first that the site has not accepted. Where the files leave
    /// it open whether the site has, the page settles it.
    pub fn choose_part(&mut self, asked: Option<u8>) -> Result<u8, Fault> {
        let last = self.day.parts(self.store.year.number);
        if asked.is_some_and(|part| part > last) {
            return Err(Fault::bad_input("the last day of an event has one answer"));
        }
        loop {
            let ledger = self.store.daily()?.ledger;
            let is_open = |&part: &u8| ledger.accepted(part).or(self.shown_answer(part)).is_none();
            let part = asked.or((1..=last).find(is_open)).unwrap_or(last);
            let is_in_doubt = ledger.expected(part).or(ledger.unanswered(part).next()).is_some();
            if self.page.is_some() || !(is_open(&part) && is_in_doubt) {
                return Ok(part);
            }
            self.look_at_page()?;
        }
    }

    fn shown_answer(&self, part: u8) -> Option<&str> {
        self.page.as_ref()?.accepted[usize::from(part) - 1].as_deref()
    }

    /// Fetches the page, and stores what it shows. Only the first can fail, as the page decides the
    /// verdict whether or not it is stored.
    pub fn look_at_page(&mut self) -> Result<(), Fault> {
        let page = self.site.page(self.day)?;
        match self.store.take_accepted(&page, self.site) {
            Ok(ownership) => self.ownership = ownership,
            Err(fault) => {
                self.store.year.reporter.note(fault.during("the page's answers were not stored"));
            }
        }
        self.page = Some(page);
        Ok(())
    }

    /// Sends the candidate's answer, unless it is known or doubted, or `confirm` says no.
    pub fn submit(
        &mut self,
        part: u8,
        candidate: &Candidate,
        confirm: impl FnOnce(&str) -> Result<bool, Fault>,
    ) -> Result<Outcome, Fault> {
        let Some(answer) = candidate.answer.as_deref() else {
            return Ok(Outcome::new(Status::HeldBack, candidate.doubt.unwrap_or_default()));
        };
        if let Some(outcome) = self.objection(part, candidate, answer)? {
            return Ok(outcome);
        } else if !confirm(answer)? {
            return Ok(Outcome::new(Status::HeldBack, "you said no"));
        }
        // One lock serves the year, because the site's wait holds for every day.
        let _lock = Lock::acquire(&self.guesses_path().with_file_name("submit"))?;
        // Another `submit` may have been quicker.
        match self.objection(part, candidate, answer)? {
            Some(outcome) => Ok(outcome),
            None => self.send(part, answer),
        }
    }

    fn guesses_path(&self) -> PathBuf {
        guesses_name(&self.store.daily_path())
    }

    /// What the page says of an answer, if it has been looked at and says anything.
    fn verdict_of_page(&self, part: u8, answer: &str) -> Option<Outcome> {
        let is_locked = usize::from(part) > self.page.as_ref()?.parts;
        match self.shown_answer(part) {
            Some(accepted) if accepted == answer => {
                Some(Outcome::new(Status::Solved, "the site has accepted this answer already"))
            }
            Some(accepted) => Some(Outcome::new(
                Status::Rejected(Rejection::Wrong),
                format!("this part is solved, and the answer that the site accepted is {accepted}"),
            )),
            None => is_locked.then(|| {
                Outcome::new(Status::HeldBack, "part 2 is not open until part 1 is solved")
            }),
        }
    }

    /// The reason not to send an answer, if there is one.
    fn objection(
        &self,
        part: u8,
        candidate: &Candidate,
        answer: &str,
    ) -> Result<Option<Outcome>, Fault> {
        let hold_back = |message: &str| Ok(Some(Outcome::new(Status::HeldBack, message)));
        if answer.is_empty() {
            return hold_back("the answer is empty");
        } else if answer.contains(char::is_control) {
            return hold_back(
                "the answer is not one line of text; read it yourself, and use --answer",
            );
        } else if let Some(outcome) = self.verdict_of_page(part, answer) {
            return Ok(Some(outcome));
        }
        let daily = self.store.daily()?;
        match daily.ledger.standing(part, answer) {
            Standing::Accepted => {
                return Ok(Some(Outcome::new(
                    Status::Solved,
                    "the site has accepted this answer already",
                )));
            }
            Standing::NotTheAccepted(accepted) => {
                return hold_back(&format!("the site has accepted {accepted} for this part"));
            }
            Standing::RuledOut(reason) => {
                return hold_back(&format!("{reason} (see {})", paths::name(&self.guesses_path())));
            }
            Standing::Expected | Standing::NotTheExpected(_) | Standing::Unknown => {}
        }

        let was_sent = daily.ledger.unanswered(part).any(|sent| sent == answer);
        let doubt = match candidate.doubt {
            Some(doubt) => Some(doubt.into()),
            None if was_sent => Some(
                "this answer was sent before and no reply came, so the site may have rejected it"
                    .into(),
            ),
            None if self.ownership == Ownership::Foreign => {
                Some(format!("{} is not this account's input", daily.name))
            }
            None => suspicion::find(self.store, &daily, part, candidate, answer)?,
        };
        if let Some(doubt) = doubt.filter(|_| !self.force) {
            return hold_back(&format!("{doubt}; --force sends it anyway"));
        } else if was_sent && self.page.is_none() {
            return hold_back("another submit has just sent this answer, and no reply came");
        }

        let inputs = &self.store.year.inputs;
        let days = Day::all().filter(|&day| inputs.has_ledger(day));
        let wait_until = days.map(|day| inputs.daily(day).ledger.guesses.wait_until).max();
        let left = wait_until.unwrap_or(0).saturating_sub(calendar::now());
        let message =
            || format!("the site asked you to wait, and {} is left", calendar::span(left));
        Ok((left > 0).then(|| Outcome::new(Status::Wait, message())))
    }

    fn send(&mut self, part: u8, answer: &str) -> Result<Outcome, Fault> {
        let (path, input) =
            (self.guesses_path(), self.store.daily()?.text.as_deref().ok().map(fingerprint));
        let guess = |fate| Guess { part, answer: answer.into(), fate, input: input.clone() };
        // If this program is killed now, the next one will know that the answer may have gone.
        GuessesFile::update(&path, |file| file.add(&guess(Fate::Unanswered)))
            .map_err(|fault| fault.during("nothing was sent"))?;
        let Reply { verdict, wait, message } = match self.site.answer(self.day, part, answer) {
            Ok(reply) => reply,
            Err(failure) if failure.may_have_arrived => {
                return Err(failure.fault.during("the answer may or may not have arrived"));
            }
            Err(failure) => {
                GuessesFile::update(&path, |file| file.forget_unanswered(part, answer))?;
                return Err(failure.fault);
            }
        };
        let saved = if verdict == Verdict::Right {
            self.store.accept(&[(part, answer)])
        } else {
            GuessesFile::update(&path, |file| {
                file.forget_unanswered(part, answer);
                if let Verdict::Rejected(rejection) = verdict {
                    file.add(&guess(Fate::Rejected(rejection)));
                }
                if let Some(seconds) = wait {
                    file.wait_until(calendar::now() + seconds);
                }
            })
        };
        let outcome = match verdict {
            Verdict::Right => {
                // The page has changed, so it must be looked at again.
                self.page = None;
                Outcome::new(Status::Right, message)
            }
            Verdict::Rejected(rejection) => Outcome::new(Status::Rejected(rejection), message),
            Verdict::TooSoon => Outcome::new(Status::Wait, message),
            Verdict::WrongLevel => {
                self.look_at_page().map_err(|it| {
                    it.during("the site did not judge the answer, and only its page can say why")
                })?;
                self.verdict_of_page(part, answer)
                    .unwrap_or(Outcome::new(Status::HeldBack, message))
            }
        };
        Ok(Outcome { unsaved: saved.err(), ..outcome })
    }
}
