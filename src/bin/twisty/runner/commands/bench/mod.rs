//! `twisty bench`

mod entry;
mod readme;
mod tables;

use std::time::Duration;

use self::entry::Entry;
use super::selection::{Selection, Source};
use crate::runner::answers::inputs::Input;
use crate::runner::answers::record::{Record, Status};
use crate::runner::answers::report::{self, Failures};
use crate::runner::built_in::BuiltIn;
use crate::runner::measure::Subject;
use crate::runner::project::options::{Build, Features};
use crate::runner::project::{self, Project, revision};
use crate::runner::session::{Manner, Session};
use crate::runner::worker::program::Solver;
use crate::runner::worker::timing::Change;
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;
use crate::shell::progress::Progress;
use crate::shell::{console, paths};

/// How long each part is repeated.
const TIME: Duration = Duration::from_millis(90);

/// Time the whole year in one table, or hold it against an older revision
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

pub fn run(args: &Args, global: &Global, built_in: BuiltIn) -> Result<Exit, Fault> {
    let (project, build) = (Project::locate()?, Build::from(&args.features));
    let no_crate = || Fault::bad_input("--readme and --against work in a crate; step into one");
    let readme =
        args.readme.then(|| project.root().map(|root| root.join("README.md")).ok_or_else(no_crate));
    let readme = readme.transpose()?.map(|path| paths::relative(&path));
    let (session, old) = match &args.against {
        None => (Session::open(&project, &build, built_in)?, None),
        Some(name) => {
            let revision = revision::unpack(&project.solutions()?.ok_or_else(no_crate)?, name)?;
            let session = Session::rebuild(&project, &build, built_in)?;
            let worker = project::worker::build(&revision.old_crate, &build)
                .map_err(|fault| fault.during(format!("at {name}")))?;
            let old = session.with_worker(worker);
            (session, Some((old, revision)))
        }
    };

    let bench = Bench { args, global, session: &session, old: old.as_ref().map(|(old, _)| old) };
    let (mut entries, mut failures) = (Vec::new(), Failures::default());
    let exit = args.selection.for_each_part(&session, &Source::default(), |solvers, input| {
        let (entry, mut tried) = bench.part(solvers, input)?;
        if global.json {
            console::print(console::json(&entry))?;
        }
        failures.tell_all(&tried);
        if entry.record.status == Status::Disagrees {
            failures.tell(&entry.record, entry.old.as_ref().and_then(|old| old.answer.as_deref()));
        }
        tried.push(entry.record.clone());
        entries.push(entry);
        Ok(report::exit(&tried))
    })?;
    if entries.is_empty() {
        return Ok(exit);
    }

    let table = if old.is_some() { tables::changes(&entries) } else { tables::year(&entries) };
    console::print(match (global.json, args.markdown) {
        (true, _) => format!(r#"{{"summary":{{"total_ns":{}}}}}"#, entry::total(&entries)),
        (_, true) => table.markdown(),
        _ => table.plain(),
    })?;
    if let Some(path) = readme {
        readme::write(&path, &table.markdown())?;
        console::note(format!("wrote the table to {}", paths::name(&path)));
    }
    Ok(exit)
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
        let manner = Manner { timeout: Some(timeout), is_quiet: true, ..Manner::default() };
        let solvers = if self.args.fastest { solvers } else { &solvers[..1] };
        let solve = |solver| session.solve_with(solver, input, manner);
        let mut tried = solvers.iter().map(solve).collect::<Result<Vec<_>, _>>()?;
        session.cross_check(&mut tried);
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
            entry.old = former.map(|former| old.solve_with(former, input, manner)).transpose()?;
            let mut new =
                Subject { executor: session, solver, input, record: &mut entry.record, timeout };
            entry.change = Some(match former.zip(entry.old.as_mut()) {
                Some((solver, record))
                    if record.answer.is_some() && new.record.answer.is_some() =>
                {
                    let change =
                        new.race(&mut Subject { executor: old, solver, input, record, timeout })?;
                    if session.judge(record).is_none()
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
