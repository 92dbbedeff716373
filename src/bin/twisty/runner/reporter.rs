//! The only code in the runner that prints. It writes for people or as JSON, and keeps the exit code.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::Serialize;
use twisty_grids::utils::printable;

use crate::shell::console::{self, ACCENT, BAD, DIM, labelled, paint};
use crate::shell::exit::{Exit, Fault};
use crate::shell::paths;

/// A solver's output is long past this many lines.
const MANY_LINES: usize = 200;
/// This many bytes count as one more line.
const LONG_LINE: usize = 400;
/// How many lines the end of a long output has.
const END_LINES: usize = 40;
/// How long output is held back in case more follows. A solver that hangs must not look silent.
const HOLDING_TIME: Duration = Duration::from_millis(500);

/// A JSON object with a field for each of these variables.
macro_rules! object {
    ($($name:ident),+) => { serde_json::json!({ $(stringify!($name): $name),+ }) };
}
pub(super) use object;

/// Its clones share one exit code.
#[derive(Clone, Default)]
pub struct Reporter {
    pub is_json: bool,
    /// Whether what solvers print is dropped.
    is_quiet: bool,
    /// Whether a solver's long output is cut down to its end.
    pub shows_only_the_end: bool,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    exit: Exit,
    /// The messages so far. None is repeated.
    said: HashSet<String>,
    has_sections: bool,
    /// In tests, takes the results in place of standard output. Messages are then dropped.
    captured: Option<Vec<String>>,
}

impl Reporter {
    pub fn new(is_json: bool, is_quiet: bool) -> Self {
        Self { is_json, is_quiet, ..Self::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn print(&self, text: String) {
        if let Some(captured) = &mut self.state().captured {
            return captured.push(text);
        }
        console::print(text).unwrap_or_else(|error| self.fault(&error.into()));
    }

    /// A result for programs. It is printed only under `--json`.
    pub fn json(&self, line: &impl Serialize) {
        if self.is_json {
            self.print(console::json(line));
        }
    }

    /// A result for people. It is left out under `--json`.
    pub fn text(&self, text: impl Into<String>) {
        if !self.is_json {
            self.print(text.into());
        }
    }

    /// The same, with an empty line between it and any earlier section.
    pub fn section(&self, text: impl Display) {
        let is_first = !std::mem::replace(&mut self.state().has_sections, true);
        self.text(format!("{}{text}", if is_first { "" } else { "\n" }));
    }

    /// A result that has no JSON form, and so goes to standard error under `--json`.
    pub fn aside(&self, text: String) {
        if self.is_json { self.message(text) } else { self.print(text) }
    }

    /// Says what was done to a file.
    pub fn file(&self, verb: &str, path: &Path, detail: &str) {
        self.aside(printable(&format!("{verb:7} {}{detail}", paths::name(&paths::relative(path)))));
    }

    /// Writes styled text to standard error, unless it has been said already.
    pub fn message(&self, text: String) {
        let mut state = self.state();
        if state.captured.is_none() && !state.said.contains(&text) {
            console::eprint(&text);
            state.said.insert(text);
        }
    }

    pub fn note(&self, message: impl Display) {
        self.message(labelled(ACCENT, "note", message));
    }

    pub fn fault(&self, fault: &Fault) {
        if !fault.is_interruption() {
            self.message(labelled(BAD, "error", fault));
        }
        self.raise(fault.exit());
    }

    /// Reports a failure that should not stop the rest of the command. An interruption still does.
    pub fn recover<T>(&self, result: Result<T, Fault>) -> Result<Option<T>, Fault> {
        match result {
            Err(fault) if fault.is_interruption() => Err(fault),
            result => Ok(result.inspect_err(|fault| self.fault(fault)).ok()),
        }
    }

    /// Passes on what a solver prints during `work`, below a line with any `label`. If that is a lot,
    /// a note points to the `replay` command.
    pub fn relay<T>(
        &self,
        label: Option<&str>,
        replay: &str,
        work: impl FnOnce(&mut dyn FnMut(&[u8])) -> T,
    ) -> T {
        if self.is_quiet {
            return work(&mut |_| {});
        }
        let (mut last_byte, mut held, mut lines, mut since) = (None, Vec::new(), 0, Instant::now());
        let mut show = |printed: &[u8]| {
            if let (Some(label), None, [_, ..]) = (label, last_byte, printed) {
                console::eprint(&paint(DIM, format!("Printed by {}:", printable(label))));
            }
            console::relay(printed);
            last_byte = printed.last().copied().or(last_byte);
        };
        let pointer = format!("`{replay}`, with the same input and flags, steps through all of it");
        let result = work(&mut |printed| {
            if lines <= MANY_LINES {
                lines += memchr::memchr_iter(b'\n', printed).count() + printed.len() / LONG_LINE;
            }
            held.extend(printed);
            if self.shows_only_the_end && lines > MANY_LINES && !printed.is_empty() {
                self.note(format!("only the end of a long output is shown; {pointer}"));
                let cut = memchr::memrchr_iter(b'\n', &held).nth(END_LINES).map_or(0, |it| it + 1);
                held.drain(..cut.max(held.len().saturating_sub(MANY_LINES * LONG_LINE)));
                since = Instant::now();
            } else if !self.shows_only_the_end || since.elapsed() > HOLDING_TIME {
                show(&std::mem::take(&mut held));
            }
        });
        show(&held);
        if last_byte.is_some_and(|byte| byte != b'\n') {
            console::relay(b"\n");
        }
        if lines > MANY_LINES && !self.shows_only_the_end {
            self.note(format!("that output is long; {pointer}"));
        }
        result
    }

    /// Whether the user says yes, or `None` if there is no terminal to ask in.
    pub fn ask(&self, question: &str) -> Option<bool> {
        (self.state().captured.is_none() && io::stdin().is_terminal()).then(|| {
            console::relay(format!("{} [y/N] ", printable(question)).as_bytes());
            let reply = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
            ["y", "yes"].contains(&reply.trim().to_lowercase().as_str())
        })
    }

    pub fn clear_screen(&self) -> io::Result<()> {
        if !self.is_json && io::stdout().is_terminal() { console::clear_screen() } else { Ok(()) }
    }

    /// Forgets the exit code and the messages, for a command that starts over.
    pub fn reset(&self) {
        *self.state() = State::default();
    }

    pub fn raise(&self, exit: Exit) {
        self.state().exit.raise(exit);
    }

    pub fn exit(&self) -> Exit {
        self.state().exit
    }
}

#[cfg(test)]
mod tests {
    impl super::Reporter {
        /// A reporter of JSON that prints nothing.
        pub fn capturing() -> Self {
            let reporter = Self::new(true, true);
            reporter.state().captured = Some(Vec::new());
            reporter
        }

        pub fn captured(&self) -> Vec<serde_json::Value> {
            let lines = self.state().captured.clone().unwrap_or_default();
            lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect()
        }
    }
}
