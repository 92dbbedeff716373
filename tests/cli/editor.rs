//! `twisty flow edit`, through a real pseudo-terminal.

use pretty_assertions::assert_eq;

use crate::sandbox::{Sandbox, TWISTY};
use crate::terminal::Terminal;

const RIGHT: &str = "\x1b[C";
const DOWN: &str = "\x1b[B";

impl Terminal {
    fn edit(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        Self::open(TWISTY, &[&["flow", "edit"], arguments].concat(), &sandbox.path(""), &[], "quit")
    }

    fn click(&mut self, x: usize, y: usize) -> &mut Self {
        let (column, row) = (3 * x + 4, y + 3);
        self.press(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"))
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.press(&format!("\x1b[200~{}\x1b[201~", text.replace('\n', "\r")))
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
    assert_eq!(editor.finish(), 0);
    assert_eq!(sandbox.read("level.txt"), "R...\nG.G.\nR...\n");

    let mut editor = Terminal::edit(&sandbox, &["level.txt"]);
    editor
        .wait_for("This is the only solution")
        .press(&format!("x{RIGHT} "))
        .wait_for("no solution");
    editor.press("uu").wait_for("This is the only solution");
    editor.click(0, 1).click(2, 1).wait_for("parity").press(">").wait_for("more than one solution");
    editor.press("qy");
    assert_eq!(editor.finish(), 0);
}

#[test]
fn a_signal_gives_the_terminal_back() {
    let sandbox = Sandbox::with(&[]);
    let mut editor = Terminal::edit(&sandbox, &[]);
    let kill = format!("kill {}", editor.id());
    assert!(sandbox.command("sh").args(["-c", &kill]).status().unwrap().success());
    assert_ne!(editor.finish(), 0);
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
    let starts_across = editor.screen().contents().contains("[A]━");
    editor.press("a").wait_for("This is a second");
    assert_ne!(editor.screen().contents().contains("[A]━"), starts_across);
    assert_eq!(editor.press("qy").finish(), 0);
}

#[test]
fn walls_bridges_and_warps_are_drawn_undone_redone_and_saved() {
    let sandbox = Sandbox::with(&[("level.txt", "A..\n...\n..A\n")]);
    let mut editor = Terminal::edit(&sandbox, &["level.txt"]);
    editor.press("*").wait_for("needs an empty cell");
    editor.press(&format!("|~{DOWN}{RIGHT}*^uu\x19"));
    // Ctrl+B and Alt+G place nothing, and ^H takes a dot away.
    editor.press(&format!("{RIGHT}_R\x08\x02\x1bgs")).wait_for("Saved").wait_for("╡ ╞");
    assert_eq!(editor.press("q").finish(), 0);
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
    assert_eq!(editor.press("k_sq").finish(), 0);
    assert_eq!(sandbox.read("hexes.txt"), format!("{hexes}wall 0,0 0,1\n"));

    assert_eq!(Terminal::edit(&sandbox, &["noted.txt"]).press(">sq").finish(), 0);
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
        assert_eq!(editor.press("q").finish(), 0);
        assert_eq!(sandbox.read(name), before);
    }
    assert_eq!(sandbox.read("new-sheet.csv"), "R....\nB.B..\nR....\n");

    assert_eq!(Terminal::edit(&sandbox, &["title.txt"]).press("]sq").finish(), 0);
    let title = "rules: numberlink\nLevel 7, from my sister\n";
    assert_eq!(sandbox.read("title.txt"), format!("{title}A . . A\nB . . B\n. . . .\n"));
    sandbox.twisty("flow convert note.txt").exits(2).tells("TODO check this wall");
}
