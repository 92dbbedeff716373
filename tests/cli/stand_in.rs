//! A stand-in for the site, on loopback. Its pages are our own.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::thread;

use crate::sandbox::{Ran, Sandbox, TWISTY, run};

pub const TOKEN: &str = "0123madeup4567";

#[derive(Clone)]
pub enum Response {
    Status(u16, String),
    Dropped,
    Never,
}

pub struct StandIn {
    address: String,
    /// Each request's method, path and body.
    log: Arc<Mutex<Vec<String>>>,
    /// That of the last request.
    user_agent: Arc<Mutex<String>>,
}

impl StandIn {
    /// `respond` gets a request as in `POST /2020/day/1/answer level=1&answer=7`.
    pub fn start(mut respond: impl FnMut(&str) -> Response + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let site = Self {
            address: format!("http://{}", listener.local_addr().unwrap()),
            log: Arc::default(),
            user_agent: Arc::default(),
        };
        let (log, user_agent) = (Arc::clone(&site.log), Arc::clone(&site.user_agent));
        thread::spawn(move || {
            let mut waiting = Vec::new();
            for mut connection in listener.incoming().flatten() {
                let request = read(&connection, &mut user_agent.lock().unwrap());
                log.lock().unwrap().push(request.clone());
                match respond(&request) {
                    Response::Status(status, body) => {
                        let head =
                            format!("Location: /elsewhere\r\nContent-Length: {}", body.len());
                        _ = write!(connection, "HTTP/1.1 {status} -\r\n{head}\r\n\r\n{body}");
                    }
                    Response::Dropped => {}
                    Response::Never => waiting.push(connection),
                }
            }
        });
        site
    }

    pub fn always(response: Response) -> Self {
        Self::start(move |_| response.clone())
    }

    /// It serves an unsolved day, and gives `response` to every answer.
    pub fn answering(response: Response) -> Self {
        Self::start(move |request| unsolved(request).unwrap_or_else(|| response.clone()))
    }

    /// The requests since the last look.
    pub fn requests(&self) -> Vec<String> {
        std::mem::take(&mut self.log.lock().unwrap())
    }

    pub fn user_agent(&self) -> String {
        self.user_agent.lock().unwrap().clone()
    }

    /// `twisty` aimed at this stand-in, with a home folder that holds no token yet.
    pub fn command(&self, sandbox: &Sandbox, arguments: &str) -> Command {
        let mut twisty = sandbox.command(TWISTY);
        for (name, usual) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            let usual = std::env::home_dir().unwrap().join(usual);
            twisty.env(name, std::env::var_os(name).unwrap_or(usual.into()));
        }
        for name in [
            "AOC_SESSION",
            "ADVENT_OF_CODE_SESSION",
            "XDG_CONFIG_HOME",
            "XDG_CACHE_HOME",
            "TWISTY_PAUSE",
            "AOCD_CONFIG_DIR",
            "AOCD_DIR",
            "TWISTY_CONTACT",
        ] {
            twisty.env_remove(name);
        }
        twisty.envs(["HOME", "USERPROFILE", "APPDATA"].map(|name| (name, sandbox.path("home"))));
        twisty.env("TWISTY_SITE", &self.address);
        twisty.args(arguments.split(' '));
        twisty
    }

    pub fn twisty(&self, sandbox: &Sandbox, arguments: &str) -> Ran {
        let ran = run(self.command(sandbox, arguments).env("AOC_SESSION", TOKEN), "");
        assert!(!ran.out.contains(TOKEN) && !ran.err.contains(TOKEN));
        ran
    }
}

fn read(connection: &TcpStream, user_agent: &mut String) -> String {
    let mut reader = BufReader::new(connection);
    let head: Vec<_> =
        (&mut reader).lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
    let header = |name| head.iter().find_map(|line| line.strip_prefix(name));
    assert_eq!(header("Cookie: session="), Some(TOKEN));
    header("User-Agent: twisty/").unwrap().clone_into(user_agent);
    let (length, mut body) =
        (header("Content-Length: ").map_or(0, |it| it.parse().unwrap()), String::new());
    reader.take(length).read_to_string(&mut body).unwrap();
    format!("{} {body}", head[0].trim_end_matches(" HTTP/1.1")).trim_end().to_owned()
}

/// The response to a GET for a day that has no star yet.
pub fn unsolved(request: &str) -> Option<Response> {
    let body = if request.ends_with("/input") { "10\n20\n30\n".into() } else { page(&[]) };
    request.starts_with("GET").then_some(Response::Status(200, body))
}

pub fn says(words: &str) -> Response {
    Response::Status(200, format!("<html><main><article><p>{words}</p></article></main></html>"))
}

/// The page of a puzzle about sums and products, with these answers accepted so far.
pub fn page(accepted: &[&str]) -> String {
    let parts = [
        "<h2>--- Day 1: Pebbles ---</h2><p>For example:</p><pre><code>2\n3\n4\n</code></pre>\
         <p>Their sum is <code><em>9</em></code>.</p><p>What is the sum of yours?</p>",
        "<h2 id=\"part2\">--- Part Two ---</h2><p>In the example above, the product is \
         <code><em>24</em></code>.</p><p>What is the product of yours?</p>",
    ];
    let mut html = String::from("<html><title>Day 1 - Advent of Code 2020</title><main>");
    for (index, part) in parts.iter().enumerate().take(accepted.len() + 1) {
        html += &["<article class=\"day-desc\">", part, "</article>"].concat();
        if let Some(answer) = accepted.get(index) {
            html += &["<p>Your puzzle answer was <code>", answer, "</code>.</p>"].concat();
        }
    }
    html + "</main></html>"
}
