//! Keeps an instruction from passing for a title, which would answer another question than the
//! file asks.

use itertools::Itertools;

use super::{Line, Parsed};
use crate::utils::Point;

/// Names whose values only describe a file, as in `Name: my maze`.
const LABELS: &str = "name title level pack puzzle board map maze example sample input id number \
                      author by source url date day year created seed version difficulty note \
                      comment description dtype sep";
/// What may follow the stem of a setting's word, as in `hexes` and `wrapping`.
const ENDINGS: &str = " s es ed ing ly ment ped ping around agon agons agonal";
/// Values that only a setting has.
const SWITCHES: &str = "true false yes no on off";

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

/// The runs of letters in `text`. `mustFill` is two.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_inside =
        |a: &u8, b: &u8| b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase();
    let runs = text.as_bytes().chunk_by(move |a, b| a.is_ascii_alphabetic() && is_inside(a, b));
    runs.filter(|run| run[0].is_ascii_alphabetic()).flat_map(str::from_utf8)
}

/// The first of `settings` whose word is in `text`. One that is several words needs them all.
pub fn setting_in<'a>(text: &str, settings: &[&'a str]) -> Option<&'a str> {
    let lowercase = text.to_ascii_lowercase();
    let is_used = |word: &str| {
        let stem = word.trim_end_matches('s');
        let splits = words(text).filter_map(|it| it.split_at_checked(stem.len()));
        let mut endings = splits.filter(|it| it.0.eq_ignore_ascii_case(stem)).map(|it| it.1);
        lowercase.contains(stem) && endings.any(|ending| is_among(ending, ENDINGS))
    };
    settings.iter().copied().find(|setting| setting.split(' ').all(is_used))
}

/// Why `line` could be an instruction, if it could.
///
/// `settings` are the words of the settings that would change the result. `measures` are the grid's
/// width, height and number of pairs, or 0 where there is none.
pub fn find(line: Line<'_>, settings: &[&str], measures: [usize; 3]) -> Option<String> {
    let numbers = line.text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
    let (numbers, [width, height, pairs]) = (numbers.take(3).collect_vec(), measures);
    let sides = |sides: &[usize]| sides.iter().copied().sorted().dedup().collect_vec();
    let is_true = match words(line.text).filter(|&it| it != "x").exactly_one() {
        Ok(name) if is_among(name, "width cols columns") => numbers == [width],
        Ok(name) if is_among(name, "height rows") => numbers == [height],
        Ok(name) if is_among(name, "pairs colors colours") => numbers == [pairs],
        Ok(name) if is_among(name, "size") => sides(&numbers) == sides(&[width, height]),
        _ => false,
    };
    let holds_row = matches!(numbers[..], [a @ 2..=9999, b @ 2..=9999] if a * b == width);
    Some(match setting_in(line.text, settings) {
        _ if is_true => return None,
        Some(setting) => format!("says `{setting}`"),
        None if names_cell(line.text) => "names a cell".into(),
        None if height == 1 && holds_row && line.text.contains('x') => "gives a size".into(),
        None => format!("gives `{}` a value", name_with_value(line.text)?),
    })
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

/// The name that is given a value, as in `must fill: no`, unless the value only describes the file.
fn name_with_value(text: &str) -> Option<&str> {
    // An address has a colon, and may have parameters.
    let text = text.split("http").next()?.trim_end_matches(['=', ' ']);
    let (before, value) = text.rsplit_once('=').or_else(|| text.split_once(':'))?;
    let name = words(before).last().unwrap_or(before.trim_matches(['=', ' ']));
    let value = value.trim_matches([' ', '"', '\'', '-']);
    // Such as `Stage 2: Caves`, `Mania: level 5` and `Flow Free: Mania`.
    let is_numbered = before.ends_with(char::is_numeric) && before.contains(char::is_alphabetic);
    let names_level = setting_in(value, &["level", "pack", "day"]).is_some();
    let is_heading =
        (is_numbered || names_level || before == "Flow Free") && !text.contains(['=', '"']);
    let describes = (is_heading || is_among(name, LABELS)) && !is_among(value, SWITCHES);
    (!describes && !name.is_empty() && !value.is_empty()).then_some(name)
}

/// Whether the text has `7,4`, `(7, 4)` or `[7, 4]`.
fn names_cell(text: &str) -> bool {
    let bracketed = text.split(['(', '[']).skip(1).filter_map(|rest| rest.split_once([')', ']']));
    let mut candidates = bracketed.map(|(inside, _)| inside).chain(text.split_whitespace());
    candidates.any(|it| it.contains(',') && it.parse::<Point>().is_ok())
}
