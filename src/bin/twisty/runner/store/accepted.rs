//! Storing the answers that the site has accepted.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use super::Store;
use crate::runner::inputs::Input;
use crate::runner::ledger::answers::{AnswerFile, fingerprint, tidy};
use crate::runner::ledger::guesses::{Fate, Guess, GuessesFile};
use crate::runner::ledger::letters;
use crate::runner::ledger::{Standing, answers_name, guesses_name};
use crate::runner::page::Page;
use crate::runner::site::Site;
use crate::shell::encoding::decode;
use crate::shell::exit::Fault;
use crate::shell::{files, paths};

/// Whose the daily input is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ownership {
    /// This account's, as far as is known.
    Own,
    /// It differs from the input that the site gives this account.
    Foreign,
}

fn answers_on(page: &Page) -> Vec<(u8, &str)> {
    (1..).zip(&page.accepted).filter_map(|(part, it)| Some((part, it.as_deref()?))).collect()
}

impl Store<'_> {
    /// Stores the accepted answers that the site's page shows, if they belong to the daily input.
    pub fn take_accepted(&self, page: &Page, site: &dyn Site) -> Result<Ownership, Fault> {
        let (daily, shown) = (self.daily()?, answers_on(page));
        if shown.is_empty() {
            return Ok(Ownership::Own);
        }
        // Another input is most unlikely to have the same answer.
        let is_known = |&(part, it): &_| {
            matches!(daily.ledger.standing(part, it), Standing::Accepted | Standing::Expected)
        };
        if !shown.iter().any(is_known) && !self.is_own_input(site, &daily)? {
            self.year.reporter.note(format!(
                "{} is not the input of the account that is logged in, so that account's answers are not stored",
                paths::name(&daily.path)
            ));
            return Ok(Ownership::Foreign);
        }
        self.accept(&shown).map(|()| Ownership::Own)
    }

    /// Records the answers on a page that the user saved. Nothing shows which input they are for, so
    /// they do not count as accepted, and replace none.
    pub fn take_saved_page(&self, page: &Page) -> Result<(), Fault> {
        self.take_puzzle(page)?;
        let (daily, shown) = (self.daily()?, answers_on(page));
        for &(part, answer) in &shown {
            if let Standing::NotTheAccepted(known) | Standing::NotTheExpected(known) =
                daily.ledger.standing(part, answer)
            {
                let cause = format!(
                    "its part{part} is {known:?}, but the page has {answer:?}; the file is left as it is"
                );
                return Err(files::fault(&answers_name(&daily.path), cause));
            }
        }
        if shown.is_empty() { Ok(()) } else { self.expect(&daily, &shown) }
    }

    /// Stores answers that the site accepted, each with its part. They replace recorded ones.
    pub fn accept(&self, accepted: &[(u8, &str)]) -> Result<(), Fault> {
        let daily = self.daily()?;
        let input = daily.text.as_deref().ok().map(fingerprint);
        GuessesFile::update(&guesses_name(&daily.path), |file| {
            for &(part, answer) in
                accepted.iter().filter(|&&(part, it)| daily.ledger.accepted(part) != Some(it))
            {
                file.add(&Guess {
                    part,
                    answer: answer.into(),
                    fate: Fate::Accepted,
                    input: input.clone(),
                });
            }
        })?;
        self.expect(&daily, accepted)
    }

    fn expect(&self, daily: &Input, answers: &[(u8, &str)]) -> Result<(), Fault> {
        let (path, mut stored) = (answers_name(&daily.path), Vec::new());
        AnswerFile::update(&path, |file| {
            for &(part, answer) in answers {
                match file.before.get(part) {
                    Some(recorded) if letters::same(recorded, answer) => continue,
                    Some(recorded) => self.year.reporter.note(format!(
                        "the site accepted {answer} for part {part}, which replaces the recorded {recorded}"
                    )),
                    None => {}
                }
                file.set(part, answer);
                stored.push(format!("part{part} = {answer}"));
            }
        })?;
        let detail = (!stored.is_empty()).then(|| format!(": {}", stored.join(", ")));
        self.report(if detail.is_some() { "stored" } else { "kept" }, &path, detail.as_deref());
        Ok(())
    }

    /// Compares the daily input with the site's, unless that has been done for this account.
    fn is_own_input(&self, site: &dyn Site, daily: &Input) -> Result<bool, Fault> {
        let Ok(text) = &daily.text else { return Ok(true) };
        if let Some(known) =
            fs::read_to_string(self.ownership_file(site, daily)).ok().and_then(|it| it.parse().ok())
        {
            return Ok(known);
        }
        let is_own = decode(&site.input(self.day)?).is_ok_and(|sites| tidy(&sites) == tidy(text));
        self.remember_ownership(site, daily, is_own);
        Ok(is_own)
    }

    pub(super) fn remember_ownership(&self, site: &dyn Site, daily: &Input, is_own: bool) {
        // If this fails, it costs only another request.
        _ = files::create(&self.ownership_file(site, daily), is_own.to_string().as_bytes());
    }

    fn ownership_file(&self, site: &dyn Site, daily: &Input) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        (site.account(), std::path::absolute(&daily.path).ok(), daily.text.as_ref().ok())
            .hash(&mut hasher);
        self.year
            .package
            .get()
            .map_or(std::env::temp_dir(), crate::runner::project::Crate::our_folder)
            .join(format!("is-own-{:016x}", hasher.finish()))
    }
}
