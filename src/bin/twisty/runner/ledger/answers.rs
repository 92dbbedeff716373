//! The answer file: the `.toml` beside an input, which says what each part should give.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use toml_edit::{Decor, DocumentMut, InlineTable, Item, Key, Table, Value};

use crate::shell::exit::Fault;
use crate::shell::{options, toml};

const PARTS: [&str; 2] = ["part1", "part2"];
/// Keys that `[env]` refuses. An answer that was taken for a variable would go unchecked.
pub const NOT_VARIABLES: [&str; 3] = ["part1", "part2", "timeout"];
const UNCONFIRMED: &str = "unconfirmed";
/// What `twisty new` puts in an example's answer file.
pub const BLANK: &str = "\
# The answers to sample.txt, each an integer or a string. `twisty check` skips a part left out.
# part1 = 0
# part2 = 0
";
const UNCONFIRMED_COMMENT: &str =
    "# Taken from the puzzle's page. If the example is right, delete the next line.\n";

/// What each part should give, where that is known, and the settings for running on this input.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Answers {
    #[serde(deserialize_with = "answer")]
    part1: Option<String>,
    #[serde(deserialize_with = "answer")]
    part2: Option<String>,
    #[serde(deserialize_with = "seconds")]
    pub timeout: Option<Duration>,
    /// Variables for the solver's environment.
    #[serde(deserialize_with = "variables")]
    pub env: Vec<(String, String)>,
    /// Further answers for the same input, each with its own settings.
    #[serde(rename = "case", deserialize_with = "cases")]
    pub cases: Vec<Answers>,
    unconfirmed: Fingerprints,
}

/// An integer, or text in quotes.
#[derive(Clone, Serialize)]
pub struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(toml: D) -> Result<Self, D::Error> {
        match serde_json::Value::deserialize(toml) {
            Ok(serde_json::Value::String(text)) => Ok(Self(text)),
            Ok(number) if number.is_i64() => Ok(Self(number.to_string())),
            _ => Err(Error::custom("expected an integer, or text in quotes such as \"4.414\"")),
        }
    }
}

fn answer<'de, D: Deserializer<'de>>(toml: D) -> Result<Option<String>, D::Error> {
    Ok(Some(tidy(&Text::deserialize(toml)?.0)))
}

fn seconds<'de, D: Deserializer<'de>>(toml: D) -> Result<Option<Duration>, D::Error> {
    let number = f64::deserialize(toml).unwrap_or(0.0);
    options::seconds(&number.to_string()).map(Some).map_err(Error::custom)
}

fn variables<'de, D: Deserializer<'de>>(toml: D) -> Result<Vec<(String, String)>, D::Error> {
    let variable = |(name, Text(value)): (String, _)| match &*name {
        name if NOT_VARIABLES.contains(&name) => {
            Err(Error::custom(format!("move `{name}` above [env]")))
        }
        _ if name.is_empty() || name.contains(['=', '\0']) || value.contains('\0') => {
            Err(Error::custom(format!("no environment can hold the variable `{name}`")))
        }
        _ => Ok((name, value)),
    };
    BTreeMap::deserialize(toml)?.into_iter().map(variable).collect()
}

fn cases<'de, D: Deserializer<'de>>(toml: D) -> Result<Vec<Answers>, D::Error> {
    let case = |(number, case): (usize, Answers)| match (case.parts().count(), case.cases.len()) {
        (0, _) => Err(Error::custom(format!("case {number} has no `part1` or `part2`"))),
        (_, 1..) => Err(Error::custom(format!("case {number} has cases of its own"))),
        _ => Ok(case),
    };
    (1..).zip(Vec::deserialize(toml)?).map(case).collect()
}

