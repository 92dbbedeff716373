//! Standard output for results, and standard error for everything else.
//!
//! Styles are written freely and stripped where they are not wanted. Text that came from a user
//! goes through `printable` before it is styled.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use serde::Serialize;
use twisty_grids::utils::{Point, printable};

use crate::shell::progress;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn stdout_has_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether the reader of standard output has gone.
pub fn is_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

/// Prints a result, which may have several lines.
///
/// If standard output closes, the command still finishes, so its exit code is right.
pub fn print(text: impl Display) -> io::Result<()> {
    write(&format!("{text}\n"))
}

/// [`print`], for a piece of a line.
pub fn write(text: &str) -> io::Result<()> {
    let outcome = progress::suspend(|| {
        if text.contains('\u{1b}') {
            anstream::stdout().write_all(text.as_bytes())
        } else {
            io::stdout().write_all(text.as_bytes())
        }
    });
    if outcome.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        IS_CLOSED.store(true, Ordering::Relaxed);
        return Ok(());
    }
    outcome
}

pub fn clear_screen() -> io::Result<()> {
    use crossterm::cursor::MoveTo;
    use crossterm::terminal::{Clear, ClearType};
    crossterm::execute!(io::stdout(), Clear(ClearType::All), MoveTo(0, 0))
}

/// Passes on what a solver printed.
pub fn relay(printed: &[u8]) {
    progress::suspend(|| drop(io::stderr().write_all(printed)));
}

/// A value as one line of JSON, with every control character escaped.
pub fn json(value: &impl Serialize) -> String {
    let line = serde_json::to_string(value).expect("our records have string keys only");
    if line.bytes().all(|byte| byte < 0x7f) {
        return line;
    }
    let shown = printable(&line);
    let escape = |(c, shown): (char, char)| {
        if c == shown { c.into() } else { format!("\\u{:04x}", c as u32) }
    };
    line.chars().zip(shown.chars()).map(escape).collect()
}

/// The word that stands for a value in JSON.
pub fn word(value: impl Serialize) -> String {
    json(&value).replace('"', "")
}

/// Writes styled text to standard error. A failure is ignored, as it cannot be reported.
pub fn eprint(text: &str) {
    progress::suspend(|| drop(writeln!(anstream::stderr(), "{text}")));
}

/// A message after a word such as `note`.
pub fn labelled(style: Style, label: impl Display, message: impl Display) -> String {
    format!("{} {}", paint(style, format!("{label}:")), printable(&message.to_string()))
}

pub fn error(message: impl Display) {
    eprint(&labelled(BAD, "error", message));
}

pub fn note(message: impl Display) {
    eprint(&labelled(ACCENT, "note", message));
}

/// Nanoseconds, to three digits in the unit that suits them.
pub fn duration(nanoseconds: u64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let Some((size, unit)) = units.into_iter().find(|&(size, _)| nanoseconds as f64 >= size) else {
        return format!("{nanoseconds} ns");
    };
    let amount = nanoseconds as f64 / size;
    let decimals = usize::from(amount < 10.0) + usize::from(amount < 100.0);
    format!("{amount:.decimals$} {unit}")
}

pub const SEE_TIMEOUT: &str = " (see --timeout)";

pub fn timed_out(limit: Duration) -> String {
    format!("no answer within {} s{SEE_TIMEOUT}", limit.as_secs_f64())
}

/// `1 board`, `2 boards`.
pub fn plural(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {noun}s"),
    }
}

/// A point as JSON has it.
pub fn json_point(point: &Point) -> [i64; 2] {
    [point.x, point.y]
}
