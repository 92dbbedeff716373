//! Keeping the years' tables in a README.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use itertools::Itertools;

use super::year_table::{self, YearTable};
use crate::shell::exit::Fault;
use crate::shell::files;
use crate::shell::text_file::TextFile;

const START: &str = "<!-- twisty bench: start -->";
const END: &str = "<!-- twisty bench: end -->";

/// Merges `measured` into the tables that the README has. A table there with no year above it is
/// for `own_year`, or is left as it is if that is not known.
pub fn write(
    path: &Path,
    measured: &BTreeMap<u32, YearTable>,
    own_year: Option<u32>,
) -> Result<(), Fault> {
    let refusal = || {
        let expected = format!("one line `{START}` and, below it, one line `{END}`");
        files::fault(path, format!("expected {expected}, outside any code block"))
    };
    TextFile::update(path, |text| with_tables(text, measured, own_year).ok_or_else(refusal))
        .map(drop)
}

/// `None` if the markers do not say for sure which lines are ours.
fn with_tables(
    text: &str,
    measured: &BTreeMap<u32, YearTable>,
    own_year: Option<u32>,
) -> Option<String> {
    let mut text = text.to_owned();
    if markers(&text).is_empty() {
        let gap = if text.is_empty() {
            ""
        } else if text.ends_with('\n') {
            "\n"
        } else {
            "\n\n"
        };
        text = format!("{text}{gap}{START}\n{END}\n");
    }
    let [(START, start), (END, end)] = &markers(&text)[..] else { return None };
    let (mut years, others) = read_tables(&text[start.end..end.start], own_year);
    for (&year, table) in measured {
        years.entry(year).or_default().merge(table);
    }
    let tables = years.iter().map(|(year, it)| format!("### {year}\n\n{}", it.table().markdown()));
    let total = (years.len() > 1).then(|| year_table::grand_total(&years));
    let body = others.into_iter().map(String::from).chain(tables).chain(total).join("\n\n");
    Some(format!("{}\n{body}\n\n{}", &text[..start.end], &text[end.start..]))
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

/// The tables between the markers, and the paragraphs there that we did not write.
fn read_tables(text: &str, own_year: Option<u32>) -> (BTreeMap<u32, YearTable>, Vec<&str>) {
    let (mut years, mut others) = (BTreeMap::new(), Vec::new());
    let paragraphs = text.split("\n\n").map(|it| it.trim_matches('\n')).filter(|it| !it.is_empty());
    let (mut paragraphs, mut heading) = (paragraphs.peekable(), None);
    while let Some(paragraph) = paragraphs.next() {
        let next_is_table = paragraphs.peek().is_some_and(|it| YearTable::parse(it).is_some());
        let year = heading.take().or(own_year).filter(|year| !years.contains_key(year));
        if let Some((year, mut table)) = year.zip(YearTable::parse(paragraph)) {
            while paragraphs.next_if(|footnote| table.read_footnote(footnote)).is_some() {}
            years.insert(year, table);
        } else if next_is_table
            && let Some(Ok(year)) = paragraph.strip_prefix("### ").map(str::parse)
        {
            heading = Some(year);
        } else if !paragraph.starts_with(year_table::GRAND_TOTAL) {
            others.push(paragraph);
        }
    }
    (years, others)
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    const HEAD: &str = "| day | generator | part 1 | part 2 | memory | total | share |  |\n\
                        |---|--:|--:|--:|--:|--:|--:|---|";

    fn measured(year: u32, row: &str) -> BTreeMap<u32, YearTable> {
        [(year, YearTable::parse(&format!("{HEAD}\n{row}")).unwrap())].into()
    }

    #[test]
    fn new_timings_join_a_table_that_has_no_year() {
        let before = format!(
            "# Mine\n\n{START}\n\n{HEAD}\n\
             | 1 | 20.0 µs | My\\_way 10.0 µs | 30.0 µs | 2.0 MB | 60.0 µs | 67% | █ |\n\
             | 2 | 10.0 µs | 20.0 µs | timeout | 3.0 MB | 30.0 µs | 33% | █ |\n\
             | total |  |  |  | 3.0 MB | 90.0 µs |  |  |\n\n\
             The total leaves out day 2 part 2 (timeout).\n\n\
             Timed in fresh processes, as a call leaves state behind: day 1 part 2.\n\n\
             On my laptop.\n\n{END}\nMore"
        );
        let after = format!(
            "# Mine\n\n{START}\n\nOn my laptop.\n\n### 2020\n\n{HEAD}\n\
             | 1 | 20.0 µs | My\\_way 10.0 µs | 30.0 µs | 2.0 MB | 60.0 µs | 50% | ████████████████ |\n\
             | 2 | 15.0 µs | 20.0 µs | 25.0 µs | 4.0 MB | 60.0 µs | 50% | ████████████████ |\n\
             | total |  |  |  | 4.0 MB | 120 µs |  |  |\n\n\
             Timed in fresh processes, as a call leaves state behind: day 1 part 2.\n\n{END}\nMore"
        );
        let part_two = measured(2020, "| 2 | 5.00 µs | - | 25.0 µs | 4.0 MB | | | |");
        assert_eq!(with_tables(&before, &part_two, Some(2020)).unwrap(), after);
        assert_eq!(with_tables(&after, &part_two, Some(2020)).unwrap().matches("| 1 |").count(), 1);

        let no_inputs = measured(2020, "| 1 | - | bad-input | bad-input | - | | | |");
        assert_eq!(with_tables(&after, &no_inputs, None).unwrap(), after);

        let later =
            with_tables(&after, &measured(2021, "| 1 | 0 ns | 80.0 µs | - | - | | | |"), None);
        let again = with_tables(&later.unwrap(), &no_inputs, None).unwrap();
        assert_eq!(again.matches("All years: ").collect_vec().len(), 1);
        assert!(again.contains("All years: 200 µs") && again.contains("### 2020"), "{again}");
    }

    #[test]
    fn markers_in_code_are_not_ours() {
        let table = measured(2020, "| 1 | 0 ns | 5 ns | - | - | | | |");
        for code in [
            format!("```md\n{START}\n{END}\n```\n"),
            format!("~~~~\n~~~\n{START}\n{END}\n~~~~\n"),
            format!("    {START}\n    {END}\n"),
        ] {
            assert!(
                with_tables(&code, &table, None).unwrap().starts_with(&format!("{code}\n{START}"))
            );
        }
        for unclear in [format!("{START}\nMy words"), format!("{END}\n{START}\n"), "```\n".into()] {
            assert_eq!(with_tables(&unclear, &table, None), None);
        }
    }
}
