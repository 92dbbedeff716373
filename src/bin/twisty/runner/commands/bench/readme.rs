//! Keeping the years' tables in a README.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use itertools::Itertools;

use super::year_table::{self, COLUMNS, Row, Rows};
use crate::runner::day::Day;
use crate::runner::solver::Status;
use crate::runner::views::table::{self, FRESH_PROCESSES, LEFT_OUT};
use crate::shell::console::word;
use crate::shell::exit::Fault;
use crate::shell::text_file::TextFile;
use crate::shell::{files, toml};

const START: &str = "<!-- twisty bench: start -->";
const END: &str = "<!-- twisty bench: end -->";

/// Merges `measured` into the tables that the README has. A table there with no year above it is
/// for `own_year`, or is left as it is if that is not known. Says whether the file changed.
pub fn write(
    path: &Path,
    measured: &BTreeMap<u32, Rows>,
    own_year: Option<u32>,
) -> Result<bool, Fault> {
    TextFile::update(path, |text| {
        let mut text = text.to_owned();
        if markers(&text).is_empty() {
            let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
            text = format!("{text}{}{START}\n{END}\n", if text.is_empty() { "" } else { gap });
        }
        let [(START, start), (END, end)] = &markers(&text)[..] else {
            let expected = format!("one line `{START}` and, below it, one line `{END}`");
            return Err(files::fault(path, format!("expected {expected}, outside any code block")));
        };
        let (mut years, others) =
            read_tables(&text[start.end..end.start], own_year).map_err(|row| {
                let cause = "expected a day's number and its total time in this row of the table";
                Fault::in_file(path, &toml::located(&text, text.find(row).unwrap_or(0), cause))
            })?;
        for (&year, rows) in measured {
            merge(years.entry(year).or_default(), rows);
        }
        let tables = years
            .iter()
            .map(|(year, it)| format!("### {year}\n\n{}", year_table::table(it).markdown(true)));
        let total = (years.len() > 1).then(|| year_table::grand_total(&years));
        let body = others.into_iter().map(String::from).chain(tables).chain(total).join("\n\n");
        Ok(format!("{}\n{body}\n\n{}", &text[..start.end], &text[end.start..]))
    })
}

/// A day whose input is missing or bad says nothing about the code, so it replaces nothing.
fn merge(rows: &mut Rows, newer: &Rows) {
    let has_run =
        |row: &Row| row.total_ns > 0 || row.failures().all(|it| *it.1 != word(Status::BadInput));
    for (&day, row) in newer.iter().filter(|(_, row)| has_run(row)) {
        let mut row = row.clone();
        // The user may have made the day's number a link.
        rows.get(&day).inspect(|old| row.cells[0].clone_from(&old.cells[0]));
        rows.insert(day, row);
    }
}

/// Each marker outside a code block, with the place of its line.
fn markers(text: &str) -> Vec<(&'static str, Range<usize>)> {
    let (mut found, mut open_fence, mut at) = (Vec::new(), None, 0);
    for line in text.split_inclusive('\n') {
        let (words, place) = (line.trim(), at..at + line.len());
        at = place.end;
        let after_fence = words.trim_start_matches(if words.starts_with('~') { '~' } else { '`' });
        let fence = &words[..words.len() - after_fence.len()];
        match open_fence {
            Some(open) if fence.starts_with(open) && after_fence.is_empty() => open_fence = None,
            None if fence.len() >= 3 && !after_fence.contains('`') => open_fence = Some(fence),
            None if !line.starts_with("    ") && !line.starts_with('\t') => {
                found
                    .extend([START, END].into_iter().find(|&it| it == words).map(|it| (it, place)));
            }
            _ => {}
        }
    }
    found
}

/// The tables between the markers, and the paragraphs there that we did not write. The error is a row
/// that cannot be read.
fn read_tables(
    text: &str,
    own_year: Option<u32>,
) -> Result<(BTreeMap<u32, Rows>, Vec<&str>), &str> {
    let (mut years, mut others) = (BTreeMap::new(), Vec::new());
    let paragraphs = text.split("\n\n").map(|it| it.trim_matches('\n')).filter(|it| !it.is_empty());
    let (mut paragraphs, mut heading) = (paragraphs.peekable(), None);
    let is_table = |it: &&str| it.lines().next().is_some_and(|header| cells(header) == COLUMNS);
    let is_footnote = |it: &&str| {
        !it.contains('\n') && (it.starts_with(FRESH_PROCESSES) || it.starts_with(LEFT_OUT))
    };
    while let Some(paragraph) = paragraphs.next() {
        let year = heading.take().or(own_year).filter(|year| !years.contains_key(year));
        if let Some(year) = year.filter(|_| is_table(&paragraph)) {
            let footnotes = paragraphs.peeking_take_while(is_footnote);
            let fresh = footnotes.filter(|it| it.starts_with(FRESH_PROCESSES)).join("");
            let is_total = |line: &str| cells(line)[0].trim_matches('*') == "total";
            let lines = paragraph.lines().skip(2).filter(|line| !is_total(line));
            years.insert(year, lines.map(|line| read_row(line, &fresh).ok_or(line)).try_collect()?);
        } else if paragraphs.peek().is_some_and(is_table)
            && let Some(Ok(year)) = paragraph.strip_prefix("### ").map(str::parse)
        {
            heading = Some(year);
        } else if !paragraph.starts_with(year_table::GRAND_TOTAL) {
            others.push(paragraph);
        }
    }
    Ok((years, others))
}

fn cells(line: &str) -> Vec<&str> {
    line.trim().trim_start_matches('|').trim_end_matches('|').split('|').map(str::trim).collect()
}

