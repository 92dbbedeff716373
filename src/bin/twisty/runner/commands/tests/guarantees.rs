//! Plays random sequences of commands, edits, mishaps and clones. After each step, it holds what
//! Twisty did against what the fake site really saw.

use std::fs;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::world::{INPUTS, Mishap, RIGHT, Ran, Request, World, solve};
use crate::shell::exit::Exit;

#[derive(Clone, Debug)]
enum Step {
    Fetch,
    Submit {
        part: Option<u8>,
        answer: Option<i64>,
        force: bool,
        mishap: Option<Mishap>,
    },
    /// The last `submit` again, with no flags but its answer.
    Repeat,
    Record,
    EditSolver([i64; 2]),
    EditInput,
    /// The account copies its input in by hand, perhaps with a slip.
    PasteInput {
        has_slip: bool,
    },
    DeleteInput,
    RenewToken,
    /// An account takes over what is in git, which may include the input.
    Clone {
        account: usize,
        with_input: bool,
    },
}

/// The usual ways to start a day.
fn opening() -> impl Strategy<Value = Vec<Step>> {
    let submit = Step::Submit { part: None, answer: None, force: false, mishap: None };
    select(vec![
        vec![Step::Fetch],
        vec![Step::PasteInput { has_slip: false }],
        vec![Step::PasteInput { has_slip: true }],
        vec![Step::Fetch, Step::EditSolver([1, 1]), Step::Record],
        vec![Step::Fetch, submit, Step::Clone { account: 1, with_input: false }],
    ])
}

fn step() -> impl Strategy<Value = Step> {
    use Mishap::{NoConnection, ReplyLost, RequestLost, TooSoon, UnknownWords};
    let sometimes = proptest::option::weighted;
    // The right answers of one account lie beyond the bounds that the other one gets.
    let answers = select(vec![5, 11, 12, 24, 25, 29, 30, 31, 200, 7000, 8000]);
    let mishaps = select(vec![NoConnection, RequestLost, ReplyLost, UnknownWords, TooSoon]);
    let flags = (sometimes(0.2, 1..=2_u8), proptest::bool::weighted(0.3));
    let submit = (flags, proptest::option::of(answers), proptest::option::weighted(0.3, mishaps));
    let bug = || select(vec![0, 0, 1, -1, 2]);
    prop_oneof![
        8 => submit.prop_map(|((part, force), answer, mishap)| Step::Submit { part, answer, force, mishap }),
        // As when somebody copies an answer from the files, whoever's they are.
        4 => (0..2_usize, 1..=2_u8).prop_map(|(account, part)| {
            let answer = Some(RIGHT[account][usize::from(part) - 1]);
            Step::Submit { part: Some(part), answer, force: false, mishap: None }
        }),
        3 => Just(Step::Repeat),
        2 => Just(Step::Fetch),
        3 => Just(Step::Record),
        3 => [bug(), bug()].prop_map(Step::EditSolver),
        2 => Just(Step::EditInput),
        1 => any::<bool>().prop_map(|has_slip| Step::PasteInput { has_slip }),
        1 => Just(Step::DeleteInput),
        1 => Just(Step::RenewToken),
        3 => (0..2_usize, any::<bool>()).prop_map(|(account, with_input)| Step::Clone { account, with_input }),
    ]
}

/// An answer that the site may have seen.
struct Attempt {
    account: usize,
    part: u8,
    answer: i64,
    /// Whether Twisty was told the verdict.
    is_answered: bool,
}

struct Model {
    world: World,
    attempts: Vec<Attempt>,
    last_answer: Option<i64>,
    /// Whose input the file holds, perhaps edited.
    input_of: usize,
    /// Whether this checkout has asked the site for the input, and so can know whose it is.
    is_logged_in: bool,
}

impl Model {
    /// Whether the site has told this account that an answer is wrong, or lies past a bound.
    fn is_ruled_out(&self, account: usize, part: u8, answer: i64) -> bool {
        let right = RIGHT[account][usize::from(part) - 1];
        let mut told = self.attempts.iter().filter(|it| it.is_answered);
        told.any(|it| {
            let is_past = right < it.answer && it.answer <= answer
                || answer <= it.answer && it.answer < right;
            (it.account, it.part) == (account, part) && is_past
        })
    }

    fn may_have_arrived(&self, part: u8, answer: i64) -> bool {
        let key = (self.world.account, part, answer);
        self.attempts.iter().any(|it| !it.is_answered && (it.account, it.part, it.answer) == key)
    }

