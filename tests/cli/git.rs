//! No input or page gets into git by accident.

use pretty_assertions::assert_eq;

use crate::sandbox::{Sandbox, library, run};
use crate::stand_in::{Response, StandIn};

/// What `git add .` takes from the year's folder after a `fetch`, apart from rules and examples.
/// Without `is_repository`, the repository is made only after the `fetch`.
fn added(files: &[(&str, &str)], is_repository: bool) -> Vec<String> {
    let sandbox =
        Sandbox::with_crate("private", &[&[("src/lib.rs", &*library(2020, ""))], files].concat());
    let git =
        |arguments: &str| run(sandbox.command("git").args(arguments.split(' ')), "").exits(0).out;
    if is_repository {
        git("init");
        git("add .");
    }
    let site = StandIn::answering(Response::Dropped);
    site.twisty(&sandbox, "fetch 1").exits(0);
    assert!(!site.twisty(&sandbox, "fetch 1").exits(0).out.contains(".gitignore"));
    // A `fetch` that is killed while it writes leaves these.
    for name in [".twisty-Ab12Cd", "pages/.twisty-Ab12Cd", "day1.toml.twisty-lock"] {
        sandbox.write(&format!("input/2020/{name}"), "10");
    }
    git("init");
    git("add .");
    let names = git("ls-files input/2020");
    let names = names.lines().filter(|it| !it.ends_with(".gitignore") && !it.contains("examples"));
    names.map(|name| name.trim_start_matches("input/2020/").into()).collect()
}

#[test]
#[ignore = "needs curl and git"]
fn rules_that_fall_short_are_completed() {
    let older = "/*/day*.txt\n/*/pages/\n*.twisty-lock\n";
    for is_repository in [true, false] {
        for files in [
            &[][..],
            &[("input/.gitignore", "*.tmp")],
            &[("input/.gitignore", older)],
            &[("input/examples/day1.txt", "1"), ("input/2019/day2.txt", "\n")],
            &[("input/.gitignore", ""), ("input/2020/.gitignore", "# pages")],
        ] {
            assert_eq!(added(files, is_repository), [""; 0], "{files:?}");
        }
    }
}

#[test]
#[ignore = "needs curl and git"]
fn a_user_may_opt_out() {
    for files in [
        (".gitignore", "*.txt\n!input/*/day*.txt"),
        ("input/.gitignore", "!day1.txt"),
        ("input/2019/day3.txt", "1"),
    ] {
        assert_eq!(added(&[files], true), ["day1.txt"], "{files:?}");
    }
    assert_eq!(added(&[("input/.gitignore", "!day1.txt")], false), ["day1.txt"]);
}
