//! A picture laid out in pixels, as the few primitives that both SVG and PNG can draw.

use std::collections::HashMap;

use itertools::Itertools;
use twisty_grids::flow::Shape;
use twisty_grids::utils::Direction::{
    self, North, NorthEast, NorthWest, South, SouthEast, SouthWest,
};
use twisty_grids::utils::{Grid, Point, printable};

use super::palette::{self, Rgb};
use super::shrink;
use crate::render::picture::{Border, Key, Picture, Tile};

/// Written near the start of every picture file, so that ours can be told from a user's.
pub const SIGNATURE: &str = "Drawn by twisty";
/// In pixels: the preferred length of the grid's longer side, and the largest size of one cell.
const USUAL_SIDE: usize = 1000;
const LARGEST_CELL: usize = 56;
/// Past this many cells a side, several cells share a pixel.
const MAX_SIDE: usize = 2048;
/// The smallest cell that has room for a number, and grid lines around it.
const LARGE_CELL: usize = 16;
const MARGIN: f32 = 20.0;
const TITLE_SIZE: f32 = 18.0;
const LEGEND_SIZE: f32 = 14.0;
const MAX_TITLE: usize = 90;
/// A monospaced character's width, as a share of the font's size.
pub const ADVANCE: f32 = 0.6;
/// From one column of hexagons to the next, in cell heights: √3 / 2.
const HEX_PITCH: f32 = 0.866_025_4;
/// The length of a hexagon's side, which is also half its width, in cell heights: 1 / √3.
const HEX_SIDE: f32 = 0.577_350_3;
const HEX_SIDES_CLOCKWISE: [Direction; 6] =
    [North, NorthEast, SouthEast, South, SouthWest, NorthWest];

pub type Xy = [f32; 2];

pub enum Primitive {
    /// A line with round ends and joins. Through one point, it is a disc.
    Stroke { points: Vec<Xy>, width: f32, color: Rgb },
    /// A filled shape, by its corners clockwise.
    Polygon { corners: Vec<Xy>, color: Rgb },
    /// A line of text, by its left end and the height of its middle.
    Text { at: Xy, size: f32, text: String, color: Rgb },
}

pub struct Scene {
    pub title: String,
    pub size: [usize; 2],
    /// The background's squares, their top left corner and their side.
    pub squares: Grid<Rgb>,
    pub corner: [usize; 2],
    pub side: usize,
    pub primitives: Vec<Primitive>,
}

/// Where a picture's cells are, in pixels.
#[derive(Clone, Copy)]
struct Viewport {
    corner: Xy,
    cell: f32,
    shape: Shape,
}

impl Viewport {
    fn place(self, [x, y]: Xy) -> Xy {
        [self.corner[0] + x * self.cell, self.corner[1] + y * self.cell]
    }

    /// The position at this offset, in cells, from the centre of `point`.
    fn beside(self, point: Point, [across, down]: Xy) -> Xy {
        let (x, y) = (point.x as f32, point.y as f32);
        let [x, y] = match self.shape {
            Shape::Square => [x + 0.5, y + 0.5],
            hex if hex.is_higher(point.x) => [x * HEX_PITCH + HEX_SIDE, y + 0.5],
            Shape::Hex { .. } => [x * HEX_PITCH + HEX_SIDE, y + 1.0],
        };
        self.place([x + across, y + down])
    }

    /// The two ends of a cell's side, clockwise.
    fn edge(self, point: Point, side: Direction) -> [Xy; 2] {
        let (x, y) = (side.offset().x as f32, side.offset().y as f32);
        let [x, y] = if side.is_diagonal() { [x * HEX_PITCH, y / 2.0] } else { [x, y] };
        let half = if self.shape == Shape::Square { 0.5 } else { HEX_SIDE / 2.0 };
        [-half, half].map(|along| self.beside(point, [x / 2.0 - y * along, y / 2.0 + x * along]))
    }
}

