//! Programs that we start. Each is ended together with everything that it started in turn.

use std::io::{self, Read, Write};
use std::process::{self, Command, ExitStatus, Output, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// The variables that may hold the user's token for the site, which no child is given.
pub const SECRET_VARIABLES: [&str; 2] = ["AOC_SESSION", "ADVENT_OF_CODE_SESSION"];

struct Running {
    leaders: Vec<u32>,
    is_interrupted: bool,
}

static RUNNING: Mutex<Running> = Mutex::new(Running { leaders: Vec::new(), is_interrupted: false });

fn running() -> MutexGuard<'static, Running> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every child, and starts none until [`resume`].
pub fn interrupt() {
    let mut running = running();
    running.is_interrupted = true;
    running.leaders.iter().copied().for_each(end_family);
}

pub fn resume() {
    running().is_interrupted = false;
}

/// Fails if children were interrupted, so that their ending is not taken for their own doing.
pub fn check_uninterrupted() -> io::Result<()> {
    if running().is_interrupted { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
}

/// A running program. Dropping it ends it and its descendants.
pub struct Child(pub process::Child);

impl Child {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        for name in SECRET_VARIABLES {
            command.env_remove(name);
        }
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut running = running();
        if running.is_interrupted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let child = command.spawn()?;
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

    /// Waits for the child, and spares what it leaves running, such as a compiler's cache server.
    fn wait_and_release(mut self) -> io::Result<ExitStatus> {
        let status = self.0.wait();
        running().leaders.retain(|&leader| leader != self.0.id());
        status
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let mut running = running();
        if let Some(index) = running.leaders.iter().position(|&leader| leader == self.0.id()) {
            // Windows finds descendants only through a living parent.
            if cfg!(unix) || matches!(self.0.try_wait(), Ok(None)) {
                end_family(self.0.id());
            }
            running.leaders.swap_remove(index);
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

fn read_up_to(pipe: Option<impl Read>, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.ok_or(io::ErrorKind::BrokenPipe)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(unix)]
fn end_family(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    // It fails only where the whole group is gone already.
    _ = Pid::from_raw(leader as i32).map(|group| kill_process_group(group, Signal::KILL));
}

#[cfg(not(unix))]
fn end_family(leader: u32) {
    _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
}
