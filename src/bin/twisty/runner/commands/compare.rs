//! `twisty compare`

use std::time::Duration;

use itertools::Itertools;
use twisty_grids::utils::printable;

use super::second_opinion::Comparison;
use crate::runner::context::{Context, Scope};
use crate::runner::exercise::{Options, Trial};
use crate::runner::project::BuildFlags;
use crate::runner::solver::{Record, Status, steady};
use crate::runner::views::table::{self, Table};
use crate::runner::year::Year;
use crate::runner::{advice, views};
use crate::shell::console::{self, BAD, GOOD, paint};
use crate::shell::exit::Fault;

/// How long each variant is repeated.
const TIME: Duration = Duration::from_millis(300);

/// Run every variant on one input, say whether they agree, and time them
///
/// Times are medians, and the spread is half the distance between the quartiles.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty compare 15 -p 2
  twisty compare 5 --with 'python3 day5.py {}'
  twisty compare 14 -i levels.txt --markdown")]
pub struct Args {
    #[command(flatten)]
    comparison: Comparison,
    /// Print the tables for a README
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    #[command(flatten)]
    build: BuildFlags,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<(), Fault> {
    let build = args.build.checked_if(false);
    args.comparison.for_each_part(context, Scope::EveryYear, build, |year, solvers, input| {
        let options = Options { must_be_steady: true, is_timed: true, ..Options::default() };
        let mut trial = Trial::run(year, solvers, input, options)?;
        trial.time(year, TIME)?;
        year.reporter.section(describe(year, &trial, args.markdown));
        views::emit(&year.reporter, &trial);
        advice::explain(year, &trial)
    })
}

fn describe(year: &Year, trial: &Trial, is_markdown: bool) -> String {
    let first @ Record { day, part, .. } = trial.first();
    let (verdict, table) = (verdict(trial), tabulate(trial));
    if is_markdown {
        let of =
            if year.is_one_of_several { format!(" of {}", year.number) } else { String::new() };
        let verdict = table::escape(&verdict);
        return format!("**Day {day}{of}, part {part}:** {verdict}\n\n{}", table.markdown(false));
    }
    let verdict = paint(if trial.has_passed() { GOOD } else { BAD }, verdict);
    let input = printable(&trial.input.title());
    format!("{}, {input}: {verdict}\n{}", views::heading(first), table.plain())
}

fn tabulate(trial: &Trial) -> Table {
    // While the variants disagree, none is ranked. Nor is one that is timed only as a whole process.
    let (records, is_disputed) = (&trial.records, !trial.disagreement().is_empty());
    let ranked = || records.iter().filter(|it| it.is_ok() && it.total().is_some() && !is_disputed);
    // Leave a shared generator out of the ratio, as it would hide the solvers' differences. Count
    // it if the times differ, because a variant may do its work in a generator of its own.
    let generators = ranked().filter_map(|record| record.parse).map(|timing| timing.median);
    let counts_generators = ranked().any(|record| record.has_generator)
        && generators.minmax().into_option().is_some_and(|(least, most)| most > 2 * least + 100);
    let time = |record: &Record| if counts_generators { record.total() } else { record.solve };
    let fastest = ranked().filter_map(time).min_by_key(|timing| timing.median);
    let slowest = ranked().filter_map(time).map(|timing| timing.median).max().unwrap_or(1);
    let leader = ranked().find(|record| time(record) == fastest).map(|record| &record.variant);

    let mut table = Table::new(&["variant", "generator", "solver", "spread", "ratio", ""]);
    for record in records {
        let timing = time(record).or(record.solve);
        let own_and_fastest = time(record).zip(fastest).filter(|_| ranked().count() > 1);
        let (mut ratio, mut remark) = ("-".into(), String::new());
        match (record.status, own_and_fastest) {
            (Status::Ok | Status::Disagrees, _) if is_disputed => {
                let answer = record.plain_answer().filter(|answer| views::fits_a_line(answer));
                remark.extend(answer.map(|answer| format!("gives {}", printable(answer))));
            }
            (Status::Ok, _) if record.total().is_none() => remark += "whole process",
            (Status::Ok, Some((own, fastest))) => {
                let is_close = leader != Some(&record.variant) && own.is_within_noise_of(fastest);
                ratio = format!("{:.2}×", own.median.max(1) as f64 / fastest.median.max(1) as f64);
                remark =
                    table::bar(own.median, slowest) + if is_close { " within noise" } else { "" };
            }
            (Status::Ok, None) => {}
            (status, _) => remark = console::word(status),
        }
        let [parse, solve] =
            [record.parse.filter(|_| record.has_generator), record.solve].map(table::time);
        let cells = [record.variant.clone(), parse, solve, table::spread(timing), ratio, remark];
        table.add(cells, is_disputed || !record.is_ok());
        table.fresh_processes.extend(record.fresh_processes.then(|| record.variant.clone()));
    }
    table.footnote =
        counts_generators.then_some("The generators differ, so the ratios count both columns.");
    table.without_empty_columns()
}

fn verdict(trial: &Trial) -> String {
    let records = &trial.records;
    let failed = records.iter().filter(|record| !record.is_ok()).count();
    if records.iter().any(steady::has_changed) {
        return steady::CHANGES.into();
    } else if !trial.disagreement().is_empty() {
        return views::DISAGREEMENT.into();
    } else if failed > 0 {
        let all = console::plural(records.len(), "variant");
        return format!("{failed} of {all} failed");
    }
    let answer = records[0].plain_answer().filter(|answer| views::fits_a_line(answer));
    match (records.len(), answer.map(printable)) {
        (1, None) => "one variant".into(),
        (1, Some(answer)) => format!("one variant, which gives {answer}"),
        (count, None) => format!("all {count} variants agree"),
        (count, Some(answer)) => format!("all {count} variants agree on {answer}"),
    }
}
