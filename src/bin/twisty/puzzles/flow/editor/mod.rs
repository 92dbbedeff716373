//! The Flow Free editor. This file is its event loop: keys and the solver's findings arrive on one
//! channel, so that solving never delays a key.

mod analysis;
mod document;
mod draft;
mod help;
mod keys;
mod message;
mod state;
mod terminal;
mod view;

use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crossterm::event;

use self::analysis::Analysis;
use self::document::Document;
use self::message::Message;
use self::state::Editor;
use self::terminal::Terminal;
use self::view::View;
use crate::shell::exit::Fault;
use crate::shell::screen;
use crate::shell::signals;

/// How soon a signal is noticed.
const POLL: Duration = Duration::from_millis(50);

/// Edits the board at `index` of a file, or a new one.
pub fn run(path: Option<&Path>, index: usize) -> Result<(), Fault> {
    let opened = path.map(|path| Document::open(path, index)).transpose()?;
    let mut editor =
        opened.map_or_else(Editor::default, |(document, draft)| Editor::new(Some(document), draft));
    if path.is_some_and(|path| !path.exists()) {
        editor.notice = Some("This is a new file. Place a dot, then its partner.".into());
    }
    signals::hold();
    edit(&mut editor)
}

fn edit(editor: &mut Editor) -> Result<(), Fault> {
    let terminal = Terminal::enter()?;
    let (sender, messages) = mpsc::channel();
    let keyboard = sender.clone();
    thread::spawn(move || while keyboard.send(Message::Input(event::read())).is_ok() {});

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
