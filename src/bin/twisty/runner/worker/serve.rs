//! The process that runs one variant.
//!
//! This file is compiled into `twisty` for the built-in days, and copied into a small crate for
//! anybody else's. So it uses only `std` and `aoc_runner`, and no recent Rust.
//!
//! | arguments after [`FLAG`] | what the worker does |
//! |---|---|
//! | `list` | Tells the year, its variants, its own path and its environment. |
//! | `once ID` | Runs a variant on its standard input, which the solver then finds ended. |
//! | `repeat ID MILLISECONDS` | The same, and then times it for that long. |
//!
//! It tells each fact as `KEY=VALUE`, in frames on standard error, among whatever the solver
//! prints. So there is no file to fill a disk or to leave behind.

use std::error::Error;
use std::io::{self, Read, Write};
use std::sync::Once;
use std::time::{Duration, Instant};
use std::{env, panic, process, thread};

use aoc_runner::{ArcStr, Runner};

/// The first argument of a worker.
pub const FLAG: &str = "--twisty-worker";
/// A frame is this mark, a piece of a fact in hexadecimal, and a newline. An empty one ends a fact.
pub const MARK: &[u8] = b"\0\x01twisty\x02";
/// A frame is short enough to be written in one piece, whatever other threads print.
pub const FRAME_BYTES: usize = 240;
/// A longer answer is a mistake.
const MAX_ANSWER_BYTES: usize = 64 << 20;
/// Calls are timed in batches of at least this long, so that reading the clock does not count.
const BATCH_TIME: Duration = Duration::from_micros(200);
const HEARTBEAT: Duration = Duration::from_millis(200);

pub type Generated = Result<Box<dyn Runner>, Box<dyn Error>>;
/// A variant's generator, if the crate has that variant.
pub type Found = Option<fn(ArcStr) -> Generated>;

/// A registered solver.
pub struct Variant {
    day: u8,
    part: u8,
    /// Empty for the unnamed one.
    name: &'static str,
    generate: fn(ArcStr) -> Generated,
}

/// What a row of the table falls back on.
pub trait Absent {
    const FOUND: Found = None;
}

impl<T> Absent for T {}

