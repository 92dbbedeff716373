//! Numbers above a grid: its width and height in either order, a square's side, or its pairs.

use itertools::Itertools;

use crate::flow::board::Board;
use crate::utils::text::{self, Line};

/// A header has at most the width, the height and the number of pairs.
pub const MOST_NUMBERS: usize = 3;

/// The numbers of a line that has nothing else, and few enough for a header.
pub fn numbers(line: Line<'_>) -> Option<Vec<usize>> {
    // A spreadsheet pads the line with blank fields at its end, and only there.
    let text = line.text.trim_end_matches([',', ';']);
    let fields = text.split([',', ';']).map(str::trim).take(MOST_NUMBERS + 1).collect_vec();
    let words = fields.iter().flat_map(|field| field.split_whitespace()).take(MOST_NUMBERS + 1);
    let number = |word: &str| text::is_number(word).then(|| word.parse().unwrap_or(usize::MAX));
    let numbers: Vec<_> = words.map(number).collect::<Option<_>>()?;
    (!fields.contains(&"") && numbers.len() <= MOST_NUMBERS).then_some(numbers)
}

/// Whether each of the numbers, in some order, says something true of the board.
pub fn fits(numbers: &[usize], board: &Board) -> bool {
    let (width, height, pairs) = (board.width(), board.height(), board.pairs().len());
    let side = if width == height { width } else { 0 };
    let meanings: [&[usize]; 5] =
        [&[side], &[pairs], &[side, pairs], &[width, height], &[width, height, pairs]];
    meanings.iter().any(|meaning| meaning.iter().sorted().eq(numbers.iter().sorted()))
        && !numbers.contains(&0)
}
