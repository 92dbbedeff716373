//! A map as it was written: a mark in every cell.

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::body::{self, Body};
use super::legend::{Legend, Marks, Meaning};
use super::{header, query, scenario};
use crate::route::grid::components::Components;
use crate::route::map::{Map, Query};
use crate::route::terrain::Terrain;
use crate::text::rectangle::{self, Rows};
use crate::text::{Line, Lines, Parsed, Row, Separator, instructions, prose, rows};
use crate::utils::{ParseError, Point, memory};

const EXAMPLE: &str = "S..#\n.#..\n...E";
const EXPECTED: &str = "a map of `.` and `#`";
/// The words of a route's settings. A test checks that they cover the flags of `twisty route`.
const SETTINGS: [&str; 14] = [
    "moves", "diagonal", "corners", "size", "closest", "smooth", "cost", "digits", "wall", "open",
    "from to", "start", "goal", "wrap",
];
const ADVICE: &str = "rules and the meanings of marks are flags of `twisty route`, and a query \
                      such as `0,0 -> 4,2` goes below the map";
/// A message about an unknown mark lists up to this many others.
const MARKS_LISTED: usize = 10;
/// Those are looked for in this many cells, so that a huge map is refused quickly.
const CELLS_SEARCHED: usize = 1 << 20;
/// In place of an index in the palette, for a mark that has none yet.
const UNSEEN: u16 = u16::MAX;

/// A map with the marks that it was written in, and any queries written below it.
///
/// It reads rows of `.` and `#`, of `#` and spaces, or of `0` and `1`, packed or as a table, and
/// Moving AI `.map` files.
///
/// ```
/// use twisty_grids::route::{Chart, Legend};
/// use twisty_grids::utils::Point;
///
/// let chart = Chart::read("A~.\n#~B", &Legend::default().cost('~', 5).place('A').place('B'))?;
/// assert_eq!(chart.find('B').next(), Some(Point::new(2, 1)));
/// assert_eq!(chart.terrain().cost(Point::new(1, 0)), 5);
/// # Ok::<(), twisty_grids::utils::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Chart {
    pub(in crate::route) width: usize,
    /// Each cell's index in `palette`, in reading order.
    pub(in crate::route) cells: Vec<u16>,
    /// The marks in use, with their costs.
    pub(in crate::route) palette: Vec<Meaning>,
    /// If the floor is blank, the error for a result that depends on a blank margin, and the marks
    /// that name places.
    pub(in crate::route) margin_doubt: Option<(ParseError, Vec<char>)>,
    map: OnceLock<Map>,
    is_moving_ai: bool,
    queries: Parsed<Vec<Query>>,
    notes: Vec<String>,
    title: Option<String>,
}

impl Chart {
    /// Reads a map whose marks mean what they usually do, or what `legend` says.
    ///
    /// # Errors
    /// A mark has no meaning, the rows differ in length, the text has two readings or an instruction
    /// for a title, or the map is empty, over the limit or too large for the memory.
    pub fn read(input: &str, legend: &Legend) -> Parsed<Self> {
        let could_instruct = |line: Line<'_>| instructions::find(line, &SETTINGS, [0; 3]).is_some();
        let (lines, mut body) = (prose::lines(input, EXPECTED, could_instruct)?, Body::default());
        lines.clone().take(rows::ROWS_SAMPLED).try_for_each(refuse_other_file)?;
        match body.list(input, lines.clone(), legend).map_err(|it| it.with_example(EXAMPLE))? {
            Some(rows) => Self::from_parts(&rows.iter().copied(), &body, lines, legend),
            None => Self::from_parts(&body.rows(lines.clone(), legend)?, &body, lines, legend),
        }
    }

