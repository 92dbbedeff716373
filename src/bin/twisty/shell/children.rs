//! Programs that we start. Each is ended together with everything that it started in turn.

use std::io::{self, Read, Write};
use std::process::{self, Command, ExitStatus, Output, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::jobs::{self, TerminalLoan};
use super::progress;

/// The variables that may hold the user's token for the site, which no child is given.
pub const SECRET_VARIABLES: [&str; 2] = ["AOC_SESSION", "ADVENT_OF_CODE_SESSION"];

/// What the thread that handles signals needs to know of the children.
struct Running {
    /// The process id of each, which is also that of its group.
    leaders: Vec<u32>,
    is_interrupted: bool,
    /// The child that has the terminal, if one has.
    foreground: Option<(u32, TerminalLoan)>,
    /// How long this program has been suspended in all.
    suspended: Duration,
}

static RUNNING: Mutex<Running> = Mutex::new(Running {
    leaders: Vec::new(),
    is_interrupted: false,
    foreground: None,
    suspended: Duration::ZERO,
});

impl Running {
    fn lend_terminal(&mut self, leader: u32) {
        self.foreground = TerminalLoan::to(leader).map(|loan| (leader, loan));
        // A progress bar would draw over the child's prompt.
        progress::set_hidden(self.foreground.is_some());
    }

    fn take_terminal_back(&mut self) -> Option<u32> {
        let (leader, _) = self.foreground.take()?;
        progress::set_hidden(false);
        Some(leader)
    }

    fn suspend(&mut self) {
        let (start, borrower) = (Instant::now(), self.take_terminal_back());
        jobs::suspend(&self.leaders);
        self.suspended += start.elapsed();
        if let Some(leader) = borrower {
            self.lend_terminal(leader);
        }
    }

    /// Forgets a child that has ended.
    fn remove(&mut self, leader: u32, status: Option<ExitStatus>) {
        self.leaders.retain(|&other| other != leader);
        if self.foreground.as_ref().is_some_and(|&(borrower, _)| borrower == leader) {
            self.take_terminal_back();
            // While the child had the terminal, Ctrl-C acted only on the child.
            if let Some(signal) = status.and_then(jobs::keyboard_signal) {
                self.is_interrupted = true;
                _ = signal_hook::low_level::raise(signal);
            }
        }
    }
}

fn running() -> MutexGuard<'static, Running> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every child, and starts none until [`resume`].
pub fn interrupt() {
    let mut running = running();
    running.is_interrupted = true;
    running.leaders.iter().copied().for_each(jobs::kill);
    running.take_terminal_back();
}

pub fn resume() {
    running().is_interrupted = false;
}

/// Stops the children along with this program, as Ctrl-Z asks.
pub fn suspend() {
    running().suspend();
}

/// Deals with a child that the terminal has stopped.
pub fn attend_to_stopped() {
    let mut running = running();
    if let Some((borrower, _)) = running.foreground {
        if jobs::got_ctrl_z(borrower) {
            running.suspend();
        }
    } else if let Some(leader) =
        running.leaders.iter().copied().find(|&it| jobs::wants_terminal(it))
    {
        running.lend_terminal(leader);
        if running.foreground.is_none() {
            // We are in the background too, and the shell will show this job as stopped.
            running.suspend();
        }
    }
}

/// Whether Ctrl-C reaches this program although it is meant for the child in the foreground.
pub fn shares_ctrl_c() -> bool {
    cfg!(windows) && running().foreground.is_some()
}

/// A clock for time limits, which stands still while this program is suspended.
pub fn clock() -> Instant {
    let running = running();
    let now = Instant::now();
    now.checked_sub(running.suspended).unwrap_or(now)
}

/// Fails if children were interrupted, so that a child that we killed is not reported as a crash.
pub fn check_uninterrupted() -> io::Result<()> {
    if running().is_interrupted { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
}

/// A running program. Dropping it ends it and its descendants.
pub struct Child(pub process::Child);

impl Child {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        Self::start(command, false)
    }

    /// Starts a child that has the terminal and its Ctrl-C, as a debugger needs.
    pub fn spawn_in_foreground(command: &mut Command) -> io::Result<Self> {
        Self::start(command, true).inspect(|child| running().lend_terminal(child.0.id()))
    }

    fn start(command: &mut Command, is_foreground: bool) -> io::Result<Self> {
        for name in SECRET_VARIABLES {
            command.env_remove(name);
        }
        let mut running = running();
        if running.is_interrupted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let child = jobs::spawn_group(command, is_foreground).map_err(|error| {
            let program = command.get_program().display();
            io::Error::new(error.kind(), format!("cannot run `{program}`: {error}"))
        })?;
        running.leaders.push(child.id());
        Ok(Self(child))
    }

    /// Writes `input` to the child's standard input and closes it, without waiting for a reader.
    pub fn feed(&mut self, input: Vec<u8>) {
        if let Some(mut pipe) = self.0.stdin.take() {
            // A child that stops reading is judged by how it ends.
            thread::spawn(move || pipe.write_all(&input));
        }
    }

    /// Waits for the child, and does not kill what it leaves running, such as a compiler's cache server.
    fn wait_and_release(mut self) -> io::Result<ExitStatus> {
        let status = self.0.wait();
        jobs::release(self.0.id());
        running().remove(self.0.id(), status.as_ref().ok().copied());
        status
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let mut running = running();
        if running.leaders.contains(&self.0.id()) {
            let status = self.0.try_wait().ok().flatten();
            jobs::kill(self.0.id());
            // The wait below must end even if the child is not in its group.
            _ = self.0.kill();
            running.remove(self.0.id(), status);
        }
        drop(running);
        _ = self.0.wait();
    }
}

/// Runs a tool on `input`, and collects what it prints. It is ended if that passes `limit` bytes.
pub fn output(command: &mut Command, input: &[u8], limit: u64) -> io::Result<Output> {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = Child::spawn(piped)?;
    child.feed(input.to_vec());
    let errors = child.0.stderr.take();
    let errors = thread::spawn(move || read_up_to(errors, u64::MAX));
    let stdout = read_up_to(child.0.stdout.take(), limit.saturating_add(1))?;
    if stdout.len() as u64 > limit {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let status = child.wait_and_release()?;
    check_uninterrupted()?;
    Ok(Output { status, stdout, stderr: errors.join().expect("reading does not panic")? })
}

pub fn read_up_to(pipe: Option<impl Read>, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.ok_or(io::ErrorKind::BrokenPipe)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
