//! The answer file: the `.toml` beside an input, which says what each part should give.

use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use toml_edit::{Decor, Document, DocumentMut, InlineTable, Item, Key, TableLike, Value};
use twisty_grids::utils::ParseError;

use crate::shell::exit::Fault;
use crate::shell::files;
use crate::shell::text_file::TextFile;

const PARTS: [&str; 2] = ["part1", "part2"];
const UNCONFIRMED: &str = "unconfirmed";
/// In that table, the key for the fingerprint of a text that `fetch` wrote.
const TEXT: &str = "text";
/// What `twisty new` puts in an example's answer file.
pub const BLANK: &str = "\
# The answers to sample.txt, each an integer or a string. `twisty check` skips a part left out.
# part1 = 0
# part2 = 0
";
const UNCONFIRMED_COMMENT: &str =
    "# Taken from the puzzle's page. If the example is right, delete the next line.\n";

/// What each part should give, where that is known, and the settings for running on this input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answers {
    parts: [Option<String>; 2],
    /// For an answer that was taken from the page, the fingerprint of it and its input. If the user
    /// edits either, the fingerprint no longer matches, and the example is their own.
    marks: [Option<String>; 2],
    /// The fingerprint of the input, if that was written from the page too.
    text_mark: Option<String>,
    pub timeout: Option<Duration>,
    /// Variables for the solver's environment.
    pub env: Vec<(String, String)>,
    /// Further answers for the same input, each with its own settings.
    pub cases: Vec<Answers>,
}

/// An error at a place in a TOML `text`.
pub fn located(text: &str, span: Option<Range<usize>>, cause: &str) -> ParseError {
    let before = text.get(..span.map_or(0, |span| span.start)).unwrap_or(text);
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    ParseError::new(before.matches('\n').count() + 1, line, before.len() - start, cause)
}

/// An answer without what does not count: blank lines around it, and spaces at its lines' ends.
pub fn tidy(answer: &str) -> String {
    answer.lines().map(str::trim_end).join("\n").trim_matches('\n').to_owned()
}

/// The 32-bit FNV-1a hash of a tidied text. It is stored in users' files, so it must not change.
pub fn fingerprint(text: &str) -> String {
    let step = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", tidy(text).bytes().fold(0x811c_9dc5, step))
}

fn mark(input: &str, answer: &str) -> String {
    fingerprint(&format!("{}\n{answer}", tidy(input)))
}

fn index(part: u8) -> usize {
    usize::from(part) - 1
}

impl Answers {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let document = Document::parse(text).map_err(|fault| {
            let cause = format!("{} (an answer is an integer, or text in quotes)", fault.message());
            located(text, fault.span(), &cause)
        })?;
        Self::from_table(text, document.as_table(), false)
    }

    fn from_table(text: &str, table: &dyn TableLike, is_case: bool) -> Result<Self, ParseError> {
        let error = |span, cause: &str| located(text, span, cause);
        let mut answers = Self::default();
        for (name, item) in table.iter() {
            match (name, item.as_table_like(), item.as_array_of_tables()) {
                ("part1", ..) => answers.parts[0] = Some(tidy(&spelled(text, item)?)),
                ("part2", ..) => answers.parts[1] = Some(tidy(&spelled(text, item)?)),
                ("timeout", ..) => {
                    let seconds = item.as_float().or(item.as_integer().map(|whole| whole as f64));
                    let limit = seconds.and_then(|it| Duration::try_from_secs_f64(it).ok());
                    let refusal = || error(item.span(), "expected a number of seconds above 0");
                    answers.timeout = Some(limit.filter(|it| !it.is_zero()).ok_or_else(refusal)?);
                }
                ("env", Some(variables), _) => answers.env = environment(text, variables)?,
                (UNCONFIRMED, Some(marks), _)
                    if !is_case && marks.iter().all(|it| PARTS.contains(&it.0) || it.0 == TEXT) =>
                {
                    let mark = |key| Some(marks.get(key)?.as_str()?.to_owned());
                    (answers.marks, answers.text_mark) = (PARTS.map(mark), mark(TEXT));
                }
                ("case", _, Some(tables)) if !is_case => {
                    for table in tables {
                        let case = Self::from_table(text, table, true)?;
                        if case.answered_parts().next().is_none() {
                            return Err(error(table.span(), "this case has no `part1` or `part2`"));
                        }
                        answers.cases.push(case);
                    }
                }
                _ => {
                    let others = if is_case { " or `env`" } else { ", `[env]` or `[[case]]`" };
                    let cause = format!(
                        "unknown key `{name}`; expected `part1`, `part2`, `timeout`{others}"
                    );
                    return Err(error(table.key(name).and_then(Key::span), &cause));
                }
            }
        }
        Ok(answers)
    }

    pub fn get(&self, part: u8) -> Option<&str> {
        self.parts[index(part)].as_deref()
    }

    pub fn answered_parts(&self) -> impl Iterator<Item = u8> {
        [1, 2].into_iter().filter(|&part| self.get(part).is_some())
    }

    /// The same settings, with no answers.
    pub fn settings(&self) -> Self {
        Self { timeout: self.timeout, env: self.env.clone(), ..Self::default() }
    }

    /// Whether a part's answer and its `input` are still as they were taken from the page.
    pub fn is_unconfirmed(&self, part: u8, input: &str) -> bool {
        let stored = self.marks[index(part)].as_ref().zip(self.get(part));
        stored.is_some_and(|(stored, answer)| *stored == mark(input, answer))
    }

    /// Whether the user has added settings or cases, or changed what was taken from the page.
    pub fn is_adjusted(&self, input: &str) -> bool {
        let is_changed =
            |part| self.marks[index(part)].is_some() && !self.is_unconfirmed(part, input);
        !self.env.is_empty() || !self.cases.is_empty() || [1, 2].into_iter().any(is_changed)
    }

    /// Whether it and its `input` hold what was taken from the page, and nothing else.
    pub fn is_wholly_unconfirmed(&self, input: &str) -> bool {
        let mut parts = self.answered_parts().peekable();
        parts.peek().is_some()
            && parts.all(|it| self.is_unconfirmed(it, input))
            && !self.is_adjusted(input)
            && self.timeout.is_none()
            && self.text_mark == Some(fingerprint(input))
    }
}

