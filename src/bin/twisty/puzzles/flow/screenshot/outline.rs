//! Which cells of a lattice are the board's, and whether any part is hidden or unreadable.
//!
//! A line's *ink* is its brightness times its width. The thresholds are multiples of the ink of the
//! board's usual grid line.

use std::collections::BTreeSet;

use itertools::Itertools;
use twisty_grids::flow::Board;
use twisty_grids::utils::{Grid, Point};

use super::lines::{Ruler, Side, sides};
use super::pixels::{median, quantile};

/// Less ink than this, as a share of the dots' brightness, is noise and not a grid.
const MIN_GRID_INK: f64 = 0.03;
/// The least ink of a line, in usual lines. Some are half as wide, and a glow takes more away.
const FAINTEST_LINE: f64 = 0.2;
/// The least ink of a wall, in usual lines. Rounding to pixels can double a plain line.
const FAINTEST_WALL: f64 = 2.4;
/// Plain boards may have a heavy rim, so there only this much ink is surely a wall.
const FAINTEST_RIM_WALL: f64 = 4.0;
/// The least ink of a line that goes on past the rim, in usual lines.
const FAINTEST_OVERSHOOT: f64 = 0.4;
/// Where such a line is sought, in cells past the rim. The text above the board starts at 0.1,
/// so from there on it must be seen at several depths.
const OVERSHOOT_DEPTHS: [&[f64]; 4] = [&[0.025], &[0.045], &[0.07], &[0.1, 0.13, 0.16]];
/// How many pixels out the lattice may be at the rim.
const MARGIN_ERROR: f64 = 1.0;
/// A change of background at the rim that no glow makes, as a share of the dots' brightness.
const COVER_CONTRAST: f64 = 0.1;
/// A board narrower than this is a stray part of something else.
const MIN_SIDE: usize = 2;

const WALLS: &str = "the board has walls, which cannot be read from a picture";
const BROKEN: &str = "the board's outline is broken: it has warps, or something covers part of it";
const CUT_OFF: &str = "the board seems to go on past the picture's edge, or under a banner";
const SCATTERED: &str =
    "there are dots outside the board: it is in several parts, or partly covered";

pub struct Outline {
    /// The lattice's cell at the board's top left.
    pub corner: Point,
    /// False for a hole.
    pub cells: Grid<bool>,
    /// How many of the lattice's discs are on the board.
    pub dots: usize,
    /// Whether it meets the picture's edge as a board cut exactly along a line would.
    pub may_be_cropped: bool,
    /// A reason to suspect that these cells are not the whole level.
    pub doubt: Option<&'static str>,
}

impl Outline {
    /// The board is what can be reached from the dots over plain lines, by cells with four sides.
    pub fn trace(ruler: &Ruler<'_>) -> Option<Self> {
        let lattice = ruler.lattice;
        let around_dots = lattice.seeds.iter().flat_map(|&cell| sides(cell));
        let usual_ink = median(around_dots.filter_map(|side| ruler.untinted_ink(side)));
        if usual_ink < MIN_GRID_INK * lattice.brightness {
            return None;
        }
        let mut tracer = Tracer { ruler, usual_ink };
        let mut regions: Vec<BTreeSet<Point>> = Vec::new();
        for &seed in &lattice.seeds {
            if !regions.iter().any(|region| region.contains(&seed)) && tracer.is_cell(seed) {
                regions.push(tracer.region(seed)?);
            }
        }
        let region = regions.iter().max_by_key(|region| region.len())?;
        let (left, right) = region.iter().map(|cell| cell.x).minmax().into_option()?;
        let (top, bottom) = region.iter().map(|cell| cell.y).minmax().into_option()?;
        let corner = Point::new(left, top);
        let [width, height] = [right - left + 1, bottom - top + 1].map(|side| side as usize);
        if width.min(height) < MIN_SIDE || width.max(height) > Board::MAX_SIDE {
            return None;
        }
        let cells = Grid::from_fn(width, height, |cell| region.contains(&(corner + cell)));
        let dots = lattice.seeds.iter().filter(|seed| region.contains(seed)).count();
        let mut outline = Self { corner, cells, dots, may_be_cropped: false, doubt: None };

        // Dots may all be next to walls, so the inner lines are a better measure.
        let inner = outline.sides().filter(|&side| outline.beyond(side) == Some(true));
        let mut inner = inner.collect_vec().into_iter();
        tracer.usual_ink = median(inner.clone().filter_map(|side| tracer.ruler.untinted_ink(side)));
        let has_walls = inner.any(|side| tracer.is_wall(side));
        // A lone button can pass for a cell, but not in the place of a hole.
        let is_scattered = regions.iter().filter(|region| region.len() > 1).count() > 1
            || lattice.seeds.iter().any(|&seed| outline.cells.get(seed - corner) == Some(&false));
        let is_flush = outline.rims().map(|rim| tracer.weight(rim[0]).is_none());
        outline.may_be_cropped =
            is_flush[2] != is_flush[3] || width != height && is_flush.contains(&true);
        let is_cut_off = outline.lines_go_on(&tracer) || outline.is_oddly_placed(ruler);
        outline.doubt = (has_walls.then_some(WALLS))
            .or(is_cut_off.then_some(CUT_OFF))
            .or_else(|| outline.is_broken(&tracer).then_some(BROKEN))
            .or_else(|| is_scattered.then_some(SCATTERED));
        Some(outline)
    }

