//! A crate behaves under `twisty` as it does under cargo, however it is laid out.

use std::thread;

use pretty_assertions::assert_eq;

use crate::sandbox::{Sandbox, TWISTY, library, manifest, run};

#[test]
#[ignore = "builds other crates"]
fn unusual_crates_give_their_answers() {
    for (case, folder, answer) in [
        ("config-env", "", "5000"),
        ("denied-lints", "", "4"),
        ("year-const", "", "2020"),
        ("re-export", "y2021", "4"),
        ("lib-and-bin", "", "1"),
        ("lib-and-bin", "runner", "1"),
    ] {
        let ran = Sandbox::with_case(case).twisty_in(folder, "run -p 1 --json", "").exits(0);
        assert_eq!(ran.fields("answer"), [answer], "{case}");
    }
    Sandbox::with_case("profile-star")
        .twisty("run --release")
        .exits(1)
        .tells("multiply with overflow");
    Sandbox::with_case("borrowed").twisty("run").exits(2).tells("cannot borrow from");
    Sandbox::with_case("mod-after-lib").twisty("run").exits(2).tells("put `aoc_lib!` last");
}

#[test]
#[ignore = "builds other crates"]
fn two_crates_of_one_name_share_a_target_folder() {
    let sandbox = Sandbox::with_case("same-name");
    thread::scope(|scope| {
        for year in ["2020", "2021"] {
            let sandbox = &sandbox;
            scope.spawn(move || {
                let ran = sandbox.twisty_in(&format!("y{year}/aoc"), "run --json", "");
                assert_eq!(ran.exits(0).fields("answer"), [year, year]);
            });
        }
    });
}

#[test]
#[ignore = "builds other crates"]
fn a_new_day_compiles_beside_path_attributes_and_a_disabled_year() {
    let sandbox = Sandbox::with_case("path-attribute");
    sandbox.twisty("new 2").exits(0).prints("src/solutions/day2.rs");
    sandbox.twisty_in("", "run 2 -i -", "a").exits(1).tells("not solved yet");

    let years = "#[cfg(any())]\naoc_runner_derive::aoc_lib! { year = 2019 }\n\
                 #[cfg(all())]\naoc_runner_derive::aoc_lib! { year = 2020 }\n\
                 #[cfg(any())]\naoc_runner_derive::aoc_lib! { year = 2021 }\n";
    let sandbox = Sandbox::with_crate("years", &[("src/lib.rs", years)]);
    sandbox.twisty("new 1").exits(0).prints("input/2020/day1.txt");
    sandbox.write("input/2020/day01.txt", "a");
    sandbox.twisty("run").exits(2).tells("rename input/2020/day01.txt");
}

