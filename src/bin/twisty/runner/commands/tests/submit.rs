//! The decisions of `submit`, case by case.

use std::{fs, thread};

use pretty_assertions::assert_eq;

use super::world::{INPUTS, Mishap, Request, World};
use crate::runner::ledger::answers::fingerprint;
use crate::runner::site::reply::Reply;

/// The first account has fetched the day, and then won this many stars in a browser.
fn fetched(stars: usize, files: &[(&str, &str)]) -> World {
    let world = World::with(files);
    world.fetch(false);
    world.site().stars[0] = stars;
    requests(&world);
    world
}

/// The requests since the last look.
fn requests(world: &World) -> Vec<String> {
    let show = |request| match request {
        Request::Input => "input".into(),
        Request::Page => "page".into(),
        Request::Answer { part, answer, .. } => format!("{part}={answer}"),
    };
    world.site().log.drain(..).map(show).collect()
}

/// Submits each of `answers`, which may have flags after it.
fn statuses<const N: usize>(world: &World, answers: [&str; N]) -> [String; N] {
    answers.map(|answer| world.submit(&format!("--answer={answer}")).status().to_owned())
}

#[test]
fn no_attempt_is_wasted_on_what_is_known() {
    let world = fetched(0, &[]);
    assert_eq!(
        statuses(&world, ["40", "40", "41", "", "30"]),
        ["too-high", "held-back", "held-back", "held-back", "right"]
    );
    assert_eq!(
        statuses(&world, ["30", "200", "200", "7"]),
        ["held-back", "right", "solved", "held-back"]
    );
    assert_eq!(requests(&world), ["1=40", "1=30", "page", "2=200"]);
    assert_eq!(world.read("day1.toml").unwrap(), "part1 = 30\npart2 = 200\n");
}

#[test]
fn editing_the_input_forgets_no_verdict() {
    let world = fetched(0, &[]);
    assert_eq!(statuses(&world, ["30", "7000"]), ["right", "too-high"]);
    world.write("day1.txt", "10\n20\n5\n");
    assert_eq!(
        statuses(&world, ["7000", "8000 --force", "200"]),
        ["held-back", "held-back", "right"]
    );
}

#[test]
fn a_recorded_answer_is_no_star() {
    let world = fetched(0, &[("day1.toml", "part1 = 700 # mine\n")]);
    assert_eq!(statuses(&world, ["700", "30"]), ["too-high", "right"]);
    assert_eq!(requests(&world), ["page", "1=700", "page", "1=30", "page"]);
    assert_eq!(world.read("day1.toml").unwrap(), "part1 = 30 # mine\n");

    let world = fetched(1, &[("day1.toml", "part1 = 30\n")]);
    assert_eq!(statuses(&world, ["200"]), ["right"]);
    assert_eq!(requests(&world), ["page", "2=200"]);
}

#[test]
fn another_accounts_star_is_not_ours_while_the_input_is_missing() {
    let theirs = fingerprint(INPUTS[1]);
    for owner in [format!("account = '{theirs}'"), format!("input = '{theirs}'"), String::new()] {
        let guesses = format!("[[accepted]]\npart = 1\nanswer = '11'\n{owner}");
        let world = World::with(&[("day1.guesses.toml", &guesses), ("day1.toml", "part1 = 11")]);
        assert_eq!(statuses(&world, ["11", "30"]), ["too-low", "right"], "{owner}");
    }
}

#[test]
fn the_page_decides_after_the_wrong_level() {
    for (stars, answer, status) in
        [(1, "30 -p 1", "solved"), (1, "31 -p 1", "wrong"), (0, "200 -p 2", "held-back")]
    {
        let world = fetched(stars, &[]);
        assert_eq!(statuses(&world, [answer]), [status]);
        assert_eq!(world.read("day1.toml").as_deref(), (stars == 1).then_some("part1 = 30\n"));
    }
}

