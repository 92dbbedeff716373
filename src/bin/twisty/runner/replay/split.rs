//! Finds where frames begin and end in a solver's output, as it arrives.
//!
//! This has to keep up with a solver that does nothing but print, so it looks only at line ends and
//! escape codes. A frame's text is decoded when somebody wants to see it.

use std::ops::Range;

use anstream::adapter::strip_bytes;

/// A longer frame goes on in the next, so that every frame fits in memory.
pub const MAX_FRAME_BYTES: usize = 4 << 20;

const ESCAPE: u8 = 0x1b;
const FORM_FEED: u8 = 0x0c;

#[derive(Default)]
pub struct Splitter {
    /// The frame that is arriving.
    pending: Vec<u8>,
    /// Where that begins in the whole output.
    offset: usize,
    /// How much of it has been looked at, and where its last line begins.
    scanned: usize,
    line: usize,
    /// Whether the screen has been cleared, after which empty lines end no frames.
    has_cleared: bool,
}

impl Splitter {
    /// Takes more output, and gives the place of each frame that it completes.
    pub fn push(&mut self, printed: &[u8]) -> Vec<Range<usize>> {
        self.pending.extend_from_slice(printed);
        let (mut start, mut frames) = (0, Vec::new());
        while let Some(end) = self.find_end(start + MAX_FRAME_BYTES) {
            frames.extend(self.place(start..end));
            (start, self.line) = (self.scanned, self.scanned);
        }
        self.pending.drain(..start);
        self.offset += start;
        (self.scanned, self.line) = (self.scanned - start, self.line - start);
        frames
    }

    /// The place of a last frame that nothing has ended.
    pub fn rest(&self) -> Option<Range<usize>> {
        self.place(0..self.pending.len())
    }

    fn place(&self, frame: Range<usize>) -> Option<Range<usize>> {
        let place = self.offset + frame.start..self.offset + frame.end;
        has_text(&self.pending[frame]).then_some(place)
    }

    /// Scans past the next end of a frame, which is at `limit` at the latest.
    fn find_end(&mut self, limit: usize) -> Option<usize> {
        let window = &self.pending[..limit.min(self.pending.len())];
        while let Some(gap) = memchr::memchr3(b'\n', ESCAPE, FORM_FEED, &window[self.scanned..]) {
            let at = self.scanned + gap;
            self.scanned = at;
            let (length, clears) = match self.pending[at..] {
                // The rest of the code has yet to arrive.
                [ESCAPE] | [ESCAPE, b'['] | [ESCAPE, b'[', b'0'..=b'3'] => return None,
                [FORM_FEED, ..] => (1, true),
                [ESCAPE, b'c', ..] => (2, true),
                [ESCAPE, b'[', b'J', ..] => (3, true),
                [ESCAPE, b'[', b'0'..=b'3', b'J', ..] => (4, true),
                _ => (1, false),
            };
            self.scanned += length;
            self.has_cleared |= clears;
            let ends_line = !self.has_cleared && window[at] == b'\n';
            let line = ends_line.then(|| std::mem::replace(&mut self.line, at + 1)..at);
            if clears || line.is_some_and(|line| !has_text(&window[line])) {
                return Some(at);
            }
        }
        self.scanned = window.len();
        Some(limit).filter(|&limit| limit == self.scanned)
    }
}

/// Whether there is anything but line ends and escape codes. A space is a cell like any other.
fn has_text(bytes: &[u8]) -> bool {
    let is_text = |byte: &u8| ![7, 8, b'\n', b'\r', FORM_FEED, ESCAPE].contains(byte);
    bytes.first().is_some_and(is_text) || strip_bytes(bytes).flatten().any(is_text)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::runner::replay::frame::Frame;

    fn split(output: &str, piece: usize) -> Vec<Range<usize>> {
        let mut splitter = Splitter::default();
        let frames = output.as_bytes().chunks(piece).flat_map(|it| splitter.push(it)).collect_vec();
        frames.into_iter().chain(splitter.rest()).collect()
    }

    #[test]
    fn frames_are_the_same_however_the_output_is_cut() {
        let cases: [(&str, &[&str]); 7] = [
            ("", &[]),
            ("\n\na\nb\n\n\n\nc", &["a\nb", "c"]),
            ("a\r\n \r\nb\r\n\r\nc\r\n", &["a\n \nb", "c"]),
            ("a\n\x1b[0m\nb\x1b[2K\x1b[3\x1b", &["a", "b"]),
            ("a\n\nb\x0cc\n\nd\x0c\x0c\n", &["a", "b", "c\n\nd"]),
            ("\x1b[2J\x1b[3J\x1b[H\na\n\nb\n\n\x1b[H\x1b[Jc\x1bcd", &["a\n\nb", "c", "d"]),
            ("\x1b[H\x1b[?25la\n\nb", &["a", "b"]),
        ];
        for ((output, expected), piece) in cases.into_iter().cartesian_product(1..40) {
            let text = |place| Frame::parse(&output.as_bytes()[place]).to_string();
            let frames = split(output, piece).into_iter().map(text).collect_vec();
            assert_eq!(frames, expected, "{output:?} in pieces of {piece}");
        }
    }

    #[test]
    fn a_frame_past_the_limit_goes_on_in_the_next() {
        let most = MAX_FRAME_BYTES;
        let output = "ab\n".repeat(most / 2);
        for piece in [1000, most, 2 * most] {
            assert_eq!(split(&output, piece), [0..most, most..output.len()]);
        }
    }
}
