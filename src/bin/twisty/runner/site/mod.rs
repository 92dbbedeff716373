//! The Advent of Code site, for one year and one token. Nothing else in Twisty uses the network.

pub mod calendar;
mod curl;
mod pause;
pub mod reply;
pub mod token;

use std::time::Duration;

use self::reply::Reply;
use self::token::Token;
use super::day::Day;
use super::inputs::is_failed_download;
use super::page::Page;
use crate::shell::encoding::decode;
use crate::shell::exit::Fault;
use crate::shell::progress::Progress;

/// With the pause between them, these allow for a clock that is 15 seconds fast.
const UNLOCK_RETRIES: usize = 5;

const NOT_UNDERSTOOD: &str = "twisty does not understand the site's reply";

/// Makes one request for a path, and gives the reply's status and body. With fields, it is a POST.
pub type Transport = Box<dyn Fn(&str, &[String]) -> Result<(u16, Vec<u8>), Failure>>;

pub struct Site {
    pub year: u32,
    pub token: Token,
    pub transport: Transport,
    pub pause: Duration,
    /// Whether to ask again for a day that the site says is still locked.
    pub awaits_unlock: bool,
}

/// A request that did not get the reply that it asked for.
pub enum Failure {
    /// The site has not acted on it.
    Refused(Fault),
    /// The site may have acted on it all the same.
    Uncertain(Fault),
}

impl Site {
    pub fn connect(
        year: u32,
        time_limit: Option<Duration>,
        contact: Option<&str>,
    ) -> Result<Self, Fault> {
        let (stand_in, token) = (curl::stand_in()?, Token::find()?);
        let transport = curl::transport(stand_in, &token.secret, contact, time_limit);
        let pause = pause::length(stand_in.is_some());
        Ok(Self { year, token, transport, pause, awaits_unlock: false })
    }

    pub fn page(&self, day: Day) -> Result<Page, Fault> {
        let page = Page::read(&self.text(&self.get(day, "")?));
        if page.is_logged_out {
            return Err(self.token.refused("has expired"));
        } else if page.parts == 0 {
            return Err(Fault::site(format!("the site's page for day {day} has no puzzle")));
        }
        Ok(page)
    }

    /// The input's bytes, and its text.
    pub fn input(&self, day: Day) -> Result<(Vec<u8>, String), Fault> {
        let bytes = self.get(day, "/input")?;
        let text = decode(bytes.clone()).unwrap_or_default();
        if text.trim().is_empty() || is_failed_download(&text) {
            return Err(Fault::site(format!("{NOT_UNDERSTOOD}: it is not day {day}'s input")));
        }
        Ok((bytes, text))
    }

    /// Sends an answer, once. `prepare` is called at the last moment, and may stop that.
    pub fn answer(
        &self,
        day: Day,
        part: u8,
        answer: &str,
        prepare: impl Fn() -> Result<(), Fault>,
    ) -> Result<Reply, Failure> {
        let fields = [format!("level={part}"), format!("answer={answer}")];
        let html = self.text(&self.request(day, "/answer", &fields, prepare)?);
        let fault = Fault::site(format!("{NOT_UNDERSTOOD}; look at the day's page"));
        Reply::read(&html).ok_or(Failure::Uncertain(fault))
    }

    /// A reply as text that can be shown or stored, even if it quotes the request.
    fn text(&self, body: &[u8]) -> String {
        String::from_utf8_lossy(body).replace(&self.token.secret, "(token)")
    }

    fn get(&self, day: Day, tail: &str) -> Result<Vec<u8>, Fault> {
        let reply = self.request(day, tail, &[], || Ok(()));
        reply.map_err(|(Failure::Refused(fault) | Failure::Uncertain(fault))| fault)
    }

    /// The body of a successful reply.
    fn request(
        &self,
        day: Day,
        tail: &str,
        fields: &[String],
        prepare: impl Fn() -> Result<(), Fault>,
    ) -> Result<Vec<u8>, Failure> {
        use Failure::{Refused, Uncertain};
        if let left @ 1.. = calendar::unlock(self.year, day) - calendar::now() {
            let (left, advice) = (calendar::span(left), "`twisty fetch --wait` waits for that");
            let cause = format!("day {day} unlocks in {left}; {advice}");
            return Err(Refused(Fault::bad_input(cause)));
        }
        let path = format!("/{}/day/{day}{tail}", self.year);
        let _progress = Progress::on(&format!("asking for {path}"));
        let send = || prepare().map_err(Refused).and_then(|()| (self.transport)(&path, fields));
        let send = || pause::in_turn(self.pause, send);
        let retries = if self.awaits_unlock && fields.is_empty() { UNLOCK_RETRIES } else { 0 };
        let unlocked = (0..retries).map(|_| send()).find(|reply| !matches!(reply, Ok((404, _))));
        let (status, body) = unlocked.unwrap_or_else(send)?;
        let trouble =
            |advice| Fault::site(format!("the site answered {path} with status {status}{advice}"));
        let locked = format!("day {day} of {} is not unlocked (404)", self.year);
        Err(match status {
            200 => return Ok(body),
            300..=400 => Refused(self.token.refused("has expired")),
            404 => Refused(Fault::site(locked)),
            401..500 => Refused(trouble("")),
            500 => Uncertain(self.token.refused("may be malformed, or the site is failing (500)")),
            _ => Uncertain(trouble("; try again later")),
        })
    }
}
