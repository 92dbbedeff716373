//! `fetch`, `watch` and `submit`, with the real `curl` and a stand-in for the site.

use itertools::Itertools;
use pretty_assertions::assert_eq;

use crate::sandbox::{Running, Sandbox, TWISTY, library, manifest, run};
use crate::stand_in::{Response, StandIn, TOKEN, page, says};

fn empty_crate() -> Sandbox {
    Sandbox::with_crate("morning", &[("src/lib.rs", &library(2020, ""))])
}

fn solution(sum: &str) -> String {
    format!(
        "fn numbers(text: &str) -> impl Iterator<Item = u32> + '_ {{ text.lines().flat_map(str::parse) }}
        #[aoc(day1, part1)] fn sum(text: &str) -> u32 {{
            assert!(std::env::var(\"AOC_SESSION\").is_err());
            {sum}
        }}
        #[aoc(day1, part2)] fn product(text: &str) -> u32 {{ numbers(text).product() }}"
    )
}

#[test]
#[ignore = "needs curl and git"]
fn a_morning_ends_with_two_stars() {
    let mut accepted = Vec::new();
    let site = StandIn::start(move |request| match request.split_once(' ').unwrap().1 {
        "/2020/day/1" => Response::Status(200, page(&accepted)),
        "/2020/day/1/input" => Response::Status(200, "10\r\n20\n".into()),
        "/2020/day/1/answer level=1&answer=30" | "/2020/day/1/answer level=2&answer=200" => {
            accepted.push(["30", "200"][accepted.len()]);
            says("That's the right answer!  \u{1b}[2JWell done.")
        }
        _ => says("That's not the right answer;  your answer is too high."),
    });
    let sandbox = empty_crate();
    run(sandbox.command("git").arg("init"), "").exits(0);
    let twisty = |arguments| site.twisty(&sandbox, arguments);
    twisty("new --fetch").exits(0).prints("part1 = 9").tells("git would publish");
    assert_eq!(sandbox.read("input/2020/day1.txt"), "10\r\n20\n");
    assert_eq!(site.requests(), ["GET /2020/day/1/input", "GET /2020/day/1"]);

    sandbox.write("src/day1.rs", solution("numbers(text).sum::<u32>() + 1"));
    twisty("submit --yes").exits(1).prints("an example fails").tells("expected 9");
    sandbox.write(
        "src/day1.rs",
        solution("numbers(text).count() as u32 * numbers(text).nth(1).unwrap()"),
    );
    twisty("submit").exits(2).tells("--yes sends 40");
    assert_eq!(twisty("submit --yes --json").exits(1).fields("answer status"), ["40 too-high"]);
    for command in ["submit --yes --json", "submit --yes --json --force --answer 41"] {
        assert_eq!(twisty(command).exits(1).fields("status"), ["held-back"]);
    }
    twisty("run -p 1").tells("40 was rejected before");
    assert_eq!(site.requests(), ["POST /2020/day/1/answer level=1&answer=40"]);

    sandbox.write("src/day1.rs", solution("numbers(text).sum()"));
    assert!(!twisty("submit --yes").exits(0).prints("part2 = 24").out.contains('\u{1b}'));
    twisty("submit --yes --answer 30").exits(1).prints("the answer to part 1");
    assert_eq!(
        twisty("submit --yes --json").exits(0).fields("part answer status"),
        ["2 200 right"]
    );
    assert_eq!(sandbox.read("input/2020/day1.toml"), "part1 = 30\npart2 = 200\n");
    site.requests();
    twisty("submit --yes").exits(0).prints("solved");
    assert!(!twisty("fetch").exits(0).err.contains("git"));
    assert_eq!(site.requests(), ["GET /2020/day/1"]);
    twisty("check").exits(0).prints("4 passed");
}

#[test]
#[ignore = "needs curl"]
fn each_reply_to_an_answer_has_its_status() {
    for (words, code, first, second) in [
        ("That's the right answer!", 0, "right", "held-back"),
        (
            "That's not the right answer.  It is the right answer for someone else.",
            1,
            "wrong",
            "wrong",
        ),
        (
            "That's not the right answer; your answer is too low.  Please wait one minute.",
            1,
            "too-low",
            "wait",
        ),
        ("That's not the right answer.  Now please wait 5 minutes.", 1, "wrong", "wait"),
        ("You gave an answer too recently.  You have 3m 30s left to wait.", 1, "wait", "wait"),
        ("You gave an answer too recently.  You have 30s left to wait.", 1, "wait", "wait"),
        ("You don't seem to be solving the right level.", 0, "solved", "solved"),
    ] {
        let (site, sandbox) = (StandIn::always(says(words)), empty_crate());
        let submit = |answer| {
            site.twisty(&sandbox, &format!("submit 1 -p 1 --yes --json --answer {answer}"))
        };
        assert_eq!(submit("a&\"b\\").exits(code).fields("status"), [first], "{words}");
        assert_eq!(
            site.requests()[0].to_lowercase(),
            "post /2020/day/1/answer level=1&answer=a%26%22b%5c"
        );
        assert_eq!(submit("8").fields("status"), [second], "{words}");
        assert_eq!(site.requests().is_empty(), ["wait", "held-back"].contains(&second));
    }
}

