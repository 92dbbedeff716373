//! `twisty replay`, for scripts and through a real pseudo-terminal.

use std::fs::{self, File};
use std::process::Stdio;

use itertools::Itertools;
use pretty_assertions::assert_eq;

use crate::sandbox::{Ran, Running, Sandbox, TWISTY, library, run};
use crate::terminal::Terminal;

/// At step N the `@` is at N % 10, N / 10 % 3. The input says how many steps there are, and what
/// follows them. `Astray` drops a `#` at 4,1 from step 12 on, and `Short` ends a step early.
const SOLVERS: &str = r#"
use std::io::Write;
fn walk(input: &str, fewer: usize, astray: usize) -> usize {
    let (steps, end) = input.split_once(' ').unwrap_or((input, ""));
    let steps: usize = steps.parse().unwrap();
    for step in 1..=steps - fewer {
        let mut rows = [['.'; 10]; 3];
        if step >= astray { rows[1][4] = '#'; }
        rows[step / 10 % 3][step % 10] = '@';
        eprintln!("Step {step}!");
        rows.iter().for_each(|row| println!("{}", String::from_iter(row)));
        println!();
    }
    match end {
        "panic" => { println!("last words"); panic!("oh no") }
        "hang" => { println!("last words"); loop { std::thread::park() } }
        "flood" => { let frame = "x".repeat(1 << 20); loop { println!("{frame}\n") } }
        "bytes" => std::io::stdout().write_all(b"\x1b]0;t\x07\x1b[?1049l\x1b[31mr\x1b[0m\xff").and(std::io::stdout().write_all(&[astray as u8 | 0xf0, 10])).unwrap(),
        "control" => println!("{}", (astray % 7) as u8 as char),
        "wide" => (0..50).for_each(|y| println!("{:.<200}{y:02}|", format!("|{y:02}"))),
        "emoji" => println!("🟥🟩⬜"),
        _ => {}
    }
    steps
}
#[aoc(day1, part1)] fn first(_: &str) -> u8 { println!("part 1"); 1 }
#[aoc(day1, part2)] fn right(input: &str) -> usize { walk(input, 0, usize::MAX) }
#[aoc(day1, part2, Astray)] fn astray(input: &str) -> usize { walk(input, 0, 12) }
#[aoc(day1, part2, Short)] fn short(input: &str) -> usize { walk(input, 1, usize::MAX) }
"#;

fn walker(name: &str) -> Sandbox {
    Sandbox::with_crate(
        name,
        &[("src/lib.rs", &library(2020, SOLVERS)), ("input/2020/day1.txt", "1")],
    )
}

impl Sandbox {
    fn replay(&self, input: &str, flags: &str) -> Ran {
        self.write("input/2020/day1.txt", input);
        self.twisty(&format!("replay {flags}"))
    }

    fn view(&self, input: &str, flags: &[&str]) -> Terminal {
        // A first build can take longer than the terminal waits.
        self.replay("1", "").exits(0);
        self.write("input/2020/day1.txt", input);
        let target = Self::target();
        let variables = [
            ("CARGO_TARGET_DIR", target.to_str().unwrap()),
            ("CARGO_NET_OFFLINE", "true"),
            ("RUST_BACKTRACE", "1"),
        ];
        Terminal::open(TWISTY, &[&["replay"], flags].concat(), &self.path(""), &variables, "q quit")
    }
}

/// The row and column of each character in reverse video.
fn marked(terminal: &Terminal) -> Vec<(u16, u16)> {
    let is_marked = |&(row, column): &_| terminal.screen().cell(row, column).unwrap().inverse();
    (0..24).cartesian_product(0..80).filter(is_marked).collect()
}