    fn sides(&self) -> impl Iterator<Item = Side> {
        self.cells.find_all(&true).flat_map(|cell| sides(self.corner + cell))
    }

    /// Whether there is a cell or a hole across a side. `None` on the rim.
    fn beyond(&self, side: Side) -> Option<bool> {
        self.cells.get(side.cell + side.step - self.corner).copied()
    }

    fn rim(&self) -> impl Iterator<Item = Side> {
        self.sides().filter(|&side| self.beyond(side).is_none())
    }

    /// The game walls off every hole, and walls the rim either all round or not at all.
    fn is_broken(&self, tracer: &Tracer) -> bool {
        let mut around_holes = self.sides().filter(|&side| self.beyond(side) == Some(false));
        let rim = self.rim().filter_map(|side| tracer.weight(side)).minmax().into_option();
        around_holes.any(|side| !tracer.is_wall(side))
            || rim.is_some_and(|(least, most)| {
                most >= FAINTEST_RIM_WALL && least < most / FAINTEST_WALL
            })
    }

    /// The left, right, top and bottom of the rim.
    fn rims(&self) -> [Vec<Side>; 4] {
        sides(self.corner)
            .map(|Side { step, .. }| self.rim().filter(|side| side.step == step).collect())
    }

    /// Whether most of the lines that reach one side of the board cross it.
    fn lines_go_on(&self, tracer: &Tracer) -> bool {
        self.rims().iter().cartesian_product(OVERSHOOT_DEPTHS).any(|(rim, depths)| {
            let goes_on = |&&side: &&Side| {
                let mut inks = depths.iter().map(|&depth| tracer.ruler.overshoot(side, depth));
                inks.all(|ink| ink >= FAINTEST_OVERSHOOT * tracer.usual_ink)
            };
            2 * rim.iter().filter(goes_on).count() > rim.len()
        })
    }

    /// A cut exactly along a line leaves no trace but an oblong board in odd surroundings.
    fn is_oddly_placed(&self, ruler: &Ruler) -> bool {
        let (width, height) = (self.cells.width(), self.cells.height());
        let rims = self.rims();
        let [left, right, top, bottom] = rims.each_ref().map(|rim| {
            let changes = rim.iter().map(|&side| ruler.backdrop_change(side).unwrap_or(f64::MAX));
            quantile(changes, 0.25) > COVER_CONTRAST * ruler.lattice.brightness
        });
        let margins = rims.each_ref().map(|rim| ruler.margin(rim[0]));
        let is_off_center = (margins[0] - margins[1]).abs() > ruler.lattice.pitch[0] / 2.0;
        let is_trimmed = margins.iter().any(|&margin| margin < -MARGIN_ERROR);
        // An upright screen shows no plain board that is wider than it is tall.
        let is_upright = ruler.pixels.height() > ruler.pixels.width();
        let is_plain = self.cells.find(&false).is_none();
        width != height && (top != bottom || is_trimmed || (left || right) && is_off_center)
            || width > height && (top || is_upright && is_plain)
    }
}

struct Tracer<'a> {
    ruler: &'a Ruler<'a>,
    usual_ink: f64,
}

impl Tracer<'_> {
    /// A side's ink in usual lines, or `None` at the picture's edge.
    fn weight(&self, side: Side) -> Option<f64> {
        self.ruler.ink(side).map(|ink| ink / self.usual_ink)
    }

    fn is_wall(&self, side: Side) -> bool {
        self.weight(side).is_some_and(|weight| weight >= FAINTEST_WALL)
    }

    fn is_cell(&self, cell: Point) -> bool {
        // A tint can hide a line altogether, but only the board's cells are tinted.
        let is_drawn = |&side: &Side| {
            self.weight(side).is_none_or(|weight| weight >= FAINTEST_LINE)
                || self.ruler.is_tinted(side)
        };
        self.ruler.shows(cell) && sides(cell).iter().all(is_drawn)
    }

    /// `None` if it outgrows any board.
    fn region(&self, seed: Point) -> Option<BTreeSet<Point>> {
        let mut region = BTreeSet::from([seed]);
        let mut pending = vec![seed];
        while let Some(cell) = pending.pop() {
            for side in sides(cell) {
                let next = cell + side.step;
                if !region.contains(&next) && !self.is_wall(side) && self.is_cell(next) {
                    region.insert(next);
                    pending.push(next);
                }
            }
            if region.len() > Board::MAX_SIDE.pow(2) {
                return None;
            }
        }
        Some(region)
    }
}
