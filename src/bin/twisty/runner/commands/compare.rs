//! `twisty compare`

use std::time::Duration;

use itertools::Itertools;
use twisty_grids::utils::printable;

use super::selection::{Selection, Source};
use crate::runner::advice;
use crate::runner::context::{Context, Fallback};
use crate::runner::project::options::BuildFlags;
use crate::runner::session::Options;
use crate::runner::solver::measure::Subject;
use crate::runner::solver::record::{Record, Status};
use crate::runner::views::table::{self, Table};
use crate::runner::views::{self, Failures};
use crate::shell::console::{self, BAD, GOOD, paint};
use crate::shell::exit::{Exit, Fault};
use crate::shell::progress::Progress;

/// How long each variant is repeated.
const TIME: Duration = Duration::from_millis(300);

/// Run every variant on one input, say whether they agree, and time them
///
/// Times are medians, and the spread is half the distance between the quartiles.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty compare 15 -p 2
  twisty compare 14 -i levels.txt --markdown")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    source: Source,
    /// Print the tables for a README
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    #[command(flatten)]
    build: BuildFlags,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<Exit, Fault> {
    let (global, build) = (context.global, args.build.checked_if(false));
    let years = args.source.years(context, Fallback::Refuse)?;
    let (sessions, exit) = Context::sessions(&years, |project| context.open(project, &build))?;
    let (mut failures, mut gap) = (Failures::default(), "");
    let compared =
        args.selection.for_each_part(&sessions, &args.source, |session, solvers, input| {
            let mut records = session.solve_all(
                solvers,
                input,
                Options::within(input.timeout_or_default(global)),
            )?;
            let progress = Progress::new(solvers.len());
            for (solver, record) in solvers.iter().zip(&mut records) {
                progress.working_on(&format!("timing {}", solver.variant));
                let timeout = input.timeout_or_default(global);
                Subject { executor: session, solver, input, record, timeout }.time(TIME)?;
                progress.advance(1);
            }
            drop(progress);

            let (first, verdict) = (&records[0], verdict(&records));
            console::print(if global.json {
                records.iter().map(console::json).join("\n")
            } else if args.markdown {
                let verdict = table::escape(&verdict);
                let year = if session.is_one_of_several {
                    format!(" of {}", first.year)
                } else {
                    String::new()
                };
                format!(
                    "{gap}**Day {}{year}, part {}:** {verdict}\n\n{}",
                    first.day,
                    first.part,
                    tabulate(&records).markdown()
                )
            } else {
                let verdict =
                    paint(if views::exit(&records) == Exit::Success { GOOD } else { BAD }, verdict);
                format!(
                    "{gap}{}, {}: {verdict}\n{}",
                    views::heading(first),
                    printable(&first.source()),
                    tabulate(&records).plain()
                )
            })?;
            gap = "\n";
            failures.report_all(&records);
            advice::give(session, solvers, input, &records)?;
            Ok(views::exit(&records))
        })?;
    Ok(exit.max(compared))
}

fn tabulate(records: &[Record]) -> Table {
    let right = || records.iter().filter(|record| record.status == Status::Ok);
    // Leave a shared generator out of the ratio, as it would hide the solvers' differences. Count
    // it if the times differ, because a variant may do its work in a generator of its own.
    let generators = right().filter_map(|record| record.parse).map(|timing| timing.median);
    let counts_generators =
        generators.minmax().into_option().is_some_and(|(least, most)| most > 2 * least + 100);
    let time = |record: &Record| if counts_generators { record.total() } else { record.solve };
    let fastest = right().filter_map(time).min_by_key(|timing| timing.median);
    let slowest = right().filter_map(time).map(|timing| timing.median).max().unwrap_or(1);
    let leader = right().find(|record| time(record) == fastest).map(|record| &record.variant);

    let mut table = Table::new(&["variant", "generator", "solver", "spread", "ratio", ""]);
    for record in records {
        let spread = time(record).map_or("-".into(), |timing| match timing.spread {
            Some(spread) => format!("±{:.0}%", 100.0 * spread as f64 / timing.median.max(1) as f64),
            None => "1 run".into(),
        });
        let (ratio, remark) = match (record.status, time(record).zip(fastest)) {
            (Status::Ok, Some((own, fastest))) => {
                let is_close = leader != Some(&record.variant) && own.is_within_noise_of(fastest);
                let ratio = own.median.max(1) as f64 / fastest.median.max(1) as f64;
                (
                    format!("{ratio:.2}×"),
                    table::bar(own.median, slowest) + if is_close { " within noise" } else { "" },
                )
            }
            (status, _) => ("-".into(), status.name().into()),
        };
        let [parse, solve] = [record.parse, record.solve].map(table::time);
        table.add(
            [record.variant.clone(), parse, solve, spread, ratio, remark],
            record.status != Status::Ok,
        );
    }
    if counts_generators {
        table.footnotes.push("The generators differ, so the ratios count both columns.".into());
    }
    table.note_state(records.iter().filter(|it| it.fresh_processes).map(|it| it.variant.clone()));
    table
}

fn verdict(records: &[Record]) -> String {
    let failed = records.iter().filter(|record| record.status != Status::Ok).count();
    if failed > 0 {
        return format!(
            "{failed} of {} failed or disagreed",
            console::plural(records.len(), "variant")
        );
    }
    let answer = records[0].plain_answer().filter(|answer| views::fits_a_line(answer));
    match (records.len(), answer.map(printable)) {
        (1, None) => "one variant".into(),
        (1, Some(answer)) => format!("one variant, which gives {answer}"),
        (count, None) => format!("all {count} variants agree"),
        (count, Some(answer)) => format!("all {count} variants agree on {answer}"),
    }
}
