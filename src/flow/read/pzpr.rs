//! Reads the addresses of puzz.link and pzv.jp, and the `pzprv3` files of the program behind them.

use itertools::Itertools;

use super::level::{Level, Located};
use super::raw::{RawBoard, RawCell, Token};
use super::rules::Rules;
use crate::flow::board::Board;
use crate::text::rectangle;
use crate::text::{Line, Parsed, Row, Separator, is_number};
use crate::utils::Point;

/// What follows the `?` of each address on a line.
fn queries(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let is_page = |before: &str| before.ends_with("/p") || before.ends_with("/p.html");
    let queries = line.text.split('?').tuple_windows().filter(move |(before, _)| is_page(before));
    queries.filter_map(move |(_, rest)| {
        let query = rest.split([' ', '\t', ')', ']', '>', '"', '#', ',', ';']).next()?;
        query.split('&').find(|parameter| parameter.contains('/')).map(|it| line.part(it))
    })
}

pub fn has_address(line: Line<'_>) -> bool {
    queries(line).next().is_some()
}

/// A line with no address is read as one, so that it gets an error. A Markdown link may show its
/// address twice.
pub fn queries_to_read(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    queries(line).pad_using(1, move |_| line).dedup_by(|a, b| a.text == b.text)
}

/// Whether cells may stay empty in this kind of puzzle.
fn is_numberlink(kind: Line<'_>, has_flag_e: bool) -> Parsed<bool> {
    match kind.text.trim_end_matches("_edit").trim_end_matches("_play") {
        "numlin" | "numberlink" => Ok(true),
        "arukone" => Ok(has_flag_e),
        _ => Err(kind.refuse("this is another kind of puzzle; expected numlin or arukone")),
    }
}

fn side(text: Line<'_>) -> Parsed<usize> {
    text.number_up_to("the length of a side", Board::MAX_SIDE)
}

/// `numlin/WIDTH/HEIGHT/BODY`, with any flags after the kind.
pub fn read_query(line: Line<'_>, mut rules: Rules) -> Parsed<Level> {
    let malformed = || line.refuse("expected an address that ends in ?numlin/WIDTH/HEIGHT/BODY");
    let mut parts = line.text.split('/').peekable();
    let kind = parts.next().ok_or_else(malformed)?;
    let flags = parts.peeking_take_while(|part| !is_number(part)).collect_vec();
    let (width, height, mut body) = parts.next_tuple().ok_or_else(malformed)?;
    let has_flag_e = flags.iter().any(|it| it.contains('e') && !it.contains(':'));
    rules.numberlink |= is_numberlink(line.part(kind), has_flag_e)?;
    if let Some(flag) = flags.iter().find(|flag| flag.starts_with("v:")) {
        let cause = "this link has variant rules, which it does not spell out; \
                     delete `/v:` to solve it by the plain rules";
        return Err(line.error(flag, cause));
    }
    let (width, height) = (side(line.part(width))?, side(line.part(height))?);
    let mut raw = RawBoard { width, height, ..RawBoard::new(line, Separator::Spaces) };

    let mut index = 0;
    while let Some(mark) = body.chars().next().filter(|_| index < width * height) {
        let (cells, digits) = match mark {
            'g'..='z' => (mark as usize - 'f' as usize, 1..1),
            '-' => (1, 1..3),
            '+' => (1, 1..4),
            _ => (1, 0..1),
        };
        if !digits.is_empty() {
            let number = body.get(digits.clone()).and_then(|it| u64::from_str_radix(it, 16).ok());
            let unknown = || line.error(body, "expected a colour, or a run of empty cells");
            let token = Token::Number(number.filter(|&it| it > 0).ok_or_else(unknown)?);
            let place = line.part(&body[digits.clone()]);
            raw.cells.push(RawCell { at: Point::at_index(index, width), token, place });
        }
        (index, body) = (index + cells, &body[digits.end..]);
    }
    if !body.is_empty() || index != width * height {
        let cause = format!("the body does not hold {width}×{height} cells; it may be cut short");
        return Err(line.error(body, cause));
    }
    raw.level(rules, &[])
}

/// The level and first line of each `pzprv3` file in `lines`. Such a file may have `/` for its line ends.
pub fn read_files<'a>(lines: &[Line<'a>], rules: Rules) -> impl Iterator<Item = Located<'a>> {
    let fields = lines.iter().flat_map(|line| line.text.split('/').map(|it| line.part(it.trim())));
    let mut fields = fields.filter(|field| !field.is_blank());
    std::iter::from_fn(move || {
        // This skips the player's progress, which follows the rows of the file before.
        let first = fields.find(|field| field.text.starts_with("pzprv3"))?;
        Some((read_file(first, &mut fields, rules), first))
    })
}

/// The kind, the height, the width, any setting, and the rows.
fn read_file<'a>(
    first: Line<'a>,
    fields: impl Iterator<Item = Line<'a>>,
    mut rules: Rules,
) -> Parsed<Level> {
    let mut fields = fields.peekable();
    let cut_short = || first.refuse("this pzprv3 file is cut short");
    let (kind, height, width) = fields.next_tuple().ok_or_else(cut_short)?;
    let (width, height) = (side(width)?, side(height)?);
    let setting = fields.next_if(|line| line.text.ends_with("passallcell"));
    rules.numberlink |= is_numberlink(kind, setting.is_some_and(|it| it.text != "passallcell"))?;
    let rows = fields.take(height).map(|line| Row::new(line, Separator::Spaces)).collect_vec();
    let mut raw = RawBoard::new(first, Separator::Spaces);
    let add = |row, y| raw.add_row(row, y, None);
    (raw.width, raw.height) = rectangle::read(&rows.into_iter(), Some(width), add)?;
    if raw.height < height { Err(cut_short()) } else { raw.level(rules, &[]) }
}
