//! Taking a day's files from the site, with as few requests as possible, or from a saved page.

use super::account::Account;
use super::{Store, fill};
use crate::runner::inputs::{is_failed_download, is_vacant};
use crate::runner::ledger::{answers_name, letters, local_name};
use crate::runner::page::Page;
use crate::runner::site::Site;
use crate::shell::exit::Fault;
use crate::shell::{files, paths};

impl Store<'_> {
    /// Downloads what is missing of a day: its input, and its page until all answers are accepted.
    ///
    /// With `force`, or where the file holds a failed download, the input is downloaded again.
    pub fn download(&self, site: &Site, force: bool) -> Result<(), Fault> {
        let (path, mut account, mut is_new) = (self.daily_path(), Account::new(self, site), false);
        // Reading it as text would refuse a web page.
        let has_failed = |bytes: Vec<u8>| is_failed_download(&encoding_rs::UTF_8.decode(&bytes).0);
        let force = force || files::bytes(&path).is_ok_and(has_failed);
        if force || is_vacant(&path) {
            let (bytes, text) = site.input(self.day)?;
            self.keep_out_of_git()?;
            is_new = fill(&path, &bytes)? || force && self.replace_input(&bytes)?;
            account.log_in_with(&text)?;
        }
        self.report(if is_new { "fetched" } else { "kept" }, &path, Some(""));

        let (ledger, page) = (self.daily()?.ledger, self.year.inputs.page_path(self.day));
        let mut parts = 1..=self.day.parts(self.year.number);
        if page.exists() && parts.all(|part| ledger.accepted(part).is_some()) {
            self.report("kept", &page, Some(""));
            return Ok(());
        }
        account.look_at_page()
    }

    /// Replaces an input that differs from `bytes`, and keeps its text in another file.
    fn replace_input(&self, bytes: &[u8]) -> Result<bool, Fault> {
        let (path, old) = (self.daily_path(), files::bytes(&self.daily_path())?);
        let copies = (1..).map(|number| local_name(&path, &format!("old{number}")));
        for copy in copies.take_while(|_| old != bytes) {
            if files::create(&copy, &old)? {
                let [name, copy] = [&path, &copy].map(|it| paths::name(it));
                self.year.reporter.note(format!("the text of {name} is kept in {copy}"));
                return files::replace(&path, bytes).map(|()| true);
            }
        }
        Ok(false)
    }

    /// Takes a page that the user saved. Nothing shows which account it is from, so its answers are
    /// only recorded, and replace none.
    pub fn take_saved_page(&self, page: &Page) -> Result<(), Fault> {
        self.take_puzzle(page)?;
        let daily = self.daily()?;
        for (part, shown) in (1..).zip(&page.accepted) {
            let both = daily.ledger.expected(part).zip(shown.as_deref());
            if let Some((known, shown)) = both.filter(|(known, it)| !letters::same(known, it)) {
                let cause = format!(
                    "its part{part} is {known:?}, but the page has {shown:?}; the file is left as it is"
                );
                return Err(files::fault(&answers_name(&daily.path), cause));
            }
        }
        page.accepted[0].as_ref().map_or(Ok(()), |_| self.record(&page.accepted))
    }
}
