//! Two system calls on signals that none of our crates offers safely.
#![allow(unsafe_code, reason = "`sigaction` and `pthread_sigmask` have no safe wrapper here")]

use std::ffi::c_int;
use std::{mem, ptr};

/// Whether this process ignores `signal`, as it does `SIGHUP` under `nohup`.
pub fn is_ignored(signal: c_int) -> bool {
    // SAFETY: All zeros is a valid `sigaction`, which is plain C data. With no new action given,
    // the call only writes the current one to `action`, which outlives it.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Runs `work` with `signal` blocked on this thread.
pub fn with_blocked<T>(signal: c_int, work: impl FnOnce() -> T) -> T {
    // SAFETY: All zeros is a valid `sigset_t`, and both sets outlive the calls that use them.
    let before = unsafe {
        let (mut blocked, mut before): (libc::sigset_t, libc::sigset_t) = mem::zeroed();
        libc::sigemptyset(&raw mut blocked);
        libc::sigaddset(&raw mut blocked, signal);
        libc::pthread_sigmask(libc::SIG_BLOCK, &raw const blocked, &raw mut before);
        before
    };
    let result = work();
    // SAFETY: `before` is a valid set, and the call only reads it.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &raw const before, ptr::null_mut()) };
    result
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    #[test]
    fn an_ignored_signal_is_told_from_others() {
        // Rust's runtime ignores SIGPIPE, and SIGKILL cannot be ignored.
        assert!(is_ignored(libc::SIGPIPE) && !is_ignored(libc::SIGKILL) && !is_ignored(-1));
    }

    #[test]
    fn a_blocked_signal_arrives_afterwards() {
        let has_arrived = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register(libc::SIGUSR2, Arc::clone(&has_arrived)).unwrap();
        with_blocked(libc::SIGUSR2, || {
            signal_hook::low_level::raise(libc::SIGUSR2).unwrap();
            assert!(!has_arrived.load(Ordering::SeqCst));
        });
        assert!(has_arrived.load(Ordering::SeqCst));
    }
}
