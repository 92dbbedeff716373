//! The parts of a report for people that `run`, `check` and `compare` share.

use itertools::Itertools;
use similar::{Algorithm, DiffTag};
use twisty_grids::utils::printable;

use super::inputs::{Input, answers_name};
use super::record::{Record, Status};
use crate::shell::console::{self, BAD, BOLD, DIM, GOOD, paint};
use crate::shell::exit::Exit;
use crate::shell::paths;

/// Longer answers get lines of their own.
const INLINE_WIDTH: usize = 60;
/// The most characters of a line, and lines of a text, that are shown of a failure.
const LINE_WIDTH: usize = 400;
const DIFF_LINES: usize = 60;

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

fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_owned()).join("\n")
}

/// The answer that one part's records were held against: the expected one, or the first given.
pub fn reference(records: &[Record]) -> Option<&str> {
    let first_answer = records.iter().find_map(|record| record.answer.as_deref());
    records.first()?.expected.as_deref().or(first_answer)
}

/// The exit code that the worst of `records` calls for.
pub fn exit(records: &[Record]) -> Exit {
    records.iter().map(|record| record.status.exit()).max().unwrap_or_default()
}

/// Names `twisty shrink` where one part's records show a fault that it could make smaller.
pub fn suggest_shrinking(records: &[Record], input: &Input) {
    let is_long =
        input.text.as_ref().is_ok_and(|text| text.len() > 200 || text.lines().count() > 20);
    let differ = !records.iter().filter_map(Record::plain_answer).all_equal();
    let panics = records.iter().any(|record| record.status == Status::Panic);
    if is_long && (panics || differ && exit(records) != Exit::Success) {
        let Record { day, part, input, .. } = &records[0];
        let file = shlex::try_quote(input).unwrap_or_default();
        console::note(format!(
            "`twisty shrink {day} -p {part} -i {file}` finds a small input with this fault"
        ));
    }
}

/// Tells of failures on standard error, and of each cause once.
#[derive(Default)]
pub struct Failures {
    told: Vec<String>,
}

impl Failures {
    /// Tells of one part's records on one input.
    pub fn tell_all(&mut self, records: &[Record]) {
        for record in records {
            self.tell(record, reference(records));
        }
    }

    /// `reference` is the answer that the record's was held against.
    pub fn tell(&mut self, record: &Record, reference: Option<&str>) {
        let message = cut_short(record.message.as_deref().unwrap_or_default());
        let text = match record.status {
            Status::Ok => return,
            Status::BadInput => format!("{} {message}", paint(BAD, "error:")),
            status => {
                let Record { day, part, variant, input, .. } = record;
                let label = paint(BAD, format!("{}:", status.name()));
                let place = printable(&format!("day {day}, part {part}, {variant}, on {input}"));
                let difference = reference
                    .zip(record.answer.as_deref())
                    .map(|(reference, answer)| difference(reference, answer));
                let is_stored = status == Status::Wrong && record.message.is_none();
                let source = is_stored.then(|| {
                    printable(&format!(
                        "The expected answer is in {}.",
                        paths::name(&answers_name(input.as_ref()))
                    ))
                });
                let details = [message, difference.unwrap_or_default(), source.unwrap_or_default()];
                format!(
                    "{label} {place}\n{}",
                    details
                        .iter()
                        .filter(|text| !text.is_empty())
                        .map(|text| indent(text))
                        .join("\n")
                )
            }
        };
        if !self.told.contains(&text) {
            console::tell(&text);
            self.told.push(text);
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
