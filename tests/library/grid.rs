//! `Grid`: reading it from text, and what it does once read.

use itertools::Itertools;
use pretty_assertions::assert_eq;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use twisty_grids::utils::{Grid, Point};

use crate::common;

/// Rows of equal length, rich in the characters that start titles, comments and margins.
fn rectangle() -> impl Strategy<Value = Vec<Vec<char>>> {
    let mark = prop_oneof![
        3 => select(vec![' ', ' ', '#', '.', 'é', '─', '🦀']),
        2 => proptest::char::range('!', '~'),
    ];
    (1..9_usize).prop_flat_map(move |width| vec(vec(mark.clone(), width), 1..7))
}

fn rows_of(grid: &Grid<char>) -> Vec<Vec<char>> {
    grid.rows().map(<[char]>::to_vec).collect()
}

proptest! {
    #![proptest_config(common::seeded(2000))]

    #[test]
    fn any_rectangle_survives_reading(
        rows in rectangle(),
        bom in select(vec!["", "\u{feff}"]),
        ending in select(vec!["\n", "\r\n", "\r"]),
        (before, after) in (0..3_usize, 0..3_usize),
    ) {
        let body = rows.iter().map(String::from_iter).join(ending);
        let text = format!("{bom}{}{body}{}", ending.repeat(before), ending.repeat(after));
        prop_assert_eq!(rows_of(&Grid::chars(&text).unwrap()), rows);
    }

    #[test]
    fn turning_a_grid_moves_each_cell_to_its_place(rows in rectangle()) {
        let grid = Grid::from_vec(rows[0].len(), rows.concat()).unwrap();
        let (transposed, rotated, size) = (grid.transposed(), grid.rotated_right(), grid.size());
        prop_assert_eq!([transposed.size(), rotated.size()], [Point::new(size.y, size.x); 2]);
        prop_assert_eq!(grid.iter().map(|(at, _)| at).collect_vec(), grid.points().collect_vec());
        for (at @ Point { x, y }, &mark) in grid.iter() {
            prop_assert_eq!(rows[y as usize][x as usize], mark);
            prop_assert_eq!(transposed[Point::new(y, x)], mark);
            prop_assert_eq!(rotated[Point::new(size.y - 1 - y, x)], mark);
            prop_assert_eq!(*grid.wrapping(at + Point::new(-3 * size.x, 2 * size.y)), mark);
            let touching = grid.find_all(&' ').filter(|other| other.chebyshev(at) == 1);
            let found = grid.neighbors8(at, |&other| other == ' ').around(at);
            prop_assert_eq!(found.collect_vec(), touching.collect_vec());
        }
    }

    #[test]
    fn padding_restores_trimmed_rows(mut rows in rectangle()) {
        *rows[0].last_mut().unwrap() = '#';
        let text = rows.iter().map(|row| String::from_iter(row).trim_end().to_owned() + "\r\n").join("");
        prop_assert_eq!(rows_of(&Grid::padded(&text, ' ').unwrap()), rows);
    }
}

#[test]
fn no_row_is_taken_for_a_title_a_comment_or_a_margin() {
    for (text, size) in [
        (include_str!("../cases/grids/space-in-a-row.txt"), (7, 4)),
        (include_str!("../cases/grids/margins.txt"), (5, 3)),
        (include_str!("../cases/grids/words.txt"), (7, 3)),
        ("<html\n.....\n", (5, 2)),
    ] {
        let grid = Grid::chars(text).unwrap();
        assert_eq!((grid.width(), grid.height()), size);
        assert_eq!(format!("{grid}\n"), text);
    }
}

#[test]
fn ragged_text_is_read_only_by_padded() {
    let text = include_str!("../cases/grids/ragged.txt");
    assert!(Grid::chars(text).unwrap_err().cause().contains("Grid::padded"));
    let grid = Grid::padded(text, '~').unwrap();
    assert_eq!(grid.to_string(), "    A~~\n  #.#..\n  #~~~~");
    assert_eq!(grid.find(&'A'), Some(Point::new(4, 0)));
}

#[test]
fn padding_refuses_an_empty_or_enormous_grid() {
    assert!(Grid::padded("\n\r\n", '.').unwrap_err().cause().contains("empty"));
    let text = "#".repeat(100_000) + &"\n".repeat(100_000);
    assert!(Grid::padded(&text, '.').unwrap_err().cause().contains("limit"));
}

#[test]
fn an_error_points_at_its_cause() {
    for (text, place) in [
        ("abcd\nabc\nabc", (1, 4)),
        ("\nab\n\n\n\nab", (3, 1)),
        ("ab\naé", (2, 2)),
        ("A title\nabc\nabc", (1, 4)),
        ("\r\n", (1, 1)),
    ] {
        let error = Grid::bytes(text).unwrap_err();
        assert_eq!((error.line(), error.column()), place, "{text:?}");
    }
}

#[test]
#[should_panic(expected = "the point 3,-1 is outside the grid, which is 4x2")]
fn indexing_outside_names_the_point_and_the_size() {
    Grid::filled(4, 2, 0)[Point::new(3, -1)] = 1;
}

#[test]
fn marks_go_on_a_copy_and_points_outside_are_ignored() {
    let points = [(0, 0), (2, 1), (3, 0), (-1, 1), (0, i64::MAX)].map(Point::from);
    assert_eq!(Grid::chars("abc\ndef").unwrap().marked(points, 'é').to_string(), "ébc\ndeé");
    assert_eq!(Grid::bytes("abc\ndef").unwrap().marked(&points[1..], '*').to_string(), "abc\nde*");
}

#[test]
fn a_picture_of_points_covers_their_bounding_box() {
    let picture =
        |points: &[(i64, i64)]| Grid::from_points(points.iter().map(|&at| Point::from(at)));
    assert_eq!(picture(&[(-2, 5), (0, 3), (0, 3), (-1, 5)]).to_string(), "..#\n...\n##.");
    assert_eq!(picture(&[(i64::MIN, i64::MAX)]).to_string(), "#");
    assert_eq!((picture(&[]).size(), picture(&[]).to_string()), (Point::ORIGIN, String::new()));
}

#[test]
#[should_panic(expected = "the points span 18446744073709551615x1 cells, which is too large")]
fn a_picture_of_distant_points_is_refused() {
    Grid::from_points([Point::new(i64::MIN + 1, 0), Point::new(i64::MAX, 0)]);
}

#[test]
fn debug_shows_one_row_a_line() {
    let grid = Grid::from_vec(2, vec![Some(1), None, Some(30), Some(4)]).unwrap();
    let rows = "Grid 2x2\n[Some(1), None]\n[Some(30), Some(4)]";
    assert_eq!([format!("{grid:?}"), format!("{grid:#?}")], [rows, rows]);
    assert_eq!(format!("{:02x?}", Grid::bytes("\tb").unwrap()), "Grid 2x1\n[09, 62]");
}
