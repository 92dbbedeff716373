//! The command line's top level. Each command's own flags are beside its code.

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use itertools::Itertools;

use crate::puzzles::flow::commands as flow;
use crate::puzzles::route::command as route;
use crate::runner::commands::{
    bench, check, compare, example, fetch, init, new, read, replay, run, shrink, status, submit,
    watch,
};
use crate::runner::context::Context;
use crate::runner::reporter::Reporter;
use crate::shell::console;
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;
use crate::{built_in, show};

/// Run, check and compare Advent of Code solutions.
///
/// In a crate that uses aoc-runner, or a folder above several, twisty works on your days. It also has
/// three puzzles of its own: a maze (13), Flow Free (14) and routes on a grid (15).
#[derive(Parser)]
#[command(
    name = "twisty",
    version,
    after_help = "\
Examples:
  twisty init advent           Make a crate for this year's solutions
  twisty                       Solve every day's input
  twisty check                 Check every variant against the expected answers
  twisty compare 15            Time day 15's variants side by side
  twisty flow edit             Enter a Flow Free level and see it solved

Exit codes: 0 all is well; 1 an answer is wrong or missing; 2 bad usage or input"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

const PUZZLE_COMMANDS: [&str; 3] = ["show", "route", "flow"];

#[derive(Subcommand)]
enum Command {
    Run(Runner<run::Args>),
    Check(Runner<check::Args>),
    Init(Runner<init::Args>),
    New(Runner<new::Args>),
    Fetch(Runner<fetch::Args>),
    Read(Runner<read::Args>),
    Example(Runner<example::Args>),
    Watch(Runner<watch::Args>),
    Submit(Runner<submit::Args>),
    Status(Runner<status::Args>),
    Compare(Runner<compare::Args>),
    Shrink(Runner<shrink::Args>),
    Replay(Runner<replay::Args>),
    Bench(Runner<bench::Args>),
    Show(show::Args),
    Route(route::Args),
    #[command(subcommand)]
    Flow(flow::Command),
    /// Print a script that completes twisty's commands in a shell
    #[command(after_help = "\
Examples:
  source <(twisty completions bash)
  twisty completions fish > ~/.config/fish/completions/twisty.fish")]
    Completions {
        /// The shell to write the script for
        shell: clap_complete::Shell,
    },
}

// A runner command's own flags, and those that they all have. A doc comment would replace its help.
#[derive(clap::Args)]
struct Runner<T: clap::Args> {
    #[command(flatten)]
    args: T,
    /// Which year's crate, where there are several
    #[arg(long, help_heading = "Common options", value_parser = clap::value_parser!(u32).range(1000..10_000))]
    year: Option<u32>,
    /// Drop what solvers print
    #[arg(short, long, help_heading = "Common options")]
    quiet: bool,
}

type Handler<T> = fn(&T, &Context<'_>) -> Result<(), Fault>;

impl<T: clap::Args> Runner<T> {
    fn start(&self, global: &Global, run: Handler<T>) -> Result<Exit, Fault> {
        let reporter = Reporter::new(global.json, self.quiet);
        let context = Context { global, year: self.year, reporter, fallback: built_in::year };
        context.reporter.recover(run(&self.args, &context))?;
        Ok(context.reporter.exit())
    }
}

/// Parses the command line and does what it says.
pub fn main() -> Result<Exit, Fault> {
    let Cli { command, global } = parse()?;
    global.apply();
    match command {
        Command::Run(it) => it.start(&global, run::run),
        Command::Check(it) => it.start(&global, check::run),
        Command::Compare(it) => it.start(&global, compare::run),
        Command::Bench(it) => it.start(&global, bench::run),
        Command::Shrink(it) => it.start(&global, shrink::run),
        Command::Replay(it) => it.start(&global, replay::run),
        Command::Init(it) => it.start(&global, init::run),
        Command::Read(it) => it.start(&global, read::run),
        Command::Example(it) => it.start(&global, example::run),
        Command::New(it) => it.start(&global, new::run),
        Command::Fetch(it) => it.start(&global, fetch::run),
        Command::Watch(it) => it.start(&global, watch::run),
        Command::Submit(it) => it.start(&global, submit::run),
        Command::Status(it) => it.start(&global, status::run),

        Command::Show(args) => show::run(&args, &global),
        Command::Route(args) => route::run(&args, &global),
        Command::Flow(command) => flow::run(&command, &global),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "twisty", &mut script);
            console::print(String::from_utf8_lossy(&script).trim_end())?;
            Ok(Exit::Success)
        }
    }
}

/// The command line, with the puzzles' commands listed apart from the runner's. Clap itself has
/// only one heading for commands.
fn grouped() -> clap::Command {
    let cli = Cli::command();
    let (heading, literal) = (cli.get_styles().get_header(), cli.get_styles().get_literal());
    let list = |of_puzzles: bool| {
        let is_listed =
            |it: &&clap::Command| PUZZLE_COMMANDS.contains(&it.get_name()) == of_puzzles;
        let line = |it: &clap::Command| {
            let about = it.get_about().unwrap_or_default().ansi();
            format!("  {literal}{:12}{literal:#} {about}", it.get_name())
        };
        cli.get_subcommands().filter(is_listed).map(line).join("\n")
    };
    let template = format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n\
         {heading}The runner:{heading:#}\n{}\n\n\
         {heading}The built-in puzzles:{heading:#}\n{}\n\n\
         {heading}Options:{heading:#}\n{{options}}{{after-help}}",
        list(false),
        list(true),
    );
    cli.help_template(template)
}

/// With no command named, the command is `run`.
fn parse() -> Result<Cli, Fault> {
    let mut words: Vec<_> = std::env::args_os().collect();
    let cli = grouped();
    let is_top_level = |word: &str| {
        cli.find_subcommand(word).is_some()
            || ["help", "-h", "--help", "-V", "--version"].contains(&word)
    };
    // A first word that is neither a flag nor a day is a misspelt command, which clap explains.
    let is_misspelt =
        |word: &str| word.starts_with(char::is_alphabetic) && !word.starts_with("day");
    // Only the common flags can stand before a command. A later word may be a file named `new`.
    let mut rest = words.iter().map(|word| word.to_str().unwrap_or_default()).enumerate().skip(1);
    let common_flags = ["--json", "--quiet", "-q", "--timeout=", "--color=", "--year="];
    let first = loop {
        match rest.next() {
            Some((_, "--timeout" | "--color" | "--year")) => drop(rest.next()),
            Some((_, word)) if common_flags.iter().any(|flag| word.starts_with(flag)) => {}
            next => break next,
        }
    };
    let command_index = first.filter(|it| is_top_level(it.1) || is_misspelt(it.1)).map(|it| it.0);
    let in_flow = |word: &OsString| {
        cli.find_subcommand("flow")?.find_subcommand(word).map(clap::Command::get_name)
    };
    if let Some(name) = words.get(1).and_then(in_flow) {
        let advice = format!("for a board, use `twisty flow {name}`");
        return Err(Fault::bad_input(format!("there is no command `{name}`; {advice}")));
    }
    // The command goes first, because some of those flags belong to it.
    let command = command_index.map_or("run".into(), |index| words.remove(index));
    words.insert(words.len().min(1), command);
    Ok(Cli::from_arg_matches(&cli.get_matches_from(words)).unwrap_or_else(|error| error.exit()))
}
