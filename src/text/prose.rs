//! Tells comments and titles from rows and settings.

use super::{Line, Lines, Parsed, Row, Separator, is_number, rows};
use crate::utils::{ParseError, check_plain_text};

/// Within this many bytes, a plain loop finds a line's end sooner than [`str::find`].
const SHORT_LINE: usize = 8;

/// The lines of `input`, whatever ends them. If it has a Markdown fence, the fence and the prose
/// around it are made blank, except for lines that `could_instruct` accepts.
///
/// `expected` describes the content, for the message about an empty input.
pub fn lines<'a>(
    input: &'a str,
    expected: &str,
    could_instruct: fn(Line<'_>) -> bool,
) -> Parsed<impl Lines<'a> + use<'a>> {
    let input = input.trim_start_matches('\u{feff}');
    check_plain_text(input)?;
    if input.trim_start().is_empty() {
        return Err(ParseError::whole(format!("the input is empty; expected {expected}")));
    }
    let ending = if input.contains('\n') { '\n' } else { '\r' };
    let is_fence =
        |line: Line<'_>| line.text.strip_prefix("```").is_some_and(|it| !it.contains(['.', '#']));
    // A map may have millions of short lines, on which a chain of adaptors is several times slower.
    let lines = move |has_fence: bool| {
        let (mut rest, mut number, mut is_inside) = (Some(input), 0, false);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let text = rest.filter(|text| !text.is_empty())?;
                let near = text.bytes().take(SHORT_LINE).position(|byte| byte == ending as u8);
                let end = near.or_else(|| text.find(ending)).unwrap_or(text.len());
                (rest, number) = (text.get(end + 1..), number + 1);
                let line = Line::new(number, &text[..end]);
                is_inside ^= has_fence && is_fence(line);
                let is_prose = || has_word(line) && line.text.contains(char::is_lowercase);
                let is_ignored =
                    || is_fence(line) || !is_inside && is_prose() && !could_instruct(line);
                Some(if has_fence && is_ignored() { Line::new(number, "") } else { line })
            },
        )
    };
    Ok(lines(input.contains('`') && lines(false).any(is_fence)))
}

/// Whether the line has a word or a size such as `5x5`, and no run of empty cells.
///
/// A word has three different letters in a row, which is rare among a row's cells.
pub fn has_word(line: Line<'_>) -> bool {
    let is_word = |token: &str| {
        let letters = token.chars().filter(|c| c.is_alphabetic());
        let mut letters = letters.map(|c| c.to_ascii_lowercase());
        let first = letters.next();
        let second = letters.find(|&c| Some(c) != first);
        letters.any(|c| Some(c) != first && Some(c) != second)
    };
    let is_size = |token: &str| {
        token.split_once(['x', '×']).is_some_and(|(w, h)| is_number(w) && is_number(h))
    };
    let bytes = line.text.strip_suffix("...").unwrap_or(line.text).as_bytes();
    let mut tokens = line.text.split(|c: char| !c.is_alphanumeric() && c != '×');
    let is_text = |it: &str| it.len() > 2 && (is_word(it) && !rows::is_cell(it) || is_size(it));
    !bytes.windows(2).any(|pair| pair == b"..") && tokens.any(is_text)
}

/// Whether the line is `# ` before text, rather than a row that starts with a wall or a hole.
pub fn is_comment(line: Line<'_>) -> bool {
    let Some(rest) = line.text.strip_prefix('#') else { return false };
    let rest = rest.trim_start_matches('#');
    let is_text = |token: &str| {
        // Among cells, a short token such as `A|B` or `A.` is more of them.
        let token = token.trim_end_matches([',', ';']);
        let has_cells =
            token.contains(|c| ",;|#".contains(c) || rows::is_pipe(c)) || rest.contains(" . ");
        !rows::is_cell(token)
            && token.contains(char::is_alphabetic)
            && (!has_cells || has_word(line.part(token)))
    };
    rest.starts_with([' ', '\t'])
        && rest.contains(char::is_alphabetic)
        && rest.split_whitespace().any(is_text)
}

/// A setting's line without the comment at its end.
pub fn without_comment(line: Line<'_>) -> Line<'_> {
    let is_apart = |&at: &usize| at == 0 || line.text[..at].ends_with([' ', '\t']);
    line.text.find('#').filter(is_apart).map_or(line, |at| line.part(line.text[..at].trim_end()))
}

/// Whether the line has words, and could not be a row like `neighbor`. It may yet be an instruction.
pub fn is_title(line: Line<'_>, neighbor: Option<Line<'_>>) -> bool {
    has_word(line) && !could_be_row(line, neighbor)
}

fn could_be_row(line: Line<'_>, neighbor: Option<Line<'_>>) -> bool {
    let has_gaps = line.text.contains([' ', '\t', ',', ';']);
    let marks = line.text.matches(['.', '#', '_']).count();
    if !has_gaps && 4 * marks > line.text.len() {
        return true;
    }
    let Some(neighbor) = neighbor else { return false };
    let separator = Separator::of(std::iter::once(neighbor));
    let cells = Row::new(line, separator).cells();
    let width = Row::new(neighbor, separator).width();
    let difference = cells.clone().count().abs_diff(width);
    if separator != Separator::Packed {
        // The names of columns beside an empty corner, or mostly cells, as in `n/a,0,1`.
        let has_corner = cells.clone().next() == Some("");
        let filled = cells.filter(|cell| !cell.is_empty());
        let are_labels = has_corner && filled.clone().count() + 1 == width;
        are_labels && width > 2
            || 2 * filled.clone().filter(|cell| rows::is_cell(cell)).count() > filled.count()
                && (difference <= usize::from(separator != Separator::Spaces)
                    || line.text.contains(" . "))
    } else if has_gaps {
        // A row with a stray space, as in `RGB .`.
        difference <= 1 && marks > 0 && !line.text.contains(char::is_lowercase)
    } else {
        difference <= usize::from(marks > 0 || line.text.contains('-'))
    }
}
