//! The process that runs one variant, and both ends of its protocol.
//!
//! This file is compiled into `twisty` for the built-in days, and copied into a small crate for
//! anybody else's. So it uses only `std` and `aoc_runner`, and no recent Rust.
//!
//! - `FLAG list` prints the year, then a line for each variant: its day, part and name.
//! - `FLAG once|repeat DAY PART NAME FILE` reads the input's length and text from standard input,
//!   and writes a [`Report`] to `FILE`. That leaves both output streams to the solver.
//!
//! Standard input stays open while the runner lives. When it closes, the worker ends, so that no
//! way of killing the runner leaves one behind.

use std::error::Error;
use std::hint::black_box;
use std::io::{self, BufRead, Read, Write};
use std::time::{Duration, Instant};
use std::{env, fs, panic, process, thread};

use aoc_runner::{ArcStr, Runner};

/// The first argument of a worker.
pub const FLAG: &str = "--twisty-worker";
/// How long `repeat` spends on the generator, and on the solver. A tenth of each is warm-up.
const PARSE_TIME: Duration = Duration::from_millis(100);
const SOLVE_TIME: Duration = Duration::from_millis(200);
/// Calls are timed in batches of at least this long, so that reading the clock does not count.
const BATCH_TIME: Duration = Duration::from_micros(200);

pub type Generated = Result<Box<dyn Runner>, Box<dyn Error>>;
/// A variant's generator, if the crate has that variant.
pub type Found = Option<fn(ArcStr) -> Generated>;

/// A registered solver.
pub struct Variant {
    day: u8,
    part: u8,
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

/// How a run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Answer,
    GeneratorFailed,
    SolverFailed,
    Panic,
}

/// What a worker leaves behind.
pub struct Report {
    pub ending: Ending,
    /// The answer, or the failure with all its detail.
    pub text: String,
    /// Nanoseconds a call, for each batch of calls.
    pub parse_ns: Vec<u64>,
    pub solve_ns: Vec<u64>,
}

impl Report {
    fn untimed(ending: Ending, text: String) -> Self {
        Self { ending, text, parse_ns: Vec::new(), solve_ns: Vec::new() }
    }

    fn encode(&self) -> String {
        let list = |times: &[u64]| times.iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
        format!(
            "{}\n{}\n{}\n{}",
            self.ending as u8,
            list(&self.parse_ns),
            list(&self.solve_ns),
            self.text
        )
    }

    pub fn decode(encoded: &str) -> Option<Self> {
        let endings =
            [Ending::Answer, Ending::GeneratorFailed, Ending::SolverFailed, Ending::Panic];
        let list = |line: &str| {
            line.split_whitespace().map(|time| time.parse().ok()).collect::<Option<_>>()
        };
        let mut lines = encoded.splitn(4, '\n');
        let ending = *endings.get(lines.next()?.parse::<usize>().ok()?)?;
        let (parse_ns, solve_ns) = (list(lines.next()?)?, list(lines.next()?)?);
        Some(Self { ending, text: lines.next()?.to_owned(), parse_ns, solve_ns })
    }
}

/// Does what the command line asks of a worker.
pub fn serve(year: u32, variants: &[Variant]) -> io::Result<()> {
    let arguments: Vec<_> = env::args_os().skip(2).collect();
    if arguments.len() != 5 {
        let mut out = io::stdout();
        writeln!(out, "{year}")?;
        return variants
            .iter()
            .try_for_each(|it| writeln!(out, "{} {} {}", it.day, it.part, it.name));
    }
    let is_wanted =
        |it: &&Variant| arguments[1..4] == [&*it.day.to_string(), &*it.part.to_string(), it.name];
    let variant = variants.iter().find(is_wanted).ok_or(io::ErrorKind::NotFound)?;
    let input = receive()?;
    report_panics(arguments[4].clone().into());

    let mut report = run_once(variant, &input);
    if arguments[0] == "repeat" && report.ending == Ending::Answer {
        report.parse_ns = sample(PARSE_TIME, || (variant.generate)(input.clone()));
        if let Ok(runner) = (variant.generate)(input) {
            report.solve_ns = sample(SOLVE_TIME, || runner.try_run());
        }
    }
    fs::write(&arguments[4], report.encode())
}

fn receive() -> io::Result<ArcStr> {
    let (mut length, mut text) = (String::new(), String::new());
    io::stdin().lock().read_line(&mut length)?;
    let length = length.trim().parse().map_err(|_| io::ErrorKind::InvalidData)?;
    io::stdin().take(length).read_to_string(&mut text)?;
    thread::spawn(|| {
        let _closed = io::stdin().read(&mut [0]);
        process::exit(1);
    });
    Ok(ArcStr::from(&text))
}

/// The hook writes the report, because with `panic = "abort"` nothing runs after it. The first
/// panic is the cause of any others. A solver that survives one overwrites it with its answer.
fn report_panics(file: std::path::PathBuf) {
    let (usual_hook, first) = (panic::take_hook(), std::sync::Once::new());
    panic::set_hook(Box::new(move |panic| {
        let text = panic.to_string().replacen(":\n", ": ", 1);
        first.call_once(|| drop(fs::write(&file, Report::untimed(Ending::Panic, text).encode())));
        if env::var("RUST_BACKTRACE").is_ok_and(|wanted| wanted != "0") {
            usual_hook(panic);
        }
    }));
}

fn run_once(variant: &Variant, input: &ArcStr) -> Report {
    let start = Instant::now();
    let runner = match (variant.generate)(input.clone()) {
        Ok(runner) => runner,
        Err(error) => return Report::untimed(Ending::GeneratorFailed, format!("{error:#}")),
    };
    let parsed = Instant::now();
    let answer = runner.try_run();
    let solve_ns = vec![parsed.elapsed().as_nanos() as u64];
    let (ending, text) = match answer {
        Ok(answer) => (Ending::Answer, answer.to_string()),
        Err(error) => (Ending::SolverFailed, format!("{error:#}")),
    };
    Report { ending, text, parse_ns: vec![(parsed - start).as_nanos() as u64], solve_ns }
}

fn sample<T>(time: Duration, call: impl Fn() -> T) -> Vec<u64> {
    let (start, mut calls, mut samples) = (Instant::now(), 1, Vec::new());
    while samples.is_empty() || start.elapsed() < time {
        let batch = Instant::now();
        (0..calls).for_each(|_| drop(black_box(call())));
        let took = batch.elapsed();
        if took < BATCH_TIME {
            calls *= 2;
        } else if start.elapsed() > time / 10 {
            samples.push(took.as_nanos() as u64 / calls);
        }
    }
    samples
}
