//! A frame as rows of cells. Only characters, colours and bold get this far, so nothing that a solver
//! prints can act on the terminal.

use std::fmt;
use std::ops::Range;

use anstyle::{Ansi256Color, Color, Effects, Style};
use anstyle_parse::{Params, Parser, Perform};
use itertools::Itertools;
use twisty_grids::utils::is_unprintable;
use unicode_width::UnicodeWidthChar;

/// Where the symbols for control characters, such as `␁`, begin.
const CONTROL_PICTURES: u32 = 0x2400;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    pub mark: char,
    pub style: Style,
}

impl Cell {
    pub const BLANK: Self = Self { mark: ' ', style: Style::new() };

    /// The columns that it takes in a terminal.
    pub fn width(self) -> usize {
        self.mark.width().unwrap_or(1)
    }
}

#[derive(Default, PartialEq, Eq)]
pub struct Frame {
    pub rows: Vec<Vec<Cell>>,
}

impl Frame {
    /// Empty lines at the top and the bottom are left out.
    pub fn parse(printed: &[u8]) -> Self {
        let (mut parser, mut decoder): (Parser, _) = (Parser::default(), Decoder::default());
        for byte in String::from_utf8_lossy(printed).bytes() {
            parser.advance(&mut decoder, byte);
        }
        decoder.execute(b'\n');
        while decoder.rows.pop_if(|row| row.is_empty()).is_some() {}
        Self { rows: decoder.rows }
    }

    pub fn get(&self, (x, y): (usize, usize)) -> Option<Cell> {
        self.rows.get(y)?.get(x).copied()
    }

    fn length(&self, y: usize) -> usize {
        self.rows.get(y).map_or(0, Vec::len)
    }

    /// The rows without any caption, such as `Step 7`, above or below a rectangle.
    pub fn grid_rows(&self) -> Range<usize> {
        let (height, width) = (self.rows.len(), self.length(self.rows.len() / 2));
        let has = |row: &[Cell], kind: fn(char) -> bool| row.iter().any(|cell| kind(cell.mark));
        let is_spaced = self.rows.get(height / 2).is_some_and(|row| has(row, char::is_whitespace));
        let is_caption = |row: &&Vec<Cell>| {
            // A caption may happen to be as long as the rows.
            let stands_out = row.len() != width || !is_spaced && has(row, char::is_whitespace);
            stands_out && (row.is_empty() || has(row, char::is_alphanumeric))
        };
        let top = self.rows.iter().take_while(is_caption).count();
        let grid = top..height - self.rows.iter().rev().take_while(is_caption).count();
        let is_grid = 2 * grid.len() >= height && grid.clone().all(|y| self.length(y) == width);
        if is_grid { grid } else { 0..height }
    }

    /// The column and row of each cell that the other frame lacks, or has another way.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = (usize, usize)> {
        let row = move |y| (0..self.length(y).max(other.length(y))).map(move |x| (x, y));
        let places = (0..self.rows.len().max(other.rows.len())).flat_map(row);
        places.filter(|&place| self.get(place) != other.get(place))
    }

    /// A copy with the differences in reverse video.
    pub fn marked(&self, other: &Self) -> Self {
        let mut rows = self.rows.clone();
        rows.resize(rows.len().max(other.rows.len()), Vec::new());
        for (x, y) in self.differences(other) {
            rows[y].extend((x >= self.length(y)).then_some(Cell::BLANK));
            rows[y][x].style |= Effects::INVERT;
        }
        Self { rows }
    }

    /// This frame, and another that starts in `column`.
    pub fn beside(self, other: Self, column: usize) -> Self {
        let join = |(mut left, right): (Vec<Cell>, Vec<Cell>)| {
            let gap = if right.is_empty() { 0 } else { column.saturating_sub(width(&left)).max(1) };
            left.extend(std::iter::repeat_n(Cell::BLANK, gap).chain(right));
            left
        };
        let pairs = self.rows.into_iter().zip_longest(other.rows);
        Self { rows: pairs.map(|pair| join(pair.or_default())).collect() }
    }
}

/// The columns that a row takes in a terminal.
pub fn width(row: &[Cell]) -> usize {
    row.iter().map(|cell| cell.width()).sum()
}

/// The text with its styles, which end with each line.
impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let styled = |run: &[Cell]| {
            let (style, text): (_, String) = (run[0].style, run.iter().map(|it| it.mark).collect());
            format!("{style}{text}{style:#}")
        };
        let line = |row: &Vec<Cell>| row.chunk_by(|a, b| a.style == b.style).map(styled).join("");
        self.rows.iter().map(line).format("\n").fmt(f)
    }
}

