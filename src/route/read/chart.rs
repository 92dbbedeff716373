//! A map as it was written: a mark in every cell.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::body::{self, Body};
use super::legend::{Legend, Marks};
use super::{header, query};
use crate::route::map::{Map, Query};
use crate::route::terrain::Terrain;
use crate::utils::reading::{Line, Parsed, Row, Rows, Separator, instructions, prose, rows};
use crate::utils::{ParseError, Point};

/// The words of all that can be said about a route. `twisty route` has a test that they cover its flags.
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
    width: usize,
    /// Each cell's index in `palette`, in reading order.
    cells: Vec<u16>,
    /// The marks in use, with their costs.
    palette: Vec<(Option<char>, u8)>,
    is_moving_ai: bool,
    queries: Parsed<Vec<Query>>,
    notes: Vec<String>,
    pub(in crate::route) margin: Option<Box<Margin>>,
}

/// Blank rows or columns around a map whose floor is blank. They are read as floor, but may be only
/// an indent or trailing spaces.
#[derive(Clone, Debug)]
pub struct Margin {
    /// The map without them.
    pub inner: Chart,
    /// Where its top left cell is in the whole map.
    pub corner: Point,
    /// The error for a result that depends on them.
    pub doubt: ParseError,
}

impl Chart {
    /// Reads a map whose marks mean what they usually do, or what `legend` says.
    ///
    /// # Errors
    /// A mark has no meaning, the rows differ in length, or the map is empty or over the limit.
    pub fn read(input: &str, legend: &Legend) -> Parsed<Self> {
        let lines = prose::lines(input, body::EXPECTED, &SETTINGS)?;
        let Body { rows, marks, header, size, titles, is_list, ends, last } =
            body::find(input, lines.clone(), legend)?;
        let first = rows.clone().next().map_or(last, |row| row.line);
        let mut chart = Self::from_rows(&rows, header, marks, legend)
            .map_err(|error| prose::suggest_title(error, first))?;
        if chart.height() == 1 {
            chart.width = size.flat_width(chart.width)?.unwrap_or(chart.width);
        }
        let (width, height) = (chart.width, chart.height());
        if let Some((_, stated)) = header.filter(|&(_, stated)| stated != height) {
            let cause = format!("the map has {height} rows; its header says {stated}");
            return Err(last.error(last.end(), cause));
        } else if !size.check(width, height)?.is_empty() {
            return Err(size.mismatch(width, height));
        }

        for &title in &titles {
            if let Some(reason) = instructions::find(title, &SETTINGS, &[width, height]) {
                return Err(instructions::refuse(title, &reason, ADVICE));
            }
        }

        if !legend.names(' ') && !is_list {
            chart.margin = chart.find_margin(rows.clone());
        }

        let below = lines.skip(last.number()).filter(|&line| !body::is_filler(line));
        let mut queries = Vec::from_iter(query::of_ends(&ends, (width, height))?);
        queries.append(&mut query::read_all(below, last, (width, height))?);
        let only = |mark| chart.only_cell(mark, rows.clone(), last);
        let marked = || Ok(vec![Query::new(only('S')?, only('E')?)]);
        chart.queries = if queries.is_empty() { marked() } else { Ok(queries) };
        let is_open_zero = chart.palette.contains(&(Some('0'), 1)) && !legend.names('0');
        if marks == Marks::Binary && is_open_zero {
            let one = if legend.names('1') { "" } else { "1 is read as a wall, and " };
            chart.notes.push(format!("{one}0 is read as open; `--wall 0` says otherwise"));
        }
        Ok(chart)
    }

