//! Starts a worker and collects its replies, whether it finishes, crashes or hangs.

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use twisty_grids::utils::printable;

use super::transcript::Transcript;
use crate::shell::children::{self, Child};
use crate::shell::console::{self, DIM, paint};
use crate::shell::signals;

/// How often a worker that has gone quiet is checked on.
const POLL: Duration = Duration::from_millis(20);
/// How long a worker may take to start, which its time limit does not count.
const START_LIMIT: Duration = Duration::from_secs(60);
/// How much of a program's last output is kept, to explain a crash or a failed test.
const TAIL_BYTES: usize = 8000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Printing<'a> {
    /// Passed on to standard error.
    Shown,
    /// The same, below a line that says whose it is.
    Labelled(&'a str),
    Dropped,
}

/// How a worker ended, and what it reported.
#[derive(Default)]
pub struct Execution {
    pub transcript: Transcript,
    /// `None` if it ran out of time.
    pub status: Option<ExitStatus>,
    last_output: Vec<u8>,
}

pub fn execute(
    command: Command,
    input: &str,
    printing: Printing<'_>,
    timeout: Option<Duration>,
) -> io::Result<Execution> {
    supervise(command, input, printing, timeout, None)
}

/// Runs a unit test. Unlike a worker, it does not report its start, so its time counts from now.
pub fn execute_test(command: Command, timeout: Duration) -> io::Result<Execution> {
    supervise(command, "", Printing::Dropped, Some(timeout), Some(children::clock()))
}

fn supervise(
    mut command: Command,
    input: &str,
    printing: Printing<'_>,
    timeout: Option<Duration>,
    mut started: Option<Instant>,
) -> io::Result<Execution> {
    let (mut output, both_streams) = io::pipe()?;
    command.stdin(Stdio::piped()).stdout(both_streams.try_clone()?).stderr(both_streams);
    let mut child = Child::spawn(&mut command)?;
    // The command holds the pipe's other end open.
    drop(command);
    child.feed(input.into());
    let (sender, chunks) = mpsc::sync_channel(16);
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = output.read(&mut buffer)
            && sender.send(buffer[..length].to_vec()).is_ok()
        {}
    });

    let mut execution = Execution::default();
    let spawned = children::clock();
    // Poll the process as well as the pipe: a child of the solver may keep the pipe open, and a
    // solver may close it early.
    while execution.status.is_none() {
        match chunks.recv_timeout(timeout.map_or(POLL, |limit| limit.min(POLL))) {
            Ok(chunk) => execution.absorb(&chunk, printing),
            Err(RecvTimeoutError::Disconnected) => thread::sleep(Duration::from_micros(50)),
            Err(RecvTimeoutError::Timeout) => {}
        }
        started = started.or_else(|| execution.transcript.has_started.then(children::clock));
        execution.status = child.0.try_wait()?;
        let is_late = |limit| {
            let now = children::clock();
            started.map_or(now - spawned >= START_LIMIT, |start| now - start >= limit)
        };
        if timeout.is_some_and(is_late) {
            break;
        }
    }
    drop(child);
    let ended = Instant::now();
    while let Some(left) = Duration::from_secs(1).checked_sub(ended.elapsed())
        && let Ok(chunk) = chunks.recv_timeout(left)
    {
        execution.absorb(&chunk, printing);
    }
    if printing != Printing::Dropped && execution.last_output.last().is_some_and(|&it| it != b'\n')
    {
        console::relay(b"\n");
    }
    children::check_uninterrupted()?;
    Ok(execution)
}

/// Runs a worker under a tool that has the terminal to itself. `command` is given the paths of the
/// input and of the file for replies.
pub fn execute_under_tool(
    command: impl FnOnce(&str, &str) -> Command,
    input: &str,
    timeout: Option<Duration>,
) -> io::Result<Execution> {
    signals::uninterrupted(|| {
        let folder = tempfile::Builder::new().prefix("twisty-").tempdir()?;
        let [input_path, replies] = ["input", "replies"].map(|name| folder.path().join(name));
        fs::write(&input_path, input)?;
        fs::write(&replies, "")?;
        let mut tool =
            Child::spawn(&mut command(&input_path.to_string_lossy(), &replies.to_string_lossy()))?;
        tool.bring_to_foreground();
        let (start, mut execution) = (children::clock(), Execution::default());
        while execution.status.is_none() && timeout.is_none_or(|it| children::clock() - start < it)
        {
            thread::sleep(POLL);
            execution.status = tool.0.try_wait()?;
        }
        drop(tool);
        children::check_uninterrupted()?;
        execution.transcript.absorb(&fs::read(&replies)?);
        Ok(execution)
    })
}

impl Execution {
    fn absorb(&mut self, output: &[u8], printing: Printing<'_>) {
        let printed = self.transcript.absorb(output);
        if printing != Printing::Dropped && !printed.is_empty() {
            if let (Printing::Labelled(label), []) = (printing, &self.last_output[..]) {
                console::eprint(&paint(DIM, format!("Printed by {}:", printable(label))));
            }
            console::relay(&printed);
        }
        self.last_output.extend(printed);
        self.last_output.drain(..self.last_output.len().saturating_sub(TAIL_BYTES));
    }

    pub fn last_output(&self) -> String {
        String::from_utf8_lossy(&self.last_output).into()
    }

    /// Why a worker ended without a result.
    pub fn crash(&self, status: ExitStatus) -> String {
        if let Some(panic) = &self.transcript.panic {
            return panic.clone();
        }
        let last_output = self.last_output();
        match status.code() {
            _ if last_output.contains("has overflowed its stack") => "stack overflow".into(),
            _ if last_output.contains("memory allocation of") => "ran out of memory".into(),
            Some(code) => format!("the process exited with code {code} before it finished"),
            None => format!("the process was killed ({status})"),
        }
    }
}
