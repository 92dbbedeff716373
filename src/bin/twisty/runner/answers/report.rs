//! The parts of a report for people that `run`, `check` and `compare` share.

use itertools::Itertools;
use similar::{Algorithm, DiffTag};
use twisty_grids::utils::printable;

use super::inputs::answers_name;
use super::record::{Record, Status};
use crate::shell::console::{self, BAD, BOLD, GOOD, paint};

/// Longer answers get lines of their own.
const INLINE_WIDTH: usize = 60;
/// The most lines of a difference that are shown.
const DIFF_LINES: usize = 60;

pub fn heading(record: &Record) -> String {
    paint(BOLD, format!("Day {}, part {}", record.day, record.part))
}

pub fn fits_a_line(answer: &str) -> bool {
    !answer.contains('\n') && answer.chars().count() <= INLINE_WIDTH
}

fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_owned()).join("\n")
}

/// The answer that one part's records were held against: the expected one, or the first given.
pub fn reference(records: &[Record]) -> Option<&str> {
    let first_answer = records.iter().find_map(|record| record.answer.as_deref());
    records.first()?.expected.as_deref().or(first_answer)
}

/// Tells of failures on standard error, and of each cause once.
#[derive(Default)]
pub struct Failures {
    told: Vec<String>,
}

impl Failures {
    /// `reference` is the answer that the record's was held against.
    pub fn tell(&mut self, record: &Record, reference: Option<&str>) {
        let message = printable(record.message.as_deref().unwrap_or_default());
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
                    printable(&format!("The expected answer is in {}.", answers_name(input)))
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
                lines.extend(old[removed].iter().map(|line| format!("  {line}")));
            } else {
                lines.extend(old[removed].iter().map(|line| paint(GOOD, format!("- {line}"))));
                lines.extend(new[added].iter().map(|line| paint(BAD, format!("+ {line}"))));
            }
        }
    }
    let more = lines
        .len()
        .checked_sub(DIFF_LINES + 1)
        .map(|left| format!("… and {} more lines", left + 1));
    lines.into_iter().take(DIFF_LINES).chain(more).join("\n")
}
