//! One HTTP request, made by the system's `curl`.

use std::io;
use std::process::Command;

use itertools::Itertools;

use crate::shell::children;
use crate::shell::exit::Fault;

const MAX_REPLY_MIB: u64 = 4;
/// curl's exit codes for a proxy, a host name, a connection or a certificate that failed. In each
/// case the request was never sent.
const CONNECTION_FAILURES: [i32; 6] = [5, 6, 7, 35, 60, 77];

pub enum Error {
    /// The request was not sent, or its reply came and could not be used.
    Settled(Fault),
    /// The request may have been sent, and no reply came.
    NoReply(Fault),
}

/// The reply's status and body. `settings` are curl's options, which go to its standard input,
/// where no other user can see the token.
pub fn request(settings: &[(&str, String)]) -> Result<(u16, Vec<u8>), Error> {
    let quoted = |text: &str| {
        text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n").replace('\r', r"\r")
    };
    let configuration =
        settings.iter().map(|(name, value)| format!("{name} = \"{}\"", quoted(value))).join("\n");
    let mut curl = Command::new("curl");
    // `-q` must come first. It keeps a `.curlrc` from following redirects or repeating a POST.
    curl.args([
        "-q",
        "--silent",
        "--show-error",
        "--globoff",
        "--write-out",
        "%{http_code}",
        "--config",
        "-",
    ]);
    let output = children::output(&mut curl, configuration.as_bytes(), MAX_REPLY_MIB << 20);
    let output = output.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => {
            Error::Settled(Fault::tool("`curl` is not installed; only fetch and submit need it"))
        }
        io::ErrorKind::FileTooLarge => Error::Settled(Fault::site(format!(
            "the site's reply is over the limit of {MAX_REPLY_MIB} MiB"
        ))),
        _ => Error::NoReply(error.into()),
    })?;
    let reply = output.stdout.split_last_chunk::<3>().filter(|_| output.status.success());
    let reply = reply.and_then(|(body, status)| {
        Some((str::from_utf8(status).ok()?.parse().ok()?, body.to_vec()))
    });
    reply.ok_or_else(|| {
        let said = String::from_utf8_lossy(&output.stderr).trim().to_owned();
        if output.status.code().is_some_and(|code| CONNECTION_FAILURES.contains(&code)) {
            Error::Settled(Fault::site(format!(
                "cannot connect to the site: {said}\nIf you need a proxy, set https_proxy; twisty does not let curl read .curlrc."
            )))
        } else {
            Error::NoReply(Fault::site(format!("no reply from the site: {said}")))
        }
    })
}
