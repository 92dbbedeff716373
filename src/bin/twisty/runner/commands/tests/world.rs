//! A checkout, a solver and a fake site with two accounts.
//!
//! The puzzle asks for the sum of the input's numbers, and then for their product.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use clap::Parser;
use tempfile::TempDir;

use crate::runner::commands::{check, submit};
use crate::runner::day::Day;
use crate::runner::inputs::Inputs;
use crate::runner::reporter::Reporter;
use crate::runner::site::token::Token;
use crate::runner::site::{Failure, Site};
use crate::runner::solver::Solver;
use crate::runner::store::Store;
use crate::runner::worker::program::{Execution, Outcome};
use crate::runner::year::Year;
use crate::shell::exit::{Exit, Fault};
use crate::shell::files;

/// Each account's input, and its answers to the two parts.
pub const INPUTS: [&str; 2] = ["10\n20\n", "1\n4\n6\n"];
pub const RIGHT: [[i64; 2]; 2] = [[30, 200], [11, 24]];

/// What can go wrong with an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    NoConnection,
    RequestLost,
    ReplyLost,
    UnknownWords,
    TooSoon,
}

/// A request as the site saw it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Input,
    Page,
    /// `is_judged` is false where the site did not look at it.
    Answer {
        part: u8,
        answer: String,
        is_judged: bool,
        mishap: Option<Mishap>,
    },
}

#[derive(Default)]
pub struct FakeSite {
    pub stars: [usize; 2],
    /// What befalls the next answer.
    pub mishap: Option<Mishap>,
    pub log: Vec<Request>,
}

impl FakeSite {
    fn respond(
        &mut self,
        account: usize,
        path: &str,
        fields: &[String],
    ) -> Result<String, Failure> {
        if path.ends_with("/input") {
            self.log.push(Request::Input);
            return Ok(INPUTS[account].into());
        } else if let [level, answer] = fields {
            let part = level.trim_start_matches("level=").parse().unwrap();
            return self.judge(account, part, answer.trim_start_matches("answer="));
        }
        self.log.push(Request::Page);
        let stars = self.stars[account];
        let part = |(index, title): (usize, &&str)| {
            let answer =
                format!("<p>Your puzzle answer was <code>{}</code>.</p>", RIGHT[account][index]);
            format!(
                "<article><h2>--- {title} ---</h2></article>{}",
                if index < stars { &answer } else { "" }
            )
        };
        Ok(["Day 1: Sums", "Part Two"].iter().enumerate().take(stars + 1).map(part).collect())
    }

    fn judge(&mut self, account: usize, part: u8, answer: &str) -> Result<String, Failure> {
        let (mishap, trouble) = (self.mishap.take(), Fault::site("trouble"));
        let is_seen = matches!(mishap, None | Some(Mishap::ReplyLost | Mishap::UnknownWords));
        let is_judged = is_seen && usize::from(part) == self.stars[account] + 1;
        self.log.push(Request::Answer { part, answer: answer.into(), is_judged, mishap });
        let right = RIGHT[account][usize::from(part) - 1];
        let words = match answer.parse::<f64>().unwrap().total_cmp(&(right as f64)) {
            _ if !is_judged => "You don't seem to be solving the right level.",
            std::cmp::Ordering::Less => "That's not the right answer; your answer is too low.",
            std::cmp::Ordering::Greater => "That's not the right answer; your answer is too high.",
            std::cmp::Ordering::Equal => {
                self.stars[account] += 1;
                "That's the right answer!"
            }
        };
        let words = match mishap {
            None => words,
            Some(Mishap::NoConnection) => return Err(Failure::Refused(trouble)),
            Some(Mishap::RequestLost | Mishap::ReplyLost) => {
                return Err(Failure::Uncertain(trouble));
            }
            Some(Mishap::UnknownWords) => "Noted.",
            Some(Mishap::TooSoon) => "You gave an answer too recently. You have 0s left to wait.",
        };
        Ok(format!("<article><p>{words}</p></article>"))
    }
}

pub struct World {
    folder: TempDir,
    site: Arc<Mutex<FakeSite>>,
    /// Who is logged in, and how many tokens they have had before this one.
    pub account: usize,
    pub renewals: usize,
    /// What the solver adds to each part's answer.
    pub bugs: [i64; 2],
}

/// What a command gave.
pub struct Ran {
    pub exit: Exit,
    pub lines: Vec<serde_json::Value>,
}

impl Ran {
    /// The status of a `submit`, or `error`.
    pub fn status(&self) -> &str {
        self.lines.last().map_or("error", |line| line["status"].as_str().unwrap())
    }
}

fn parse<T: clap::Args>(flags: &str) -> T {
    #[derive(Parser)]
    struct Parsed<T: clap::Args> {
        #[command(flatten)]
        args: T,
    }
    Parsed::parse_from(["twisty"].into_iter().chain(flags.split_whitespace())).args
}

pub fn solve(text: &str, part: u8) -> i64 {
    let numbers = text.lines().map(|line| line.parse::<i64>().unwrap());
    if part == 1 { numbers.sum() } else { numbers.product() }
}

impl World {
    /// The names of `files` start in the year's folder.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let world = Self { folder, site: Arc::default(), account: 0, renewals: 0, bugs: [0; 2] };
        for (name, text) in files {
            world.write(name, text);
        }
        world
    }

    pub fn site(&self) -> MutexGuard<'_, FakeSite> {
        self.site.lock().unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("input/2020").join(name)
    }

    pub fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.path(name)).ok()
    }

    pub fn write(&self, name: &str, text: &str) {
        files::put(&self.path(name), text.as_bytes()).unwrap();
    }

    pub fn fetch(&self, force: bool) -> Ran {
        self.run(|store, site| store.download(site, force))
    }

    pub fn submit(&self, flags: &str) -> Ran {
        self.run(|store, site| submit::submit(&parse(&format!("--yes {flags}")), store, site))
    }

    pub fn check(&self, flags: &str) -> Ran {
        self.run(|store, _| check::check(&parse(flags), std::slice::from_ref(store.year)))
    }

    fn run(&self, command: impl FnOnce(&Store<'_>, &Site) -> Result<(), Fault>) -> Ran {
        let reporter = Reporter::capturing();
        let mut year = Year::new(2020, Inputs::at(self.folder.path(), 2020), &reporter);
        for (part, bug) in (1..).zip(self.bugs) {
            let mut solver = Solver::unwritten(2020, Day(1), part);
            solver.program = Some(Arc::new(move |job, _| {
                let outcome = Outcome::Answer((solve(job.text, part) + bug).to_string());
                Ok(Execution { outcome, ..Execution::default() })
            }));
            year.solvers.push(solver);
        }
        let (fake, account) = (Arc::clone(&self.site), self.account);
        let site = Site {
            year: 2020,
            token: Token::new(&format!("madeup{account}-{}", self.renewals), "a test".into())
                .unwrap(),
            transport: Box::new(move |path, fields| {
                Ok((200, fake.lock().unwrap().respond(account, path, fields)?.into()))
            }),
            pause: Duration::ZERO,
            awaits_unlock: false,
        };
        reporter
            .recover(command(&Store { year: &year, day: Day(1), lists_files: false }, &site))
            .unwrap();
        Ran { exit: reporter.exit(), lines: reporter.captured() }
    }
}