/// Each setting shows in the answer, so one that the worker missed would differ.
#[test]
#[cfg(unix)] // Its runner is `env`.
#[ignore = "builds other crates"]
fn the_worker_agrees_with_cargo_run() {
    let root = manifest("settings").replace("2021", "2024")
        + r#"both = { path = "../both" }
        elsewhere = { version = "1", registry = "other" }
        [build-dependencies]
        both = { path = "../both", features = ["leaked"] }
        [features]
        sloppy = []
        [lints.rust]
        dead_code = "deny"
        [profile.release]
        debug-assertions = true
        lto = "thin"
        panic = "abort"
        [profile.release.package."*"]
        debug-assertions = false"#;
    let config = r#"
        [build]
        build-dir = "../between"
        rustflags = ["--cfg", "flagged", "--check-cfg", "cfg(flagged)"]
        [env]
        FROM_CONFIG = { value = "data", relative = true }
        [target.'cfg(all())']
        runner = ["env", "FROM_RUNNER=yes"]
        [registries.other]
        index = "sparse+http://127.0.0.1:1/"
        [source.other]
        registry = "sparse+http://127.0.0.1:1/"
        replace-with = "vendored"
        [source.vendored]
        directory = "../vendor""#;
    let day = r#"#[aoc(day1, part1)] pub fn settings(_: &str) -> String {
        let variables = ["FROM_CONFIG", "FROM_RUNNER", "CARGO_MANIFEST_DIR"].map(|name| std::env::var(name).unwrap());
        let flags = [cfg!(debug_assertions), cfg!(panic = "abort"), cfg!(flagged)];
        format!("{flags:?} {:?} {} {variables:?}", both::FLAGS, elsewhere::NUMBER)
    }"#;
    let package = |name: &str| {
        format!("[package]\nname = \"{name}\"\nversion = \"1.0.0\"\nedition = \"2021\"\n")
    };
    let sandbox = Sandbox::with(&[
        ("own/Cargo.toml", &root),
        ("own/.cargo/config.toml", config),
        ("own/build.rs", "fn main() {}"),
        ("own/src/lib.rs", &library(2020, day)),
        ("own/src/main.rs", r#"fn main() { print!("{}", settings::settings("")) }"#),
        ("own/input/2020/day1.txt", "a"),
        ("both/Cargo.toml", &(package("both") + "[features]\nleaked = []")),
        (
            "both/src/lib.rs",
            r#"pub const FLAGS: [bool; 2] = [cfg!(debug_assertions), cfg!(feature = "leaked")];"#,
        ),
        ("vendor/elsewhere/Cargo.toml", &package("elsewhere")),
        ("vendor/elsewhere/.cargo-checksum.json", r#"{"files":{}}"#),
        ("vendor/elsewhere/src/lib.rs", "pub const NUMBER: u8 = 7;"),
    ]);
    let cargo_run = || {
        run(
            sandbox.command("cargo").current_dir(sandbox.path("own")).args(["run", "--release"]),
            "",
        )
    };
    let twisty = || sandbox.twisty_in("own", "run --release --json", "");
    let by_cargo = cargo_run().exits(0).prints("[true, true, true] [false, false] 7").out;
    assert_eq!(twisty().exits(0).fields("answer"), [by_cargo]);

    sandbox.write("own/src/lib.rs", library(2020, &format!("{day} fn unused() {{}}")));
    cargo_run().exits(101).tells("never used");
    twisty().exits(2).tells("never used");
}

fn one_day(name: &str, body: &str) -> Sandbox {
    let day = format!("#[aoc(day1, part1)] fn a(_: &str) -> u32 {{ {body} }}");
    Sandbox::with_crate(name, &[("src/lib.rs", &library(2020, &day)), ("input/2020/day1.txt", "a")])
}

#[test]
#[ignore = "builds other crates"]
fn any_crate_type_that_rust_can_link_will_do() {
    let sandbox = one_day("typed", "include!(\"answer\")");
    let run_as = |types: &str, answer: &str| {
        sandbox.write("Cargo.toml", format!("{}[lib]\ncrate-type = [{types}]", manifest("typed")));
        sandbox.write("src/answer", answer);
        sandbox.twisty("run --json")
    };
    for (types, answer) in [("'lib'", "1"), ("'cdylib', 'rlib'", "2"), ("'dylib'", "3")] {
        assert_eq!(run_as(types, answer).exits(0).fields("answer"), [answer]);
    }
    run_as("'cdylib'", "4").exits(2).tells("only as a cdylib");
}

#[test]
#[cfg(target_os = "linux")] // Each system names and finds such a library in its own way.
#[ignore = "builds other crates"]
fn a_dynamic_library_from_the_build_script_is_found() {
    let sandbox = one_day("linked", "extern \"C\" { fn seven() -> u32; } unsafe { seven() }");
    sandbox.write("seven.rs", "#[no_mangle] pub extern \"C\" fn seven() -> u32 { 7 }");
    sandbox.write(
        "build.rs",
        r#"fn main() {
            let out = std::env::var("OUT_DIR").unwrap();
            let arguments = ["seven.rs", "--crate-type=cdylib", "--out-dir", &out];
            assert!(std::process::Command::new("rustc").args(arguments).status().unwrap().success());
            println!("cargo:rustc-link-search=native={out}\ncargo:rustc-link-lib=dylib=seven");
        }"#,
    );
    for _ in 0..2 {
        sandbox.twisty("run").exits(0).prints("part 1: 7 ");
    }
}

