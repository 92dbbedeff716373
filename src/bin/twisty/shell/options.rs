//! Flags and values that several commands take.

use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::Duration;

use twisty_grids::utils::ParseError;

use crate::shell::exit::{Exit, Fault};
use crate::shell::{console, files, signals};

/// The flags of every command.
#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Global {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Time limit for each variant, test, board or request, or for the whole of shrink, route, show
    /// or flow generate [default: 15 for examples, tests, check, compare and bench]
    #[arg(long, global = true, value_name = "SECS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: clap::ColorChoice,
}

impl Global {
    /// Puts into effect the flags that apply to the whole program.
    pub fn apply(&self) {
        self.timeout.into_iter().for_each(files::limit_reading);
        match self.color {
            clap::ColorChoice::Auto => {}
            clap::ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            clap::ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        }
    }

    /// Ends the whole program at `--timeout`, for work that cannot be stopped part way.
    pub fn exit_at_timeout(&self) {
        if let Some(limit) = self.timeout {
            std::thread::spawn(move || {
                std::thread::sleep(limit);
                signals::stop(|| {
                    console::error(console::timed_out(limit));
                    std::process::exit(Exit::Failed as i32);
                });
            });
        }
    }

    pub fn refuse_json(&self, command: &str) -> Result<(), Fault> {
        let refusal = Fault::bad_input(format!("`twisty {command}` has no --json output"));
        if self.json { Err(refusal) } else { Ok(()) }
    }
}

/// A program and its arguments, given as one argument. It is split as a shell would, with no shell.
#[derive(Clone)]
pub struct CommandLine {
    /// As it was typed.
    pub text: String,
    /// There is at least one.
    pub words: Vec<String>,
}

impl FromStr for CommandLine {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // On Windows a backslash belongs to a path.
        let words =
            shlex::split(&if cfg!(windows) { text.replace('\\', "/") } else { text.into() });
        let words = words.filter(|words| !words.is_empty());
        let words = words.ok_or("expected a program and its arguments, with every quote closed")?;
        Ok(Self { text: text.into(), words })
    }
}

/// A word as it must be typed into a shell.
pub fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into()
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .filter(|limit| !limit.is_zero())
        .ok_or("expected a number of seconds above 0, such as 2.5")
}

/// A width and a height, as in `10x7`. One number is a square.
pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    side(width).zip(side(height)).ok_or("expected a width and a height, as in 10x7")
}

/// Parses a value with the library, and leaves out the error's line and column.
pub fn parsed<T: FromStr<Err = ParseError>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: ParseError| error.cause().to_owned())
}

/// A count or a place in a list.
#[derive(Clone, Copy)]
pub struct Positive<T = NonZeroUsize>(pub T);

impl Positive {
    pub fn get(self) -> usize {
        self.0.get()
    }
}

impl<T: FromStr> FromStr for Positive<T> {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self).map_err(|_| "expected a whole number from 1 up")
    }
}