    fn from_rows<'a>(
        rows: &impl Rows<'a>,
        header: Option<(usize, usize)>,
        marks: Marks,
        legend: &Legend,
    ) -> Parsed<Self> {
        let unknown = |line: &Line<'_>, cell: &str| {
            let others = rows.clone().flat_map(Row::cells).take(CELLS_SEARCHED);
            let others = others.filter(|&it| it != cell && legend.meaning(it, marks).is_none());
            let others = others.filter_map(|it| it.parse().ok()).unique().take(MARKS_LISTED - 1);
            line.error(cell, legend.explain(cell, marks, &others.collect_vec()))
        };
        let (mut cells, mut palette, mut indices) = (Vec::new(), Vec::new(), FxHashMap::default());
        let mut index_of = |cell| {
            let meaning = legend.meaning(cell, marks)?;
            let index = *indices.entry(meaning).or_insert_with(|| {
                palette.push(meaning);
                palette.len() - 1
            });
            u16::try_from(index).ok()
        };
        // Nearly every cell is one byte, whose index is looked up only once.
        let mut by_byte = [None; 256];
        let add = |line: &Line<'a>, _, cell: &'a str| {
            if cells.len() == Map::MAX_CELLS {
                return Err(line.error(cell, header::too_large()));
            }
            let index = match *cell.as_bytes() {
                [byte] => {
                    let known = &mut by_byte[usize::from(byte)];
                    *known = known.or_else(|| index_of(cell));
                    *known
                }
                _ => index_of(cell),
            };
            index.map(|index| cells.push(index)).ok_or_else(|| unknown(line, cell))
        };
        let (width, _) = rows::read_rectangle(rows, header.map(|size| size.0), add)?;
        Ok(Self { is_moving_ai: header.is_some(), ..Self::new(width, cells, palette) })
    }

    fn new(width: usize, cells: Vec<u16>, palette: Vec<(Option<char>, u8)>) -> Self {
        let (queries, notes) = (Ok(Vec::new()), Vec::new());
        Self { width, cells, palette, is_moving_ai: false, queries, notes, margin: None }
    }

    /// There is no doubt about a margin that is the map's only floor.
    fn find_margin<'a>(&self, rows: impl Rows<'a>) -> Option<Box<Margin>> {
        let blank = self.palette.iter().position(|it| it.0 == Some(' '))? as u16;
        let (all, is_marked) = (self.cells.chunks(self.width), |&cell: &u16| cell != blank);
        let (top, bottom) =
            all.clone().positions(|row| row.iter().any(is_marked)).minmax().into_option()?;
        let left = all.clone().filter_map(|row| row.iter().position(is_marked)).min()?;
        let right = all.clone().filter_map(|row| row.iter().rposition(is_marked)).max()?;
        if (right + 1 - left) * (bottom + 1 - top) == self.cells.len() {
            return None;
        }
        let place = rows.zip(0..).find_map(|(row, y)| {
            let is_outside = |x| !(left..=right).contains(&x) || !(top..=bottom).contains(&y);
            let is_written =
                |cell: &str| !cell.is_empty() || matches!(row.separator, Separator::Field(_));
            let found =
                row.cells().enumerate().find(|&(x, cell)| is_outside(x) && is_written(cell));
            found.map(|(_, cell)| row.line.part(cell))
        })?;
        let cells = all.take(bottom + 1).skip(top).flat_map(|row| &row[left..=right]).copied();
        let inner = Self::new(right + 1 - left, cells.collect(), self.palette.clone());
        let doubt = place.refuse(
            "the blank margin around the map could be floor, or no part of it, and that changes a \
             route; delete the margin, or pass `--open ' '` to make it floor",
        );
        let corner = Point::new(left as i64, top as i64);
        inner.cells.contains(&blank).then(|| Box::new(Margin { inner, corner, doubt }))
    }

    /// Whether `cell` has a mark other than a blank.
    pub(in crate::route) fn is_marked(&self, cell: Point) -> bool {
        let index = cell.index_within(self.width, self.height());
        index.is_some_and(|at| self.palette[usize::from(self.cells[at])].0 != Some(' '))
    }

    /// The open cells and the walls.
    #[must_use]
    pub fn map(&self) -> Map {
        self.map_where(|(_, cost)| cost > 0)
    }

    /// What each cell costs.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "reading has checked the size")]
    pub fn terrain(&self) -> Terrain {
        let mut costs = self.cells.iter().map(|&cell| self.palette[usize::from(cell)].1);
        Terrain::from_fn(self.width, self.height(), |_| costs.next().unwrap_or(0))
            .expect("the size is in range")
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
        (self.is_moving_ai && self.palette.contains(&(Some('W'), 0)))
            .then(|| self.map_where(|(mark, _)| mark == Some('W')))
    }

    /// The cells with a mark, in reading order.
    pub fn find(&self, mark: char) -> impl Iterator<Item = Point> {
        let wanted = self.palette.iter().position(|&(known, _)| known == Some(mark));
        let cells = if wanted.is_some() { &self.cells[..] } else { &[] };
        let places =
            cells.iter().enumerate().filter(move |&(_, &cell)| Some(cell.into()) == wanted);
        places.map(|(at, _)| Point::new((at % self.width) as i64, (at / self.width) as i64))
    }

    /// How the text was read, where it could have meant another map.
    #[must_use]
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The queries below the map. With none, its `S` and its `E` are the one query.
    ///
    /// # Errors
    /// There is neither, or more than one `S` or `E`.
    pub fn queries(&self) -> Parsed<Vec<Query>> {
        self.queries.clone()
    }

    /// The one cell with `mark`, which is `S` or `E`. `last` is the map's last line.
    fn only_cell<'a>(&self, mark: char, rows: impl Rows<'a>, last: Line<'_>) -> Parsed<Point> {
        let Some(cell) = self.find(mark).next().filter(|_| !self.is_moving_ai) else {
            let cause =
                "no query; expected lines such as `0,0 -> 4,2` below the map, or an `S` and an `E`";
            return Err(last.error(last.end(), cause));
        };
        let mut places =
            rows.flat_map(|Row { line, .. }| line.text.matches(mark).map(move |it| line.part(it)));
        let cause = format!("a second `{mark}`; expected one, or queries below the map");
        places.nth(1).map_or(Ok(cell), |place| Err(place.refuse(cause)))
    }

    fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    fn map_where(&self, is_open: impl Fn((Option<char>, u8)) -> bool) -> Map {
        let is_open: Vec<_> = self.palette.iter().copied().map(is_open).collect();
        let mut cells = self.cells.iter().map(|&cell| is_open[usize::from(cell)]);
        Map::from_fn(self.width, self.height(), |_| cells.next() == Some(true))
            .expect("the size is in range")
    }
}

/// The map in `.` and `#`, with no queries.
impl From<&Map> for Chart {
    fn from(map: &Map) -> Self {
        let points = (0..map.height() as i64).cartesian_product(0..map.width() as i64);
        let cells = points.map(|(y, x)| map.is_open(Point::new(x, y)).into()).collect();
        Self::new(map.width(), cells, vec![(Some('#'), 0), (Some('.'), 1)])
    }
}
