//! `twisty submit`

mod candidate;
mod submission;
mod suspicion;
#[cfg(test)]
mod tests;

use std::io::{IsTerminal, stdin};

use serde::Serialize;
use twisty_grids::utils::printable;

use self::candidate::{Candidate, Request};
use self::submission::{Outcome, Status, Submission};
use super::{connection, read, selection};
use crate::runner::context::{Context, Fallback};
use crate::runner::day::Day;
use crate::runner::project::days;
use crate::runner::project::options::BuildFlags;
use crate::runner::store::{Reporting, Store};
use crate::runner::views;
use crate::shell::console::{self, BAD, GOOD, paint};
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

#[derive(Serialize)]
struct Line<'a> {
    year: u32,
    day: Day,
    part: u8,
    answer: Option<&'a str>,
    status: &'a str,
    message: &'a str,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<Exit, Fault> {
    let (project, is_json) = (context.project(Fallback::Refuse)?, context.global.json);
    let (user_crate, mut store) = Store::open(&project, context.built_in)?;
    if is_json {
        store.reporting = Reporting::StandardError;
    }
    let day = args.day.or_else(|| days::written(&user_crate.source()).pop());
    let day =
        store.admit(day.ok_or_else(|| Fault::bad_input("name a day, as in `twisty submit 1`"))?)?;
    let client = connection::open(&user_crate, &store, context.global)?;
    let mut submission = Submission::new(&store, &client, day, args.force);
    let part = submission.choose_part(args.part)?;
    let has_taken_page =
        submission.page.as_ref().map(|page| store.take_puzzle(page, day)).transpose()?.is_some();
    let candidate = if let Some(answer) = &args.answer {
        Candidate { answer: Some(answer.trim().into()), ..Candidate::default() }
    } else {
        let session = context.open(&project, &args.build.checked_if(true))?;
        candidate::solve(
            context,
            &session,
            Request { day, part, runs_tests: !args.no_tests, force: args.force },
        )?
    };
    let confirm = |answer: &str| if args.yes { Ok(true) } else { ask(answer, day, part) };
    let outcome = submission.submit(part, &candidate, confirm)?;

    let year = store.inputs.year;
    let exit = print(&outcome, (year, day, part), candidate.answer.as_deref(), is_json)?;
    outcome
        .unsaved
        .map_or(Ok(()), |fault| Err(fault.during("the site's verdict was not stored")))?;
    if exit == Exit::Success {
        for (example, has_passed) in &candidate.unconfirmed {
            store.settle_example(day, example, part, *has_passed)?;
        }
    }
    let is_first_star = outcome.status == Status::Right && part == 1;
    if is_first_star && day.parts(year) == 1 {
        console::note(
            "the last day's second star is claimed on its page, once you have all the others",
        );
        return Ok(exit);
    } else if is_first_star && let Err(fault) = submission.look_at_page() {
        console::note(format!("{fault}; `twisty fetch {day}` gets part 2"));
    }
    if let Some(page) = submission.page.as_ref().filter(|_| is_first_star || !has_taken_page) {
        store.take_puzzle(page, day)?;
        if is_first_star && page.parts == 2 && !is_json {
            console::print("")?;
            read::show(page, Some(2))?;
        }
    }
    Ok(exit)
}

fn ask(answer: &str, day: Day, part: u8) -> Result<bool, Fault> {
    let what = format!("{} for day {day}, part {part}", printable(answer));
    if !stdin().is_terminal() {
        return Err(Fault::bad_input(format!(
            "there is no terminal to ask in; --yes sends {what}"
        )));
    }
    console::relay(format!("Send {what}? [y/N] ").as_bytes());
    let mut reply = String::new();
    stdin().read_line(&mut reply)?;
    Ok(["y", "yes"].contains(&reply.trim().to_lowercase().as_str()))
}

fn print(
    outcome: &Outcome,
    (year, day, part): (u32, Day, u8),
    answer: Option<&str>,
    is_json: bool,
) -> Result<Exit, Fault> {
    let (status, exit) = match outcome.status {
        Status::Right => ("right", Exit::Success),
        Status::Solved => ("solved", Exit::Success),
        Status::Rejected(rejection) => (rejection.name(), Exit::Failed),
        Status::Wait => ("wait", Exit::Failed),
        Status::HeldBack => ("held-back", Exit::Failed),
    };
    let message = &outcome.message;
    console::print(if is_json {
        console::json(&Line { year, day, part, answer, status, message })
    } else {
        let answer = answer.map_or(String::new(), |answer| views::cut_short(answer) + " ");
        let status = paint(if exit == Exit::Success { GOOD } else { BAD }, status);
        format!("Day {day}, part {part}: {answer}{status}\n{}", views::cut_short(message))
    })?;
    Ok(exit)
}
