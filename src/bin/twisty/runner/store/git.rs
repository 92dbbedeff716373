//! Keeping daily inputs and pages out of git.

use std::path::Path;

use crate::runner::reporter::Reporter;
use crate::shell::exit::Fault;
use crate::shell::files;

const RULES: &str = "\
# The site asks that inputs and puzzle text are not published. Examples and answers can go in.
/*/day*.txt
/*/pages/
*.twisty-lock
";

/// Gives the folder `input` its `.gitignore`, unless it has one.
pub fn create_rules(input: &Path, reporter: &Reporter) -> Result<(), Fault> {
    let path = input.join(".gitignore");
    if path.symlink_metadata().is_err() && files::create(&path, RULES.as_bytes())? {
        reporter.file("created", &path, ", which keeps your inputs out of git");
    }
    Ok(())
}
