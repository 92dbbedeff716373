//! Where a new day goes, and how its `mod` line reads: like those of the crate's other days.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::runner::day::Day;
use crate::runner::project::registry;
use crate::shell::exit::Fault;
use crate::shell::files;

pub struct Placement {
    /// The new source file.
    pub file: PathBuf,
    /// The file that declares the days.
    pub parent: PathBuf,
    /// Whether the day has a module already.
    pub is_taken: bool,
    declaration: String,
    /// The index of the line that the declaration goes above.
    line: usize,
    sets_apart: bool,
}

/// A line such as `pub mod day_07;`.
struct Declaration<'a> {
    line: usize,
    /// Everything before the name.
    lead: &'a str,
    name: &'a str,
    day: u8,
}

fn declarations(source: &str) -> Vec<Declaration<'_>> {
    let declaration = |(line, text): (usize, _)| {
        let (head, _) = str::split_once(text, ';')?;
        let attributes = head.rsplit_once(']').filter(|_| head.trim_start().starts_with("#["));
        let head = attributes.map_or(head, |(_, rest)| rest.trim_start());
        let name = head.rsplit(' ').next()?;
        let lead = head
            .strip_suffix(name)
            .filter(|lead| lead.ends_with("mod ") && !lead.contains(['/', '#']))?;
        let day = name.strip_prefix("day")?.trim_start_matches('_').parse().ok()?;
        Some(Declaration { line, lead, name, day })
    };
    source.lines().enumerate().filter_map(declaration).collect()
}

impl Placement {
    pub fn find(library: &Path, day: Day) -> Result<Self, Fault> {
        let folder = library.parent().unwrap_or(Path::new(""));
        let sources = registry::files(folder, &["rs"]);
        let days_in = |path: &&PathBuf| declarations(&registry::code(path)).len();
        let parent = sources.iter().max_by_key(days_in).filter(|path| days_in(path) > 0);
        let parent = parent.map_or(library, PathBuf::as_path).to_owned();
        let source = files::read(&parent)?;
        let (lines, days) = (source.lines().collect_vec(), declarations(&source));

        let earlier = days.iter().filter(|known| known.day < day.0).max_by_key(|known| known.day);
        let Some(model) = earlier.or(days.first()) else {
            let line = first_registration(&lines);
            let (file, declaration) =
                (folder.join(format!("day{day}.rs")), format!("mod day{day};"));
            return Ok(Self {
                file,
                parent,
                is_taken: false,
                declaration,
                line: top_of(&lines, line),
                sets_apart: true,
            });
        };
        let prefix = model.name.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = if days.iter().any(|known| known.name.starts_with(&format!("{prefix}0"))) {
            2
        } else {
            1
        };
        let name = format!("{prefix}{day:0digits$}");
        let line = if earlier.is_some() { model.line + 1 } else { top_of(&lines, model.line) };
        let is_taken = days.iter().any(|known| known.day == day.0);
        let near = parent.parent().unwrap_or(folder);
        if let Some(path) = path_attribute(&lines[top_of(&lines, model.line)..=model.line]) {
            let beside = path.trim_end_matches("/mod.rs").rsplit_once('/');
            let path =
                format!("{}{name}.rs", beside.map_or(String::new(), |it| format!("{}/", it.0)));
            let indent = &model.lead[..model.lead.len() - model.lead.trim_start().len()];
            let declaration = format!("{indent}#[path = \"{path}\"]\n{}{name};", model.lead);
            let file = near.join(path);
            return Ok(Self { file, parent, is_taken, declaration, line, sets_apart: false });
        }
        // The model's own file shows the folder, whatever modules it is nested in.
        let modules = sources.iter().map(|path| {
            if path.ends_with("mod.rs") { path.with_file_name("") } else { path.with_extension("") }
        });
        let home = modules
            .filter(|module| module.ends_with(model.name) && module.starts_with(near))
            .min_by_key(|module| module.components().count());
        let module = home.map_or(near.join(&name), |module| module.with_file_name(&name));
        Ok(Self {
            is_taken: is_taken || module.join("mod.rs").exists(),
            file: module.with_extension("rs"),
            declaration: format!("{}{name};", model.lead),
            line,
            sets_apart: false,
            parent,
        })
    }

    /// The parent's `source` with the new day declared.
    pub fn declare(&self, source: &str) -> String {
        let mut lines = source.lines().collect_vec();
        let added = std::iter::once(self.declaration.as_str()).chain(self.sets_apart.then_some(""));
        lines.splice(self.line..self.line, added);
        lines.join("\n") + "\n"
    }
}

/// The line of the first `aoc_lib!`, as `#[cfg]` may turn any of several off.
fn first_registration(lines: &[&str]) -> usize {
    let registers = |line: &&str| line.contains("aoc_lib!") && !line.trim_start().starts_with("//");
    lines.iter().position(registers).unwrap_or(lines.len())
}

/// The file that a `#[path = "…"]` among an item's lines names.
fn path_attribute<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let code = lines.iter().filter(|line| !line.trim_start().starts_with("//"));
    code.filter_map(|line| line.split_once("#[path")).find_map(|(_, rest)| rest.split('"').nth(1))
}

/// The first line of the item at `line`, counting its attributes and comments.
fn top_of(lines: &[&str], line: usize) -> usize {
    let belongs = |text: &&&str| {
        let text = text.trim();
        text.starts_with("#[") && text.ends_with(']')
            || text.starts_with("//") && !text.starts_with("//!")
    };
    line - lines[..line].iter().rev().take_while(belongs).count()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use pretty_assertions::assert_eq;

    use super::*;

    /// The new file's path, and the text that declares it.
    fn add(day: u8, sources: &[(&str, &str)]) -> (String, String) {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in sources {
            files::create(&folder.path().join(name), text.as_bytes()).unwrap();
        }
        let placement = Placement::find(&folder.path().join("lib.rs"), Day(day)).unwrap();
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
