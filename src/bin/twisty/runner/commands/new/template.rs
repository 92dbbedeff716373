//! The text of a new day's source file.

use std::path::Path;

use itertools::Itertools;
use twisty_grids::utils::ParseError;

use crate::runner::day::Day;
use crate::shell::exit::Fault;
use crate::shell::toml::located;
use crate::shell::{files, paths};

const FILE_NAME: &str = "day.rs.template";

const OPENING: &str = "\
//! Day {{day}}.

use aoc_runner_derive::{aoc, aoc_generator};

#[aoc_generator(day{{day}})]
fn parse(input: &str) -> Vec<String> {
    input.lines().map(str::to_owned).collect()
}
";

const PART: &str = "
#[aoc(day{{day}}, PART)]
fn PART(lines: &[String]) -> Result<u64, String> {
    Err(format!(\"not solved yet; the input has {} lines\", lines.len()))
}
";

/// From the nearest template in the crate's `root` or above it, or else from our own.
pub fn source(root: &Path, year: u32, day: Day) -> Result<String, Fault> {
    if let Some(path) = root.ancestors().map(|folder| folder.join(FILE_NAME)).find(|it| it.exists())
    {
        return files::parse(&paths::relative(&path), |template| fill(template, year, day));
    }
    let parts = (1..=day.parts(year)).map(|part| PART.replace("PART", &format!("part{part}")));
    let template: String = std::iter::once(OPENING.to_owned()).chain(parts).collect();
    Ok(fill(&template, year, day).expect("our own template has only known placeholders"))
}

/// A placeholder is a name between `{{` and `}}`. Other doubled braces are Rust's, and stay.
fn fill(template: &str, year: u32, day: Day) -> Result<String, ParseError> {
    if template.trim().is_empty() {
        return Err(located(template, 0, "the template is empty"));
    }
    let (mut filled, mut copied) = (String::new(), 0);
    let is_name = |c: char| c.is_alphanumeric() || "_-: ".contains(c);
    // Searching from the end finds the inner braces of `{{{day}}}`.
    for (brace, _) in template.rmatch_indices("{{").collect_vec().into_iter().rev() {
        let rest = &template[brace + 2..];
        let (inside, rest) = rest.split_at(rest.find(|c| !is_name(c)).unwrap_or(rest.len()));
        let value = match inside.trim() {
            name if !rest.starts_with("}}") || !name.starts_with(char::is_alphabetic) => continue,
            "day" => day.to_string(),
            "year" => year.to_string(),
            _ => {
                let cause = "unknown placeholder {{NAME}}; expected {{day}} or {{year}}";
                return Err(located(template, brace, &cause.replace("NAME", inside)));
            }
        };
        filled.extend([&template[copied..brace], &value]);
        copied = brace + inside.len() + "{{}}".len();
    }
    Ok(filled + template[copied..].trim_end() + "\n")
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn placeholders_are_filled_and_rusts_braces_stay() {
        let fill = |template| fill(template, 2020, Day(7));
        assert_eq!(
            fill("day{{day}} {{ year }} {{{day}}} {{}} {{{}}}").unwrap(),
            "day7 2020 {7} {{}} {{{}}}\n"
        );
        assert!(
            fill("a\n{{days}}")
                .unwrap_err()
                .to_string()
                .contains("line 2, column 1: unknown placeholder {{days}}")
        );
    }
}
