//! Lines that know their place in a file, and a cursor that reads tokens from one.

use std::fmt::Display;
use std::str::FromStr;

use super::{ParseError, Point};

/// The largest input accepted, in bytes: 256 MiB.
#[doc(hidden)]
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// The largest coordinate that can be written. Two of them, summed and squared, fit a `u128`.
const MAX_COORDINATE: u64 = 1_000_000_000_000_000_000;

/// Refuses text that cannot be any puzzle's input.
///
/// # Errors
/// The text is a saved web page or a rich-text document, or is over [`MAX_FILE_BYTES`].
#[doc(hidden)]
pub fn check_plain_text(text: &str) -> Parsed<()> {
    let starts_with = |opening| strip_word(text.trim_start(), opening).is_some();
    let web_pages = ["<!doctype html", "<html", "puzzle inputs differ by user"];
    Err(ParseError::whole(if text.len() > MAX_FILE_BYTES {
        format!("the input is over the limit of {} MiB", MAX_FILE_BYTES >> 20)
    } else if web_pages.into_iter().any(starts_with) {
        "this is a saved web page; expected the input as plain text".into()
    } else if starts_with("{\\rtf") {
        "this is a rich-text document; expected the input as plain text".into()
    } else {
        return Ok(());
    }))
}

/// What follows `word` at the start of `text`, in any letter case.
fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    let cut_short = word.ends_with(char::is_alphabetic) && rest.starts_with(char::is_alphabetic);
    (start.eq_ignore_ascii_case(word) && !cut_short).then_some(rest)
}

/// What reading gives.
pub type Parsed<T> = Result<T, ParseError>;

/// One line, which knows its place in the file.
#[derive(Clone, Copy, Default)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// The line as written, without its ending.
    pub raw: &'a str,
    /// The line without the space around it.
    pub text: &'a str,
}

impl<'a> Line<'a> {
    #[inline]
    pub fn new(number: usize, raw: &'a str) -> Self {
        let ends = [raw.bytes().next(), raw.bytes().next_back()];
        if ends.iter().flatten().all(u8::is_ascii_graphic) {
            return Self { number, raw, text: raw };
        }
        // Concatenated files have byte-order marks in the middle.
        let raw = raw.trim_start_matches('\u{feff}').trim_end_matches('\r');
        Self { number, raw, text: raw.trim() }
    }

    /// The same line with only `text`, a slice of it, left to read.
    pub fn part(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// An error at the start of `part`, which is a slice of this line.
    #[cold]
    pub fn error(self, part: &str, cause: impl Display) -> ParseError {
        let offset = part.as_ptr().addr().wrapping_sub(self.raw.as_ptr().addr());
        let offset = if offset > self.raw.len() { 0 } else { offset };
        // A row in brackets may go on for several lines.
        let before = &self.raw[..offset];
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        let text = self.raw[start..].lines().next().unwrap_or_default();
        ParseError::new(self.number + before.matches('\n').count(), text, offset - start, cause)
    }

    /// An error at the start of the line's text.
    pub fn refuse(self, cause: impl Display) -> ParseError {
        self.error(self.text, cause)
    }

    pub fn cursor(self) -> Cursor<'a> {
        Cursor { line: self, rest: self.text }
    }
}

/// Reads a line from left to right, skipping the space between tokens.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    line: Line<'a>,
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    /// Takes `word`, in any letter case, if it comes next.
    pub fn eat(&mut self, word: &str) -> bool {
        strip_word(self.rest, word).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    /// Takes the first of `words` that comes next.
    pub fn eat_any(&mut self, words: &[&str]) -> bool {
        words.iter().any(|word| self.eat(word))
    }

    /// Takes `word`, which must come next. `what` describes it in errors.
    pub fn expect(&mut self, word: &str, what: &str) -> Parsed<()> {
        if self.eat(word) { Ok(()) } else { Err(self.error(format!("expected {what}"))) }
    }

    /// Takes a whole number of at most `max`. `what` names it in errors.
    pub fn number(&mut self, what: &str, max: u64) -> Parsed<u64> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &self.rest[..self.rest.len() - rest.len()];
        if digits.is_empty() {
            return Err(self.error(format!("expected {what}, a whole number from 0 up")));
        }
        let too_large = || self.error(format!("{what} is over the limit of {max}"));
        let number = digits.parse().ok().filter(|&number| number <= max).ok_or_else(too_large)?;
        self.rest = rest.trim_start();
        Ok(number)
    }

    /// Takes `x,y`, with or without brackets. A number is negative after one of the `minus_signs`.
    pub fn point_with(&mut self, minus_signs: &[&str]) -> Parsed<Point> {
        let coordinate = |at: &mut Self, what| {
            let sign = if at.eat_any(minus_signs) { -1 } else { 1 };
            at.number(what, MAX_COORDINATE).map(|number| sign * number as i64)
        };
        let bracketed = self.eat("(");
        let x = coordinate(self, "the x of a point x,y")?;
        self.expect(",", "a comma, as in 3,4")?;
        let y = coordinate(self, "the y of a point x,y")?;
        self.expect(if bracketed { ")" } else { "" }, "a closing bracket")?;
        Ok(Point::new(x, y))
    }

    /// Checks that nothing is left.
    pub fn finish(self) -> Parsed<()> {
        if self.rest.is_empty() { Ok(()) } else { Err(self.error("expected the end of the line")) }
    }

    /// The line from the next token on.
    pub fn rest(self) -> Line<'a> {
        self.line.part(self.rest)
    }

    /// An error at the next token.
    pub fn error(self, cause: impl Display) -> ParseError {
        self.rest().refuse(cause)
    }
}

impl FromStr for Point {
    type Err = ParseError;

    fn from_str(text: &str) -> Parsed<Self> {
        let mut cursor = Line::new(1, text).cursor();
        let point = cursor.point_with(&["-", "−"])?;
        cursor.finish().map(|()| point)
    }
}