#[test]
fn another_accounts_input_keeps_its_answers_until_it_is_replaced() {
    let world = World::with(&[("day1.txt", INPUTS[1]), ("day1.toml", "part1 = 11\n")]);
    world.site().stars[0] = 1;
    assert_eq!([world.submit("").status(), world.submit("").status()], ["held-back"; 2]);
    assert_eq!(requests(&world), ["page", "input"]);
    assert_eq!(world.read("day1.toml").unwrap(), "part1 = 11\n");
    assert_eq!(world.check("").status(), "ok");

    world.fetch(true);
    assert_eq!(world.read(".twisty-local/day1.txt.old1").unwrap(), INPUTS[1]);
    assert_eq!(world.submit("").status(), "right");
    assert_eq!(world.read("day1.toml").unwrap(), "part1 = 30\npart2 = 200\n");
}

#[test]
fn an_answer_that_may_have_arrived_needs_force_and_a_look_at_the_page() {
    let after = |mishap| {
        let world = fetched(0, &[]);
        world.site().mishap = Some(mishap);
        assert_eq!(statuses(&world, ["30"]), ["error"]);
        world
    };
    let world = after(Mishap::RequestLost);
    assert_eq!(statuses(&world, ["30", "30 --force"]), ["held-back", "right"]);
    assert_eq!(requests(&world), ["1=30", "page", "page", "1=30", "page"]);
    for mishap in [Mishap::ReplyLost, Mishap::UnknownWords] {
        assert_eq!(statuses(&after(mishap), ["30 -p 1 --force"]), ["solved"]);
    }
    assert_eq!(statuses(&after(Mishap::NoConnection), ["30"]), ["right"]);
}

#[test]
fn several_at_once_send_once() {
    let world = World::with(&[]);
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| statuses(&world, ["40 --force"]));
        }
    });
    assert_eq!(requests(&world), ["input", "1=40"]);
}

#[test]
fn nothing_is_sent_that_cannot_be_written_down() {
    let world = fetched(0, &[("day1.guesses.toml", "# mine")]);
    let path = world.path("day1.guesses.toml");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_eq!(statuses(&world, ["30"]), ["error"]);
    assert_eq!(requests(&world), [""; 0]);
}

#[test]
fn a_likely_slip_needs_force() {
    let example =
        |text, answers| [("examples/day1/a.txt", text), ("examples/day1/a.toml", answers)];
    for (files, answer, unforced) in [
        (example(INPUTS[0], ""), "40", "held-back"),
        (example("1", "part1 = 1"), "40.5", "held-back"),
        (example("1", "part1 = '1.5'"), "40.5", "too-high"),
    ] {
        assert_eq!(statuses(&fetched(0, &files), [answer]), [unforced]);
        assert_eq!(statuses(&fetched(0, &files), [&format!("{answer} --force")]), ["too-high"]);
    }
    let world = fetched(0, &[("day9.guesses.toml", "wait_until = 99999999999")]);
    assert_eq!(statuses(&world, ["30 --force"]), ["wait"]);
}

#[test]
fn a_failing_case_of_the_daily_input_holds_its_answer_back() {
    let world = fetched(0, &[("day1.toml", "[[case]]\npart1 = 5")]);
    assert_eq!(world.submit("").lines[0]["message"], "an example fails; `submit --force` sends it");
}

#[test]
fn a_replys_message_ends_before_its_links() {
    let reply =
        Reply::read(include_str!("../../../../../../tests/cases/pages/reply.html")).unwrap();
    assert_eq!(reply.message, "That's the right answer! The sledge is lighter now. Day 1 is done!");
}

#[test]
fn a_paste_that_is_cut_short_is_neither_recorded_nor_passed() {
    let world = World::with(&[("day1.txt", "10\n")]);
    assert_eq!(statuses(&world, ["10"]), ["too-low"]);
    assert_eq!(world.check("-p 1").status(), "wrong");
    world.check("--record");
    assert_eq!(world.read("day1.toml"), None);
}
