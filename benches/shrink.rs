//! How long `twisty shrink` takes on a planted fault in four shapes of input, as a whole command.
//! The baseline is one `twisty run` on the same input.
//!
//! `cargo bench --bench shrink`

mod common;

use std::fs;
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

/// Numbers below `bound`, with the two marks among them.
fn items(count: usize, bound: usize) -> Vec<String> {
    let mut random = Random(1);
    let mut items = (0..count).map(|_| random.below(bound).to_string()).collect_vec();
    (items[count * 3 / 11], items[count * 6 / 7]) = ("X".into(), "Y".into());
    items
}

fn main() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    fs::create_dir(folder.path().join("src"))?;
    fs::write(folder.path().join("Cargo.toml"), MANIFEST)?;
    fs::write(folder.path().join("src/lib.rs"), LIBRARY)?;
    let twisty = |command| {
        let mut twisty = Command::new(env!("CARGO_BIN_EXE_twisty"));
        twisty.args([command, "1", "-i", "input.txt", "--json"]).current_dir(&folder);
        let output = twisty.output().expect("twisty starts");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice::<serde_json::Value>(&output.stdout).expect("one line of JSON")
    };

    let list = items(1000, 100_000);
    let shapes = [
        ("1,000 lines", list.join("\n")),
        ("a 100×100 grid", items(10_000, 10).chunks(100).map(<[_]>::concat).join("\n")),
        ("one line of 2,000 items", items(2000, 1000).join(",")),
        ("two sections of 500 lines", list.chunks(500).map(|it| it.join("\n")).join("\n\n")),
    ];
    println!("| input | `shrink`, s | one `run`, s | bytes left |\n|---|---|---|---|");
    for (name, input) in shapes {
        fs::write(folder.path().join("input.txt"), input)?;
        twisty("run"); // The build is not what is timed.
        let ((once, _), (whole, found)) = (timed(|| twisty("run")), timed(|| twisty("shrink")));
        let left = found["text"].as_str().expect("the small input").len();
        println!("| {name} | {whole:.2} | {once:.2} | {left} |");
    }
    Ok(())
}
