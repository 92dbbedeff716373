//! `fetch`, `watch` and `submit`, with the real `curl` and a stand-in for the site.

use itertools::Itertools;
use pretty_assertions::assert_eq;

use crate::sandbox::{Running, Sandbox, TWISTY, library, manifest, run};
use crate::stand_in::{Response, StandIn, TOKEN, page, says, unsolved};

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
    twisty("new --fetch")
        .exits(0)
        .prints("part1 = 9")
        .prints("input/.gitignore")
        .tells("TWISTY_CONTACT");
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
    twisty("run -p 1").exits(1).tells("40 was rejected before");
    assert_eq!(site.requests(), ["POST /2020/day/1/answer level=1&answer=40"]);

    sandbox.write("src/day1.rs", solution("numbers(text).sum()"));
    let first_star =
        twisty("submit --yes").exits(0).prints("part2 = 24").prints("product of yours?");
    assert!(!first_star.out.contains('\u{1b}') && !first_star.err.contains("TWISTY_CONTACT"));
    twisty("submit --yes --answer 30").exits(1).prints("the answer to part 1");
    assert_eq!(
        twisty("submit --yes --json").exits(0).fields("part answer status"),
        ["2 200 right"]
    );
    assert_eq!(sandbox.read("input/2020/day1.toml"), "part1 = 30\npart2 = 200\n");
    site.requests();
    twisty("submit --yes").exits(0).prints("solved");
    twisty("fetch").exits(0);
    assert_eq!(site.requests(), [""; 0]);
    twisty("check").exits(0).prints("4 passed");
    assert_eq!(
        sandbox.read("input/2020/examples/day1/sample.toml").matches("unconfirmed").count(),
        0
    );
    let published =
        run(sandbox.command("git").args(["ls-files", "-o", "--exclude-standard", "input"]), "").out;
    assert_eq!(
        published.lines().map(|it| it.trim_start_matches("input/2020/")).collect_vec(),
        [
            "input/.gitignore",
            "day1.guesses.toml",
            "day1.toml",
            "examples/day1/sample.toml",
            "examples/day1/sample.txt"
        ]
    );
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
    ] {
        let (site, sandbox) = (StandIn::answering(says(words)), empty_crate());
        let submit = |answer| {
            site.twisty(&sandbox, &format!("submit 1 -p 1 --yes --json --answer {answer}"))
        };
        assert_eq!(submit("a&\"b\\").exits(code).fields("status"), [first], "{words}");
        assert_eq!(
            site.requests()[1].to_lowercase(),
            "post /2020/day/1/answer level=1&answer=a%26%22b%5c"
        );
        assert_eq!(submit("8").fields("status"), [second], "{words}");
        assert_eq!(site.requests().is_empty(), ["wait", "held-back"].contains(&second));
    }
}

#[test]
#[ignore = "needs curl"]
fn a_failed_request_is_made_once_and_stores_no_verdict() {
    let status = |code, body: &str| Response::Status(code, body.into());
    for (response, cause) in [
        (status(404, "Not yet"), "not unlocked"),
        (status(400, "Please log in"), "the variable AOC_SESSION has expired"),
        (status(302, ""), "has expired"),
        (status(500, "Oops"), "malformed"),
        (status(200, "<html>Back soon</html>"), "twisty does not understand the site's reply"),
        (status(200, &"1".repeat(5 << 20)), "over the limit"),
        (Response::Dropped, "no reply"),
        (Response::Never, "timed out"),
    ] {
        let sandbox = empty_crate();
        for (site, command, count) in [
            (StandIn::always(response.clone()), "fetch 1 --timeout 1", 1),
            (StandIn::answering(response), "submit 1 --yes --answer 7 --timeout 1", 2),
        ] {
            site.twisty(&sandbox, command).exits(2).tells(cause);
            assert_eq!(site.requests().len(), count);
        }
        let guesses = std::fs::read_to_string(sandbox.path("input/2020/day1.guesses.toml")).ok();
        let may_have_arrived = !cause.contains("unlocked") && !cause.contains("expired");
        assert_eq!(
            guesses.as_ref().map(|it| it.lines().next().unwrap()),
            may_have_arrived.then_some("[[unanswered]]"),
            "{cause}"
        );
        assert!(
            !sandbox.path("input/2020/day1.txt").exists()
                && !sandbox.path("input/2020/day1.toml").exists()
        );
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
#[cfg(target_os = "linux")] // Other systems keep settings in other folders.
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
        (".config/aocd/token", format!("{TOKEN} my account").into()),
        (".config/adventofcode.session", format!("{TOKEN}\n").into()),
        (".adventofcode.session", utf16),
        (".config/cargo-aoc/credentials.toml", format!("session = \"{TOKEN}\"").into()),
    ] {
        sandbox.write(&format!("home/{place}"), bytes);
        fetch().tells(&format!("{place} has expired"));
    }
    fetch().tells("cargo aoc credentials");
    assert_eq!(site.requests().len(), 5);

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
    assert!(!sandbox.path("input/2020/day1.guesses.toml").exists());

    sandbox.write("input/2020/examples/day1/sample.txt", "");
    sandbox.twisty("fetch --page page.html").exits(0);
    let answers = sandbox.read("input/2020/examples/day1/sample.toml");
    assert!(
        answers.starts_with("part1 = 9\npart2 = 24\n") && answers.contains("unconfirmed"),
        "{answers}"
    );
    let saved = sandbox.read("input/2020/pages/day1.html");
    assert!(saved.contains("product") && !saved.contains("30"), "{saved}");
    let statuses = sandbox.twisty("fetch --page page.html --json").exits(0).fields("day status");
    assert_eq!(statuses, ["1 kept"; 4]);
}

