//! Expected answers: the `.toml` file beside an input.

use std::path::Path;

use itertools::Itertools;
use toml_edit::{Document, Value};
use twisty_grids::utils::ParseError;

use crate::shell::exit::Fault;
use crate::shell::files;
use crate::shell::text_file::TextFile;

const KEYS: [&str; 2] = ["part1", "part2"];

/// What each part should give, where that is known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answers([Option<String>; 2]);

impl Answers {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let error = |span: Option<std::ops::Range<usize>>, cause: &str| {
            let before = text.get(..span.map_or(0, |span| span.start)).unwrap_or(text);
            let start = before.rfind('\n').map_or(0, |end| end + 1);
            let line = text[start..].lines().next().unwrap_or_default();
            ParseError::new(before.matches('\n').count() + 1, line, before.len() - start, cause)
        };
        let document = Document::parse(text).map_err(|fault| {
            error(
                fault.span(),
                &format!("{} (an answer is an integer, or text in quotes)", fault.message()),
            )
        })?;
        let mut answers = Self::default();
        for (name, item) in document.iter() {
            let Some(part) = KEYS.iter().position(|&key| key == name) else {
                let span = document.key(name).and_then(toml_edit::Key::span);
                return Err(error(
                    span,
                    &format!("unknown key `{name}`; expected `part1` or `part2`"),
                ));
            };
            answers.0[part] = Some(match item.as_value() {
                Some(Value::Integer(number)) => number.value().to_string(),
                Some(Value::String(answer)) => tidy(answer.value()),
                _ => {
                    return Err(error(
                        item.span(),
                        "expected an integer, or text in quotes such as \"4.414\"",
                    ));
                }
            });
        }
        Ok(answers)
    }

    pub fn get(&self, part: u8) -> Option<&str> {
        self.0.get(usize::from(part) - 1)?.as_deref()
    }
}

/// An answer without what does not count: blank lines around it, and spaces at its lines' ends.
pub fn tidy(answer: &str) -> String {
    answer.lines().map(str::trim_end).join("\n").trim_matches('\n').to_owned()
}

/// Adds a part's answer to an answers file, which is otherwise left as it is.
pub fn record(path: &Path, part: u8, answer: &str) -> Result<(), Fault> {
    let value = match answer.parse::<i64>() {
        Ok(number) if number.to_string() == answer => Value::from(number),
        _ => Value::from(answer),
    };
    TextFile::update(path, |text| {
        let known = Answers::parse(text).map_err(|error| Fault::in_file(path, &error))?;
        match known.get(part) {
            Some(known) if known == answer => return Ok(text.to_owned()),
            Some(_) => {
                return Err(files::fault(path, format!("it has another part{part} already")));
            }
            None => {}
        }
        let separator = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        Ok(format!("{text}{separator}part{part} = {value}\n"))
    })
}
