//! Requests to the site, for one year and one account. Nothing else in Twisty uses the network.

use std::cell::Cell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::net::SocketAddr;
use std::time::{Duration, Instant};
use std::{env, thread};

use super::reply::Reply;
use super::token::Token;
use super::{Failure, Site, calendar, curl};
use crate::runner::day::Day;
use crate::runner::page::Page;
use crate::shell::encoding::decode;
use crate::shell::exit::Fault;
use crate::shell::progress::Progress;

const SITE: &str = "https://adventofcode.com";
/// The site asks tools to leave a few seconds between requests.
const PAUSE: Duration = Duration::from_secs(3);
const TIME_LIMIT: Duration = Duration::from_secs(30);
/// With the pause between them, these allow for a clock that is 15 seconds fast.
const UNLOCK_RETRIES: usize = 5;

pub struct Client {
    /// The address of a stand-in on this machine, or `None` for the real site.
    stand_in: Option<SocketAddr>,
    token: Token,
    user_agent: String,
    year: u32,
    time_limit: Duration,
    /// Whether to ask again for a day that the site says is still locked.
    pub awaits_unlock: bool,
    last_request: Cell<Option<Instant>>,
}

/// The stand-in that `TWISTY_SITE` names. Only loopback will do, as the token goes there.
fn stand_in(setting: &str) -> Option<SocketAddr> {
    let address = setting.strip_prefix("http://")?.trim_end_matches('/');
    let address: SocketAddr = address.replacen("localhost:", "127.0.0.1:", 1).parse().ok()?;
    address.ip().is_loopback().then_some(address)
}

/// Whom the site's owner can ask about these requests: `TWISTY_CONTACT`, or the crate's repository.
pub fn contact(repository: Option<&str>) -> Option<String> {
    let given = env::var("TWISTY_CONTACT").ok().into_iter().chain(repository.map(String::from));
    // It goes into a header, which must stay one line.
    given.map(|it| it.replace(char::is_control, " ").trim().to_owned()).find(|it| !it.is_empty())
}

impl Client {
    pub fn new(
        year: u32,
        time_limit: Option<Duration>,
        contact: Option<&str>,
    ) -> Result<Self, Fault> {
        let refusal =
            || Fault::bad_input("TWISTY_SITE must be on this machine, as in http://127.0.0.1:8000");
        let stand_in =
            env::var_os("TWISTY_SITE").map(|it| it.to_str().and_then(stand_in).ok_or_else(refusal));
        let name = concat!("twisty/", env!("CARGO_PKG_VERSION"));
        Ok(Self {
            stand_in: stand_in.transpose()?,
            token: Token::find()?,
            user_agent: contact.map_or(name.into(), |contact| format!("{name} ({contact})")),
            year,
            time_limit: time_limit.unwrap_or(TIME_LIMIT),
            awaits_unlock: false,
            last_request: Cell::new(None),
        })
    }

    /// A reply as text that can be shown or stored, even if it quotes the request.
    fn text(&self, body: &[u8]) -> String {
        String::from_utf8_lossy(body).replace(&self.token.secret, "(token)")
    }

    fn get(&self, day: Day, tail: &str) -> Result<Vec<u8>, Fault> {
        self.request(day, tail, &[]).map_err(|failure| failure.fault)
    }

    /// The body of a successful reply. With `fields`, the request is a POST.
    fn request(&self, day: Day, tail: &str, fields: &[String]) -> Result<Vec<u8>, Failure> {
        let settled = |fault| Failure { fault, may_have_arrived: false };
        let left = calendar::unlock(self.year, day) - calendar::now();
        if left > 0 {
            let left = calendar::span(left);
            let message =
                format!("day {day} unlocks in {left}; `twisty fetch --wait` waits for that");
            return Err(settled(Fault::bad_input(message)));
        }
        let path = format!("/{}/day/{day}{tail}", self.year);
        let mut reply = self.send(&path, fields);
        for _ in 0..if self.awaits_unlock && fields.is_empty() { UNLOCK_RETRIES } else { 0 } {
            if matches!(reply, Ok((404, _))) {
                reply = self.send(&path, fields);
            }
        }
        let trouble = |status| format!("the site answered {path} with status {status}");
        let unsettled = match reply {
            Ok((200, body)) => return Ok(body),
            Ok((300..=400, _)) => return Err(settled(self.token.refused("has expired"))),
            Ok((404, _)) => {
                return Err(settled(Fault::site(format!(
                    "day {day} of {} is not unlocked (404)",
                    self.year
                ))));
            }
            Ok((500, _)) => {
                self.token.refused("may be malformed, or else the site is in trouble (500)")
            }
            Ok((status @ 501.., _)) => Fault::site(format!("{}; try again later", trouble(status))),
            Ok((status, _)) => return Err(settled(Fault::site(trouble(status)))),
            Err(curl::Error::Settled(fault)) => return Err(settled(fault)),
            Err(curl::Error::NoReply(fault)) => fault,
        };
        Err(Failure { fault: unsettled, may_have_arrived: true })
    }

    fn send(&self, path: &str, fields: &[String]) -> Result<(u16, Vec<u8>), curl::Error> {
        let site = self.stand_in.map_or(SITE.into(), |address| format!("http://{address}"));
        // Some versions of curl read a decimal point by locale, and then ignore the limit.
        let seconds = self.time_limit.as_secs_f64().ceil().min(86_400.0);
        let mut settings = vec![
            ("url", site + path),
            ("header", format!("Cookie: session={}", self.token.secret)),
            ("user-agent", self.user_agent.clone()),
            ("max-time", format!("{seconds:.0}")),
        ];
        settings.extend(self.stand_in.map(|_| ("noproxy", "*".into())));
        settings.extend(fields.iter().map(|field| ("data-urlencode", field.clone())));

        let progress = Progress::new(1);
        progress.working_on(&format!("asking for {path}"));
        if let (None, Some(last)) = (self.stand_in, self.last_request.get()) {
            thread::sleep(PAUSE.saturating_sub(last.elapsed()));
        }
        let reply = curl::request(&settings);
        self.last_request.set(Some(Instant::now()));
        reply
    }
}

impl Site for Client {
    fn page(&self, day: Day) -> Result<Page, Fault> {
        let page = Page::read(&self.text(&self.get(day, "")?));
        if page.is_logged_out {
            return Err(self.token.refused("has expired"));
        } else if page.parts == 0 {
            return Err(Fault::site(format!("the site's page for day {day} has no puzzle")));
        }
        Ok(page)
    }

    fn input(&self, day: Day) -> Result<Vec<u8>, Fault> {
        let bytes = self.get(day, "/input")?;
        let text = decode(&bytes).unwrap_or_default();
        let is_notice = ["Please log in", "Please don't", "</html>", "</body>"]
            .iter()
            .any(|it| text.contains(it));
        if text.trim().is_empty() || is_notice {
            return Err(Fault::site(format!(
                "the site sent something other than day {day}'s input"
            )));
        }
        Ok(bytes)
    }

    fn answer(&self, day: Day, part: u8, answer: &str) -> Result<Reply, Failure> {
        let fields = [format!("level={part}"), format!("answer={answer}")];
        let html = self.text(&self.request(day, "/answer", &fields)?);
        Reply::read(&html).ok_or_else(|| Failure {
            fault: Fault::site(
                "twisty does not understand the site's reply; look at the day's page",
            ),
            may_have_arrived: false,
        })
    }

    fn account(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.token.secret)
    }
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
