//! `twisty check --record`

use std::path::Path;

use crate::runner::ledger::answers::AnswerFile;
use crate::runner::ledger::answers_name;
use crate::runner::solver::record::{Record, Status};
use crate::runner::views;
use crate::shell::exit::Exit;
use crate::shell::{console, paths};

/// Stores the answer in one part's records on the input at `path`, unless there is a reason to
/// doubt it.
pub fn store(records: &[Record], have_examples_passed: bool, path: &Path) -> Exit {
    let Record { day, part, .. } = records[0];
    let refuse = |reason: &str| {
        console::note(format!("did not record day {day}, part {part}: {reason}"));
        views::exit(records).max(Exit::Failed)
    };
    let answer = match records.iter().find(|record| record.status != Status::Ok) {
        Some(record) if record.status == Status::Wrong => {
            return refuse("its answer is known to be wrong");
        }
        Some(_) if records.len() == 1 => return refuse("it gave no answer"),
        Some(_) => return refuse("its variants must all give one answer"),
        None if !have_examples_passed => return refuse("its examples must pass first"),
        None => records[0].answer.as_deref().unwrap_or_default(),
    };
    if answer.trim().is_empty() {
        return refuse("its answer is empty");
    }
    let path = answers_name(path);
    let stored = AnswerFile::update(&path, |file| {
        // Another command may have stored one meanwhile.
        if file.before.get(part).is_none() {
            file.set(part, answer);
        }
    });
    if let Ok(true) = stored {
        let shown = if answer.contains('\n') { String::new() } else { format!(": {answer}") };
        console::note(format!("recorded day {day}, part {part} in {}{shown}", paths::name(&path)));
    }
    stored.err().map(|fault| fault.report()).unwrap_or_default()
}
