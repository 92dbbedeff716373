//! Boards and maps that are read from pictures.

use pretty_assertions::assert_eq;

use crate::sandbox::{Ran, Sandbox};

fn cases() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    sandbox.copy_to("tests/cases/pictures", ".");
    sandbox
}

#[test]
fn a_button_below_the_board_is_no_row_of_it() {
    let sandbox = cases();
    let rows = sandbox.twisty("flow convert button-below.png").exits(0).out;
    assert_eq!(rows, "R...R\nG...G\nBY..Y\n....B\nO...O\n");
    sandbox.twisty("flow solve button-below.png").exits(0);
}

#[test]
fn thin_pipes_are_pipes() {
    let ran = cases().twisty("flow hint thin-pipes.png --json").exits(0);
    assert_eq!(ran.fields("status"), ["complete"]);
}

#[test]
fn a_dot_in_every_cell_is_taken_for_a_solution() {
    cases().twisty("flow solve every-cell-a-dot.png").exits(2).tells("looks like a solution");
}

#[test]
#[ignore = "needs TWISTY_DATA"]
fn the_shared_screenshots_are_read_exactly_or_refused() {
    // Each cell as the place where its mark first appears, as the letters are arbitrary.
    let shape = |text: &str| {
        let text = text.trim();
        text.chars()
            .map(|mark| {
                if mark.is_alphabetic() {
                    text.find(mark)
                } else {
                    Some(usize::MAX - mark as usize)
                }
            })
            .collect::<Vec<_>>()
    };
    let sandbox = Sandbox::with(&[]);
    let kinds = [("screenshots", "png"), ("screenshots", "jpg"), ("more-screenshots", "png")];
    for picture in kinds.into_iter().flat_map(|(set, kind)| crate::common::data_files(set, kind)) {
        let ran = sandbox.twisty(&format!("flow convert {}", picture.display()));
        match std::fs::read_to_string(picture.with_extension("txt")) {
            Ok(level) => {
                assert_eq!(shape(&ran.exits(0).out), shape(&level), "{}", picture.display());
            }
            Err(_) => assert_eq!(ran.exits(2).out, ""),
        }
    }
}

#[test]
fn a_drawn_screenshot_gets_a_hint_and_a_solution() {
    const PITCH: f64 = 48.0;
    let (red, green) = ([255, 0, 0], [0, 140, 0]);
    // R...
    // G.G.  R's pipe runs right and then down, into G's way.
    // R...
    let dots = [(0.5, 0.5, red), (0.5, 2.5, red), (0.5, 1.5, green), (2.5, 1.5, green)];
    let picture = image::RgbImage::from_fn(6 * PITCH as u32, 5 * PITCH as u32, |x, y| {
        let [x, y] = [x, y].map(|at| (f64::from(at) + 0.5) / PITCH - 1.0);
        let near = |x_range: [f64; 2], y_range: [f64; 2], reach: f64| {
            (x - x.clamp(x_range[0], x_range[1])).hypot(y - y.clamp(y_range[0], y_range[1])) < reach
        };
        let is_line = [x, y].iter().any(|at| (at - at.round()).abs() < 0.02);
        image::Rgb(match dots.iter().find(|&&(x, y, _)| near([x; 2], [y; 2], 0.35)) {
            Some(&(.., color)) => color,
            None if near([0.5, 1.5], [0.5; 2], 0.17) || near([1.5; 2], [0.5, 1.5], 0.17) => red,
            None if is_line && near([0.0, 4.0], [0.0, 3.0], 0.02) => [120, 96, 62],
            None => [0; 3],
        })
    });
    let sandbox = Sandbox::with(&[]);
    picture.save(sandbox.path("shot.png")).unwrap();
    let ran = sandbox.twisty("flow hint shot.png --json").exits(1);
    assert_eq!(ran.fields("status pair from to"), ["mistake R [1,0] [1,1]"]);
    sandbox.twisty("flow solve shot.png -o solved.svg").exits(0).prints("R──┐\nG─G│\nR──┘");
    assert!(sandbox.read("solved.svg").contains("#008c00"), "the screenshot's own green");
}

