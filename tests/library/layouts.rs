//! Boards and maps written in every layout read back as they were, or are refused.

use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use twisty_grids::flow::{self, Board, Pair};
use twisty_grids::route::{Chart, Legend, Moves, Navigator, Rules};
use twisty_grids::utils::{Grid, Point};

use crate::common;
use crate::reading::{boards, problem};

type Cells = Vec<Vec<String>>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Packed,
    Separated(&'static str),
    /// What opens and closes the whole, and then each row.
    Nested([&'static str; 4]),
    Strings,
    Json,
    Spreadsheet,
    PandasCsv,
    PandasHeader,
    PandasPrint,
    RCsv,
    RHeader,
    RPrint,
    Sized,
    Flat,
}

const LAYOUTS: [Layout; 21] = [
    Layout::Packed,
    Layout::Separated(" "),
    Layout::Separated("\t"),
    Layout::Separated(","),
    Layout::Separated("; "),
    Layout::Nested(["[", "]", "[", "]"]),
    Layout::Nested(["grid = (", ")", "(", ")"]),
    Layout::Nested(["[", "]", "(", ")"]),
    Layout::Nested(["np.array([", "], dtype=int)", "[", "]"]),
    Layout::Nested(["int cells[][9] = {", "};", "{", "}"]),
    Layout::Strings,
    Layout::Json,
    Layout::Spreadsheet,
    Layout::PandasCsv,
    Layout::PandasHeader,
    Layout::PandasPrint,
    Layout::RCsv,
    Layout::RHeader,
    Layout::RPrint,
    Layout::Sized,
    Layout::Flat,
];

/// What people and programs add around the cells.
#[derive(Clone, Copy, Debug, Default)]
struct Extras {
    title: &'static str,
    indent: &'static str,
    trailing_space: &'static str,
    has_trailing_separators: bool,
}

impl Layout {
    /// `None` if the layout cannot hold these cells.
    fn write(self, cells: &Cells, extras: Extras) -> Option<String> {
        let (width, height) = (cells[0].len(), cells.len());
        let all = || cells.iter().flatten();
        let has_blanks = all().any(String::is_empty);
        let rows = |gap: &str| {
            let end = if extras.has_trailing_separators { gap } else { "" };
            cells.iter().map(|row| row.join(gap) + end).collect_vec()
        };
        let labelled = |gap: &str,
                        corner: Option<&str>,
                        column: fn(usize) -> String,
                        row: fn(usize) -> String| {
            let header =
                corner.map(String::from).into_iter().chain((0..width).map(column)).join(gap);
            let rows = cells
                .iter()
                .enumerate()
                .map(|(y, cells)| format!("{}{gap}{}", row(y), cells.join(gap)));
            format!("{header}\n{}", rows.format("\n"))
        };
        let headed = |column: fn(usize) -> String| {
            format!(
                "{}\n{}",
                (0..width).map(column).join(","),
                cells.iter().map(|row| row.join(",")).join("\n")
            )
        };
        let letter = |x| char::from(b'A' + x as u8).to_string();
        let is_packed = matches!(self, Self::Packed | Self::Strings);
        let holds_blanks = match self {
            // A separator at the end of such a row would be one more cell.
            Self::Separated("\t" | "," | "; ") => !extras.has_trailing_separators,
            _ => matches!(self, Self::Spreadsheet | Self::PandasCsv),
        };
        if has_blanks && !holds_blanks || is_packed && all().any(|it| it.chars().count() != 1) {
            return None;
        }
        let text = match self {
            Self::Packed => rows("").join("\n"),
            Self::Separated(gap) => rows(gap).join("\n"),
            Self::Nested([open, close, before, after]) => {
                let rows =
                    rows(", ").iter().map(|row| format!("{before}{row}{after}")).join(",\n ");
                format!("{open}{rows}{close}")
            }
            Self::Strings => format!("ROWS = (\n{:?},\n)", rows("").iter().format(",\n")),
            Self::Json => format!(r#"{{"name": "a", "width": {width}, "grid": {cells:?}}}"#),
            Self::Spreadsheet => labelled(",", Some(""), letter, |y| (y + 1).to_string()),
            Self::PandasCsv => labelled(",", Some(""), |x| format!("col{x}"), |y| y.to_string()),
            Self::PandasHeader if width < 3 => return None,
            Self::PandasHeader => headed(|x| x.to_string()),
            Self::PandasPrint => labelled("  ", Some(" "), |x| x.to_string(), |y| y.to_string()),
            Self::RCsv => labelled(
                ",",
                Some("\"\""),
                |x| format!("\"V{}\"", x + 1),
                |y| format!("\"{}\"", y + 1),
            ),
            Self::RHeader => headed(|x| format!("\"V{}\"", x + 1)),
            Self::RPrint => {
                labelled(" ", None, |x| format!("[,{}]", x + 1), |y| format!("[{},]", y + 1))
            }
            Self::Sized => format!("{width} {height}\n{}", rows(" ").join("\n")),
            Self::Flat => format!("{width} {height}\n{}", all().join(" ")),
        };
        let Extras { title, indent, trailing_space, .. } = extras;
        let lines = text.lines().map(|line| format!("{indent}{line}{trailing_space}\n"));
        Some(format!("{title}{}", lines.format("")))
    }
}

fn extras() -> impl Strategy<Value = Extras> {
    let titles = select(&["", "Level 5: Mania\n", "Name: my maze\n\n", "# a long comment\n"][..]);
    let spaces = || select(&["", "", " ", "    "][..]);
    (titles, spaces(), spaces(), any::<bool>()).prop_map(
        |(title, indent, trailing_space, has_trailing_separators)| Extras {
            title,
            indent,
            trailing_space,
            has_trailing_separators,
        },
    )
}

fn spell(rows: &str, cell: impl Fn(char) -> String) -> Cells {
    rows.lines().map(|row| row.chars().map(&cell).collect()).collect()
}

/// How a board writes an empty cell, and whether its colours are numbers.
const BOARD_MARKS: [(&str, bool); 8] = [
    (".", false),
    ("_", false),
    ("-", true),
    ("", false),
    ("", true),
    ("0", true),
    ("0", false),
    ("-1", true),
];

fn board_cells(rows: &str, (empty, has_numbers): (&str, bool)) -> Cells {
    spell(rows, |mark| match mark {
        '.' => empty.into(),
        'A'..='Z' if has_numbers => (mark as u8 - b'@').to_string(),
        _ => mark.into(),
    })
}

/// Rows with up to three pairs and at least one empty cell.
fn board_rows() -> impl Strategy<Value = String> {
    (2..6_usize, 2..6_usize, any::<Index>()).prop_flat_map(|(width, height, pairs)| {
        let dots = &"AABBCC"[..2 + 2 * pairs.index(3.min((width * height - 1) / 2))];
        let cells = format!("{dots:.<0$}", width * height).chars().collect_vec();
        Just(cells)
            .prop_shuffle()
            .prop_map(move |it| it.chunks(width).map(String::from_iter).join("\n"))
    })
}

/// The size and the dots, whatever their marks.
fn shape(board: &Board) -> (usize, usize, Vec<[Point; 2]>) {
    (board.width(), board.height(), board.pairs().iter().map(Pair::dots).collect())
}

/// How a map writes floor and a wall, and the legend that goes with that.
fn map_marks() -> [(&'static str, &'static str, Legend); 7] {
    let usual = Legend::default;
    [
        (".", "#", usual()),
        ("0", "1", usual()),
        ("0.0", "1.0", usual()),
        ("1", "0", usual().cost('0', 0)),
        ("True", "False", usual().wall_value(false)),
        ("FALSE", "TRUE", usual().wall_value(true)),
        ("1.", "inf", usual().digits()),
    ]
}

fn map_rows() -> impl Strategy<Value = String> {
    let cells = prop::collection::vec(select(&['.', '.', '#'][..]), 25);
    (2..6_usize, 2..6_usize, cells).prop_map(|(width, height, it)| {
        it.chunks(width).take(height).map(String::from_iter).join("\n")
    })
}

fn read_map(text: &str, legend: &Legend) -> Option<String> {
    let map = Chart::read(text, legend).ok()?.map();
    let cells =
        Grid::from_fn(map.width(), map.height(), |at| if map.is_open(at) { '.' } else { '#' });
    Some(cells.to_string().trim_end().into())
}

/// The cost from `S` to `E`, or `None` for a refusal.
fn cost(text: &str) -> Option<Result<f64, ()>> {
    let chart = Chart::read(text, &Legend::default()).ok()?;
    let (queries, rules) =
        (chart.queries().ok()?, Rules { moves: Moves::Four, ..Rules::default() });
    let navigator = Navigator::new(&chart, rules, &queries).ok()?;
    Some(navigator.route(&queries[0], |_| ()).map(|route| route.cost).map_err(drop))
}

proptest! {
    #![proptest_config(common::seeded(20_000))]

    #[test]
    fn a_board_reads_back_or_is_refused(
        rows in board_rows(),
        layout in select(&LAYOUTS[..]),
        marks in select(&BOARD_MARKS[..]),
        extras in extras(),
    ) {
        if let Some(text) = layout.write(&board_cells(&rows, marks), extras)
            && let Ok(read) = text.parse::<Board>()
        {
            prop_assert_eq!(shape(&read), shape(&rows.parse().unwrap()), "{}", text);
        }
    }

    #[test]
    fn a_map_reads_back_or_is_refused(
        rows in map_rows(),
        layout in select(&LAYOUTS[..]),
        (floor, wall, legend) in select(map_marks().to_vec()),
        extras in extras(),
    ) {
        let cells = spell(&rows, |mark| if mark == '.' { floor } else { wall }.into());
        if let Some(text) = layout.write(&cells, extras).filter(|_| rows.contains('.'))
            && let Some(read) = read_map(&text, &legend)
        {
            prop_assert_eq!(read, rows, "{}", text);
        }
    }

    #[test]
    fn a_margin_around_blank_floor_never_changes_a_route(
        rows in map_rows(),
        has_fields in any::<bool>(),
        mut extras in extras(),
    ) {
        // Each side has a mark, so that the map has no margin of its own, and there is some floor.
        let inner = rows.replacen(['.', '#'], "S", 1);
        let rows = format!("{}E", &inner[..inner.len() - 1]);
        let cells = spell(&rows, |mark| if mark == '.' { ' ' } else { mark }.into());
        let layout = if has_fields { Layout::Separated(",") } else { Layout::Packed };
        extras.has_trailing_separators &= has_fields;
        let text = layout.write(&cells, extras).unwrap();
        if let Some(found) = cost(&text).filter(|_| rows.contains('.')) {
            prop_assert_eq!(Some(found), cost(&rows), "{}", text);
        }
    }
}

/// A refusal passes the properties above, so this checks that no layout is always refused.
#[test]
fn an_ordinary_board_or_map_is_read_in_every_layout() {
    const BOARD: &str = "A..B\n.C..\n.A..\nC..B";
    const MAP: &str = "#..#\n.#..\n....\n..#.";
    let all_extras = Extras {
        title: "Level 5: Mania\n",
        indent: "  ",
        trailing_space: " ",
        has_trailing_separators: true,
    };
    for (layout, extras) in iproduct!(LAYOUTS, [Extras::default(), all_extras]) {
        for text in
            BOARD_MARKS.iter().filter_map(|&it| layout.write(&board_cells(BOARD, it), extras))
        {
            let read = text.parse().map(|board| shape(&board));
            assert_eq!(read, Ok(shape(&BOARD.parse().unwrap())), "{text}");
        }
        for (floor, wall, legend) in map_marks() {
            let cells = spell(MAP, |mark| if mark == '.' { floor } else { wall }.into());
            let Some(text) = layout.write(&cells, extras) else { continue };
            assert_eq!(read_map(&text, &legend).as_deref(), Some(MAP), "{text}");
        }
    }
}

#[test]
fn start_and_goal_beside_a_grid_are_its_query() {
    let read = Ok("...\n.#.\n\n0,1 -> 2,0\n".into());
    for text in [
        r#"{"start": [0, 1], "grid": [[0, 0, 0], [0, 1, 0]], "goal": [2.0, 0.0]}"#,
        "{\n\"grid\": [\"...\", \".#.\"],\n\"goal\": [\n2,\n0\n],\n\"start\": [\n0,\n1\n]\n}",
        "grid = [(0, 0, 0), (0, 1, 0)]\nstart = (0, 1)\ngoal = (2, 0)",
    ] {
        assert_eq!(problem(text), read, "{text}");
    }
    for (beside, cause) in [
        (r#""start": [0, 0]"#, "one `start` and one `goal`"),
        (r#""start": [0, 0, 0], "goal": [1, 0]"#, "each as [x, y]"),
        (r#""start": [0, 0], "goal": [0, 1]"#, "0,1 is off the map"),
        (r#""start": {"x": 0, "y": 0}"#, "could be an instruction"),
    ] {
        let error = problem(&format!(r#"{{{beside}, "grid": [[0, 0]]}}"#)).unwrap_err();
        assert!(error.cause().contains(cause), "{beside}: {error}");
    }
}

#[test]
fn pairs_in_round_brackets_are_not_taken_for_a_board() {
    for text in ["(0, 0) (0, 2)\n(0, 1) (2, 1)", "[(1, 0), (1, 0)]", "((1, 0),\n(1, 0))"] {
        assert!(boards(text).is_err(), "{text}");
    }
}

#[test]
fn any_other_layout_gets_one_refusal_with_a_file_that_would_do() {
    let names =
        ["coordinates.txt", "coordinates-in-layers.txt", "long-coordinates.txt", "object.json"];
    let cases = names.map(|name| common::case(&format!("boards/{name}")));
    let others =
        ["A 0,0 0,2\nB 0,1 2,1\n\nA 1,1 2,2", "+--+--+\n|     |\n+--+--+", "<cell x='1'/>"];
    for text in cases.iter().map(String::as_str).chain(others) {
        let pack = flow::read_pack(text, flow::Rules::default());
        assert!(pack.is_err() || pack.is_ok_and(|entries| entries.len() == 1), "{text}");
        for read in [boards, problem] {
            let shown = format!("{:#}", read(text).unwrap_err());
            let (_, example) = shown.split_once("a file like this would do:").expect(&shown);
            assert!(read(example).is_ok(), "{shown}");
        }
    }
    assert!(!format!("{:#}", boards("A..\n.A").unwrap_err()).contains("would do"));
}
