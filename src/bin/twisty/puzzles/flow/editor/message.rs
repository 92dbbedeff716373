//! What wakes the event loop.

use crossterm::event::{Event, MouseEventKind};
use twisty_grids::flow::Pipes;

/// What is known about the draft so far.
#[derive(Default)]
pub struct Finding {
    pub solution: Option<Pipes>,
    /// Another solution, once one is found.
    pub second: Option<Pipes>,
    pub status: String,
}

pub enum Message {
    Input(std::io::Result<Event>),
    /// A finding about the draft with this number.
    Found(u64, Finding),
}

impl Message {
    pub fn is_mere_motion(&self) -> bool {
        matches!(self, Self::Input(Ok(Event::Mouse(mouse))) if mouse.kind == MouseEventKind::Moved)
    }
}
