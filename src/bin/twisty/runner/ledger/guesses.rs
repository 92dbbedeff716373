//! The guesses file: what was sent to the site for a day, and what the site said.

use std::path::Path;
use std::{fs, mem};

use serde::{Deserialize, Deserializer, Serialize, de};
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, value};

use super::answers::Text;
use crate::shell::exit::Fault;
use crate::shell::lock::Lock;
use crate::shell::{files, toml};

/// What the site said of an answer that it did not take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rejection {
    Wrong,
    TooHigh,
    TooLow,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Guess {
    pub part: u8,
    pub answer: Text,
    pub status: Option<Rejection>,
    /// Whose guess it is: the fingerprint of the input that the site gives them.
    pub account: Option<String>,
    /// In a guess with no `account`, the fingerprint of the input file at the time, if there was one.
    pub input: Option<String>,
}

impl Guess {
    pub fn new(part: u8, answer: &str, account: &str) -> Self {
        let (answer, account) = (Text(answer.into()), Some(account.into()));
        Self { part, answer, status: None, account, input: None }
    }

    pub fn answer(&self) -> &str {
        self.answer.0.trim()
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Guesses {
    pub accepted: Vec<Guess>,
    #[serde(deserialize_with = "with_statuses")]
    pub rejected: Vec<Guess>,
    /// These were sent, or were about to be, and no reply has been understood.
    pub unanswered: Vec<Guess>,
    /// The end of the wait that the site asked for, in seconds since 1970.
    pub wait_until: i64,
    /// The fingerprints of the page's examples that proved wrong, so that `fetch` leaves them out.
    pub discarded_examples: Vec<String>,
}

/// A rejection whose `status` key is missing or misspelt would lose its bound.
fn with_statuses<'de, D: Deserializer<'de>>(toml: D) -> Result<Vec<Guess>, D::Error> {
    let check = |it: Guess| it.status.map(|_| it).ok_or(de::Error::missing_field("status"));
    Vec::deserialize(toml)?.into_iter().map(check).collect()
}

impl Guesses {
    pub fn all(&self) -> impl Iterator<Item = &Guess> {
        self.accepted.iter().chain(&self.rejected).chain(&self.unanswered)
    }
}

/// A guesses file that is being changed.
pub struct GuessesFile<'a> {
    document: &'a mut DocumentMut,
    /// The entries that `document` has under `unanswered`.
    unanswered: Vec<Guess>,
}

impl GuessesFile<'_> {
    /// Reads, changes and writes the file under its lock. One that is left empty is removed.
    pub fn update(path: &Path, change: impl FnOnce(&mut GuessesFile<'_>)) -> Result<(), Fault> {
        toml::edit(path, |document, Guesses { unanswered, .. }| {
            change(&mut GuessesFile { document, unanswered });
        })?;
        let _lock = Lock::acquire(path)?;
        if fs::symlink_metadata(path).is_ok_and(|about| about.len() == 0) {
            files::remove(path)?;
        }
        Ok(())
    }

    fn tables(&mut self, name: &str) -> &mut ArrayOfTables {
        // The user may have written the list inline.
        let item = &mut self.document[name];
        *item = Item::ArrayOfTables(mem::take(item).into_array_of_tables().unwrap_or_default());
        item.as_array_of_tables_mut().expect("it was just made one")
    }

    /// Adds a guess to the list `accepted`, `rejected` or `unanswered`.
    pub fn add(&mut self, list: &str, guess: &Guess) {
        let table = toml_edit::ser::to_document(guess).expect("a guess has only plain fields");
        self.tables(list).push(table.into_table());
    }

    /// Removes the entry which says that this guess awaits a reply.
    pub fn remove_unanswered(&mut self, guess: &Guess) {
        let is_own = |it: &Guess| it.account.is_none() || it.account == guess.account;
        let is_same =
            |it: &Guess| is_own(it) && (it.part, it.answer()) == (guess.part, guess.answer());
        while let Some(index) = self.unanswered.iter().position(is_same) {
            self.unanswered.remove(index);
            self.tables("unanswered").remove(index);
        }
    }

    pub fn wait_until(&mut self, time: i64) {
        self.document["wait_until"] = value(time);
    }

    pub fn discard_example(&mut self, fingerprint: &str) {
        let list = self.document["discarded_examples"].or_insert(value(Array::new()));
        list.as_array_mut().expect("the file was just parsed").push(fingerprint);
    }
}
