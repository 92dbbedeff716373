//! A scratch folder to run programs in.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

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

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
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
pub struct Running(Child, Receiver<String>);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let printed = BufReader::new(child.stdout.take().unwrap()).lines();
        std::thread::spawn(move || {
            printed.map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self(child, lines)
    }

    /// A text field of the next line.
    pub fn next(&self, field: &str) -> String {
        let line = self.1.recv_timeout(Duration::from_secs(600)).unwrap();
        serde_json::from_str::<Value>(&line).unwrap()[field].as_str().unwrap().to_owned()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
