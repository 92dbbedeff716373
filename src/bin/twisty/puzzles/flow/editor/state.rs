//! What the editor holds and what each action does to it. No terminal is involved.

use itertools::Itertools;
use twisty_grids::flow::{self, Element, Pipes};
use twisty_grids::utils::{Direction, ParseError, Point};

use super::analysis::Finding;
use super::document::Document;
use super::draft::Draft;
use crate::puzzles::flow::hint;
use crate::puzzles::flow::picture::EMPTY;
use crate::shell::paths;

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Move(Point),
    /// Puts the cursor on a cell, if there is one there.
    Point(Point),
    /// Places the next dot, or takes away what is there.
    Toggle,
    /// Places a dot of this colour.
    Place(char),
    Remove,
    Hole,
    /// Puts up or takes down the wall on this side of the cursor.
    Wall(Direction),
    Bridge,
    RowWarp,
    ColumnWarp,
    Numberlink,
    Resize(Point),
    HideSolution,
    RevealPath,
    OtherSolution,
    Undo,
    Redo,
    Save,
    Quit,
}

/// A question that the editor is waiting to have answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prompt {
    FileName { typed: String, then_quit: bool },
    Unsaved,
}

/// How much of which solution the player has asked to see.
#[derive(Clone, Copy, Default)]
pub struct Reveal {
    /// How many paths are shown, or `None` for the whole solution.
    paths: Option<usize>,
    wants_second: bool,
}

impl Reveal {
    pub fn pipes(self, finding: &Finding) -> Option<Pipes> {
        let second = finding.second.as_ref().filter(|_| self.wants_second);
        let solution = second.or(finding.solution.as_ref())?;
        Some(hint::longest_paths(solution, self.paths.unwrap_or(usize::MAX)))
    }

    /// The finding's status, and what is shown of it.
    pub fn status(self, finding: &Finding, pairs: usize) -> String {
        let which = match finding.second {
            None => "",
            Some(_) if self.wants_second => "This is a second solution; press a for the first.",
            Some(_) => "Press a for a second.",
        };
        let part = match self.paths.filter(|_| finding.solution.is_some()) {
            None => String::new(),
            Some(0) => "It is hidden: p reveals a path, and v all.".into(),
            Some(shown) => format!("Showing {} of {pairs} paths.", shown.min(pairs)),
        };
        [&finding.status, which, &part].iter().filter(|it| !it.is_empty()).join(" ")
    }
}

#[derive(Default)]
pub struct Editor {
    pub draft: Draft,
    pub cursor: Point,
    pub prompt: Option<Prompt>,
    /// A message about the last action.
    pub notice: Option<String>,
    pub document: Option<Document>,
    pub has_quit: bool,
    pub reveal: Reveal,
    saved: Draft,
    history: Vec<Draft>,
    undone: Vec<Draft>,
}

impl Editor {
    pub fn new(document: Option<Document>, draft: Draft, notice: Option<String>) -> Self {
        Self { saved: draft.clone(), draft, document, notice, ..Self::default() }
    }

    pub fn is_unsaved(&self) -> bool {
        self.draft != self.saved && (self.draft.has_dots() || self.saved.has_dots())
    }

    pub fn act(&mut self, action: Action) {
        self.notice = None;
        if let Err(reason) = self.try_act(action) {
            self.notice = Some(reason);
        }
        self.keep_cursor_inside();
    }

    fn try_act(&mut self, action: Action) -> Result<(), String> {
        let (draft, cursor) = (&self.draft, self.cursor);
        match action {
            Action::Move(step) => self.cursor += step,
            Action::Point(cell) => self.cursor = cell,
            Action::Toggle if draft.is_free(cursor) => {
                let mark = draft.next_mark().ok_or("There are no colours left.")?;
                self.change(draft.with_mark(cursor, mark));
            }
            Action::Place(mark) if draft.is_paired(mark) => {
                return Err(format!("Both dots of {mark} are placed; x removes one."));
            }
            Action::Place(mark) => self.change(draft.with_mark(cursor, mark)),
            Action::Hole if draft.is_free(cursor) => {
                self.change(draft.toggled(Element::Hole(cursor))?);
            }
            Action::Toggle | Action::Hole | Action::Remove => {
                self.change(draft.with_mark(cursor, EMPTY));
            }
            Action::Wall(side) => self.change(draft.with_wall_toggled(cursor, side)?),
            Action::Bridge => self.change(draft.toggled(Element::Bridge(cursor))?),
            Action::RowWarp => self.change(draft.toggled(Element::RowWarp(cursor.y))?),
            Action::ColumnWarp => self.change(draft.toggled(Element::ColumnWarp(cursor.x))?),
            Action::Resize(change) => self.change(draft.resized(change)),
            Action::Numberlink => {
                let mut draft = draft.clone();
                draft.is_numberlink = !draft.is_numberlink;
                self.change(draft);
            }
            Action::Undo => {
                let earlier = self.history.pop().ok_or("There is nothing to undo.")?;
                let old = self.replace_draft(earlier);
                self.undone.push(old);
            }
            Action::Redo => {
                let later = self.undone.pop().ok_or("There is nothing to redo.")?;
                let old = self.replace_draft(later);
                self.history.push(old);
            }
            Action::HideSolution => self.reveal.paths = self.reveal.paths.xor(Some(0)),
            // From the whole solution, this starts over with one path.
            Action::RevealPath => self.reveal.paths = Some(self.reveal.paths.unwrap_or(0) + 1),
            Action::OtherSolution => self.reveal.wants_second = !self.reveal.wants_second,
            Action::Save => self.save(None, false),
            Action::Quit if self.is_unsaved() => self.prompt = Some(Prompt::Unsaved),
            Action::Quit => self.has_quit = true,
        }
        Ok(())
    }

