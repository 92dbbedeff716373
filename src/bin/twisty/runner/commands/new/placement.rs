//! Where a new day goes, and how its `mod` line reads: like those of the crate's other days.

use std::path::PathBuf;

use itertools::Itertools;
use proc_macro2::LineColumn;

use crate::runner::day::Day;
use crate::runner::project::source::{Module, Source, day_of};

pub struct Placement {
    /// The new source file.
    pub file: PathBuf,
    /// The file that declares the days.
    pub parent: PathBuf,
    /// Whether the day has a module already.
    pub is_taken: bool,
    /// The lines that declare it.
    pub declaration: Vec<String>,
    insertion: Insertion,
}

/// Where the declaration goes in the parent.
#[derive(Clone, Copy)]
enum Insertion {
    Before(LineColumn),
    After(LineColumn),
}

impl Placement {
    pub fn find(source: &Source, year: u32, day: Day) -> Self {
        let days_in =
            |module: &Module| module.declarations.iter().filter_map(|it| day_of(&it.name)).count();
        // Where features choose between the modules of several years, go by the module's name.
        let is_this_years =
            |module: &Module| module.path.iter().any(|it| it.contains(&year.to_string()));
        let with_days = source.modules.iter().filter(|module| days_in(module) > 0);
        let parent = with_days.max_by_key(|it| (is_this_years(it), days_in(it)));
        let parent = parent.unwrap_or(&source.modules[0]);
        let days =
            parent.declarations.iter().filter_map(|it| Some((day_of(&it.name)?, it))).collect_vec();

        let earlier = days.iter().filter(|known| known.0 < day.0).max_by_key(|known| known.0);
        let Some(&(_, model)) = earlier.or(days.first()) else {
            // Above the first `aoc_lib!`, as `#[cfg]` may turn any of several off.
            let first = parent.registrations.first().map(|&(start, _)| start);
            return Self {
                file: parent.folder.join(format!("day{day}.rs")),
                parent: parent.file.clone(),
                is_taken: false,
                declaration: vec![format!("mod day{day};"), String::new()],
                insertion: Insertion::Before(first.unwrap_or(LineColumn { line: 1, column: 0 })),
            };
        };
        let prefix = model.name.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_padded = days.iter().any(|(_, known)| known.name.starts_with(&format!("{prefix}0")));
        let name =
            if is_padded { format!("{prefix}{:02}", day.0) } else { format!("{prefix}{day}") };
        let path = model.path_attribute.as_ref().map(|path| {
            let folder = path.trim_end_matches("/mod.rs").rsplit_once('/');
            folder.map_or(format!("{name}.rs"), |(folder, _)| format!("{folder}/{name}.rs"))
        });
        let attribute = path.as_ref().map(|path| format!("#[path = \"{path}\"]"));
        let (module, line) =
            (parent.folder.join(&name), format!("{}mod {name};", model.visibility));
        Self {
            file: path.map_or(module.with_extension("rs"), |path| parent.path_base.join(path)),
            parent: parent.file.clone(),
            is_taken: days.iter().any(|known| known.0 == day.0) || module.join("mod.rs").exists(),
            declaration: attribute.into_iter().chain([line]).collect(),
            insertion: if earlier.is_some() {
                Insertion::After(model.end)
            } else {
                Insertion::Before(model.start)
            },
        }
    }

    /// The parent's `text` with the new day declared.
    pub fn declare(&self, text: &str) -> String {
        let (Insertion::Before(at) | Insertion::After(at)) = self.insertion;
        let mut lines = text.lines().map(String::from).collect_vec();
        lines.resize(lines.len().max(at.line), String::new());
        let (index, line) = (at.line - 1, lines[at.line - 1].clone());
        let offset = line.char_indices().nth(at.column).map_or(line.len(), |(offset, _)| offset);
        let (head, tail) = line.split_at(offset);
        let is_comment = |text: &str| {
            let text = text.trim_start();
            text.starts_with("//") && !text.starts_with("//!") && !text.contains("*/")
        };
        let own_line = match self.insertion {
            // The comments above an item belong to it.
            Insertion::Before(_) if head.trim().is_empty() => {
                Some(index - lines[..index].iter().rev().take_while(|it| is_comment(it)).count())
            }
            Insertion::After(_) if tail.trim().is_empty() || is_comment(tail) => Some(index + 1),
            _ => None,
        };
        if let Some(index) = own_line {
            let indent = &line[..line.len() - line.trim_start().len()];
            let added =
                self.declaration.iter().map(|it| format!("{indent}{it}").trim_end().to_owned());
            lines.splice(index..index, added);
        } else {
            let declaration = self.declaration.join(" ");
            lines[index] = [head.trim_end(), declaration.trim(), tail.trim_start()].join(" ");
        }
        lines.join("\n") + "\n"
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use pretty_assertions::assert_eq;

    use super::*;
    use crate::shell::files;

    /// The new file's path, and the text that declares it.
    fn add(day: u8, sources: &[(&str, &str)]) -> (String, String) {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in sources {
            files::create(&folder.path().join(name), text.as_bytes()).unwrap();
        }
        let placement =
            Placement::find(&Source::read(&folder.path().join("lib.rs")), 2020, Day(day));
        let declared = placement.declare(&fs::read_to_string(&placement.parent).unwrap());
        (crate::shell::paths::name(placement.file.strip_prefix(folder.path()).unwrap()), declared)
    }

    #[test]
    fn the_first_day_goes_above_the_macro_and_below_the_docs() {
        let added = add(3, &[("lib.rs", "//! Docs.\naoc_lib! { year = 2020 }\n")]);
        assert_eq!(
            added,
            ("day3.rs".into(), "//! Docs.\nmod day3;\n\naoc_lib! { year = 2020 }\n".into())
        );
    }

    #[test]
    fn comments_and_undeclared_modules_are_left_alone() {
        let last_year = ("y2019/mod.rs", "mod day1; mod day2; mod day3;");
        for (before, after) in [
            ("mod day1;\n/*\nmod day2;\n*/\n", "mod day1;\nmod day4;\n/*\nmod day2;\n*/\n"),
            ("mod day1; /* and\nmore */\n", "mod day1; mod day4; /* and\nmore */\n"),
            (
                "/*\naoc_lib! {}\n*/\n// Last.\na::aoc_lib! {}\n",
                "/*\naoc_lib! {}\n*/\nmod day4;\n\n// Last.\na::aoc_lib! {}\n",
            ),
        ] {
            assert_eq!(add(4, &[("lib.rs", before), last_year]), ("day4.rs".into(), after.into()));
        }
    }

    #[test]
    fn a_day_copies_its_neighbours_and_leaves_their_attributes_alone() {
        let days = "#[cfg(unix)]\npub mod day02;\npub mod day10;\n";
        let sources = [
            ("lib.rs", "mod days;\n"),
            ("days.rs", days),
            ("days/day02/mod.rs", ""),
            ("days/day10.rs", ""),
        ];
        assert_eq!(add(1, &sources), ("days/day01.rs".into(), format!("pub mod day01;\n{days}")));
        assert_eq!(
            add(5, &sources).1,
            "#[cfg(unix)]\npub mod day02;\npub mod day05;\npub mod day10;\n"
        );
    }
}
