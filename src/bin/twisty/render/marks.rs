//! The colour of each mark that a dot may have. It depends on nothing but the mark.

use std::sync::LazyLock;

use itertools::{Itertools, iproduct};

/// The least brightness of a colour that shows on the dark background.
const DARKEST: u32 = 800;

/// A to Z. The sixteen colours of Flow Free come first, and are lightened where a dark background
/// needs it.
const CAPITALS: [(char, [u8; 3]); 26] = [
    ('R', [245, 62, 62]),   // red
    ('G', [46, 184, 74]),   // green
    ('B', [64, 118, 255]),  // blue
    ('Y', [245, 222, 48]),  // yellow
    ('O', [255, 146, 36]),  // orange
    ('C', [48, 226, 232]),  // cyan
    ('M', [240, 72, 216]),  // magenta
    ('A', [160, 36, 42]),   // maroon
    ('P', [136, 32, 168]),  // purple
    ('W', [250, 250, 250]), // white
    ('S', [156, 158, 176]), // grey
    ('L', [110, 255, 40]),  // lime
    ('T', [192, 176, 104]), // tan
    ('D', [40, 44, 184]),   // dark blue
    ('E', [0, 132, 132]),   // teal
    ('K', [255, 128, 176]), // pink
    ('F', [36, 100, 36]),   // forest
    ('H', [150, 245, 176]), // mint
    ('I', [160, 200, 255]), // ice
    ('J', [128, 140, 0]),   // olive
    ('N', [160, 100, 56]),  // brown
    ('Q', [208, 8, 124]),   // raspberry
    ('U', [0, 168, 216]),   // azure
    ('V', [164, 108, 248]), // violet
    ('X', [255, 208, 172]), // peach
    ('Z', [108, 96, 136]),  // slate
];

/// The colours of the other marks, commonest mark first. Each is the colour that differs most from
/// all earlier ones.
static OTHERS: LazyLock<Vec<(char, [u8; 3])>> = LazyLock::new(|| {
    let levels = || (0..=255).step_by(17);
    let gap = |color| CAPITALS.iter().map(|&(_, other)| distance(color, other)).min().unwrap_or(0);
    let mut candidates = iproduct!(levels(), levels(), levels())
        .map(<[u8; 3]>::from)
        .filter(|&color| brightness(color) >= DARKEST)
        .map(|color| (gap(color), color))
        .collect_vec();
    let marks = ('a'..='z').chain('0'..='9').chain(('!'..='~').filter(char::is_ascii_punctuation));
    let take_furthest = |mark| {
        let (_, taken) = candidates.iter().copied().max().unwrap_or_default();
        for (gap, color) in &mut candidates {
            *gap = distance(*color, taken).min(*gap);
        }
        (mark, taken)
    };
    marks.chain('À'..='ž').map(take_furthest).collect()
});

pub fn color(mark: char) -> [u8; 3] {
    let find = |table: &[(char, [u8; 3])]| Some(table.iter().find(|entry| entry.0 == mark)?.1);
    let any_other = || OTHERS[mark as usize % OTHERS.len()].1;
    find(&CAPITALS).or_else(|| find(&OTHERS)).unwrap_or_else(any_other)
}

/// The square of a distance, with each channel weighted about as the eye does.
pub fn distance(one: [u8; 3], other: [u8; 3]) -> u32 {
    let squares = one.into_iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2));
    squares.zip([3, 4, 2]).map(|(square, weight)| square * weight).sum()
}

/// From 0 to 2550, with each channel weighted about as the eye does.
pub fn brightness([red, green, blue]: [u8; 3]) -> u32 {
    3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn capitals_differ_visibly_and_no_usual_marks_share_a_colour() {
        for (one, other) in ('A'..='Z').cartesian_product('A'..='Z').filter(|(a, b)| a < b) {
            assert!(distance(color(one), color(other)) >= 100 * 100, "{one} and {other}");
        }
        assert!(('!'..='~').chain('À'..='ž').map(color).all_unique());
    }
}
