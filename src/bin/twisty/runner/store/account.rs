//! One day's dealings with the site, each of which is written down.

use super::{Store, by_part};
use crate::runner::inputs::Input;
use crate::runner::ledger::answers::fingerprint;
use crate::runner::ledger::guesses::{Guess, GuessesFile};
use crate::runner::ledger::{Login, guesses_name, letters, local_name};
use crate::runner::page::Page;
use crate::runner::site::reply::{Reply, Verdict};
use crate::runner::site::{Failure, Site, calendar};
use crate::shell::exit::Fault;
use crate::shell::files;

pub struct Account<'a> {
    store: &'a Store<'a>,
    site: &'a Site,
    /// `None` until the site has shown which account the token is for.
    login: Option<Login>,
    /// The day's page, if it has been looked at.
    pub page: Option<Page>,
}

impl<'a> Account<'a> {
    pub fn new(store: &'a Store<'a>, site: &'a Site) -> Self {
        let login = store.year.inputs.daily(store.day).ledger.login;
        Self { store, site, login: login.filter(|it| it.token == site.token.hash()), page: None }
    }

    /// The day's input as it is now, with what is known for this account.
    pub fn daily(&self) -> Result<Input, Fault> {
        let daily = self.store.daily()?;
        Ok(Input { ledger: daily.ledger.for_login(self.login.clone()), ..daily })
    }

    /// Finds out which account the token is for, unless that is known.
    pub fn log_in(&mut self) -> Result<Login, Fault> {
        self.login.clone().map_or_else(|| self.log_in_with(&self.site.input(self.store.day)?.1), Ok)
    }

    /// The same, from the `input` that the site gave.
    pub fn log_in_with(&mut self, input: &str) -> Result<Login, Fault> {
        let (account, own) = (fingerprint(input), self.store.year.inputs.daily(self.store.day));
        // Under an earlier token, the file may have been found to be this account's.
        let other_input =
            own.ledger.input.clone().filter(|_| own.ledger.account.as_ref() != Some(&account));
        let stars = self.login.take().map(|login| login.stars).unwrap_or_default();
        let login = Login { token: self.site.token.hash(), account, other_input, stars };
        self.store.keep_out_of_git()?;
        self.save_login(login)
    }

    fn save_login(&mut self, login: Login) -> Result<Login, Fault> {
        let text = serde_json::to_vec(self.login.insert(login.clone()))
            .expect("a login has only plain fields");
        files::put(&local_name(&self.store.daily_path(), "json"), &text).map(|()| login)
    }

    /// Fetches the page, and stores its puzzle and its stars.
    pub fn look_at_page(&mut self) -> Result<(), Fault> {
        let page = self.site.page(self.store.day)?;
        self.store.year.reporter.recover(self.store.take_puzzle(&page))?;
        let stars = self.page.insert(page).accepted.clone();
        if stars[0].is_none() {
            return Ok(());
        }
        // Another input is most unlikely to have the same answer.
        let own = self.store.daily()?.ledger;
        let known = own.answers.get(1).zip(stars[0].as_deref());
        let fits_input = known.is_some_and(|(recorded, star)| letters::same(recorded, star));
        self.login = Some(Login { stars, ..self.log_in()? });
        self.store_stars(fits_input)
    }

    /// Writes the login's stars to the files. `fits_input` says that one of them is the answer for the
    /// input file, which shows that the file is this account's.
    pub fn store_stars(&mut self, fits_input: bool) -> Result<(), Fault> {
        let Some(login) = &mut self.login else { return Ok(()) };
        login.other_input.take_if(|_| fits_input);
        let stored = self.write_stars();
        self.report_unstored(stored)
    }

    /// A failure to store what the site said is only reported, so that the user still hears it.
    fn report_unstored(&self, stored: Result<(), Fault>) -> Result<(), Fault> {
        let stored = stored.map_err(|fault| fault.during("the site's verdict was not stored"));
        self.store.year.reporter.recover(stored).map(drop)
    }

    fn write_stars(&mut self) -> Result<(), Fault> {
        let (login, daily) = (self.log_in()?, self.daily()?);
        let new =
            by_part(&login.stars).filter(|&(part, it)| daily.ledger.accepted(part) != Some(it));
        GuessesFile::update(&guesses_name(&daily.path), |file| {
            for (part, answer) in new {
                let guess = Guess::new(part, answer, &login.account);
                file.remove_unanswered(&guess);
                file.add("accepted", &guess);
            }
        })?;
        match daily.foreign_warning() {
            Some(warning) => self.store.year.reporter.note(warning),
            None => self.store.record(&login.stars)?,
        }
        self.save_login(login).map(drop)
    }

    /// Sends an answer at most once, and stores what the site said. `from_solver` says that a solver
    /// gave it for the input file.
    pub fn send(&mut self, part: u8, answer: &str, from_solver: bool) -> Result<Reply, Fault> {
        let (mut login, Input { path, ledger, .. }) = (self.log_in()?, self.daily()?);
        let (path, guess) = (guesses_name(&path), Guess::new(part, answer, &login.account));
        // If this program is killed, the next one will know that the answer may have gone. The entry
        // for an earlier attempt stays until the answer is judged.
        let is_first = !ledger.awaits_reply(part, answer);
        let write_ahead = || {
            let written = GuessesFile::update(&path, |file| {
                if is_first {
                    file.add("unanswered", &guess);
                }
            });
            written.map_err(|fault| fault.during("nothing was sent"))
        };
        let reply = match self.site.answer(self.store.day, part, answer, write_ahead) {
            Err(Failure::Uncertain(fault)) => {
                return Err(fault.during("the answer may or may not have arrived"));
            }
            Err(Failure::Refused(fault)) => Err(fault),
            Ok(reply) => Ok(reply),
        };
        let (verdict, wait) =
            reply.as_ref().map_or((Verdict::HeldBack, None), |it| (it.verdict, it.wait));
        if verdict == Verdict::Right {
            login.stars[usize::from(part) - 1] = Some(answer.into());
            self.login = Some(login);
            return self.store_stars(from_solver).and(reply);
        }
        let stored = GuessesFile::update(&path, |file| {
            let status = if let Verdict::Rejected(how) = verdict { Some(how) } else { None };
            if is_first || status.is_some() {
                file.remove_unanswered(&guess);
            }
            status.inspect(|_| file.add("rejected", &Guess { status, ..guess }));
            wait.inspect(|seconds| file.wait_until(calendar::now() + seconds));
        });
        self.report_unstored(stored).and(reply)
    }
}
