//! Lays the editor out on the screen.

use itertools::Itertools;
use twisty_grids::flow::Shape;
use twisty_grids::utils::{Direction, Grid, Point, printable};

use super::analysis::Finding;
use super::state::{Editor, Prompt};
use crate::puzzles::flow::picture;
use crate::render::terminal::{self, Screen};
use crate::shell::paths;
use crate::shell::terminal::Screenful;

/// Where the board's first cell is.
const LEFT: usize = 2;
const TOP: usize = 2;
/// The list of keys on the right, and the lines of status at the bottom.
const HELP_WIDTH: usize = 27;
const STATUS_ROWS: usize = 3;

/// The keys, as the screen lists them. All fit a terminal of 24 rows.
const HELP: [(&str, &str); 18] = [
    ("click", "place a dot"),
    ("arrows", "move"),
    ("space", "place a dot"),
    ("R G B…", "place a colour"),
    ("x", "remove a dot"),
    ("v", "hide solution"),
    ("p", "reveal a path"),
    ("a", "other solution"),
    ("s", "save"),
    ("q", "quit"),
    ("u ^Y", "undo, redo"),
    ("+ -", "board size"),
    ("< > [ ]", "width, height"),
    ("#", "make a hole"),
    ("| _ / \\", "wall that side"),
    ("*", "bridge"),
    ("~ ^", "warp row, col."),
    ("n", "Numberlink"),
];

/// How wide a cell is when nothing stands between cells.
const CELL_WIDTH: usize = 3;

/// Where a picture's cells stand among the characters that draw it.
#[derive(Clone, Copy, Default)]
enum Spacing {
    #[default]
    Close,
    /// With room for walls, warps and the sides of hexes.
    Apart(Shape),
}

impl Spacing {
    fn centre(self, cell: Point) -> Point {
        match self {
            Self::Close => Point::new(cell.x * CELL_WIDTH as i64 + 1, cell.y),
            Self::Apart(shape) => terminal::spaced_centre(shape, cell),
        }
    }

    /// The width and height in characters of this many columns and rows of cells.
    fn extent(self, cells: Point) -> Point {
        match self {
            Self::Close => Point::new(cells.x * CELL_WIDTH as i64, cells.y),
            Self::Apart(shape) => terminal::spaced_extent(shape, cells),
        }
    }

    /// Like [`Spacing::extent`], but without the border.
    fn span(self, cells: Point) -> Point {
        self.extent(cells) - self.extent(Point::default())
    }

    /// How many columns and rows of cells fit in `room` characters: at least one of each.
    fn cells_in(self, room: Point) -> Point {
        let (room, pitch) = (room - self.extent(Point::default()), self.span(Point::new(1, 1)));
        Point::new((room.x / pitch.x).max(1), (room.y / pitch.y).max(1))
    }

    /// Whether a character belongs to a cell, rather than to what stands between cells.
    fn covers(self, cell: Point, character: Point) -> bool {
        let Point { x, y } = character - self.centre(cell);
        x.abs() <= 1 && y.abs() <= i64::from(matches!(self, Self::Apart(Shape::Hex { .. })))
    }
}

/// The part of the board that is on screen.
#[derive(Default)]
pub struct View {
    corner: Point,
    size: Point,
    spacing: Spacing,
}

impl View {
    pub fn cell_at(&self, column: u16, row: u16) -> Option<Point> {
        let on_screen = Point::new(i64::from(column) - LEFT as i64, i64::from(row) - TOP as i64);
        let character = self.spacing.span(self.corner) + on_screen;
        let cells = (0..self.size.x).cartesian_product(0..self.size.y).map(Point::from);
        cells.map(|cell| self.corner + cell).find(|&cell| self.spacing.covers(cell, character))
    }

    /// Scrolls no further than it takes to keep the cursor in sight.
    fn scroll(&mut self, editor: &Editor, spacing: Spacing, screen: Screen) {
        let axis = |corner: i64, cursor: i64, cells: i64, room: i64| {
            let size = room.min(cells);
            (corner.clamp(cursor + 1 - size, cursor).clamp(0, cells - size), size)
        };
        let room = spacing.cells_in(Point::new(
            screen.columns.saturating_sub(LEFT + HELP_WIDTH) as i64,
            screen.rows.saturating_sub(TOP + STATUS_ROWS + 1) as i64,
        ));
        let cells = editor.draft.cells.size();
        let (x, width) = axis(self.corner.x, editor.cursor.x, cells.x, room.x);
        let (y, height) = axis(self.corner.y, editor.cursor.y, cells.y, room.y);
        *self = Self { corner: Point::new(x, y), size: Point::new(width, height), spacing };
    }

