//! What needs a whole build of its own: stock `cargo aoc`, and installing. `.ci/run` runs these.

use crate::sandbox::{Running, Sandbox, TWISTY, library, manifest, run};

/// Optimising the whole package takes minutes, and few tests gain by it.
const UNOPTIMISED: [(&str, &str); 2] =
    [("CARGO_PROFILE_DEV_OPT_LEVEL", "0"), ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")];

/// A copy of this project. It lacks `.cargo`, which would outrank [`UNOPTIMISED`].
fn checkout() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    for name in [
        "Cargo.toml",
        "Cargo.lock",
        "README.md",
        "build.rs",
        "src",
        "input",
        "benches",
        "tests",
        "examples",
        "docs",
    ] {
        sandbox.copy(name);
    }
    sandbox
}

/// A crate that depends on the library in `source`.
fn dependent(source: &Sandbox, files: &[(&str, &str)]) -> Sandbox {
    let (user, path) = (Sandbox::with_crate("dependent", files), source.path(""));
    let line =
        format!("twisty-grids = {{ path = '{}', default-features = false }}", path.display());
    user.write("Cargo.toml", manifest("dependent") + &line);
    user
}

#[test]
#[ignore = "needs cargo-aoc 0.3.8"]
fn stock_cargo_aoc_runs_every_day() {
    let sandbox = checkout();
    sandbox.copy(".cargo");
    sandbox.write("saved.txt", "\u{feff}1352\r\n");
    sandbox.write("broken.txt", "1352\nsteps many");
    let aoc = |arguments: &str| {
        let mut cargo = sandbox.command("cargo");
        run(cargo.env_remove("CARGO_NET_OFFLINE").arg("aoc").args(arguments.split(' ')), "")
            .exits(0)
    };
    aoc("-d 13").prints("Part 1 : 92").prints("Part 2 - Window : 124");
    aoc("-d 14 -p 2").prints("Part 2 - Frontier");
    aoc("-d 15").prints("Part 1 - Bitmask : 12726").prints("Part 2 - Hubs : 10489.107");
    aoc(&format!("-d 13 -i {}", sandbox.path("saved.txt").display())).prints("Part 1 : 90");
    aoc(&format!("-d 13 -i {}", sandbox.path("broken.txt").display()))
        .tells("line 2, column 7: expected the number");
    aoc("bench -d 13 -p 1").prints("Day13 - Part1/Window");
}

#[test]
#[ignore = "needs cargo-aoc 0.3.8"]
fn cargo_aoc_works_after_a_build_with_other_features_and_after_init() {
    let aoc = |sandbox: &Sandbox| {
        run(sandbox.command("cargo").env_remove("CARGO_NET_OFFLINE").arg("aoc"), "")
    };
    let sandbox = Sandbox::with_case("feature-variant");
    aoc(&sandbox).exits(0);
    sandbox.twisty("run -F extra --variant Extra").exits(0);
    aoc(&sandbox).exits(0).prints("Part 1 : 3");

    let sandbox = Sandbox::with(&[("input/2020/day1.txt", "a")]);
    sandbox.twisty("init --year 2020").exits(0);
    sandbox.twisty("new").exits(0);
    aoc(&sandbox).exits(0).tells("not solved yet");
}

#[test]
#[ignore = "builds the package"]
fn the_package_installs_and_outlives_its_source() {
    let (source, home) = (checkout(), Sandbox::with(&[]));
    // The system's temporary folder may be too small for this build.
    std::fs::create_dir_all(Sandbox::target()).unwrap();
    let builds = tempfile::tempdir_in(Sandbox::target()).unwrap();
    let target = builds.path();
    let cargo = |arguments: &[&str]| {
        let mut cargo = source.command("cargo");
        run(cargo.env("CARGO_TARGET_DIR", target).envs(UNOPTIMISED).args(arguments), "").exits(0)
    };
    cargo(&["package", "--locked"]);
    let unpacked = target.join(concat!("package/twisty-grids-", env!("CARGO_PKG_VERSION")));
    cargo(&[
        "install",
        "--debug",
        "--locked",
        "--path",
        unpacked.to_str().unwrap(),
        "--root",
        home.path("").to_str().unwrap(),
    ]);
    std::fs::remove_dir_all(target.join("package")).unwrap();
    let twisty = home.path("bin/twisty");
    run(&mut home.command(&twisty), "").exits(0).prints("Day 13, part 1: 92");
    run(home.command(&twisty).arg("check"), "").exits(1).tells("nothing to check");

    // In a checkout it must run the code there, new days included.
    let in_checkout = |arguments: &[&str]| {
        let mut twisty = source.command(&twisty);
        run(twisty.env("CARGO_TARGET_DIR", target).envs(UNOPTIMISED).args(arguments), "")
    };
    in_checkout(&["new", "16"]).exits(0);
    source.write("input/2016/day16.txt", "one\ntwo");
    in_checkout(&["run", "16"]).exits(1).tells("the input has 2 lines");
}

/// The crate is so small that cargo finishes it before the library, whose days are not its own.
#[test]
#[ignore = "builds the library as a dependency"]
fn a_crate_on_the_library_runs_its_own_days_from_the_first_build() {
    let source = checkout();
    let day = "#[aoc(day1, part1)] fn width(input: &str) -> usize {
        twisty_grids::utils::Grid::bytes(input).unwrap().width() }";
    let user =
        dependent(&source, &[("src/lib.rs", &library(2025, day)), ("input/2025/day1.txt", "...")]);
    user.twisty("run 1").exits(0).prints("Day 1, part 1: 3");
}

#[test]
#[cfg(unix)] // It runs `chmod`.
#[ignore = "builds the library as a dependency"]
fn the_library_builds_from_a_read_only_folder() {
    let source = checkout();
    let chmod = |mode| run(source.command("chmod").args(["-R", mode, "."]), "").exits(0);

    let main = r#"fn main() { print!("{}", twisty_grids::utils::Point::new(3, 4)) }"#;
    let user = dependent(&source, &[("src/main.rs", main)]);
    chmod("a-w");
    let ran = run(user.command("cargo").args(["run", "--release"]), "");
    chmod("u+w");
    ran.exits(0).prints("3,4");
    // The superuser can write anywhere, so this is what shows that nothing tried to.
    assert!(!source.path("target").exists());
}

#[test]
#[ignore = "builds the library's unit tests"]
fn watch_runs_the_unit_tests_of_a_day_that_is_added_to_a_checkout() {
    let source = checkout();
    source.twisty("new 16").exits(0);
    source.write("src/day16.rs", source.read("src/day16.rs") + "#[test] fn fails() { panic!() }");
    source.write("input/2016/day16.txt", "one");
    let mut twisty = source.command(TWISTY);
    let watcher = Running::start(twisty.envs(UNOPTIMISED).args(["watch", "-p", "1", "--json"]));
    // The unsolved part and the test finish in either order.
    let mut statuses = [watcher.next("status"), watcher.next("status")];
    statuses.sort();
    assert_eq!(statuses, ["error", "wrong"]);
}