#[test]
#[ignore = "builds other crates"]
fn an_overflow_is_caught_by_run_watch_and_submit() {
    let (site, sandbox) = (StandIn::always(Response::Dropped), Sandbox::with_case("overflow"));
    sandbox.twisty("run --release").exits(0);
    sandbox.twisty("run").exits(1).tells("lib.rs:3:").tells("overflow").tells("wrapping_add");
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

#[test]
#[ignore = "builds other crates"]
fn a_fraction_is_held_back() {
    let (site, sandbox) = (StandIn::always(Response::Dropped), Sandbox::with_case("fraction"));
    site.twisty(&sandbox, "submit --yes").exits(1).prints("held-back").prints("if you mean 3,");
    assert_eq!(site.requests().len(), 0);
}

#[test]
#[ignore = "needs curl"]
fn a_submit_that_is_killed_is_not_repeated() {
    let (arrived, arrival) = std::sync::mpsc::channel();
    let site = StandIn::start(move |request| {
        if let Some(response) = unsolved(request) {
            return response;
        }
        arrived.send(()).unwrap();
        Response::Never
    });
    let (sandbox, command) = (empty_crate(), "submit 1 --yes --answer 7 --timeout 20");
    let running = Running::start(site.command(&sandbox, command).env("AOC_SESSION", TOKEN));
    arrival.recv().unwrap();
    drop(running);
    site.twisty(&sandbox, command).exits(1).prints("no reply came");
    assert_eq!(
        site.requests(),
        ["GET /2020/day/1/input", "POST /2020/day/1/answer level=1&answer=7", "GET /2020/day/1"]
    );
}

#[test]
#[ignore = "needs curl"]
fn fetching_a_year_asks_for_nothing_twice() {
    let site = StandIn::start(|request| {
        let day = request.split('/').nth(3).unwrap();
        let solved = page(&["30", "200"]).replace("Day 1", &format!("Day {day}"));
        Response::Status(200, if request.ends_with("input") { format!("{day}\n") } else { solved })
    });
    let sandbox = Sandbox::with_crate("finished", &[("src/lib.rs", &library(2025, ""))]);
    sandbox.write("input/2025/day2.txt", "another account's");
    site.twisty(&sandbox, "fetch --all").exits(0).tells("day2.txt is not this account's input");
    assert_eq!(site.requests().len(), 2 * 12);
    assert!(
        sandbox.path("input/2025/day12.toml").exists()
            && !sandbox.path("input/2025/day2.toml").exists()
    );
    sandbox.write("input/2025/day1.toml", "part1 = ");
    site.twisty(&sandbox, "fetch 1-25").exits(2).tells("day1.toml: line 1");
    assert_eq!(site.requests(), ["GET /2025/day/2"]);
}

#[test]
#[ignore = "needs curl"]
fn waiting_allows_for_a_fast_clock_and_requests_name_a_contact() {
    let mut refusals = 2;
    let site = StandIn::start(move |request| {
        refusals -= 1;
        let body = if request.ends_with("input") { "1".into() } else { page(&[]) };
        Response::Status(if refusals >= 0 { 404 } else { 200 }, body)
    });
    let sandbox = empty_crate();
    let mut fetch = site.command(&sandbox, "fetch 1 --wait");
    run(fetch.env("AOC_SESSION", TOKEN).env("TWISTY_CONTACT", "me@example.invalid\r\nX: y"), "")
        .exits(0);
    assert_eq!(site.requests().len(), 4);
    assert!(site.user_agent().ends_with("(me@example.invalid  X: y)"));
}

#[test]
#[ignore = "builds other crates"]
fn an_answer_that_changes_between_runs_is_neither_stored_nor_sent() {
    let (site, changes) = (
        StandIn::answering(says("That's not the right answer.")),
        "the answer changes between runs",
    );
    let sandbox = Sandbox::with_case("random-answer");
    let compared = sandbox.twisty("compare").exits(1).prints(changes);
    assert!(!compared.out.contains("state"), "{}", compared.out);
    sandbox.twisty("check --record").exits(1).tells(changes);
    site.twisty(&sandbox, "submit --yes").exits(1).prints(changes);
    assert!(site.requests().is_empty() && !sandbox.path("input/2020/day1.toml").exists());
    assert_eq!(site.twisty(&sandbox, "submit --yes --force --json").fields("status"), ["wrong"]);

    let slow = "#[aoc(day1, part1)] fn slow(_: &str) -> u32 {
        std::thread::sleep(std::time::Duration::from_secs(2));
        std::process::id()
    }";
    sandbox.write("src/lib.rs", library(2020, slow));
    sandbox.twisty("check --record").exits(1).tells(changes);

    // Of two runs at once, one fails.
    let exclusive = slow
        .replace("std::process::id()", "std::fs::remove_file(\"scratch\").map(|()| 8).unwrap()");
    let exclusive =
        exclusive.replace("std::thread", "std::fs::write(\"scratch\", \"\").unwrap(); std::thread");
    sandbox.write("src/lib.rs", library(2020, &exclusive));
    sandbox.twisty("check --record").exits(0).prints("1 recorded");
}