/// The fingerprints of what `fetch` wrote: each answer together with its input, and the input alone.
/// If the user edits one, its fingerprint no longer matches, and the example is their own.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fingerprints {
    part1: Option<String>,
    part2: Option<String>,
    text: Option<String>,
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
    pub fn get(&self, part: u8) -> Option<&str> {
        [&self.part1, &self.part2][index(part)].as_deref()
    }

    /// Those that have an answer.
    fn parts(&self) -> impl Iterator<Item = u8> {
        [1, 2].into_iter().filter(|&part| self.get(part).is_some())
    }

    /// The same settings, with no answers.
    pub fn settings(&self) -> Self {
        Self { timeout: self.timeout, env: self.env.clone(), ..Self::default() }
    }

    fn mark(&self, part: u8) -> Option<&String> {
        [&self.unconfirmed.part1, &self.unconfirmed.part2][index(part)].as_ref()
    }

    /// Whether a part's answer and its `input` are still as they were taken from the page.
    pub fn is_unconfirmed(&self, part: u8, input: &str) -> bool {
        self.mark(part).zip(self.get(part)).is_some_and(|(stored, it)| *stored == mark(input, it))
    }

    /// Whether the user has added cases, or changed what was taken from the page.
    pub fn is_adjusted(&self, input: &str) -> bool {
        let is_changed = |part| self.mark(part).is_some() && !self.is_unconfirmed(part, input);
        !self.cases.is_empty() || [1, 2].into_iter().any(is_changed)
    }

    /// Whether it and its `input` hold what was taken from the page, and nothing else.
    pub fn is_wholly_unconfirmed(&self, input: &str) -> bool {
        self.parts().all(|part| self.is_unconfirmed(part, input))
            && !self.is_adjusted(input)
            && self.timeout.is_none()
            && self.env.is_empty()
            && self.unconfirmed.text == Some(fingerprint(input))
    }
}

/// Writes `text` as an integer if it is one, and keeps the comments around the old value.
fn assign(item: &mut Item, text: &str) {
    let mut value = match text.parse::<i64>() {
        Ok(number) if number.to_string() == text => Value::from(number),
        _ => Value::from(text),
    };
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = value.into();
}

/// An answer file that is being changed. Its comments and its other keys stay as they are.
pub struct AnswerFile {
    /// What it said when it was opened.
    pub before: Answers,
    document: DocumentMut,
}

impl AnswerFile {
    /// Reads, changes and writes the file under its lock. Says whether it changed.
    pub fn update(path: &Path, change: impl FnOnce(&mut Self)) -> Result<bool, Fault> {
        toml::edit(path, |document, before| {
            let mut file = Self { before, document: std::mem::take(document) };
            change(&mut file);
            *document = file.document;
        })
    }

    /// Stores an answer as the user's own.
    pub fn set(&mut self, part: u8, answer: &str) {
        let key = PARTS[index(part)];
        self.uncomment_placeholder(key);
        assign(&mut self.document[key], answer);
        self.confirm(part);
    }

    /// Turns a template's `# part1 = 0` into the key itself, unless the file has that key already.
    fn uncomment_placeholder(&mut self, key: &str) {
        let (text, placeholder) = (self.document.to_string(), format!("# {key} = 0"));
        let lines = text.lines().map(|line| if line == placeholder { &line[2..] } else { line });
        let edited = lines.flat_map(|line| [line, "\n"]).collect::<String>().parse::<DocumentMut>();
        // Below a table's header, the line would become that table's key.
        if let Some(edited) = edited.ok().filter(|it| it.len() > self.document.len()) {
            self.document = edited;
        }
    }

    /// Stores a variable for the solver's environment.
    pub fn set_variable(&mut self, name: &str, value: &str) {
        if !self.document.contains_key("env") {
            // The file's last comments, such as `# part2 = 0`, are not about the new table.
            let comments = self.document.trailing().as_str().unwrap_or_default();
            let mut table = Table::new();
            table.decor_mut().set_prefix(format!("{comments}\n"));
            self.document.set_trailing("");
            self.document["env"] = table.into();
        }
        assign(&mut self.document["env"][name], value);
    }

