//! Fetching a day's files, with as few requests as possible.

use super::{Store, fill, is_vacant, saved_page};
use crate::runner::day::Day;
use crate::runner::page::Page;
use crate::runner::site::Site;
use crate::shell::exit::Fault;
use crate::shell::files;

impl Store {
    /// Downloads what is missing of a day: its input, and its page until all answers are accepted.
    pub fn download(&self, site: &dyn Site, day: Day) -> Result<(), Fault> {
        let path = self.path(&self.inputs.daily(day));
        let bytes = is_vacant(&path).then(|| site.input(day)).transpose()?;
        if bytes.is_some() {
            self.ignore_inputs()?;
        }
        let is_new = bytes.map_or(Ok(false), |bytes| fill(&path, &bytes))?;
        self.report(day, if is_new { "fetched" } else { "kept" }, &path, Some(""))?;

        let daily = self.daily(day)?;
        if is_new {
            self.remember_ownership(site, &daily, true);
        }
        let is_solved =
            (1..=day.parts(self.inputs.year)).all(|it| daily.ledger.accepted(it).is_some());
        let saved = self.path(&self.inputs.page(day));
        if is_solved && saved.exists() {
            return self.report(day, "kept", &saved, Some(""));
        }
        let page = site.page(day)?;
        self.take_puzzle(&page, day)?;
        self.take_accepted(&page, day, site).map(drop)
    }

    /// Saves a page's text and its examples.
    pub fn take_puzzle(&self, page: &Page, day: Day) -> Result<(), Fault> {
        self.ignore_inputs()?;
        let (path, html) = (self.path(&self.inputs.page(day)), page.articles_html());
        // The user's own input/.gitignore may be older than this folder.
        let ignored = files::read(&self.path("input/.gitignore".as_ref())).unwrap_or_default();
        if !ignored.contains("pages") {
            files::create(&path.with_file_name(".gitignore"), b"*\n")?;
        }
        let is_news = |old: Page| old.parts <= page.parts && old.articles_html() != html;
        let is_new = saved_page(&self.inputs, day).ok().flatten().is_none_or(is_news);
        if is_new && !files::create(&path, html.as_bytes())? {
            files::replace(&path, html.as_bytes())?;
        }
        self.report(day, if is_new { "fetched" } else { "kept" }, &path, is_new.then_some(""))?;
        self.take_examples(page, day)
    }
}
