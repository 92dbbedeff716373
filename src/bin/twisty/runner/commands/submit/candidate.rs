//! Getting the answer that is to be sent, with any reason to doubt the code that gave it.

use crate::runner::commands::selection::is_named;
use crate::runner::day::Day;
use crate::runner::exercise::{Event, Options, PartReport, Policy, Trial, exercise};
use crate::runner::ledger::letters;
use crate::runner::solver::{Record, Solver, Status};
use crate::runner::store::Store;
use crate::runner::unit_tests::UnitTests;
use crate::runner::year::Year;
use crate::runner::{advice, views};
use crate::shell::exit::Fault;
use crate::shell::variant;

#[derive(Default)]
pub struct Candidate {
    /// As it would be typed. `None` if the solver gave none.
    pub answer: Option<String>,
    /// A reason to hold it back, unless the user insists.
    pub doubt: Option<&'static str>,
    /// What part 1's solver gives, where that is the only way to know part 1's answer.
    pub first_part: Option<String>,
    /// How the examples went, if the answer is a solver's.
    pub examples: Option<Vec<Trial>>,
}

fn typed(record: &Record) -> Option<String> {
    record.answer.as_deref().map(letters::typed)
}

/// A part's solvers, or only the one `variant`. The first gives the answer.
fn chosen(year: &Year, day: Day, part: u8, variant: Option<&str>) -> Result<Vec<Solver>, Fault> {
    let all = year.part(day, part);
    if all.is_empty() {
        return Err(
            year.unwritten(|it| it == day, &format!("part {part} of day {day} is not written"))
        );
    }
    let Some(name) = variant else { return Ok(all) };
    let named = all.iter().find(|solver| is_named(solver, name, &all)).cloned();
    Ok(vec![named.ok_or_else(|| variant::unknown(name, all.into_iter().map(|it| it.variant)))?])
}

/// Runs a part on its examples, its unit tests and the daily input.
pub fn solve(
    store: &Store<'_>,
    part: u8,
    variant: Option<&str>,
    runs_tests: bool,
    force: bool,
) -> Result<Candidate, Fault> {
    let (year, day, daily) = (&store.year.clone().compile()?, store.day, store.daily()?);
    let solvers = chosen(year, day, part, variant)?;
    // The ledger's word on the answer is weighed later, among the objections.
    let mut input = daily.with_text(&daily.text.clone()?);
    input.ledger.answers.cases.clone_from(&daily.ledger.answers.cases);
    let tests = if runs_tests { UnitTests::if_any(year, day, Some(part))? } else { None };
    let policy = Policy {
        examples: true,
        tests: tests.as_ref(),
        overlaps_tests: false,
        input: Some(&input),
        solvers_for_input: &|part| part.solvers.len(),
        options: Options { is_patient: true, must_be_steady: true, ..Options::default() },
    };
    let mut report = exercise(year, day, vec![solvers], &policy, &|event| {
        match event {
            Event::Example(trial) | Event::RealInput(trial) => advice::explain(year, trial)?,
            Event::Tests(records) => views::explain_tests(&year.reporter, records),
            Event::ExamplesDone(_) => {}
        }
        Ok(())
    })?;
    let doubt = report.doubt(year, &report.parts[0]);
    let PartReport { examples, real, .. } = report.parts.remove(0);
    if examples.is_empty() && report.tests.is_empty() {
        year.reporter
            .note(format!("no example has an answer for part {part}, so none was checked"));
    }
    let mut real = real.expect("the policy runs the input");
    if !real.disagreement().is_empty() {
        year.reporter
            .note("`submit --variant NAME` sends the answer of the variant that you trust");
    }
    let mut record = real.records.remove(0);
    if force && year.build.checked && record.status == Status::Panic {
        year.reporter.note("taking the answer from a release build");
        let mut release = store.year.clone();
        release.build.checked = false;
        let solvers = chosen(&release.compile()?, day, part, variant)?;
        record = solvers[0].solve_quietly(&input, year.given_timeout(&input))?;
    }
    let needs_first_part = part == 2 && daily.ledger.expected(1).is_none() && !force;
    let first_part = year.part(day, 1).into_iter().next().filter(|_| needs_first_part);
    let first_part =
        first_part.map(|it| it.solve_quietly(&input, Some(year.time_limit(&input)))).transpose()?;
    Ok(Candidate {
        answer: typed(&record),
        doubt,
        first_part: first_part.as_ref().and_then(typed),
        examples: Some(examples),
    })
}
