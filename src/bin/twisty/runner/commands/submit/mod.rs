//! `twisty submit`

mod vetting;

use std::io::{IsTerminal, stdin};

use serde::Serialize;
use twisty_grids::utils::printable;

use self::vetting::Objection;
use super::selection;
use crate::runner::answers::guesses::{self, Rejection};
use crate::runner::answers::inputs::answers_name;
use crate::runner::answers::report;
use crate::runner::context::{Context, Fallback};
use crate::runner::day::Day;
use crate::runner::project::days;
use crate::runner::project::options::BuildFlags;
use crate::runner::site::calendar;
use crate::runner::site::client::Client;
use crate::runner::site::reply::{Reply, Verdict};
use crate::runner::site::store::Store;
use crate::shell::console::{self, BAD, GOOD, paint};
use crate::shell::exit::{Exit, Fault};

/// Send an answer, if the examples pass, the variants agree and nothing overflows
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
    /// The part [default: the first with no recorded answer]
    #[arg(short, long, value_parser = selection::part)]
    part: Option<u8>,
    /// Send this, and run nothing
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Option<String>,
    /// Do not ask first
    #[arg(short, long)]
    yes: bool,
    /// Send it although an example fails, variants disagree or a check panics
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    build: BuildFlags,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Right,
    Solved,
    Rejected(Rejection),
    Wait,
    HeldBack,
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
    let global = context.global;
    let project = context.project(Fallback::Refuse)?;
    let mut store = Store::open(&project, context.built_in)?;
    store.is_quiet = global.json;
    let day = args.day.or(days::written(&store.user_crate.source()).pop());
    let day =
        store.admit(day.ok_or_else(|| Fault::bad_input("name a day, as in `twisty submit 1`"))?)?;
    let (year, daily) = (store.inputs.year, store.inputs.read(&store.inputs.daily(day)));
    daily.answers_fault.clone().map_or(Ok(()), Err)?;
    let last = day.parts(year);
    let part =
        args.part.or((1..=last).find(|&part| daily.answers.get(part).is_none())).unwrap_or(last);
    if part > last {
        return Err(Fault::bad_input("the last day of an event has one answer"));
    }
    let submission = Submission { store, day, part, json: global.json };
    if let (Some(known), None, false) = (daily.answers.get(part), &args.answer, args.force) {
        let message = "this answer is recorded already; if the site has not seen it, use --force";
        return submission.conclude(Some(known), Status::Solved, message);
    }

    let client = Client::new(year, global.timeout)?;
    let (answer, doubt) = if let Some(answer) = &args.answer {
        (Some(answer.trim().to_owned()), None)
    } else {
        let open = |build: &_| context.open(&project, build);
        vetting::solve(open, args.build.checked_if(true), (day, part), args.force, global)?
    };
    let objection = vetting::objection(
        &submission.store.inputs,
        &daily,
        (day, part),
        answer.as_deref(),
        args.force,
    )?;
    let Some(answer) = answer else {
        return submission.conclude(None, Status::HeldBack, &doubt.unwrap_or_default());
    };
    let (status, message) = match (objection, doubt) {
        (Some(Objection::Solved(message)), _) => (Status::Solved, message),
        (Some(Objection::RuledOut(message)), _) => (Status::HeldBack, message),
        (_, Some(doubt)) if !args.force => {
            (Status::HeldBack, format!("{doubt}; --force sends it all the same"))
        }
        (Some(Objection::Wait(message)), _) => (Status::Wait, message),
        (None, _) if args.yes || submission.confirm(&answer)? => {
            return submission.send(&client, &answer);
        }
        (None, _) => (Status::HeldBack, "you said no".into()),
    };
    submission.conclude(Some(&answer), status, &message)
}

struct Submission {
    store: Store,
    day: Day,
    part: u8,
    json: bool,
}

impl Submission {
    fn confirm(&self, answer: &str) -> Result<bool, Fault> {
        let what = format!("{} for day {}, part {}", printable(answer), self.day, self.part);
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

    fn send(&self, client: &Client, answer: &str) -> Result<Exit, Fault> {
        let Self { store, day, part, .. } = self;
        let Reply { verdict, wait, message } = client.answer(*day, *part, answer)?;
        let status = match verdict {
            Verdict::Right => Status::Right,
            Verdict::Rejected(rejection) => Status::Rejected(rejection),
            Verdict::TooSoon => Status::Wait,
            Verdict::WrongLevel => Status::Solved,
        };
        // The verdict comes first, so that no failure to store it can hide it.
        let mut exit = self.conclude(Some(answer), status, &message)?;
        let rejected =
            if let Verdict::Rejected(how) = verdict { Some((*part, answer, how)) } else { None };
        if let Some(path) =
            guesses::path(&store.inputs, *day).filter(|_| rejected.is_some() || wait.is_some())
        {
            guesses::remember(&path, rejected, wait.map(|seconds| calendar::now() + seconds))?;
        }
        if status == Status::Right {
            store.take_answer(
                &store.path(&answers_name(&store.inputs.daily(*day))),
                *part,
                answer,
            )?;
        }
        // The page now has part 2, or else the answer that was accepted earlier.
        if status == Status::Solved
            || status == Status::Right && *part < day.parts(store.inputs.year)
        {
            match client.page(*day) {
                Ok(page) => exit.raise(store.take_page(&page, *day)?),
                Err(fault) => console::note(format!("{fault}; `twisty fetch {day}` tries again")),
            }
        }
        Ok(exit)
    }

    fn conclude(&self, answer: Option<&str>, status: Status, message: &str) -> Result<Exit, Fault> {
        let (name, style, exit) = match status {
            Status::Right => ("right", GOOD, Exit::Success),
            Status::Solved => ("solved", GOOD, Exit::Success),
            Status::Rejected(rejection) => (rejection.name(), BAD, Exit::Failed),
            Status::Wait => ("wait", BAD, Exit::Failed),
            Status::HeldBack => ("held-back", BAD, Exit::Failed),
        };
        let (year, day, part) = (self.store.inputs.year, self.day, self.part);
        console::print(if self.json {
            console::json(&Line { year, day, part, answer, status: name, message })
        } else {
            let answer = answer.map_or(String::new(), |answer| report::cut_short(answer) + " ");
            format!(
                "Day {day}, part {part}: {answer}{}\n{}",
                paint(style, name),
                printable(message)
            )
        })?;
        Ok(exit)
    }
}
