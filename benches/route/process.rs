//! The whole of `twisty route` as a process, beside the build that `TWISTY_BASELINE` names.
//! GNU `time` measures the memory.

use std::process::Command;

use itertools::Itertools;

use crate::common::{Random, best_of};

pub fn table() {
    let Some(baseline) = std::env::var_os("TWISTY_BASELINE") else {
        return eprintln!("TWISTY_BASELINE is not set, so the whole process is not timed.");
    };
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
    let programs = [baseline, env!("CARGO_BIN_EXE_twisty").into()];
    println!("\n| job | the baseline, s / MB | this build, s / MB |\n|---|---|---|");
    let file = tempfile::NamedTempFile::new().unwrap();
    for (job, text) in jobs {
        std::fs::write(&file, text).unwrap();
        let mut cells = programs.iter().map(|program| {
            let (mut command, mut kilobytes) = (Command::new("time"), 0);
            command.arg("--format=%M").arg(program).arg("route").arg(file.path());
            let seconds = best_of(5, || {
                let output = command.output().expect("GNU time is installed");
                let errors = String::from_utf8_lossy(&output.stderr);
                assert!(output.status.success(), "{errors}");
                kilobytes = errors.lines().last().unwrap().parse::<usize>().unwrap();
            });
            format!("{seconds:.2} / {}", kilobytes >> 10)
        });
        println!("| {job} | {} |", cells.join(" | "));
    }
}
