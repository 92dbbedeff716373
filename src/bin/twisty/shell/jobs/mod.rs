//! Job control: what a shell does for its jobs, done for our children.
//!
//! Each child leads a group of processes, so that it can be ended with all that it started. On Unix
//! the terminal serves only one group at a time, so Ctrl-Z must be passed on, and a child that asks
//! for a passphrase must be lent the terminal.

#[cfg(unix)]
mod signal_state;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use self::unix::*;
#[cfg(windows)]
pub use self::windows::*;
