//! Everything that speaks against sending an answer.

use crate::runner::answers::guesses::Guesses;
use crate::runner::answers::inputs::{Input, Inputs};
use crate::runner::answers::letters;
use crate::runner::answers::record::{Record, Status};
use crate::runner::answers::report::Failures;
use crate::runner::day::Day;
use crate::runner::project::options::Build;
use crate::runner::session::Session;
use crate::runner::site::calendar;
use crate::runner::trial;
use crate::shell::console;
use crate::shell::exit::Fault;
use crate::shell::options::Global;

/// A reason to send nothing.
pub enum Objection {
    Solved(String),
    RuledOut(String),
    Wait(String),
}

/// A part's answer, if it gives one, and any reason to doubt it.
pub fn solve(
    open: impl Fn(&Build) -> Result<Session, Fault>,
    mut build: Build,
    (day, part): (Day, u8),
    force: bool,
    global: &Global,
) -> Result<(Option<String>, Option<String>), Fault> {
    let session = open(&build)?;
    let Some(&solvers) = session.parts(day, Some(part)).first() else {
        return Err(Fault::bad_input(format!("part {part} of day {day} is not written")));
    };
    let tried = trial::run(&session, solvers, &trial::examples(&session, day)?, global)?;
    if tried.is_empty() {
        console::note(format!("no example has an answer for part {part}, so none was checked"));
    }
    let mut daily = session.inputs.read(&session.inputs.daily(day));
    daily.text.as_ref().map_err(Fault::clone)?;
    // A recorded answer that differs is an objection of its own.
    daily.answers.forget(part);
    // The answer itself may take as long as it takes.
    let mut real = vec![session.solve(&solvers[0], &daily, daily.timeout(global))?];
    for other in &solvers[1..] {
        real.push(session.solve(other, &daily, Some(daily.timeout_or_default(global)))?);
    }
    session.cross_check(&mut real);

    let mut failures = Failures::default();
    for record in &tried {
        failures.tell(record, record.expected.as_deref());
    }
    failures.tell_all(&real);
    let fails = |records: &[Record]| records.iter().any(|record| record.status != Status::Ok);
    let doubt = match real[0].status {
        Status::Panic if build.checked => Some("the checked build panics"),
        _ if real[0].answer.is_none() => Some("the solver gave no answer"),
        _ if fails(&tried) => Some("an example fails"),
        _ => fails(&real).then_some("the variants do not all give this answer"),
    };
    if force && build.checked && real[0].status == Status::Panic {
        build = build.without_checks();
        console::note("taking the answer from a release build");
        real[0] = open(&build)?.solve(&solvers[0], &daily, daily.timeout(global))?;
    }
    Ok((real[0].plain_answer().map(str::to_owned), doubt.map(str::to_owned)))
}

/// What is known against an answer without asking the site.
pub fn objection(
    inputs: &Inputs,
    daily: &Input,
    (day, part): (Day, u8),
    answer: Option<&str>,
    force: bool,
) -> Result<Option<Objection>, Fault> {
    let Some(answer) = answer else { return Ok(None) };
    let ruled_out = |message: &str| Ok(Some(Objection::RuledOut(message.into())));
    let is_recorded = |part| daily.answers.get(part).map(|known| letters::same(known, answer));
    if answer.trim().is_empty() {
        return ruled_out("the answer is empty");
    } else if answer.contains(char::is_control) {
        return ruled_out("the answer is not one line of text; read it yourself, and use --answer");
    } else if part == 2 && is_recorded(1) == Some(true) {
        return ruled_out("this is the answer to part 1");
    } else if let Some(message) = Guesses::read(inputs, day)?.objection(part, answer) {
        return ruled_out(&message);
    }
    match is_recorded(part) {
        Some(false) => return ruled_out("another answer is recorded; take it out if it is wrong"),
        Some(true) if !force => {
            return Ok(Some(Objection::Solved("this answer is recorded already".into())));
        }
        _ => {}
    }
    // A wait holds for the user, whichever day earned it.
    let waits = (1..=Day::last_of(inputs.year).0).flat_map(|day| Guesses::read(inputs, Day(day)));
    let left =
        waits.map(|guesses| guesses.wait_until).max().unwrap_or(0).saturating_sub(calendar::now());
    Ok((left > 0).then(|| {
        Objection::Wait(format!("the site asked you to wait, and {} is left", calendar::span(left)))
    }))
}