impl Scene {
    pub fn new(picture: &Picture) -> Self {
        let longer = picture.tiles.width().max(picture.tiles.height());
        let per_square = longer.div_ceil(MAX_SIDE);
        let side = ((USUAL_SIDE + longer / 2) / longer).clamp(1, LARGEST_CELL);
        let squares = shrink::blocks(&picture.tiles, per_square).map(|block| block.color());
        let mut title = printable(&picture.title).replace('\n', " ");
        if let Some(excess) = title.chars().count().checked_sub(MAX_TITLE) {
            title = format!("...{}", title.chars().skip(excess).collect::<String>());
        }

        let entry_width = |text: &str| text_width(text, LEGEND_SIZE) + 3.0 * LEGEND_SIZE;
        let legend_width: f32 = picture.legend.iter().map(|(_, text)| entry_width(text)).sum();
        // Lines that leave through a warp need room outside the board.
        let has_gaps = picture.borders.iter().any(|&(_, _, border)| border == Border::Gap);
        let padding = if has_gaps { (side / 2) as f32 } else { 0.0 };
        let (columns, rows) = (squares.width() as f32, squares.height() as f32);
        let extent = match picture.shape {
            Shape::Square => [columns, rows],
            Shape::Hex { .. } => [(columns - 1.0) * HEX_PITCH + 2.0 * HEX_SIDE, rows + 0.5],
        };
        let [across, down] = extent.map(|cells| (cells * side as f32).ceil() + 2.0 * padding);
        let width =
            across.max(text_width(&title, TITLE_SIZE)).max(legend_width).ceil() + 2.0 * MARGIN;
        let top = 2.0 * MARGIN + TITLE_SIZE - 6.0;
        let height =
            top + down + MARGIN + if picture.legend.is_empty() { 0.0 } else { MARGIN + 6.0 };
        let is_hex = picture.shape != Shape::Square;
        let mut scene = Self {
            title: title.clone(),
            size: [width as usize, height as usize],
            squares: if is_hex { Grid::filled(1, 1, palette::BACKGROUND) } else { squares },
            corner: [((width - across) / 2.0 + padding) as usize, (top + padding) as usize],
            side,
            primitives: Vec::new(),
        };
        scene.text([MARGIN, MARGIN + 6.0], TITLE_SIZE, &title, palette::TEXT);
        scene.add_cells(picture, side as f32 / per_square as f32);

        let (mut x, y) = (MARGIN, height - MARGIN - 2.0);
        for &(key, ref meaning) in &picture.legend {
            let (middle, color) = (x + LEGEND_SIZE / 2.0, palette::key(key));
            match key {
                Key::Line(_) => scene.stroke(&[[middle - 5.0, y], [middle + 5.0, y]], 4.0, color),
                Key::Tile(_) => scene.stroke(&[[middle, y]], LEGEND_SIZE, color),
            }
            scene.text([x + 1.5 * LEGEND_SIZE, y], LEGEND_SIZE, meaning, palette::TEXT);
            x += entry_width(meaning);
        }
        scene
    }

    fn stroke(&mut self, points: &[Xy], width: f32, color: Rgb) {
        self.primitives.push(Primitive::Stroke { points: points.to_vec(), width, color });
    }

    fn fill(&mut self, corners: &[Xy], tile: Tile) {
        self.primitives
            .push(Primitive::Polygon { corners: corners.to_vec(), color: palette::tile(tile) });
    }

    fn text(&mut self, at: Xy, size: f32, text: &str, color: Rgb) {
        self.primitives.push(Primitive::Text { at, size, text: text.to_owned(), color });
    }

    fn centred_text(&mut self, [x, y]: Xy, size: f32, text: &str, color: Rgb) {
        self.text([x - text_width(text, size) / 2.0, y], size, text, color);
    }

