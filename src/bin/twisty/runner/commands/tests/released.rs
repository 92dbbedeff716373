//! What earlier releases stored for one day: a star for part 1, and two bounds for part 2.

use std::fs;
use std::path::Path;

use pretty_assertions::assert_eq;
use walkdir::WalkDir;

use super::world::{Request, World};
use crate::runner::page::Page;
use crate::shell::exit::Exit;

fn stored_by(release: &str) -> World {
    let folder = format!("{}/tests/released/{release}/input/2020", env!("CARGO_MANIFEST_DIR"));
    let world = World::with(&[]);
    for file in WalkDir::new(&folder).into_iter().flatten().filter(|it| it.path().is_file()) {
        let name = file.path().strip_prefix(Path::new(&folder)).unwrap().to_str().unwrap();
        world.write(name, &fs::read_to_string(file.path()).unwrap());
    }
    world.site().stars[0] = 1;
    world
}

#[test]
fn every_verdict_still_counts() {
    for release in ["0f35742", "af33d02"] {
        let mut world = stored_by(release);
        assert_eq!(world.check("").exit, Exit::Success);
        world.bugs = [1, 6801];
        let checked = world.check("").lines;
        let daily = checked.iter().filter(|it| it["input"] == "input/2020/day1.txt");
        assert_eq!(daily.filter(|it| it["status"] == "wrong").count(), 2, "{release}");

        world.write("day1.txt", "10\n20\n1\n");
        for answer in [7000, 8000, 100, 50] {
            let ran = world.submit(&format!("--answer={answer}"));
            assert_eq!(
                (ran.status(), &ran.lines[0]["part"]),
                ("held-back", &2.into()),
                "{release}"
            );
        }
        assert_eq!(world.submit("-p 1 --answer=30").status(), "solved");
        assert!(!world.site().log.iter().any(|it| matches!(it, Request::Answer { .. })));
    }
}

#[test]
fn an_answer_with_no_reply_and_a_saved_page_are_kept() {
    let world = stored_by("af33d02");
    let page = Page::read(&world.read("pages/day1.html").unwrap());
    assert_eq!(page.examples[0].answers, [Some("9".into()), Some("24".into())]);
    assert_eq!(
        world.check("--examples").lines.iter().filter(|it| it["unconfirmed"] == true).count(),
        2
    );
    let message = world.submit("--answer=150").lines[0]["message"].to_string();
    assert!(message.contains("no reply came"), "{message}");
}

#[test]
fn a_guess_for_an_input_that_was_edited_is_never_sent_again() {
    let guess = "[[rejected]]\npart = 1\nanswer = '7'\nstatus = 'too-high'\ninput = 'edited'";
    let world = World::with(&[("day1.guesses.toml", guess)]);
    let status = |flags| world.submit(flags).status().to_owned();
    assert_eq!(["--answer=7 --force", "--answer=30"].map(status), ["held-back"; 2]);
    // The bound may as well be another account's.
    assert_eq!(status("--answer=30 --force"), "right");
}

#[test]
fn a_guess_may_have_a_remark_but_needs_its_status() {
    for (rest, status) in [
        ("status = 'too-high'\nnote = 'off by one'", "held-back"),
        ("stauts = 'too-high'", "error"),
    ] {
        let guess = format!("[[rejected]]\npart = 1\nanswer = '7'\n{rest}");
        let world = World::with(&[("day1.guesses.toml", &guess)]);
        assert_eq!(world.submit("--answer=8").status(), status);
    }
}
