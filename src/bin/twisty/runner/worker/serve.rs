//! The process that runs one variant.
//!
//! This file is compiled into `twisty` for the built-in days, and copied into a small crate for
//! anybody else's. So it uses only `std` and `aoc_runner`, and no recent Rust.

use std::error::Error;
use std::io::{self, Read, Seek, Write};
use std::sync::Once;
use std::time::{Duration, Instant};
use std::{env, fs, panic, process, thread};

use aoc_runner::{ArcStr, Runner};

use super::protocol::{FRAME_BYTES, MARK, Reply, Request};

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

/// Gives `FOUND = None` to each row of the table whose variant the crate does not have.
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
    let arguments: Vec<_> = env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let find = |id: &str| variants.iter().find(|it| it.id() == id).ok_or(io::ErrorKind::NotFound);
    let pipe = Channel::StandardError;
    match Request::parse(&arguments).ok_or(io::ErrorKind::InvalidInput)? {
        Request::List => list(&pipe, year, variants)?,
        Request::Solve { id, repeat } => solve(&pipe, find(id)?, &receive()?, repeat),
        Request::SolveFile { id, repeat, input, replies } => {
            let file = Channel::File(replies.into());
            report_panics(file.clone(), true);
            solve(&file, find(id)?, &ArcStr::from(&fs::read_to_string(input)?), repeat);
        }
        Request::Sample { id, time } => sample_both(&pipe, find(id)?, &receive()?, time),
        Request::Probe { id } => probe(&pipe, find(id)?, &receive()?),
    }
    Ok(())
}

impl Variant {
    fn id(&self) -> String {
        format!("{}.{}.{}", self.day, self.part, self.name)
    }
}

fn list(channel: &Channel, year: u32, variants: &[Variant]) -> io::Result<()> {
    channel.send(&Reply::Year(year));
    channel.send(&Reply::Program(env::current_exe()?.to_string_lossy().into()));
    for variant in variants {
        channel.send(&Reply::Variant(variant.id()));
    }
    for (name, value) in env::vars_os() {
        if let (Some(name), Some(value)) = (name.to_str(), value.to_str()) {
            channel.send(&Reply::Variable(format!("{name}={value}")));
        }
    }
    Ok(())
}

/// Where replies go.
#[derive(Clone)]
enum Channel {
    StandardError,
    File(String),
}

impl Channel {
    fn send(&self, reply: &Reply) {
        let outcome = match self {
            Self::StandardError => write_frames(io::stderr().lock(), reply),
            Self::File(path) => {
                fs::File::options().append(true).open(path).and_then(|it| write_frames(it, reply))
            }
        };
        if outcome.is_err() {
            abandon();
        }
    }
}

fn write_frames(mut sink: impl Write, reply: &Reply) -> io::Result<()> {
    const DIGITS: &[u8] = b"0123456789abcdef";
    for piece in reply.encode().as_bytes().chunks(FRAME_BYTES).chain(Some(&[][..])) {
        let mut frame = MARK.to_vec();
        for &byte in piece {
            frame.extend([DIGITS[usize::from(byte >> 4)], DIGITS[usize::from(byte & 15)]]);
        }
        frame.push(b'\n');
        sink.write_all(&frame)?;
    }
    Ok(())
}

/// Ends this process and the solver's children, because the runner was killed and cannot.
fn abandon() -> ! {
    if cfg!(unix) {
        let group = format!("kill -s KILL -- -{}", process::id());
        drop(process::Command::new("sh").args(["-c", &group]).output());
    }
    process::exit(1)
}

fn receive() -> io::Result<ArcStr> {
    Channel::StandardError.send(&Reply::Alive);
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    // If the runner is killed, the only sign is that a write to it fails.
    thread::spawn(|| {
        loop {
            thread::sleep(HEARTBEAT);
            Channel::StandardError.send(&Reply::Alive);
        }
    });
    let wants_backtrace = env::var("RUST_BACKTRACE").unwrap_or_else(|_| "0".into()) != "0";
    report_panics(Channel::StandardError, wants_backtrace);
    Ok(ArcStr::from(&text))
}

/// The hook reports the panic, because with `panic = "abort"` nothing runs after it. Only the
/// first panic is reported, as it causes any others. A solver may catch it, and still answer.
fn report_panics(channel: Channel, prints_too: bool) {
    let (usual_hook, first) = (panic::take_hook(), Once::new());
    panic::set_hook(Box::new(move |panic| {
        first.call_once(|| {
            channel.send(&Reply::Panicked(panic.to_string().replacen(":\n", ": ", 1)));
        });
        if prints_too {
            usual_hook(panic);
        }
    }));
}

fn timed<T>(call: impl FnOnce() -> T) -> (T, u64) {
    let start = Instant::now();
    (call(), start.elapsed().as_nanos() as u64)
}

fn solve(channel: &Channel, variant: &Variant, input: &ArcStr, repeat: Duration) {
    let (runner, generator_time) = match timed(|| (variant.generate)(input.clone())) {
        (Ok(runner), time) => (runner, time),
        (Err(error), _) => return channel.send(&Reply::GeneratorFailed(format!("{error:#}"))),
    };
    let (answer, solver_time) = timed(|| runner.try_run());
    channel.send(&Reply::GeneratorTimes(vec![generator_time]));
    channel.send(&Reply::SolverTimes(vec![solver_time]));
    if let Some(bytes) = peak_bytes() {
        channel.send(&Reply::PeakBytes(bytes));
    }
    if !repeat.is_zero() {
        channel.send(&Reply::SolverTimes(sample(repeat, || runner.try_run())));
    }
    channel.send(&match answer.map(|answer| answer.to_string()) {
        Ok(answer) if answer.len() <= MAX_ANSWER_BYTES => Reply::Answer(answer),
        Ok(_) => Reply::SolverFailed("the answer is over the limit of 64 MiB".into()),
        Err(error) => Reply::SolverFailed(format!("{error:#}")),
    });
}

fn sample_both(channel: &Channel, variant: &Variant, input: &ArcStr, time: Duration) {
    let generate = || (variant.generate)(input.clone());
    if let Ok(runner) = generate() {
        channel.send(&Reply::GeneratorTimes(sample(time / 3, generate)));
        channel.send(&Reply::SolverTimes(sample(time * 2 / 3, || runner.try_run())));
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

/// Reports each stage's first time, its second, and the first's page faults where those are known.
fn probe(channel: &Channel, variant: &Variant, input: &ArcStr) {
    fn twice<T>(channel: &Channel, times: fn(Vec<u64>) -> Reply, call: impl Fn() -> T) -> T {
        let before = page_faults();
        let (result, first) = timed(&call);
        let faults = page_faults().zip(before).map(|(after, before)| after - before);
        drop(result);
        let (result, second) = timed(&call);
        channel.send(&times(vec![first, second]));
        if let Some(faults) = faults {
            channel.send(&Reply::PageFaults(faults));
        }
        result
    }
    load_code();
    if let Ok(runner) = twice(channel, Reply::GeneratorTimes, || (variant.generate)(input.clone()))
    {
        if let Ok(answer) = twice(channel, Reply::SolverTimes, || runner.try_run()) {
            channel.send(&Reply::Answer(answer.to_string()));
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
