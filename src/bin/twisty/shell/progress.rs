//! A progress bar that appears only on a terminal, and only once the work proves long.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use twisty_grids::utils::printable;

const DELAY: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(100);

/// Standard error is one for the whole process, so its state is too.
struct BarState {
    /// The bar that is shown, which other output must make way for.
    bar: Option<ProgressBar>,
    is_hidden: bool,
}

static STATE: Mutex<BarState> = Mutex::new(BarState { bar: None, is_hidden: false });

fn state() -> MutexGuard<'static, BarState> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `print` with any bar out of its way.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    match &state().bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// While bars are hidden, none is drawn or erased.
pub fn set_hidden(is_hidden: bool) {
    let mut state = state();
    state.is_hidden = is_hidden;
    if let Some(bar) = state.bar.take_if(|_| is_hidden) {
        bar.set_draw_target(ProgressDrawTarget::hidden());
    }
}

/// Progress through a number of items. Dropping it clears the bar.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(items: usize) -> Self {
        let template = if items > 1 {
            "{bar:24} {pos}/{len} {elapsed} {wide_msg}"
        } else {
            "{spinner} {elapsed} {wide_msg}"
        };
        let bar = ProgressBar::with_draw_target(Some(items as u64), ProgressDrawTarget::hidden());
        if io::stderr().is_terminal() {
            bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
            let bar = bar.clone();
            thread::spawn(move || {
                thread::sleep(DELAY);
                let mut state = state();
                if !bar.is_finished() && !state.is_hidden && state.bar.is_none() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(TICK);
                    state.bar = Some(bar);
                }
            });
        }
        Self(bar)
    }

    /// Progress on a single piece of work.
    pub fn on(what: &str) -> Self {
        let progress = Self::new(1);
        progress.working_on(what);
        progress
    }

    pub fn working_on(&self, what: &str) {
        self.0.set_message(printable(what));
    }

    pub fn advance(&self, items: usize) {
        self.0.inc(items as u64);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let mut state = state();
        self.0.finish_and_clear();
        state.bar.take_if(|bar| bar.is_finished());
    }
}
