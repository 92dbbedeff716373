//! The Flow Free editor. This file is its event loop: keys and the solver's findings arrive on one
//! channel, so that solving never delays a key.

mod analysis;
mod document;
mod draft;
mod keys;
mod state;
mod view;

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crossterm::event::{Event, MouseEventKind};

use self::analysis::{Analysis, Message};
pub use self::document::Document;
pub use self::draft::Draft;
pub use self::state::Editor;
use self::view::View;
use crate::shell::exit::Fault;
use crate::shell::signals;
use crate::shell::terminal::{self, Terminal};

/// How often to check for a signal: often enough that a person sees no delay.
const POLL: Duration = Duration::from_millis(50);

pub fn run(editor: &mut Editor) -> Result<(), Fault> {
    signals::hold();
    let mut terminal = Terminal::enter()?;
    let (sender, messages) = mpsc::channel();
    let keyboard = sender.clone();
    thread::spawn(move || {
        terminal::events().try_for_each(|event| keyboard.send(Message::Input(event)).ok())
    });

    let (mut analysis, mut view) = (Analysis::new(sender), View::default());
    let mut is_stale = true;
    while !editor.has_quit && signals::received().is_none() {
        analysis.follow(&editor.draft);
        if std::mem::take(&mut is_stale) {
            terminal.show(view.frame(editor, &analysis.finding, terminal::screen()))?;
        }
        for message in messages.recv_timeout(POLL).into_iter().chain(messages.try_iter()) {
            match message {
                Message::Input(Ok(Event::Mouse(mouse))) if mouse.kind == MouseEventKind::Moved => {
                    continue;
                }
                Message::Input(event) => keys::handle(&event?, editor, &view),
                Message::Found(number, finding) => analysis.accept(number, finding),
            }
            is_stale = true;
        }
    }
    Ok(())
}
