//! `twisty submit`

mod candidate;
mod submission;
mod suspicion;
#[cfg(test)]
mod tests;

use twisty_grids::utils::printable;

use self::candidate::Candidate;
use self::submission::{Outcome, Status, Submission};
use super::{read, selection};
use crate::runner::context::Context;
use crate::runner::day::Day;
use crate::runner::project::BuildFlags;
use crate::runner::reporter::object;
use crate::runner::store::Store;
use crate::runner::views;
use crate::shell::console::{BAD, GOOD, paint};
use crate::shell::exit::{Exit, Fault};

/// Send an answer, if the examples and tests pass, the variants agree and nothing overflows
///
/// An answer that the site has ruled out is never sent. A right one is recorded.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty submit
  twisty submit 5 -p 2 --answer 1234")]
pub struct Args {
    /// The day, as 5 or day5 [default: the latest]
    day: Option<Day>,
    /// The part [default: the first that the site has not accepted]
    #[arg(short, long, value_parser = selection::part)]
    part: Option<u8>,
    /// Send this, and run nothing
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Option<String>,
    /// Do not ask first
    #[arg(short, long)]
    yes: bool,
    /// Do not run the day's unit tests
    #[arg(long)]
    no_tests: bool,
    /// Send it although a check fails or the answer looks like a slip
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    build: BuildFlags,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<(), Fault> {
    let (year, reporter) = (context.year(&args.build.checked_if(true))?, &context.reporter);
    let day = args
        .day
        .or(year.latest_day()?)
        .ok_or_else(|| Fault::bad_input("name a day, as in `twisty submit 1`"))?;
    let store = Store::for_site(&year, day)?;
    let client = store.connect()?;
    let mut submission = Submission::new(&store, &client, args.force);
    let part = submission.choose_part(args.part)?;
    let has_taken_page =
        submission.page.as_ref().map(|page| store.take_puzzle(page)).transpose()?.is_some();
    let candidate = match &args.answer {
        Some(answer) => Candidate { answer: Some(answer.trim().into()), ..Candidate::default() },
        None => candidate::solve(&store, part, !args.no_tests, args.force)?,
    };
    let confirm = |answer: &str| {
        let what = format!("{} for day {day}, part {part}", printable(answer));
        let reply = if args.yes { Some(true) } else { reporter.ask(&format!("Send {what}?")) };
        reply.ok_or_else(|| {
            Fault::bad_input(format!("there is no terminal to ask in; --yes sends {what}"))
        })
    };
    let outcome = submission.submit(part, &candidate, confirm)?;

    let exit = show(&store, &outcome, part, candidate.answer.as_deref());
    outcome
        .unsaved
        .map_or(Ok(()), |fault| Err(fault.during("the site's verdict was not stored")))?;
    for trial in candidate
        .examples
        .iter()
        .flatten()
        .filter(|it| exit == Exit::Success && it.first().unconfirmed)
    {
        store.settle_example(&trial.input, part, trial.first().is_ok())?;
    }
    let is_first_star = outcome.status == Status::Right && part == 1;
    if is_first_star && day.parts(year.number) == 1 {
        reporter.note(
            "the last day's second star is claimed on its page, once you have all the others",
        );
        return Ok(());
    } else if is_first_star && let Err(fault) = submission.look_at_page() {
        reporter.note(format!("{fault}; `twisty fetch {day}` gets part 2"));
    }
    if let Some(page) = submission.page.as_ref().filter(|_| is_first_star || !has_taken_page) {
        store.take_puzzle(page)?;
        if is_first_star && page.parts == 2 {
            reporter.text(format!("\n{}", read::render(page, Some(2))));
        }
    }
    Ok(())
}

fn show(store: &Store<'_>, outcome: &Outcome, part: u8, answer: Option<&str>) -> Exit {
    let (status, exit) = match outcome.status {
        Status::Right => ("right", Exit::Success),
        Status::Solved => ("solved", Exit::Success),
        Status::Rejected(rejection) => (rejection.name(), Exit::Failed),
        Status::Wait => ("wait", Exit::Failed),
        Status::HeldBack => ("held-back", Exit::Failed),
    };
    let (reporter, year, day, message) =
        (&store.year.reporter, store.year.number, store.day, &outcome.message);
    reporter.json(&object!(year, day, part, answer, status, message));
    let answer = answer.map_or(String::new(), |answer| views::cut_short(answer) + " ");
    let status = paint(if exit == Exit::Success { GOOD } else { BAD }, status);
    reporter
        .text(format!("Day {day}, part {part}: {answer}{status}\n{}", views::cut_short(message)));
    reporter.raise(exit);
    exit
}
