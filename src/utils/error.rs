//! Errors that point into the text that caused them.

use std::fmt;

/// How many characters of the offending line are shown on each side of the cause.
const CONTEXT: usize = 36;

/// Text that could not be read: where, and why.
///
/// `{}` prints one line. `{:#}` adds the offending line with a mark under the cause, and so does
/// `{:?}`, which is how `cargo aoc` prints errors.
#[derive(Clone, PartialEq, Eq)]
pub struct ParseError(Box<Located>);

#[derive(Clone, PartialEq, Eq)]
struct Located {
    line: usize,
    column: usize,
    cause: String,
    excerpt: String,
    /// How many of the excerpt's characters come before the cause.
    mark: usize,
    /// The lines of a small file that would be read, or nothing.
    example: &'static str,
}

impl ParseError {
    /// An error in `text`, which is line number `line` of its file, at the byte `offset`.
    pub fn new(line: usize, text: &str, offset: usize, cause: impl fmt::Display) -> Self {
        let boundary = (offset..text.len()).find(|&at| text.is_char_boundary(at));
        let head = &text[..boundary.unwrap_or(text.len())];
        let start = head.char_indices().rev().take(CONTEXT).last().map_or(0, |(at, _)| at);
        let mut rest = text[start..].chars();
        let mut excerpt = String::from(if start > 0 { "…" } else { "" });
        excerpt.extend(rest.by_ref().take(2 * CONTEXT));
        if rest.next().is_some() {
            excerpt.push('…');
        }
        Self(Box::new(Located {
            line,
            column: head.chars().count() + 1,
            cause: printable(&cause.to_string()),
            excerpt: printable(&excerpt),
            mark: head[start..].chars().count() + usize::from(start > 0),
            example: "",
        }))
    }

    /// An error about a text as a whole, reported at its start.
    pub(crate) fn whole(cause: impl fmt::Display) -> Self {
        Self::new(1, "", 0, cause)
    }

    /// The line of the cause, from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column of the cause, in characters, from 1.
    #[must_use]
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// What is wrong, without the line and column.
    #[must_use]
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

#[cfg(any(feature = "flow", feature = "route"))]
impl ParseError {
    /// The same error, with `hint` in brackets after its cause.
    pub(crate) fn with_hint(mut self, hint: &str) -> Self {
        self.0.cause = format!("{} ({hint})", self.0.cause);
        self
    }

    /// The same error, which also shows `example` as a file that would do.
    pub(crate) fn with_example(mut self, example: &'static str) -> Self {
        self.0.example = example;
        self
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Located { line, column, cause, excerpt, mark, example } = &*self.0;
        write!(f, "line {line}, column {column}: {cause}")?;
        if f.alternate() && !excerpt.is_empty() {
            write!(f, "\n{line:>5} | {excerpt}")?;
            let gutter = line.to_string().len().max(5);
            write!(f, "\n{:gutter$} | {:mark$}^", "", "")?;
        }
        if f.alternate() && !example.is_empty() {
            write!(f, "\na file like this would do:\n    {}", example.replace('\n', "\n    "))?;
        }
        Ok(())
    }
}

impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:#}")
    }
}

impl std::error::Error for ParseError {}

/// `text` with each control character replaced, so that a terminal shows it instead of acting on it.
/// Line breaks and the number of characters are kept.
#[must_use]
#[doc(hidden)]
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| match c {
            '\n' => c,
            '\t' => ' ',
            _ if is_unprintable(c) => char::REPLACEMENT_CHARACTER,
            _ => c,
        })
        .collect()
}

/// Control characters, and those that are invisible or reorder the text around them.
#[must_use]
#[doc(hidden)]
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn the_mark_stands_under_the_cause() {
        let error = ParseError::new(3, "é\t\u{1b}x", 4, "no x");
        assert_eq!(
            format!("{error:?}"),
            "line 3, column 4: no x\n    3 | é \u{fffd}x\n      |    ^"
        );
    }

    #[test]
    fn a_long_line_is_cut_around_the_cause() {
        let line = format!("{0}x{0}", ".".repeat(5000));
        let shown = format!("{:#}", ParseError::new(1, &line, 5000, "no x"));
        let rows: Vec<Vec<char>> = shown.lines().map(|row| row.chars().collect()).collect();
        assert!(rows[1].len() < 90);
        assert_eq!(rows[1][rows[2].len() - 1], 'x');
    }
}
