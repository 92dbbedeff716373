//! Answers that are drawn in the puzzles' block letters.

use itertools::Itertools;

const MAX_WIDTH: usize = 1000;

/// What a drawing 6 or 10 rows high, in any two marks, spells.
pub fn read(answer: &str) -> Option<String> {
    let rows = answer.lines().take(11).collect_vec();
    let width = rows.iter().map(|row| row.chars().count()).max()?;
    if !matches!(rows.len(), 6 | 10) || width > MAX_WIDTH {
        return None;
    }
    let marks = rows.iter().flat_map(|row| row.chars()).unique().take(3).collect_vec();
    let spell = |&ink: &char| {
        // `advent_ocr` trims its input, and miscounts the rows of a narrow drawing.
        let row = |row: &&str| {
            let cells: String =
                row.chars().map(|mark| if mark == ink { '#' } else { '.' }).collect();
            format!("{cells:.<0$}", width + 12)
        };
        advent_ocr::ocr(&*rows.iter().map(row).join("\n"))
            .filter(|it| !it.is_empty() && !it.contains('?'))
    };
    marks.iter().filter(|_| marks.len() <= 2).find_map(spell)
}

/// An answer as it would be typed into the site, which ignores the spaces around it.
pub fn typed(answer: &str) -> String {
    read(answer).unwrap_or_else(|| answer.trim().to_owned())
}

/// Whether two answers are the same, where a drawing stands for its letters.
pub fn same(one: &str, other: &str) -> bool {
    let plain = |answer: &str| read(answer).unwrap_or_else(|| answer.to_owned());
    one == other || plain(one) == plain(other)
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::runner::ledger::answers::tidy;

    const HI: &str = "#..#.###\n#..#..#.\n####..#.\n#..#..#.\n#..#..#.\n#..#.###";

    #[test]
    fn any_two_marks_spell_the_letters() {
        for (ink, paper) in [("#", "."), ("█", " "), ("1", "0"), (".", "#")] {
            let drawn: String = HI.replace('#', "x").replace('.', paper).replace('x', ink);
            assert_eq!(read(&tidy(&drawn)).as_deref(), Some("HI"), "{drawn}");
        }
        assert!(same(HI, "HI") && !same(HI, "HA"));
    }

    #[test]
    fn other_pictures_spell_nothing() {
        for drawn in [HI.replacen('#', ".", 1), HI.replacen('.', "?", 1), "1\n".repeat(6)] {
            assert_eq!(read(&drawn), None, "{drawn}");
        }
    }
}
