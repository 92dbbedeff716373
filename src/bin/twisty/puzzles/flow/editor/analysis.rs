//! Solves the draft in the background, and starts over whenever it changes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread;

use crossterm::event::Event;
use twisty_grids::flow::{Board, Limits, Method, Pipes};

use super::draft::Draft;

/// What wakes the event loop.
pub enum Message {
    Input(std::io::Result<Event>),
    /// A finding about the draft with this number.
    Found(u64, Finding),
}

/// A quarter of what `flow count` may use, since this runs in the background after every change.
const MEMORY_MIB: usize = 256;

/// What is known about the draft so far.
#[derive(Default)]
pub struct Finding {
    pub solution: Option<Pipes>,
    /// Another solution, once one is found.
    pub second: Option<Pipes>,
    pub status: String,
}

impl Finding {
    fn unsolved(status: String) -> Self {
        Self { status, ..Self::default() }
    }
}

pub struct Analysis {
    pub finding: Finding,
    draft: Option<Draft>,
    /// Counts the drafts, so that a late finding about an old one is ignored.
    number: u64,
    cancel: Arc<AtomicBool>,
    sender: Sender<Message>,
}

impl Analysis {
    pub fn new(sender: Sender<Message>) -> Self {
        Self { finding: Finding::default(), draft: None, number: 0, cancel: Arc::default(), sender }
    }

    /// Starts on `draft`, unless it is already being solved.
    pub fn follow(&mut self, draft: &Draft) {
        if self.draft.as_ref() == Some(draft) {
            return;
        }
        std::mem::take(&mut self.cancel).store(true, Ordering::Relaxed);
        self.draft = Some(draft.clone());
        self.number += 1;
        let board = match draft.board() {
            Ok(board) => board,
            Err(reason) => return self.finding = Finding::unsolved(reason),
        };
        self.finding = Finding::unsolved("Solving…".into());
        let limits =
            Limits::default().with_cancel(Arc::clone(&self.cancel)).with_memory_mib(MEMORY_MIB);
        let (number, sender) = (self.number, self.sender.clone());
        let report = move |finding| drop(sender.send(Message::Found(number, finding)));
        thread::spawn(move || analyse(&board, &limits, report));
    }

    pub fn accept(&mut self, number: u64, finding: Finding) {
        if number == self.number {
            self.finding = finding;
        }
    }
}

fn analyse(board: &Board, limits: &Limits, report: impl Fn(Finding)) {
    let solution = match board.solve(Method::Auto, limits) {
        Ok(solution) => solution,
        Err(error) => {
            return report(Finding::unsolved(format!("With the dots so far there is {error}.")));
        }
    };
    let solved = |status: &str, second| {
        let status = format!("Solved. {status}");
        report(Finding { solution: Some(solution.clone()), second, status });
    };
    solved("Looking for a second solution…", None);
    match board.solutions(2, limits).map(|two| two.into_iter().find(|other| *other != solution)) {
        Ok(None) => solved("This is the only solution.", None),
        Ok(second) => solved("There is more than one solution.", second),
        Err(_) => solved("Whether it is the only solution is unknown.", None),
    }
}
