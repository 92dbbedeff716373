//! Starts a program and collects its output, whether it finishes, crashes or hangs.

use std::io::{self, PipeWriter, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::protocol::Topic;
use super::transcript::Transcript;
use crate::shell::children::{self, Child};
use crate::shell::signals;

/// How often a worker that has gone quiet is checked on.
const POLL: Duration = Duration::from_millis(20);
/// How long a worker may take to start, which its time limit does not count.
const START_LIMIT: Duration = Duration::from_secs(60);
/// Extra time after a panic. Finding the user's line is slow, and must not pass for a hang.
const PANIC_GRACE: Duration = Duration::from_secs(2);
/// Four times the usual size of a pipe, so that a solver that prints a lot seldom waits for us.
const PIPE_BYTES: usize = 256 << 10;
/// A read of less than this is worth a pause, once several times as much has been printed.
const TRICKLE_BYTES: u64 = 8 << 10;
/// How long a flood of short lines is left to gather. Waking us for each would slow the solver.
const GATHERING: Duration = Duration::from_micros(100);
/// How much of a program's last output is kept, to explain a crash or a failed test.
const TAIL_BYTES: usize = 8000;

/// Takes what a solver prints, piece by piece. Each of a worker's heartbeats is an empty piece.
pub type Listener<'a> = &'a mut dyn FnMut(&[u8]);

/// A program that has ended.
#[derive(Default)]
pub struct Finished {
    pub transcript: Transcript,
    /// `None` if it ran out of time.
    pub status: Option<ExitStatus>,
    last_output: Vec<u8>,
}

/// Runs a program on `input`. The time limit counts from `started`, or else from the moment when a
/// worker reports that it is alive. Standard output goes to the listener too, unless it has a pipe of
/// its own.
pub fn supervise(
    mut command: Command,
    input: &str,
    listener: Listener<'_>,
    timeout: Option<Duration>,
    mut started: Option<Instant>,
    stdout: Option<PipeWriter>,
) -> io::Result<Finished> {
    let (mut output, stderr) = io::pipe()?;
    // If this is refused, the pipe keeps its size, and only costs some speed.
    #[cfg(target_os = "linux")]
    rustix::pipe::fcntl_setpipe_size(&output, PIPE_BYTES).ok();
    command.stdin(Stdio::piped()).stdout(stdout.unwrap_or(stderr.try_clone()?)).stderr(stderr);
    let mut child = Child::spawn(&mut command)?;
    // The command holds the pipe's other end open.
    drop(command);
    child.feed(input.into());
    let (sender, chunks) = mpsc::sync_channel(16);
    thread::spawn(move || {
        let (mut buffer, mut total) = (vec![0; PIPE_BYTES], 0);
        while let Ok(length @ 1..) = output.read(&mut buffer)
            && sender.send(buffer[..length].to_vec()).is_ok()
        {
            total += length as u64;
            if total > 8 * TRICKLE_BYTES && (length as u64) < TRICKLE_BYTES {
                thread::sleep(GATHERING);
            }
        }
    });

    let (mut run, spawned) = (Finished::default(), children::clock());
    // Poll the process as well as the pipe: a child of the solver may keep the pipe open, and a
    // solver may close it early.
    while run.status.is_none() {
        match chunks.recv_timeout(timeout.map_or(POLL, |limit| limit.min(POLL))) {
            Ok(chunk) => run.absorb(&chunk, listener),
            Err(RecvTimeoutError::Disconnected) => thread::sleep(Duration::from_micros(50)),
            Err(RecvTimeoutError::Timeout) => {}
        }
        let now = children::clock();
        started = started.or_else(|| run.transcript.first(Topic::Alive).map(|_| now));
        run.status = child.0.try_wait()?;
        let is_late = |limit| started.map_or(now - spawned >= START_LIMIT, |it| now - it >= limit);
        let grace =
            || run.transcript.first(Topic::Panicking).map_or(Duration::ZERO, |_| PANIC_GRACE);
        if timeout.is_some_and(|limit| is_late(limit) && is_late(limit + grace())) {
            break;
        }
    }
    drop(child);
    let ended = Instant::now();
    while let Some(left) = Duration::from_secs(1).checked_sub(ended.elapsed())
        && let Ok(chunk) = chunks.recv_timeout(left)
    {
        run.absorb(&chunk, listener);
    }
    children::check_uninterrupted().map(|()| run)
}

/// Runs a worker under a tool that has the terminal to itself, so the input and the replies go
/// through files.
pub fn supervise_tool(
    mut command: Command,
    input: &str,
    timeout: Option<Duration>,
) -> io::Result<Finished> {
    signals::uninterrupted(|| {
        let folder = tempfile::Builder::new().prefix("twisty-").tempdir()?;
        let [input_path, replies] = ["input", "replies"].map(|name| folder.path().join(name));
        fs::write(&input_path, input)?;
        fs::write(&replies, "")?;
        let mut tool = Child::spawn_in_foreground(command.arg(input_path).arg(&replies))?;
        let (start, mut run) = (children::clock(), Finished::default());
        while run.status.is_none() && timeout.is_none_or(|it| children::clock() - start < it) {
            thread::sleep(POLL);
            run.status = tool.0.try_wait()?;
        }
        drop(tool);
        run.transcript.absorb(&fs::read(&replies)?);
        children::check_uninterrupted().map(|()| run)
    })
}

impl Finished {
    fn absorb(&mut self, output: &[u8], listener: Listener<'_>) {
        let printed = self.transcript.absorb(output);
        listener(&printed);
        self.last_output.extend(&printed[printed.len().saturating_sub(TAIL_BYTES)..]);
        self.last_output.drain(..self.last_output.len().saturating_sub(TAIL_BYTES));
    }

    pub fn last_output(&self) -> String {
        String::from_utf8_lossy(&self.last_output).into()
    }

    /// Why a program ended without a result.
    pub fn crash(&self, status: ExitStatus) -> String {
        let last_output = self.last_output();
        match (self.transcript.first(Topic::Panicked), status.code()) {
            _ if last_output.contains("has overflowed its stack") => "stack overflow".into(),
            (Some(panic), _) => panic.into(),
            _ if last_output.contains("memory allocation of") => "ran out of memory".into(),
            (_, Some(code)) => format!("the process exited with code {code} before it finished"),
            (_, None) => format!("the process was killed ({status})"),
        }
    }
}
