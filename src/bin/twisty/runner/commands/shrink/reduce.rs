//! Removes parts of a text, keeping each removal after which the fault still shows.
//!
//! This is delta debugging (Zeller and Hildebrandt, "Simplifying and Isolating Failure-Inducing
//! Input", 2002), applied in turn to paragraphs, lines, columns and a line's items.

use std::collections::HashSet;
use std::hash::BuildHasher;

use itertools::Itertools;

type Paragraphs = Vec<Vec<String>>;

pub struct Reducer<F> {
    best: Paragraphs,
    /// Says whether a text has the fault. An error ends the work.
    has_fault: F,
    /// The hashes of the texts that were tried and did not have the fault.
    cleared: HashSet<u64>,
}

impl<F: FnMut(&str) -> Result<bool, E>, E> Reducer<F> {
    pub fn new(text: &str, has_fault: F) -> Self {
        let paragraphs = text.trim_end_matches('\n').split("\n\n");
        let best = paragraphs.map(|it| it.split('\n').map(str::to_owned).collect()).collect();
        Self { best, has_fault, cleared: HashSet::new() }
    }

    /// The smallest text so far that has the fault.
    pub fn best(&self) -> String {
        to_text(&self.best)
    }

    /// Goes on until no single part can be dropped.
    pub fn run(&mut self) -> Result<(), E> {
        loop {
            let before = self.best.clone();
            self.drop_from(before.len(), |text, kept| *text = pick(&before, kept))?;
            for at in 0..self.best.len() {
                let lines = self.best[at].clone();
                self.drop_from(lines.len(), |text, kept| text[at] = pick(&lines, kept))?;
            }
            for at in 0..self.best.len() {
                self.drop_columns(at)?;
                self.drop_items(at)?;
            }
            if self.best == before {
                return Ok(());
            }
        }
    }

    /// A paragraph is a grid if its lines have equally many items, or equally many characters.
    fn drop_columns(&mut self, at: usize) -> Result<(), E> {
        let lines = self.best[at].clone();
        let mut rows = lines.iter().map(|line| items(line)).collect_vec();
        let is_table = rows.iter().map(Vec::len).all_equal() && rows[0].len() > 1;
        if !is_table {
            rows = lines.iter().map(|line| line.split_inclusive(|_| true).collect()).collect();
        }
        if !rows.iter().map(Vec::len).all_equal() {
            return Ok(());
        }
        let row =
            |row, kept: &[usize]| if is_table { join(row, kept) } else { pick(row, kept).concat() };
        let lines = |kept: &[usize]| rows.iter().map(|it| row(it, kept)).collect();
        self.drop_from(rows[0].len(), |text, kept| text[at] = lines(kept))
    }

    fn drop_items(&mut self, at: usize) -> Result<(), E> {
        for row in 0..self.best[at].len() {
            let line = self.best[at][row].clone();
            let items = items(&line);
            self.drop_from(items.len(), |text, kept| text[at][row] = join(&items, kept))?;
        }
        Ok(())
    }

    /// Drops ever shorter runs of `count` parts. `keep` leaves only the given parts in a text.
    fn drop_from(
        &mut self,
        count: usize,
        keep: impl Fn(&mut Paragraphs, &[usize]),
    ) -> Result<(), E> {
        let (mut kept, mut length) = ((0..count).collect_vec(), count);
        while length > 1 {
            length = length.min(kept.len()).div_ceil(2);
            let mut start = 0;
            while start < kept.len() {
                let fewer = [&kept[..start], &kept[kept.len().min(start + length)..]].concat();
                if !fewer.is_empty() && self.try_out(|text| keep(text, &fewer))? {
                    kept = fewer;
                } else {
                    start += length;
                }
            }
        }
        Ok(())
    }

    fn try_out(&mut self, change: impl Fn(&mut Paragraphs)) -> Result<bool, E> {
        let mut candidate = self.best.clone();
        change(&mut candidate);
        let text = to_text(&candidate);
        let hash = self.cleared.hasher().hash_one(&text);
        let has_fault =
            !text.trim().is_empty() && !self.cleared.contains(&hash) && (self.has_fault)(&text)?;
        if has_fault {
            self.best = candidate;
        } else {
            self.cleared.insert(hash);
        }
        Ok(has_fault)
    }
}

fn to_text(paragraphs: &Paragraphs) -> String {
    paragraphs.iter().map(|lines| lines.join("\n")).join("\n\n")
}

fn pick<T: Clone>(parts: &[T], kept: &[usize]) -> Vec<T> {
    kept.iter().map(|&index| parts[index].clone()).collect()
}

fn is_separator(mark: char) -> bool {
    matches!(mark, ' ' | '\t' | ',' | ';')
}

/// A line's items, each with the separators before it.
fn items(line: &str) -> Vec<&str> {
    let marks = line.trim_end_matches(is_separator).char_indices().tuple_windows();
    let starts = marks
        .filter(|&((_, a), (_, b))| !is_separator(a) && is_separator(b))
        .map(|(_, (at, _))| at);
    let bounds = std::iter::once(0).chain(starts).chain([line.len()]);
    bounds.tuple_windows().map(|(start, end)| &line[start..end]).collect()
}

fn join(items: &[&str], kept: &[usize]) -> String {
    let line = pick(items, kept).concat();
    if kept[0] == 0 { line } else { line.trim_start_matches(is_separator).to_owned() }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn smallest(text: &str, has_fault: impl Fn(&str) -> bool) -> String {
        let mut reducer = Reducer::new(text, |text: &str| Ok::<_, ()>(has_fault(text)));
        reducer.run().unwrap();
        reducer.best()
    }

    fn has_all(text: &str, wanted: [&str; 2]) -> bool {
        wanted.iter().all(|item| text.split(['\n', ',', ' ']).contains(item))
    }

    #[test]
    fn a_list_and_a_line_keep_the_two_items_that_matter() {
        assert_eq!(smallest(&(0..1000).join("\n"), |it| has_all(it, ["17", "802"])), "17\n802");
        assert_eq!(smallest(&(0..2000).join(", "), |it| has_all(it, ["17", "1802"])), "17, 1802");
    }

    #[test]
    fn a_grid_loses_rows_and_columns() {
        let cell = |x, y| if [(70, 20), (31, 64)].contains(&(x, y)) { '#' } else { '.' };
        let grid = (0..100).map(|y| (0..100).map(|x| cell(x, y)).join("")).join("\n");
        let has_fault = |it: &str| it.lines().filter_map(|row| row.find('#')).unique().count() == 2;
        assert_eq!(smallest(&grid, has_fault), ".#\n#.");
    }

    #[test]
    fn two_sections_stay_two() {
        let text = format!(
            "{}\n\n{}",
            (0..50).join("\n"),
            (0..50).map(|n| format!("{n},{}", n + 50)).join("\n")
        );
        let has_fault = |it: &str| {
            it.split_once("\n\n")
                .is_some_and(|(a, b)| has_all(a, ["7", "7"]) && has_all(b, ["93", "93"]))
        };
        assert_eq!(smallest(&text, has_fault), "7\n\n93");
    }
}
