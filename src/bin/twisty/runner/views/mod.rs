//! How results look, for people and as JSON. Everything here goes through a [`Reporter`].

pub mod stars;
pub mod table;

use std::cmp::Reverse;
use std::time::Duration;

use anstyle::Style;
use itertools::Itertools;
use similar::TextDiff;
use twisty_grids::utils::printable;

use super::exercise::Trial;
use super::inputs::Input;
use super::ledger::{answers_name, guesses_name};
use super::reporter::Reporter;
use super::solver::{Record, Status, steady};
use super::unit_tests::TestRecord;
use super::year::Year;
use crate::shell::console::{self, ACCENT, BAD, BOLD, DIM, GOOD, labelled, paint, word};
use crate::shell::paths;

pub const DISAGREEMENT: &str = "the variants disagree";

/// Longer answers get lines of their own.
const INLINE_WIDTH: usize = 60;
/// The most characters of a line, and lines of a text, that are shown of a failure.
const LINE_WIDTH: usize = 600;
const DIFF_LINES: usize = 60;
/// The same limits for the excerpt of an example.
const EXCERPT_WIDTH: usize = 100;
const EXCERPT_LINES: usize = 8;

/// Names a year above its results, if the command covers several.
pub fn year_heading(year: &Year) {
    if year.is_one_of_several {
        year.reporter.section(paint(BOLD, year.number));
    }
}

pub fn heading(record: &Record) -> String {
    paint(BOLD, format!("Day {}, part {}", record.day, record.part))
}

/// Prints a trial's lines of JSON, and raises the exit code if it failed.
pub fn emit(reporter: &Reporter, trial: &Trial) {
    trial.records.iter().for_each(|record| reporter.json(record));
    reporter.raise(trial.exit());
}

/// The same for unit tests.
pub fn emit_tests(reporter: &Reporter, records: &[TestRecord]) {
    for record in records {
        reporter.json(record);
        reporter.raise(record.status.exit());
    }
}

pub fn mark(has_passed: bool, text: &str) -> String {
    if has_passed { paint(GOOD, format!("✓{text}")) } else { paint(BAD, format!("✗{text}")) }
}

/// A record's answer, verdict and time.
pub fn outcome(record: &Record) -> String {
    let verdict = match record.status {
        Status::Ok => record.expected.as_ref().map(|_| paint(GOOD, "✓")),
        status => Some(paint(BAD, word(status))),
    };
    let time =
        record.total().map(|total| paint(DIM, format!("({})", console::duration(total.median))));
    let shown = if record.is_ok() { printable } else { cut_short };
    let (inline, below) = match record.answer.as_deref().map(shown) {
        Some(answer) if answer.contains('\n') => (record.letters.clone(), format!("\n{answer}\n")),
        answer => (answer, String::new()),
    };
    let words: Vec<_> = [inline, verdict, time].into_iter().flatten().collect();
    words.join(" ") + &below
}

pub fn fits_a_line(answer: &str) -> bool {
    !answer.contains('\n') && answer.chars().count() <= INLINE_WIDTH
}

/// The first `most` lines, and then how many more there are.
fn first_lines(mut lines: impl Iterator<Item = String>, most: usize) -> Vec<String> {
    let mut shown = lines.by_ref().take(most).collect_vec();
    let more = lines.count();
    shown.extend((more > 0).then(|| format!("… and {more} more lines")));
    shown
}

/// `text` as it may be shown: printable, and no larger than a screen or two.
pub fn cut_short(text: &str) -> String {
    first_lines(text.lines().map(cut_line), DIFF_LINES).join("\n")
}

fn cut_line(line: &str) -> String {
    let Some((end, _)) = line.char_indices().nth(LINE_WIDTH) else { return printable(line) };
    format!("{}… and {} more characters", printable(&line[..end]), line[end..].chars().count())
}

/// The first lines of an example, indented.
pub fn excerpt(text: &str) -> String {
    let lines = text.lines().map(|line| line.chars().take(EXCERPT_WIDTH).collect());
    textwrap::indent(&printable(&first_lines(lines, EXCERPT_LINES).join("\n")), "        ")
}

/// Says on standard error that something at `place` failed, and how.
fn failure(reporter: &Reporter, status: Status, place: &str, details: &[String]) {
    let details = details.iter().flat_map(|text| text.lines());
    let details = details.map(|line| format!("\n    {line}").trim_end_matches(' ').to_owned());
    reporter.message(labelled(BAD, word(status), place) + &details.collect::<String>());
}

