//! A program in a real pseudo-terminal of 80×24.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use pretty_assertions::assert_eq;

const PATIENCE: Duration = Duration::from_secs(30);

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    pty: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    first_mode: String,
}

/// The terminal's settings, such as whether it echoes.
#[cfg(unix)]
fn mode(pty: &dyn MasterPty) -> String {
    format!("{:?}", pty.get_termios())
}

#[cfg(windows)]
fn mode(_: &dyn MasterPty) -> String {
    String::new()
}

impl Terminal {
    /// Starts the program in `folder`, and waits until it shows `text`.
    pub fn open(
        program: &str,
        arguments: &[&str],
        folder: &Path,
        variables: &[(&str, &str)],
        text: &str,
    ) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() })
            .unwrap();
        let first_mode = mode(&*pair.master);
        let mut command = CommandBuilder::new(program);
        command.args([arguments, &["--color", "always"]].concat());
        command.cwd(folder);
        for (name, value) in variables {
            command.env(name, value);
        }
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut screen, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = screen.read(&mut buffer) {
                _ = sender.send(buffer[..length].to_vec());
            }
        });
        let (keyboard, parser) = (pair.master.take_writer().unwrap(), vt100::Parser::default());
        let mut terminal = Self { child, pty: pair.master, keyboard, output, parser, first_mode };
        terminal.wait_for(text);
        terminal
    }

    pub fn id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        if let (Ok(rows), Ok(cols)) = (rows.try_into(), cols.try_into()) {
            self.parser.screen_mut().set_size(rows, cols);
        }
        self.pty.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Waits until the text is on a screen that is drawn in full, which is when the cursor shows.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        while !self.screen().contents().contains(text) || self.screen().hide_cursor() {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("no {text:?} in\n{}", self.screen().contents());
            };
            self.parser.process(&bytes);
        }
        self
    }

    /// Waits for the end, checks that the terminal is as it was, and gives the exit code.
    #[track_caller]
    pub fn finish(&mut self) -> u32 {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
        assert!(!self.screen().alternate_screen());
        assert!(!self.screen().bracketed_paste() && !self.screen().hide_cursor());
        assert_eq!(self.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(mode(&*self.pty), self.first_mode);
        self.child.wait().unwrap().exit_code()
    }
}