#[test]
#[ignore = "needs curl"]
fn a_failed_request_is_made_once_and_stores_nothing() {
    let status = |code, body: &str| Response::Status(code, body.into());
    for (response, cause) in [
        (status(404, "Not yet"), "not unlocked"),
        (status(400, "Please log in"), "the variable AOC_SESSION has expired"),
        (status(302, ""), "has expired"),
        (status(500, "Oops"), "malformed"),
        (status(200, "<html>Back soon</html>"), "the site"),
        (status(200, &"1".repeat(5 << 20)), "over the limit"),
        (Response::Dropped, "no reply"),
        (Response::Never, "timed out"),
    ] {
        let (site, sandbox) = (StandIn::always(response), empty_crate());
        for command in ["fetch 1 --timeout 1", "submit 1 --yes --answer 7 --timeout 1"] {
            site.twisty(&sandbox, command).exits(2).tells(cause);
            assert_eq!(site.requests().len(), 1);
        }
        assert!(!sandbox.path("input").exists());
    }
    let logged_out = page(&[]) + "<a href=\"/2020/auth/login\">[Log In]</a>";
    let sandbox = empty_crate();
    sandbox.write("input/2020/day1.txt", "1");
    StandIn::always(status(200, &logged_out))
        .twisty(&sandbox, "fetch 1")
        .exits(2)
        .tells("has expired");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs curl"]
fn the_token_is_found_where_other_tools_keep_it() {
    let site = StandIn::always(Response::Status(400, "Please log in".into()));
    let sandbox = empty_crate();
    let fetch = || run(&mut site.command(&sandbox, "fetch 1"), "").exits(2);
    fetch().tells("there is no token");
    let utf16 = format!("\u{feff}session={TOKEN}\r\n")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect_vec();
    for (place, bytes) in [
        (".config/aocd/token", TOKEN.into()),
        (".config/adventofcode.session", format!("{TOKEN}\n").into()),
        (".adventofcode.session", utf16),
        (".config/cargo-aoc/credentials.toml", format!("session = \"{TOKEN}\"").into()),
    ] {
        sandbox.write(&format!("home/{place}"), bytes);
        fetch().tells(&format!("{place} has expired"));
    }
    assert_eq!(site.requests().len(), 4);

    // Nothing is asked before the unlock.
    sandbox.write("src/lib.rs", library(2999, ""));
    fetch().tells("unlocks in");
    assert_eq!(site.requests().len(), 0);
}

#[test]
fn a_saved_page_needs_no_token_and_replaces_nothing() {
    let sandbox = empty_crate();
    sandbox.write("page.html", page(&["30"]));
    sandbox.twisty("fetch 2 --page page.html").exits(2).tells("this is day 1 of 2020");
    sandbox.write("input/2020/examples/day1/sample.txt", "mine");
    sandbox.twisty("fetch --page page.html").exits(0).prints("kept");
    assert!(!sandbox.path("input/2020/examples/day1/sample.toml").exists());
    assert_eq!(sandbox.read("input/2020/day1.toml"), "part1 = 30\n");

    sandbox.write("input/2020/examples/day1/sample.txt", "");
    sandbox.twisty("fetch --page page.html").exits(0);
    assert_eq!(sandbox.read("input/2020/examples/day1/sample.toml"), "part1 = 9\npart2 = 24\n");
}

#[test]
#[ignore = "builds other crates"]
fn an_overflow_is_caught_by_run_watch_and_submit() {
    let (site, sandbox) = (StandIn::always(Response::Dropped), Sandbox::with_case("overflow"));
    sandbox.twisty("run").exits(0);
    sandbox.twisty("run --checked").exits(1).tells("lib.rs:3:").tells("overflow");
    site.twisty(&sandbox, "submit --yes").exits(1).prints("the checked build panics");
    assert_eq!(site.requests().len(), 0);

    let watcher = Running::start(sandbox.command(TWISTY).args(["watch", "--json"]));
    assert_eq!(watcher.next("status"), "panic");
    sandbox.write("src/lib.rs", sandbox.read("src/lib.rs").replace("u32", "u64"));
    assert_eq!(watcher.next("answer"), "11300000000");
}

#[test]
#[ignore = "builds other crates"]
fn examples_bring_their_own_parameters() {
    let days = r##"fn unused() {}
        #[aoc(day1, part1)] fn size(_: &str) -> String { format!("{:?}", std::env::var("SIZE").ok().zip(cfg!(feature = "extra").then_some(0))) }
        #[aoc(day1, part1, Slow)] fn slow(_: &str) -> u8 { loop { std::thread::park() } }
        #[aoc(day1, part2)] fn drawn(_: &str) -> &'static str { "#..#\n#..#\n####\n#..#\n#..#\n#..#" }"##;
    let sandbox = Sandbox::with_crate(
        "",
        &[
            ("Cargo.toml", &(manifest("parameters") + "[features]\nextra = []")),
            ("src/lib.rs", &library(2020, days)),
            ("input/2020/examples/day1/a.txt", "a"),
            (
                "input/2020/examples/day1/a.toml",
                "part1 = 'Some((\"7\", 0))'\npart2 = 'H'\ntimeout = 0.5\n[env]\nSIZE = 7",
            ),
            ("input/2020/examples/day1/b.txt", "b"),
        ],
    );
    let ran = sandbox
        .twisty("check --json --features extra")
        .exits(1)
        .tells("within 0.5 s")
        .tells("never used");
    assert_eq!(ran.fields("status letters"), ["ok null", "timeout null", "ok H"]);
    assert!(
        !sandbox
            .twisty("check --variant default --features extra")
            .exits(0)
            .err
            .contains("never used")
    );
    sandbox.twisty("run --example a -p 1").exits(1).prints("None");
    let ran = sandbox.twisty("run -p 1 -i input/2020/examples/day1 --all-features --json");
    assert_eq!(ran.exits(0).fields("answer"), ["Some((\"7\", 0))", "None"]);
}
