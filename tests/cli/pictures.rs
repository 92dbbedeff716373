//! `twisty show`. Run with `SNAPSHOTS=overwrite` to accept a changed picture.

use std::path::Path;

use pretty_assertions::assert_eq;
use snapbox::data::DataFormat;
use snapbox::{Assert, Data};

use crate::sandbox::{CHECKOUT, Sandbox, TWISTY, run};

fn sandbox() -> Sandbox {
    Sandbox::with(&[
        ("13.txt", "10\ntarget 7,4"),
        ("14.txt", "R...\nA.A.\nR..."),
        ("15.txt", "S...#...\n..#.#.#.\n..#...#.\n.......E"),
    ])
}

#[test]
fn small_pictures_are_as_they_were() {
    let sandbox = sandbox();
    let snapshot = |name: String, actual: String| {
        let expected = Data::read_from(
            &Path::new(CHECKOUT).join("tests/cli/snapshots").join(name),
            Some(DataFormat::Text),
        );
        Assert::new().action_env("SNAPSHOTS").eq(actual, expected.raw());
    };
    for (name, arguments) in [
        ("maze", "13 -i 13.txt --size 10x7"),
        ("pipes", "14 -i 14.txt"),
        ("wave", "14 -i 14.txt -p 1 --pair R"),
        ("route", "15 -i 15.txt --variant Jps"),
    ] {
        snapshot(format!("{name}.txt"), sandbox.twisty(&format!("show {arguments}")).exits(0).out);
        snapshot(
            format!("{name}.ansi"),
            sandbox.twisty(&format!("show {arguments} --color always")).out.replace('\u{1b}', "␛"),
        );
        sandbox.twisty(&format!("show {arguments} -o picture.svg")).exits(0);
        snapshot(format!("{name}.svg"), sandbox.read("picture.svg"));
    }
}

#[test]
fn a_large_map_fits_the_terminal_and_a_small_file() {
    let row = |y: usize| {
        (0..1024).map(|x| if (x * 7 + y * 13) % 29 == 1 { '#' } else { '.' }).collect::<String>()
            + "\n"
    };
    let sandbox = Sandbox::with(&[(
        "big.txt",
        &((0..1024).map(row).collect::<String>() + "0,0 -> 1023,700"),
    )]);
    let shown =
        run(sandbox.command(TWISTY).args(["show", "15", "-i", "big.txt"]).env("LINES", "24"), "")
            .exits(0)
            .out;
    assert!(
        shown.lines().count() < 24 && shown.lines().all(|line| line.chars().count() <= 80),
        "{shown}"
    );
    assert!(shown.matches('*').count() > 30);

    sandbox.twisty("route big.txt -o big.svg").exits(0);
    assert!(sandbox.read("big.svg").matches('<').count() < 50);
    sandbox.twisty("route big.txt -o big.png").exits(0);
    assert_eq!(image::open(sandbox.path("big.png")).unwrap().width(), 1024 + 2 * 20);
}

/// The places and colours are those in the snapshot `pipes.svg`.
#[test]
fn a_png_shows_what_the_svg_does() {
    let sandbox = sandbox();
    sandbox.twisty("show 14 -i 14.txt -o pipes.png").exits(0);
    let picture = image::open(sandbox.path("pipes.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (264, 240));
    let (red, floor) = ([0xf5, 0x3e, 0x3e], [0x16, 0x1b, 0x26]);
    for (what, x, y, color) in [
        ("the margin", 5, 100, [0x0d, 0x10, 0x17]),
        ("a pipe", 216, 136, red),
        ("outside its rounded corner", 225, 71, floor),
        ("the edge of a dot", 30, 80, red),
        ("outside that dot", 29, 61, floor),
    ] {
        assert_eq!(picture[(x, y)].0, color, "{what}");
    }
    let has_white = |y: u32| (41..56).any(|x| picture[(x, y)].0 == [255; 3]);
    assert_eq!([66, 76, 84, 94].map(has_white), [false, true, true, false], "the dot's letter");
}

#[test]
fn an_unreachable_target_is_still_drawn() {
    Sandbox::with(&[("a.txt", "26")])
        .twisty("show 13 -i a.txt")
        .exits(1)
        .prints("###")
        .tells("cannot be reached");
}

#[test]
#[cfg(unix)] // Windows forbids this file name.
fn a_file_name_stays_text() {
    let sandbox = Sandbox::with(&[("<b>&\u{1b}[2J", "AA")]);
    assert!(
        !sandbox
            .twisty("show 14 -i <b>&\u{1b}[2J --color always")
            .exits(0)
            .out
            .contains("\u{1b}[2J")
    );
    sandbox.twisty("show 14 -i <b>&\u{1b}[2J -o a.svg").exits(0);
    assert!(sandbox.read("a.svg").contains("<title>&lt;b&gt;&amp;\u{fffd}[2J"));
}

#[test]
fn only_our_own_pictures_are_replaced_unasked() {
    let sandbox = Sandbox::with(&[("photo.png", "a holiday")]);
    sandbox.twisty("show 13 -o photo.png").exits(2).tells("--force");
    assert_eq!(sandbox.read("photo.png"), "a holiday");
    sandbox.twisty("show 13 -o photo.png --force").exits(0);
    sandbox.twisty("show 14 -o photo.png").exits(0);
}
