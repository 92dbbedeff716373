//! Says what each line of a file of boards is.

use itertools::Itertools;

use super::rules;
use crate::flow::board::Board;
use crate::text::rectangle::size;
use crate::text::{Line, Lines, Parsed, instructions, is_number, prose, rows};
use crate::utils::ParseError;

const MAX_BYTES: usize = 16 << 20;
const MAX_LINES: usize = 1_000_000;
const EXPECTED: &str = "rows of `.` with a letter for each dot";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Blank,
    Title,
    Rules,
    Wall,
    Row,
}

/// The lines of a file.
pub struct File<'a> {
    /// All but the comments.
    pub lines: Vec<Line<'a>>,
    pub kinds: Vec<Kind>,
    pub comments: Vec<Line<'a>>,
}

impl<'a> File<'a> {
    pub fn of_kind(&self, kind: Kind) -> impl Lines<'a> {
        self.lines.iter().zip(&self.kinds).filter(move |it| *it.1 == kind).map(|it| *it.0)
    }
}

pub fn read(input: &str) -> Parsed<File<'_>> {
    let could_instruct = |line: Line<'_>| instructions::find(line, &rules::WORDS, [0; 3]).is_some();
    let mut lines =
        prose::lines(input, EXPECTED, could_instruct)?.take(MAX_LINES + 1).collect_vec();
    if input.len() > MAX_BYTES || lines.len() > MAX_LINES {
        let limit = format!("{} MiB or {MAX_LINES} lines", MAX_BYTES >> 20);
        return Err(ParseError::whole(format!("a file of boards is over the limit of {limit}")));
    }
    let comments = (0..lines.len()).filter(|&at| is_comment(&lines, at));
    let comments = comments.map(|at| lines[at]).collect_vec();
    let mut skipped = comments.iter().peekable();
    lines.retain(|line| skipped.next_if(|it| it.number == line.number).is_none());

    let mut kinds = Vec::with_capacity(lines.len());
    for (at, &line) in lines.iter().enumerate() {
        let above = (kinds.last() == Some(&Kind::Row)).then(|| lines[at - 1]);
        kinds.push(if line.is_blank() {
            Kind::Blank
        } else if prose::has_word(line) && !line.text.contains(rows::is_pipe) {
            kind_of_words(line, above, &lines[at + 1..])
        } else {
            Kind::Row
        });
    }
    // Among cells that are copied from a spreadsheet, a line of only tabs is a row.
    let tabs = |at: usize| lines[at].raw.matches('\t').count();
    let indices = if input.contains('\t') { (0..lines.len()).collect() } else { Vec::new() };
    for run in indices.chunk_by(|&a, &b| tabs(a) == tabs(b)) {
        let rows = run.iter().filter(|&&at| kinds[at] == Kind::Row).map(|&at| lines[at]);
        if rows::are_tab_fields(rows) {
            run.iter().filter(|&&at| lines[at].is_blank()).for_each(|&at| kinds[at] = Kind::Row);
        }
    }
    Ok(File { lines, kinds, comments })
}

/// Whether the line is two numbers.
pub fn is_size(line: Line<'_>) -> bool {
    size::numbers(line).is_some_and(|numbers| numbers.len() == 2)
}

/// `# 12` has no word, but could be a row only among other rows of two cells.
fn is_comment(lines: &[Line<'_>], at: usize) -> bool {
    let is_two_cells = |&it: &Line<'_>| it.text.split_whitespace().count() == 2 && !is_size(it);
    let mut beside = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| lines.get(at));
    let is_number = lines[at].text.strip_prefix("# ").is_some_and(is_number);
    prose::is_comment(lines[at]) || is_number && !beside.any(is_two_cells)
}

/// The kind of a line that has a word in it. `above` is the row that it follows, if any.
fn kind_of_words(line: Line<'_>, above: Option<Line<'_>>, below: &[Line<'_>]) -> Kind {
    let has_gaps = |line: Line<'_>| line.text.contains([' ', '\t', ',', ';', ':', '=']);
    if rules::words(line).is_some() {
        return Kind::Rules;
    } else if rules::is_wall_line(line) {
        return Kind::Wall;
    }
    let is_row =
        |&&it: &&Line<'_>| !(it.is_blank() || has_gaps(it) && prose::has_word(it) || is_size(it));
    let rows = below.iter().take(Board::MAX_SIDE).take_while(is_row);
    let next = rows.clone().next().copied();
    // A single word is a row if it continues a board, or could be a board of one row.
    let name = line.text.trim_end_matches(".txt");
    let is_name = line.text.contains(char::is_lowercase) && !name.contains('.');
    let may_be_title = has_gaps(line) || above.is_none() && (next.is_some() || is_name);
    let count = |dot| rows.clone().chain([&line]).map(|it| it.text.matches(dot).count()).sum();
    let mut dots = line.text.chars().take(Board::MAX_SIDE).filter(|c| c.is_alphanumeric());
    let mut completes_pairs = || dots.all(|dot| matches!(count(dot), 2_usize));
    let is_title = may_be_title && prose::is_title(line, next.or(above)) && !completes_pairs();
    if is_title { Kind::Title } else { Kind::Row }
}

impl<'a> Line<'a> {
    /// The whole text as a number of at most `max`. `what` names it in errors.
    pub fn number_up_to(self, what: &str, max: usize) -> Parsed<usize> {
        let mut cursor = self.cursor();
        let number = cursor.number(what, max as u64)?;
        cursor.finish().map(|()| number as usize)
    }

    /// Each character other than space, with its column on the screen, from 0.
    pub fn columns(self) -> impl Iterator<Item = (usize, &'a str)> {
        const TAB_STOP: usize = 8;
        let all = self.raw.split_inclusive(|_| true).scan(0, |next, mark| {
            let column = *next;
            *next = if mark == "\t" { (column / TAB_STOP + 1) * TAB_STOP } else { column + 1 };
            Some((column, mark))
        });
        all.filter(|(_, mark)| !mark.trim().is_empty())
    }
}
