//! Printing many results in few writes.
//!
//! Writing one result takes longer than finding a short route, so results are collected. A thread
//! prints them at short intervals, so that a slow one does not hold back those before it.
//!
//! Call [`flush`] at the end, and before printing in any other way.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, mpsc};
use std::time::Duration;
use std::{io, mem, thread};

use crate::shell::console;

/// Too short for a person to notice.
const INTERVAL: Duration = Duration::from_millis(20);
/// A Linux pipe takes this much whole or not at all, so a signal cannot cut a short line in two.
const MAX_BYTES: usize = 4096;
/// With fewer results than this, starting the thread costs more than it saves.
const MIN_RESULTS: usize = 20;
/// How long a reader that has stopped reading may delay the program's end.
const LAST_WAIT: Duration = Duration::from_millis(250);

static PENDING: Mutex<Pending> = Mutex::new(Pending { text: String::new(), outcome: Ok(()) });
/// Without the thread, nothing may wait.
static HAS_THREAD: OnceLock<bool> = OnceLock::new();

struct Pending {
    text: String,
    /// A failed write that has yet to be reported.
    outcome: io::Result<()>,
}

/// Announces how many results are to come.
pub fn expect(results: usize) {
    let print_regularly = || {
        loop {
            pending().print();
            thread::sleep(INTERVAL);
        }
    };
    if results >= MIN_RESULTS {
        HAS_THREAD.get_or_init(|| thread::Builder::new().spawn(print_regularly).is_ok());
    }
}

/// Prints `text`, now or soon.
pub fn write(text: &str) -> io::Result<()> {
    let mut pending = pending();
    if pending.text.len() + text.len() > MAX_BYTES {
        pending.print();
    }
    mem::replace(&mut pending.outcome, Ok(()))?;
    pending.text.push_str(text);
    if HAS_THREAD.get() != Some(&true) {
        pending.print();
    }
    mem::replace(&mut pending.outcome, Ok(()))
}

pub fn flush() -> io::Result<()> {
    pending().print();
    write("")
}

/// Prints what is waiting, for a program that is about to be ended from another thread. Any later
/// write blocks, so that the end does not cut one short.
pub fn close() {
    let (done, wait) = mpsc::channel();
    _ = thread::Builder::new().spawn(move || {
        let mut pending = pending();
        pending.print();
        mem::forget(pending);
        done.send(())
    });
    _ = wait.recv_timeout(LAST_WAIT);
}

fn pending() -> MutexGuard<'static, Pending> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pending {
    /// A failed write is not tried again, as a part of it may have been printed.
    fn print(&mut self) {
        if self.outcome.is_ok() && !self.text.is_empty() {
            self.outcome = console::write(&self.text);
        }
        self.text.clear();
    }
}
