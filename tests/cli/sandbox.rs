//! A scratch folder to run programs in.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const TWISTY: &str = env!("CARGO_BIN_EXE_twisty");
pub const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Sandbox(TempDir);

/// How a program ended, and what it printed.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            sandbox.write(name, text);
        }
        sandbox
    }

    /// A crate that uses `aoc-runner`, at the versions that this project has already fetched.
    pub fn with_crate(name: &str, files: &[(&str, &str)]) -> Self {
        let sandbox = Self::with(&[("Cargo.toml", &manifest(name))]);
        sandbox.copy("Cargo.lock");
        for (name, text) in files {
            sandbox.write(name, text);
        }
        sandbox
    }

    /// A copy of one of the crates in `tests/cases/crates`.
    pub fn with_case(name: &str) -> Self {
        let sandbox = Self::with(&[]);
        sandbox.copy_to(&format!("tests/cases/crates/{name}"), ".");
        sandbox
    }

    /// The target folder that crates share, so that their dependencies are built once.
    pub fn target() -> PathBuf {
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("crates")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Replaces the file in one step, so that `watch` never sees it half written.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(".saving"), bytes).unwrap();
        self.rename(".saving", name);
    }

    pub fn rename(&self, from: &str, to: &str) {
        // Windows refuses while a compiler has the file open.
        let start = Instant::now();
        while let Err(error) = fs::rename(self.path(from), self.path(to)) {
            assert!(cfg!(windows) && start.elapsed() < Duration::from_secs(10), "{error}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    pub fn read(&self, name: &str) -> String {
        crate::common::read(self.path(name))
    }

    /// Copies a file or folder of this project in.
    pub fn copy(&self, name: &str) {
        self.copy_to(name, name);
    }

    pub fn copy_to(&self, from: &str, to: &str) {
        let source = Path::new(CHECKOUT).join(from);
        let Ok(entries) = fs::read_dir(&source) else {
            return self.write(to, fs::read(source).unwrap());
        };
        for name in entries.flatten().map(|entry| entry.file_name()) {
            self.copy_to(
                &format!("{from}/{}", name.display()),
                &format!("{to}/{}", name.display()),
            );
        }
    }

    /// A command with none of the settings that would change what it prints.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        for name in
            ["NO_COLOR", "CLICOLOR_FORCE", "COLORTERM", "COLUMNS", "LINES", "RUST_BACKTRACE"]
        {
            command.env_remove(name);
        }
        command
            .current_dir(self.path(""))
            .env("CARGO_TARGET_DIR", Self::target())
            .env("CARGO_NET_OFFLINE", "true");
        command
    }

    pub fn twisty(&self, arguments: &str) -> Ran {
        self.twisty_in("", arguments, "")
    }

    pub fn twisty_in(&self, folder: &str, arguments: &str, stdin: &str) -> Ran {
        run(
            self.command(TWISTY).current_dir(self.path(folder)).args(arguments.split_whitespace()),
            stdin,
        )
    }
}

pub fn manifest(name: &str) -> String {
    format!(
        "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n\n\
         [dependencies]\naoc-runner = \"0.3\"\naoc-runner-derive = \"0.3\"\n"
    )
}

pub fn library(year: u32, body: &str) -> String {
    format!(
        "//! Solutions.\n#[macro_use]\nextern crate aoc_runner_derive;\n{body}\naoc_lib! {{ year = {year} }}\n"
    )
}

pub fn run(command: &mut Command, stdin: &str) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A program that fails early reads none of it.
    _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap_or(-1),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no {text:?} in\n{}", self.out);
        self
    }

    #[track_caller]
    pub fn tells(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no {text:?} in\n{}", self.err);
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Some fields of each line of JSON, with spaces between them.
    pub fn fields(&self, names: &str) -> Vec<String> {
        let show = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
        let line = |line: &Value| {
            names.split(' ').map(|name| show(&line[name])).collect::<Vec<_>>().join(" ")
        };
        self.json().iter().map(line).collect()
    }
}

/// A program that goes on printing lines of JSON, until this is dropped.
pub struct Running {
    child: Child,
    out: Receiver<String>,
    err: Receiver<String>,
}

impl Running {
    const PATIENCE: Duration = Duration::from_secs(600);

    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (out, err) = (child.stdout.take().unwrap(), child.stderr.take().unwrap());
        Self { child, out: lines_of(out), err: lines_of(err) }
    }

    /// A text field of the next line.
    #[track_caller]
    pub fn next(&self, field: &str) -> String {
        let Ok(line) = self.out.recv_timeout(Self::PATIENCE) else {
            panic!("no line on stdout; stderr has {:#?}", self.err.try_iter().collect::<Vec<_>>())
        };
        serde_json::from_str::<Value>(&line).unwrap()[field].as_str().unwrap().to_owned()
    }

    /// Waits for the next message that contains `text`, and gives those up to it.
    #[track_caller]
    pub fn tells(&self, text: &str) -> String {
        let (start, mut told) = (Instant::now(), String::new());
        while !told.contains(text) {
            let left = Self::PATIENCE.checked_sub(start.elapsed());
            let Some(line) = left.and_then(|left| self.err.recv_timeout(left).ok()) else {
                panic!("no {text:?} in\n{told}")
            };
            told += &(line + "\n");
        }
        told
    }
}

fn lines_of(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    let mut printed = BufReader::new(stream).split(b'\n').map_while(Result::ok);
    std::thread::spawn(move || {
        printed.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
    });
    lines
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