#[test]
#[ignore = "needs TWISTY_DATA"]
fn the_shared_screenshots_of_finished_levels_are_complete() {
    let sandbox = Sandbox::with(&[]);
    for picture in crate::common::data_files("played", "jpg") {
        let twisty = |command| sandbox.twisty(&format!("flow {command} {}", picture.display()));
        assert_eq!(twisty("hint --json").exits(0).fields("status"), ["complete"]);
        let rows = twisty("convert").exits(0).out;
        let (height, pairs) = (rows.lines().count(), rows.matches(char::is_alphabetic).count() / 2);
        let name = format!("{}x{height}-{pairs}-pairs.jpg", rows.find('\n').unwrap());
        assert!(picture.ends_with(&name), "{name}");
    }
}

#[test]
fn a_heic_picture_is_to_be_exported() {
    let sandbox = Sandbox::with(&[]);
    for brand in ["heic", "heix", "hevc", "mif1", "msf1"] {
        sandbox.write("shot.heic", format!("\0\0\0\x18ftyp{brand}\0\0\0\0mif1heic"));
        for command in ["flow solve", "route --from 0,0 --to 1,1"] {
            sandbox.twisty(&format!("{command} shot.heic")).exits(2).tells("export it as PNG");
        }
    }
}

/// Routes from the left to the right of a map's top row. Each mark is `scale` pixels wide.
fn route_across(rows: &str, scale: u32, name: &str) -> Ran {
    let rows: Vec<_> = rows.split('/').map(str::as_bytes).collect();
    let [width, height] = [rows[0].len(), rows.len()].map(|marks| marks as u32 * scale);
    let picture = image::RgbImage::from_fn(width, height, |x, y| {
        image::Rgb(match rows[(y / scale) as usize][(x / scale) as usize] {
            b'.' => [255; 3],
            b'Y' => [255, 255, 0],
            b'y' => [255, 255, 200],
            b'c' => [160, 255, 255],
            b'R' => [255, 0, 0],
            b'G' => [0, 255, 0],
            _ => [0; 3],
        })
    });
    let sandbox = Sandbox::with(&[]);
    picture.save(sandbox.path(name)).unwrap();
    sandbox.twisty(&format!("route {name} --moves 4 --from 0,0 --to {},0 --json", width - 1))
}

#[test]
fn a_light_colour_that_may_be_a_wall_is_refused() {
    let sandbox = Sandbox::with(&[]);
    sandbox.copy_to("tests/cases/maps/yellow.png", "yellow.png");
    let ran = sandbox.twisty("route yellow.png --moves 4 --from 0,0 --to 2,0").exits(2);
    ran.tells("pixel at 1,0").tells("a wall, or open").tells("black for a wall");
    for rows in [".Y./.Y./...", ".c./.c./...", "yYy/yYy/yyy", "cYc/cYc/ccc", "RYG/.Y./..."] {
        route_across(rows, 1, "map.png").exits(2).tells("a wall, or open");
        route_across(rows, 9, "map.jpg").exits(2).tells("a wall, or open");
    }
}

#[test]
fn a_light_colour_with_one_reading_is_read() {
    let floors = ["Y#Y/Y#Y/YYY", "y#y/y#y/yyy", "R#G/Y#Y/YYY", "R#G/c#c/ccc"];
    let others = ["Y#Y/.#./...", ".G./.G./...", ".#./.#./.../###/YYY", "R#G/Y#Y/YYY/###/..."];
    for rows in floors.into_iter().chain(others) {
        assert_eq!(route_across(rows, 1, "map.png").exits(0).json()[0]["cost"], 6.0, "{rows}");
        route_across(rows, 9, "map.jpg").exits(0);
    }
}
