//! Lays the editor out on the screen.

use itertools::Itertools;
use twisty_grids::utils::{Grid, Point, printable};

use super::help::HELP;
use super::message::Finding;
use super::state::{Editor, Prompt};
use crate::puzzles::flow::picture;
use crate::render::terminal::{self, Screen};
use crate::shell::paths;

/// Where the board's first cell is.
const LEFT: usize = 2;
const TOP: usize = 2;
const CELL_WIDTH: usize = 3;
/// The list of keys on the right, and the lines of status at the bottom.
const HELP_WIDTH: usize = 26;
const STATUS_ROWS: usize = 3;

/// Everything on the screen.
pub struct Frame {
    /// Styled text, by its column and row.
    pub texts: Vec<(usize, usize, String)>,
    pub cursor: (usize, usize),
}

/// The part of the board that is on screen.
#[derive(Default)]
pub struct View {
    corner: Point,
    size: Point,
}

impl View {
    pub fn cell_at(&self, column: u16, row: u16) -> Option<Point> {
        let (x, y) = (
            usize::from(column).checked_sub(LEFT)? / CELL_WIDTH,
            usize::from(row).checked_sub(TOP)?,
        );
        ((x as i64) < self.size.x && (y as i64) < self.size.y)
            .then(|| self.corner + Point::new(x as i64, y as i64))
    }

    /// Scrolls no further than it takes to keep the cursor in sight.
    fn scroll(&mut self, editor: &Editor, screen: Screen) {
        let axis = |corner: i64, cursor: i64, cells: usize, room: usize| {
            let size = cells.min(room.max(1)) as i64;
            (corner.clamp(cursor + 1 - size, cursor).clamp(0, cells as i64 - size), size)
        };
        let cells = &editor.draft.0;
        let (x, width) = axis(
            self.corner.x,
            editor.cursor.x,
            cells.width(),
            screen.columns.saturating_sub(LEFT + HELP_WIDTH) / CELL_WIDTH,
        );
        let (y, height) = axis(
            self.corner.y,
            editor.cursor.y,
            cells.height(),
            screen.rows.saturating_sub(TOP + STATUS_ROWS + 1),
        );
        *self = Self { corner: Point::new(x, y), size: Point::new(width, height) };
    }

    pub fn frame(&mut self, editor: &Editor, finding: &Finding, screen: Screen) -> Frame {
        self.scroll(editor, screen);
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        let picture = match &finding.solution {
            Some(solution) => picture::pipes(String::new(), solution),
            None => picture::dots(String::new(), &editor.draft.0),
        };
        let colored = screen.colors != terminal::Colors::None;
        // Cutting the drawing, not the picture, lets a pipe keep a bend that leads out of sight.
        let whole = terminal::draw_cells(&picture, CELL_WIDTH, colored);
        let first = Point::new(self.corner.x * CELL_WIDTH as i64, self.corner.y);
        let mut glyphs = Grid::from_fn(width * CELL_WIDTH, height, |point| whole[first + point]);
        let Point { x, y } = editor.cursor - self.corner;
        glyphs[Point::new(x * CELL_WIDTH as i64, y)].mark('[');
        glyphs[Point::new((x + 1) * CELL_WIDTH as i64 - 1, y)].mark(']');

        let mut frame = Frame {
            texts: Vec::new(),
            cursor: (LEFT + x as usize * CELL_WIDTH + 1, TOP + y as usize),
        };
        frame.texts.extend(
            terminal::lines(&glyphs, screen.colors).zip(TOP..).map(|(line, row)| (LEFT, row, line)),
        );
        let mut write = |column: usize, row: usize, text: &str| {
            let fitted =
                printable(text).chars().take(screen.columns.saturating_sub(column)).collect();
            frame.texts.push((column, row, fitted));
        };
        write(LEFT, 0, &heading(editor));
        if (width, height) != (editor.draft.0.width(), editor.draft.0.height()) {
            write(
                LEFT,
                1,
                &format!("Showing {width}×{height} cells from {}; the arrows scroll.", self.corner),
            );
        }
        for ((keys, meaning), row) in HELP.iter().zip(TOP..screen.rows.saturating_sub(STATUS_ROWS))
        {
            write(LEFT + width * CELL_WIDTH + 4, row, &format!("{keys:8} {meaning}"));
        }

        let question = editor.prompt.as_ref().map(|prompt| match prompt {
            Prompt::FileName { typed, .. } => {
                format!("Save as (Enter saves, Esc cancels): {typed}")
            }
            Prompt::Unsaved => {
                "Quit and lose the unsaved changes? y quit, n stay, s save and quit ".into()
            }
        });
        let first_row =
            (TOP + height.max(HELP.len()) + 1).min(screen.rows.saturating_sub(STATUS_ROWS));
        let room = screen.columns.saturating_sub(2 * LEFT);
        for (line, row) in wrap(editor.notice.as_ref().unwrap_or(&finding.status), room)
            .iter()
            .take(2)
            .zip(first_row..)
        {
            write(LEFT, row, line);
        }
        if let Some(question) = question {
            // A long name scrolls, so that its end stays in sight.
            let shown: String =
                question.chars().skip(question.chars().count().saturating_sub(room)).collect();
            write(LEFT, first_row + 2, &shown);
            frame.cursor = (LEFT + shown.chars().count(), first_row + 2);
        }
        frame
    }
}

fn heading(editor: &Editor) -> String {
    let name = editor.document.as_ref().map(|document| match document.index {
        0 => paths::name(&document.path),
        index => format!("{}, board {}", paths::name(&document.path), index + 1),
    });
    let parts = [
        Some(format!("Flow Free {}×{}", editor.draft.0.width(), editor.draft.0.height())),
        editor.draft.next_mark().map(|mark| format!("next dot: {mark}")),
        editor.is_unsaved().then(|| "unsaved".into()),
        name,
    ];
    parts.into_iter().flatten().join("   ")
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    let join = |line: String, word: String| {
        if line.chars().count() + word.chars().count() < width {
            Ok(format!("{line} {word}"))
        } else {
            Err((line, word))
        }
    };
    text.split_whitespace().map(str::to_owned).coalesce(join).collect()
}