    /// Takes the first board of `text` in place of the draft. Returns a notice, if it needs one.
    pub fn paste(&mut self, text: &str) -> Result<Option<String>, ParseError> {
        // A terminal sends the ends of pasted lines as it does the Enter key.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let pack = flow::read_positions(&text, flow::Rules::default())?;
        let Some((first, _)) = pack.first() else { return Ok(None) };
        self.change(Draft::from(&first.board.clone()?));
        self.keep_cursor_inside();
        let mut notes = first.notes.clone();
        if pack.len() > 1 {
            notes.insert(0, format!("this is the first of {} boards", pack.len()));
        }
        Ok((!notes.is_empty()).then(|| format!("Pasted; {}.", notes.join("; "))))
    }

    fn keep_cursor_inside(&mut self) {
        let (Point { x, y }, size) = (self.cursor, self.draft.cells.size());
        self.cursor = Point::new(x.clamp(0, size.x - 1), y.clamp(0, size.y - 1));
    }

    fn change(&mut self, draft: Draft) {
        if draft != self.draft {
            let old = self.replace_draft(draft);
            self.history.push(old);
            self.undone.clear();
        }
    }

    /// Returns the old draft. Revealed paths are hidden again, so as not to give away the new board.
    fn replace_draft(&mut self, draft: Draft) -> Draft {
        self.reveal = Reveal { paths: self.reveal.paths.and(Some(0)), wants_second: false };
        std::mem::replace(&mut self.draft, draft)
    }

    /// Saves under a new `name`, or else to the open file. Where it cannot, it asks for a name.
    pub fn save(&mut self, name: Option<&str>, then_quit: bool) {
        self.prompt = None;
        let board = match self.draft.board() {
            Ok(board) => board,
            Err(reason) => return self.notice = Some(format!("Not saved. {reason}")),
        };
        let mut fresh = name.map(|name| Document::create(name.into()));
        self.notice = None;
        if let Some(document) = fresh.as_mut().or(self.document.as_mut()) {
            match document.save(&board) {
                Ok(()) => {
                    self.notice = Some(format!("Saved {}.", paths::name(&document.path)));
                    self.document = fresh.or(self.document.take());
                    (self.saved, self.has_quit) = (self.draft.clone(), then_quit);
                    return;
                }
                Err(fault) => self.notice = Some(format!("Not saved: {fault}.")),
            }
        }
        self.prompt = Some(Prompt::FileName { typed: name.unwrap_or_default().into(), then_quit });
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn click(editor: &mut Editor, cells: &[(i64, i64)]) {
        for &(x, y) in cells {
            editor.act(Action::Point(Point::new(x, y)));
            editor.act(Action::Toggle);
        }
    }

    fn top_row(editor: &Editor) -> String {
        editor.draft.cells.rows().next().unwrap().iter().join("")
    }

    #[test]
    fn a_partner_comes_before_the_next_colour() {
        let mut editor = Editor::default();
        click(&mut editor, &[(0, 0), (1, 0), (2, 0)]);
        assert_eq!(top_row(&editor), "RRG..");
        click(&mut editor, &[(3, 0), (0, 0), (4, 0)]);
        assert_eq!(top_row(&editor), ".RGGR");
    }

    #[test]
    fn a_chosen_colour_takes_two_dots_and_no_more() {
        let mut editor = Editor::default();
        for mark in "YBYY".chars() {
            editor.act(Action::Place(mark));
            editor.act(Action::Move(Point::new(1, 0)));
        }
        editor.act(Action::Toggle);
        assert_eq!(top_row(&editor), "YBY.B");
    }

    #[test]
    fn undo_brings_back_what_shrinking_cut_off() {
        let mut editor = Editor::default();
        click(&mut editor, &[(0, 0), (4, 0)]);
        editor.act(Action::Resize(Point::new(-1, -1)));
        assert_eq!((top_row(&editor), editor.cursor), ("R...".into(), Point::new(3, 0)));
        editor.act(Action::Undo);
        assert_eq!(top_row(&editor), "R...R");
    }

    #[test]
    fn quitting_asks_only_about_unsaved_work() {
        let mut editor = Editor::default();
        click(&mut editor, &[(0, 0)]);
        editor.act(Action::Quit);
        assert_eq!((&editor.prompt, editor.has_quit), (&Some(Prompt::Unsaved), false));
        editor.save(None, true);
        assert_eq!(
            (editor.notice.as_deref(), editor.has_quit),
            (Some("Not saved. The dot R has no partner yet."), false)
        );
        editor.act(Action::Undo);
        editor.act(Action::Quit);
        assert!(editor.has_quit);
    }
}