    /// The map in `rows`, if the rest of its `lines` agree with it.
    fn from_parts<'a>(
        rows: &impl Rows<'a>,
        body: &Body<'_>,
        lines: impl Lines<'a>,
        legend: &Legend,
    ) -> Parsed<Self> {
        let &Body { marks, header, ref size, list_end, .. } = body;
        let above = list_end.or(body.above).unwrap_or(Line::new(1, ""));
        let no_rows = || above.refuse("found no rows").with_example(EXAMPLE);
        let first = rows.clone().next().ok_or_else(no_rows)?;
        // A fault in the very first row may mean that the layout is not one of ours.
        let (mut chart, last_row) = Self::from_rows(rows, body, legend).map_err(|error| {
            let example = if error.line() == first.line.number { EXAMPLE } else { "" };
            rectangle::suggest_title(error.with_example(example), first.line)
        })?;
        let last = list_end.unwrap_or(last_row);
        chart.width = size.flat_width(first, chart.height())?.unwrap_or(chart.width);
        let (width, height) = (chart.width, chart.height());
        size.check(width, height, None)?;
        if let Some((_, stated)) = header.filter(|&(_, stated)| stated != height) {
            let cause = format!("the map has {height} rows; its header says {stated}");
            return Err(last.error(last.end(), cause));
        }
        for &title in &body.titles {
            let reason = instructions::find(title, &SETTINGS, [width, height, 0]);
            instructions::check(title, reason, ADVICE)?;
        }
        chart.title = body.titles.first().map(|title| title.text.into());
        let below = lines.skip(last.number).filter(|&line| !body::is_filler(line));
        let mut queries = query::read_all(below, last, (width, height))?;
        queries.splice(..0, query::of_ends(&body.ends, (width, height))?);
        let only = |mark| chart.only_cell(mark, rows.clone(), last);
        let marked = || Ok(vec![Query::new(only('S')?, only('E')?)]);
        chart.queries = if queries.is_empty() { marked() } else { Ok(queries) };
        chart.margin_doubt = body.longest_with_blanks.map(|line| margin_doubt(line, legend));
        if marks == Marks::Binary && chart.palette.contains(&(Some('0'), 1)) && !legend.names('0') {
            let one = if legend.names('1') { "" } else { "1 is read as a wall, and " };
            chart.notes.push(format!("{one}0 is read as open; `--wall 0` says otherwise"));
        }
        Ok(chart)
    }

    /// The cells of `rows`, and the line of the last.
    fn from_rows<'a>(
        rows: &impl Rows<'a>,
        body: &Body<'_>,
        legend: &Legend,
    ) -> Parsed<(Self, Line<'a>)> {
        let Body { marks, header, .. } = *body;
        let unknown = |line: &Line<'_>, cell: &str| {
            let others = rows.clone().flat_map(Row::cells).take(CELLS_SEARCHED);
            let others = others.filter(|&it| it != cell && legend.meaning(it, marks).is_none());
            let others = others.filter_map(|it| it.parse().ok()).unique().take(MARKS_LISTED - 1);
            line.error(cell, legend.explain(cell, marks, &others.collect_vec()))
        };
        let (mut cells, mut palette, mut indices) = (Vec::new(), Vec::new(), FxHashMap::default());
        // Nearly every cell is one byte, whose index is looked up only once.
        let (mut by_byte, mut last) = ([UNSEEN; 256], Line::default());
        let mut index_of = |cell: &str, by_byte: &mut [u16; 256]| {
            let byte = cell.bytes().exactly_one().ok().map(usize::from);
            byte.map(|byte| by_byte[byte]).filter(|&index| index != UNSEEN).or_else(|| {
                let meaning = legend.meaning(cell, marks)?;
                let index = *indices.entry(meaning).or_insert(palette.len());
                palette.extend((index == palette.len()).then_some(meaning));
                u16::try_from(index)
                    .ok()
                    .inspect(|&index| byte.iter().for_each(|&it| by_byte[it] = index))
            })
        };
        let add = |row: Row<'a>, _| {
            let (text, before) = (row.line.text, cells.len());
            last = row.line;
            // A row of marks that have been seen is added in one go, which is several times faster.
            if [Separator::Packed, Separator::Padded(text.len())].contains(&row.separator)
                && before + text.len() <= Map::MAX_CELLS
                && memory::grow(&cells, text.len()).is_ok()
            {
                cells.extend(text.bytes().map(|byte| by_byte[usize::from(byte)]));
                if !cells[before..].contains(&UNSEEN) {
                    return Ok(text.len());
                }
                cells.truncate(before);
            }
            for cell in row.cells() {
                if cells.len() == Map::MAX_CELLS {
                    return Err(row.line.error(cell, header::TOO_LARGE));
                }
                memory::grow(&cells, 1).map_err(|lack| row.line.error(cell, lack))?;
                cells.push(index_of(cell, &mut by_byte).ok_or_else(|| unknown(&row.line, cell))?);
            }
            Ok(cells.len() - before)
        };
        let (width, _) = rectangle::read(rows, header.map(|size| size.0), add)?;
        Ok((Self { is_moving_ai: header.is_some(), ..Self::new(width, cells, palette) }, last))
    }

    pub(in crate::route) fn new(width: usize, cells: Vec<u16>, palette: Vec<Meaning>) -> Self {
        let (queries, notes, title) = (Ok(Vec::new()), Vec::new(), None);
        Self {
            width,
            cells,
            palette,
            margin_doubt: None,
            map: OnceLock::new(),
            is_moving_ai: false,
            queries,
            notes,
            title,
        }
    }

    /// The open cells and the walls.
    #[must_use]
    pub fn map(&self) -> Map {
        self.map.get_or_init(|| self.map_where(|(_, cost)| cost > 0)).clone()
    }

    /// What each cell costs.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "reading has checked the size")]
    pub fn terrain(&self) -> Terrain {
        let mut costs = self.cells.iter().map(|&cell| self.palette[usize::from(cell)].1);
        Terrain::from_fn(self.width, self.height(), |_| costs.next().unwrap_or(0))
            .expect("the size is in range")
    }

    /// At most the memory that a [`Navigator`](crate::route::Navigator) takes before it searches, with
    /// a technique that has no limits of its own.
    #[must_use]
    #[doc(hidden)]
    pub fn bytes_to_prepare(&self) -> usize {
        let open = self.map().open;
        // A margin takes a copy of the cells, and a second navigator.
        let copies = if self.margin_doubt.is_some() { 4 } else { 1 };
        copies
            * (1 + usize::from(self.has_water()))
            * (2 * open.layout.len() + Components::bytes(&open))
    }

    /// Whether every open cell costs 1, so that [`Chart::map`] loses nothing.
    #[must_use]
    pub fn is_even(&self) -> bool {
        self.palette.iter().all(|&(_, cost)| cost <= 1)
    }

    /// The water of a Moving AI map, if it has any, as a map of its own. It can be crossed, but not
    /// entered from land.
    #[must_use]
    pub fn water(&self) -> Option<Map> {
        self.has_water().then(|| self.map_where(|(mark, _)| mark == Some('W')))
    }

    fn has_water(&self) -> bool {
        self.is_moving_ai && self.palette.contains(&(Some('W'), 0))
    }

    /// The cells with a mark, in reading order.
    pub fn find(&self, mark: char) -> impl Iterator<Item = Point> {
        let wanted = self.palette.iter().position(|&(known, _)| known == Some(mark));
        let cells = if wanted.is_some() { &self.cells[..] } else { &[] };
        let places = cells.iter().positions(move |&cell| Some(cell.into()) == wanted);
        places.map(|at| Point::at_index(at, self.width))
    }

    /// How the text was read, where it could have meant another map.
    #[must_use]
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The first title above the map.
    #[must_use]
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The query of any `start` and `goal` lists, and those below the map. With none, its `S` and
    /// its `E` are the one query.
    ///
    /// # Errors
    /// There is neither, or more than one `S` or `E`, or a copy of them does not fit in memory.
    pub fn queries(&self) -> Parsed<Vec<Query>> {
        memory::require(self.queries.as_deref().map_or(0, size_of_val))
            .map_err(ParseError::whole)?;
        self.queries.clone()
    }

    /// The one cell with `mark`, which is `S` or `E`. `last` is the map's last line.
    fn only_cell<'a>(&self, mark: char, rows: impl Rows<'a>, last: Line<'_>) -> Parsed<Point> {
        let none = "no query; expected lines such as `0,0 -> 4,2` below the map, or `S` and `E`";
        let cell = self.find(mark).next().filter(|_| !self.is_moving_ai);
        let cell = cell.ok_or_else(|| last.error(last.end(), none))?;
        let places = |row: Row<'a>| row.line.text.matches(mark).map(move |it| row.line.part(it));
        let cause = format!("a second `{mark}`; expected one, or queries below the map");
        rows.flat_map(places).nth(1).map_or(Ok(cell), |place| Err(place.refuse(cause)))
    }

    fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    fn map_where(&self, is_open: impl Fn(Meaning) -> bool) -> Map {
        let is_open: Vec<_> = self.palette.iter().copied().map(is_open).collect();
        // Closures that own their state can keep it in registers.
        let mut cells = self.cells.iter().map(move |&cell| is_open[usize::from(cell)]);
        Map::from_fn(self.width, self.height(), move |_| cells.next() == Some(true))
            .expect("the size is in range")
    }
}