/// `fresh` is the footnote on the parts that were timed in fresh processes.
fn read_row(line: &str, fresh: &str) -> Option<(Day, Row)> {
    let [label, figures @ ..] = cells(line).into_iter().next_array::<6>()?;
    let [generator, first, second, memory, total] = figures.map(|cell| cell.replace('\\', ""));
    let day = label.split(|c: char| !c.is_ascii_digit()).find_map(|it| it.parse().ok())?;
    let total_ns = if total == "-" { 0 } else { nanoseconds(&total)? };
    let fresh_processes = [1, 2].map(|part| fresh.contains(&table::part_name(day, part)));
    let cells = [label.into(), generator, first, second, memory, total];
    Some((day, Row { cells, total_ns, fresh_processes }))
}

/// From a time such as `1.20 ms`.
fn nanoseconds(time: &str) -> Option<u64> {
    let (amount, unit) = time.split_once(' ')?;
    let size = ["ns", "µs", "ms", "s"].iter().position(|&it| it == unit)?;
    let amount = amount.parse().ok().filter(|it: &f64| (0.0..1e6).contains(it))?;
    Some((amount * 1000_f64.powi(size as i32)).round() as u64)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use pretty_assertions::assert_eq;

    use super::*;

    const HEAD: &str = "| day | generator | part 1 | part 2 | memory | total | share |  |\n\
                        |---|--:|--:|--:|--:|--:|--:|---|";

    /// A README's `text` after one row of a year has been timed.
    fn timed(text: &str, year: u32, row: &str) -> Result<String, String> {
        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        fs::write(&file, text).unwrap();
        let measured = [(year, [read_row(row, "").unwrap()].into())].into();
        write(&file, &measured, Some(2020)).map_err(|fault| fault.to_string())?;
        Ok(fs::read_to_string(&file).unwrap())
    }

    #[test]
    fn new_timings_join_a_table_that_has_no_year_and_keep_its_links() {
        let before = format!(
            "# Mine\n\n{START}\n\n{HEAD}\n\
             | [1](src/day_1_total.rs) | 20.0 µs | My\\_way 10.0 µs | 30.0 µs | 2.0 MB | 60.0 µs | 67% | █ |\n\
             | [Day 2](2020/2) | 10.0 µs | 20.0 µs | timeout | 3.0 MB | 30.0 µs | 33% | █ |\n\
             | total |  |  |  | 3.0 MB | 90.0 µs |  |  |\n\n\
             The total leaves out day 2 part 2 (timeout).\n\n\
             Timed in fresh processes, as a call leaves state behind: day 1 part 2.\n\n\
             On my laptop.\n\n{END}\nMore"
        );
        let after = format!(
            "# Mine\n\n{START}\n\nOn my laptop.\n\n### 2020\n\n{HEAD}\n\
             | [1](src/day_1_total.rs) | 20.0 µs | My\\_way 10.0 µs | 30.0 µs | 2.0 MB | 60.0 µs | 50% | ████████████████ |\n\
             | [Day 2](2020/2) | 15.0 µs | 20.0 µs | 25.0 µs | 14.0 MB | 60.0 µs | 50% | ████████████████ |\n\
             | total |  |  |  | 14.0 MB | 120 µs |  |  |\n\n\
             Timed in fresh processes, as a call leaves state behind: day 1 part 2.\n\n{END}\nMore"
        );
        let second_day = "| 2 | 15.0 µs | 20.0 µs | 25.0 µs | 14.0 MB | 60.0 µs |";
        assert_eq!(timed(&before, 2020, second_day).unwrap(), after);
        let no_input = "| 1 | - | bad-input | bad-input | - | - |";
        assert_eq!(timed(&after, 2020, no_input).unwrap(), after);

        let later = timed(&after, 2021, "| 1 | 0 ns | 80.0 µs | - | - | 80.0 µs |").unwrap();
        let again = timed(&later, 2020, no_input).unwrap();
        assert_eq!(again.matches("All years: ").count(), 1);
        assert!(again.contains("All years: 200 µs") && again.contains("### 2020"), "{again}");

        let refusal = timed(&before.replace("| 60.0 µs", "| quick"), 2020, second_day).unwrap_err();
        assert!(refusal.contains("line 7, column 1: expected a day's number"), "{refusal}");
    }

    #[test]
    fn the_tables_of_earlier_releases_keep_their_rows() {
        for release in ["0f35742", "af33d02"] {
            let path = format!("{}/tests/released/{release}/README.md", env!("CARGO_MANIFEST_DIR"));
            let before = fs::read_to_string(path).unwrap();
            let after = timed(&before, 2020, "| 2 | 0 ns | 5 ns | - | - | 5 ns |").unwrap();
            assert!(
                after.contains("| 1 | 32 ns | 34 ns |") && after.contains("| 2 | 0 ns |"),
                "{after}"
            );
            assert_eq!(after.matches(HEAD).count(), 1);
        }
    }

    #[test]
    fn markers_in_code_are_not_ours() {
        let timed = |text: &str| timed(text, 2020, "| 1 | 0 ns | 5 ns | - | - | 5 ns |");
        for code in [
            format!("```md\n{START}\n{END}\n```\n"),
            format!("~~~~\n~~~\n{START}\n{END}\n~~~~\n"),
            format!("    {START}\n    {END}\n"),
        ] {
            assert!(timed(&code).unwrap().starts_with(&format!("{code}\n{START}")));
        }
        for unclear in [format!("{START}\nMy words"), format!("{END}\n{START}\n"), "```\n".into()] {
            assert!(timed(&unclear).unwrap_err().contains("outside any code block"));
        }
    }
}
