//! The process that runs one variant.
//!
//! This file is compiled into `twisty` for the built-in days, and copied into a small crate for
//! anybody else's. So it uses only `std` and `aoc_runner`, and no recent Rust.

use std::borrow::Borrow;
use std::error::Error;
use std::fmt::Display;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};
use std::{env, fs, panic, process, thread};

use aoc_runner::{ArcStr, Runner};

use super::protocol::{FRAME_BYTES, MARK, Task, Topic};

/// A longer answer is a mistake.
const MAX_ANSWER_BYTES: usize = 64 << 20;
/// Calls are timed in batches of at least this long, so that reading the clock does not count.
const BATCH_TIME: Duration = Duration::from_micros(200);
/// A main thread has 1 MiB of stack on Windows and 8 MiB elsewhere, so solvers get a thread with
/// this much. Only the part that they use takes memory.
const STACK_BYTES: usize = 256 << 20;
const HEARTBEAT: Duration = Duration::from_millis(200);

pub type Generated = Result<Box<dyn Runner>, Box<dyn Error>>;
/// A variant's generator, if the crate has that variant.
pub type Found = Option<fn(ArcStr) -> Generated>;

/// A registered solver's id, and its generator.
pub type Variant = (String, fn(ArcStr) -> Generated);

/// Gives `FOUND = None` to each row of the table whose variant the crate does not have.
pub trait Absent {
    const FOUND: Found = None;
}

impl<T> Absent for T {}

/// The variants among a table's rows: day, part, name and what was found.
pub fn present(rows: &[(u8, u8, &'static str, Found)]) -> Vec<Variant> {
    let variant = |&(day, part, name, found): &(u8, u8, &str, Found)| {
        found.map(|generator| (format!("{day}.{part}.{name}"), generator))
    };
    rows.iter().filter_map(variant).collect()
}

/// What it takes to find the user's own line in a panic.
#[derive(Clone, Copy)]
pub struct OwnCode {
    /// The workspace's root.
    pub root: &'static str,
    /// The library's source files, from that root.
    pub files: &'static [&'static str],
    /// The current thread's backtrace, with whole paths. It is empty where Rust is too old for one.
    pub backtrace: fn() -> String,
}

impl OwnCode {
    /// The user's line that led to a panic in `file`, unless that file is the user's own.
    fn caller(&self, file: &str) -> Option<String> {
        let is_own = |file: &Path| self.files.iter().any(|own| file == Path::new(own));
        if is_own(Path::new(file)) {
            return None;
        }
        // A frame's place is a line such as `at /root/src/day1.rs:6:20`. The innermost comes first.
        (self.backtrace)().lines().find_map(|line| {
            let place = Path::new(line.trim().strip_prefix("at ")?).strip_prefix(self.root).ok()?;
            let place = place.to_str()?;
            is_own(Path::new(place.split(':').next()?)).then(|| place.to_owned())
        })
    }
}

/// Does what the command line asks of a worker.
pub fn serve(year: u32, variants: &[Variant], own_code: Option<OwnCode>) -> io::Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let task = Task::parse(&arguments).ok_or(io::ErrorKind::InvalidInput)?;
    let channel = Channel { file: arguments.get(5).cloned() };
    if task == Task::List {
        return list(&channel, year, variants);
    }
    let variant = variants.iter().find(|(id, _)| Some(id) == arguments.get(3));
    let &(_, generator) = variant.ok_or(io::ErrorKind::NotFound)?;
    let input = ArcStr::from(&arguments.get(4).map_or_else(receive, fs::read_to_string)?);
    report_panics(channel.clone(), own_code);
    let work = move || {
        let generate = || generator(input.clone());
        match task {
            Task::Solve(repeat) => solve(&channel, &input, &generate, repeat),
            Task::Sample(time) => sample_both(&channel, generate, time),
            _ => probe(&channel, &generate),
        }
    };
    let asked = env::var("RUST_MIN_STACK").ok().and_then(|bytes| bytes.parse().ok());
    let solver = thread::Builder::new().stack_size(STACK_BYTES.max(asked.unwrap_or(0)));
    solver.name("solver".into()).spawn(work)?.join().map_err(|panic| panic::resume_unwind(panic))
}

fn list(channel: &Channel, year: u32, variants: &[Variant]) -> io::Result<()> {
    channel.send(Topic::Year, year);
    channel.send(Topic::Program, env::current_exe()?.display());
    for (id, _) in variants {
        channel.send(Topic::Variant, id);
    }
    for (name, value) in env::vars_os() {
        if let (Some(name), Some(value)) = (name.to_str(), value.to_str()) {
            channel.send(Topic::Variable, format!("{name}={value}"));
        }
    }
    Ok(())
}

/// Where replies go: to a file, or else to standard error.
#[derive(Clone)]
struct Channel {
    file: Option<String>,
}

