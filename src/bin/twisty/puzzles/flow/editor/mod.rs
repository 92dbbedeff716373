//! The Flow Free editor. This file is its event loop: keys and the solver's findings arrive on one
//! channel, so that solving never delays a key.

mod analysis;
mod document;
mod draft;
mod keys;
mod state;
mod terminal;
mod view;

use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crossterm::event::{Event, MouseEventKind};

use self::analysis::{Analysis, Finding};
use self::document::Document;
pub use self::draft::Draft;
use self::state::Editor;
use self::terminal::Terminal;
use self::view::View;
use crate::shell::exit::Fault;
use crate::shell::paths;
use crate::shell::screen;
use crate::shell::signals;

/// How often to check for a signal: often enough that a person sees no delay.
const POLL: Duration = Duration::from_millis(50);

/// What wakes the event loop.
enum Message {
    Input(std::io::Result<Event>),
    /// A finding about the draft with this number.
    Found(u64, Finding),
}

impl Message {
    fn is_mere_motion(&self) -> bool {
        matches!(self, Self::Input(Ok(Event::Mouse(mouse))) if mouse.kind == MouseEventKind::Moved)
    }
}

/// Edits the board at `index` of a file, or a new one.
pub fn run(path: &Path, index: usize) -> Result<(), Fault> {
    let (document, board) = Document::open(path, index)?;
    let notice = if document.is_none() {
        Some(format!(
            "Saving over {} would lose part of it, so s asks for a new name.",
            paths::name(path)
        ))
    } else {
        (!path.exists()).then(|| "This is a new file. Place a dot, then its partner.".into())
    };
    edit(&mut Editor::new(document, board.as_ref().map(Draft::from).unwrap_or_default(), notice))
}

/// Edits a board that has no file to be saved to yet. `notice` is shown until the first key.
pub fn run_unsaved(draft: Draft, notice: Option<String>) -> Result<(), Fault> {
    edit(&mut Editor::new(None, draft, notice))
}

fn edit(editor: &mut Editor) -> Result<(), Fault> {
    signals::hold();
    let terminal = Terminal::enter()?;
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
            terminal.show(&view.frame(editor, &analysis.finding, screen::of_stdout()))?;
        }
        for message in messages.recv_timeout(POLL).into_iter().chain(messages.try_iter()) {
            is_stale |= !message.is_mere_motion();
            match message {
                Message::Found(number, finding) => analysis.accept(number, finding),
                Message::Input(event) => keys::handle(&event?, editor, &view),
            }
        }
    }
    Ok(())
}
