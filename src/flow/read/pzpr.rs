//! The addresses of puzz.link and pzv.jp, and the `pzprv3` files of the program behind them.

use itertools::Itertools;

use super::dots;
use super::entry::PackEntry;
use super::rules::Rules;
use super::table::Token;
use crate::flow::board::Board;
use crate::utils::text::{self, Line};
use crate::utils::{Grid, ParseError, Point};

pub fn is_link(line: Line<'_>) -> bool {
    line.text.split_once('?').is_some_and(|(page, query)| {
        ["/p", "/p.html"].iter().any(|end| page.ends_with(end)) && query.contains('/')
    })
}

/// Whether cells may stay empty in this kind of puzzle.
fn is_numberlink(line: Line<'_>, kind: &str, has_flag_e: bool) -> Result<bool, ParseError> {
    match kind.trim_end_matches("_edit") {
        "numlin" | "numberlink" => Ok(true),
        "arukone" => Ok(has_flag_e),
        _ => Err(line.error(kind, "this is another kind of puzzle; expected numlin or arukone")),
    }
}

fn side(line: Line<'_>, text: &str) -> Result<usize, ParseError> {
    let mut cursor = line.cursor_at(text);
    let side = cursor.number("the length of a side", Board::MAX_SIDE as u64)?;
    cursor.finish().map(|()| side as usize)
}

/// `…/p?numlin/WIDTH/HEIGHT/BODY`
pub fn read_link(line: Line<'_>, mut rules: Rules) -> Result<Board, ParseError> {
    let malformed =
        || line.error(line.text, "expected an address that ends in ?numlin/WIDTH/HEIGHT/BODY");
    let query = line.text.split_once('?').ok_or_else(malformed)?.1;
    let query = query.split([' ', '\t', ')', '>', '"', '&', '#']).next().unwrap_or(query);
    let mut parts = query.split('/').peekable();
    let kind = parts.next().ok_or_else(malformed)?;
    let flags = parts.peeking_take_while(|part| !text::is_number(part)).collect_vec();
    let (width, height, mut body) = parts.next_tuple().ok_or_else(malformed)?;
    rules.numberlink |=
        is_numberlink(line, kind, flags.iter().any(|it| it.contains('e') && !it.contains(':')))?;
    let (width, height) = (side(line, width)?, side(line, height)?);

    let mut cells = Vec::new();
    while let Some(mark) = body.chars().next().filter(|_| cells.len() < width * height) {
        let (skipped, digits) = match mark {
            'g'..='z' => (mark as usize - 'f' as usize, 1..1),
            '-' => (0, 1..3),
            '+' => (0, 1..4),
            _ => (0, 0..1),
        };
        cells.extend(std::iter::repeat_n((Token::Empty, body), skipped));
        if !digits.is_empty() {
            let number = body.get(digits.clone()).and_then(|it| u64::from_str_radix(it, 16).ok());
            let number = number.ok_or_else(|| {
                line.error(body, "expected a colour's number, or a run of empty cells")
            })?;
            cells.push((Token::Number(number), body));
        }
        body = &body[digits.end..];
    }
    if !body.is_empty() || cells.len() != width * height {
        return Err(line.error(
            body,
            format!("the body does not hold {width}×{height} cells; it may be cut short"),
        ));
    }
    let at = |Point { x, y }| {
        cells.get(y as usize * width + x as usize).copied().unwrap_or((Token::Empty, body))
    };
    let tokens = Grid::from_fn(width, height, |point| at(point).0);
    dots::board(tokens, rules, &|point, cause| line.error(at(point).1, cause))
}

/// `pzprv3`, the kind, the height, the width, any setting and the rows. The lines after those hold the
/// player's progress.
pub fn read_file(lines: &[Line<'_>], mut rules: Rules) -> Result<PackEntry, ParseError> {
    let (first, last) = (lines[0], lines[lines.len() - 1]);
    let cut_short = || last.error(last.end(), "this pzprv3 file is cut short");
    let mut rest = lines[1..].iter().copied().filter(|line| !line.is_blank()).peekable();
    let (kind, height, width) = rest.next_tuple().ok_or_else(cut_short)?;
    let (width, height) = (side(width, width.text)?, side(height, height.text)?);
    let setting = rest.next_if(|line| line.text.ends_with("passallcell"));
    rules.numberlink |=
        is_numberlink(kind, kind.text, setting.is_some_and(|it| it.text != "passallcell"))?;

    let rows = rest
        .take(height)
        .map(|row| (row, row.text.split_whitespace().take(width + 1).collect_vec()))
        .collect_vec();
    if rows.len() < height || height == 0 {
        return Err(cut_short());
    }
    let token = |row: Line<'_>, cell: &str| match cell {
        "." => Ok(Token::Empty),
        _ if cell.len() == 1 && cell.starts_with(char::is_alphabetic) => {
            Ok(Token::Mark(char::from(cell.as_bytes()[0])))
        }
        _ => cell
            .parse()
            .map(Token::Number)
            .map_err(|_| row.error(cell, "expected `.` or a colour's number")),
    };
    let board = dots::board_of_rows(&rows, token, rules).and_then(|board| {
        let (row, _) = rows[0];
        (board.width() == width)
            .then_some(board)
            .ok_or_else(|| row.error(row.text, format!("expected {width} cells")))
    });
    Ok(PackEntry::foreign(board, first.number()..=last.number()))
}
