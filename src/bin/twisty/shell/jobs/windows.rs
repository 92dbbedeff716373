//! Job control with job objects. Windows has no Ctrl-Z, and every child shares our console.

use std::collections::BTreeMap;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, PoisonError};

use signal_hook::consts::SIGINT;
use win32job::{ExtendedLimitInfo, Job};

/// A process that is started with this flag ignores Ctrl-C.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
/// The exit code of a process that Ctrl-C ended.
const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

/// Each child's job, by its process id. Closing a job ends the processes in it, and the system
/// closes them all if this program is killed.
static JOBS: Mutex<BTreeMap<u32, Job>> = Mutex::new(BTreeMap::new());

pub fn ending_signals() -> Vec<i32> {
    signal_hook::consts::TERM_SIGNALS.to_vec()
}

pub fn suspending_signal() -> Option<i32> {
    None
}

/// Ctrl-C goes to every process on the console. It is kept from a child in the background, whose
/// end would otherwise look like a crash.
pub fn spawn_group(command: &mut Command, is_foreground: bool) -> io::Result<Child> {
    command.creation_flags(if is_foreground { 0 } else { CREATE_NEW_PROCESS_GROUP });
    let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    let child = command.spawn()?;
    // The standard library cannot start a child inside a job, so a process that it starts in this
    // instant is missed. This fails for a child that is already ending.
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

pub fn keyboard_signal(status: ExitStatus) -> Option<i32> {
    (status.code() == Some(STATUS_CONTROL_C_EXIT as i32)).then_some(SIGINT)
}

/// The console is always shared, so this only marks the child that Ctrl-C is meant for.
pub struct TerminalLoan;

impl TerminalLoan {
    #[allow(clippy::unnecessary_wraps, reason = "on Unix it can fail")]
    pub fn to(_: u32) -> Option<Self> {
        Some(Self)
    }
}