fn spelled(text: &str, item: &Item) -> Result<String, ParseError> {
    match item.as_value() {
        Some(Value::Integer(number)) => Ok(number.value().to_string()),
        Some(Value::String(text)) => Ok(text.value().clone()),
        _ => Err(located(
            text,
            item.span(),
            "expected an integer, or text in quotes such as \"4.414\"",
        )),
    }
}

fn environment(text: &str, variables: &dyn TableLike) -> Result<Vec<(String, String)>, ParseError> {
    let variable = |(name, item): (&str, _)| {
        let error =
            |cause: &str| Err(located(text, variables.key(name).and_then(Key::span), cause));
        let value = spelled(text, item)?;
        // An answer that was taken for a variable would go unchecked.
        if PARTS.contains(&name) || name == "timeout" {
            error(&format!("move `{name}` above [env]"))
        } else if name.is_empty() || name.contains(['=', '\0']) || value.contains('\0') {
            error("no environment can hold this variable")
        } else {
            Ok((name.into(), value))
        }
    };
    variables.iter().map(variable).collect()
}

/// An answer file that is being changed. Its comments and its other keys stay as they are.
pub struct AnswerFile {
    /// What it said when it was opened.
    pub before: Answers,
    document: DocumentMut,
}

impl AnswerFile {
    /// Reads, changes and writes the file under its lock. Says whether it changed.
    pub fn update(
        path: &Path,
        change: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<bool, Fault> {
        let mut has_changed = false;
        TextFile::update(path, |text| {
            let before = Answers::parse(text).map_err(|error| Fault::in_file(path, &error))?;
            let mut document: DocumentMut = text.parse().map_err(|it| files::fault(path, it))?;
            if document.is_empty() && !text.trim().is_empty() {
                // Keep a file's opening comments above its first key.
                document.decor_mut().set_prefix(format!("{}\n", text.trim_end()));
                document.set_trailing("");
            }
            let (unchanged, mut file) = (document.to_string(), Self { before, document });
            change(&mut file)?;
            let changed = file.document.to_string();
            has_changed = changed != unchanged;
            Ok(if has_changed { changed } else { text.to_owned() })
        })?;
        Ok(has_changed)
    }

    /// Stores an answer as the user's own.
    pub fn set(&mut self, part: u8, answer: &str) {
        let mut value = match answer.parse::<i64>() {
            Ok(number) if number.to_string() == answer => Value::from(number),
            _ => Value::from(answer),
        };
        let item = &mut self.document[PARTS[index(part)]];
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = value.into();
        self.confirm(part);
    }

    /// Stores an answer that the page seems to give for `input`. That text `is_fetched` too, unless
    /// the user wrote it.
    pub fn set_unconfirmed(&mut self, part: u8, answer: &str, input: &str, is_fetched: bool) {
        self.set(part, answer);
        // Putting the key back keeps it below the answers.
        let marks = self.document.remove(UNCONFIRMED).and_then(|it| it.into_value().ok());
        let mut marks = marks.and_then(|it| it.as_inline_table().cloned()).unwrap_or_default();
        marks.insert(PARTS[index(part)], mark(input, &tidy(answer)).into());
        if is_fetched {
            marks.insert(TEXT, fingerprint(input).into());
        }
        InlineTable::fmt(&mut marks);
        let mut key = Key::new(UNCONFIRMED);
        key.leaf_decor_mut().set_prefix(UNCONFIRMED_COMMENT);
        self.document.insert_formatted(&key, toml_edit::value(marks));
    }

    /// Makes a part's answer the user's own.
    pub fn confirm(&mut self, part: u8) {
        if let Some(marks) = self.document.get_mut(UNCONFIRMED).and_then(Item::as_table_like_mut) {
            marks.remove(PARTS[index(part)]);
            marks.fmt();
            if !PARTS.iter().any(|part| marks.contains_key(part)) {
                self.document.remove(UNCONFIRMED);
            }
        }
    }

    pub fn remove(&mut self, part: u8) {
        self.remove_key(PARTS[index(part)]);
        self.confirm(part);
    }

    /// Removes what holds only for the input's old text: the answers, the variables and the cases.
    pub fn forget_input(&mut self) {
        for key in [PARTS[0], PARTS[1], "env", "case"] {
            self.remove_key(key);
        }
        self.document.remove(UNCONFIRMED);
    }

    /// Moves the comments above the key to the top of the file.
    fn remove_key(&mut self, name: &str) {
        let above = |decor: &Decor| {
            decor.prefix().and_then(|it| it.as_str()).unwrap_or_default().to_owned()
        };
        if let Some((key, _)) = self.document.remove_entry(name) {
            let comments = above(self.document.decor()) + &above(key.leaf_decor());
            self.document.decor_mut().set_prefix(comments);
        }
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn changed(before: &str, change: impl FnOnce(&mut AnswerFile)) -> String {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, before).unwrap();
        AnswerFile::update(file.path(), |it| {
            change(it);
            Ok(())
        })
        .unwrap();
        std::fs::read_to_string(&file).unwrap()
    }

    #[test]
    fn an_answer_goes_above_the_tables_and_keeps_the_comments() {
        for (before, after) in [
            ("[env]\nN = 7\n", "part2 = 5\n[env]\nN = 7\n"),
            ("part1 = 1\n\n# small\n[env]\n", "part1 = 1\npart2 = 5\n\n# small\n[env]\n"),
            ("env.N = 7", "env.N = 7\npart2 = 5\n"),
            ("[[case]]\npart2 = 1\n", "part2 = 5\n[[case]]\npart2 = 1\n"),
            ("# mine", "# mine\npart2 = 5\n"),
            ("# old\npart2 = 4 # a guess\n", "# old\npart2 = 5 # a guess\n"),
        ] {
            assert_eq!(changed(before, |file| file.set(2, "5")), after);
        }
    }

    #[test]
    fn an_answer_that_would_go_unchecked_is_an_error() {
        for (text, cause) in [
            ("[env]\npart1 = 1", "move `part1` above [env]"),
            ("[[case]]\nenv = { N = 1 }", "this case has no `part1` or `part2`"),
            (
                "[[case]]\npart3 = 1",
                "unknown key `part3`; expected `part1`, `part2`, `timeout` or `env`",
            ),
        ] {
            assert_eq!(Answers::parse(text).unwrap_err().cause(), cause);
        }
    }

    #[test]
    fn editing_an_unconfirmed_example_makes_it_the_users_own() {
        let stored = changed("", |file| file.set_unconfirmed(1, "42", "a\n", true));
        let is_unconfirmed =
            |file: &str, input| Answers::parse(file).unwrap().is_unconfirmed(1, input);
        assert!(is_unconfirmed(&stored, "a") && !is_unconfirmed(&stored, "b"));
        assert!(!is_unconfirmed(&stored.replace("= 42", "= 43"), "a"));
        assert_eq!(changed(&stored, |file| file.confirm(1)), "part1 = 42\n");
        let annotated = format!("# mine\n{stored}timeout = 9\n");
        assert_eq!(changed(&annotated, AnswerFile::forget_input), "# mine\ntimeout = 9\n");
    }

    /// The test vector is from the FNV specification.
    #[test]
    fn the_fingerprint_is_fnv_1a() {
        assert_eq!(fingerprint("foobar\n"), "bf9cf968");
    }
}
