//! Job control with job objects. Windows has no Ctrl-Z, and every child shares our console.

use std::collections::BTreeMap;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, PoisonError};

use win32job::{ExtendedLimitInfo, Job};

/// Each child's job, by its process id. Closing a job ends the processes in it, and the system
/// closes them all if this program is killed.
static JOBS: Mutex<BTreeMap<u32, Job>> = Mutex::new(BTreeMap::new());

pub fn ending_signals() -> Vec<i32> {
    signal_hook::consts::TERM_SIGNALS.to_vec()
}

pub fn suspending_signal() -> Option<i32> {
    None
}

pub fn spawn_group(command: &mut Command) -> io::Result<Child> {
    let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    let child = command.spawn()?;
    // This fails for a child that has ended already.
    _ = job.assign_process(child.as_raw_handle() as isize);
    JOBS.lock().unwrap_or_else(PoisonError::into_inner).insert(child.id(), job);
    Ok(child)
}

fn take_job(leader: u32) -> Option<Job> {
    JOBS.lock().unwrap_or_else(PoisonError::into_inner).remove(&leader)
}

pub fn kill(leader: u32) {
    drop(take_job(leader));
}

/// Lets what is left of a group run on.
pub fn release(leader: u32) {
    _ = take_job(leader).map(|job| job.set_extended_limit_info(&ExtendedLimitInfo::new()));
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
