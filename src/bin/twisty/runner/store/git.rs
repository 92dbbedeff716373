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

/// Makes git ignore a day's private files in a year's `folder`, unless the user wants them in git.
pub fn ignore(folder: &Path, day: Day, reporter: &Reporter) -> Result<(), Fault> {
    files::create_folder(folder)?;
    // Each rule is also the name of a file that it matches.
    let [input, page] = [format!("/day{day}.txt"), format!("/pages/day{day}.html")];
    let rules = [&*input, &page, ".twisty-*", "*.twisty-lock"];
    let is_tracked_in = |place| {
        let names = ["day[0-9].txt", "day[0-9][0-9].txt"].map(|it| format!(":(glob){place}{it}"));
        // An empty file, as a template has, is no input.
        let search = ["grep", "--cached", "-l", "[[:graph:]]", "--", &names[0], &names[1]];
        git(folder, &search, "").is_some_and(|it| !it.is_empty())
    };
    let is_tracked = || is_tracked_in("../2[0-9][0-9][0-9]/") || is_tracked_in("");
    // The usual rules would overrule an exception that stands further up.
    let has_exception = || matches(folder, &rules)[..2].iter().any(|rule| rule.starts_with('!'));
    let usual = folder.with_file_name(".gitignore");
    let wants_usual = !usual.exists() && !is_tracked() && !has_exception();
    if wants_usual && files::create(&usual, USUAL_RULES.as_bytes())? {
        reporter.file("created", &usual, ", which keeps your inputs out of git");
    }
    // The user can opt out for the input and the page, but not for our own files.
    let is_settled = |index, found: &str| {
        !found.is_empty() && (index < 2 || !found.starts_with('!')) || index == 0 && is_tracked()
    };
    let found = matches(folder, &rules);
    let missing = rules.iter().enumerate().filter(|&(index, _)| !is_settled(index, &found[index]));
    let (path, missing) = (folder.join(".gitignore"), missing.map(|(_, rule)| rule).join("\n"));
    let append = |text: &str| Ok(text.lines().chain([&*missing]).join("\n") + "\n");
    if !missing.is_empty() && TextFile::update(&path, append)? {
        reporter.file("wrote", &path, &format!(", which keeps day {day}'s files out of git"));
    }
    Ok(())
}

/// For each of our rules, the existing one that decides about its file. That is empty if none does.
fn matches(folder: &Path, rules: &[&str; 4]) -> [String; 4] {
    let names = rules.iter().map(|rule| rule.trim_start_matches('/').to_owned() + "\0").join("");
    let said = git(folder, &["check-ignore", "--no-index", "-vnz", "--stdin"], &names);
    // Each file gets four fields, and the third is the rule.
    let found =
        said.and_then(|it| it.split('\0').skip(2).step_by(4).map(String::from).collect_array());
    found.unwrap_or_else(|| {
        // There is no repository yet, so only the rules that we would write are recognised.
        let read = |path: &str| files::read(&folder.join(path)).unwrap_or_default();
        let text = read("../.gitignore") + "\n" + &read(".gitignore");
        let find = |(&own, usual): (&&str, &str)| {
            let is_exception =
                |it: &str| it.starts_with('!') && it.ends_with(own.trim_start_matches('/'));
            let rule = text.lines().rfind(|&it| it == own || it == usual || is_exception(it));
            rule.unwrap_or_default().to_owned()
        };
        rules.iter().zip(USUAL_RULES.lines().skip(1)).map(find).collect_array().unwrap_or_default()
    })
}

/// What git prints, which is nothing outside a repository.
fn git(folder: &Path, arguments: &[&str], input: &str) -> Option<String> {
    let mut git = Command::new("git");
    let output =
        children::output(git.current_dir(folder).args(arguments), input.as_bytes(), u64::MAX);
    Some(String::from_utf8_lossy(&output.ok()?.stdout).into())
}
