//! Requests to the site, through the system's `curl`. Nothing else here uses the network.

use std::cell::Cell;
use std::net::SocketAddr;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, io, thread};

use itertools::Itertools;

use super::calendar;
use super::reply::Reply;
use super::token::Token;
use crate::runner::day::Day;
use crate::runner::page::Page;
use crate::shell::children;
use crate::shell::encoding::decode;
use crate::shell::exit::Fault;
use crate::shell::progress::Progress;

const SITE: &str = "https://adventofcode.com";
/// The site asks tools to leave a few seconds between requests.
const PAUSE: Duration = Duration::from_secs(3);
const TIME_LIMIT: Duration = Duration::from_secs(30);
const MAX_REPLY_MIB: u64 = 4;

pub struct Client {
    /// The address of a stand-in on this machine, or `None` for the real site.
    stand_in: Option<SocketAddr>,
    token: Token,
    year: u32,
    time_limit: Duration,
    last_request: Cell<Option<Instant>>,
}

/// The stand-in that `TWISTY_SITE` names. Only loopback will do, as the token goes there.
fn stand_in(setting: &str) -> Option<SocketAddr> {
    let address = setting.strip_prefix("http://")?.trim_end_matches('/');
    let address: SocketAddr = address.replacen("localhost:", "127.0.0.1:", 1).parse().ok()?;
    address.ip().is_loopback().then_some(address)
}

impl Client {
    pub fn new(year: u32, time_limit: Option<Duration>) -> Result<Self, Fault> {
        let refusal =
            || Fault::bad_input("TWISTY_SITE must be on this machine, as in http://127.0.0.1:8000");
        let stand_in =
            env::var_os("TWISTY_SITE").map(|it| it.to_str().and_then(stand_in).ok_or_else(refusal));
        Ok(Self {
            stand_in: stand_in.transpose()?,
            token: Token::find()?,
            year,
            time_limit: time_limit.unwrap_or(TIME_LIMIT),
            last_request: Cell::new(None),
        })
    }

    pub fn page(&self, day: Day) -> Result<Page, Fault> {
        let page = Page::read(&self.text(&self.request(day, "", &[])?));
        if page.is_logged_out {
            return Err(self.token.refused("has expired"));
        } else if page.parts == 0 {
            return Err(Fault::bad_input(format!("the site's page for day {day} has no puzzle")));
        }
        Ok(page)
    }

    pub fn input(&self, day: Day) -> Result<Vec<u8>, Fault> {
        let bytes = self.request(day, "/input", &[])?;
        // This refuses a web page.
        let text = decode(&bytes).unwrap_or_default();
        let is_notice = ["Please log in", "Please don't", "</html>", "</body>"]
            .iter()
            .any(|it| text.contains(it));
        if text.trim().is_empty() || is_notice {
            return Err(Fault::bad_input(format!(
                "the site sent something else than day {day}'s input"
            )));
        }
        Ok(bytes)
    }

    /// Sends an answer, once.
    pub fn answer(&self, day: Day, part: u8, answer: &str) -> Result<Reply, Fault> {
        let fields = [format!("level={part}"), format!("answer={answer}")];
        let html = self.text(&self.request(day, "/answer", &fields)?);
        Reply::read(&html).ok_or_else(|| {
            Fault::bad_input("the site's reply is none that twisty knows; look at the day's page")
        })
    }

    /// A reply as text that can be shown or stored, even if it quotes the request.
    fn text(&self, body: &[u8]) -> String {
        String::from_utf8_lossy(body).replace(&self.token.secret, "(token)")
    }