#[test]
#[ignore = "builds other crates"]
fn a_failed_download_is_refused_and_fetched_again() {
    let (site, sandbox) =
        (StandIn::answering(Response::Dropped), Sandbox::with_case("saved-error"));
    for (day, command) in (1..=2).cartesian_product([
        "run",
        "check",
        "check --record",
        "compare",
        "bench",
        "shrink",
        "submit --yes --force",
        "submit --yes --answer 8",
    ]) {
        let cause = ["from a failed download", "this is a saved web page"][day - 1];
        site.twisty(&sandbox, &format!("{command} {day}")).exits(2).tells(cause);
    }
    assert_eq!(site.requests(), [""; 0]);
    let kept = "input/2023/.twisty-local/day1.txt.old1";
    site.twisty(&sandbox, "fetch 1-2").exits(0).tells(kept);
    assert_eq!(sandbox.read(kept).trim_end(), "404 Not Found");
    assert_eq!(sandbox.twisty("run --json").exits(0).fields("answer"), ["6", "6"]);
}

#[test]
#[ignore = "needs curl"]
fn the_pause_between_requests_holds_across_processes() {
    let (arrived, arrivals) = std::sync::mpsc::channel();
    let site = StandIn::start(move |request| {
        arrived.send(std::time::Instant::now()).unwrap();
        unsolved(request).unwrap()
    });
    let sandbox = empty_crate();
    std::thread::scope(|scope| {
        for command in ["fetch 1", "fetch 2"] {
            let mut fetch = site.command(&sandbox, command);
            scope.spawn(move || {
                run(fetch.env("AOC_SESSION", TOKEN).env("TWISTY_PAUSE", "0.5"), "").exits(0)
            });
        }
    });
    // A busy machine only makes the gaps longer. The margin is for the coarse dates of files.
    let gaps = arrivals.try_iter().tuple_windows().map(|(one, next)| next - one).collect_vec();
    assert!(gaps.len() == 3 && gaps.iter().all(|gap| gap.as_millis() > 450), "{gaps:?}");
}
