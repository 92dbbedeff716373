//! A solver's process behaves alike on every system.

use std::io::{ErrorKind, Read};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::time::Duration;

use pretty_assertions::assert_eq;

use crate::sandbox::{Sandbox, TWISTY, library, run};

/// A crate whose solver starts a copy of itself. Both hang, and the copy holds a connection to us
/// for as long as it lives.
struct Hanging {
    sandbox: Sandbox,
    listener: TcpListener,
}

impl Hanging {
    fn new(name: &str) -> Self {
        let day = r#"#[aoc(day1, part1)] fn hang(address: &str) -> u8 {
            use std::{env, io::Write, process::{Command, Stdio}};
            assert_eq!(std::io::stdin().read_line(&mut String::new()).unwrap(), 0);
            if env::var_os("IS_COPY").is_some() {
                let _held = std::net::TcpStream::connect(address).unwrap();
                loop { std::thread::park() }
            }
            let mut copy = Command::new(env::current_exe().unwrap());
            copy.args(env::args().skip(1)).env("IS_COPY", "1");
            copy.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            copy.spawn().unwrap().stdin.unwrap().write_all(address.as_bytes()).unwrap();
            loop { std::thread::park() }
        }"#;
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let files = [("src/lib.rs", &*library(2020, day)), ("input/2020/day1.txt", &address)];
        Self { sandbox: Sandbox::with_crate(name, &files), listener }
    }

    /// Starts `twisty run`, and waits until the copy runs.
    fn start(&self, flags: &[&str]) -> (Child, TcpStream) {
        let mut twisty = self.sandbox.command(TWISTY);
        let mut runner = twisty.arg("run").args(flags).stderr(Stdio::piped()).spawn().unwrap();
        self.listener.set_nonblocking(true).unwrap();
        loop {
            let has_ended = runner.try_wait().unwrap().is_some();
            if let Ok((connection, _)) = self.listener.accept() {
                return (runner, connection);
            }
            assert!(!has_ended, "{:?}", runner.wait_with_output());
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

#[track_caller]
fn assert_closes(mut connection: TcpStream) {
    connection.set_nonblocking(false).unwrap();
    connection.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    let read = connection.read(&mut [0]).map_err(|error| error.kind());
    // Windows resets the connections of a process that is killed.
    assert!(read == Ok(0) || cfg!(windows) && read == Err(ErrorKind::ConnectionReset), "{read:?}");
}

#[test]
#[ignore = "builds other crates"]
fn a_solver_and_its_children_end_at_a_timeout_and_with_the_runner() {
    let hanging = Hanging::new("hanging");
    let (runner, connection) = hanging.start(&["--timeout=5"]);
    let ended = runner.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("timeout"));
    assert_closes(connection);

    let signals: &[&str] = if cfg!(unix) { &["KILL", "INT", "TERM"] } else { &["KILL"] };
    for &signal in signals {
        let (mut runner, connection) = hanging.start(&[]);
        if signal == "KILL" {
            runner.kill().unwrap();
        } else {
            let kill = format!("kill -s {signal} {}", runner.id());
            run(hanging.sandbox.command("sh").args(["-c", &kill]), "").exits(0);
        }
        assert!(!runner.wait().unwrap().success());
        assert_closes(connection);
    }
}

#[test]
#[ignore = "builds other crates"]
fn a_crate_is_built_again_while_its_solver_runs() {
    let hanging = Hanging::new("rebuilt");
    let (mut runner, _connection) = hanging.start(&[]);
    let day = "#[aoc(day1, part1)] fn quick(_: &str) -> u8 { 7 }";
    hanging.sandbox.write("src/lib.rs", library(2020, day));
    let ran = hanging.sandbox.twisty("run --json");
    let status = runner.try_wait().unwrap();
    runner.kill().unwrap();
    runner.wait().unwrap();
    assert_eq!((ran.exits(0).fields("answer"), status), (vec!["7".into()], None));
}

#[test]
#[ignore = "builds other crates"]
fn what_a_solver_prints_can_be_replayed() {
    let day = r#"#[aoc(day1, part1)] fn count(_: &str) -> u8 {
        (1..=3).for_each(|step| println!("step {step}\n"));
        3
    }"#;
    let files = [("src/lib.rs", &*library(2020, day)), ("input/2020/day1.txt", "a")];
    let ran = Sandbox::with_crate("printing", &files).twisty("replay --json --frame 2-last");
    assert_eq!(ran.exits(0).fields("text"), ["step 2", "step 3"]);
}

#[test]
#[ignore = "builds other crates"]
fn a_solver_has_a_large_stack_and_may_ask_for_more() {
    let day = "#[aoc(day1, part1)] fn deep(mebibytes: &str) -> usize {
        descend(mebibytes.parse::<usize>().unwrap() << 10)
    }
    fn descend(depth: usize) -> usize {
        let frame = [1u8; 1024];
        let frame = std::hint::black_box(&frame);
        if depth == 0 { 0 } else { descend(depth - 1) + usize::from(frame[0]) }
    }";
    let sandbox = Sandbox::with_crate("deep", &[("src/lib.rs", &library(2020, day))]);
    sandbox.twisty_in("", "run -i -", "200").exits(0).prints("204800");
    // Wine leaves too little stack below such large frames to print the cause.
    let overflow = if cfg!(windows) { "panic: day 1" } else { "stack overflow" };
    sandbox.twisty_in("", "run -i -", "300").exits(1).tells(overflow);
    let mut twisty = sandbox.command(TWISTY);
    run(twisty.args(["run", "-i", "-"]).env("RUST_MIN_STACK", "400000000"), "300").exits(0);
}

#[test]
fn another_program_can_start_the_solver_or_give_a_second_opinion() {
    let sandbox = Sandbox::with(&[]);
    let starter = if cfg!(windows) { "cmd /c" } else { "env" };
    let twisty = |command, flag, line: &str| {
        run(sandbox.command(TWISTY).args([command, "13", "-p1", "--json", flag, line]), "")
    };
    assert_eq!(twisty("run", "--under", starter).exits(0).fields("answer"), ["92"]);
    twisty("run", "--under", "no-such-tool").exits(2).tells("cannot run `no-such-tool`: ");
    let compared = twisty("compare", "--with", &format!("{starter} echo 91")).exits(1);
    assert_eq!(compared.fields("variant answer").last().unwrap(), "with 91");
}