    /// Adds walls, gaps and bridges, among lines that are `line_width` wide.
    fn add_edges(&mut self, picture: &Picture, viewport: Viewport, line_width: f32) {
        let wall_width = (viewport.cell * 0.09).max(1.5);
        let dot_width = viewport.cell * 0.08;
        let outward = |side: Direction, reach: f32| {
            [side.offset().x as f32 * reach, side.offset().y as f32 * reach]
        };
        for &(point, side, border) in &picture.borders {
            let ends = viewport.edge(point, side);
            match border {
                Border::Wall => self.stroke(&ends, wall_width, palette::BORDER),
                // Two dotted lines lead outward from the edge, like a tunnel.
                Border::Gap => {
                    for ([x, y], reach) in ends.into_iter().cartesian_product([0.14, 0.28, 0.42]) {
                        let [across, down] = outward(side, reach * viewport.cell);
                        self.stroke(&[[x + across, y + down]], dot_width, palette::BORDER);
                    }
                }
            }
        }
        for &(point, side, ink) in &picture.exits {
            let ends = [0.0, 0.8].map(|reach| viewport.beside(point, outward(side, reach)));
            self.stroke(&ends, line_width, palette::ink(ink));
        }
        let overpasses = picture.overpasses();
        let rail = (line_width / viewport.cell / 2.0 + 0.11).min(0.45);
        for &(point, _) in &overpasses {
            let corners = [[-0.4, -rail], [0.4, -rail], [0.4, rail], [-0.4, rail]]
                .map(|offset| viewport.beside(point, offset));
            self.fill(&corners, picture.tiles[point]);
            self.stroke(&[corners[0], corners[1]], wall_width, palette::BORDER);
            self.stroke(&[corners[3], corners[2]], wall_width, palette::BORDER);
        }
        for (point, ink) in overpasses.into_iter().filter_map(|(point, ink)| Some((point, ink?))) {
            let ends = [-0.5, 0.5].map(|x| viewport.beside(point, [x, 0.0]));
            self.stroke(&ends, line_width, palette::ink(ink));
        }
    }

    /// Adds what is drawn on the cells, each of which is `cell` pixels wide.
    fn add_cells(&mut self, picture: &Picture, cell: f32) {
        let &Picture { ref tiles, shape, .. } = picture;
        let viewport = Viewport { corner: self.corner.map(|pixels| pixels as f32), cell, shape };
        let centre = |point: Point| viewport.beside(point, [0.0, 0.0]);
        let is_large = self.side >= LARGE_CELL;
        let has_numbers = is_large && !picture.numbers.is_empty();
        if shape != Shape::Square {
            for (point, &tile) in tiles.iter().filter(|&(_, &tile)| tile != Tile::Wall) {
                let corners = HEX_SIDES_CLOCKWISE.map(|side| viewport.edge(point, side)[0]);
                self.fill(&corners, tile);
                self.stroke(&[&corners, &corners[..1]].concat(), 1.0, palette::tile(Tile::Wall));
            }
        } else if is_large {
            let (width, height) = (tiles.width(), tiles.height());
            let columns = (0..=width).map(|x| [[x, 0], [x, height]]);
            for ends in columns.chain((0..=height).map(|y| [[0, y], [width, y]])) {
                let ends = ends.map(|[x, y]| viewport.place([x as f32, y as f32]));
                self.stroke(&ends, 1.0, palette::GRID_LINE);
            }
        }
        // A line that carries numbers is wide enough to be their background.
        let width = (cell * if has_numbers { 0.72 } else { 0.36 }).max(2.5);
        let mut backgrounds = HashMap::new();
        for line in &picture.lines {
            let color = palette::ink(line.ink);
            let straight_on =
                |a: &&[Point], b: &&[Point]| shape == Shape::Square && a[1] - a[0] == b[1] - b[0];
            let turns = line.points.windows(2).dedup_by(straight_on).map(|leg| leg[0]);
            let points = turns.chain(line.points.last().copied()).map(centre).collect_vec();
            self.stroke(&points, width, color);
            if has_numbers {
                backgrounds.extend(line.cells().map(|point| (point, color)));
            }
        }
        self.add_edges(picture, viewport, width);
        for &(point, number) in picture.numbers.iter().filter(|_| has_numbers) {
            let label = number.to_string();
            let size = (cell * 0.5).min(cell * 0.8 / ADVANCE / label.len() as f32);
            let color = backgrounds.get(&point).copied().map_or(palette::TEXT, palette::text_on);
            self.centred_text(centre(point), size, &label, color);
        }
        for dot in &picture.dots {
            let (color, width) = (palette::ink(dot.ink), (cell * 0.78).max(18.0));
            let (label, size) = (dot.label.to_string(), (width * 0.55).max(12.0));
            self.stroke(&[centre(dot.at)], width, color);
            self.centred_text(centre(dot.at), size, &label, palette::text_on(color));
        }
    }
}

fn text_width(text: &str, size: f32) -> f32 {
    text.chars().count() as f32 * ADVANCE * size
}