impl Channel {
    fn send(&self, topic: Topic, text: impl Display) {
        let reply = format!("{}{text}", char::from(topic as u8));
        let outcome = match &self.file {
            None => write_frames(io::stderr().lock(), &reply),
            Some(path) => {
                fs::File::options().append(true).open(path).and_then(|it| write_frames(it, &reply))
            }
        };
        if outcome.is_err() {
            abandon();
        }
    }

    fn send_times(&self, topic: Topic, times: &[u64]) {
        self.send(topic, times.iter().map(u64::to_string).collect::<Vec<_>>().join(" "));
    }
}

fn write_frames(mut sink: impl Write, reply: &str) -> io::Result<()> {
    const DIGITS: &[u8] = b"0123456789abcdef";
    for piece in reply.as_bytes().chunks(FRAME_BYTES).chain(Some(&[][..])) {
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

/// The input, from the runner's pipe.
fn receive() -> io::Result<String> {
    let beat = || Channel { file: None }.send(Topic::Alive, "");
    beat();
    // If the runner is killed, the only sign is that a write to it fails.
    thread::spawn(move || {
        loop {
            thread::sleep(HEARTBEAT);
            beat();
        }
    });
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).map(|_| text)
}

/// The hook reports the panic, because with `panic = "abort"` nothing runs after it. Only the
/// first panic is reported, as it causes any others. A solver may catch it, and still answer.
fn report_panics(channel: Channel, own_code: Option<OwnCode>) {
    let wants_backtrace = env::var("RUST_BACKTRACE").unwrap_or_else(|_| "0".into()) != "0";
    let (usual_hook, first) = (panic::take_hook(), Once::new());
    panic::set_hook(Box::new(move |panic| {
        first.call_once(|| {
            let mut message = panic.to_string().replacen(":\n", ": ", 1);
            channel.send(Topic::Panicking, "");
            if let Some((own_code, place)) = own_code.zip(panic.location()) {
                if let Some(caller) = own_code.caller(place.file()) {
                    let place = place.to_string();
                    // The standard library's paths start with a long hash.
                    let in_std =
                        place.strip_prefix("/rustc/").and_then(|it| it.split_once("/library/"));
                    let short = in_std.map_or(&*place, |(_, path)| path);
                    message = message.replacen(&place, &format!("{caller}, inside {short}"), 1);
                }
            }
            channel.send(Topic::Panicked, message);
        });
        if wants_backtrace || channel.file.is_some() {
            usual_hook(panic);
        }
    }));
}

fn timed<T>(call: impl FnOnce() -> T) -> (T, u64) {
    let start = Instant::now();
    (call(), start.elapsed().as_nanos() as u64)
}

fn solve(channel: &Channel, input: &ArcStr, generate: &dyn Fn() -> Generated, repeat: Duration) {
    let (runner, generator_time) = match timed(generate) {
        (Ok(runner), time) => (runner, time),
        (Err(error), _) => return channel.send(Topic::GeneratorFailed, format!("{error:#}")),
    };
    let (answer, solver_time) = timed(|| runner.try_run());
    channel.send(Topic::GeneratorTimes, generator_time);
    channel.send(Topic::SolverTimes, solver_time);
    if let Some(bytes) = peak_bytes() {
        channel.send(Topic::PeakBytes, bytes);
    }
    // The macros keep the text itself only where there is no generator's result to keep.
    if Arc::strong_count(Borrow::<Arc<str>>::borrow(input)) > 1 {
        channel.send(Topic::NoGenerator, "");
    }
    if !repeat.is_zero() {
        channel.send_times(Topic::SolverTimes, &sample(repeat, || runner.try_run()));
    }
    match answer.map(|answer| answer.to_string()) {
        Ok(answer) if answer.len() <= MAX_ANSWER_BYTES => channel.send(Topic::Answer, answer),
        Ok(_) => channel.send(Topic::SolverFailed, "the answer is over the limit of 64 MiB"),
        Err(error) => channel.send(Topic::SolverFailed, format!("{error:#}")),
    }
}

fn sample_both(channel: &Channel, generate: impl Fn() -> Generated, time: Duration) {
    if let Ok(runner) = generate() {
        channel.send_times(Topic::GeneratorTimes, &sample(time / 3, generate));
        channel.send_times(Topic::SolverTimes, &sample(time * 2 / 3, || runner.try_run()));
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
fn probe(channel: &Channel, generate: &dyn Fn() -> Generated) {
    fn twice<T>(channel: &Channel, stage: Topic, call: impl Fn() -> T) -> T {
        let before = page_faults();
        let (result, first) = timed(&call);
        let faults = page_faults().zip(before).map(|(after, before)| after - before);
        drop(result);
        let (result, second) = timed(&call);
        channel.send_times(stage, &[first, second]);
        if let Some(faults) = faults {
            channel.send(Topic::PageFaults, faults);
        }
        result
    }
    load_code();
    if let Ok(runner) = twice(channel, Topic::GeneratorTimes, generate) {
        if let Ok(answer) = twice(channel, Topic::SolverTimes, || runner.try_run()) {
            channel.send(Topic::Answer, answer);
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
