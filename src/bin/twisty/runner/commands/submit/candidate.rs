//! Getting the answer that is to be sent, with every reason to doubt the code that gave it.

use crate::runner::context::Context;
use crate::runner::day::Day;
use crate::runner::inputs::input::Input;
use crate::runner::session::{Options, Session};
use crate::runner::solver::record::Status;
use crate::runner::views::Failures;
use crate::runner::{trial, unit_tests};
use crate::shell::console;
use crate::shell::exit::Fault;

#[derive(Default)]
pub struct Candidate {
    /// As it would be typed. `None` if the solver gave none.
    pub answer: Option<String>,
    /// A reason to hold it back, unless the user insists.
    pub doubt: Option<&'static str>,
    /// What part 1's solver gives, where that is the only way to know part 1's answer.
    pub first_part: Option<String>,
    /// The unconfirmed examples, each with whether the solver passed it.
    pub unconfirmed: Vec<(Input, bool)>,
}

#[derive(Clone, Copy)]
pub struct Request {
    pub day: Day,
    pub part: u8,
    pub runs_tests: bool,
    pub force: bool,
}

/// Runs a part on its examples, its unit tests and the daily input.
pub fn solve(
    context: &Context<'_>,
    session: &Session,
    request: Request,
) -> Result<Candidate, Fault> {
    let (Request { day, part, .. }, global) = (request, context.global);
    let Some(&solvers) = session.parts(day, Some(part)).first() else {
        return Err(Fault::bad_input(format!("part {part} of day {day} is not written")));
    };
    let daily = session.inputs.read(&session.inputs.daily(day));
    daily.text.as_ref().map_err(Fault::clone)?;
    let mut failures = Failures::default();
    let trials = trial::run(session, solvers, &trial::examples(session, day)?, global)?;
    for trial in &trials {
        trial.report(session, solvers, &mut failures)?;
    }
    let has_tests = request.runs_tests && unit_tests::may_exist(session, day);
    let tests = if has_tests {
        unit_tests::run(session, &[day], Some(part), global.timeout)?
    } else {
        Vec::new()
    };
    tests.iter().for_each(unit_tests::TestRecord::report);
    if trials.is_empty() && tests.is_empty() {
        console::note(format!("no example has an answer for part {part}, so none was checked"));
    }

    // What the ledger says of the answer is weighed later. The first variant has no time limit.
    let (input, unlimited) = (daily.without_answers(), Options::within(daily.timeout(global)));
    let mut first = session.solve(&solvers[0], &input, unlimited)?;
    let limited = Options::within(daily.timeout_or_default(global));
    let peer = Some(&first).filter(|first| first.status == Status::Ok);
    let others = session.solve_all(&solvers[1..], &input, Options { peer, ..limited })?;
    failures.report_all(&[std::slice::from_ref(&first), &others].concat());

    let has_panicked = session.build.checked && first.status == Status::Panic;
    let doubts = [
        (has_panicked, "the checked build panics"),
        (first.answer.is_none(), "the solver gave no answer"),
        (trials.iter().any(|trial| !trial.has_passed()), "an example fails"),
        (
            tests.iter().any(|test| test.test.is_none()),
            "the unit tests do not compile (--no-tests skips them)",
        ),
        (tests.iter().any(|test| test.status != Status::Ok), "a unit test fails"),
        (
            others.iter().any(|record| record.status != Status::Ok),
            "the variants do not all give this answer",
        ),
    ];
    if has_panicked && request.force {
        console::note("taking the answer from a release build");
        first = context.open(&session.project, &session.build.without_checks())?.solve(
            &solvers[0],
            &input,
            unlimited,
        )?;
    }
    let needs_first_part = part == 2 && daily.ledger.expected(1).is_none() && !request.force;
    let first_part = session.parts(day, Some(1)).pop().filter(|_| needs_first_part);
    let first_part = first_part
        .map(|it| session.solve(&it[0], &input, Options { is_quiet: true, ..limited }))
        .transpose()?;
    let unconfirmed = trials.into_iter().filter(trial::Trial::is_unconfirmed);
    Ok(Candidate {
        answer: first.plain_answer().map(|answer| answer.trim().into()),
        doubt: doubts.into_iter().find_map(|(applies, doubt)| applies.then_some(doubt)),
        first_part: first_part.and_then(|record| Some(record.plain_answer()?.trim().into())),
        unconfirmed: unconfirmed
            .map(|it| (it.example, it.records[0].status == Status::Ok))
            .collect(),
    })
}
