//! The size of standard output, and the colours that it supports.

use std::io::IsTerminal;

use super::console;
use crate::render::terminal::{Colors, Screen};

/// Standard output. A pipe is 80 columns wide and endless, unless `COLUMNS` and `LINES` differ.
pub fn of_stdout() -> Screen {
    let variable = |name| std::env::var(name).ok();
    let number = |name| variable(name)?.parse().ok().filter(|&size| size > 0);
    let terminal =
        std::io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
    let (columns, rows) = match terminal {
        Some((columns @ 1.., rows @ 1..)) => (columns.into(), rows.into()),
        _ => (number("COLUMNS").unwrap_or(80), number("LINES").unwrap_or(usize::MAX / 4)),
    };
    let colors = match variable("COLORTERM").as_deref() {
        _ if !console::stdout_has_color() => Colors::None,
        Some("truecolor" | "24bit") => Colors::True,
        _ => Colors::Indexed,
    };
    Screen { columns, rows, colors }
}
