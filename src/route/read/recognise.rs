//! Finds a map's rows in a text, and decides from all of them how they are laid out.

use itertools::{Either, Itertools};

use super::header::{self, Header};
use super::legend::{Legend, Usual};
use super::{query, scenario};
use crate::utils::ParseError;
use crate::utils::text::{self, Line, Lines};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// A character a cell, without the space around a row.
    Packed,
    /// A character a cell from the line's very start. Short rows are filled up to this width.
    Spaces(usize),
    /// Cells apart by separators, and perhaps rows in brackets.
    Table,
}

pub struct Body<'a> {
    pub header: Option<Header>,
    pub layout: Layout,
    pub usual: Usual,
    /// The lines from the first row on, and how many of them hold rows.
    pub lines: Lines<'a>,
    pub length: usize,
    /// The line before the rows.
    pub lead: Line<'a>,
}

const BRACKETS: [char; 2] = ['[', ']'];

fn is_separator(mark: char) -> bool {
    matches!(mark, ',' | ';' | ' ' | '\t' | '"' | '\'') || BRACKETS.contains(&mark)
}

pub fn body<'a>(input: &'a str, legend: &Legend) -> Result<Body<'a>, ParseError> {
    let mut lines = text::lines(input, "a map of `.` and `#`")?;
    let mut lead = Line::new(1, "");
    while let Some(line) = lines
        .clone()
        .next()
        .filter(|&line| line.is_blank() || is_title(line, lines.clone().nth(1), legend))
    {
        lead = line;
        lines.next();
    }
    let first = lines.clone().next().unwrap_or(lead);
    if scenario::begins(first) {
        let cause = "this is a scenario; expected a map (the map comes first, then its scenario)";
        return Err(first.error(first.text, cause));
    }
    let mut header = None;
    if header::begins(first) {
        lines.next();
        let (size, end) = header::read(first, &mut lines)?;
        (header, lead) = (Some(size), end);
        lines.take_while_ref(|line| line.is_blank()).for_each(drop);
    }

    let mut survey = Survey::default();
    lines
        .clone()
        .take_while(|&line| !line.raw.is_empty() && !query::is_one(line))
        .for_each(|line| survey.add(line));
    let (layout, usual) = if header.is_some() {
        (Layout::Packed, Usual::MovingAi)
    } else {
        survey.verdict(first, legend)
    };
    let length = if let Layout::Spaces(_) = layout {
        survey.up_to_last_row
    } else {
        survey.up_to_first_blank
    };
    Ok(Body { header, layout, usual, lines, length, lead })
}

/// A broken row is never taken for a title, and neither is a row of the legend's own letters.
fn is_title(line: Line<'_>, next: Option<Line<'_>>, legend: &Legend) -> bool {
    let cells =
        line.text.chars().filter(|&mark| ".#SE@T".contains(mark) || legend.names(mark)).count();
    let is_mostly_cells = 2 * cells > line.text.len();
    let is_walled = line.text.len() > 1 && line.text.starts_with('#') && line.text.ends_with('#');
    let is_like_next = || {
        next.is_some_and(|next| {
            next.text.len() == line.text.len() && next.is_prose() && !line.text.contains(' ')
        })
    };
    let is_row_of_table = || next.is_some_and(|next| is_like_table_row(line, next));
    let is_words = line.is_prose() && !is_mostly_cells && !is_like_next() && !is_row_of_table()
        || line.is_comment();
    let could_be_row = is_walled && next.is_some_and(|next| next.raw.len() == line.raw.len())
        || line.text.contains("[[");
    is_words && !could_be_row && !header::begins(line) && !scenario::begins(line)
}

/// Whether `line` is mostly cells that stand apart, and about as many as `row` has, as in `n/a,0,1`.
fn is_like_table_row(line: Line<'_>, row: Line<'_>) -> bool {
    let tally = |line: Line<'_>| {
        let fields = Layout::fields(line.text).filter(|field| !field.is_empty());
        fields.fold((0, 0), |(cells, all), field| (cells + usize::from(field.len() == 1), all + 1))
    };
    let ((cells, fields), (row_cells, _)) = (tally(line), tally(row));
    2 * cells > fields && row_cells.abs_diff(fields) <= 1
}