    /// The body of a successful reply. With `fields`, the request is a POST.
    fn request(&self, day: Day, tail: &str, fields: &[String]) -> Result<Vec<u8>, Fault> {
        let left = calendar::unlock(self.year, day) - calendar::now();
        if left > 0 {
            let left = calendar::span(left);
            return Err(Fault::bad_input(format!(
                "day {day} unlocks in {left}; `twisty fetch --wait` waits for that"
            )));
        }
        let path = format!("/{}/day/{day}{tail}", self.year);
        let progress = Progress::new(1);
        progress.working_on(&format!("asking for {path}"));
        if let (None, Some(last)) = (self.stand_in, self.last_request.get()) {
            thread::sleep(PAUSE.saturating_sub(last.elapsed()));
        }
        let reply = curl(&self.configuration(&path, fields));
        self.last_request.set(Some(Instant::now()));
        let doubt =
            if fields.is_empty() { "" } else { ", which may or may not have got the answer" };
        match reply.map_err(|fault| fault.during(format!("no reply from the site{doubt}")))? {
            (200, body) => Ok(body),
            (302 | 400, _) => Err(self.token.refused("has expired")),
            (500, _) => {
                Err(self.token.refused("seems to be malformed, as the site failed on it (500)"))
            }
            (404, _) => {
                Err(Fault::bad_input(format!("day {day} of {} is not unlocked (404)", self.year)))
            }
            (status, _) => {
                Err(Fault::bad_input(format!("the site answered {path} with status {status}")))
            }
        }
    }

    /// Everything goes to curl's standard input, where no other user can see the token.
    fn configuration(&self, path: &str, fields: &[String]) -> String {
        let site = self.stand_in.map_or(SITE.into(), |address| format!("http://{address}"));
        let name = concat!("twisty/", env!("CARGO_PKG_VERSION"), " ", env!("CARGO_PKG_REPOSITORY"));
        let mut settings = vec![
            ("url", site + path),
            ("header", format!("Cookie: session={}", self.token.secret)),
            ("user-agent", name.trim_end().into()),
            ("max-time", format!("{:.3}", self.time_limit.as_secs_f64().clamp(0.001, 86_400.0))),
            ("write-out", "%{http_code}".into()),
        ];
        settings.extend(self.stand_in.map(|_| ("noproxy", "*".into())));
        settings.extend(fields.iter().map(|field| ("data-urlencode", field.clone())));
        let quoted = |text: &str| {
            text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n").replace('\r', r"\r")
        };
        settings.iter().map(|(name, value)| format!("{name} = \"{}\"", quoted(value))).join("\n")
    }
}

/// A reply's status and body.
fn curl(configuration: &str) -> Result<(u16, Vec<u8>), Fault> {
    let mut curl = Command::new("curl");
    // `-q` must come first. It keeps a `.curlrc` from following redirects or repeating a POST.
    curl.args(["-q", "--silent", "--show-error", "--globoff", "--config", "-"]);
    let output = children::output(&mut curl, configuration.as_bytes(), MAX_REPLY_MIB << 20);
    let output = output.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => {
            Fault::bad_input("`curl` is not installed; only fetch and submit need it")
        }
        io::ErrorKind::FileTooLarge => {
            Fault::bad_input(format!("it is over the limit of {MAX_REPLY_MIB} MiB"))
        }
        _ => error.into(),
    })?;
    let reply = output.stdout.split_last_chunk::<3>().filter(|_| output.status.success());
    let reply = reply.and_then(|(body, status)| {
        Some((str::from_utf8(status).ok()?.parse().ok()?, body.to_vec()))
    });
    reply.ok_or_else(|| Fault::bad_input(String::from_utf8_lossy(&output.stderr).trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stand_in_must_be_on_loopback() {
        for setting in ["http://127.0.0.1:80", "http://localhost:8000/", "http://[::1]:1"] {
            assert!(stand_in(setting).is_some(), "{setting}");
        }
        for setting in [
            "",
            "http://example.invalid:80",
            "http://192.0.2.1:80",
            "http://127.0.0.1.example.invalid:80",
            "http://127.0.0.1:80@example.invalid",
            "http://localhost:80/@example.invalid",
            "http://0.0.0.0:80",
        ] {
            assert!(stand_in(setting).is_none(), "{setting}");
        }
    }
}