    fn submit(&mut self, flags: &str, mishap: Option<Mishap>) -> Ran {
        self.world.site().mishap = mishap;
        self.world.site().log.clear();
        let (ran, account) = (self.world.submit(flags), self.world.account);
        let log = self.world.site().log.clone();
        self.is_logged_in |= log.contains(&Request::Input);
        for (index, request) in log.iter().enumerate() {
            let &Request::Answer { part, ref answer, is_judged, mishap } = request else {
                continue;
            };
            let answer = answer.parse().unwrap();
            assert!(!self.is_ruled_out(account, part, answer), "an attempt is wasted on {answer}");
            let is_insisted_on = flags.contains("--force") && log[..index].contains(&Request::Page);
            assert!(
                is_insisted_on || !self.may_have_arrived(part, answer),
                "{answer} is sent again"
            );
            let is_answered = is_judged && mishap.is_none();
            let is_lost =
                mishap.is_some_and(|it| ![Mishap::NoConnection, Mishap::TooSoon].contains(&it));
            if is_answered || is_lost {
                self.attempts.push(Attempt { account, part, answer, is_answered });
            }
        }
        if let ("right" | "solved", Some(line)) = (ran.status(), ran.lines.last()) {
            let index = line["part"].as_u64().unwrap() as usize - 1;
            let is_true = index < self.world.site().stars[account]
                && line["answer"] == RIGHT[account][index].to_string().as_str();
            assert!(is_true, "a false star: {line}");
        }
        ran
    }

    fn check(&self, flags: &str) {
        let (ran, Some(text)) = (self.world.check(flags), self.world.read("day1.txt")) else {
            return;
        };
        let (account, is_exact) = (self.input_of, text == INPUTS[self.input_of]);
        if !(is_exact || self.is_logged_in && account == self.world.account) {
            return;
        }
        for line in &ran.lines {
            let (part, expected) =
                (line["part"].as_u64().unwrap() as u8, line["expected"].as_str());
            let is_hopeless = |it: &str| self.is_ruled_out(account, part, it.parse().unwrap());
            assert!(!expected.is_some_and(is_hopeless), "a dead end: {line}");
        }
        for (part, bug) in (1..).zip(self.world.bugs) {
            let (answer, right) = (solve(&text, part) + bug, RIGHT[account][usize::from(part) - 1]);
            let won = |it: &Attempt| {
                it.is_answered && (it.account, it.part, it.answer) == (account, part, right)
            };
            let is_outranked = is_exact && answer != right && self.attempts.iter().any(won);
            if is_outranked || self.is_ruled_out(account, part, answer) {
                let has_failed =
                    ran.lines.iter().any(|it| it["part"] == part && it["status"] == "wrong");
                assert!(has_failed && ran.exit == Exit::Failed, "a false pass in part {part}");
            }
        }
    }

    fn play(&mut self, step: &Step) {
        let (text, world) = (self.world.read("day1.txt"), &mut self.world);
        let flag = |name: &str, value: Option<i64>| {
            value.map_or(String::new(), |it| format!("--{name}={it} "))
        };
        match *step {
            Step::Fetch => {
                assert_eq!(world.fetch(false).exit, Exit::Success);
                if text.is_none() {
                    (self.input_of, self.is_logged_in) = (world.account, true);
                }
            }
            Step::Submit { part, answer, force, mishap } => {
                self.last_answer = answer;
                let flags = flag("part", part.map(i64::from)) + &flag("answer", answer);
                self.submit(&(flags + if force { "--force" } else { "" }), mishap);
            }
            Step::Repeat => drop(self.submit(&flag("answer", self.last_answer), None)),
            Step::Record => self.check("--record"),
            Step::EditSolver(bugs) => world.bugs = bugs,
            Step::EditInput => drop(text.map(|text| world.write("day1.txt", &(text + "2\n")))),
            Step::PasteInput { has_slip } => {
                self.input_of = world.account;
                world.write(
                    "day1.txt",
                    &format!("{}{}", if has_slip { "1\n" } else { "" }, INPUTS[world.account]),
                );
            }
            Step::DeleteInput => drop(fs::remove_file(world.path("day1.txt"))),
            Step::RenewToken => world.renewals += 1,
            Step::Clone { account, with_input } => {
                for name in [".twisty-local", "pages"] {
                    _ = fs::remove_dir_all(world.path(name));
                }
                _ = (!with_input).then(|| fs::remove_file(world.path("day1.txt")));
                (world.account, self.is_logged_in) = (account, false);
            }
        }
    }

    /// From any state, a right solver gets both stars, and then passes.
    fn finish(&mut self) {
        let account = self.world.account;
        self.world.bugs = [0; 2];
        if self.world.read("day1.txt").as_deref() != Some(INPUTS[account]) {
            self.world.fetch(true);
        }
        for (part, answer) in (1..).zip(RIGHT[account]) {
            let force = if self.may_have_arrived(part, answer) { "--force" } else { "" };
            let ran = self.submit(&format!("--part={part} {force}"), None);
            assert_eq!(ran.exit, Exit::Success, "a dead end: {:?}", ran.lines);
            let checked = self.world.check(&format!("--part={part}"));
            let is_passed = checked.exit == Exit::Success && checked.status() == "ok";
            assert!(is_passed, "a dead end after the star: {:?}", checked.lines);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        // Each case writes many files, which is slow on Windows.
        cases: if cfg!(windows) { 16 } else { 128 },
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_wasted_attempt_false_star_dead_end_or_false_pass(
        opening in opening(),
        steps in prop::collection::vec(step(), 0..20),
    ) {
        let mut model = Model { world: World::with(&[]), attempts: Vec::new(), last_answer: None, input_of: 0, is_logged_in: false };
        for step in opening.iter().chain(&steps) {
            model.play(step);
            model.check("");
        }
        model.finish();
    }
}
