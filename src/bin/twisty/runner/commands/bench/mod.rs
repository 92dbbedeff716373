//! `twisty bench`

mod changes;
mod entry;
mod readme;
mod year_table;

use std::collections::BTreeMap;
use std::time::Duration;

use self::entry::Entry;
use self::year_table::{Row, Rows};
use super::selection::Selection;
use crate::runner::context::{Context, Scope};
use crate::runner::day::Day;
use crate::runner::exercise::{Options, Printing, Trial};
use crate::runner::project::options::{Build, Features};
use crate::runner::solver::measure::Stopwatch;
use crate::runner::solver::{Record, Solver, Status};
use crate::runner::views;
use crate::runner::worker::timing::Change;
use crate::runner::year::Year;
use crate::shell::console::{BOLD, paint};
use crate::shell::exit::Fault;
use crate::shell::paths;
use crate::shell::progress::Progress;

/// How long each part is repeated.
const TIME: Duration = Duration::from_millis(90);

/// Time each year in one table, or compare it with an older revision
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty bench --readme
  twisty bench 7 --against HEAD")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Take each part's fastest right variant, not the one that `run` uses
    #[arg(long)]
    fastest: bool,
    /// Print the table as Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Keep the table in README.md, between two marker comments
    #[arg(long)]
    readme: bool,
    /// Time this git revision too, in turns with the code as it is now
    #[arg(long, value_name = "REV")]
    against: Option<String>,
    #[command(flatten)]
    features: Features,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<(), Fault> {
    let build = Build {
        features: args.features.clone(),
        from_source: args.against.is_some(),
        ..Build::default()
    };
    let (years, reporter) = (context.compiled_years(Scope::EveryYear, &build)?, &context.reporter);
    let top = years.iter().find_map(|year| year.top.as_ref());
    if (args.readme || args.against.is_some()) && top.is_none() && !years.is_empty() {
        return Err(Fault::bad_input("--readme and --against need a crate; run twisty inside one"));
    }
    let mut tables = BTreeMap::new();
    for (year, days) in args.selection.among(&years)? {
        let Some(entries) = reporter.recover(time_year(args, year, &days))? else { continue };
        let days = entries.chunk_by(|a, b| a.record.day == b.record.day);
        let rows: Rows = days.map(|day| (day[0].record.day, Row::of(day))).collect();
        let table = if args.against.is_some() {
            changes::table(&entries)
        } else {
            year_table::table(&rows)
        };
        tables.insert(year.number, rows);
        reporter.section(match (args.markdown, year.is_one_of_several) {
            (true, true) => format!("### {}\n\n{}", year.number, table.markdown(false)),
            (true, false) => table.markdown(false),
            (false, true) => format!("{}\n{}", paint(BOLD, year.number), table.plain()),
            (false, false) => table.plain(),
        });
    }
    if !tables.is_empty() {
        let total_ns: u64 = tables.values().map(year_table::total).sum();
        reporter.json(&serde_json::json!({ "summary": { "total_ns": total_ns } }));
    }
    if tables.len() > 1 {
        reporter.section(year_table::grand_total(&tables));
    }

    let Some(top) = top.filter(|_| args.readme) else { return Ok(()) };
    let path = paths::relative(&top.join("README.md"));
    // A day that was not timed has a dash for its total.
    tables.retain(|_, rows| rows.values().any(|row| row.cells[5] != "-"));
    if tables.is_empty() {
        reporter.note(format!("nothing was timed, so {} is unchanged", paths::name(&path)));
    } else {
        let own = years.iter().find(|year| year.root.as_ref() == Some(top));
        readme::write(&path, &tables, own.map(|year| year.number))?;
        reporter.note(format!("wrote the table to {}", paths::name(&path)));
    }
    Ok(())
}

/// Times the chosen parts of a year's `days`, and reports their failures.
fn time_year(args: &Args, year: &Year, days: &[Day]) -> Result<Vec<Entry>, Fault> {
    let old = args.against.as_ref().map(|name| year.solvers_at(name)).transpose()?;
    let (reporter, mut entries) = (&year.reporter, Vec::new());
    for &day in days {
        let input = year.stored_input(day, None);
        let mut parts = args.selection.solvers(year, day);
        // A README's row is replaced whole, so the day's other part is timed too.
        if let ([only], true) = (&parts[..], args.readme) {
            parts.extend(Some(year.part(day, 3 - only[0].part)).filter(|other| !other.is_empty()));
        }
        for mut solvers in parts {
            solvers.truncate(if args.fastest { usize::MAX } else { 1 });
            let options = Options { printing: Printing::Dropped, ..Options::default() };
            let mut trial = Trial::run(year, &solvers, input.clone(), options)?;
            if old.is_none() || solvers.len() > 1 {
                trial.time(year, TIME)?;
            }
            let right = trial.records.iter().enumerate().filter(|(_, record)| record.is_ok());
            let fastest = right.min_by_key(|(_, it)| it.total().map(|total| total.median));
            let fastest = fastest.map_or(0, |(index, _)| index);
            let mut entry =
                Entry { record: trial.records[fastest].clone(), old: None, change: None };
            if let Some(old) = &old {
                let (solver, record, timeout) =
                    (&solvers[fastest], &mut entry.record, year.time_limit(&input));
                let (old, change) =
                    time_against(Stopwatch { solver, input: &input, record, timeout }, old)?;
                (entry.old, entry.change) = (old, Some(change));
            }
            reporter.json(&entry.json());
            views::explain(reporter, &trial);
            if let (Some(old), Status::Disagrees) = (&entry.old, entry.record.status) {
                let variant = args.against.clone().unwrap_or_default();
                let old = Record { variant, ..old.clone() };
                views::explain_disagreement(reporter, &input, &[&entry.record, &old]);
            }
            reporter.raise(trial.exit().max(entry.record.status.exit()));
            entries.push(entry);
        }
    }
    Ok(entries)
}

/// Times a solver beside the same one among an `old` revision's, and gives the record of that.
fn time_against(mut new: Stopwatch<'_>, old: &[Solver]) -> Result<(Option<Record>, Change), Fault> {
    let Stopwatch { solver, input, timeout, .. } = new;
    let _progress = Progress::on(&format!("timing {}", solver.title()));
    let same_part = old.iter().filter(|it| (it.day, it.part) == (solver.day, solver.part));
    let Some(solver) = same_part.min_by_key(|it| it.variant != solver.variant) else {
        return new.time(TIME).map(|()| (None, Change::New));
    };
    let mut record = solver.solve_quietly(input, Some(timeout))?;
    if record.answer.is_none() || new.record.answer.is_none() {
        return new.time(TIME).map(|()| (Some(record), Change::New));
    }
    let change =
        new.time_against(&mut Stopwatch { solver, input, record: &mut record, timeout })?;
    if solver.judge.is_none() && record.plain_answer() != new.record.plain_answer() {
        *new.record =
            new.record.clone().failing(Status::Disagrees, "differs from the old revision");
    }
    Ok((Some(record), change))
}
