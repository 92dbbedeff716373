//! Reading levels in play: boards with some pipes drawn.
//!
//! The pipes are erased, and what is left is read as any other board. The board's lines are then
//! read once more, as a solution would be, to find the cell of each pipe.

use itertools::Itertools;

use super::entry::PackEntry;
use super::lines;
use super::pack::read_pack;
use super::rules::{Rules, is_rules_line};
use super::sketch::Token;
use super::written::{Written, solutions};
use crate::flow::board::{Board, Shape};
use crate::flow::position::Position;
use crate::flow::print::pipe_sides;
use crate::utils::reading::prose::is_comment;
use crate::utils::text::Line;
use crate::utils::{Direction, ParseError, Point};

/// Each pipe that can touch a hex, with its line and column relative to the hex's letter.
const JOINTS: [(char, isize, isize); 6] =
    [('│', -1, 0), ('│', 1, 0), ('╱', 0, 1), ('╱', 1, -1), ('╲', 0, -1), ('╲', 1, 1)];

/// Like [`read_pack`], but a board may have pipes drawn on it as a solution has. Such a board comes
/// with its [`Position`].
///
/// A pipe may point at an empty cell or a bridge, which is a step into it. `┼` is a bridge with both
/// lanes used, and in a text that has one, every `+` is a bridge. Among hexes, a letter between two
/// pipes is part of a path, and any other is a dot.
///
/// ```
/// use twisty_grids::flow::{self, Rules};
///
/// let (entry, position) = flow::read_positions("R─..R", Rules::default())?.remove(0);
/// assert_eq!(entry.board?.to_string(), "R...R");
/// assert_eq!(position.map(|position| position.steps().len()), Some(2));
/// # Ok::<(), twisty_grids::utils::ParseError>(())
/// ```
///
/// # Errors
/// As for [`read_pack`]. A pipe through a wall or off the board is an error in its board's entry.
pub fn read_positions(
    text: &str,
    rules: Rules,
) -> Result<Vec<(PackEntry, Option<Position>)>, ParseError> {
    if text.is_ascii() || !text.contains(is_pipe) {
        return Ok(read_pack(text, rules)?.into_iter().map(|entry| (entry, None)).collect());
    }
    let lines = lines::all(text)?;
    let rules = Rules { bridges: rules.bridges || text.contains('┼'), ..rules };
    let add_pipes = |mut entry: PackEntry| {
        let own = &lines[entry.lines.start() - 1..*entry.lines.end()];
        let has_pipes = own.iter().any(|&line| !is_comment(line) && line.raw.contains(is_pipe));
        if entry.board.is_err() && own.iter().any(|line| line.raw.contains(['╱', '╲'])) {
            entry.notes.push("among hexes, type `.` in the cell where a pipe ends".into());
        }
        let board = entry.board.as_ref().ok().filter(|_| has_pipes);
        let position = board.map(|board| position(board, own)).transpose();
        let position = position.map_err(|error| entry.board = Err(error)).unwrap_or_default();
        (entry, position)
    };
    Ok(read_pack(&without_pipes(&lines, rules), rules)?.into_iter().map(add_pipes).collect())
}

fn is_pipe(symbol: char) -> bool {
    pipe_sides(symbol).is_some() || matches!(symbol, '╱' | '╲')
}

/// The text with every other character still in its line and column.
fn without_pipes(lines: &[Line<'_>], rules: Rules) -> String {
    let (mut erased, mut is_hex, mut is_in_rows) = (String::new(), rules.hex, false);
    for (index, &line) in lines.iter().enumerate() {
        let is_rules = is_rules_line(line);
        // A board's own rules end with its rows.
        if is_in_rows && (line.is_blank() || is_rules) {
            (is_hex, is_in_rows) = (rules.hex, false);
        }
        let mut own = Rules::default();
        is_hex |= is_rules && own.add_line(line).is_ok() && own.hex;
        is_in_rows |= !is_rules && line.raw.contains(|it| it == '.' || is_pipe(it));
        if is_hex {
            erased.extend(hexes_without_pipes(lines, index));
        } else {
            erased.extend(line.raw.chars().map(|symbol| match symbol {
                '┼' => '+',
                _ if pipe_sides(symbol).is_some() => '.',
                _ => symbol,
            }));
        }
        erased.push('\n');
    }
    erased
}

fn hexes_without_pipes(lines: &[Line<'_>], index: usize) -> impl Iterator<Item = char> {
    let around = [index.wrapping_sub(1), index, index + 1]
        .map(|at| lines.get(at).map_or(Vec::new(), |line| line.raw.chars().collect()));
    lines[index].raw.chars().enumerate().map(move |(column, symbol)| {
        let is_drawn = |&&(joint, down, right): &&(char, isize, isize)| {
            around[(1 + down) as usize].get(column.wrapping_add_signed(right)) == Some(&joint)
        };
        match symbol {
            '│' | '╱' | '╲' => ' ',
            ' ' | '#' => symbol,
            _ if JOINTS.iter().filter(is_drawn).count() >= 2 => '.',
            _ => symbol,
        }
    })
}

/// The pipes that `lines` draw on `board`.
fn position(board: &Board, lines: &[Line<'_>]) -> Result<Position, ParseError> {
    // Pipes are numbered in reading order, both in the text and in `steps`.
    let error = |number: usize, cause: &str| {
        let rows = lines.iter().filter(|&&line| !is_comment(line));
        let mut pipes = rows.flat_map(|line| line.raw.matches(is_pipe).map(move |it| (line, it)));
        let (line, pipe) = pipes.nth(number).unwrap_or((&lines[0], lines[0].text));
        line.error(pipe, cause)
    };
    let header = if board.shape() == Shape::Square { "" } else { "rules: hex\n" };
    let text = format!("{header}{}", lines.iter().map(|line| line.raw).join("\n"));
    let readings = solutions(&text).into_iter().flatten().flatten();
    let written = readings
        .filter(|it| (it.cells.width(), it.cells.height()) == (board.width(), board.height()))
        .find(|it| it.shape == board.shape())
        .ok_or_else(|| error(0, "expected each pipe in a cell, or between two hexes"))?;

    let mut position = Position::new(board.clone());
    for (number, from, side) in steps(&written) {
        position.draw(from, side).map_err(|fault| error(number, fault.cause()))?;
    }
    // A frame would otherwise be read as a loop of pipe, on a board that is two cells too large.
    let (right, bottom) = (board.width() as i64 - 1, board.height() as i64 - 1);
    let mut rim = written
        .cells
        .points()
        .filter(|at| [0, right].contains(&at.x) || [0, bottom].contains(&at.y));
    let is_piped = |at| matches!(written.cells[at], Token::Mark(mark) if is_pipe(mark));
    if rim.all(is_piped)
        && position.steps().iter().any(|step| step.pair.is_none() && step.from == Point::default())
    {
        return Err(error(0, "this looks like a frame around the board; expected only its cells"));
    }
    Ok(position)
}

/// Each side that a pipe points at, with the pipe's number.
fn steps(written: &Written) -> impl Iterator<Item = (usize, Point, Direction)> {
    let in_cells = written.cells.points().filter_map(|at| match written.cells[at] {
        Token::Mark(mark) => Some((at, pipe_sides(mark)?)),
        _ => None,
    });
    let between_hexes = written.pipes.iter().map(|&(at, side)| (at, [side].into_iter().collect()));
    let pipes = in_cells.chain(between_hexes).enumerate();
    pipes.flat_map(|(number, (at, sides))| sides.into_iter().map(move |side| (number, at, side)))
}
