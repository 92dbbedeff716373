//! Trying a part on its examples, as `watch` and `submit` do before they trust its answer.

use super::answers::inputs::Input;
use super::answers::record::Record;
use super::day::Day;
use super::session::Session;
use super::worker::program::Solver;
use crate::shell::exit::Fault;
use crate::shell::options::Global;

/// A day's examples. One whose answers cannot be read is an error, as it might have failed.
pub fn examples(session: &Session, day: Day) -> Result<Vec<Input>, Fault> {
    let read = |name: &std::path::PathBuf| {
        let mut example = session.inputs.read(name);
        example.answers_fault.take().map_or(Ok(example), Err)
    };
    session.inputs.examples(day)?.iter().map(read).collect()
}

/// Runs every one of a part's solvers on each example that has an answer for that part.
pub fn run(
    session: &Session,
    solvers: &[Solver],
    examples: &[Input],
    global: &Global,
) -> Result<Vec<Record>, Fault> {
    let mut records = Vec::new();
    for example in examples.iter().filter(|it| it.answers.get(solvers[0].part).is_some()) {
        records.extend(session.solve_all(solvers, example, example.timeout_or_default(global))?);
    }
    Ok(records)
}