pub fn explain_tests<'a>(reporter: &Reporter, records: impl IntoIterator<Item = &'a TestRecord>) {
    for TestRecord { day, test, status, message, .. } in records {
        let place = format!("day {day}, {}", test.as_deref().unwrap_or("unit tests"));
        message.as_deref().inspect(|it| failure(reporter, *status, &place, &[cut_short(it)]));
    }
}

/// Explains each of a trial's failures.
pub fn explain(reporter: &Reporter, trial: &Trial) {
    for record in &trial.records {
        explain_record(reporter, &trial.input, record);
    }
    explain_disagreement(reporter, &trial.input, &trial.disagreement());
}

/// Groups `records` by their answers, with the largest group first. None is called the right one.
pub fn explain_disagreement(reporter: &Reporter, input: &Input, records: &[&Record]) {
    let Some(Record { day, part, .. }) = records.first() else { return };
    let names = |answer| {
        let alike = records.iter().filter(move |record| record.plain_answer() == Some(answer));
        alike.map(|record| &record.variant)
    };
    let answers = records.iter().filter_map(|record| record.plain_answer()).unique();
    let answers = answers.sorted_by_key(|&answer| Reverse(names(answer).count()));
    let groups = answers.map(|answer| (names(answer).join(", "), answer)).collect_vec();
    let details = if groups.iter().all(|(_, answer)| fits_a_line(answer)) {
        groups.iter().map(|(names, answer)| printable(&format!("{names}: {answer}"))).collect_vec()
    } else {
        let (first, first_answer) = &groups[0];
        groups[1..]
            .iter()
            .map(|(names, it)| diff([first, names], [first_answer, it], [ACCENT; 2]))
            .collect()
    };
    let place = format!("day {day}, part {part}, on {}", input.title());
    failure(reporter, Status::Disagrees, &place, &details);
}

pub fn explain_record(reporter: &Reporter, input: &Input, record: &Record) {
    let Record { day, part, variant, status, .. } = record;
    let mut details = vec![cut_short(record.message.as_deref().unwrap_or_default())];
    match status {
        Status::Ok => return,
        Status::Disagrees if !steady::has_changed(record) => return,
        Status::BadInput => return reporter.message(labelled(BAD, "error", &details[0])),
        _ => {}
    }
    let both = record.expected.as_ref().zip(record.answer.as_ref());
    let differing = both.filter(|(expected, answer)| expected != answer);
    details.extend(differing.map(|(expected, answer)| difference(expected, answer)));
    if *status == Status::Wrong && record.message.is_none() {
        let is_users = record.expected.as_deref() == input.ledger.answers.get(*part);
        let file = if is_users { answers_name(&input.path) } else { guesses_name(&input.path) };
        details.push(printable(&format!("The expected answer is in {}.", paths::name(&file))));
    }
    if record.unconfirmed {
        let doubt = "and is unconfirmed, so it may be the example that is wrong";
        details.push(format!("This example was taken from the puzzle's page {doubt}."));
    }
    let place = format!("day {day}, part {part}, {variant}, on {}", input.title());
    failure(reporter, *status, &place, &details);
}

fn difference(expected: &str, found: &str) -> String {
    if !fits_a_line(expected) || !fits_a_line(found) {
        return diff(["expected", "found"], [expected, found], [GOOD, BAD]);
    }
    let (expected, found) = (paint(GOOD, printable(expected)), paint(BAD, printable(found)));
    format!("expected {expected}\n   found {found}")
}

/// The lines in which two texts differ, below their `names`.
fn diff(names: [&str; 2], texts: [&str; 2], styles: [Style; 2]) -> String {
    // With no line end, a last line would differ from the same line in the middle.
    let [first, second] = texts.map(|text| printable(text) + "\n");
    let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(&first, &second);
    let diff = diff.unified_diff().header(names[0], names[1]).to_string();
    let line = |line: &str| match line.chars().next() {
        Some('-') => paint(styles[0], cut_line(line)),
        Some('+') => paint(styles[1], cut_line(line)),
        _ => cut_line(line),
    };
    first_lines(diff.lines().map(line), DIFF_LINES).join("\n")
}