/// The variants among a table's rows: day, part, name and what was found.
pub fn present(rows: &[(u8, u8, &'static str, Found)]) -> Vec<Variant> {
    let variant = |&(day, part, name, found): &(u8, u8, &'static str, Found)| {
        found.map(|generate| Variant { day, part, name, generate })
    };
    rows.iter().filter_map(variant).collect()
}

/// Does what the command line asks of a worker.
pub fn serve(year: u32, variants: &[Variant]) -> io::Result<()> {
    let arguments: Vec<_> = env::args().skip(2).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let find = |id: &str| variants.iter().find(|it| it.id() == id).ok_or(io::ErrorKind::NotFound);
    match arguments[..] {
        ["once", id] => run_once(find(id)?, &receive()?),
        ["repeat", id, milliseconds] => {
            let time = milliseconds.parse().map_err(|_| io::ErrorKind::InvalidInput)?;
            repeat(find(id)?, &receive()?, Duration::from_millis(time));
        }
        _ => list(year, variants)?,
    }
    Ok(())
}

impl Variant {
    fn id(&self) -> String {
        format!("{}.{}.{}", self.day, self.part, self.name)
    }
}

fn list(year: u32, variants: &[Variant]) -> io::Result<()> {
    tell("year", &year.to_string());
    tell("program", &env::current_exe()?.to_string_lossy());
    for variant in variants {
        tell("variant", &variant.id());
    }
    for (name, value) in env::vars_os() {
        if let (Some(name), Some(value)) = (name.to_str(), value.to_str()) {
            tell("env", &format!("{name}={value}"));
        }
    }
    Ok(())
}

fn tell(key: &str, value: &str) {
    const DIGITS: &[u8] = b"0123456789abcdef";
    let (fact, errors) = (format!("{key}={value}"), io::stderr());
    let mut errors = errors.lock();
    for piece in fact.as_bytes().chunks(FRAME_BYTES).chain(Some(&[][..])) {
        let mut frame = MARK.to_vec();
        for &byte in piece {
            frame.extend([DIGITS[usize::from(byte >> 4)], DIGITS[usize::from(byte & 15)]]);
        }
        frame.push(b'\n');
        if errors.write_all(&frame).is_err() {
            abandon();
        }
    }
}

/// The runner was killed outright, so ending the solver's children is left to this process.
fn abandon() -> ! {
    if cfg!(unix) {
        let group = format!("kill -s KILL -- -{}", process::id());
        drop(process::Command::new("sh").args(["-c", &group]).output());
    }
    process::exit(1)
}

fn receive() -> io::Result<ArcStr> {
    tell("started", "");
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    // Only a write shows that nobody is listening any more.
    thread::spawn(|| {
        loop {
            thread::sleep(HEARTBEAT);
            tell("alive", "");
        }
    });
    report_panics();
    Ok(ArcStr::from(&text))
}

/// The hook tells of the panic, because with `panic = "abort"` nothing runs after it. The first
/// panic is the cause of any others. A solver may survive one, and still answer.
fn report_panics() {
    let (usual_hook, first) = (panic::take_hook(), Once::new());
    panic::set_hook(Box::new(move |panic| {
        first.call_once(|| tell("panic", &panic.to_string().replacen(":\n", ": ", 1)));
        if env::var("RUST_BACKTRACE").unwrap_or_else(|_| "0".into()) != "0" {
            usual_hook(panic);
        }
    }));
}

fn timed<T>(call: impl FnOnce() -> T) -> (T, u64) {
    let start = Instant::now();
    (call(), start.elapsed().as_nanos() as u64)
}

fn run_once(variant: &Variant, input: &ArcStr) {
    let (runner, parse_ns) = match timed(|| (variant.generate)(input.clone())) {
        (Ok(runner), parse_ns) => (runner, parse_ns),
        (Err(error), _) => return tell("generator-failed", &format!("{error:#}")),
    };
    let (answer, solve_ns) = timed(|| runner.try_run());
    tell_times("parse", &[parse_ns]);
    tell_times("solve", &[solve_ns]);
    match answer.map(|answer| answer.to_string()) {
        Ok(answer) if answer.len() <= MAX_ANSWER_BYTES => tell("answer", &answer),
        Ok(_) => tell("solver-failed", "the answer is over the limit of 64 MiB"),
        Err(error) => tell("solver-failed", &format!("{error:#}")),
    }
}

fn tell_times(key: &str, nanoseconds: &[u64]) {
    tell(key, &nanoseconds.iter().map(u64::to_string).collect::<Vec<_>>().join(" "));
}

fn repeat(variant: &Variant, input: &ArcStr, time: Duration) {
    if let Ok(runner) = (variant.generate)(input.clone()) {
        tell_times("parse", &sample(time / 3, || (variant.generate)(input.clone())));
        tell_times("solve", &sample(time * 2 / 3, || runner.try_run()));
    }
}

/// Nanoseconds a call, for each batch of calls. A tenth of the time is warm-up.
fn sample<T>(time: Duration, call: impl Fn() -> T) -> Vec<u64> {
    let (start, mut calls, mut samples) = (Instant::now(), 1, Vec::new());
    while samples.is_empty() || start.elapsed() < time {
        let batch = Instant::now();
        // Each call is through a pointer that was picked at run time, so none is optimised away.
        (0..calls).for_each(|_| drop(call()));
        let took = batch.elapsed();
        if took < BATCH_TIME {
            calls *= 2;
        } else if start.elapsed() > time / 10 {
            samples.push(took.as_nanos() as u64 / calls);
        }
    }
    samples
}
