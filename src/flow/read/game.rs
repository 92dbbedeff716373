//! Reads the game's level packs. Each line is a level with its solution, whose ends are the dots.
//!
//! `[X_|W_]WIDTH[:HEIGHT][+flags],id,level,paths[,bridges[,holes[,walls]]];path;path…`

use itertools::Itertools;

use super::level::Level;
use super::rules::Rules;
use crate::flow::board::builder::Builder;
use crate::flow::board::{Board, Shape, spare_marks};
use crate::text::{Line, Parsed, is_number};
use crate::utils::Point;

pub fn is_level(line: Line<'_>) -> bool {
    let Some((head, paths)) = line.text.split_once(';') else { return false };
    let numbers = head.split(',').skip(1).take(3).filter(|field| is_number(field.trim()));
    let starts_with_size = head.trim_start_matches(['X', 'W', '_']).starts_with(char::is_numeric);
    starts_with_size && numbers.count() == 3 && paths.contains(',')
}

pub fn read(line: Line<'_>, rules: Rules) -> Parsed<Level> {
    let parts = line.text.split_once(';').filter(|_| is_level(line));
    let (head, paths) = parts.ok_or_else(|| line.refuse("expected another level of the game"))?;
    let number = |text: &str, what, max| line.part(text.trim()).number_up_to(what, max);
    let fields = head.split(',').collect_vec();
    let size = fields[0].trim_start_matches(['X', 'W', '_']).split('+').next().unwrap_or_default();
    let (width, height) = size.split_once(':').unwrap_or((size, size));
    let width = number(width, "the width", Board::MAX_SIDE)?;
    let height = number(height, "the height", Board::MAX_SIDE)?;
    let cell = |text: &str| {
        let index = number(text, "a cell's number", (width * height).saturating_sub(1));
        index.map(|index| Point::at_index(index, width.max(1)))
    };
    let list = |at: usize| {
        fields.get(at).into_iter().flat_map(|it| it.split(':')).filter(|it| !it.trim().is_empty())
    };

    let rules = Rules { wrap: rules.wrap || line.text.starts_with("W_"), ..rules };
    let mut builder = rules.applied_to(Board::builder(width, height));
    if line.text.starts_with("X_") {
        builder = builder.shape(Shape::Hex { odd_columns_higher: true });
    }
    let cells_in = |at| {
        list(at).map(|it| cell(it.split('_').next().unwrap_or(it))).collect::<Parsed<Vec<_>>>()
    };
    builder = cells_in(4)?.into_iter().unique().fold(builder, Builder::bridge);
    builder = cells_in(5)?.into_iter().unique().fold(builder, Builder::hole);
    for wall in list(6) {
        let ends = wall.split_once('|').ok_or_else(|| line.error(wall, "expected a wall: 3|4"))?;
        builder = builder.wall(cell(ends.0)?, cell(ends.1)?);
    }

    let mut dots = Vec::new();
    for path in paths.split(';').filter(|path| !path.trim().is_empty()) {
        let head = cell(path.split(',').next().unwrap_or(path))?;
        let tail = cell(path.rsplit(',').next().unwrap_or(path))?;
        dots.push((head.min(tail), head.max(tail)));
    }
    if dots.len() != number(fields[3], "the number of paths", Board::MAX_PAIRS)? {
        let cause = format!("the line has {} paths; it may be cut short", dots.len());
        return Err(line.error(fields[3], cause));
    }
    let marked = dots.into_iter().sorted_unstable().zip(spare_marks());
    builder = marked.fold(builder, |builder, (dots, mark)| builder.pair(mark, dots.0, dots.1));
    let board = builder.build().map_err(|fault| line.refuse(fault))?;
    Ok(Level { board, position: None, notes: Vec::new() })
}
