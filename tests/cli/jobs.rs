//! The terminal's job control reaches the programs that `twisty` starts.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::sandbox::{Sandbox, TWISTY, library, run};

#[test]
#[ignore = "builds other crates"]
fn the_build_and_the_solver_may_ask_at_the_terminal() {
    let ask = r#"{
        let script = "stty -echo </dev/tty; read word </dev/tty; stty echo </dev/tty; echo $word";
        let output = std::process::Command::new("sh").args(["-c", script]).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }"#;
    let day = format!(
        "#[aoc(day1, part1)] fn a(_: &str) -> String {{ env!(\"WORD\").to_owned() + &{ask} }}"
    );
    let script = format!("fn main() {{ print!(\"cargo:rustc-env=WORD={{}}\", {ask}) }}");
    let files = [
        ("src/lib.rs", &*library(2020, &day)),
        ("build.rs", &script),
        ("input/2020/day1.txt", "a"),
    ];
    let sandbox = Sandbox::with_crate("asking", &files);

    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new("timeout");
    command.args(["--foreground", "600", TWISTY]);
    command.cwd(sandbox.path(""));
    command.env("CARGO_TARGET_DIR", Sandbox::target());
    command.env("CARGO_NET_OFFLINE", "true");
    let mut twisty = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);
    let mut keyboard = terminal.master.take_writer().unwrap();
    keyboard.write_all(b"open\nsesame\n").unwrap();
    let mut screen = Vec::new();
    _ = terminal.master.try_clone_reader().unwrap().read_to_end(&mut screen);
    let screen = String::from_utf8_lossy(&screen);
    assert!(twisty.wait().unwrap().success() && screen.contains("opensesame"), "{screen}");
}

#[test]
fn ctrl_z_suspends_the_solver_and_nohup_protects_it() {
    let sandbox = Sandbox::with(&[]);
    let tool = r#"sh -c 'echo $$; read go; exec "$@"' sh"#;
    let mut command = sandbox.command("nohup");
    command
        .args([TWISTY, "13", "-p1", "--under", tool])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    // A group of its own keeps it away from the terminal of whoever runs the tests.
    let mut twisty =
        std::os::unix::process::CommandExt::process_group(&mut command, 0).spawn().unwrap();
    let mut lines = BufReader::new(twisty.stdout.take().unwrap()).lines().map(Result::unwrap);
    let status_file = format!("/proc/{}/status", lines.next().unwrap());
    let signal = |name| {
        run(sandbox.command("sh").args(["-c", &format!("kill -s {name} {}", twisty.id())]), "")
            .exits(0)
    };
    let becomes_stopped = |file: &str| {
        (0..3000).any(|_| {
            thread::sleep(Duration::from_millis(10));
            fs::read_to_string(file).unwrap().contains("(stopped)")
        })
    };
    signal("HUP");
    signal("TSTP");
    assert!(
        becomes_stopped(&status_file) && becomes_stopped(&format!("/proc/{}/status", twisty.id()))
    );
    signal("CONT");
    twisty.stdin.take().unwrap().write_all(b"go\n").unwrap();
    assert!(lines.next().unwrap().contains("92") && twisty.wait().unwrap().success());
}
