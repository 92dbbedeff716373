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

use crossterm::event::{self, Event, MouseEventKind};

use self::analysis::{Analysis, Finding};
use self::document::Document;
use self::state::Editor;
use self::terminal::Terminal;
use self::view::View;
use crate::exit::Fault;
use crate::render::terminal::Screen;
use crate::signals::Signals;

/// How soon a signal is noticed.
const POLL: Duration = Duration::from_millis(50);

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
pub fn run(path: Option<&Path>, index: usize) -> Result<(), Fault> {
    let opened = path.map(|path| Document::open(path, index)).transpose()?;
    let mut editor =
        opened.map_or_else(Editor::default, |(document, draft)| Editor::new(Some(document), draft));
    if path.is_some_and(|path| !path.exists()) {
        editor.notice = Some("This is a new file. Place a dot, then its partner.".into());
    }
    let signals = Signals::hold()?;
    let outcome = edit(&mut editor, &signals);
    signals.release()?;
    outcome
}

fn edit(editor: &mut Editor, signals: &Signals) -> Result<(), Fault> {
    let terminal = Terminal::enter()?;
    let (sender, messages) = mpsc::channel();
    let keyboard = sender.clone();
    thread::spawn(move || while keyboard.send(Message::Input(event::read())).is_ok() {});

    let (mut analysis, mut view) = (Analysis::new(sender), View::default());
    let mut is_stale = true;
    while !editor.has_quit && !signals.received() {
        analysis.follow(&editor.draft);
        if std::mem::take(&mut is_stale) {
            terminal.show(&view.frame(editor, &analysis.finding, Screen::of_stdout()))?;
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
