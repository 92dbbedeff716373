//! The process that runs one variant.
//!
//! This file is compiled into `twisty` for the built-in days, and copied into a small crate for
//! anybody else's. So it uses only `std` and `aoc_runner`, and no recent Rust.
//!
//! | arguments after [`FLAG`] | what the worker does |
//! |---|---|
//! | `list` | Tells the year, its variants, its own path and its environment. |
//! | `once ID MS` | Runs a variant on its standard input, then calls its solver for `MS` milliseconds. |
//! | `once ID MS INPUT REPORT` | The same with files, which leaves the terminal to a debugger. |
//! | `repeat ID MS` | Times the generator and the solver for that long. |
//! | `probe ID` | Times the first call of each, and the second. |
//!
//! It tells each fact as `KEY=VALUE`, in frames on standard error, among whatever the solver
//! prints. So there is no file to fill a disk or to leave behind.

use std::error::Error;
use std::io::{self, Read, Seek, Write};
use std::sync::Once;
use std::time::{Duration, Instant};
use std::{env, fs, panic, process, thread};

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
    let time = |text: &str| {
        text.parse().map(Duration::from_millis).map_err(|_| io::ErrorKind::InvalidInput)
    };
    match arguments[..] {
        ["once", id, more] => run_once(find(id)?, &receive()?, time(more)?),
        ["once", id, more, input, _] => {
            report_panics(true);
            run_once(find(id)?, &ArcStr::from(&fs::read_to_string(input)?), time(more)?);
        }
        ["repeat", id, milliseconds] => repeat(find(id)?, &receive()?, time(milliseconds)?),
        ["probe", id] => probe(find(id)?, &receive()?),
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
    let report =
        env::args().nth(6).and_then(|path| fs::File::options().append(true).open(path).ok());
    let mut sink: Box<dyn Write> = match report {
        Some(file) => Box::new(file),
        None => Box::new(errors.lock()),
    };
    for piece in fact.as_bytes().chunks(FRAME_BYTES).chain(Some(&[][..])) {
        let mut frame = MARK.to_vec();
        for &byte in piece {
            frame.extend([DIGITS[usize::from(byte >> 4)], DIGITS[usize::from(byte & 15)]]);
        }
        frame.push(b'\n');
        if sink.write_all(&frame).is_err() {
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
    report_panics(env::var("RUST_BACKTRACE").unwrap_or_else(|_| "0".into()) != "0");
    Ok(ArcStr::from(&text))
}

/// The hook tells of the panic, because with `panic = "abort"` nothing runs after it. The first
/// panic is the cause of any others. A solver may survive one, and still answer.
fn report_panics(prints_too: bool) {
    let (usual_hook, first) = (panic::take_hook(), Once::new());
    panic::set_hook(Box::new(move |panic| {
        first.call_once(|| tell("panic", &panic.to_string().replacen(":\n", ": ", 1)));
        if prints_too {
            usual_hook(panic);
        }
    }));
}

fn timed<T>(call: impl FnOnce() -> T) -> (T, u64) {
    let start = Instant::now();
    (call(), start.elapsed().as_nanos() as u64)
}

fn run_once(variant: &Variant, input: &ArcStr, more: Duration) {
    let (runner, parse_ns) = match timed(|| (variant.generate)(input.clone())) {
        (Ok(runner), parse_ns) => (runner, parse_ns),
        (Err(error), _) => return tell("generator-failed", &format!("{error:#}")),
    };
    let (answer, solve_ns) = timed(|| runner.try_run());
    tell_times("parse", &[parse_ns]);
    tell_times("solve", &[solve_ns]);
    tell_times("peak", &peak_bytes().into_iter().collect::<Vec<_>>());
    if !more.is_zero() {
        tell_times("solve", &sample(more, || runner.try_run()));
    }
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

/// The most memory that this process has held. The system counts it, so any allocator will do.
fn peak_bytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: u64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes << 10)
}

fn page_faults() -> Option<u64> {
    let statistics = fs::read_to_string("/proc/self/stat").ok()?;
    statistics.rsplit(')').next()?.split_whitespace().nth(7)?.parse().ok()
}

/// Reads this program's own code, so that a first call does not wait for it to be mapped in.
fn load_code() -> Option<()> {
    let mut memory = fs::File::open("/proc/self/mem").ok()?;
    for line in fs::read_to_string("/proc/self/maps").ok()?.lines().filter(|it| it.contains(" /")) {
        let (start, end) = line.split(' ').next()?.split_once('-')?;
        let (start, end) =
            (u64::from_str_radix(start, 16).ok()?, u64::from_str_radix(end, 16).ok()?);
        memory.seek(io::SeekFrom::Start(start)).ok()?;
        drop(io::copy(&mut Read::take(&mut memory, end - start), &mut io::sink()));
    }
    Some(())
}

/// Tells each stage's first time, its second, and the first's page faults where those are known.
fn probe(variant: &Variant, input: &ArcStr) {
    fn twice<T>(stage: &str, call: impl Fn() -> T) -> T {
        let before = page_faults();
        let (result, first) = timed(&call);
        let faults = page_faults().zip(before).map(|(after, before)| after - before);
        drop(result);
        let (result, second) = timed(&call);
        tell_times(stage, &[first, second].iter().copied().chain(faults).collect::<Vec<_>>());
        result
    }
    load_code();
    if let Ok(runner) = twice("parse", || (variant.generate)(input.clone())) {
        if let Ok(answer) = twice("solve", || runner.try_run()) {
            tell("answer", &answer.to_string());
        }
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