#[test]
fn a_solver_that_prints_nothing_has_no_frames() {
    let sandbox = Sandbox::with(&[]);
    let summary = r#"{"year":2016,"day":13,"part":2,"status":"ok","answer":"124","frames":0,"first_difference":null}"#;
    sandbox.twisty("replay 13 --json").exits(0).prints(summary).tells("printed nothing");
    sandbox.twisty("replay 13 --frame last").exits(2).tells("there is no frame 1");
    sandbox.twisty("replay 13 -o none.gif").exits(2).tells("there is no frame 1");
    assert!(!sandbox.path("none.gif").exists());
    let arguments = ["replay", "13"];
    assert_eq!(Terminal::open(TWISTY, &arguments, &sandbox.path(""), &[], "0 frames").finish(), 0);

    for (flags, cause) in [
        ("13 15", "one day"),
        ("13 --frame 0", "count from 1"),
        ("13 --frame 3-2", "7-20"),
        ("13 -o a.png", ".gif"),
        ("13 --fps 0", "--fps"),
        ("13 --variant Window --variant default --variant Window", "two variants"),
    ] {
        sandbox.twisty(&format!("replay {flags}")).exits(2).tells(cause);
    }
}

#[test]
#[ignore = "builds other crates"]
fn scripts_get_frames_whatever_becomes_of_the_solver() {
    let sandbox = walker("replay-scripts");
    let summary = |ran: Ran| ran.fields("part status answer frames first_difference").join("\n");
    assert_eq!(summary(sandbox.replay("25", "--json").exits(0)), "2 ok 25 25 null");
    assert_eq!(sandbox.replay("25", "-p 1 --frame last").exits(0).out, "part 1\n");
    assert_eq!(
        sandbox.replay("25", "--frame 9-10").exits(0).out,
        "Step 9!\n.........@\n..........\n..........\n\nStep 10!\n..........\n@.........\n..........\n"
    );
    assert_eq!(sandbox.replay("25", "--frame 24-last --json").fields("frame"), ["24", "25"]);
    assert_eq!(sandbox.replay("25", "--frame 25-26").exits(2).tells("no frame 26").out, "");
    let bytes = sandbox.replay("0 bytes", "--frame 1 --color always").exits(0);
    assert_eq!(bytes.out, "\x1b[31mr\x1b[0m\u{fffd}\u{fffd}\n");

    assert_eq!(
        sandbox.replay("3 panic", "--frame last").exits(1).tells("oh no").out,
        "last words\n"
    );
    assert_eq!(summary(sandbox.replay("3 panic", "--json").exits(1)), "2 panic null 4 null");
    assert_eq!(
        summary(sandbox.replay("3 hang", "--json --timeout 1").exits(1)),
        "2 timeout null 4 null"
    );
    sandbox.replay("3 hang", "--frame 2").exits(0).prints("Step 2!");
    assert_eq!(sandbox.replay("0 bytes", "--frame 1 --json").fields("text"), ["r\u{fffd}\u{fffd}"]);
    // Each frame takes 1 MiB, two line ends and an entry in the index.
    let full = sandbox.replay("0 flood", "--json").exits(1).tells("limit of 2 GiB");
    assert_eq!(summary(full), "2 stopped null 2047 null");

    sandbox.twisty("new 2").exits(0);
    sandbox.write("input/2020/day2.txt", "x");
    assert_eq!(
        sandbox.twisty("replay --json").tells("so this is part 1").fields("day part"),
        ["2 1"]
    );
}

