//! What each key and click means.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use twisty_grids::utils::{Direction, Point};

use super::state::{Action, Editor, Prompt};
use super::view::View;

const CTRL_ALT: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);

pub fn handle(event: &Event, editor: &mut Editor, view: &View) {
    match *event {
        Event::Key(key) if key.kind != KeyEventKind::Release => match editor.prompt.take() {
            Some(prompt) => answer(prompt, normalized(key), editor),
            None => {
                if let Some(action) = action(normalized(key)) {
                    editor.act(action);
                }
            }
        },
        Event::Paste(ref text) => match &mut editor.prompt {
            None => {
                let refusal = |error| Some(format!("Not pasted: {error}."));
                editor.notice = editor.paste(text).unwrap_or_else(refusal);
            }
            Some(Prompt::FileName { typed, .. }) => {
                typed.extend(text.trim().chars().take_while(|letter| !letter.is_control()));
            }
            Some(Prompt::Unsaved) => {}
        },
        Event::Mouse(mouse) if editor.prompt.is_none() => {
            let MouseEventKind::Down(button) = mouse.kind else { return };
            let Some(cell) = view.cell_at(mouse.column, mouse.row) else { return };
            editor.act(Action::Point(cell));
            editor.act(if button == MouseButton::Left { Action::Toggle } else { Action::Remove });
        }
        _ => {}
    }
}

/// The key that was pressed, where a terminal reports it as another.
fn normalized(key: KeyEvent) -> KeyEvent {
    match key.code {
        KeyCode::Char('h') if key.modifiers == KeyModifiers::CONTROL => KeyCode::Backspace.into(),
        // Windows reports AltGr, which many keyboards need for `|` or `~`, as Ctrl and Alt.
        KeyCode::Char(symbol)
            if key.modifiers.contains(CTRL_ALT) && !symbol.is_ascii_alphabetic() =>
        {
            key.code.into()
        }
        _ => key,
    }
}

fn action(key: KeyEvent) -> Option<Action> {
    let is_control = key.modifiers == KeyModifiers::CONTROL;
    match key.code {
        KeyCode::Char('c') if is_control => Some(Action::Quit),
        KeyCode::Char('z') if is_control => Some(Action::Undo),
        KeyCode::Char('y' | 'r') if is_control => Some(Action::Redo),
        // A shortcut that was meant for the shell must not draw on the board.
        code if key.modifiers.intersects(CTRL_ALT) => plain_action(code).filter(|action| {
            matches!(action, Action::Move(_) | Action::Undo | Action::Save | Action::Quit)
        }),
        code => plain_action(code),
    }
}

fn plain_action(code: KeyCode) -> Option<Action> {
    let step = |direction: Direction| Action::Move(direction.offset());
    let resize = |x, y| Action::Resize(Point::new(x, y));
    Some(match code {
        KeyCode::Up | KeyCode::Char('k') => step(Direction::North),
        KeyCode::Left | KeyCode::Char('h') => step(Direction::West),
        KeyCode::Right | KeyCode::Char('l') => step(Direction::East),
        KeyCode::Down | KeyCode::Char('j') => step(Direction::South),
        KeyCode::Char(' ') | KeyCode::Enter => Action::Toggle,
        KeyCode::Char('x') | KeyCode::Delete | KeyCode::Backspace => Action::Remove,
        KeyCode::Char('#') => Action::Hole,
        KeyCode::Char('+' | '=') => resize(1, 1),
        KeyCode::Char('-') => resize(-1, -1),
        KeyCode::Char('>') => resize(1, 0),
        KeyCode::Char('<') => resize(-1, 0),
        KeyCode::Char(']') => resize(0, 1),
        KeyCode::Char('[') => resize(0, -1),
        KeyCode::Char('|') => Action::Wall(Direction::East),
        KeyCode::Char('_') => Action::Wall(Direction::South),
        KeyCode::Char('/') => Action::Wall(Direction::SouthEast),
        KeyCode::Char('\\') => Action::Wall(Direction::SouthWest),
        KeyCode::Char('*') => Action::Bridge,
        KeyCode::Char('~') => Action::RowWarp,
        KeyCode::Char('^') => Action::ColumnWarp,
        KeyCode::Char('n') => Action::Numberlink,
        KeyCode::Char('v') => Action::HideSolution,
        KeyCode::Char('p') => Action::RevealPath,
        KeyCode::Char('a') => Action::OtherSolution,
        KeyCode::Char('u') => Action::Undo,
        KeyCode::Char('s') => Action::Save,
        KeyCode::Char('q') | KeyCode::Esc => Action::Quit,
        KeyCode::Char(mark @ ('A'..='Z' | 'r' | 'g' | 'b' | 'y' | 'o' | 'c' | 'm')) => {
            Action::Place(mark.to_ascii_uppercase())
        }
        _ => return None,
    })
}

fn answer(mut prompt: Prompt, key: KeyEvent, editor: &mut Editor) {
    let is_control = key.modifiers == KeyModifiers::CONTROL;
    let interrupts = is_control && key.code == KeyCode::Char('c');
    match (&mut prompt, key.code) {
        (Prompt::Unsaved, _) if interrupts => return editor.has_quit = true,
        (_, code) if interrupts || code == KeyCode::Esc => return editor.notice = None,
        (Prompt::Unsaved, KeyCode::Char('y')) if !is_control => return editor.has_quit = true,
        (Prompt::Unsaved, KeyCode::Char('s')) => return editor.save(None, true),
        (Prompt::Unsaved, KeyCode::Char('n')) => return,
        (Prompt::FileName { typed, then_quit }, KeyCode::Enter) if !typed.trim().is_empty() => {
            return editor.save(Some(typed.trim()), *then_quit);
        }
        (Prompt::FileName { typed, .. }, KeyCode::Backspace) => drop(typed.pop()),
        (Prompt::FileName { typed, .. }, KeyCode::Char('u')) if is_control => typed.clear(),
        (Prompt::FileName { typed, .. }, KeyCode::Char(letter))
            if !key.modifiers.intersects(CTRL_ALT) =>
        {
            typed.push(letter);
        }
        _ => {}
    }
    editor.prompt = Some(prompt);
}