/// Each path is relative: in an argument, in a file of arguments, and as a folder to search.
#[test]
#[ignore = "builds other crates"]
fn the_build_scripts_link_arguments_reach_the_worker() {
    let declarations = "extern \"C\" { fn eight() -> u32; fn nine() -> u32; }";
    let sandbox = one_day("link-arg", &format!("{declarations} unsafe {{ eight() * nine() }}"));
    sandbox.write("eight.rs", "#[no_mangle] pub extern \"C\" fn eight() -> u32 { 8 }");
    sandbox.write("nine.rs", "#[no_mangle] pub extern \"C\" fn nine() -> u32 { 9 }");
    sandbox.write("objects", "eight.o");
    sandbox.write(
        "build.rs",
        r#"fn main() {
            for arguments in [["eight.rs", "--emit=obj"], ["nine.rs", "--out-dir=archives"]] {
                let mut rustc = std::process::Command::new("rustc");
                assert!(rustc.arg("--crate-type=lib").args(arguments).status().unwrap().success());
            }
            println!("cargo::rustc-link-arg=@objects");
            println!("cargo::rustc-link-search=native=archives");
            println!("cargo::rustc-link-lib=static:-bundle,+verbatim=libnine.rlib");
        }"#,
    );
    sandbox.twisty("run").exits(0).prints("part 1: 72 ");
}

#[test]
#[ignore = "builds other crates"]
fn a_crate_may_wrap_on_purpose() {
    let sandbox = Sandbox::with_case("record-overflow");
    sandbox
        .write("Cargo.toml", manifest("wrapping") + "[profile.release]\noverflow-checks = false");
    sandbox.twisty("run").exits(0).prints("3705032704");
}

#[test]
#[ignore = "builds other crates"]
fn a_configured_lock_file_stays_the_users() {
    let sandbox = one_day("locked", "1");
    sandbox.copy_to("Cargo.lock", "locks/Cargo.lock");
    // Before Rust 1.97 the setting is unstable.
    let config = "[unstable]\nlockfile-path = true\n[resolver]\nlockfile-path = 'locks/Cargo.lock'";
    sandbox.write(".cargo/config.toml", config);
    run(sandbox.command(TWISTY).env("RUSTC_BOOTSTRAP", "1"), "").exits(0);
    let lock = sandbox.read("locks/Cargo.lock");
    assert!(lock.contains("name = \"locked\"") && !lock.contains("worker"), "{lock}");
}

#[test]
#[ignore = "builds other crates"]
fn a_backup_that_is_moved_back_is_built_although_it_is_older() {
    let source = |answer| {
        let test = format!("#[test] fn is_one() {{ assert_eq!({answer}, 1) }}");
        library(2020, &format!("#[aoc(day1, part1)] fn f(_: &str) -> u8 {{ {answer} }} {test}"))
    };
    let files = [("backup", &*source(2)), ("src/lib.rs", &source(1)), ("input/2020/day1.txt", "x")];
    let sandbox = Sandbox::with_crate("restored", &files);
    assert_eq!(sandbox.twisty("run --json").fields("answer"), ["1"]);
    sandbox.twisty("check --tests").exits(0);
    sandbox.rename("backup", "src/lib.rs");
    assert_eq!(sandbox.twisty("run --json").fields("answer"), ["2"]);
    sandbox.twisty("check --tests").exits(1).tells("is_one");

    // Other flags may lead to the same build.
    sandbox.rename("src/lib.rs", "backup");
    sandbox.write("src/lib.rs", source(3));
    assert_eq!(sandbox.twisty("run --json --all-features").fields("answer"), ["3"]);
    sandbox.rename("backup", "src/lib.rs");
    assert_eq!(sandbox.twisty("run --json").fields("answer"), ["2"]);
}
