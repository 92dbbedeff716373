//! Noticing a request to stop, for the commands that must tidy up first.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::TERM_SIGNALS;

/// Holds back the signals that would end the program.
pub struct Signals(Arc<AtomicUsize>);

impl Signals {
    pub fn hold() -> io::Result<Self> {
        #[cfg(unix)]
        let hangup = Some(signal_hook::consts::SIGHUP);
        #[cfg(not(unix))]
        let hangup = None;
        let received = Arc::default();
        for signal in TERM_SIGNALS.iter().copied().chain(hangup) {
            signal_hook::flag::register_usize(signal, Arc::clone(&received), signal as usize)?;
        }
        Ok(Self(received))
    }

    pub fn received(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// Ends the program as the signal would have, if one came.
    pub fn release(&self) -> io::Result<()> {
        match self.0.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => signal_hook::low_level::emulate_default_handler(signal as i32),
        }
    }
}
