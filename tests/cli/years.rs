//! Several years from one folder, and starting a new one.

use pretty_assertions::assert_eq;

use crate::common;
use crate::sandbox::{CHECKOUT, Sandbox, library, manifest, run};

/// Adds a crate whose `day` gives its year, with an example and an answered input.
fn add_year(sandbox: &Sandbox, folder: &str, year: u32, day: u8) {
    let solver = format!("#[aoc(day{day}, part1)] fn a(_: &str) -> u32 {{ {year} }}");
    sandbox.write(&format!("{folder}/Cargo.toml"), manifest(&folder.replace('/', "-")));
    sandbox.write(&format!("{folder}/src/lib.rs"), library(year, &solver));
    for input in [format!("day{day}"), format!("examples/day{day}/a")] {
        sandbox.write(&format!("{folder}/input/{year}/{input}.txt"), "a");
        sandbox.write(&format!("{folder}/input/{year}/{input}.toml"), format!("part1 = {year}"));
    }
}

#[test]
#[ignore = "builds other crates"]
fn a_workspace_is_run_year_by_year() {
    let sandbox =
        Sandbox::with(&[("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['a', 'b']")]);
    add_year(&sandbox, "a", 2021, 1);
    add_year(&sandbox, "b", 2020, 2);
    let answers = |command| sandbox.twisty(command).exits(0).fields("answer");
    assert_eq!(answers("run --json"), ["2020", "2021"]);
    assert_eq!(answers("compare 2-25 --json"), ["2020"]);
    assert_eq!(answers("--year 2021 --json"), ["2021"]);
    sandbox.twisty("check").exits(0).prints("2020\n").prints("4 passed, 0 failed");
    sandbox.twisty("check 3").exits(2).tells("day 3 is not written");
    sandbox.twisty("check --year 2019").exits(2).tells("2020, 2021");
    sandbox.twisty("new").exits(0).prints("a/src/day2.rs").tells("taking 2021");

    sandbox.twisty("bench 1 2 -p 1 --readme").prints("All years: ");
    sandbox.twisty("bench --year 2020 --readme").exits(0);
    let readme = sandbox.read("README.md");
    assert!(["### 2020", "### 2021", "All years"].iter().all(|it| readme.contains(it)), "{readme}");
}

#[test]
#[ignore = "builds other crates"]
fn one_broken_year_does_not_stop_the_others_in_a_repository() {
    let sandbox = Sandbox::with(&[]);
    for (folder, year) in
        [("rust/old/y15", 2015), ("y16", 2016), ("y17", 2017), ("too/deep/for/us", 2018)]
    {
        add_year(&sandbox, folder, year, 1);
    }
    sandbox.write("y16/src/lib.rs", library(2016, "const N: u8 = \"\";"));
    sandbox.twisty("check").exits(1).tells("nothing to check");

    run(sandbox.command("git").arg("init"), "").exits(0);
    let ran = sandbox
        .twisty("check --examples --json")
        .exits(2)
        .tells("y16/Cargo.toml: the crate does not compile");
    assert_eq!(ran.fields("year status"), ["2015 ok", "2017 ok"]);

    add_year(&sandbox, "y16", 2017, 1);
    let ran = sandbox.twisty("run --json").exits(2).tells("y16 in y16 and y17 in y17");
    assert_eq!(ran.fields("year"), ["2015"]);
}

#[test]
#[ignore = "builds other crates"]
fn a_fresh_clone_checks_its_examples_without_the_inputs() {
    // The generated crate of `cargo aoc` is listed, as in some public workspaces, and absent too.
    let root =
        "[workspace]\nresolver = '2'\nmembers = ['cloned', 'cloned/target/aoc/aoc-autobuild']";
    let sandbox = Sandbox::with(&[("Cargo.toml", root), ("Cargo.lock", "version = 3\n")]);
    add_year(&sandbox, "cloned", 2020, 1);
    std::fs::remove_file(sandbox.path("cloned/input/2020/day1.txt")).unwrap();
    sandbox.twisty("check --examples").exits(0).prints("1 passed, 0 failed");
    sandbox.twisty("check").exits(2).tells("the input is missing");
    assert_eq!(sandbox.read("Cargo.lock"), "version = 3\n");
}

#[test]
fn init_makes_or_completes_a_crate_and_overwrites_nothing() {
    let sandbox = Sandbox::with(&[("Cargo.toml", "[workspace]\nresolver = '2'\n")]);
    sandbox.twisty("init").exits(2).tells("name a folder");
    sandbox.twisty("init 2021 --year 2021").exits(0);
    run(sandbox.command("cargo").args(["new", "--lib", "fresh"]), "").exits(0);
    let before = sandbox.read("fresh/src/lib.rs");
    sandbox.twisty_in("fresh", "check", "").exits(2).tells("twisty init");
    for _ in 0..2 {
        sandbox.twisty_in("fresh", "init --year 2020", "").exits(0);
    }
    assert_eq!(
        sandbox.read("fresh/src/lib.rs"),
        before + "\naoc_runner_derive::aoc_lib! { year = 2020 }\n"
    );
    sandbox.twisty("init fresh --year 2019").exits(2).tells("is for 2020");
    sandbox.twisty("new").exits(0).prints("2021/input/2021/day1.txt");
    sandbox
        .twisty("new --year 2020")
        .exits(0)
        .prints("fresh/src/day1.rs")
        .tells("watch 1 --year 2020");
    assert!(sandbox.path("fresh/input/.gitignore").exists() && !sandbox.path("2021/.git").exists());
}

#[test]
fn init_gives_each_folder_that_an_editor_may_open_the_settings_of_this_project() {
    let sandbox = Sandbox::with(&[(".git/HEAD", ""), ("own/.vscode/settings.json", "{} // mine")]);
    sandbox.twisty("init y2020 --year 2020").exits(0).prints("created .vscode/settings.json");
    let ours = common::read(format!("{CHECKOUT}/.vscode/settings.json"));
    assert_eq!(sandbox.read(".vscode/settings.json"), ours);
    assert_eq!(sandbox.read("y2020/.vscode/settings.json"), ours);

    sandbox.twisty("init own").exits(0).tells("add this to own/.vscode").tells("procMacro.ignored");
    assert_eq!(sandbox.read("own/.vscode/settings.json"), "{} // mine");
}

#[test]
fn a_crate_made_outside_a_workspace_leaves_it_alone() {
    let manifest = "[workspace]\nmembers = []\n";
    let sandbox = Sandbox::with(&[("work/Cargo.toml", manifest)]);
    sandbox.twisty_in("work", "init ../other", "").exits(0);
    assert_eq!(sandbox.read("work/Cargo.toml"), manifest);
    assert!(sandbox.path("other/src/lib.rs").exists());
}

#[test]
fn days_that_are_added_at_once_or_after_a_failure_are_whole() {
    let sandbox = Sandbox::with_crate(
        "at-once",
        &[("src/lib.rs", &library(2020, "")), ("input", "in the way")],
    );
    sandbox.twisty("new").exits(2).tells("cannot write");
    std::fs::remove_file(sandbox.path("input")).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| sandbox.twisty("new").exits(0));
        }
    });
    let library = sandbox.read("src/lib.rs");
    assert!(library.contains("mod day1;\nmod day2;\nmod day3;\nmod day4;\n\n"), "{library}");
    assert!(sandbox.path("input/2020/examples/day1/sample.toml").exists());
}
