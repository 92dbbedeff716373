//! `twisty bench`

mod changes;
mod entry;
mod readme;
mod year_table;

use std::collections::BTreeMap;
use std::time::Duration;

use self::entry::Entry;
use self::year_table::YearTable;
use super::selection::Selection;
use crate::runner::context::{Context, Fallback};
use crate::runner::inputs::input::Input;
use crate::runner::project::options::{Build, Features};
use crate::runner::session::{Options, Session};
use crate::runner::solver::measure::Subject;
use crate::runner::solver::record::{Record, Status};
use crate::runner::views::{self, Failures};
use crate::runner::worker::program::Solver;
use crate::runner::worker::timing::Change;
use crate::shell::console::{self, BOLD, paint};
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;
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

pub fn run(args: &Args, context: &Context<'_>) -> Result<Exit, Fault> {
    let (years, build) = (context.years(Fallback::Refuse)?, Build::from(&args.features));
    if (args.readme || args.against.is_some()) && years.top.is_none() {
        return Err(Fault::bad_input("--readme and --against need a crate; run twisty inside one"));
    }
    let (sessions, mut exit) = Context::sessions(&years, |project| match args.against {
        Some(_) => context.rebuild(project, &build),
        None => context.open(project, &build),
    })?;
    exit.raise(args.selection.validate(&sessions, Session::written_parts)?);

    let (mut tables, mut total_ns) = (BTreeMap::<_, YearTable>::new(), 0);
    for session in sessions.iter().filter(|session| !args.selection.days(session).is_empty()) {
        let entries = match time_year(args, context.global, session, &mut exit) {
            Err(fault) if !fault.is_interruption() => {
                exit.raise(fault.report());
                continue;
            }
            entries => entries?,
        };
        let (year, gap) = (session.worker.year, if tables.is_empty() { "" } else { "\n" });
        let by_day = tables.entry(year).or_default();
        for entry in &entries {
            by_day.add(entry);
        }
        total_ns += entry::total(&entries);
        let table = if args.against.is_some() { changes::table(&entries) } else { by_day.table() };
        match (context.global.json, args.markdown, session.is_one_of_several) {
            (true, ..) => {}
            (_, true, true) => console::print(format!("{gap}### {year}\n\n{}", table.markdown()))?,
            (_, true, false) => console::print(table.markdown())?,
            (_, false, true) => {
                console::print(format!("{gap}{}\n{}", paint(BOLD, year), table.plain()))?;
            }
            (_, false, false) => console::print(table.plain())?,
        }
    }
    if context.global.json && !tables.is_empty() {
        console::print(format!(r#"{{"summary":{{"total_ns":{total_ns}}}}}"#))?;
    } else if tables.len() > 1 {
        console::print(format!("\n{}", year_table::grand_total(&tables)))?;
    }

    if let Some(top) = years.top.filter(|_| args.readme) {
        let path = paths::relative(&top.join("README.md"));
        tables.retain(|_, table| table.has_timings());
        if tables.is_empty() {
            console::note(format!("nothing was timed, so {} is unchanged", paths::name(&path)));
        } else {
            let own = sessions.iter().find(|session| session.project.root() == Some(&top));
            readme::write(&path, &tables, own.map(|session| session.worker.year))?;
            console::note(format!("wrote the table to {}", paths::name(&path)));
        }
    }
    Ok(exit)
}

/// Times one year's chosen parts. Their failures raise `exit`.
fn time_year(
    args: &Args,
    global: &Global,
    session: &Session,
    exit: &mut Exit,
) -> Result<Vec<Entry>, Fault> {
    let old = args.against.as_ref().map(|name| session.at_revision(name)).transpose()?;
    let bench = Bench { args, global, session, old: old.as_ref().map(|(old, _)| old) };
    let (mut entries, mut failures) = (Vec::new(), Failures::default());
    session.inputs.announce();
    for day in args.selection.days(session) {
        let input = session.inputs.read(&session.inputs.daily(day));
        exit.raise(input.report_answers_fault());
        for solvers in args.selection.solvers(session, day) {
            let (entry, tried) = bench.part(&solvers, &input)?;
            if global.json {
                console::print(console::json(&entry))?;
            }
            failures.report_all(&tried);
            if entry.record.status == Status::Disagrees {
                failures.report(
                    &entry.record,
                    entry.old.as_ref().and_then(|old| old.answer.as_deref()),
                );
            }
            exit.raise(views::exit(&tried).max(entry.record.status.exit()));
            entries.push(entry);
        }
    }
    Ok(entries)
}

struct Bench<'a> {
    args: &'a Args,
    global: &'a Global,
    session: &'a Session,
    old: Option<&'a Session>,
}

impl Bench<'_> {
    /// A part's entry, and the record of each variant that was tried for it.
    fn part(&self, solvers: &[Solver], input: &Input) -> Result<(Entry, Vec<Record>), Fault> {
        let progress = Progress::new(1);
        progress.working_on(&format!("timing day {}, part {}", solvers[0].day, solvers[0].part));
        let (session, timeout) = (self.session, input.timeout_or_default(self.global));
        let options = Options::quietly_within(timeout);
        let solvers = if self.args.fastest { solvers } else { &solvers[..1] };
        let mut tried = session.solve_all(solvers, input, options)?;
        if self.old.is_none() || solvers.len() > 1 {
            for (solver, record) in solvers.iter().zip(&mut tried) {
                Subject { executor: session, solver, input, record, timeout }.time(TIME)?;
            }
        }
        let right = solvers.iter().zip(&tried).filter(|(_, record)| record.status == Status::Ok);
        let fastest = right.min_by_key(|(_, record)| record.total().map(|total| total.median));
        let (solver, record) = fastest.unwrap_or((&solvers[0], &tried[0]));
        let mut entry = Entry { record: record.clone(), old: None, change: None };

        if let Some(old) = self.old {
            let known = old.parts(solver.day, Some(solver.part)).concat();
            let former = known.iter().find(|it| it.id == solver.id).or(known.first());
            entry.old = former.map(|former| old.solve(former, input, options)).transpose()?;
            let mut new =
                Subject { executor: session, solver, input, record: &mut entry.record, timeout };
            entry.change = Some(match former.zip(entry.old.as_mut()) {
                Some((solver, record))
                    if record.answer.is_some() && new.record.answer.is_some() =>
                {
                    let change =
                        new.race(&mut Subject { executor: old, solver, input, record, timeout })?;
                    if session.judge(solver.day, solver.part).is_none()
                        && record.plain_answer() != new.record.plain_answer()
                    {
                        *new.record = new
                            .record
                            .clone()
                            .failing(Status::Disagrees, "differs from the old revision");
                    }
                    change
                }
                _ => new.time(TIME).map(|()| Change::New)?,
            });
        }
        Ok((entry, tried))
    }
}
