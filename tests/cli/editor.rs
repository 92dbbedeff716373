//! `twisty flow edit`, through a real pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use pretty_assertions::assert_eq;

use crate::sandbox::{Sandbox, TWISTY};

const RIGHT: &str = "\x1b[C";
const DOWN: &str = "\x1b[B";

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    pty: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    first_mode: String,
}

impl Terminal {
    fn edit(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() })
            .unwrap();
        let first_mode = format!("{:?}", pair.master.get_termios());
        let mut command = CommandBuilder::new(TWISTY);
        command.args([&["flow", "edit", "--color", "always"], arguments].concat());
        command.cwd(sandbox.path(""));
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
        terminal.wait_for("quit");
        terminal
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn click(&mut self, x: usize, y: usize) -> &mut Self {
        let (column, row) = (3 * x + 4, y + 3);
        self.press(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"))
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.press(&format!("\x1b[200~{}\x1b[201~", text.replace('\n', "\r")))
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) -> &mut Self {
        while !self.parser.screen().contents().contains(text) {
            let Ok(bytes) = self.output.recv_timeout(Duration::from_secs(30)) else {
                panic!("no {text:?} in\n{}", self.parser.screen().contents());
            };
            self.parser.process(&bytes);
        }
        self
    }

    /// Waits for the end, checks that the terminal is as it was, and says whether all went well.
    #[track_caller]
    fn finish(&mut self) -> bool {
        while let Ok(bytes) = self.output.recv_timeout(Duration::from_secs(30)) {
            self.parser.process(&bytes);
        }
        assert!(!self.parser.screen().alternate_screen());
        assert!(!self.parser.screen().bracketed_paste());
        assert_eq!(self.parser.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.pty.get_termios()), self.first_mode);
        self.child.wait().unwrap().success()
    }
}

#[test]
fn a_board_is_entered_solved_saved_and_opened_again() {
    let sandbox = Sandbox::with(&[]);
    let mut editor = Terminal::edit(&sandbox, &[]);
    editor.wait_for("5×5").press("-[ ").wait_for("4×3").wait_for("The dot R has no partner");
    editor.press(&format!("{DOWN}{DOWN} ")).wait_for("parity");
    editor.click(0, 1).click(2, 1).wait_for("This is the only solution");
    editor.wait_for("(R)━━━━━━━┓").wait_for("(G)━━━[G] ┃").wait_for("(R)━━━━━━━┛");
    editor
        .press("q")
        .wait_for("unsaved changes?")
        .press("s")
        .wait_for("Save as")
        .press("level.txt\r");
    assert!(editor.finish());
    assert_eq!(sandbox.read("level.txt"), "R...\nG.G.\nR...\n");

    let mut editor = Terminal::edit(&sandbox, &["level.txt"]);
    editor
        .wait_for("This is the only solution")
        .press(&format!("x{RIGHT} "))
        .wait_for("no solution");
    editor.press("uu").wait_for("This is the only solution");
    editor.click(0, 1).click(2, 1).wait_for("parity").press(">").wait_for("more than one solution");
    editor.press("qy");
    assert!(editor.finish());
}

#[test]
fn a_signal_gives_the_terminal_back() {
    let sandbox = Sandbox::with(&[]);
    let mut editor = Terminal::edit(&sandbox, &[]);
    let kill = format!("kill {}", editor.child.process_id().unwrap());
    assert!(sandbox.command("sh").args(["-c", &kill]).status().unwrap().success());
    assert!(!editor.finish());
}

#[test]
fn a_pasted_board_is_hidden_revealed_and_solved_another_way() {
    let sandbox = Sandbox::with(&[]);
    let mut editor = Terminal::edit(&sandbox, &[]);
    editor.paste("A..").wait_for("Not pasted");
    editor.press("v").paste("R...\nG.G.\nR...").wait_for("It is hidden").wait_for("[R] ·  ·  ·");
    editor.press("p").wait_for("1 of 2 paths").wait_for("[R]━━━━━━━┓").wait_for("(G) · (G) ┃");
    editor.press("p").wait_for("2 of 2 paths").wait_for("(G)━━━(G) ┃");
    editor.press("v").paste("A..\n...\n..A").wait_for("Press a for a second");
    let starts_across = editor.parser.screen().contents().contains("[A]━");
    editor.press("a").wait_for("This is a second");
    assert_ne!(editor.parser.screen().contents().contains("[A]━"), starts_across);
    assert!(editor.press("qy").finish());
}

#[test]
fn walls_bridges_and_warps_are_drawn_undone_redone_and_saved() {
    let sandbox = Sandbox::with(&[("level.txt", "A..\n...\n..A\n")]);
    let mut editor = Terminal::edit(&sandbox, &["level.txt"]);
    editor.press("*").wait_for("needs an empty cell");
    editor.press(&format!("|~{DOWN}{RIGHT}*^uu\x19"));
    // Ctrl+B and Alt+G place nothing, and ^H takes a dot away.
    editor.press(&format!("{RIGHT}_R\x08\x02\x1bgs")).wait_for("Saved").wait_for("╡ ╞");
    assert!(editor.press("q").finish());
    assert_eq!(sandbox.read("level.txt"), "rules: bridges\nA|. . ~\n. + .\n    -\n. . A\n");
}

#[test]
fn hexes_and_comments_survive_a_save() {
    let hexes = "rules: hex, numberlink\n  A\n.   .\n  .\n.   A\n";
    let noted = "Title\nA..\n# keep this note\n..A\n\nB.B\n";
    let sandbox = Sandbox::with(&[("hexes.txt", hexes), ("noted.txt", noted)]);
    let mut editor = Terminal::edit(&sandbox, &["hexes.txt"]);
    editor.wait_for("Numberlink   next").wait_for("more than one solution");
    // The click is on the hex at 0,1.
    editor.press("\x1b[<0;5;11M").wait_for("[R]").press("u*").wait_for("no bridges");
    assert!(editor.press("k_sq").finish());
    assert_eq!(sandbox.read("hexes.txt"), format!("{hexes}wall 0,0 0,1\n"));

    assert!(Terminal::edit(&sandbox, &["noted.txt"]).press(">sq").finish());
    assert_eq!(sandbox.read("noted.txt"), "Title\nA...\n# keep this note\n..A.\n\nB.B\n");
}

#[test]
fn a_file_is_saved_over_only_if_the_rest_of_it_survives() {
    let sandbox =
        Sandbox::with(&[("sized.txt", "3 1\nA.A\n"), ("why.txt", "A.A\nwall 0,0 1,0 # why\n")]);
    sandbox.copy_to("tests/cases/editor", ".");
    for name in ["sheet.csv", "sized.txt", "why.txt"] {
        let before = sandbox.read(name);
        let mut editor = Terminal::edit(&sandbox, &[name]);
        editor.press(">s").wait_for("Save as").press(&format!("new-{name}\r")).wait_for("Saved");
        assert!(editor.press("q").finish());
        assert_eq!(sandbox.read(name), before);
    }
    assert_eq!(sandbox.read("new-sheet.csv"), "R....\nB.B..\nR....\n");

    assert!(Terminal::edit(&sandbox, &["title.txt"]).press("]sq").finish());
    let title = "rules: numberlink\nLevel 7, from my sister\n";
    assert_eq!(sandbox.read("title.txt"), format!("{title}A . . A\nB . . B\n. . . .\n"));
    sandbox.twisty("flow convert note.txt").exits(2).tells("TODO check this wall");
}
