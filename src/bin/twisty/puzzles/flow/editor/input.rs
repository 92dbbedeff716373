//! Reads keys, clicks and pasted text from the terminal.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind};
use itertools::Itertools;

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