/// What the rows have in them.
#[derive(Default)]
struct Survey {
    /// A bit for each ASCII character inside a row.
    inside: u128,
    has_outer_space: bool,
    /// The least and the most characters of a row: as written, without trailing space, and bare.
    widths: [Option<(usize, usize)>; 3],
    lines: usize,
    up_to_first_blank: usize,
    up_to_last_row: usize,
}

impl Survey {
    fn add(&mut self, line: Line<'_>) {
        self.lines += 1;
        if line.is_blank() {
            return;
        }
        self.up_to_first_blank += usize::from(self.up_to_first_blank + 1 == self.lines);
        self.up_to_last_row = self.lines;
        // Most of a large map is these two, which are quick to pass over.
        let is_usual = |chunk: &[u8]| {
            chunk.iter().filter(|byte| matches!(byte, b'.' | b'#')).count() == chunk.len()
        };
        for chunk in line.text.as_bytes().chunks(64) {
            if !(self.has('.') && is_usual(chunk)) {
                self.inside =
                    chunk.iter().fold(self.inside, |seen, &byte| seen | 1 << byte.min(127));
            }
        }
        self.has_outer_space |= line.raw.len() > line.text.len();
        for (range, text) in self.widths.iter_mut().zip([line.raw, line.raw.trim_end(), line.text])
        {
            let width = text.chars().count();
            *range = Some(
                range.map_or((width, width), |(least, most)| (least.min(width), most.max(width))),
            );
        }
    }

    fn has(&self, mark: char) -> bool {
        self.inside >> mark as u32 & 1 == 1
    }

    fn verdict(&self, first: Line<'_>, legend: &Legend) -> (Layout, Usual) {
        let has_digits = ('0'..='9').any(|digit| self.has(digit));
        let usual = if has_digits && !self.has('.') && !self.has('#') {
            Usual::Binary
        } else {
            Usual::Drawn
        };
        let [written, trimmed, bare] = self.widths.map(Option::unwrap_or_default);
        let is_even = |(least, most)| least == most;

        let has_gaps = self.has(' ') || self.has('\t');
        let stand_apart = first
            .text
            .split_whitespace()
            .all(|cell| cell.chars().nth(1).is_none() || text::is_number(cell));
        let is_punctuated =
            [',', ';', '['].into_iter().any(|mark| self.has(mark) && !legend.names(mark));
        let is_spaced = has_gaps
            && stand_apart
            && !legend.names(' ')
            && (self.has('.') || usual == Usual::Binary);
        let may_have_floor = legend.names(' ') || !self.has('.') && usual != Usual::Binary;
        if is_punctuated && (stand_apart || first.text.contains([',', ';', '['])) || is_spaced {
            (Layout::Table, usual)
        } else if may_have_floor && (self.has(' ') || self.has_outer_space && !is_even(bare)) {
            // Trailing spaces are cells only where they make ragged rows even.
            (
                Layout::Spaces(if is_even(written) && !is_even(trimmed) {
                    written.1
                } else {
                    trimmed.1
                }),
                Usual::Spaces,
            )
        } else {
            (Layout::Packed, usual)
        }
    }
}

impl Layout {
    /// The rows on a line. Only brackets can put several there, or none.
    pub fn rows(self, line: Line<'_>) -> impl Iterator<Item = &str> {
        match self {
            Self::Packed => Either::Left(std::iter::once(line.text)),
            Self::Spaces(width) => {
                let end = line.raw.char_indices().nth(width).map_or(line.raw.len(), |(at, _)| at);
                Either::Left(std::iter::once(&line.raw[..end]))
            }
            Self::Table => {
                // What stands before a bracket is the list's name.
                let text = line.text.find('[').map_or(line.text, |start| &line.text[start..]);
                Either::Right(
                    text.split(BRACKETS)
                        .filter(|row| !row.chars().all(|c| is_separator(c) || ")}".contains(c))),
                )
            }
        }
    }

    /// Each cell of a table's row. It is empty where a field is blank.
    pub fn fields(row: &str) -> impl Iterator<Item = &str> {
        let fields = row.trim_end().trim_end_matches([',', ';']).split([',', ';']);
        fields.flat_map(|field| match field.trim_matches(is_separator) {
            "" => Either::Left(std::iter::once(&field[..0])),
            cells => Either::Right(cells.split(is_separator).filter(|cell| !cell.is_empty())),
        })
    }
}
