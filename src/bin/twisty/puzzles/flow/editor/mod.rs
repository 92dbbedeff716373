//! The Flow Free editor. This file is its event loop: keys and the solver's findings arrive on one
//! channel, so that solving never delays a key.

mod analysis;
mod document;
mod draft;
mod help;
mod input;
mod keys;
mod message;
mod reveal;
mod spacing;
mod state;
mod terminal;
mod view;

use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use twisty_grids::flow::Board;
use twisty_grids::utils::Grid;

use self::analysis::Analysis;
use self::document::Document;
use self::draft::Draft;
use self::message::Message;
use self::state::Editor;
use self::terminal::Terminal;
use self::view::View;
use crate::shell::exit::Fault;
use crate::shell::paths;
use crate::shell::screen;
use crate::shell::signals;

/// How soon a signal is noticed.
const POLL: Duration = Duration::from_millis(50);

/// What the editor opens with when it has no file.
pub enum Start {
    Board(Board),
    /// Squares: `.`, `#`, and dots that need not all be paired.
    Cells(Grid<char>),
}

/// Edits the board at `index` of a file, or a new one.
pub fn run(path: Option<&Path>, index: usize) -> Result<(), Fault> {
    let Some(path) = path else { return edit(&mut Editor::default()) };
    let (document, board) = Document::open(path, index)?;
    let notice = if document.is_none() {
        Some(format!(
            "Our text would lose part of {}, so saving asks for a new name.",
            paths::name(path)
        ))
    } else {
        (!path.exists()).then(|| "This is a new file. Place a dot, then its partner.".into())
    };
    match (document, board) {
        (None, Some(board)) => run_unsaved(Start::Board(board), notice.unwrap_or_default()),
        (document, board) => {
            let draft = board.as_ref().map(Draft::from).unwrap_or_default();
            edit(&mut Editor::new(document, draft, notice))
        }
    }
}

/// Edits a board that has no file to be saved to yet. `notice` is shown until the first key.
pub fn run_unsaved(start: Start, notice: String) -> Result<(), Fault> {
    let draft = match start {
        Start::Board(board) => Draft::from(&board),
        Start::Cells(cells) => cells.into(),
    };
    edit(&mut Editor::new(None, draft, Some(notice).filter(|notice| !notice.is_empty())))
}

fn edit(editor: &mut Editor) -> Result<(), Fault> {
    signals::hold();
    let terminal = Terminal::enter()?;
    let (sender, messages) = mpsc::channel();
    let keyboard = sender.clone();
    thread::spawn(move || {
        input::events().try_for_each(|event| keyboard.send(Message::Input(event)).ok())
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
