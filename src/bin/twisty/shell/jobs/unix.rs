//! Job control with process groups.

use std::fs::File;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, getpgrp, kill_process_group, waitid};
use rustix::termios::{OptionalActions, Termios, tcgetattr, tcgetpgrp, tcsetattr, tcsetpgrp};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGTTIN, SIGTTOU};

use super::signal_state::{is_ignored, with_blocked};

/// The signals that should end this program. Under `nohup`, a hangup does not.
pub fn ending_signals() -> Vec<i32> {
    let hangup = Some(SIGHUP).filter(|&it| !is_ignored(it));
    [SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hangup).collect()
}

/// The signal that Ctrl-Z sends, unless it is ignored.
pub fn suspending_signal() -> Option<i32> {
    Some(SIGTSTP).filter(|&it| !is_ignored(it))
}

/// A child for the foreground starts like any other, and is then lent the terminal.
pub fn spawn_group(command: &mut Command, _is_foreground: bool) -> io::Result<Child> {
    command.process_group(0).spawn()
}

fn send(leader: u32, signal: Signal) {
    // It fails only where the whole group is gone already.
    _ = Pid::from_raw(leader as i32).map(|group| kill_process_group(group, signal));
}

pub fn kill(leader: u32) {
    send(leader, Signal::KILL);
}

/// Lets what is left of a group run on, which needs no step here.
pub fn release(_: u32) {}

/// Stops these groups and this program, and returns once the shell has continued it.
pub fn suspend(leaders: &[u32]) {
    for &leader in leaders {
        send(leader, Signal::STOP);
    }
    _ = signal_hook::low_level::raise(SIGSTOP);
    for &leader in leaders {
        send(leader, Signal::CONT);
    }
}

fn stopping_signal(leader: u32) -> Option<i32> {
    let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    waitid(WaitId::Pid(Pid::from_raw(leader as i32)?), options).ok()??.stopping_signal()
}

/// Whether the system stopped this group for using the terminal from the background.
pub fn wants_terminal(leader: u32) -> bool {
    matches!(stopping_signal(leader), Some(SIGTTIN | SIGTTOU))
}

pub fn got_ctrl_z(leader: u32) -> bool {
    stopping_signal(leader) == Some(SIGTSTP)
}

/// The signal that ended a child, if it is one that a key sends.
pub fn keyboard_signal(status: ExitStatus) -> Option<i32> {
    status.signal().filter(|signal| [SIGINT, SIGQUIT].contains(signal))
}

/// The terminal, lent to a child's group. Dropping this takes it back, with its settings.
pub struct TerminalLoan {
    terminal: File,
    settings: Termios,
}

impl TerminalLoan {
    /// `None` if there is no terminal, or this program is in the background itself.
    pub fn to(leader: u32) -> Option<Self> {
        let terminal = File::open("/dev/tty").ok()?;
        tcgetpgrp(&terminal).ok().filter(|&group| group == getpgrp())?;
        let settings = tcgetattr(&terminal).ok()?;
        tcsetpgrp(&terminal, Pid::from_raw(leader as i32)?).ok()?;
        send(leader, Signal::CONT);
        Some(Self { terminal, settings })
    }
}

impl Drop for TerminalLoan {
    fn drop(&mut self) {
        // We are in the background now, where these calls would otherwise stop us.
        with_blocked(SIGTTOU, || {
            _ = tcsetpgrp(&self.terminal, getpgrp());
            _ = tcsetattr(&self.terminal, OptionalActions::Now, &self.settings);
        });
    }
}
