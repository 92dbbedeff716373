//! How long `twisty shrink` takes on a planted fault in four shapes of input, as a whole command.
//! The baseline is one `twisty run` on the same input. With a Python script as the second opinion,
//! the baseline is that script's own runs on the same texts.
//!
//! `cargo bench --bench shrink`

mod common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{Random, timed};
use itertools::Itertools;

const MANIFEST: &str = r#"
package = { name = "planted", version = "0.1.0", edition = "2021" }
dependencies = { aoc-runner = "0.3", aoc-runner-derive = "0.3" }
"#;

/// The variants disagree wherever an `X` comes before a `Y`.
const LIBRARY: &str = "
use aoc_runner_derive::{aoc, aoc_lib};
#[aoc(day1, part1)]
fn right(_: &str) -> bool { false }
#[aoc(day1, part1, Planted)]
fn planted(input: &str) -> bool { input.split_once('X').is_some_and(|(_, rest)| rest.contains('Y')) }
aoc_lib! { year = 2025 }
";

/// A second opinion that agrees with the default variant. Given a folder, it keeps its input there.
const SCRIPT: &str = r#"
import os, sys
text: str = open(sys.argv[1]).read()
if len(sys.argv) > 2:
    open(f"{sys.argv[2]}/{len(os.listdir(sys.argv[2]))}", "w").write(text)
print("false")
"#;
const ROUNDS: usize = 5;

/// Numbers below `bound`, with the two marks among them.
fn items(count: usize, bound: usize) -> Vec<String> {
    let mut random = Random(1);
    let mut items = (0..count).map(|_| random.below(bound).to_string()).collect_vec();
    (items[count * 3 / 11], items[count * 6 / 7]) = ("X".into(), "Y".into());
    items
}

fn twisty(folder: &Path, arguments: &[&str]) -> serde_json::Value {
    let mut twisty = Command::new(env!("CARGO_BIN_EXE_twisty"));
    twisty.args(arguments).args(["1", "-i", "input.txt", "--json"]).current_dir(folder);
    let output = twisty.output().expect("twisty starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).expect("one line of JSON")
}

/// How many times `shrink --with` runs the script, the seconds that it takes, and those that the
/// script's runs take alone. The two are timed in turns, and the best of each counts.
fn with_script(folder: &Path) -> std::io::Result<(usize, f64, f64)> {
    // A version manager's shim takes longer to start than Python does, and would hide our own time.
    let found =
        Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output()?;
    let python = String::from_utf8_lossy(found.stdout.trim_ascii_end());
    let shrink = |arguments| {
        let command = format!("'{python}' script.py {arguments}");
        twisty(folder, &["shrink", "--variant=Planted", "--with", &command])
    };
    fs::create_dir(folder.join("seen"))?;
    shrink("{} seen");
    let seen: Vec<_> = fs::read_dir(folder.join("seen"))?.map_ok(|it| it.path()).try_collect()?;
    let alone = || {
        for text in &seen {
            let output = Command::new(&*python).arg(folder.join("script.py")).arg(text).output();
            assert!(output.expect("python3 starts").status.success());
        }
    };
    let rounds = (0..ROUNDS).map(|_| (timed(|| shrink("{}")).0, timed(alone).0));
    let (whole, own) = rounds.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).expect("a round");
    fs::remove_dir_all(folder.join("seen"))?;
    Ok((seen.len(), whole, own))
}

fn main() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    fs::create_dir(folder.join("src"))?;
    for (name, text) in [("Cargo.toml", MANIFEST), ("src/lib.rs", LIBRARY), ("script.py", SCRIPT)] {
        fs::write(folder.join(name), text)?;
    }

    let list = items(1000, 100_000);
    let shapes = [
        ("1,000 lines", list.join("\n")),
        ("a 100×100 grid", items(10_000, 10).chunks(100).map(<[_]>::concat).join("\n")),
        ("one line of 2,000 items", items(2000, 1000).join(",")),
        ("two sections of 500 lines", list.chunks(500).map(|it| it.join("\n")).join("\n\n")),
    ];
    println!(
        "| input | `shrink`, s | one `run`, s | bytes left | `shrink --with`, s | the script's runs, s | ratio |\n\
         |---|---|---|---|---|---|---|"
    );
    for (name, input) in shapes {
        fs::write(folder.join("input.txt"), input)?;
        // The builds are not what is timed.
        let [run, shrink] = ["run", "shrink"].map(|command| {
            twisty(folder, &[command]);
            timed(|| twisty(folder, &[command]))
        });
        let left = shrink.1["text"].as_str().expect("the small input").len();
        let (runs, whole, own) = with_script(folder)?;
        println!(
            "| {name} | {:.2} | {:.2} | {left} | {whole:.2} | {own:.2} for {runs} | {:.2} |",
            shrink.0,
            run.0,
            whole / own
        );
    }
    Ok(())
}
