//! The whole of `twisty route` as a process, beside the build that `TWISTY_BASELINE` names.
//! GNU `time` measures the memory.

use std::ffi::OsString;
use std::process::Command;

use itertools::Itertools;

use crate::common::{Random, best_of};

pub fn table() {
    let mut random = Random(1);
    let open = |side: usize| (".".repeat(side) + "\n").repeat(side);
    let mut query = || {
        let [x, y, dx, dy] = [500, 500, 12, 12].map(|bound| random.below(bound));
        format!("{x},{y} -> {},{}\n", x + dx, y + dy)
    };
    let jobs = [
        ("300,000 short queries", open(512) + &(0..300_000).map(|_| query()).join("")),
        ("One query on 8192×8192", open(8192) + "0,0 -> 8191,8000\n"),
        ("One query on 1×67,108,864", ".\n".repeat(1 << 26) + "0,0 -> 0,8000\n"),
    ];
    let ours = OsString::from(env!("CARGO_BIN_EXE_twisty"));
    let programs = std::env::var_os("TWISTY_BASELINE").into_iter().chain([ours]).collect_vec();
    println!("\nSeconds / MB at the peak for the baseline, if there is one, and for this build\n");
    let file = tempfile::NamedTempFile::new().unwrap();
    for (job, text) in jobs {
        std::fs::write(&file, text).unwrap();
        let mut cells = programs.iter().map(|program| {
            let (mut command, mut kilobytes) = (Command::new("time"), 0);
            command.arg("--format=%M").arg(program).arg("route").arg(file.path());
            let seconds = best_of(5, || {
                let output = command.output().unwrap();
                let errors = String::from_utf8_lossy(&output.stderr);
                assert!(output.status.success(), "{errors}");
                kilobytes = errors.lines().last().unwrap().parse::<usize>().unwrap();
            });
            format!("{seconds:.2} / {}", kilobytes >> 10)
        });
        println!("| {job} | {} |", cells.join(" | "));
    }
}
