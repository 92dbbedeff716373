//! Fetching a day's files, with as few requests as possible.

use super::{Store, fill, is_vacant};
use crate::runner::page::Page;
use crate::runner::site::Site;
use crate::shell::exit::Fault;
use crate::shell::files;

impl Store<'_> {
    /// Downloads what is missing of a day: its input, and its page until all answers are accepted.
    pub fn download(&self, site: &dyn Site) -> Result<(), Fault> {
        let path = self.daily_path();
        let bytes = is_vacant(&path).then(|| site.input(self.day)).transpose()?;
        if bytes.is_some() {
            self.keep_out_of_git()?;
        }
        let is_new = bytes.map_or(Ok(false), |bytes| fill(&path, &bytes))?;
        self.report(if is_new { "fetched" } else { "kept" }, &path, Some(""));

        let daily = self.daily()?;
        if is_new {
            self.remember_ownership(site, &daily, true);
        }
        let is_solved =
            (1..=self.day.parts(self.year.number)).all(|it| daily.ledger.accepted(it).is_some());
        let saved = self.year.inputs.page_path(self.day);
        if is_solved && saved.exists() {
            self.report("kept", &saved, Some(""));
            return Ok(());
        }
        let page = site.page(self.day)?;
        self.take_puzzle(&page)?;
        self.take_accepted(&page, site).map(drop)
    }

    /// Saves a page's text and its examples.
    pub fn take_puzzle(&self, page: &Page) -> Result<(), Fault> {
        self.keep_out_of_git()?;
        let (path, html) = (self.year.inputs.page_path(self.day), page.articles_html());
        // The user's own input/.gitignore may be older than this folder.
        let ignored =
            files::read(&self.year.inputs.folder.with_file_name(".gitignore")).unwrap_or_default();
        if !ignored.contains("pages") {
            files::create(&path.with_file_name(".gitignore"), b"*\n")?;
        }
        let is_news = |old: Page| old.parts <= page.parts && old.articles_html() != html;
        let is_new = self.year.inputs.page(self.day).ok().flatten().is_none_or(is_news);
        if is_new && !files::create(&path, html.as_bytes())? {
            files::replace(&path, html.as_bytes())?;
        }
        self.report(if is_new { "fetched" } else { "kept" }, &path, is_new.then_some(""));
        self.take_examples(page)
    }
}
