//! Handles signals, so that no child keeps running and no temporary file is left.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, PoisonError, RwLock};
use std::thread;
use std::time::Duration;

use super::{batch, children, jobs};

/// How soon a signal is acted on. Polling is the one way that works on every system.
const POLL: Duration = Duration::from_millis(10);

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_HELD: AtomicBool = AtomicBool::new(false);
static TEMPORARY_FILES: RwLock<()> = RwLock::new(());

/// From now on, a signal ends or suspends the children along with this program.
pub fn install() -> io::Result<()> {
    for signal in jobs::ending_signals() {
        signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
    }
    let should_suspend = Arc::new(AtomicBool::new(false));
    if let Some(signal) = jobs::suspending_signal() {
        signal_hook::flag::register(signal, Arc::clone(&should_suspend))?;
    }
    thread::spawn(move || {
        loop {
            thread::sleep(POLL);
            if should_suspend.swap(false, Ordering::SeqCst) {
                children::suspend();
            }
            children::attend_to_stopped();
            if children::shares_ctrl_c() {
                forget();
            } else if received().is_some() {
                children::interrupt();
                if !IS_HELD.load(Ordering::SeqCst) {
                    exit_if_received();
                }
            }
        }
    });
    Ok(())
}

/// The signal that asked this program to stop, if one has.
pub fn received() -> Option<i32> {
    Some(RECEIVED.load(Ordering::SeqCst) as i32).filter(|&signal| signal != 0)
}

/// Keeps a signal from ending the program at once. The command must then poll [`received`].
pub fn hold() {
    IS_HELD.store(true, Ordering::SeqCst);
}

/// Undoes [`hold`], and ends the program if a signal is waiting.
pub fn release() {
    IS_HELD.store(false, Ordering::SeqCst);
    exit_if_received();
}

/// Clears a signal that the command has handled.
pub fn forget() {
    RECEIVED.store(0, Ordering::SeqCst);
}

/// Ends the program as the signal would have, if one came.
pub fn exit_if_received() {
    if let Some(signal) = received() {
        stop(|| drop(signal_hook::low_level::emulate_default_handler(signal)));
    }
}

/// Calls `end` once no child runs, no result waits to be printed and no temporary file exists.
pub fn stop(end: impl FnOnce()) {
    children::interrupt();
    batch::close();
    let _none_left = TEMPORARY_FILES.write().unwrap_or_else(PoisonError::into_inner);
    end();
}

/// Runs `work`, which makes and removes a temporary file, without being stopped half way.
/// Calls must not nest.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _in_use = TEMPORARY_FILES.read().unwrap_or_else(PoisonError::into_inner);
    work()
}
