//! Lays the viewer out on the screen: a status line, a window on each solver's frame, and the keys.

use std::io;

use itertools::Itertools;
use twisty_grids::utils::{Point, printable};

use super::state::{DIFFERENT, Motion, Viewer};
use crate::render::terminal::{Colors, Screen};
use crate::runner::replay::frame::{self, Cell, Frame};
use crate::runner::replay::{GAP, Track};
use crate::shell::console::{BOLD, DIM, paint};
use crate::shell::terminal::Screenful;

const KEYS: [&str; 2] = [
    "q quit  ←→ step  space play  +- speed  123⏎ go to  g G first, last  / n N find",
    "↑↓ HJKL pan  hjkl or click: x,y  PgUp PgDn 100 frames  ",
];
/// The rows above the windows, and those below them.
const TOP: usize = 2;
const BOTTOM: usize = 3;

#[derive(Default)]
pub struct View {
    /// The cell whose `x,y` is shown. A caption above the grid has a negative `y`.
    pub cursor: Point,
    /// The first column and row in the window, and how many it holds.
    corner: Point,
    window: Point,
    /// The columns from the start of one window to the next.
    pitch: usize,
    panes: Vec<Frame>,
    /// The frame that the panes show, and all else that could change them. A large one is slow to decode.
    source: Option<(usize, [bool; 4])>,
    /// Where the grid starts, below any caption.
    caption: Point,
    /// The most cells across and down, and the columns that the widest cell takes.
    size: Point,
    widest: usize,
}

impl View {
    pub fn half_window(&self) -> Point {
        Point::new(self.window.x / 2 + 1, self.window.y / 2 + 1)
    }

    pub fn pan(&mut self, by: Point) {
        (self.corner, self.cursor) = (self.corner + by, self.cursor + by);
    }

    /// Puts the cursor on the cell at a place on the screen, if there is one.
    pub fn point_at(&mut self, column: u16, row: u16) {
        let (pane, column) = (usize::from(column) / self.pitch, usize::from(column) % self.pitch);
        let y = i64::from(row) - TOP as i64;
        let Some(pane) = self.panes.get(pane).filter(|_| (0..self.window.y).contains(&y)) else {
            return;
        };
        let x = fitting(self.row(pane, y), column).count() as i64;
        self.cursor = self.corner + Point::new(x, y) - self.caption;
    }

