//! Keeping the year's table in a README.

use std::path::Path;

use crate::shell::exit::Fault;
use crate::shell::files;
use crate::shell::text_file::TextFile;

const START: &str = "<!-- twisty bench: start -->";
const END: &str = "<!-- twisty bench: end -->";

pub fn write(path: &Path, table: &str) -> Result<(), Fault> {
    let refusal = || {
        files::fault(path, format!("expected one line `{START}` and, below it, one line `{END}`"))
    };
    TextFile::update(path, |text| with_table(text, table).ok_or_else(refusal))
}

/// `None` if the markers do not say for sure which lines are ours.
fn with_table(text: &str, table: &str) -> Option<String> {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let places =
        |marker| (0..lines.len()).filter(|&at| lines[at].trim() == marker).collect::<Vec<_>>();
    match (&places(START)[..], &places(END)[..]) {
        ([], []) => {
            let gap = if text.is_empty() {
                ""
            } else if text.ends_with('\n') {
                "\n"
            } else {
                "\n\n"
            };
            Some(format!("{text}{gap}{START}\n\n{table}\n\n{END}\n"))
        }
        (&[start], &[end]) if start < end => {
            Some(format!("{}\n{table}\n\n{}", lines[..=start].concat(), lines[end..].concat()))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn only_the_lines_between_the_markers_change() {
        let first = with_table("# Mine", "old").unwrap() + "More";
        assert_eq!(
            with_table(&first, "new").unwrap(),
            format!("# Mine\n\n{START}\n\nnew\n\n{END}\nMore")
        );
        assert_eq!(with_table(&format!("{START}\nMy words"), "new"), None);
    }
}
