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
/// Half of a Linux pipe's capacity, so that a write seldom waits for the reader.
const MAX_BYTES: usize = 32 << 10;
/// With fewer results than this, starting the thread costs more than it saves.
const MIN_RESULTS: usize = 20;
/// How long a reader that has stopped reading may delay the program's end.
const LAST_WAIT: Duration = Duration::from_millis(250);

static PENDING: Mutex<String> = Mutex::new(String::new());
/// Without the thread, nothing may wait.
static HAS_THREAD: OnceLock<bool> = OnceLock::new();

/// Announces how many results are to come.
pub fn expect(results: usize) {
    // After an error the text stays, so the next flush reports it.
    let print_regularly = || {
        while flush().is_ok() {
            thread::sleep(INTERVAL);
        }
    };
    if results >= MIN_RESULTS {
        HAS_THREAD.get_or_init(|| thread::Builder::new().spawn(print_regularly).is_ok());
    }
}

/// Prints `text`, now or soon.
pub fn write(text: &str) -> io::Result<()> {
    add(text, if HAS_THREAD.get() == Some(&true) { MAX_BYTES } else { 0 }).map(drop)
}

pub fn flush() -> io::Result<()> {
    add("", 0).map(drop)
}

/// Prints what is waiting, for a program that is about to be ended from another thread. Any later
/// write blocks, so that the end does not cut one short.
pub fn close() {
    let (done, wait) = mpsc::channel();
    _ = thread::Builder::new().spawn(move || done.send(add("", 0).map(mem::forget)));
    _ = wait.recv_timeout(LAST_WAIT);
}

/// Adds `text`, and prints everything if that makes more than `capacity` bytes.
fn add(text: &str, capacity: usize) -> io::Result<MutexGuard<'static, String>> {
    let mut pending = PENDING.lock().unwrap_or_else(PoisonError::into_inner);
    pending.push_str(text);
    if pending.len() > capacity {
        console::write(&pending)?;
        pending.clear();
    }
    Ok(pending)
}
