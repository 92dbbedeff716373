//! HTTP requests, made by the system's `curl`.

use std::net::SocketAddr;
use std::process::Command;
use std::time::Duration;
use std::{env, io};

use itertools::Itertools;

use super::Failure::{self, Refused, Uncertain};
use super::Transport;
use crate::shell::children;
use crate::shell::exit::Fault;

const SITE: &str = "https://adventofcode.com";
const TIME_LIMIT: Duration = Duration::from_secs(30);
const MAX_REPLY_MIB: u64 = 4;
/// curl's exit codes for a proxy, a host name, a connection or a certificate that failed. In each
/// case the request was never sent.
const CONNECTION_FAILURES: [i32; 6] = [5, 6, 7, 35, 60, 77];

/// The stand-in that `TWISTY_SITE` names, if it is set.
pub fn stand_in() -> Result<Option<SocketAddr>, Fault> {
    let refusal =
        || Fault::bad_input("TWISTY_SITE must be on this machine, as in http://127.0.0.1:8000");
    env::var_os("TWISTY_SITE")
        .map(|it| it.to_str().and_then(loopback).ok_or_else(refusal))
        .transpose()
}

/// Only loopback will do for a stand-in, as the token goes there.
fn loopback(url: &str) -> Option<SocketAddr> {
    let address = url.strip_prefix("http://")?.trim_end_matches('/');
    let address: SocketAddr = address.replacen("localhost:", "127.0.0.1:", 1).parse().ok()?;
    address.ip().is_loopback().then_some(address)
}

pub fn transport(
    stand_in: Option<SocketAddr>,
    token: &str,
    contact: Option<&str>,
    time_limit: Option<Duration>,
) -> Transport {
    let site = stand_in.map_or(SITE.into(), |address| format!("http://{address}"));
    // It goes into a header, which must stay one line.
    let contact =
        contact.map_or(String::new(), |it| format!(" ({})", it.replace(char::is_control, " ")));
    // Some versions of curl read a decimal point by locale, and then ignore the limit.
    let seconds = time_limit.unwrap_or(TIME_LIMIT).as_secs_f64().ceil().min(86_400.0);
    let mut common = vec![
        ("header", format!("Cookie: session={token}")),
        ("user-agent", format!("twisty/{}{contact}", env!("CARGO_PKG_VERSION"))),
        ("max-time", format!("{seconds:.0}")),
        ("write-out", "%{http_code}".into()),
    ];
    common.extend(stand_in.map(|_| ("noproxy", "*".into())));
    Box::new(move |path, fields| {
        let fields = fields.iter().map(|field| ("data-urlencode", field.clone()));
        request(fields.chain(common.clone()).chain([("url", format!("{site}{path}"))]))
    })
}

/// `settings` are curl's options. They go to its standard input, where no other user can see the token.
fn request(
    settings: impl Iterator<Item = (&'static str, String)>,
) -> Result<(u16, Vec<u8>), Failure> {
    let quoted = |text: &str| {
        text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n").replace('\r', r"\r")
    };
    let configuration =
        settings.map(|(name, it)| format!("{name} = \"{}\"", quoted(&it))).join("\n");
    let mut curl = Command::new("curl");
    // `-q` must come first. It keeps a `.curlrc` from following redirects or repeating a POST.
    curl.args(["-q", "--silent", "--show-error", "--globoff", "--config", "-"]);
    let output = children::output(&mut curl, configuration.as_bytes(), MAX_REPLY_MIB << 20);
    let output = output.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => {
            Refused(Fault::tool("`curl` is not installed; only fetch and submit need it"))
        }
        io::ErrorKind::FileTooLarge => Uncertain(Fault::site(format!(
            "the site's reply is over the limit of {MAX_REPLY_MIB} MiB"
        ))),
        _ => Uncertain(error.into()),
    })?;
    let said = String::from_utf8_lossy(output.stderr.trim_ascii());
    if output.status.code().is_some_and(|code| CONNECTION_FAILURES.contains(&code)) {
        let advice = "If you need a proxy, set https_proxy; twisty does not let curl read .curlrc.";
        return Err(Refused(Fault::site(format!("cannot connect to the site: {said}\n{advice}"))));
    }
    let reply = output.stdout.split_last_chunk::<3>().filter(|_| output.status.success());
    let reply = reply
        .and_then(|(body, code)| Some((str::from_utf8(code).ok()?.parse().ok()?, body.into())));
    reply.ok_or_else(|| Uncertain(Fault::site(format!("no reply from the site: {said}"))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stand_in_must_be_on_loopback() {
        for url in ["http://127.0.0.1:80", "http://localhost:8000/", "http://[::1]:1"] {
            assert!(loopback(url).is_some(), "{url}");
        }
        for url in [
            "",
            "http://example.invalid:80",
            "http://192.0.2.1:80",
            "http://127.0.0.1.example.invalid:80",
            "http://127.0.0.1:80@example.invalid",
            "http://localhost:80/@example.invalid",
            "http://0.0.0.0:80",
        ] {
            assert!(loopback(url).is_none(), "{url}");
        }
    }
}