    /// Stores an answer that the page seems to give for `input`. That text `is_fetched` too, unless
    /// the user wrote it.
    pub fn set_unconfirmed(&mut self, part: u8, answer: &str, input: &str, is_fetched: bool) {
        self.set(part, answer);
        // Putting the key back keeps it below the answers.
        let fingerprints = self.document.remove(UNCONFIRMED).and_then(|it| it.into_value().ok());
        let mut fingerprints =
            fingerprints.and_then(|it| it.as_inline_table().cloned()).unwrap_or_default();
        fingerprints.insert(PARTS[index(part)], mark(input, &tidy(answer)).into());
        if is_fetched {
            fingerprints.insert("text", fingerprint(input).into());
        }
        InlineTable::fmt(&mut fingerprints);
        let mut key = Key::new(UNCONFIRMED);
        key.leaf_decor_mut().set_prefix(UNCONFIRMED_COMMENT);
        self.document.insert_formatted(&key, toml_edit::value(fingerprints));
    }

    /// Makes a part's answer the user's own.
    pub fn confirm(&mut self, part: u8) {
        if let Some(fingerprints) =
            self.document.get_mut(UNCONFIRMED).and_then(Item::as_table_like_mut)
        {
            fingerprints.remove(PARTS[index(part)]);
            fingerprints.fmt();
            if !PARTS.iter().any(|part| fingerprints.contains_key(part)) {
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
        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        std::fs::write(&file, before).unwrap();
        AnswerFile::update(&file, change).unwrap();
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
            ("# a\n# part1 = 0\n# part2 = 0\n# b\n", "# a\n# part1 = 0\npart2 = 5\n# b\n"),
            ("# part2 = 0\n[env]\nN = 7\n", "part2 = 5\n[env]\nN = 7\n"),
            ("[env]\n# part2 = 0\n", "part2 = 5\n[env]\n# part2 = 0\n"),
            ("# part2 = 0\npart2 = 4\n", "# part2 = 0\npart2 = 5\n"),
            ("# old\npart2 = 4 # a guess\n", "# old\npart2 = 5 # a guess\n"),
        ] {
            assert_eq!(changed(before, |file| file.set(2, "5")), after);
        }
    }

    #[test]
    fn a_variable_joins_those_that_are_there() {
        for (before, after) in [
            ("part1 = 1\n# part2 = 0\n", "part1 = 1\n# part2 = 0\n\n[env]\nN = 7\n"),
            ("[env]\nN = 1 # steps\nM = 2\n", "[env]\nN = 7 # steps\nM = 2\n"),
            ("env = { N = 1 }\n", "env = { N = 7 }\n"),
            ("[[case]]\npart1 = 1\n", "[[case]]\npart1 = 1\n\n[env]\nN = 7\n"),
        ] {
            assert_eq!(changed(before, |file| file.set_variable("N", "7")), after);
        }
        let (name, value) = ("a.b]", "007\"\n[x]");
        let stored = parse(&changed("", |file| file.set_variable(name, value))).unwrap();
        assert_eq!(stored.env, [(name.into(), value.into())]);
    }

    fn parse(text: &str) -> Result<Answers, Fault> {
        toml::parse("a.toml".as_ref(), text)
    }

    #[test]
    fn a_mistake_is_named_with_its_place() {
        for (text, message) in [
            ("[env]\npart1 = 1", "line 1, column 1: move `part1` above [env]"),
            ("[[case]]\npart1 = 1\n[[case]]\nenv.N = 1", "case 2 has no `part1` or `part2`"),
            ("[[case]]\npart3 = 1", "line 2, column 1: unknown key `part3`"),
            ("part1 = 1.5", "line 1, column 9: expected an integer, or text in quotes"),
            (
                "part1 = 9223372036854775808",
                "line 1, column 9: integer too large; put it in quotes",
            ),
            ("part1 = ABC", "line 1, column 9: string values must be quoted"),
            ("timeout = 0", "line 1, column 11: expected a number of seconds above 0"),
        ] {
            let error = parse(text).err().unwrap().to_string();
            assert!(error.contains(message), "{error}");
        }
    }

    #[test]
    fn editing_an_unconfirmed_example_makes_it_the_users_own() {
        let stored = changed("", |file| file.set_unconfirmed(1, "42", "a\n", true));
        let is_unconfirmed = |file: &str, input| parse(file).unwrap().is_unconfirmed(1, input);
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
