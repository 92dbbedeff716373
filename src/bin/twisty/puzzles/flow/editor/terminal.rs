//! Puts the terminal in full-screen mode, and restores it on exit or panic.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use super::view::Frame;

/// The terminal in full-screen mode, until this is dropped.
pub struct Terminal(());

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        // A panic's message would vanish with the alternate screen, so the hook leaves that first.
        // It then exits, so that no other thread goes on drawing.
        let usual_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            usual_hook(panic);
            std::process::exit(crate::shell::exit::Exit::Failed as i32);
        }));
        terminal::enable_raw_mode()?;
        let entered = Self(());
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // An old Windows console has no such mode, and the rest works without it.
        _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(entered)
    }

    #[expect(clippy::unused_self, reason = "drawing needs the terminal to be entered")]
    pub fn show(&self, frame: &Frame) -> io::Result<()> {
        let to = |column: usize, row: usize| MoveTo(column as u16, row as u16);
        let mut bytes = Vec::new();
        queue!(bytes, BeginSynchronizedUpdate, Clear(ClearType::All))?;
        for (column, row, text) in &frame.texts {
            queue!(bytes, to(*column, *row))?;
            bytes.extend(text.bytes());
        }
        queue!(bytes, to(frame.cursor.0, frame.cursor.1), EndSynchronizedUpdate)?;
        io::stdout().write_all(&bytes)?;
        io::stdout().flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// If the terminal is gone, there is nothing left to restore.
fn restore() {
    _ = execute!(io::stdout(), DisableBracketedPaste);
    _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen);
    _ = terminal::disable_raw_mode();
}
