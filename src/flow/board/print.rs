//! Boards and solutions as text.

use std::fmt;

use itertools::Itertools;

use super::pipes::Pipes;
use super::{Board, Cell, Shape};
use crate::utils::Direction::{self, East, North, NorthEast, NorthWest, South, West};
use crate::utils::{Grid, Neighbors, Point};

/// Each pipe's character, and the two sides that it joins.
const SHAPES: [(char, [Direction; 2]); 6] = [
    ('─', [West, East]),
    ('│', [North, South]),
    ('┌', [East, South]),
    ('┐', [West, South]),
    ('└', [North, East]),
    ('┘', [North, West]),
];

/// The character for each set of links, if there is one.
static PIPES: [Option<char>; 256] = {
    let (mut pipes, mut index) = ([None; 256], 0);
    while index < SHAPES.len() {
        let (shape, [one, other]) = SHAPES[index];
        pipes[Neighbors::NONE.with(one).with(other).bits() as usize] = Some(shape);
        index += 1;
    }
    pipes[Shape::Square.sides().bits() as usize] = Some('┼');
    pipes
};

/// The pipes that stand on a bridge: on both lanes, on the one across, and on the one down.
pub const ON_BRIDGE: [char; 3] = ['┼', '╪', '╫'];
/// The ends of pipes, which only a level in play has.
const ENDS: [(char, Direction); 4] = [('╴', West), ('╵', North), ('╶', East), ('╷', South)];

/// The sides that a pipe's character joins. Some programs draw rounded corners.
pub fn pipe_sides(symbol: char) -> Option<Neighbors> {
    let square = match symbol {
        '┼' => return Some(Neighbors::straight(|_| true)),
        '╪' => '─',
        '╫' => '│',
        '╭' => '┌',
        '╮' => '┐',
        '╰' => '└',
        '╯' => '┘',
        _ => symbol,
    };
    let shape = SHAPES.iter().find(|it| it.0 == square).map(|it| Neighbors::from_iter(it.1));
    shape.or_else(|| ENDS.iter().find(|it| it.0 == symbol).map(|it| Neighbors::NONE.with(it.1)))
}

fn symbol(board: &Board, point: Point) -> char {
    match board.cell(point) {
        Cell::Empty => '.',
        Cell::Bridge => '+',
        Cell::Hole => '#',
        Cell::Dot(pair) => board.mark(pair.into()),
    }
}

/// Writes the rows, with a character for each cell and nothing between them.
fn compact(board: &Board, f: &mut fmt::Formatter<'_>, cell: impl Fn(Point) -> char) -> fmt::Result {
    let mut text = String::with_capacity((3 * board.width() + 1) * board.height());
    for y in 0..board.height() as i64 {
        text.extend((0..board.width() as i64).map(|x| cell(Point::new(x, y))));
        text.push('\n');
    }
    f.write_str(text.trim_end_matches('\n'))
}

/// The lines of a sheet of characters, except the blank ones, which would end a board.
fn lines(sheet: &Grid<char>) -> Vec<String> {
    let trimmed = sheet.rows().map(|row| String::from_iter(row).trim_end().to_owned());
    trimmed.filter(|line| !line.is_empty()).collect()
}

/// Squares a space apart, among their walls and warps.
fn walled(board: &Board) -> Vec<String> {
    let mut sheet = Grid::filled(2 * board.width() + 1, 2 * board.height(), ' ');
    for point in board.0.cells.points() {
        sheet[point * 2] = symbol(board, point);
    }
    for (point, side) in board.walls() {
        sheet[point * 2 + side] = if side == East { '|' } else { '-' };
    }
    for (point, side) in board.warps() {
        sheet[if side == East { (point + East) * 2 } else { point * 2 + South }] = '~';
    }
    lines(&sheet)
}

/// Whether walls and warps could be taken for cells, as every line has equally many.
fn could_be_plain(lines: &[String]) -> bool {
    let is_spaced = lines.iter().all(|line| !line.contains('|'));
    lines.iter().all(|line| !line.trim().contains(' '))
        || is_spaced && lines.iter().map(|line| line.split_whitespace().count()).all_equal()
}