    /// A row of the window, from its left edge on.
    fn row<'a>(&self, pane: &'a Frame, y: i64) -> &'a [Cell] {
        let row = pane.rows.get((self.corner.y + y) as usize);
        row.and_then(|row| row.get(self.corner.x as usize..)).unwrap_or_default()
    }

    /// Decodes the frames if need be, and gives the cell to go to if a difference has just been found.
    fn load(&mut self, viewer: &Viewer<'_>) -> io::Result<Option<Point>> {
        let Viewer { replay, index, marks_changes, .. } = *viewer;
        let is_found = viewer.notice == DIFFERENT;
        let flags = [marks_changes, is_found, replay.has_reached(index), replay.is_running()];
        if self.source.replace((index, flags)) == Some((index, flags)) {
            return Ok(None);
        }
        self.panes = replay.panes(index)?;
        self.caption.y = self.panes[0].grid_rows().start as i64;
        if let ([track], true) = (&replay.tracks[..], marks_changes && index > 0) {
            self.panes[0] = self.panes[0].marked(&track.frame(index - 1)?);
        }
        let rows = || self.panes.iter().flat_map(|pane| &pane.rows);
        let most = |sizes: &mut dyn Iterator<Item = usize>| sizes.fold(1, usize::max);
        self.widest = most(&mut rows().flatten().map(|cell| cell.width()));
        self.size.x = most(&mut rows().map(Vec::len)) as i64;
        self.size.y = most(&mut self.panes.iter().map(|pane| pane.rows.len())) as i64;
        let cells = if is_found { replay.differing_points(index)? } else { Vec::new() };
        Ok(cells.into_iter().find_or_first(|cell| cell.y >= 0))
    }

    /// Keeps the cursor on the frame and the window on the cursor. Gives its place in the frame.
    fn scroll(&mut self) -> Point {
        let axis = |corner: &mut i64, cursor: i64, size: i64, window: i64| {
            let cursor = cursor.clamp(0, size - 1);
            *corner = (*corner).clamp(cursor + 1 - window, cursor).min(size - window).max(0);
            cursor
        };
        let Point { x, y } = self.cursor + self.caption;
        let x = axis(&mut self.corner.x, x, self.size.x, self.window.x);
        let place = Point::new(x, axis(&mut self.corner.y, y, self.size.y, self.window.y));
        self.cursor = place - self.caption;
        place
    }

    pub fn draw(&mut self, viewer: &Viewer<'_>, screen: Screen) -> io::Result<Screenful> {
        let found = self.load(viewer)?;
        // The last column stays empty, because clearing the rest of a full line would erase it.
        let room = screen.columns.saturating_sub(1);
        self.pitch = (room + GAP) / self.panes.len();
        let (columns, rows) =
            (self.pitch.saturating_sub(GAP), screen.rows.saturating_sub(TOP + BOTTOM));
        self.window = Point::new((columns / self.widest).max(1) as i64, rows.max(1) as i64);
        if let Some(cell) = found {
            (self.cursor, self.corner) = (cell, cell + self.caption - self.half_window());
        }
        let place = self.scroll();
        let at = place - self.corner;
        let column =
            self.row(&self.panes[0], at.y).iter().take(at.x as usize).map(|it| it.width()).sum();

        let window = |(pane, track): (&Frame, &Track)| {
            let rows = (0..self.window.y).map(|y| fitting(self.row(pane, y), columns).collect());
            Frame { rows: std::iter::once(line(&track.describe(), columns)).chain(rows).collect() }
        };
        let windows = self.panes.iter().zip(&viewer.replay.tracks).map(window);
        let mut all =
            windows.reduce(|left, right| left.beside(right, self.pitch)).unwrap_or_default();
        all.rows.insert(0, line(&self.status(viewer, place), room));
        let last_key = if self.panes.len() > 1 { "d next difference" } else { "m mark changes" };
        let keys = [KEYS[0], &format!("{}{last_key}", KEYS[1])].map(|keys| paint(DIM, keys));
        let message = line(&printable(&message(viewer)), room);
        let typing = (!viewer.typed.is_empty()).then(|| (frame::width(&message), all.rows.len()));
        all.rows.extend([message, line(&keys[0], room), line(&keys[1], room)]);
        for Cell { mark, style } in all.rows.iter_mut().flatten() {
            *mark = if *mark == '\t' { ' ' } else { *mark };
            if screen.colors == Colors::None {
                *style = style.fg_color(None).bg_color(None);
            }
        }
        let texts =
            all.to_string().split('\n').zip(0..).map(|(line, row)| (0, row, line.into())).collect();
        Ok(Screenful { texts, cursor: typing.unwrap_or((column, TOP + at.y as usize)) })
    }

    fn status(&self, Viewer { replay, index, .. }: &Viewer<'_>, place: Point) -> String {
        let more = if replay.is_running() { " so far" } else { "" };
        let frame = paint(BOLD, format!("Frame {} of {}{more}", index + 1, replay.frames()));
        let mark = |pane: &Frame| Some(pane.get((place.x as usize, place.y as usize))?.mark);
        let marks =
            self.panes.iter().filter_map(mark).map(|mark| format!("'{mark}'")).join(" and ");
        let is_cut = self.size.x > self.window.x || self.size.y > self.window.y;
        let size = self.size - self.caption;
        let cut = if is_cut { &format!("   showing part of {}×{}", size.x, size.y) } else { "" };
        format!("{frame}   x,y = {} {marks}{cut}", self.cursor)
    }
}

/// The start of a styled text, as far as it fits in so many columns.
fn line(text: &str, columns: usize) -> Vec<Cell> {
    Frame::parse(text.as_bytes()).rows.iter().take(1).flat_map(|it| fitting(it, columns)).collect()
}

/// The first cells of a row, as far as they fit in so many columns.
fn fitting(row: &[Cell], mut columns: usize) -> impl Iterator<Item = Cell> {
    row.iter().map_while(move |&cell| {
        columns = columns.checked_sub(cell.width())?;
        Some(cell)
    })
}

fn message(Viewer { replay, typed, motion, fps, notice, .. }: &Viewer<'_>) -> String {
    let mut records = replay.tracks.iter().filter_map(|track| track.outcome.get()?.as_ref().ok());
    match motion {
        _ if typed.starts_with('/') => typed.clone(),
        _ if !typed.is_empty() => format!("Go to frame {typed}"),
        Motion::Playing(..) => format!("Playing {fps} frames a second."),
        Motion::Seeking(next, _) => format!("Searching, after frame {next}. Esc stops."),
        Motion::GoingTo(_) => "Waiting for the solver. Esc stops.".into(),
        _ if !notice.is_empty() => (*notice).into(),
        _ => records.find_map(|record| record.message.clone()).unwrap_or_default(),
    }
}
