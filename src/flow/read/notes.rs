//! Saying how rows were read, wherever they could have meant something else.

use super::entry::PackEntry;
use super::rules::rule_words;
use super::table::{Layout, Table};
use crate::flow::board::Board;
use crate::utils::text::Line;

/// Words in a comment that suggest other rules than the rows show.
const KINDS: [&str; 7] = ["type:", "kind:", "rules:", "hex", "warp", "bridge", "numberlink"];
/// The most notes on lines for one board.
const MOST: usize = 5;

pub fn on_table(table: &Table<'_>, board: &Board) -> Vec<String> {
    let has = |mark| board.pairs().iter().any(|pair| pair.mark == mark);
    let as_colour = |mark, advice| {
        has(mark).then(|| format!("the two `{mark}` are read as a colour; {advice}"))
    };
    let mut notes = Vec::new();
    notes.extend(as_colour('+', "for bridges, put `rules: bridges` above the rows"));
    notes.extend(as_colour('*', "a hole is `#`, and an empty cell `.`"));
    if table.layout == Layout::Compact
        && board.pairs().iter().all(|pair| pair.mark.is_ascii_digit())
    {
        notes.extend(as_colour('0', "an empty cell is `.`"));
    }
    let count = |cell| {
        table.rows.iter().flat_map(|&row| table.layout.cells(row)).filter(|&it| it == cell).count()
    };
    if matches!(table.layout, Layout::Fields(_)) && count("") > 0 && count("0") > 2 {
        notes.push(format!(
            "blank fields are read as empty cells, as `0` is, so the board is {}×{}",
            board.width(),
            board.height()
        ));
    }
    if let Some(mark) = "|-~".chars().find(|&mark| has(mark)).filter(|_| table.could_be_walled()) {
        notes.extend(as_colour(
            mark,
            "for walls use lines `wall X,Y X,Y`, and for warps `rules: wrap`",
        ));
    }
    if let Some(line) = table.header.first().filter(|_| table.with_header_as_rows().board().is_ok())
    {
        notes.push(format!(
            "line {} is read as the board's size, but could be a row; \
             if it is, type its colours as letters",
            line.number()
        ));
    }
    notes
}

/// Notes each line outside the boards that may have been meant for one, on the board that follows.
pub fn add_for_skipped_lines(lines: &[Line<'_>], tables: &[Table<'_>], entries: &mut [PackEntry]) {
    let mut at = 0;
    for line in lines.iter().filter(|line| !line.is_blank()) {
        while at + 1 < entries.len() && *entries[at].lines.end() < line.number() {
            at += 1;
        }
        let (entry, number) = (&mut entries[at], line.number());
        let is_row = || tables[at].rows.binary_search_by_key(&number, |row| row.number()).is_ok();
        let note = if line.is_comment() {
            let names_kind = KINDS.iter().any(|kind| line.text.to_lowercase().contains(kind));
            (names_kind && entry.board.as_ref().is_ok_and(Board::is_plain) && !is_row()).then_some(
                "is a comment that names a kind of board, and was ignored; \
                 a `rules:` line would count",
            )
        } else {
            let is_shouted =
                line.text.contains(char::is_uppercase) && !line.text.contains(char::is_lowercase);
            (is_shouted && !entry.lines.contains(&number) && rule_words(*line).is_none())
                .then_some("is read as a title, not as a row")
        };
        if entry.notes.len() < MOST {
            entry.notes.extend(note.map(|note| format!("line {number} {note}")));
        }
    }
}