/// Hexes with half a row on each line, and the pipes that leave each by its upper `sides`.
fn staggered(
    board: &Board,
    cell: impl Fn(Point) -> char,
    sides: impl Fn(Point) -> Neighbors,
) -> String {
    let mut sheet = Grid::filled(2 * board.width(), 2 * board.height(), ' ');
    for point in board.0.cells.points() {
        let place = point * 2 + Point::new(0, i64::from(!board.shape().is_higher(point.x)));
        sheet[place] = cell(point);
        for (side, beside, joint) in
            [(North, North, '│'), (NorthEast, East, '╱'), (NorthWest, West, '╲')]
        {
            // A lone column has no lines between its cells, and only one way to run.
            if sides(point).contains(side) && board.width() > 1 {
                sheet[place + beside] = joint;
            }
        }
    }
    lines(&sheet).join("\n")
}

/// The ends of each row and column that `rules: wrap` would join, though the board does not.
pub fn closed_warps(board: &Board) -> impl Iterator<Item = [Point; 2]> {
    let (right, bottom) = (board.width() as i64 - 1, board.height() as i64 - 1);
    let rows = (0..=bottom).map(move |y| (Point::new(0, y), Point::new(right, y), East));
    let columns = (0..=right).map(move |x| (Point::new(x, 0), Point::new(x, bottom), South));
    let is_closed = |&(first, last, side): &(Point, Point, Direction)| {
        first.manhattan(last) > 1
            && ![first, last].map(|end| board.cell(end)).contains(&Cell::Hole)
            && board.step(last, side).is_none()
    };
    rows.chain(columns).filter(is_closed).map(|(first, last, _)| [first, last])
}

impl Board {
    /// The board's size and rules in a few words, as in `5×5 squares with walls, all to be filled`.
    #[must_use]
    pub fn summary(&self) -> String {
        let has = self.0.has;
        let cells = if self.shape() == Shape::Square { "squares" } else { "hexes" };
        let kinds = [(has.walls, "walls"), (has.bridges, "bridges"), (has.warps, "warps")];
        let kinds = kinds.iter().filter(|(holds, _)| *holds).map(|(_, word)| word).join(" and ");
        let kinds = if kinds.is_empty() { "no walls, bridges or warps" } else { &kinds };
        let filling = if self.must_fill() { "all to be filled" } else { "some may stay empty" };
        format!("{}×{} {cells} with {kinds}, {filling}", self.width(), self.height())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |point| symbol(self, point);
        if self.is_plain() {
            return compact(self, f, cell);
        }
        let is_hex = self.shape() != Shape::Square;
        // If the drawing would be read back as another board, `rules:` and `wall` lines are used instead.
        let has_letters = self.pairs().iter().all(|pair| pair.mark.is_alphabetic());
        let has_marks = self.0.has.warps || self.0.has.walls;
        let drawing = (has_letters && !is_hex)
            .then(|| walled(self))
            .filter(|lines| !(has_marks && could_be_plain(lines)));
        let wraps = self.0.has.warps && drawing.is_none();

        let rules = [
            (is_hex, "hex"),
            (self.0.has.bridges, "bridges"),
            (!self.must_fill(), "numberlink"),
            (wraps, "wrap"),
        ];
        let words = rules.iter().filter(|(holds, _)| *holds).map(|(_, word)| word).join(", ");
        if !words.is_empty() {
            writeln!(f, "rules: {words}")?;
        }
        match drawing {
            Some(lines) => return f.write_str(&lines.join("\n")),
            None if is_hex => f.write_str(&staggered(self, cell, |_| Neighbors::NONE))?,
            None => compact(self, f, cell)?,
        }
        let walls = self.walls().map(|(point, side)| [point, self.shape().beyond(point, side)]);
        walls
            .chain(closed_warps(self).filter(|_| wraps))
            .try_for_each(|[one, other]| write!(f, "\nwall {one} {other}"))
    }
}

impl fmt::Display for Pipes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.board();
        if board.shape() != Shape::Square {
            // No characters join six sides, so the cells show colours and the gaps show pipes.
            let owners = board.owners(&self.links);
            let cell = |at| owners[at].map_or_else(|| symbol(board, at), |pair| board.mark(pair));
            return write!(f, "rules: hex\n{}", staggered(board, cell, |point| self.links[point]));
        }
        compact(board, f, |point| {
            PIPES[usize::from(self.links[point].bits())].unwrap_or_else(|| symbol(board, point))
        })
    }
}
