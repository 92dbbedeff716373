//! `twisty submit`

mod candidate;
mod objection;

use twisty_grids::utils::printable;

use self::candidate::Candidate;
use self::objection::{Facts, objection};
use super::{read, selection};
use crate::runner::context::Context;
use crate::runner::day::Day;
use crate::runner::project::BuildFlags;
use crate::runner::reporter::object;
use crate::runner::site::reply::{Reply, Verdict};
use crate::runner::site::{Site, calendar};
use crate::runner::store::Store;
use crate::runner::store::account::Account;
use crate::runner::views;
use crate::runner::year::Year;
use crate::shell::console::{BAD, GOOD, paint, word};
use crate::shell::exit::{Exit, Fault};
use crate::shell::lock::Lock;

/// Send an answer, if the examples and tests pass, the variants agree and nothing overflows
///
/// An answer that the site has ruled out is never sent. A right one is recorded.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty submit
  twisty submit 5 --variant Naive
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
    /// Send this variant's answer, and run no other variant
    #[arg(long, value_name = "NAME", conflicts_with = "answer")]
    variant: Option<String>,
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
    let year = context.year(&args.build.checked_if(true))?;
    let day = args.day.or(year.latest_day()?);
    let day = day.ok_or_else(|| Fault::bad_input("name a day, as in `twisty submit 1`"))?;
    let store = Store::for_site(&year, day)?;
    submit(args, &store, &store.connect()?)
}

pub(super) fn submit(args: &Args, store: &Store<'_>, site: &Site) -> Result<(), Fault> {
    let (Year { number: year, reporter, .. }, day) = (store.year, store.day);
    // A second `submit` for the day waits, and then sees what this one stored.
    let _lock = Lock::acquire(&store.daily_path().with_extension("submit"))?;
    store.daily()?.content_fault().map_or(Ok(()), Err)?;
    let mut account = Account::new(store, site);
    let part = choose_part(args.part, day.parts(*year), &mut account)?;
    let candidate = match &args.answer {
        Some(answer) => Candidate { answer: Some(answer.trim().into()), ..Candidate::default() },
        None => candidate::solve(store, part, args.variant.as_deref(), !args.no_tests, args.force)?,
    };
    let (status, message) = decide(args, store, &mut account, part, &candidate)?;

    let (answer, is_accepted) =
        (&candidate.answer, matches!(status, Verdict::Right | Verdict::Solved));
    reporter.json(&object!(year, day, part, answer, status, message));
    let answer = answer.as_ref().map_or(String::new(), |answer| views::cut_short(answer) + " ");
    let verdict = paint(if is_accepted { GOOD } else { BAD }, word(status));
    reporter
        .text(format!("Day {day}, part {part}: {answer}{verdict}\n{}", views::cut_short(&message)));
    if let Verdict::Rejected(_) = status {
        let variant = args.variant.as_ref().map_or(String::new(), |it| format!(" --variant {it}"));
        reporter.aside(format!(
            "If you have another solution, `twisty shrink {day} -p {part}{variant}{} --with 'PROGRAM {{}}'` finds a \
             small input on which the two differ.",
            store.year.flag
        ));
    }
    if !is_accepted {
        reporter.raise(Exit::Failed);
        return Ok(());
    }
    for trial in candidate.examples.iter().flatten().filter(|trial| trial.first().unconfirmed) {
        store.settle_example(&trial.input, part, trial.first().is_ok())?;
    }
    if status == Verdict::Solved {
        // The files may have been put back to how they were before the star.
        account.store_stars(candidate.examples.is_some())?;
    } else if day.parts(*year) == 1 {
        reporter.note("this day's second star is claimed on its page, once you have the others");
    } else if let Some(Err(fault)) = (part == 1).then(|| account.look_at_page()) {
        reporter.note(format!("{fault}; `twisty fetch {day}` gets part 2"));
    } else if let Some(page) = account.page.filter(|page| part == 1 && page.parts == 2) {
        reporter.text(format!("\n{}", read::render(&page, Some(2))));
    }
    Ok(())
}

/// The part asked for, or else the first with no star. The site settles what the files leave open.
fn choose_part(asked: Option<u8>, last: u8, account: &mut Account<'_>) -> Result<u8, Fault> {
    if asked.is_some_and(|part| part > last) {
        return Err(Fault::bad_input("the last day of an event has one answer"));
    }
    let ledger = account.daily()?.ledger;
    if ledger.guesses.all().next().is_some() {
        account.log_in()?;
    }
    if (1..=last).any(|part| ledger.hints_at_star(part)) {
        account.look_at_page()?;
    }
    let ledger = account.daily()?.ledger;
    Ok(asked.or((1..=last).find(|&part| ledger.star(part).is_none())).unwrap_or(last))
}

/// Sends the candidate's answer, unless there is an objection or the user says no.
fn decide(
    args: &Args,
    store: &Store<'_>,
    account: &mut Account<'_>,
    part: u8,
    candidate: &Candidate,
) -> Result<(Verdict, String), Fault> {
    let (Year { inputs, reporter, .. }, day) = (store.year, store.day);
    let objection = |account: &Account<'_>| {
        // The site's wait holds for every day.
        let days = Day::all().filter(|&day| inputs.has_ledger(day));
        let wait_until = days.map(|day| inputs.daily(day).ledger.guesses.wait_until).max();
        Ok::<_, Fault>(objection(&Facts {
            part,
            candidate,
            daily: account.daily()?,
            page: account.page.as_ref(),
            examples: inputs.examples(day)?,
            saved_page: inputs.page(day).ok().flatten().unwrap_or_default(),
            wait: wait_until.unwrap_or(0).saturating_sub(calendar::now()),
            force: args.force,
        }))
    };
    // The site is not asked who we are for an answer that would not be sent anyway.
    if objection(account)?.is_none() {
        account.log_in()?;
    }
    if let Some(objection) = objection(account)? {
        return Ok(objection);
    }
    let answer = candidate.answer.as_deref().unwrap_or_default();
    let what = format!("{} for day {day}, part {part}", printable(answer));
    let is_confirmed = if args.yes { Some(true) } else { reporter.ask(&format!("Send {what}?")) };
    let no_terminal = format!("there is no terminal to ask in; --yes sends {what}");
    if !is_confirmed.ok_or(Fault::bad_input(no_terminal))? {
        return Ok((Verdict::HeldBack, "you said no".into()));
    }
    let Reply { verdict, message, .. } =
        account.send(part, answer, candidate.examples.is_some())?;
    if verdict != Verdict::HeldBack {
        return Ok((verdict, message));
    }
    let cause = "the site did not judge the answer, and only its page can say why";
    account.look_at_page().map_err(|fault| fault.during(cause))?;
    Ok(objection(account)?.unwrap_or((verdict, message)))
}
