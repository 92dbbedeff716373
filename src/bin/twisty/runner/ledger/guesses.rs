//! The guesses file: what was sent to the site for a day, and what the site said.

use std::fs;
use std::path::Path;

use toml_edit::{Array, ArrayOfTables, Document, DocumentMut, Item, Table, Value, value};
use twisty_grids::utils::ParseError;

use crate::shell::exit::Fault;
use crate::shell::files;
use crate::shell::lock::Lock;
use crate::shell::text_file::TextFile;

fn located(text: &str, span: Option<std::ops::Range<usize>>, cause: &str) -> ParseError {
    crate::shell::toml::located(text, span.map_or(0, |span| span.start), cause)
}

/// What the site said of an answer that it did not take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    Wrong,
    TooHigh,
    TooLow,
}

impl Rejection {
    const ALL: [Self; 3] = [Self::Wrong, Self::TooHigh, Self::TooLow];

    pub fn name(self) -> &'static str {
        match self {
            Self::Wrong => "wrong",
            Self::TooHigh => "too-high",
            Self::TooLow => "too-low",
        }
    }
}

/// What became of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Accepted,
    Rejected(Rejection),
    /// It was sent, or was about to be, and no reply has come.
    Unanswered,
}

impl Fate {
    /// The name of the tables that hold such answers.
    fn table(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Rejected(_) => "rejected",
            Self::Unanswered => "unanswered",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    pub part: u8,
    pub answer: String,
    pub fate: Fate,
    /// The fingerprint of the daily input at the time, if there was one.
    pub input: Option<String>,
}

impl Guess {
    fn from_table(kind: &str, table: &Table) -> Option<Self> {
        let text = |key| table.get(key)?.as_str();
        let fate = match kind {
            "accepted" => Fate::Accepted,
            "unanswered" => Fate::Unanswered,
            _ => Fate::Rejected(
                Rejection::ALL.into_iter().find(|it| Some(it.name()) == text("status"))?,
            ),
        };
        let answer = match table.get("answer")?.as_value()? {
            Value::Integer(number) => number.value().to_string(),
            answer => answer.as_str()?.trim().to_owned(),
        };
        Some(Self {
            part: table.get("part")?.as_integer()?.try_into().ok()?,
            answer,
            fate,
            input: text("input").map(String::from),
        })
    }

    fn to_table(&self) -> Table {
        let status = if let Fate::Rejected(how) = self.fate {
            Some(("status", value(how.name())))
        } else {
            None
        };
        let input = self.input.as_ref().map(|it| ("input", value(it)));
        let fields = [("part", value(i64::from(self.part))), ("answer", value(&self.answer))];
        fields.into_iter().chain(status).chain(input).collect()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Guesses {
    pub all: Vec<Guess>,
    /// The end of the wait that the site asked for, in seconds since 1970.
    pub wait_until: i64,
    /// The fingerprints of the page's examples that proved wrong, so that `fetch` leaves them out.
    pub discarded_examples: Vec<String>,
}

impl Guesses {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let document =
            Document::parse(text).map_err(|it| located(text, it.span(), it.message()))?;
        let mut guesses = Self::default();
        for (name, item) in document.iter() {
            match (name, item.as_value(), item.as_array_of_tables()) {
                ("wait_until", Some(Value::Integer(time)), _) => guesses.wait_until = *time.value(),
                ("wait_until", ..) => {
                    return Err(located(text, item.span(), "expected whole seconds since 1970"));
                }
                ("discarded_examples", Some(Value::Array(list)), _) => {
                    guesses
                        .discarded_examples
                        .extend(list.iter().filter_map(Value::as_str).map(String::from));
                }
                ("accepted" | "rejected" | "unanswered", _, Some(tables)) => {
                    let cause = "expected `part` and `answer`, and for a rejected one a `status` of \
                                 wrong, too-high or too-low";
                    for table in tables {
                        let guess = Guess::from_table(name, table);
                        guesses.all.push(guess.ok_or_else(|| located(text, table.span(), cause))?);
                    }
                }
                _ => {
                    let cause =
                        "expected `wait_until`, `[[accepted]]`, `[[rejected]]` or `[[unanswered]]`";
                    return Err(located(text, item.span(), cause));
                }
            }
        }
        Ok(guesses)
    }
}

/// A guesses file that is being changed.
pub struct GuessesFile(DocumentMut);

impl GuessesFile {
    /// Reads, changes and writes the file under its lock. One that is left empty is removed.
    pub fn update(path: &Path, change: impl FnOnce(&mut Self)) -> Result<(), Fault> {
        TextFile::update(path, |text| {
            Guesses::parse(text).map_err(|error| Fault::in_file(path, &error))?;
            let mut file = Self(text.parse().map_err(|error| files::fault(path, error))?);
            change(&mut file);
            Ok(file.0.to_string())
        })?;
        let _lock = Lock::acquire(path)?;
        if fs::symlink_metadata(path).is_ok_and(|about| about.len() == 0) {
            fs::remove_file(path).map_err(|error| files::cannot_write(path, &error))?;
        }
        Ok(())
    }

    /// Adds a guess, in place of any note that the same answer awaits a reply.
    pub fn add(&mut self, guess: &Guess) {
        self.forget_unanswered(guess.part, &guess.answer);
        let tables =
            self.0.entry(guess.fate.table()).or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
        tables.as_array_of_tables_mut().expect("the file was just parsed").push(guess.to_table());
    }

    pub fn forget_unanswered(&mut self, part: u8, answer: &str) {
        let kind = Fate::Unanswered.table();
        if let Some(tables) = self.0.get_mut(kind).and_then(Item::as_array_of_tables_mut) {
            tables.retain(|it| {
                Guess::from_table(kind, it)
                    .is_none_or(|it| (it.part, &*it.answer) != (part, answer))
            });
        }
    }

    pub fn wait_until(&mut self, time: i64) {
        self.0["wait_until"] = value(time);
    }

    pub fn discard_example(&mut self, fingerprint: &str) {
        let list = self.0.entry("discarded_examples").or_insert(value(Array::new()));
        list.as_array_mut().expect("the file was just parsed").push(fingerprint);
    }
}
