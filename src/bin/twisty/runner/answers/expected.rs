//! Expected answers: the `.toml` file beside an input.

use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use toml_edit::{Document, Item, Key, Value};
use twisty_grids::utils::ParseError;

use super::letters;
use crate::shell::exit::Fault;
use crate::shell::files;
use crate::shell::text_file::TextFile;

/// What each part should give, where that is known, and what running on this input takes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answers {
    parts: [Option<String>; 2],
    pub timeout: Option<Duration>,
    /// Variables for the solver's environment.
    pub env: Vec<(String, String)>,
}

/// An error at a place in a TOML `text`.
pub fn located(text: &str, span: Option<Range<usize>>, cause: &str) -> ParseError {
    let before = text.get(..span.map_or(0, |span| span.start)).unwrap_or(text);
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    ParseError::new(before.matches('\n').count() + 1, line, before.len() - start, cause)
}

impl Answers {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let error = |span, cause: &str| located(text, span, cause);
        let document = Document::parse(text).map_err(|fault| {
            let cause = format!("{} (an answer is an integer, or text in quotes)", fault.message());
            error(fault.span(), &cause)
        })?;
        let spelled = |item: &Item| match item.as_value() {
            Some(Value::Integer(number)) => Ok(number.value().to_string()),
            Some(Value::String(text)) => Ok(text.value().clone()),
            _ => {
                Err(error(item.span(), "expected an integer, or text in quotes such as \"4.414\""))
            }
        };
        let mut answers = Self::default();
        for (name, item) in document.iter() {
            match (name, item.as_table_like()) {
                ("part1", _) => answers.parts[0] = Some(tidy(&spelled(item)?)),
                ("part2", _) => answers.parts[1] = Some(tidy(&spelled(item)?)),
                ("timeout", _) => {
                    let seconds = item.as_float().or(item.as_integer().map(|whole| whole as f64));
                    let limit = seconds.and_then(|it| Duration::try_from_secs_f64(it).ok());
                    let refusal = || error(item.span(), "expected a number of seconds above 0");
                    answers.timeout = Some(limit.filter(|it| !it.is_zero()).ok_or_else(refusal)?);
                }
                ("env", Some(variables)) => {
                    for (name, item) in variables.iter() {
                        let (value, place) =
                            (spelled(item)?, variables.key(name).and_then(Key::span));
                        // Taken for a variable, an answer would go unchecked.
                        if ["part1", "part2", "timeout"].contains(&name) {
                            return Err(error(place, &format!("move `{name}` above [env]")));
                        } else if name.is_empty()
                            || name.contains(['=', '\0'])
                            || value.contains('\0')
                        {
                            return Err(error(place, "no environment can hold this variable"));
                        }
                        answers.env.push((name.into(), value));
                    }
                }
                _ => {
                    let cause = format!(
                        "unknown key `{name}`; expected `part1`, `part2`, `timeout` or `[env]`"
                    );
                    return Err(error(document.key(name).and_then(Key::span), &cause));
                }
            }
        }
        Ok(answers)
    }

    pub fn get(&self, part: u8) -> Option<&str> {
        self.parts.get(usize::from(part) - 1)?.as_deref()
    }

    pub fn forget(&mut self, part: u8) {
        self.parts[usize::from(part) - 1] = None;
    }
}

/// An answer without what does not count: blank lines around it, and spaces at its lines' ends.
pub fn tidy(answer: &str) -> String {
    answer.lines().map(str::trim_end).join("\n").trim_matches('\n').to_owned()
}

/// Adds a part's answer to an answers file, which is otherwise left as it is. Says whether the
/// answer is new there.
pub fn record(path: &Path, part: u8, answer: &str) -> Result<bool, Fault> {
    let value = match answer.parse::<i64>() {
        Ok(number) if number.to_string() == answer => Value::from(number),
        _ => Value::from(answer),
    };
    let mut is_new = true;
    TextFile::update(path, |text| {
        let known = Answers::parse(text).map_err(|error| Fault::in_file(path, &error))?;
        if let Some(known) = known.get(part) {
            is_new = false;
            let clash = || {
                files::fault(
                    path,
                    format!(
                        "its part{part} is {known:?}, not {answer:?}; the file is left as it is"
                    ),
                )
            };
            return letters::same(known, answer).then(|| text.to_owned()).ok_or_else(clash);
        }
        let (above, below) = text.split_at(end_of_answers(text));
        let separator = if above.is_empty() || above.ends_with('\n') { "" } else { "\n" };
        Ok(format!("{above}{separator}part{part} = {value}\n{below}"))
    })?;
    Ok(is_new)
}

/// Where the keys outside any table end: above `[env]` and the comments that lead up to it.
fn end_of_answers(text: &str) -> usize {
    let start = Document::parse(text).ok().and_then(|document| {
        let table = document.get("env")?.as_table().filter(|table| !table.is_dotted())?;
        let lead = table.decor().prefix().and_then(toml_edit::RawString::span);
        Some(lead.or(table.span())?.start)
    });
    start.unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn an_answer_goes_above_the_variables() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for (before, after) in [
            ("[env]\nN = 7", "part2 = 5\n[env]\nN = 7"),
            ("part1 = 1\n\n# small\n[env]\n", "part1 = 1\npart2 = 5\n\n# small\n[env]\n"),
            ("env.N = 7", "env.N = 7\npart2 = 5\n"),
        ] {
            std::fs::write(&file, before).unwrap();
            record(file.path(), 2, "5").unwrap();
            assert_eq!(std::fs::read_to_string(&file).unwrap(), after);
        }
        assert_eq!(
            Answers::parse("[env]\npart1 = 1").unwrap_err().cause(),
            "move `part1` above [env]"
        );
    }
}
