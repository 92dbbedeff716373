//! What `twisty replay` costs on a simulation of 100×100 cells. The baseline is the same solver in a
//! plain program, with its output sent to a file.
//!
//! `cargo bench --bench replay`

mod common;
#[path = "../tests/cli/terminal.rs"]
#[allow(dead_code, reason = "the tests use more of it")]
mod terminal;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use common::{Random, timed};
use terminal::Terminal;

const TWISTY: &str = env!("CARGO_BIN_EXE_twisty");
const ROUNDS: usize = 5;

const MANIFEST: &str = r#"
package = { name = "walk", version = "0.1.0", edition = "2021" }
dependencies = { aoc-runner = "0.3", aoc-runner-derive = "0.3" }
"#;

/// The simulation does next to no work, so nothing hides the cost of recording.
const LIBRARY: &str = r#"
#[aoc_runner_derive::aoc(day1, part1)]
pub fn walk(input: &str) -> usize {
    let (frames, style) = input.trim().split_once(' ').unwrap();
    let mut grid = (".".repeat(100) + "\n").repeat(100).into_bytes();
    for step in 1..=frames.parse().unwrap() {
        grid[step * 37 % 100 * 101 + step * step / 7 % 100] ^= b'.' ^ b'#';
        let text = std::str::from_utf8(&grid).unwrap();
        println!("Step {step}.");
        match style {
            "frame" => print!("{text}"),
            "row" => text.lines().for_each(|row| println!("{row}")),
            _ => text.chars().for_each(|cell| print!("{cell}")),
        }
        println!();
    }
    grid.iter().filter(|&&cell| cell == b'#').count()
}
aoc_runner_derive::aoc_lib! { year = 2025 }
"#;
const PROGRAM: &str =
    r#"fn main() { walk::walk(&std::fs::read_to_string("input.txt").unwrap()); }"#;
const REPLAY: [&str; 4] = ["replay", "--release", "-i", "input.txt"];

/// The seconds that the plain program takes, and those of the whole of `replay --json`.
fn recording(folder: &Path, frames: usize) -> (f64, f64) {
    let plain = || {
        let output = File::create(folder.join("output.txt")).expect("a new file");
        let mut program = Command::new(folder.join("target/release/walk"));
        let (time, status) = timed(|| program.current_dir(folder).stdout(output).status());
        assert!(status.expect("it starts").success());
        fs::remove_file(folder.join("output.txt")).expect("the file is there");
        time
    };
    let replay = || {
        let output = Command::new(TWISTY).args(REPLAY).arg("--json").current_dir(folder).output();
        let line = String::from_utf8(output.expect("twisty starts").stdout).expect("JSON");
        assert!(line.contains(&format!("\"frames\":{frames},")), "{line}");
    };
    let rounds = (0..ROUNDS).map(|_| (plain(), timed(replay).0));
    rounds.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).expect("a round")
}

/// The viewer's seconds to the first frame and for the slowest of 200 jumps, and its peak memory.
fn viewing(folder: &Path, frames: usize) -> (f64, f64, String) {
    let (first, mut viewer) = timed(|| Terminal::open(TWISTY, &REPLAY, folder, &[], "Step 1."));
    viewer.wait_for(&format!("Frame 1 of {frames} "));
    let mut random = Random(1);
    let mut jump = || {
        let frame = 1 + random.below(frames);
        timed(|| _ = viewer.press(&format!("{frame}\r")).wait_for(&format!("Step {frame}."))).0
    };
    let slowest = (0..200).map(|_| jump()).fold(0.0, f64::max);
    let status = fs::read_to_string(format!("/proc/{}/status", viewer.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown");
    assert_eq!(viewer.press("q").finish(), 0);
    (first, slowest, peak.trim().into())
}

fn main() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    fs::create_dir(folder.join("src"))?;
    for (name, text) in
        [("Cargo.toml", MANIFEST), ("src/lib.rs", LIBRARY), ("src/main.rs", PROGRAM)]
    {
        fs::write(folder.join(name), text)?;
    }
    assert!(
        Command::new("cargo")
            .args(["build", "-q", "--release"])
            .current_dir(folder)
            .status()?
            .success()
    );

    println!(
        "| frames | printed by the | to a file, s | `replay`, s | ratio | first frame, s | slowest jump, ms | memory |\n\
         |---|---|---|---|---|---|---|---|"
    );
    for (frames, style) in [(30_000, "frame"), (30_000, "row"), (30_000, "cell"), (3000, "row")] {
        fs::write(folder.join("input.txt"), format!("{frames} {style}"))?;
        let ((plain, replay), (first, jump, peak)) =
            (recording(folder, frames), viewing(folder, frames));
        println!(
            "| {frames} | {style} | {plain:.2} | {replay:.2} | {:.2} | {first:.2} | {:.1} | {peak} |",
            replay / plain,
            jump * 1e3
        );
    }
    Ok(())
}
