//! Keeps an instruction from passing for a title, which would answer another question than the
//! file asks.

use itertools::Itertools;

use super::{Line, Parsed};
use crate::utils::Point;

/// Names whose values only describe a file, as in `Name: my maze`.
const LABELS: &str = "name title level pack puzzle board map maze example sample input id index \
                      number author by source url date day year created seed version \
                      difficulty note comment description dtype sep";
/// Names for a grid's width, its height, its number of pairs, and both its sides.
const MEASURES: [&str; 4] = ["width cols columns", "height rows", "pairs colors colours", "size"];
/// What may follow the stem of a setting's word, as in `hexes` and `wrapping`.
const ENDINGS: &str = "s es ed ing ly ment ped ping around agon agons agonal";
/// Values that only a setting has.
const SWITCHES: &str = "true false yes no on off";

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

/// The runs of letters in `text`. `mustFill` is two, and `created_at` is one, as `at` says nothing.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_inside =
        |a: &u8, b: &u8| b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase();
    let runs = text.as_bytes().chunk_by(move |a, b| a.is_ascii_alphabetic() && is_inside(a, b));
    let words = runs.filter(|run| run[0].is_ascii_alphabetic()).flat_map(str::from_utf8);
    words.filter(|word| !word.eq_ignore_ascii_case("at"))
}

/// The first of `settings` whose word is in `text`. One that is several words needs them all.
pub fn setting_in<'a>(text: &str, settings: &[&'a str]) -> Option<&'a str> {
    let lowercase = text.to_ascii_lowercase();
    let is_used = |word: &str| {
        let stem = word.trim_end_matches('s');
        let splits = words(text).filter_map(|it| it.split_at_checked(stem.len()));
        let mut endings = splits.filter(|it| it.0.eq_ignore_ascii_case(stem)).map(|it| it.1);
        lowercase.contains(stem) && endings.any(|it| it.is_empty() || is_among(it, ENDINGS))
    };
    settings.iter().copied().find(|setting| setting.split(' ').all(is_used))
}

/// Why `line` could be an instruction, if it could.
///
/// `settings` are the words of the settings that would change the result. `measures` are the grid's
/// width, height and number of pairs, or 0 where there is none.
pub fn find(line: Line<'_>, settings: &[&str], measures: [usize; 3]) -> Option<String> {
    let numbers = line.text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
    let (numbers, [width, height, pairs]) = (numbers.take(4).collect_vec(), measures);
    let values = [&[width][..], &[height], &[pairs], &[width, height]];
    let is_named = |names| words(line.text).any(|word| is_among(word, names));
    let stated = MEASURES.into_iter().zip(values).filter(|&(names, _)| is_named(names));
    // Whether the line states measures, and its numbers are exactly the grid's.
    let fits = !numbers.is_empty()
        && stated
            .flat_map(|it| it.1)
            .sorted_unstable()
            .dedup()
            .eq(numbers.iter().sorted_unstable().dedup());
    // Such as `4x4` above one row of 16 cells.
    let is_flat = matches!(numbers[..], [a, b] if a.min(b) > 1 && a.saturating_mul(b) == width);
    let settings = settings.iter().copied().filter(|&it| !fits || it != "size").collect_vec();
    let is_measure = |name: &str| fits && MEASURES.iter().any(|names| is_among(name, names));
    let mut names = given_names(line.text).filter(|name| !is_measure(name));
    match setting_in(line.text, &settings) {
        Some(setting) => Some(format!("says `{setting}`")),
        None if names_cell(line.text) => Some("names a cell".into()),
        None if height == 1 && is_flat && line.text.contains('x') => Some("gives a size".into()),
        None => names.next().map(|name| format!("gives `{name}` a value")),
    }
}

/// Refuses a title for the `reason` that it could be an instruction, if there is one. `advice` says
/// how this kind of file takes instructions.
pub fn check(title: Line<'_>, reason: Option<String>, advice: &str) -> Parsed<()> {
    let Some(reason) = reason else { return Ok(()) };
    Err(title.refuse(format!(
        "this {reason}, so it could be an instruction or a title; start a title's line with `# `, \
         and delete an instruction; {advice}"
    )))
}

/// The names that are given values, as in `must fill: no`, but for values that only describe the file.
fn given_names(text: &str) -> impl Iterator<Item = &str> {
    // An address and a path have colons, and so may a string.
    let text = &text[..text.find("http").or(text.find(":\\")).unwrap_or(text.len())];
    let parts = text.splitn(if text.contains('"') { 2 } else { usize::MAX }, [':', '=']);
    let is_prose = !text.starts_with(char::is_numeric) && !text.contains(['=', '"']);
    parts.tuple_windows().filter_map(move |(before, value): (&str, &str)| {
        let before = before.rsplit(',').next()?.trim();
        let value = value.trim_matches([' ', '"', '\'', '-']);
        let name = words(before).last().unwrap_or(before);
        let is_label = |word| is_among(word, LABELS);
        let is_text = value.contains(char::is_alphabetic);
        let has_label = is_label(name) && (is_text || words(before).all(is_label));
        let describes = has_label || is_prose && is_heading(before, value);
        let is_value = !name.is_empty() && !value.is_empty();
        (is_value && (!describes || is_among(value, SWITCHES))).then_some(name)
    })
}

/// Such as `Stage 2: caves`, `Mania: level 5` and `Flow Free: Mania`.
fn is_heading(before: &str, value: &str) -> bool {
    let words = ["level", "pack", "day", "daily", "chapter", "flow free"];
    let names_level = setting_in(&[before, value].join(" "), &words).is_some();
    before.ends_with(char::is_numeric) || before.contains(char::is_uppercase) && names_level
}

/// Whether the text has `7,4`, `(7, 4)` or `[7, 4]`.
fn names_cell(text: &str) -> bool {
    let bracketed = text.split(['(', '[']).skip(1).filter_map(|rest| rest.split_once([')', ']']));
    let mut candidates = bracketed.map(|(inside, _)| inside).chain(text.split_whitespace());
    candidates.any(|it| it.contains(',') && it.parse::<Point>().is_ok())
}
