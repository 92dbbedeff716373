//! Keeping daily inputs, pages and our own files out of git.

use std::path::Path;
use std::process::Command;

use itertools::Itertools;

use crate::runner::day::Day;
use crate::runner::reporter::Reporter;
use crate::shell::exit::Fault;
use crate::shell::text_file::TextFile;
use crate::shell::{children, files};

const USUAL_RULES: &str = "\
# The site asks that inputs and puzzle text are not published. Examples and answers can go in.
/*/day*.txt
/*/pages/
.twisty-*
*.twisty-lock
";

/// Gives the folder `input` its `.gitignore`, unless it has one.
pub fn create_rules(input: &Path, reporter: &Reporter) -> Result<(), Fault> {
    let path = input.join(".gitignore");
    if path.symlink_metadata().is_err() && files::create(&path, USUAL_RULES.as_bytes())? {
        reporter.file("created", &path, ", which keeps your inputs out of git");
    }
    Ok(())
}

/// Makes git ignore a day's private files in a year's `folder`, unless the user wants them in git.
pub fn ignore(folder: &Path, day: Day, reporter: &Reporter) -> Result<(), Fault> {
    std::fs::create_dir_all(folder).map_err(|error| files::cannot_write(folder, &error))?;
    // Each rule is also the name of a file that it matches.
    let rules = [
        format!("/day{day}.txt"),
        format!("/pages/day{day}.html"),
        ".twisty-*".into(),
        "*.twisty-lock".into(),
    ];
    let tracked = git(folder, &["ls-files", "--", "day*.txt", ":(glob)../*/day*.txt"], "");
    let is_opted_out =
        tracked.is_some_and(|it| !it.is_empty()) || matches(folder, &rules)[0].starts_with('!');
    if !is_opted_out {
        create_rules(&folder.with_file_name(""), reporter)?;
    }
    let is_settled = |index, found: &str| match index {
        0 => is_opted_out || !found.is_empty(),
        1 => !found.is_empty(),
        _ => !found.is_empty() && !found.starts_with('!'),
    };
    let found = matches(folder, &rules);
    let missing = rules.iter().enumerate().filter(|&(index, _)| !is_settled(index, &found[index]));
    let (path, missing) = (folder.join(".gitignore"), missing.map(|(_, rule)| rule).join("\n"));
    let append = |text: &str| Ok(text.lines().chain([&*missing]).join("\n") + "\n");
    if !missing.is_empty() && TextFile::update(&path, append)? {
        reporter.file("changed", &path, ", which keeps private files out of git");
    }
    Ok(())
}

/// For each of our rules, the existing one that decides about its file. That is empty if none does.
fn matches(folder: &Path, rules: &[String; 4]) -> [String; 4] {
    let names = rules.iter().map(|rule| rule.trim_start_matches('/').to_owned() + "\0").join("");
    let said = git(folder, &["check-ignore", "--no-index", "-vnz", "--stdin"], &names);
    // Each file gets four fields, and the third is the rule.
    let found =
        said.and_then(|it| it.split('\0').skip(2).step_by(4).map(String::from).collect_array());
    found.unwrap_or_else(|| {
        // There is no repository yet, so only the rules that we would write are recognised.
        let read = |path: &str| files::read(&folder.join(path)).unwrap_or_default();
        let (text, usual) =
            (read("../.gitignore") + "\n" + &read(".gitignore"), USUAL_RULES.lines().skip(1));
        let find = |(own, usual): (&String, &str)| {
            let is_exception =
                |line: &str| line.starts_with('!') && line.ends_with(own.trim_start_matches('/'));
            text.lines()
                .rfind(|&it| it == own || it == usual || is_exception(it))
                .unwrap_or_default()
                .to_owned()
        };
        rules.iter().zip(usual).map(find).collect_array().unwrap_or_default()
    })
}

/// What git prints, which is nothing outside a repository.
fn git(folder: &Path, arguments: &[&str], input: &str) -> Option<String> {
    let output = children::output(
        Command::new("git").current_dir(folder).args(arguments),
        input.as_bytes(),
        u64::MAX,
    );
    Some(String::from_utf8_lossy(&output.ok()?.stdout).into())
}
