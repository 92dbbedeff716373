//! `twisty check`

mod recording;
mod tally;

use itertools::Itertools;

use self::tally::Tally;
use super::headings::YearHeadings;
use super::selection::Selection;
use crate::runner::context::{Context, Fallback};
use crate::runner::day::Day;
use crate::runner::inputs::input::{Input, padded_twin};
use crate::runner::ledger::answers_name;
use crate::runner::project::options::BuildFlags;
use crate::runner::session::{Options, Session};
use crate::runner::solver::record::{Record, Status};
use crate::runner::views;
use crate::runner::worker::program::Solver;
use crate::runner::{advice, unit_tests, watcher};
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;
use crate::shell::{console, paths};

/// Run every variant on every input that has expected answers
///
/// An input's answers are in the .toml file of the same name, as `part1 = 11` and `part2 = "text"`.
/// Examples live in input/YEAR/examples/dayN/. The build is a release build, or a checked one with
/// --record.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty check
  twisty check 1-10 --tests
  twisty check --examples
  twisty check 13 --record")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Check only the examples, as in CI, where the daily inputs are absent
    #[arg(long)]
    examples: bool,
    /// Also run each day's unit tests
    #[arg(long)]
    tests: bool,
    /// Store the daily input's answers where all variants agree and none is stored yet
    #[arg(long, conflicts_with_all = ["variant", "examples"])]
    record: bool,
    /// Check again whenever a source or input file changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    build: BuildFlags,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<Exit, Fault> {
    // An expected answer judges a release build, but nothing judges an answer that is recorded.
    let (locate, build) = (|| context.years(Fallback::Refuse), args.build.checked_if(args.record));
    if args.watch {
        return watcher::repeat(&locate()?.projects, None, |_| {
            let (sessions, exit) = Context::sessions(&locate()?, |it| context.rebuild(it, &build))?;
            check(args, context.global, &sessions, exit)
        });
    }
    let (sessions, exit) = Context::sessions(&locate()?, |it| context.open(it, &build))?;
    check(args, context.global, &sessions, exit)
}

fn check(
    args: &Args,
    global: &Global,
    sessions: &[Session],
    mut exit: Exit,
) -> Result<Exit, Fault> {
    if sessions.iter().any(|session| session.inputs.are_built_in()) {
        return Err(Fault::failed(
            "nothing to check: there is no crate of solutions here, and no input/ folder. Run twisty \
             in your crate, or make one with `twisty init`",
        ));
    }
    exit.raise(args.selection.validate(sessions, |session| accountable_parts(args, session))?);
    let (mut tally, mut years) = (Tally::new(global.json), YearHeadings::new(global));
    let mut first_folder = None;
    for session in sessions {
        let days = args.selection.days_among(&accountable_parts(args, session));
        let Some(&first) = days.first() else { continue };
        first_folder
            .get_or_insert_with(|| session.inputs.path(&session.inputs.examples_folder(first)));
        years.show(session)?;
        match (Check { args, global, session, tally: &mut tally }).year(&days) {
            Err(fault) if !fault.is_interruption() => exit.raise(fault.report()),
            outcome => exit.raise(outcome?),
        }
    }
    if let (false, Some(Some(folder)), Exit::Success) = (tally.has_run(), first_folder, exit) {
        let folder = paths::name(&folder);
        return Err(Fault::failed(format!(
            "nothing to check: no input has expected answers. Put an example in {folder}/sample.txt and \
             `part1 = ANSWER` in sample.toml beside it, or store the daily answers with --record"
        )));
    }
    tally.print_summary(exit)?;
    Ok(exit)
}

/// The parts that have a solver, and those of days that have only answers.
fn accountable_parts(args: &Args, session: &Session) -> Vec<(Day, u8)> {
    let inputs = &session.inputs;
    let has_files = |&day: &Day| {
        let examples = inputs.example_files(day).map_or(true, |files| !files.is_empty());
        args.selection.variant.is_empty() && (examples || !args.examples && inputs.has_ledger(day))
    };
    let on_file = Day::all().filter(has_files).cartesian_product([1, 2]);
    session.written_parts().into_iter().chain(on_file).collect()
}

struct Check<'a> {
    args: &'a Args,
    global: &'a Global,
    session: &'a Session,
    tally: &'a mut Tally,
}

