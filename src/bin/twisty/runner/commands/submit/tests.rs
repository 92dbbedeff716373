//! The decisions of `submit`, against a fake site.

use std::sync::Mutex;
use std::{fs, thread};

use pretty_assertions::assert_eq;
use tempfile::TempDir;

use super::candidate::Candidate;
use super::submission::{Status, Submission};
use crate::runner::day::Day;
use crate::runner::inputs::Inputs;
use crate::runner::ledger::guesses::Rejection;
use crate::runner::page::Page;
use crate::runner::reporter::Reporter;
use crate::runner::site::reply::Reply;
use crate::runner::site::{Failure, Site};
use crate::runner::store::Store;
use crate::runner::year::Year;
use crate::shell::exit::Fault;
use crate::shell::files;

const RIGHT: [&str; 2] = ["30", "200"];
const WRONG: Status = Status::Rejected(Rejection::Wrong);
const TOO_HIGH: Status = Status::Rejected(Rejection::TooHigh);

/// A crate's folder, and a site whose input is `10 20`.
struct World {
    folder: TempDir,
    stars: Mutex<usize>,
    requests: Mutex<Vec<String>>,
    /// Makes the next answer fail, and says whether it may have arrived.
    failure: Mutex<Option<bool>>,
}

impl Site for World {
    fn page(&self, _: Day) -> Result<Page, Fault> {
        self.requests.lock().unwrap().push("page".into());
        let (stars, mut page) = (*self.stars.lock().unwrap(), Page::default());
        page.parts = (stars + 1).min(2);
        page.accepted = [0, 1].map(|part| (part < stars).then(|| RIGHT[part].into()));
        Ok(page)
    }

    fn input(&self, _: Day) -> Result<Vec<u8>, Fault> {
        self.requests.lock().unwrap().push("input".into());
        Ok("10 20\n".into())
    }

    fn answer(&self, _: Day, part: u8, answer: &str) -> Result<Reply, Failure> {
        self.requests.lock().unwrap().push(format!("{part}={answer}"));
        if let Some(may_have_arrived) = self.failure.lock().unwrap().take() {
            return Err(Failure { fault: Fault::site("trouble"), may_have_arrived });
        }
        let mut stars = self.stars.lock().unwrap();
        let words = if usize::from(part) != *stars + 1 {
            "You don't seem to be solving the right level."
        } else if answer == RIGHT[*stars] {
            *stars += 1;
            "That's the right answer!"
        } else {
            "That's not the right answer; your answer is too high."
        };
        Ok(Reply::read(&format!("<article><p>{words}</p></article>")).unwrap())
    }

    fn account(&self) -> u64 {
        0
    }
}

impl World {
    fn new(stars: usize, files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files.iter().chain(&[("day1.txt", "10 20")]) {
            files::create(&folder.path().join("input/2020").join(name), text.as_bytes()).unwrap();
        }
        Self { folder, stars: stars.into(), requests: Mutex::default(), failure: Mutex::default() }
    }

    /// The status, or `None` for an error.
    fn attempt(&self, part: Option<u8>, answer: &str, force: bool) -> Option<Status> {
        let year = Year::new(2020, Inputs::at(self.folder.path(), 2020), &Reporter::capturing());
        let store = Store { year: &year, day: Day(1), lists_files: false };
        let mut submission = Submission::new(&store, self, force);
        let part = submission.choose_part(part).ok()?;
        let candidate = Candidate { answer: Some(answer.into()), ..Candidate::default() };
        Some(submission.submit(part, &candidate, |_| Ok(true)).ok()?.status)
    }

    fn submit(&self, answer: &str) -> Status {
        self.attempt(None, answer, false).unwrap()
    }

    fn requests(&self) -> Vec<String> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }

    fn answers(&self) -> String {
        fs::read_to_string(self.folder.path().join("input/2020/day1.toml")).unwrap_or_default()
    }
}

#[test]
fn no_attempt_is_wasted_on_what_is_known() {
    let world = World::new(0, &[]);
    let statuses = ["40", "40", "41", "", "30", "30", "200", "200", "7"].map(|it| world.submit(it));
    let [held, right] = [Status::HeldBack, Status::Right];
    assert_eq!(statuses, [TOO_HIGH, held, held, held, right, held, right, Status::Solved, held]);
    assert_eq!(world.requests(), ["1=40", "1=30", "2=200"]);
    assert_eq!(world.answers(), "part1 = 30\npart2 = 200\n");
}

