//! Printing the results of a pack in few writes.
//!
//! Writing one result to a pipe takes about as long as solving a level, so results are collected. A
//! thread prints them at short intervals, so that a slow board does not hold back those before it.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use crate::shell::console;

/// Too short for a person to notice.
const INTERVAL: Duration = Duration::from_millis(20);
/// Half of a Linux pipe's capacity, so that a write seldom waits for the reader.
const MAX_BYTES: usize = 32 << 10;
/// With fewer results than this, starting the thread costs more than it saves.
const MIN_RESULTS: usize = 20;

/// Call [`Batch::flush`] at the end, and before writing to standard error.
pub struct Batch {
    pending: Arc<Mutex<String>>,
    /// How many bytes may wait.
    capacity: usize,
}

impl Batch {
    pub fn new(results: usize) -> Self {
        let pending = Arc::new(Mutex::new(String::new()));
        let shared = Arc::downgrade(&pending);
        let print_regularly = move || {
            thread::sleep(INTERVAL);
            // After an error the text stays, so the next flush reports it.
            while shared.upgrade().is_some_and(|pending| print(&pending, "", 0).is_ok()) {
                thread::sleep(INTERVAL);
            }
        };
        let has_thread =
            results >= MIN_RESULTS && thread::Builder::new().spawn(print_regularly).is_ok();
        Self { pending, capacity: if has_thread { MAX_BYTES } else { 0 } }
    }

    /// Prints a result and a line break, now or soon.
    pub fn print(&self, mut result: String) -> io::Result<()> {
        result.push('\n');
        print(&self.pending, &result, self.capacity)
    }

    pub fn flush(&self) -> io::Result<()> {
        print(&self.pending, "", 0)
    }
}

/// Adds `text`, and prints everything if that makes more than `capacity` bytes.
fn print(pending: &Mutex<String>, text: &str, capacity: usize) -> io::Result<()> {
    let mut pending = pending.lock().unwrap_or_else(PoisonError::into_inner);
    pending.push_str(text);
    if pending.len() > capacity {
        console::write(&pending)?;
        pending.clear();
    }
    Ok(())
}
