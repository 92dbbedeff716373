//! `twisty compare`

use itertools::Itertools;
use twisty_grids::utils::printable;

use super::selection::{Selection, Source};
use crate::runner::answers::record::{Record, Status};
use crate::runner::answers::report::{self, Failures};
use crate::runner::built_in::BuiltIn;
use crate::runner::project::Project;
use crate::runner::project::options::Build;
use crate::runner::session::Session;
use crate::runner::worker::timing::Timing;
use crate::shell::console::{self, ACCENT, BAD, DIM, GOOD, paint};
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;
use crate::shell::progress::Progress;

const BAR_WIDTH: f64 = 16.0;
const COLUMNS: [&str; 6] = ["variant", "generator", "solver", "spread", "ratio", ""];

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
    build: Build,
}

pub fn run(args: &Args, global: &Global, built_in: BuiltIn) -> Result<Exit, Fault> {
    let project = Project::locate()?;
    let session = Session::open(&project, &args.build, built_in)?;
    let (mut failures, mut gap) = (Failures::default(), "");
    args.selection.for_each_part(&session, &args.source, |solvers, input| {
        let mut records = session.solve_all(solvers, input, input.timeout_or_default(global))?;
        let progress = Progress::new(solvers.len());
        for (solver, record) in solvers.iter().zip(&mut records) {
            progress.working_on(&format!("timing {}", solver.variant));
            session.time(solver, input, record, input.timeout_or_default(global))?;
            progress.advance(1);
        }
        drop(progress);

        console::print(match (global.json, args.markdown) {
            (true, _) => records.iter().map(console::json).join("\n"),
            (_, true) => format!("{gap}{}", Table::new(&records).markdown()),
            _ => format!("{gap}{}", Table::new(&records).plain()),
        })?;
        gap = "\n";
        let reference = report::reference(&records);
        for record in &records {
            failures.tell(record, reference);
        }
        Ok(report::exit(&records))
    })
}

/// One part's comparison, as text in cells.
struct Table<'a> {
    records: &'a [Record],
    rows: Vec<[String; 6]>,
    counts_generators: bool,
}

impl<'a> Table<'a> {
    fn new(records: &'a [Record]) -> Self {
        let right = || records.iter().filter(|record| record.status == Status::Ok);
        // A shared generator would only blur the solvers' differences, but a variant may have its
        // own and do its work there.
        let generators = right().filter_map(|record| record.parse).map(|timing| timing.median);
        let counts_generators =
            generators.minmax().into_option().is_some_and(|(least, most)| most > 2 * least + 100);
        let time = |record: &Record| if counts_generators { record.total() } else { record.solve };
        let fastest = right().filter_map(time).min_by_key(|timing| timing.median);
        let slowest = right().filter_map(time).map(|timing| timing.median).max().unwrap_or(1);
        let leader = right().find(|record| time(record) == fastest).map(|record| &record.variant);

        let rows = records.iter().map(|record| {
            let show = |timing: Option<Timing>| {
                timing.map_or("-".into(), |timing| console::duration(timing.median))
            };
            let spread = time(record).map_or("-".into(), |timing| match timing.spread {
                Some(spread) => {
                    format!("±{:.0}%", 100.0 * spread as f64 / timing.median.max(1) as f64)
                }
                None => "1 run".into(),
            });
            let (ratio, remark) = match (record.status, time(record).zip(fastest)) {
                (Status::Ok, Some((own, fastest))) => {
                    let bar =
                        "█"
                            .repeat((BAR_WIDTH * own.median as f64 / slowest.max(1) as f64).ceil()
                                as usize);
                    let is_close =
                        leader != Some(&record.variant) && own.is_within_noise_of(fastest);
                    let ratio = own.median.max(1) as f64 / fastest.median.max(1) as f64;
                    (
                        format!("{ratio:.2}×"),
                        if is_close { format!("{bar} within noise") } else { bar },
                    )
                }
                (status, _) => ("-".into(), status.name().into()),
            };
            [record.variant.clone(), show(record.parse), show(record.solve), spread, ratio, remark]
        });
        Self { records, rows: rows.collect(), counts_generators }
    }

    fn verdict(&self) -> Result<String, String> {
        let failed = self.records.iter().filter(|record| record.status != Status::Ok).count();
        if failed > 0 {
            return Err(format!(
                "{failed} of {} failed or disagreed",
                console::plural(self.records.len(), "variant")
            ));
        }
        let answer = self.records[0].plain_answer().filter(|answer| report::fits_a_line(answer));
        Ok(match (self.records.len(), answer.map(printable)) {
            (1, None) => "one variant".into(),
            (1, Some(answer)) => format!("one variant, which gives {answer}"),
            (count, None) => format!("all {count} variants agree"),
            (count, Some(answer)) => format!("all {count} variants agree on {answer}"),
        })
    }

    fn footnote(&self) -> Option<String> {
        self.counts_generators
            .then(|| "The generators differ, so the ratios count both columns.".into())
    }

    fn plain(&self) -> String {
        let header = COLUMNS.map(String::from);
        let width = |column: usize| {
            self.rows
                .iter()
                .chain([&header])
                .map(|row| row[column].chars().count())
                .max()
                .unwrap_or(0)
        };
        let line = |row: &[String; 6]| {
            let numbers =
                (1..5).map(|column| format!("{:>1$}", row[column], width(column))).join("  ");
            format!("  {:1$}  {numbers}", row[0], width(0))
        };
        let verdict = self.verdict().map_or_else(|text| paint(BAD, text), |text| paint(GOOD, text));
        let first = &self.records[0];
        let title = format!("{}, {}: {verdict}", report::heading(first), printable(&first.input));
        let rows = self.rows.iter().zip(self.records).map(|(row, record)| {
            format!(
                "{}  {}",
                line(row),
                paint(if record.status == Status::Ok { ACCENT } else { BAD }, &row[5])
            )
        });
        [title, paint(DIM, line(&header))].into_iter().chain(rows).chain(self.footnote()).join("\n")
    }

    fn markdown(&self) -> String {
        let escape = |text: &str| {
            let escaped =
                |c: char| if "\\`*_[]<>|&".contains(c) { format!("\\{c}") } else { c.into() };
            text.chars().map(escaped).collect::<String>()
        };
        let Record { day, part, .. } = self.records[0];
        let title = format!(
            "**Day {day}, part {part}:** {}\n",
            escape(&self.verdict().unwrap_or_else(|text| text))
        );
        let head = format!("| {} |\n|---|--:|--:|--:|--:|---|", COLUMNS.join(" | "));
        let rows = self
            .rows
            .iter()
            .map(|row| format!("| {} |", row.iter().map(|cell| escape(cell)).join(" | ")));
        [title, head]
            .into_iter()
            .chain(rows)
            .chain(self.footnote().map(|note| format!("\n{note}")))
            .join("\n")
    }
}