#[test]
fn a_recorded_answer_is_no_star() {
    let world = World::new(0, &[("day1.toml", "part1 = 700 # mine\n")]);
    assert_eq!([world.submit("700"), world.submit("30")], [TOO_HIGH, Status::Right]);
    assert_eq!(world.requests(), ["page", "1=700", "page", "1=30"]);
    assert_eq!(world.answers(), "part1 = 30 # mine\n");

    let world = World::new(1, &[("day1.toml", "part1 = 30\n")]);
    assert_eq!(world.submit("200"), Status::Right);
    assert_eq!(world.requests(), ["page", "2=200"]);
}

#[test]
fn the_page_decides_after_the_wrong_level() {
    for (stars, part, answer, status) in
        [(1, 1, "30", Status::Solved), (1, 1, "31", WRONG), (0, 2, "200", Status::HeldBack)]
    {
        let world = World::new(stars, &[]);
        assert_eq!(world.attempt(Some(part), answer, false), Some(status));
        assert_eq!(world.answers(), if stars == 1 { "part1 = 30\n" } else { "" });
    }
}

#[test]
fn another_accounts_answers_are_not_stored() {
    let world = World::new(1, &[("day1.txt", "1 2"), ("day1.toml", "part1 = 3\n")]);
    assert_eq!([world.submit("2"), world.submit("2")], [Status::HeldBack; 2]);
    assert_eq!(world.requests(), ["page", "input", "page"]);
    assert_eq!(world.answers(), "part1 = 3\n");
}

#[test]
fn an_answer_whose_reply_was_lost_needs_force_and_a_look_at_the_page() {
    let lose = |may_have_arrived| {
        let world = World::new(0, &[]);
        *world.failure.lock().unwrap() = Some(may_have_arrived);
        assert_eq!(world.attempt(None, "30", false), None);
        world
    };
    let world = lose(true);
    assert_eq!(world.submit("30"), Status::HeldBack);
    assert_eq!(world.attempt(None, "30", true), Some(Status::Right));
    assert_eq!(world.requests(), ["1=30", "page", "page", "1=30"]);

    let world = lose(true);
    *world.stars.lock().unwrap() = 1;
    assert_eq!(world.attempt(Some(1), "30", true), Some(Status::Solved));
    assert_eq!(lose(false).submit("30"), Status::Right);
}

#[test]
fn several_at_once_send_once() {
    let world = World::new(0, &[]);
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| world.attempt(Some(1), "40", true));
        }
    });
    assert_eq!(world.requests().iter().filter(|it| *it == "1=40").count(), 1);
}

#[test]
fn nothing_is_sent_that_cannot_be_written_down() {
    let world = World::new(0, &[("day1.guesses.toml", "")]);
    let path = world.folder.path().join("input/2020/day1.guesses.toml");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_eq!((world.attempt(None, "30", false), world.requests()), (None, Vec::new()));
}

#[test]
fn a_likely_slip_needs_force() {
    let example =
        |text, answers| [("examples/day1/a.txt", text), ("examples/day1/a.toml", answers)];
    for (files, answer, unforced) in [
        (example("10 20\n", ""), "40", Status::HeldBack),
        (example("1", "part1 = 1"), "40.5", Status::HeldBack),
        (example("1", "part1 = '1.5'"), "40.5", TOO_HIGH),
    ] {
        assert_eq!(World::new(0, &files).submit(answer), unforced);
        assert_eq!(World::new(0, &files).attempt(None, answer, true), Some(TOO_HIGH));
    }
    let world = World::new(0, &[("day9.guesses.toml", "wait_until = 99999999999")]);
    assert_eq!(world.attempt(None, "30", true), Some(Status::Wait));
}

#[test]
fn a_replys_message_ends_before_its_links() {
    let reply =
        Reply::read(include_str!("../../../../../../tests/cases/pages/reply.html")).unwrap();
    assert_eq!(reply.message, "That's the right answer! The sledge is lighter now. Day 1 is done!");
}
