//! Reads the game's level packs. Each line is a level with its solution, whose ends are the dots.
//!
//! `[X_|W_]WIDTH[:HEIGHT][+flags],id,level,paths[,bridges[,holes[,walls]]];path;path…`

use itertools::Itertools;

use super::level::Level;
use super::rules::Rules;
use crate::flow::board::{Board, Shape, spare_marks};
use crate::flow::builder::Builder;
use crate::utils::reading::{Line, Parsed, text};
use crate::utils::{ParseError, Point};

pub fn is_level(line: Line<'_>) -> bool {
    let Some((head, paths)) = line.text.split_once(';') else { return false };
    let mut fields = head.split(',');
    fields
        .next()
        .is_some_and(|size| size.trim_start_matches(['X', 'W', '_']).starts_with(char::is_numeric))
        && fields.take(3).filter(|field| text::is_number(field.trim())).count() == 3
        && paths.contains(',')
}

pub fn read(line: Line<'_>, rules: Rules) -> Parsed<Level> {
    let Some((head, paths)) = line.text.split_once(';').filter(|_| is_level(line)) else {
        return Err(line.refuse("expected a level of the game, as on the other lines"));
    };
    let number = |text: &str, what, max| line.part(text.trim()).number_up_to(what, max);
    let fields = head.split(',').collect_vec();
    let size = fields[0].trim_start_matches(['X', 'W', '_']).split('+').next().unwrap_or_default();
    let (width, height) = size.split_once(':').unwrap_or((size, size));
    let (width, height) = (
        number(width, "the width", Board::MAX_SIDE)?,
        number(height, "the height", Board::MAX_SIDE)?,
    );
    let cell = |text: &str| {
        let index = number(text, "a cell's number", (width * height).saturating_sub(1))?;
        Ok::<_, ParseError>(Point::new(
            (index % width.max(1)) as i64,
            (index / width.max(1)) as i64,
        ))
    };
    let list = |at: usize| {
        fields.get(at).into_iter().flat_map(|it| it.split(':')).filter(|it| !it.trim().is_empty())
    };

    let mut builder = rules.applied_to(Board::builder(width, height));
    if line.text.starts_with("X_") {
        builder = builder.shape(Shape::Hex { odd_columns_higher: true });
    } else if line.text.starts_with("W_") {
        builder = builder.wrap();
    }
    let cells_in = |at| {
        list(at).map(|it| cell(it.split('_').next().unwrap_or(it))).try_collect::<_, Vec<_>, _>()
    };
    builder = cells_in(4)?.into_iter().unique().fold(builder, Builder::bridge);
    builder = cells_in(5)?.into_iter().unique().fold(builder, Builder::hole);
    for wall in list(6) {
        let (one, other) =
            wall.split_once('|').ok_or_else(|| line.error(wall, "expected a wall, as in 3|4"))?;
        builder = builder.wall(cell(one)?, cell(other)?);
    }

    let ends = |path: &str| {
        let (head, tail) = (
            cell(path.split(',').next().unwrap_or(path))?,
            cell(path.rsplit(',').next().unwrap_or(path))?,
        );
        Ok::<_, ParseError>((head.min(tail), head.max(tail)))
    };
    let dots: Vec<_> =
        paths.split(';').filter(|path| !path.trim().is_empty()).map(ends).try_collect()?;
    if dots.len() != number(fields[3], "the number of paths", Board::MAX_PAIRS)? {
        return Err(line
            .error(fields[3], format!("the line has {} paths; it may be cut short", dots.len())));
    }
    let marked = dots.into_iter().sorted().zip(spare_marks());
    let builder =
        marked.fold(builder, |builder, ((one, other), mark)| builder.pair(mark, one, other));
    let board = builder.build().map_err(|fault| line.refuse(fault))?;
    Ok(Level { board, position: None, notes: Vec::new() })
}
