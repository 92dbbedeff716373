//! The terminal: full-screen mode, which is undone on exit or panic, and keys, clicks and pastes.

use std::io::{self, Write};
use std::time::Duration;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event, KeyCode, KeyEventKind,
};
use crossterm::style::Print;
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use itertools::Itertools;

use super::exit::Exit;
use super::{children, screen};
use crate::render::terminal::Screen;

/// Everything on the screen.
#[derive(PartialEq, Eq)]
pub struct Screenful {
    /// Styled text, by its column and row.
    pub texts: Vec<(usize, usize, String)>,
    pub cursor: (usize, usize),
}

/// The terminal in full-screen mode, until this is dropped.
pub struct Terminal {
    /// What is on the screen, and the screen's size when that was drawn.
    shown: Option<(Screenful, Screen)>,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        // A panic's message would vanish with the alternate screen, so the hook leaves that first.
        // It then exits, so that no other thread goes on drawing.
        let usual_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            usual_hook(panic);
            std::process::exit(Exit::Failed as i32);
        }));
        let entered = Self { shown: None };
        set_up().map(|()| entered)
    }

    /// Gives the terminal back until the shell continues this program, as Ctrl-Z asks.
    pub fn suspend(&mut self) -> io::Result<()> {
        restore();
        children::suspend();
        self.shown = None;
        set_up()
    }

    /// Each row is written over the old one. Clearing the screen first would make it flicker.
    pub fn show(&mut self, screenful: Screenful) -> io::Result<()> {
        let next = (screenful, screen());
        if self.shown.as_ref() == Some(&next) {
            return Ok(());
        }
        let (Screenful { texts, cursor }, screen) = self.shown.insert(next);
        let mut bytes = Vec::new();
        queue!(bytes, BeginSynchronizedUpdate, Hide)?;
        for row in 0..screen.rows as u16 {
            let on_row = || texts.iter().filter(|text| text.1 == usize::from(row));
            let start = on_row().find(|text| text.0 == 0).map_or("", |text| &text.2);
            queue!(bytes, MoveTo(0, row), Print(start), Clear(ClearType::UntilNewLine))?;
            for (column, _, text) in on_row().filter(|text| text.0 > 0) {
                queue!(bytes, MoveTo(*column as u16, row), Print(text))?;
            }
        }
        queue!(bytes, MoveTo(cursor.0 as u16, cursor.1 as u16), Show, EndSynchronizedUpdate)?;
        io::stdout().write_all(&bytes)?;
        io::stdout().flush()
    }
}

/// The screen to fill. A terminal that does not tell its height gets the usual one.
pub fn screen() -> Screen {
    let screen = screen::of_stdout();
    Screen { rows: u16::try_from(screen.rows).map_or(24, usize::from), ..screen }
}

fn set_up() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
    // An old Windows console has no such mode, and the rest works without it.
    _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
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

/// Keys that follow each other this closely were pasted. Typing and key repeat are over 30 ms apart.
const PASTE_GAP: Duration = Duration::from_millis(10);

/// The terminal's events, without end.
///
/// Windows has no paste events, and delivers pasted text as keys, among which `s` would save and
/// `q` quit. So there a burst of keys is turned into one paste event.
pub fn events() -> impl Iterator<Item = io::Result<Event>> {
    let burst = || {
        let mut events = vec![event::read()?];
        while cfg!(windows) && event::poll(PASTE_GAP)? {
            events.push(event::read()?);
        }
        Ok(as_paste(&events).map_or(events, |paste| vec![paste]))
    };
    std::iter::repeat_with(burst).flatten_ok()
}

/// The text that a burst of keys spells, unless it is only one key, pressed or held.
fn as_paste(burst: &[Event]) -> Option<Event> {
    let keys = burst
        .iter()
        .filter_map(Event::as_key_event)
        .filter(|key| key.kind != KeyEventKind::Release);
    let letters = keys.filter_map(|key| match key.code {
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        code => code.as_char(),
    });
    (!letters.clone().all_equal()).then(|| Event::Paste(letters.collect()))
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn a_burst_of_different_keys_is_a_paste() {
        let burst = |keys: &[KeyCode]| {
            as_paste(&keys.iter().map(|&it| Event::Key(it.into())).collect_vec())
        };
        let [s, q] = ['s', 'q'].map(KeyCode::Char);
        assert_eq!(burst(&[s, KeyCode::Enter, q]), Some(Event::Paste("s\nq".into())));
        assert_eq!(burst(&[s, s, KeyCode::Left]), None);
    }
}
