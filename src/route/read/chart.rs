//! A map as it was written: a mark in every cell.

use itertools::{Either, Itertools};

use super::header::too_many_cells;
use super::legend::{Legend, Usual};
use super::query;
use super::recognise::{self, Body, Layout};
use crate::route::map::{Map, Query};
use crate::route::terrain::Terrain;
use crate::utils::text::Line;
use crate::utils::{ParseError, Point};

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
    /// Each cell's place in `palette`, in reading order.
    cells: Vec<u8>,
    /// The marks in use, with their costs.
    palette: Vec<(char, u8)>,
    is_moving_ai: bool,
    queries: Result<Vec<Query>, ParseError>,
    notes: Vec<String>,
}

/// A [`Chart`] in the making.
struct Reader<'a> {
    chart: Chart,
    legend: &'a Legend,
    usual: Usual,
    /// For each ASCII mark that has been met, its place in the palette.
    ascii: [Option<u8>; 128],
    /// The first few marks in the map that have no meaning.
    strangers: &'a dyn Fn() -> Vec<char>,
}

impl Chart {
    /// Reads a map whose marks mean what they usually do, or what `legend` says.
    ///
    /// # Errors
    /// A mark has no meaning, the rows differ in length, or the map is empty or over the limit.
    pub fn read(input: &str, legend: &Legend) -> Result<Self, ParseError> {
        let Body { header, layout, usual, mut lines, length, lead } =
            recognise::body(input, legend)?;
        let width = if let Layout::Spaces(width) = layout {
            width
        } else {
            header.map_or(0, |size| size.width)
        };
        let ((cells, palette, notes), rows) = (Default::default(), lines.clone().take(length));
        let chart = Self {
            width,
            cells,
            palette,
            is_moving_ai: header.is_some(),
            queries: Ok(Vec::new()),
            notes,
        };
        let strangers = &|| strangers(rows.clone(), layout, |mark| legend.meaning(mark, usual));
        let mut reader = Reader { chart, legend, usual, ascii: [None; 128], strangers };

        let (mut last, mut height) = (lead, 0);
        for line in lines.by_ref().take(length) {
            for row in layout.rows(line) {
                if header.is_some_and(|size| size.height == height) {
                    return Err(
                        line.error(row, format!("expected only the header's {height} rows"))
                    );
                }
                reader.add_row(line, row, layout)?;
                (last, height) = (line, height + 1);
            }
        }
        if let Some(size) = header.filter(|size| size.height != height) {
            let cause =
                format!("the map ends after {height} rows; its header says {}", size.height);
            return Err(last.error(last.end(), cause));
        } else if height == 0 {
            let line = lines.next().unwrap_or(last);
            return Err(line.error(line.text, "expected a map of `.` and `#`"));
        }

        let (mut chart, mut queries) = (reader.chart, Vec::new());
        for line in lines.filter(|line| !line.is_blank() && !line.is_comment()) {
            query::push(&mut queries, query::read(line, (chart.width, height))?, line)?;
        }
        chart.queries = if queries.is_empty() {
            chart.marked_query(&rows, last).map(|query| vec![query])
        } else {
            Ok(queries)
        };
        if usual == Usual::Binary && !['0', '1'].into_iter().any(|mark| legend.told(mark).is_some())
        {
            chart
                .notes
                .push("1 is read as a wall, and 0 as open; `--wall 0` says otherwise".into());
        }
        Ok(chart)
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

    /// Whether every open cell costs 1, so that [`Chart::map`] says all.
    #[must_use]
    pub fn is_even(&self) -> bool {
        self.palette.iter().all(|&(_, cost)| cost <= 1)
    }

    /// The water of a Moving AI map, if it has any, as a map of its own. It can be crossed, but not
    /// entered from land.
    #[must_use]
    pub fn water(&self) -> Option<Map> {
        (self.is_moving_ai && self.palette.contains(&('W', 0)))
            .then(|| self.map_where(|(mark, _)| mark == 'W'))
    }

    /// The cells with a mark, in reading order.
    pub fn find(&self, mark: char) -> impl Iterator<Item = Point> {
        let wanted = self.palette.iter().position(|&(known, _)| known == mark);
        let places =
            self.cells.iter().enumerate().filter(move |&(_, &cell)| Some(cell.into()) == wanted);
        places.map(|(at, _)| Point::new((at % self.width) as i64, (at / self.width) as i64))
    }

    /// Where the text could have meant another map, how it was read.
    #[must_use]
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The queries below the map. With none, its `S` and its `E` are the one query.
    ///
    /// # Errors
    /// There is neither, or more than one `S` or `E`.
    pub fn queries(&self) -> Result<Vec<Query>, ParseError> {
        self.queries.clone()
    }

    /// The query from `S` to `E`. `rows` are the map's lines, which end with `last`.
    fn marked_query<'a>(
        &self,
        rows: &(impl Iterator<Item = Line<'a>> + Clone),
        last: Line<'_>,
    ) -> Result<Query, ParseError> {
        let only = |mark: char| {
            let is_there = !self.is_moving_ai && self.palette.iter().any(|known| known.0 == mark);
            let Some(cell) = is_there.then(|| self.find(mark).next()).flatten() else {
                let cause = "no query; expected lines such as `0,0 -> 4,2` below the map, or an `S` \
                             and an `E`";
                return Err(last.error(last.end(), cause));
            };
            let mut places = rows
                .clone()
                .flat_map(|line| line.text.matches(mark).map(move |place| (line, place)));
            places.nth(1).map_or(Ok(cell), |(line, place)| {
                Err(line.error(
                    place,
                    format!("a second `{mark}`; expected one, or queries below the map"),
                ))
            })
        };
        Ok(Query::new(only('S')?, only('E')?))
    }

    fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    fn map_where(&self, is_open: impl Fn((char, u8)) -> bool) -> Map {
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
        let (palette, queries) = (vec![('#', 0), ('.', 1)], Ok(Vec::new()));
        Self { width: map.width(), cells, palette, is_moving_ai: false, queries, notes: Vec::new() }
    }
}

impl Reader<'_> {
    fn add_row(&mut self, line: Line<'_>, row: &str, layout: Layout) -> Result<(), ParseError> {
        let start = self.chart.cells.len();
        // A row is never shorter than its text allows, so memory follows the text, not its claims.
        if start
            + self.chart.width.max(if layout == Layout::Table {
                row.len() / 4
            } else {
                row.chars().count()
            })
            > Map::MAX_CELLS
        {
            return Err(line.error(row, too_many_cells()));
        }
        if layout == Layout::Table {
            for field in Layout::fields(row) {
                let mut marks = field.chars();
                let mark = marks.next().filter(|_| marks.next().is_none());
                self.add(
                    mark.ok_or_else(|| {
                        line.error(field, "expected one mark or digit for each cell")
                    })?,
                    line,
                    field,
                )?;
            }
        } else {
            row.char_indices().try_for_each(|(at, mark)| self.add(mark, line, &row[at..]))?;
        }
        if let Layout::Spaces(width) = layout {
            (self.chart.cells.len()..start + width).try_for_each(|_| self.add(' ', line, row))?;
        }

        let found = self.chart.cells.len() - start;
        if self.chart.width == 0 {
            self.chart.width = found;
        }
        let width = self.chart.width;
        if self.chart.cells.len() > Map::MAX_CELLS {
            return Err(line.error(row, too_many_cells()));
        } else if found != width {
            let source =
                if self.chart.is_moving_ai { "the header says" } else { "in the first row" };
            let extra = if layout == Layout::Table {
                Layout::fields(row).nth(width)
            } else {
                row.split_inclusive(|_| true).nth(width)
            };
            return Err(line.error(
                extra.unwrap_or(&row[row.len()..]),
                format!("this row has {found} cells; expected {width}, as {source}"),
            ));
        }
        Ok(())
    }