    pub fn frame(&mut self, editor: &Editor, finding: &Finding, screen: Screen) -> Screenful {
        let picture = match editor.reveal.pipes(finding) {
            Some(pipes) => picture::pipes(String::new(), &pipes),
            None => editor.draft.picture(),
        };
        let colored = screen.colors != terminal::Colors::None;
        // Draw everything and then crop, so that a pipe at the edge keeps its bend.
        let (spacing, whole) = if picture.has_edges() {
            (Spacing::Apart(picture.shape), terminal::draw_spaced(&picture, colored))
        } else {
            (Spacing::Close, terminal::draw_cells(&picture, CELL_WIDTH, colored))
        };
        self.scroll(editor, spacing, screen);
        let (first, extent) = (spacing.span(self.corner), spacing.extent(self.size));
        let mut glyphs =
            Grid::from_fn(extent.x as usize, extent.y as usize, |point| whole[first + point]);
        let cursor = spacing.centre(editor.cursor) - first;
        // The cursor's brackets cover an empty bridge, so braces show that it is there.
        let is_bridge = picture.bridges.contains(&editor.cursor);
        glyphs[cursor + Direction::West].mark(if is_bridge { '{' } else { '[' });
        glyphs[cursor + Direction::East].mark(if is_bridge { '}' } else { ']' });
        let mut cursor = (LEFT + cursor.x as usize, TOP + cursor.y as usize);

        let board = terminal::lines(&glyphs, screen.colors).zip(TOP..);
        let mut texts = board.map(|(line, row)| (LEFT, row, line)).collect_vec();
        let mut write = |column: usize, row: usize, text: &str| {
            let room = screen.columns.saturating_sub(column);
            texts.push((column, row, printable(text).chars().take(room).collect()));
        };
        write(LEFT, 0, &heading(editor));
        if self.size != editor.draft.cells.size() {
            let Self { corner, size: Point { x, y }, .. } = self;
            write(LEFT, 1, &format!("Showing {x}×{y} cells from {corner}; the arrows scroll."));
        }
        let bottom = screen.rows.saturating_sub(STATUS_ROWS);
        for ((keys, meaning), row) in HELP.iter().zip(TOP..bottom) {
            write(LEFT + glyphs.width() + 4, row, &format!("{keys:8} {meaning}"));
        }

        let first_row = bottom.min(TOP + glyphs.height().max(HELP.len()) + 1);
        let status = editor.reveal.status(finding, editor.draft.pair_count());
        let room = screen.columns.saturating_sub(2 * LEFT);
        let lines = textwrap::wrap(editor.notice.as_ref().unwrap_or(&status), room);
        for (line, row) in lines.iter().take(2).zip(first_row..) {
            write(LEFT, row, line);
        }
        if let Some(prompt) = &editor.prompt {
            let question = match prompt {
                Prompt::FileName { typed, .. } => {
                    &format!("Save as (Enter saves, Esc cancels): {typed}")
                }
                Prompt::Unsaved => {
                    "Quit and lose the unsaved changes? y quit, n stay, s save and quit "
                }
            };
            // A long name scrolls, so that its end stays in sight.
            let shown: String = question.chars().tail(room).collect();
            write(LEFT, first_row + 2, &shown);
            cursor = (LEFT + shown.chars().count(), first_row + 2);
        }
        Screenful { texts, cursor }
    }
}

fn heading(editor: &Editor) -> String {
    let name = editor.document.as_ref().map(|document| match document.index {
        0 => paths::name(&document.path),
        index => format!("{}, board {}", paths::name(&document.path), index + 1),
    });
    let parts = [
        Some(format!("Flow Free {}×{}", editor.draft.cells.width(), editor.draft.cells.height())),
        editor.draft.is_numberlink.then(|| "Numberlink".into()),
        editor.draft.next_mark().map(|mark| format!("next dot: {mark}")),
        editor.is_unsaved().then(|| "unsaved".into()),
        name,
    ];
    parts.into_iter().flatten().join("   ")
}
