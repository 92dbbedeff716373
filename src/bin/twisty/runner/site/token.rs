//! The user's session token, from wherever they gave it to another tool.

use std::env;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use toml_edit::DocumentMut;

use crate::shell::children::SECRET_VARIABLES;
use crate::shell::encoding::decode;
use crate::shell::exit::Fault;
use crate::shell::{files, paths};

const CARGO_AOC_FILE: &str = "credentials.toml";
const HOW_TO_GET: &str =
    "log in to the site in a browser, and copy the value of its `session` cookie";

/// It has neither `Debug` nor `Display`, so that it cannot be printed by accident.
pub struct Token {
    pub secret: String,
    /// The variable or file that it came from.
    source: String,
}

impl Token {
    pub fn find() -> Result<Self, Fault> {
        for name in SECRET_VARIABLES {
            if let Some(text) = env::var(name).ok().filter(|text| !text.trim().is_empty()) {
                return Self::new(&text, format!("the variable {name}"));
            }
        }
        for path in places().into_iter().filter(|path| path.is_file()) {
            // A reader's own error would quote the line that holds the token.
            let unreadable =
                || files::fault(&path, "this file should hold your token, but cannot be read");
            let mut text = decode(files::bytes(&path)?).map_err(|_| unreadable())?;
            if path.ends_with("token") {
                // aocd reads only the first word, so people keep a comment after it.
                text = text.split_whitespace().next().unwrap_or_default().into();
            } else if path.ends_with(CARGO_AOC_FILE) {
                let cause = format!("this file must be TOML; {}", renewal(CARGO_AOC_FILE));
                let file: DocumentMut = text.parse().map_err(|_| files::fault(&path, cause))?;
                text = file.get("session").and_then(|it| it.as_str()).unwrap_or_default().into();
            }
            if !text.trim().is_empty() {
                return Self::new(&text, paths::name(&path));
            }
        }
        Err(Fault::bad_input(format!(
            "there is no token for the site; {HOW_TO_GET} into ~/.adventofcode.session or the variable AOC_SESSION"
        )))
    }

    pub fn new(text: &str, source: String) -> Result<Self, Fault> {
        let bare = |text: &str| text.trim().trim_matches(['"', '\'', ';']).to_owned();
        let secret = bare(bare(text).trim_start_matches("session="));
        let is_stray = |c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c);
        if secret.is_empty() || secret.contains(is_stray) {
            let advice = renewal(&source);
            return Err(Fault::bad_input(format!("{source} holds more than a token; {advice}")));
        }
        Ok(Self { secret, source })
    }

    /// A number that differs between tokens, and from which this one cannot be recovered.
    pub fn hash(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.secret)
    }

    /// The fault for a token that the site does not accept, with `why` it seems so.
    pub fn refused(&self, why: &str) -> Fault {
        Fault::site(format!("the token in {} {why}; {}", self.source, renewal(&self.source)))
    }
}

/// How to put a new token in the variable or file `source`.
fn renewal(source: &str) -> String {
    let command = source.ends_with(CARGO_AOC_FILE).then_some("into `cargo aoc credentials VALUE`");
    format!("{HOW_TO_GET} {}", command.unwrap_or("there"))
}

/// Where cargo-aoc, aoc-cli and aocd keep it, in that order.
fn places() -> Vec<PathBuf> {
    let folder = |name| env::var_os(name).filter(|path| !path.is_empty()).map(PathBuf::from);
    let in_home = |path: &str| Some(env::home_dir()?.join(path));
    let (config, cargo_aoc) = if cfg!(windows) {
        (folder("APPDATA"), "gobanos/cargo-aoc/config")
    } else if cfg!(target_os = "macos") {
        (in_home("Library/Application Support"), "com.github.gobanos.cargo-aoc")
    } else {
        (folder("XDG_CONFIG_HOME").or_else(|| in_home(".config")), "cargo-aoc")
    };
    let in_config = |path: &str| Some(config.as_ref()?.join(path));
    let aocd = folder("AOCD_CONFIG_DIR").or(folder("AOCD_DIR")).or(in_home(".config/aocd"));
    let places = [
        in_config(&format!("{cargo_aoc}/{CARGO_AOC_FILE}")),
        in_home(".adventofcode.session"),
        in_config("adventofcode.session"),
        aocd.map(|folder| folder.join("token")),
    ];
    places.into_iter().flatten().collect()
}
