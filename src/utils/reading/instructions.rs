//! Keeps an instruction from passing for a title, which would answer another question than the
//! file asks.

use super::{Line, Parsed};
use crate::utils::Point;

/// Names whose values only describe a file, as in `Name: my maze`.
// `free` ends the game's name.
const LABELS: &str = "name title level pack puzzle board map maze example sample input id number \
                      author by source url date created seed version difficulty note comment \
                      description dtype free";
/// Names whose values can be checked against the grid.
const MEASURES: &str = "width height size rows cols columns pairs colors colours";
/// What may follow the stem of a setting's word, as in `hexes` and `wrapping`.
const ENDINGS: [&str; 9] = ["", "s", "es", "ed", "ing", "ped", "ping", "around", "agonal"];

/// The first of `settings` whose word is in `line`. One that is several words needs them all.
pub fn setting_in<'a>(line: Line<'_>, settings: &[&'a str]) -> Option<&'a str> {
    let text = line.text.to_lowercase();
    let is_used = |word: &str| {
        let stem = word.trim_end_matches('s');
        let words = text.split(|c: char| !c.is_alphabetic());
        text.contains(stem)
            && words.filter_map(|it| it.strip_prefix(stem)).any(|it| ENDINGS.contains(&it))
    };
    settings.iter().copied().find(|setting| setting.split(' ').all(is_used))
}

/// Why `line` could be an instruction, if it could.
///
/// `settings` are the words of the settings that would change the result, and `measures` are the
/// numbers that are true of the grid, such as its width.
pub fn find(line: Line<'_>, settings: &[&str], measures: &[usize]) -> Option<String> {
    let (name, value) = name_and_value(line.text).unwrap_or_default();
    let is_among = |names: &str| names.split(' ').any(|it| it.eq_ignore_ascii_case(name));
    let states_measure = is_among(MEASURES)
        && value.split(['x', '×']).all(|it| it.trim().parse().is_ok_and(|n| measures.contains(&n)));
    Some(match setting_in(line, settings) {
        _ if states_measure => return None,
        Some(setting) => format!("says `{setting}`"),
        None if names_cell(line.text) => "names a cell".into(),
        None if value.is_empty() || is_among(LABELS) => return None,
        None => format!("gives `{name}` a value"),
    })
}

/// Refuses a title for the `reason` that it could be an instruction, if there is one. `advice` says
/// how this kind of file takes instructions.
pub fn check(title: Line<'_>, reason: Option<String>, advice: &str) -> Parsed<()> {
    let Some(reason) = reason else { return Ok(()) };
    Err(title.refuse(format!(
        "this line {reason}, so it could be an instruction or a title; {advice}; to keep it as a \
         title, put it on a line that starts with `# `"
    )))
}

/// The last word of the name, and the value, of a line such as `must fill: no` or `"seed": 4`.
fn name_and_value(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.split_once([':', '='])?;
    let name = name.trim_matches(|c: char| !c.is_alphanumeric());
    let is_capitalised = name.starts_with(char::is_uppercase);
    // A heading such as `Stage 2: Caves` or `Mania: level 5`, an address or a path.
    let is_prose = value.starts_with(['/', '\\'])
        || is_capitalised && name.ends_with(char::is_numeric)
        || is_capitalised && value.trim().contains(' ') && value.contains(char::is_alphabetic);
    let value = value.trim_matches(|c: char| !c.is_alphanumeric() && c != '#');
    let last_word = name.rsplit([' ', '_', '(', '"', '\'']).next()?;
    (!name.is_empty() && (!is_prose || !text.contains(':'))).then_some((last_word, value))
}

/// Whether the text has `7,4`, `(7, 4)` or `[7, 4]`.
fn names_cell(text: &str) -> bool {
    let bracketed = text.split(['(', '[']).skip(1).filter_map(|rest| rest.split_once([')', ']']));
    let mut candidates = bracketed.map(|(inside, _)| inside).chain(text.split_whitespace());
    candidates.any(|it| it.contains(',') && it.parse::<Point>().is_ok())
}
