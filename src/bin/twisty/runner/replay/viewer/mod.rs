//! The viewer. This file is its event loop, which goes on while the solvers run.

mod keys;
mod state;
mod view;

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use self::state::{Motion, Viewer};
use self::view::View;
use super::Replay;
use crate::shell::exit::Fault;
use crate::shell::signals;
use crate::shell::terminal::{self, Terminal};

/// How long to wait for a key before looking for new frames and signals.
const POLL: Duration = Duration::from_millis(15);

/// Shows the frames until the user quits. `fps` is the speed of play.
pub fn run(replay: &Replay, fps: u16) -> Result<(), Fault> {
    let mut terminal = Terminal::enter()?;
    let (sender, events) = mpsc::channel();
    thread::spawn(move || terminal::events().try_for_each(|event| sender.send(event).ok()));
    let (mut viewer, mut view) = (Viewer::new(replay, fps), View::default());
    while signals::received().is_none() {
        let wait = if viewer.advance()? { Duration::ZERO } else { POLL };
        terminal.show(view.draw(&viewer, terminal::screen())?)?;
        // Keys that come faster than the screen is drawn are all dealt with first.
        for event in events.recv_timeout(wait).into_iter().chain(events.try_iter()) {
            keys::handle(&event?, &mut viewer, &mut view, &mut terminal)?;
            if viewer.motion == Motion::Quitting {
                return Ok(());
            }
            viewer.advance()?;
        }
    }
    Ok(())
}
