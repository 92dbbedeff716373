//! Systems without job control, where every child shares our console.

use std::process::{Command, ExitStatus};

pub fn ending_signals() -> Vec<i32> {
    signal_hook::consts::TERM_SIGNALS.to_vec()
}

pub fn suspending_signal() -> Option<i32> {
    None
}

pub fn give_own_group(_: &mut Command) {}

pub fn kill(leader: u32) {
    _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
}

pub fn suspend(_: &[u32]) {}

pub fn wants_terminal(_: u32) -> bool {
    false
}

pub fn got_ctrl_z(_: u32) -> bool {
    false
}

pub fn keyboard_signal(_: ExitStatus) -> Option<i32> {
    None
}

pub struct TerminalLoan;

impl TerminalLoan {
    pub fn to(_: u32) -> Option<Self> {
        None
    }
}