#[derive(Default)]
struct Decoder {
    rows: Vec<Vec<Cell>>,
    row: Vec<Cell>,
    style: Style,
}

impl Perform for Decoder {
    fn print(&mut self, mark: char) {
        let mark = if is_unprintable(mark) { char::REPLACEMENT_CHARACTER } else { mark };
        self.row.push(Cell { mark, style: self.style });
    }

    fn execute(&mut self, control: u8) {
        match control {
            b'\t' => self.row.push(Cell { mark: '\t', style: self.style }),
            b'\n' if self.rows.is_empty() && self.row.is_empty() => {}
            b'\n' => self.rows.push(self.row.split_off(0)),
            // The bell, the backspace and the carriage return.
            7 | 8 | b'\r' => {}
            // The others are likely to be numbers that were printed `as char`.
            _ => char::from_u32(CONTROL_PICTURES + u32::from(control))
                .into_iter()
                .for_each(|it| self.print(it)),
        }
    }

    // `anstream` decodes styles too, but misreads whatever follows a colour in the same code.
    fn csi_dispatch(&mut self, params: &Params, prefix: &[u8], _: bool, action: u8) {
        let mut params = params.iter().filter(|_| action == b'm' && prefix.is_empty());
        while let Some([code, inner @ ..]) = params.next() {
            let mut color = || custom_color(inner, params.by_ref().map(|it| it[0]));
            let named =
                |first| Ansi256Color(first + (code % 10) as u8).into_ansi().map(Color::from);
            let style = self.style;
            self.style = match code {
                0 => Style::new(),
                1 => style.bold(),
                22 => style.effects(Effects::new()),
                30..=37 | 90..=97 => style.fg_color(named(if *code < 90 { 0 } else { 8 })),
                40..=47 | 100..=107 => style.bg_color(named(if *code < 90 { 0 } else { 8 })),
                38 => style.fg_color(color()),
                48 => style.bg_color(color()),
                39 => style.fg_color(None),
                49 => style.bg_color(None),
                _ => style,
            };
        }
    }
}

/// A colour's numbers are `inner` ones, after colons, or else the `next` parameters.
fn custom_color(inner: &[u16], mut next: impl Iterator<Item = u16>) -> Option<Color> {
    match *inner {
        [5, index] => Some((index as u8).into()),
        [2, .., red, green, blue] => Some((red as u8, green as u8, blue as u8).into()),
        [] => match next.next()? {
            5 => Some((next.next()? as u8).into()),
            2 => next.map(|it| it as u8).next_tuple::<(_, _, _)>().map(Color::from),
            _ => None,
        },
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn colours_and_bold_are_kept_and_every_other_code_is_dropped() {
        let cases: [(&[u8], &str); 8] = [
            (b"\x1b[1;31ma\nb\x1b[22mc\x1b[md", "<[1m<[31ma<[0m\n<[1m<[31mb<[0m<[31mc<[0md"),
            (b"\x1b[38;5;200;1ma\x1b[39;102mb", "<[1m<[38;5;200ma<[0m<[1m<[102mb<[0m"),
            (b"\x1b[48;2;1;2;3;38;2;4;5;6ma", "<[38;2;4;5;6m<[48;2;1;2;3ma<[0m"),
            (b"\x1b[38:2::4:5:6;48:5:7ma", "<[38;2;4;5;6m<[48;5;7ma<[0m"),
            (b"\x1b[4;5;8m\x1b[>1ma\x1b[38mb\x1b[38;2;1mc", "abc"),
            (b"\x1b]0;title\x07a\x1b]52;c;eA==\x1b\\b\x1b[?1049l\x1b[6n\x08\x07\rc", "abc"),
            (b"a\xe9\nb\x9b2J\x01", "a\u{fffd}\nb\u{fffd}2J␁"),
            ("a\u{202e}\u{9b}b\tc".as_bytes(), "a\u{fffd}\u{fffd}b\tc"),
        ];
        for (printed, expected) in cases {
            assert_eq!(Frame::parse(printed).to_string().replace('\x1b', "<"), expected);
        }
    }

    #[test]
    fn only_words_around_a_rectangle_are_captions() {
        for (text, rows) in [
            ("Step 1\n..\n.#\n..\nok: 5", 1..4),
            ("t = 1\n.....\n..#..", 1..3),
            ("1 2\n3 4\n5 6", 0..3),
            (".\n..\n..", 0..3),
            ("Move <:\n#.....#\n#..@..#", 1..3),
            ("Step 1\n..#.", 1..2),
            ("one\nthree\nfour", 0..3),
            ("", 0..0),
        ] {
            assert_eq!(Frame::parse(text.as_bytes()).grid_rows(), rows, "{text}");
        }
    }
}
