//! The parts of a report for people that `run`, `check` and `compare` share.

pub mod table;

use itertools::Itertools;
use similar::{Algorithm, DiffTag};
use twisty_grids::utils::printable;

use crate::runner::solver::record::{Record, Status};
use crate::shell::console::{self, BAD, BOLD, DIM, GOOD, paint};
use crate::shell::exit::Exit;
use crate::shell::paths;

/// Longer answers get lines of their own.
const INLINE_WIDTH: usize = 60;
/// The most characters of a line, and lines of a text, that are shown of a failure.
const LINE_WIDTH: usize = 600;
const DIFF_LINES: usize = 60;
/// The same limits for the excerpt of an example.
const EXCERPT_WIDTH: usize = 100;
const EXCERPT_LINES: usize = 8;

pub fn heading(record: &Record) -> String {
    paint(BOLD, format!("Day {}, part {}", record.day, record.part))
}

/// A record's answer, verdict and time.
pub fn outcome(record: &Record) -> String {
    let verdict = match record.status {
        Status::Ok => record.expected.as_ref().map(|_| paint(GOOD, "✓")),
        status => Some(paint(BAD, status.name())),
    };
    let time =
        record.total().map(|total| paint(DIM, format!("({})", console::duration(total.median))));
    let shown = if record.status == Status::Ok { printable } else { cut_short };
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

/// `text` as it may be shown: printable, and no larger than a screen or two.
pub fn cut_short(text: &str) -> String {
    let more = text.lines().count().checked_sub(DIFF_LINES + 1);
    let more = more.map(|left| format!("… and {} more lines", left + 1));
    text.lines().take(DIFF_LINES).map(cut_line).chain(more).join("\n")
}

fn cut_line(line: &str) -> String {
    match line.char_indices().nth(LINE_WIDTH) {
        Some((end, _)) => {
            format!(
                "{}… and {} more characters",
                printable(&line[..end]),
                line[end..].chars().count()
            )
        }
        None => printable(line),
    }
}

/// The first lines of an example, indented.
pub fn excerpt(text: &str) -> String {
    let more = text.lines().count().checked_sub(EXCERPT_LINES + 1);
    let lines =
        text.lines().take(EXCERPT_LINES).map(|line| line.chars().take(EXCERPT_WIDTH).collect());
    let lines = lines.chain(more.map(|left| format!("… and {} more lines", left + 1)));
    lines.map(|line: String| format!("        {}", printable(&line))).join("\n")
}

pub fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_owned()).join("\n")
}

/// The answer that one part's records were compared with: the expected one, or the first good one.
pub fn reference(records: &[Record]) -> Option<&str> {
    let first_answer =
        records.iter().find(|it| it.status == Status::Ok).and_then(|it| it.answer.as_deref());
    records.first()?.expected.as_deref().or(first_answer)
}

/// The exit code that the worst of `records` calls for.
pub fn exit(records: &[Record]) -> Exit {
    records.iter().map(|record| record.status.exit()).max().unwrap_or_default()
}

/// Reports failures on standard error, each cause once.
#[derive(Default)]
pub struct Failures {
    reported: Vec<String>,
}

impl Failures {
    /// Reports one part's records on one input.
    pub fn report_all(&mut self, records: &[Record]) {
        for record in records {
            self.report(record, reference(records));
        }
    }

    /// `reference` is the answer that the record's was compared with.
    pub fn report(&mut self, record: &Record, reference: Option<&str>) {
        let Record { day, part, variant, status, .. } = record;
        let message = cut_short(record.message.as_deref().unwrap_or_default());
        let (headline, mut details) = match status {
            Status::Ok => return,
            Status::BadInput => (format!("{} {message}", paint(BAD, "error:")), Vec::new()),
            _ => {
                let label = paint(BAD, format!("{}:", status.name()));
                let place = format!("day {day}, part {part}, {variant}, on {}", record.source());
                (format!("{label} {}", printable(&place)), vec![message])
            }
        };
        let both = reference.zip(record.answer.as_deref()).filter(|(one, other)| one != other);
        details.extend(both.map(|(reference, answer)| difference(reference, answer)));
        if *status == Status::Wrong && record.message.is_none() {
            details.push(printable(&format!(
                "The expected answer is in {}.",
                paths::name(&record.expected_in)
            )));
        }
        if record.unconfirmed {
            details.push(
                "This example was taken from the puzzle's page and is unconfirmed, so it may be the \
                 example that is wrong."
                    .into(),
            );
        }
        let details = details.iter().filter(|text| !text.is_empty()).map(|text| indent(text));
        let text = std::iter::once(headline).chain(details).join("\n");
        if !self.reported.contains(&text) {
            console::eprint(&text);
            self.reported.push(text);
        }
    }
}

fn difference(expected: &str, found: &str) -> String {
    let (expected, found) = (printable(expected), printable(found));
    if fits_a_line(&expected) && fits_a_line(&found) {
        return format!("expected {}\n   found {}", paint(GOOD, expected), paint(BAD, found));
    }
    let (old, new) = (expected.lines().collect_vec(), found.lines().collect_vec());
    let mut lines = vec![format!("{}, {}", paint(GOOD, "- expected"), paint(BAD, "+ found"))];
    let deadline = std::time::Instant::now().checked_add(std::time::Duration::from_secs(1));
    let changes = similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline);
    for (index, group) in similar::group_diff_ops(changes, 3).iter().enumerate() {
        lines.extend((index > 0).then(|| "  …".to_owned()));
        for (tag, removed, added) in group.iter().map(similar::DiffOp::as_tag_tuple) {
            if tag == DiffTag::Equal {
                lines.extend(old[removed].iter().map(|line| format!("  {}", cut_line(line))));
            } else {
                lines.extend(
                    old[removed].iter().map(|line| paint(GOOD, format!("- {}", cut_line(line)))),
                );
                lines.extend(
                    new[added].iter().map(|line| paint(BAD, format!("+ {}", cut_line(line)))),
                );
            }
        }
    }
    let more = lines
        .len()
        .checked_sub(DIFF_LINES + 1)
        .map(|left| format!("… and {} more lines", left + 1));
    lines.into_iter().take(DIFF_LINES).chain(more).join("\n")
}
