//! The solvers that `compare` and `shrink` can add to a part's own: a command, and an old revision.

use std::sync::Arc;

use twisty_grids::utils::printable;

use super::selection::{InputFlags, Selection};
use crate::runner::context::{Context, Scope};
use crate::runner::inputs::Input;
use crate::runner::project::Build;
use crate::runner::solver::Solver;
use crate::runner::solver::outside::{self, OutsideProgram};
use crate::runner::year::Year;
use crate::shell::exit::Fault;
use crate::shell::options::CommandLine;

/// The command's name as a variant.
const WITH: &str = "with";

// Which solvers run side by side, and on what. A doc comment would replace the command's help.
#[derive(clap::Args)]
pub struct Comparison {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    pub input_flags: InputFlags,
    /// Add a program as the variant `with`; {} is the input's file, and {part} is 1 or 2
    ///
    /// With no {}, the input is on standard input. The last word of each line that it prints is an
    /// answer. If no day is named, it is for the latest.
    #[arg(long, value_name = "COMMAND", value_parser = without_operators)]
    with: Option<CommandLine>,
    /// Add this git revision's default variant
    #[arg(long, value_name = "REV")]
    against: Option<String>,
}

/// Refuses what a shell would act on, which the program would get as plain arguments.
fn without_operators(text: &str) -> Result<CommandLine, &'static str> {
    let command: CommandLine = text.parse()?;
    // Only a quoted operator can be replaced by a space, and still be part of the same word.
    let blank = |text: &str| text.replace(['<', '>', '|', '&', ';'], " ");
    let words = blank(text).parse::<CommandLine>()?.words;
    command.words.iter().map(|word| blank(word)).eq(words).then_some(command).ok_or(
        "no shell runs the command. Put <, >, |, & and ; in quotes to pass them on, or write \
         `sh -c '…'`. With no {}, the input is already on standard input",
    )
}

impl Comparison {
    pub fn has_second_opinion(&self) -> bool {
        self.with.is_some() || self.against.is_some()
    }

    /// Builds the years in `scope`, or only one if a command or an input is named. Then calls `each`
    /// with the solvers of every chosen part, followed by the second opinions, and with each of that
    /// part's inputs.
    pub fn for_each_part(
        &self,
        context: &Context<'_>,
        scope: Scope,
        mut build: Build,
        mut each: impl FnMut(&Year, &[Solver], Input) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        // A command solves one day of one year.
        let is_for_one_day = self.with.is_some() || !self.input_flags.is_daily();
        let scope =
            if is_for_one_day && scope == Scope::EveryYear { Scope::OneYear } else { scope };
        build.from_source |= self.against.is_some();
        let years = context.compiled_years(scope, &build)?;
        // These are always added, so naming one with `--variant` changes nothing.
        let added = self.with.iter().map(|_| WITH).chain(self.against.as_deref());
        let mut selection = self.selection.clone();
        selection.variant.retain(|name| !added.clone().any(|it| it == name));

        for days @ (year, _) in &selection.on(&years, is_for_one_day)? {
            let old = self.against.as_ref().map(|revision| year.solvers_at(revision)).transpose();
            let Some(old) = year.reporter.recover(old)? else { continue };
            selection.for_each_part(days, &self.input_flags, |own, input| {
                let revision = self.against.as_ref().zip(old.as_ref()).and_then(|(name, old)| {
                    default_at(name, old, &own[0]).inspect_err(|it| year.reporter.note(it)).ok()
                });
                let command = self.command(year, &own[0]);
                let mut solvers = own.to_vec();
                for mut solver in revision.into_iter().chain(command) {
                    if solvers.iter().any(|it| it.variant == solver.variant) {
                        solver.variant += " (second opinion)";
                    }
                    solvers.push(solver);
                }
                each(year, &solvers, input)
            })?;
        }
        Ok(())
    }

    /// The command, as a solver of the same part as `own`.
    fn command(&self, year: &Year, own: &Solver) -> Option<Solver> {
        let (command, part) = (self.with.clone()?, own.part);
        let flag = Some((outside::FLAG, command.text.clone()));
        let is_only_part = self.selection.part.is_some() || year.part(own.day, 3 - part).is_empty();
        let program = OutsideProgram { command, part, is_only_part };
        Some(Solver {
            variant: WITH.into(),
            program: Some(Arc::new(move |job, _| program.execute(job))),
            flag,
            ..own.clone()
        })
    }
}

/// Among the solvers of the revision `name`, the default one of the same part as `own`.
pub fn default_at(name: &str, old: &[Solver], own: &Solver) -> Result<Solver, String> {
    let Solver { day, part, .. } = *own;
    let solver = old.iter().find(|it| (it.day, it.part) == (day, part));
    let solver =
        solver.ok_or_else(|| format!("`{name}` has no solver for day {day}, part {part}"))?;
    Ok(Solver {
        variant: printable(name),
        flag: Some(("--against", name.into())),
        ..solver.clone()
    })
}
