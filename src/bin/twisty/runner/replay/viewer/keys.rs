//! What each key and click means. Those of `less` are kept where they fit.

use std::io;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEventKind};
use itertools::Itertools;
use twisty_grids::utils::Point;

use super::state::{Motion, Viewer};
use super::view::View;
use crate::runner::replay::Target;
use crate::shell::children;
use crate::shell::terminal::Terminal;

/// How many frames Page Up and Page Down skip.
const PAGE: isize = 100;

pub fn handle(
    event: &Event,
    viewer: &mut Viewer<'_>,
    view: &mut View,
    terminal: &mut Terminal,
) -> io::Result<()> {
    match *event {
        Event::Key(key) if key.kind == KeyEventKind::Release => {}
        Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => match key.code {
            KeyCode::Char('c') if !viewer.typed.is_empty() => viewer.typed.clear(),
            KeyCode::Char('c') if viewer.replay.is_running() => children::interrupt(),
            KeyCode::Char('c') => viewer.motion = Motion::Quitting,
            KeyCode::Char('h') => _ = viewer.typed.pop(),
            KeyCode::Char('z') => terminal.suspend()?,
            _ => {}
        },
        Event::Key(key) if viewer.typed.is_empty() => command(key, viewer, view),
        Event::Key(key) => prompt(key.code, viewer),
        Event::Paste(ref text) if viewer.typed.starts_with('/') => viewer.typed += text.trim_end(),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(_) => view.point_at(mouse.column, mouse.row),
            MouseEventKind::ScrollDown => view.pan(Point::new(0, 3)),
            MouseEventKind::ScrollUp => view.pan(Point::new(0, -3)),
            _ => {}
        },
        _ => {}
    }
    Ok(())
}

fn command(key: KeyEvent, viewer: &mut Viewer<'_>, view: &mut View) {
    use KeyCode::{
        Backspace, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up,
    };
    let (is_playing, half) = (matches!(viewer.motion, Motion::Playing(..)), view.half_window());
    let pans = key.modifiers == KeyModifiers::SHIFT || matches!(key.code, Char('A'..='Z'));
    viewer.notice = "";
    match key.code {
        Char('H') | Left if pans => view.pan(Point::new(-half.x, 0)),
        Char('L') | Right if pans => view.pan(Point::new(half.x, 0)),
        Char('K') | Up => view.pan(Point::new(0, if pans { -half.y } else { -1 })),
        Char('J') | Down => view.pan(Point::new(0, if pans { half.y } else { 1 })),
        Char('h') => view.cursor.x -= 1,
        Char('l') => view.cursor.x += 1,
        Char('k') => view.cursor.y -= 1,
        Char('j') => view.cursor.y += 1,
        Right | Enter | Char('.') => viewer.step(1),
        Left | Backspace | Char(',') => viewer.step(-1),
        PageDown => viewer.step(PAGE),
        PageUp => viewer.step(-PAGE),
        Home | Char('g') => viewer.step(isize::MIN),
        End | Char('G') => viewer.step(isize::MAX),
        Char(' ') if !is_playing => viewer.play(),
        Char(' ') | Esc => viewer.motion = Motion::Still,
        Char(sign @ ('+' | '=' | '-')) => {
            viewer.fps =
                if sign == '-' { viewer.fps.div_ceil(2) } else { viewer.fps.saturating_mul(2) };
            viewer.play();
        }
        Char(first @ ('/' | '0'..='9')) => viewer.typed.push(first),
        Char('n') => viewer.seek(None, 1),
        Char('N') => viewer.seek(None, -1),
        Char('d') if viewer.replay.tracks.len() > 1 => viewer.seek(Some(Target::Difference), 1),
        Char('m') => viewer.marks_changes ^= true,
        Char('q') => viewer.motion = Motion::Quitting,
        _ => {}
    }
}

fn prompt(code: KeyCode, viewer: &mut Viewer<'_>) {
    let typed = std::mem::take(&mut viewer.typed);
    match (code, typed.strip_prefix('/')) {
        (KeyCode::Backspace, _) => viewer.typed = typed.chars().dropping_back(1).collect(),
        (KeyCode::Char(letter), Some(_)) | (KeyCode::Char(letter @ '0'..='9'), None) => {
            viewer.typed = format!("{typed}{letter}");
        }
        (KeyCode::Enter, Some(text)) => {
            viewer.seek((!text.is_empty()).then(|| Target::Text(text.into())), 1);
        }
        (KeyCode::Enter | KeyCode::Char('g' | 'G'), None) => {
            viewer.motion = Motion::GoingTo(typed.parse().unwrap_or(usize::MAX).saturating_sub(1));
        }
        _ => {}
    }
}