impl Check<'_> {
    fn year(&mut self, days: &[Day]) -> Result<Exit, Fault> {
        let (Args { selection, tests, .. }, session) = (self.args, self.session);
        let tests = if *tests {
            unit_tests::run(session, days, selection.part, self.global.timeout)?
        } else {
            Vec::new()
        };
        let mut exit = Exit::Success;
        for &day in days {
            let own_tests = tests.iter().filter(|test| test.day == day).collect_vec();
            exit.raise(self.tally.add_tests(&own_tests)?);
            let has_failed_test = own_tests.iter().any(|test| test.status != Status::Ok);
            exit.raise(self.day(day, has_failed_test)?);
        }
        if !self.args.tests && unit_tests::are_written(session, days) {
            let year = session.worker.year;
            console::note(format!(
                "the days of {year} also have unit tests; `twisty check --tests` runs them"
            ));
        }
        Ok(exit)
    }

    fn day(&mut self, day: Day, has_failed_test: bool) -> Result<Exit, Fault> {
        let (Args { selection, record, .. }, inputs) = (self.args, &self.session.inputs);
        let (examples, daily) = (inputs.examples(day)?, self.daily(day));
        let mut exit = Exit::Success;
        for input in examples.iter().chain(&daily) {
            exit.raise(input.report_answers_fault());
        }
        for example in examples.iter().filter(|it| it.text.is_ok() && it.answers_fault.is_none()) {
            if !example.has_answer(1) && !example.has_answer(2) {
                let file = paths::name(&answers_name(&example.path));
                console::note(format!("{} is not checked: {file} has no answer", example.name));
            }
        }
        let are_files_sound = exit == Exit::Success;

        let parts = selection.solvers(self.session, day);
        for part in [1, 2].into_iter().filter(|&part| selection.has_part(part)) {
            let cases = examples.iter().flat_map(|example| example.cases(part)).collect_vec();
            let daily_cases = daily.iter().flat_map(|daily| daily.cases(part)).collect_vec();
            let Some(solvers) = parts.iter().find(|solvers| solvers[0].part == part) else {
                for input in
                    cases.iter().chain(&daily_cases).filter(|_| selection.variant.is_empty())
                {
                    exit.raise(self.report_missing_solver(day, part, input)?);
                }
                continue;
            };
            let (mut have_examples_passed, mut is_accounted_for) =
                (are_files_sound && !has_failed_test, !cases.is_empty() || !daily_cases.is_empty());
            for input in cases.iter().chain(&daily_cases) {
                let verdict = views::exit(&self.part(solvers, input)?);
                have_examples_passed &= verdict == Exit::Success;
                exit.raise(verdict);
            }
            let is_unknown =
                |it: &&Input| it.answers_fault.is_none() && it.ledger.expected(part).is_none();
            if let Some(daily) = daily.as_ref().filter(|_| *record).filter(is_unknown) {
                let records = self.part(solvers, daily)?;
                exit.raise(recording::store(&records, have_examples_passed, &daily.path));
                is_accounted_for = true;
            }
            if !is_accounted_for {
                self.tally.add_unchecked(day, part)?;
            }
        }
        Ok(exit)
    }

    /// The daily input, if there is a reason to read it.
    fn daily(&self, day: Day) -> Option<Input> {
        let (inputs, name) = (&self.session.inputs, self.session.inputs.daily(day));
        let answers = inputs.path(&answers_name(&name)).filter(|_| !self.args.examples)?;
        if let Some(twin) = padded_twin(&answers).filter(|_| !answers.exists()) {
            let [twin, answers] = [twin, answers].map(|path| paths::name(&path));
            console::note(format!("{twin} is not checked: rename it to {answers}"));
        }
        (self.args.record || inputs.has_ledger(day)).then(|| inputs.read(&name))
    }

    /// Runs one part's variants on one input, and reports on them.
    fn part(&mut self, solvers: &[Solver], input: &Input) -> Result<Vec<Record>, Fault> {
        let options = Options::within(input.timeout_or_default(self.global));
        let records = self.session.solve_all(solvers, input, options)?;
        self.tally.add(&records)?;
        advice::give(self.session, solvers, input, &records)?;
        Ok(records)
    }

    fn report_missing_solver(&mut self, day: Day, part: u8, input: &Input) -> Result<Exit, Fault> {
        let solver = Solver { day, part, variant: "default".into(), id: String::new() };
        let message = format!(
            "this part has an expected answer but no solver; write #[aoc(day{day}, part{part})], and \
             see that its module has a `mod` line"
        );
        let record =
            Record::new(self.session.worker.year, &solver, input).failing(Status::Error, message);
        self.tally.add(&[record])?;
        Ok(Exit::Failed)
    }
}