fn refuse_other_file(line: Line<'_>) -> Parsed<()> {
    let cause = match line.text.strip_prefix("image:").map(str::trim) {
        Some(name) => &format!("this file describes a robot's map; pass its picture, {name}"),
        None if scenario::begins(line) => "this is a scenario; expected its map before it",
        None => return Ok(()),
    };
    Err(line.refuse(cause))
}

/// The error points at the blanks that end the longest row, or else at its indent.
fn margin_doubt(line: Line<'_>, legend: &Legend) -> (ParseError, Vec<char>) {
    let end = &line.text[line.text.trim_end_matches([' ', '\t', ',', ';']).len()..];
    let cause = "the blank margin around the map could be floor, or no part of it, and that changes \
                 a route; delete the margin, or pass `--open ' '` to make it floor";
    (line.error(if end.is_empty() { line.text } else { end }, cause), legend.places.clone())
}

/// The map in `.` and `#`, with no queries.
impl From<&Map> for Chart {
    fn from(map: &Map) -> Self {
        let points = (0..map.height() as i64).cartesian_product(0..map.width() as i64);
        let cells = points.map(|(y, x)| map.is_open(Point::new(x, y)).into()).collect();
        Self::new(map.width(), cells, vec![(Some('#'), 0), (Some('.'), 1)])
    }
}
