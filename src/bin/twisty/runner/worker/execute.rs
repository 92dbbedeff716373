//! Starts a worker, and survives whatever it does.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use itertools::Itertools;

use super::serve::{self, Ending, Report};
use crate::runner::day::Day;

/// How often a worker that has gone quiet is checked on.
const POLL: Duration = Duration::from_millis(20);
/// How much of a worker's last output is kept, to tell why it crashed.
const TAIL_BYTES: usize = 400;

/// Names one registered solver.
#[derive(Clone, Debug)]
pub struct Solver {
    pub day: Day,
    pub part: u8,
    pub variant: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// One run, whose printing is passed on to standard error.
    Once,
    /// Many runs for timing, whose printing is dropped.
    Repeat,
}

pub enum Outcome {
    Reported(Report),
    Crashed(String),
    TimedOut,
}

/// A program that serves a crate's variants.
pub struct Worker(pub PathBuf);

impl Worker {
    fn command(&self) -> Command {
        let mut command = Command::new(&self.0);
        command.arg(serve::FLAG);
        command
    }

    /// The crate's year and its solvers.
    pub fn list(&self) -> io::Result<(u32, Vec<Solver>)> {
        let output = self.command().arg("list").stderr(Stdio::inherit()).output()?;
        let listing = String::from_utf8_lossy(&output.stdout);
        let mut lines = listing.lines();
        let year = lines.find_map(|line| line.parse().ok()).ok_or(io::ErrorKind::InvalidData)?;
        let solver = |line: &str| {
            let (day, part, variant) = line.split(' ').collect_tuple()?;
            Some(Solver {
                day: day.parse().ok()?,
                part: part.parse().ok()?,
                variant: variant.into(),
            })
        };
        Ok((year, lines.filter_map(solver).collect()))
    }

    pub fn execute(
        &self,
        solver: &Solver,
        input: &str,
        mode: Mode,
        timeout: Option<Duration>,
    ) -> io::Result<Outcome> {
        let report = tempfile::Builder::new().prefix("twisty-").tempfile()?;
        let (printed, both_streams) = io::pipe()?;
        let mut child = self
            .command()
            .arg(if mode == Mode::Once { "once" } else { "repeat" })
            .args([&solver.day.to_string(), &solver.part.to_string(), &solver.variant])
            .arg(report.path())
            .stdin(Stdio::piped())
            .stdout(both_streams.try_clone()?)
            .stderr(both_streams)
            .spawn()?;
        let (closed, tail) = mpsc::channel();
        thread::spawn(move || closed.send(relay(printed, mode)));

        let mut lifeline = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        // A worker that dies before it has read this is reported as the crash that it is.
        _ = write!(lifeline, "{}\n{input}", input.len());
        let Some((status, tail)) = wait(&mut child, &tail, timeout)? else {
            return Ok(Outcome::TimedOut);
        };
        let report = fs::read_to_string(report.path()).ok().and_then(|text| Report::decode(&text));
        Ok(match report {
            Some(report) if status.success() || report.ending == Ending::Panic => {
                Outcome::Reported(report)
            }
            _ => Outcome::Crashed(describe_crash(status, &String::from_utf8_lossy(&tail))),
        })
    }
}

/// Passes on what a solver prints, and returns the end of it.
fn relay(mut printed: impl Read, mode: Mode) -> Vec<u8> {
    let (mut buffer, mut tail) = ([0; 8192], Vec::new());
    while let Ok(length @ 1..) = printed.read(&mut buffer) {
        if mode == Mode::Once {
            _ = io::stderr().write_all(&buffer[..length]);
        }
        tail.extend_from_slice(&buffer[..length]);
        tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
    }
    if mode == Mode::Once && tail.last().is_some_and(|&last| last != b'\n') {
        _ = writeln!(io::stderr());
    }
    tail
}

/// The worker's exit status and last output, or `None` if it had to be killed.
fn wait(
    child: &mut Child,
    tail: &Receiver<Vec<u8>>,
    timeout: Option<Duration>,
) -> io::Result<Option<(ExitStatus, Vec<u8>)>> {
    let (start, mut printed) = (Instant::now(), Vec::new());
    // The pipe closing is the quick sign of the end, but a process that the solver started may
    // hold it open, and a solver may close it early.
    loop {
        match tail.recv_timeout(timeout.map_or(POLL, |limit| limit.min(POLL))) {
            Ok(last) => printed = last,
            Err(RecvTimeoutError::Disconnected) => thread::sleep(Duration::from_micros(200)),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Some(status) = child.try_wait()? {
            return Ok(Some((status, tail.recv_timeout(10 * POLL).unwrap_or(printed))));
        }
        if timeout.is_some_and(|limit| start.elapsed() >= limit) {
            child.kill()?;
            child.wait()?;
            _ = tail.recv_timeout(10 * POLL);
            return Ok(None);
        }
    }
}

fn describe_crash(status: ExitStatus, last_output: &str) -> String {
    match status.code() {
        _ if last_output.contains("has overflowed its stack") => "stack overflow".into(),
        _ if last_output.contains("memory allocation of") => "ran out of memory".into(),
        Some(code) => format!("the process exited with code {code} before it gave an answer"),
        None => format!("the process was killed ({status})"),
    }
}