#[test]
#[ignore = "builds other crates"]
fn ctrl_c_ends_only_the_solver() {
    let sandbox = walker("replay-interrupted");
    let source = SOLVERS.replace(
        "loop { std::thread::park() }",
        "std::fs::write(\"hangs\", \"\").unwrap(); loop {}",
    );
    sandbox.write("src/lib.rs", library(2020, &source));
    sandbox.write("input/2020/day1.txt", "3 hang");
    let mut command = sandbox.command(TWISTY);
    let mut twisty = command
        .args(["replay", "--frame", "last"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while !sandbox.path("hangs").exists() {
        assert_eq!(twisty.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    run(sandbox.command("sh").args(["-c", &format!("kill -INT {}", twisty.id())]), "").exits(0);
    let output = twisty.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"last words\n"[..]));
}

#[test]
#[ignore = "needs git"]
fn the_first_difference_is_found_between_variants_and_revisions() {
    let sandbox = walker("replay-differences");
    let first = |input, flags: &str, code| {
        sandbox
            .replay(input, &format!("--json {flags}"))
            .exits(code)
            .fields("first_difference")
            .remove(0)
    };
    let [astray, short] = ["Astray", "short"].map(|it| format!("--variant default --variant {it}"));
    assert_eq!([first("11", &astray, 0), first("30", &astray, 1)], ["null", "12"]);
    assert_eq!(first("30", &short, 1), "30");
    sandbox.replay("30", &astray).prints("Frame 12 is the first that differs, at 4,1\n");
    sandbox.replay("30", &format!("{astray} --frame 12")).prints("\n..@.......   ..@.#.....\n");
    sandbox.replay("30", &short).prints("Only default printed frame 30.");
    sandbox.replay("30", &format!("{astray} --frame 2")).exits(1).tells("Frame 12 is the first");
    assert_eq!([first("0 bytes", &astray, 1), first("0 control", &astray, 1)], ["1", "1"]);
    // Nobody knows what they would have printed next.
    assert_eq!(first("3 hang", &format!("{short} --timeout 1"), 1), "null");

    for arguments in
        ["init", "add .", "-c user.name=Test -c user.email=test@example.invalid commit -m First"]
    {
        run(sandbox.command("git").args(arguments.split(' ')), "").exits(0);
    }
    assert_eq!(first("30", "--against HEAD", 0), "null");
    sandbox.write("src/lib.rs", library(2020, &SOLVERS.replace("0, usize::MAX", "0, 20")));
    assert_eq!(first("30", "--against HEAD", 1), "20");
}

#[test]
#[ignore = "builds other crates"]
fn the_viewer_steps_jumps_searches_pans_and_quits() {
    let sandbox = walker("replay-viewer");
    let mut viewer = sandbox.view("300 wide", &[]);
    viewer.wait_for("Frame 1 of 301 ").wait_for("301 frames: 300").wait_for("Step 1!");
    viewer.press("\x1b[C\x1b[C\x1b[C\x1b[D").wait_for("Step 3!");
    assert_eq!(marked(&viewer), [(2, 5), (3, 2), (3, 3)]);
    viewer.press("mlll").wait_for("x,y = 3,0 '@'");
    assert_eq!(marked(&viewer), []);
    viewer.press("250\r").wait_for("Step 250!").press("\x1b[5~").wait_for("Step 150!");
    viewer.press("/77!\r").wait_for("Step 177!").press("n").wait_for("Step 277!");
    viewer.press("n").wait_for("Did not find").press("NN").wait_for("Step 77!");
    viewer.press("295g ").wait_for("Frame 301 ").press("g").wait_for("Step 1!");

    viewer.press("G").wait_for("showing part of 203×50").wait_for("|18.");
    assert!(!viewer.screen().contents().contains("|19"));
    viewer.press("LLLLLJJJJ").wait_for(".49|").wait_for(".31|");
    viewer.press("\x1b[<0;79;3M").wait_for("x,y = 202,31 '|'");
    viewer.resize(210, 60).wait_for("|00.").wait_for(".49|");
    assert_eq!(viewer.press("q").finish(), 0);

    let mut viewer = sandbox.view("0 emoji", &[]);
    viewer.press("\x1b[<0;4;3M").wait_for("x,y = 1,0 '🟩'");
    viewer.resize(0, 0).press("l").wait_for("x,y = 2,0");
    assert_eq!(viewer.resize(2, 2).press("lJ/x\rq").finish(), 0);
}

#[test]
#[ignore = "builds other crates"]
fn the_viewer_opens_while_the_solver_runs_and_outlasts_it() {
    let sandbox = walker("replay-running");
    let mut viewer = sandbox.view("5 hang", &[]);
    viewer.press("G").wait_for("Frame 5 of 5 so far").press("\x03").wait_for("last words");
    assert_eq!(viewer.wait_for("stopped").press("\x03").finish(), 0);
    assert_eq!(sandbox.view("5 hang", &[]).press("q").finish(), 0);
    let mut viewer = sandbox.view("5 panic", &[]);
    assert_eq!(viewer.wait_for("6 frames: panic").wait_for("oh no").press("q").finish(), 1);

    let mut viewer = sandbox.view("0 bytes", &[]);
    assert!(viewer.wait_for("0,0 'r'").screen().alternate_screen());
    assert_eq!(viewer.screen().cell(2, 0).unwrap().fgcolor(), vt100::Color::Idx(1));
    run(sandbox.command("sh").args(["-c", &format!("kill {}", viewer.id())]), "").exits(0);
    assert_ne!(viewer.finish(), 0);
}

#[test]
#[ignore = "builds other crates"]
fn the_viewer_goes_to_the_first_difference_and_marks_it() {
    let sandbox = walker("replay-two");
    let mut viewer = sandbox.view("30", &["--variant", "default", "--variant", "Astray"]);
    viewer.wait_for("Frame 12 of 30 ").wait_for("x,y = 4,1 '.' and '#'");
    assert_eq!(marked(&viewer), [(4, 4), (4, 45)]);
    // At step 14, the `@` covers the difference.
    viewer.press("dd").wait_for("Step 15!");
    assert_eq!(viewer.press("q").finish(), 1);

    let mut viewer = sandbox.view("5 hang", &["--variant", "default", "--variant", "Astray"]);
    assert_eq!(viewer.wait_for("after frame 5.").press("q").finish(), 1);
    assert!(viewer.screen().contents().contains("compared only up to frame 5."));
}

type Picture = Vec<Vec<[u8; 3]>>;

/// Each frame of a GIF as it is shown, and the delays.
fn decode(sandbox: &Sandbox) -> (Vec<Picture>, Vec<u16>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(File::open(sandbox.path("walk.gif")).unwrap()).unwrap();
    let mut shown = vec![vec![[0; 3]; decoder.width().into()]; decoder.height().into()];
    let draw = |frame: gif::Frame| {
        let pixels = shown[frame.top.into()..].iter_mut().flatten().zip(frame.buffer.chunks(4));
        pixels.filter(|(_, new)| new[3] > 0).for_each(|(old, new)| old.copy_from_slice(&new[..3]));
        (shown.clone(), frame.delay)
    };
    decoder.into_iter().map(Result::unwrap).map(draw).unzip()
}

#[test]
#[ignore = "builds other crates"]
fn a_gif_shows_each_mark_in_its_place() {
    let sandbox = walker("replay-gif");
    // The cells are 20 pixels a side, at the bottom. This gives the step that a picture shows, up to 30.
    let step = |picture: &Picture| {
        let color = |cell: usize| picture[picture.len() - 50 + cell / 10 * 20][cell % 10 * 20 + 10];
        let counts = (0..30).map(color).counts();
        (0..30).filter(|&cell| counts[&color(cell)] == 1).exactly_one().unwrap()
    };
    sandbox.replay("25", "-o walk.gif --frame 8-12 --fps 20").exits(0).tells("wrote walk.gif");
    let (pictures, delays) = decode(&sandbox);
    assert_eq!(
        (pictures.iter().map(step).collect_vec(), delays),
        (vec![8, 9, 10, 11, 12], vec![5; 5])
    );

    sandbox.replay("2998", "-o walk.gif").exits(0).tells("1000 of the 2998 frames");
    let every_third = (1..=2998).step_by(3).map(|step| step % 30).collect_vec();
    assert_eq!(decode(&sandbox).0.iter().map(step).collect_vec(), every_third);

    fs::write(sandbox.path("walk.gif"), "mine").unwrap();
    sandbox.replay("3", "-o walk.gif").exits(2).tells("--force");
    assert_eq!(sandbox.read("walk.gif"), "mine");
    sandbox.replay("3", "-o walk.gif --force").exits(0);
}

#[test]
#[ignore = "builds other crates"]
fn run_and_watch_point_to_replay_after_a_long_output() {
    let sandbox = walker("replay-pointers");
    assert!(!sandbox.twisty("run").exits(0).tells("Step 1!").err.contains("replay"));
    sandbox.write("input/2020/day1.txt", "100");
    sandbox.twisty("run").tells("Step 1!").tells("`twisty replay 1 -p 2`");

    sandbox.write("input/2020/day1.txt", "100 hang");
    let watcher = Running::start(sandbox.command(TWISTY).args(["watch", "-p", "2"]));
    let told = watcher.tells("last words");
    let steps = told.lines().filter(|line| line.starts_with("Step")).collect_vec();
    assert!(told.contains("`twisty replay 1 -p 2`") && steps.ends_with(&["Step 100!"]), "{told}");
    assert!(steps.len() < 50, "{told}");
}
