//! Which of a crate's modules and files belong to which day.

use std::path::Path;

use itertools::Itertools;

use super::source::{Module, Source, day_of};
use crate::runner::day::Day;
use crate::shell::{paths, walk};

/// The days that have a solver in the crate's text, whether or not it compiles.
pub fn written(source: &Source) -> Vec<Day> {
    source.modules.iter().flat_map(solved_in).sorted_unstable().dedup().collect()
}

/// Whether a part has a solver in the crate's text.
pub fn has_solver(source: &Source, day: Day, part: u8) -> bool {
    source.variants().any(|variant| (variant.day, variant.part) == (day.0, part))
        || source.modules.iter().any(|module| assumed_day(module) == Some(day.0))
}

/// The days whose solvers a module holds.
fn solved_in(module: &Module) -> Vec<Day> {
    module.variants.iter().map(|it| it.day).chain(assumed_day(module)).map(Day).unique().collect()
}

/// Where a module's text does not say what it solves, its name does.
fn assumed_day(module: &Module) -> Option<u8> {
    let is_opaque = module.is_unreadable || module.has_macro_made_variants;
    module.path.last().filter(|_| is_opaque).and_then(|name| day_of(name))
}

/// The days that the item at `path` belongs to: those of the nearest module around it that has
/// solvers. Failing that, a module's name may give the day.
pub fn of_item(source: &Source, path: &[String]) -> Vec<Day> {
    let around = source.modules.iter().filter(|module| path.starts_with(&module.path));
    let solved = around.map(|module| (module.path.len(), solved_in(module)));
    let nearest = solved.filter(|(_, days)| !days.is_empty()).max_by_key(|&(depth, _)| depth);
    let by_name = || path.iter().rev().find_map(|name| day_of(name)).map(Day).into_iter().collect();
    nearest.map_or_else(by_name, |(_, days)| days)
}

/// The day of a source file, if it has exactly one.
pub fn of_file(source: &Source, file: &Path) -> Option<Day> {
    let modules = source.modules.iter().filter(|module| module.file == file);
    modules.flat_map(|module| of_item(source, &module.path)).unique().exactly_one().ok()
}

/// Says so if one of the `wanted` days has a source file that no `mod` line names.
pub fn undeclared(source: &Source, wanted: impl Fn(Day) -> bool) -> Option<String> {
    walk::files(&source.modules[0].folder, &["rs"]).into_iter().find_map(|file| {
        let named = if file.ends_with("mod.rs") { file.parent()? } else { &file };
        let parent =
            source.modules.iter().find(|module| Some(&*module.folder) == named.parent())?;
        let name = named.file_stem()?.to_str()?;
        let (day, is_declared) =
            (Day(day_of(name)?), source.modules.iter().any(|it| it.file == file));
        (wanted(day) && !is_declared && !written(source).contains(&day)).then(|| {
            let [file, parent] = [&file, &parent.file].map(|it| paths::name(&paths::relative(it)));
            format!("{file} exists, and needs the line `mod {name};` in {parent}")
        })
    })
}

/// A day's modules.
pub fn modules(source: &Source, day: Day) -> impl Iterator<Item = &Module> {
    source.modules.iter().filter(move |module| of_item(source, &module.path).contains(&day))
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::shell::files;

    fn read(sources: &[(&str, &str)]) -> Source {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in sources {
            files::create(&folder.path().join(name), text.as_bytes()).unwrap();
        }
        Source::read(&folder.path().join("lib.rs"))
    }

    #[test]
    fn only_declared_modules_count() {
        let library = r#"
            mod a; #[path = "odd/b.rs"] mod b; mod c { mod d; } days!(e); include!("f.rs");
            mod day7; /* mod last_year; */ // mod last_year;
            const TEXT: &str = "mod last_year; #[aoc(day9, part1)]";
            fn f() { println!("{}", last_year) }
            #[path = "lib.rs"] mod itself;
            aoc_lib! { year = 2020 }"#;
        let source = read(&[
            ("lib.rs", library),
            ("a/mod.rs", "#[aoc(day1, part1)] fn f() {}"),
            ("odd/b.rs", "#[aoc_runner_derive::aoc(day2, part2, Named)] fn f() {}"),
            ("c/d.rs", "#[cfg_attr(unix, aoc(day3, part1))] fn f() {}"),
            ("e.rs", "#[aoc(day4, part1)] fn f() {}"),
            ("f.rs", "#[aoc(day5, part1)] fn f() {}"),
            ("day7.rs", "fn unfinished( {"),
            ("last_year.rs", "#[aoc(day19, part1)] fn f() {} aoc_lib! { year = 2019 }"),
        ]);
        assert_eq!(written(&source), [1, 2, 3, 4, 5, 7].map(Day));
        assert_eq!(source.year(), Some(2020));
    }

    #[test]
    fn a_test_belongs_to_the_nearest_solvers() {
        let source = read(&[
            ("lib.rs", "mod second; #[aoc(day1, part1)] fn f() {}"),
            ("second.rs", "#[aoc(day2, part1)] fn f() {} #[cfg(test)] mod tests {}"),
        ]);
        let days = |path: &str| of_item(&source, &path.split("::").map(String::from).collect_vec());
        assert_eq!([days("tests::a"), days("second::tests::a")], [[Day(1)], [Day(2)]]);
        assert_eq!(
            [1, 2].map(|day| modules(&source, Day(day)).any(|it| it.has_tests)),
            [false, true]
        );
    }
}