    /// Adds a cell, which is written at `place` on `line`.
    #[inline(always)]
    fn add(&mut self, mark: char, line: Line<'_>, place: &str) -> Result<(), ParseError> {
        let known = self.ascii.get(mark as usize).copied().flatten();
        let Some(cell) = known.or_else(|| self.look_up(mark)) else {
            return Err(self.unknown(mark, line, place));
        };
        self.chart.cells.push(cell);
        Ok(())
    }

    /// A mark's place in the palette, where it is put if it is new and has a meaning.
    #[cold]
    fn look_up(&mut self, mark: char) -> Option<u8> {
        let palette = &mut self.chart.palette;
        let place = palette.iter().position(|&(known, _)| known == mark).or_else(|| {
            palette.push((mark, self.legend.meaning(mark, self.usual)?));
            Some(palette.len() - 1)
        });
        let place = u8::try_from(place?).ok();
        if let Some(slot) = self.ascii.get_mut(mark as usize) {
            *slot = place;
        }
        place
    }

    #[cold]
    fn unknown(&self, mark: char, line: Line<'_>, place: &str) -> ParseError {
        if self.legend.meaning(mark, self.usual).is_some() {
            return line.error(place, "the map is over the limit of 256 different marks");
        }
        let flags = "`twisty route` takes other marks with --wall, --open, --cost and --digits";
        let others = (self.strangers)().into_iter().filter(|&other| other != mark);
        let others = others.map(|other| format!("{other:?}")).join(", ");
        let later = if others.is_empty() { others } else { format!(" (and further on {others})") };
        line.error(
            place,
            format!("found {mark:?}{later}; expected {} ({flags})", self.usual.expected()),
        )
    }
}

/// The first few marks that have no `meaning`, so that one message can name them all.
fn strangers<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    layout: Layout,
    meaning: impl Fn(char) -> Option<u8>,
) -> Vec<char> {
    const CELLS_SEARCHED: usize = 1 << 20;
    const NAMED: usize = 10;
    let marks = lines.flat_map(|line| layout.rows(line)).flat_map(|row| match layout {
        Layout::Table => Either::Left(Layout::fields(row).flat_map(str::chars)),
        Layout::Packed | Layout::Spaces(_) => Either::Right(row.chars()),
    });
    marks
        .take(CELLS_SEARCHED)
        .filter(|&mark| meaning(mark).is_none())
        .unique()
        .take(NAMED)
        .collect()
}
