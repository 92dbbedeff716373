//! The answers that the site rejected, and how long it asked to wait. They are kept beside the input.

use std::path::{Path, PathBuf};

use toml_edit::{ArrayOfTables, Document, DocumentMut, Item, Table, Value, value};
use twisty_grids::utils::ParseError;

use super::expected::located;
use super::inputs::Inputs;
use super::record::Record;
use crate::runner::day::Day;
use crate::shell::exit::Fault;
use crate::shell::text_file::TextFile;
use crate::shell::{console, files};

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

#[derive(Default)]
pub struct Guesses {
    rejected: Vec<(u8, String, Rejection)>,
    /// In seconds since 1970.
    pub wait_until: i64,
}

pub fn path(inputs: &Inputs, day: Day) -> Option<PathBuf> {
    inputs.path(&inputs.daily(day).with_extension("guesses.toml"))
}

impl Guesses {
    pub fn read(inputs: &Inputs, day: Day) -> Result<Self, Fault> {
        let path = path(inputs, day).filter(|path| path.exists());
        path.map_or(Ok(Self::default()), |path| files::parse(&path, Self::parse))
    }

    fn parse(text: &str) -> Result<Self, ParseError> {
        let document =
            Document::parse(text).map_err(|it| located(text, it.span(), it.message()))?;
        let guess = |table: &Table| {
            let status = table.get("status")?.as_str()?;
            let answer = match table.get("answer")?.as_value()? {
                Value::Integer(number) => number.value().to_string(),
                answer => answer.as_str()?.to_owned(),
            };
            let part = table.get("part")?.as_integer()?.try_into().ok()?;
            Some((part, answer, Rejection::ALL.into_iter().find(|it| it.name() == status)?))
        };
        let mut guesses = Self::default();
        for (name, item) in document.iter() {
            match (name, item.as_integer(), item.as_array_of_tables()) {
                ("wait_until", Some(time), _) => guesses.wait_until = time,
                ("rejected", _, Some(tables)) => {
                    for table in tables {
                        let cause = "expected `part`, `answer` and a `status` of wrong, \
                                     too-high or too-low";
                        guesses
                            .rejected
                            .push(guess(table).ok_or_else(|| located(text, table.span(), cause))?);
                    }
                }
                _ => {
                    return Err(located(
                        text,
                        item.span(),
                        "expected `wait_until` or `[[rejected]]`",
                    ));
                }
            }
        }
        Ok(guesses)
    }

    /// Why `answer` cannot be right, going by the earlier ones.
    pub fn objection(&self, part: u8, answer: &str) -> Option<String> {
        let mut earlier = self.rejected.iter().filter(|guess| guess.0 == part);
        if let Some((_, _, rejection)) = earlier.clone().find(|guess| guess.1 == answer) {
            return Some(format!(
                "{answer} was rejected before, as {}",
                rejection.name().replace('-', " ")
            ));
        }
        let number: i128 = answer.parse().ok()?;
        earlier.find_map(|(_, guess, rejection)| {
            let (bound, how) = (guess.parse::<i128>().ok()?, rejection.name().replace('-', " "));
            let is_beyond = match rejection {
                Rejection::Wrong => number == bound,
                Rejection::TooHigh => number >= bound,
                Rejection::TooLow => number <= bound,
            };
            is_beyond.then(|| format!("{answer} is {how}, as {bound} was"))
        })
    }
}

/// Adds to the file at `path` a part's rejected answer, or the end of a wait, or both.
pub fn remember(
    path: &Path,
    rejected: Option<(u8, &str, Rejection)>,
    wait_until: Option<i64>,
) -> Result<(), Fault> {
    TextFile::update(path, |text| {
        Guesses::parse(text).map_err(|error| Fault::in_file(path, &error))?;
        let mut document: DocumentMut = text.parse().map_err(|error| files::fault(path, error))?;
        if let Some(time) = wait_until {
            document["wait_until"] = value(time);
        }
        if let Some((part, answer, rejection)) = rejected {
            let fields = [
                ("part", value(i64::from(part))),
                ("answer", value(answer)),
                ("status", value(rejection.name())),
            ];
            let tables =
                document.entry("rejected").or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
            tables
                .as_array_of_tables_mut()
                .expect("the file was just read")
                .push(Table::from_iter(fields));
        }
        Ok(document.to_string())
    })
}

/// Says so if the site has ruled out the answer that a record of the daily input has.
pub fn point_out(inputs: &Inputs, record: &Record) {
    let objection = match Guesses::read(inputs, record.day) {
        Ok(guesses) => {
            record.plain_answer().and_then(|answer| guesses.objection(record.part, answer))
        }
        Err(fault) => Some(fault.to_string()),
    };
    if let Some(objection) = objection {
        console::note(format!("day {}, part {}: {objection}", record.day, record.part));
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn bounds_hold_for_their_own_part() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for guess in [
            (1, "90", Rejection::TooHigh),
            (1, "-5", Rejection::TooLow),
            (1, "a\"\n", Rejection::Wrong),
        ] {
            remember(file.path(), Some(guess), Some(7)).unwrap();
        }
        let guesses = files::parse(file.path(), Guesses::parse).unwrap();
        let is_ruled_out = |part, answer| guesses.objection(part, answer).is_some();
        assert_eq!(
            ["100", "90", "89", "-4", "-6", "a\"\n"].map(|it| is_ruled_out(1, it)),
            [true, true, false, false, true, true]
        );
        assert_eq!((is_ruled_out(2, "90"), guesses.wait_until), (false, 7));
    }
}
