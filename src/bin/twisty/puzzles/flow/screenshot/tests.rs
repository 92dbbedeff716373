//! Screenshots drawn to the game's proportions, then spoiled as phones and people spoil them.

use itertools::Itertools;
use pretty_assertions::assert_eq;
use twisty_grids::flow::{Board, Cell, Generator, Limits, Method, Rules};
use twisty_grids::utils::{Grid, Point};

use super::colors::PALETTE;
use super::pixels::Pixels;
use super::{Reading, Refusal};

const PLAIN: &str = "R.G.Y\n..B.O\n.....\n.G.Y.\n.RBO.";
const TALL: &str = ".....\nRG.GR\nB...B\nY...Y\nO...O\nAC.CA\n.....";
const HOLED: &str = "##R..B\n#.....\nG.#..Y\n...##.\nR..G..\nB...Y#";
const EVERY_COLOR: &str =
    "RGBYOCMA\nPWSLTDEK\n........\n........\n........\n........\nAMCOYBGR\nKEDTLSWP";
const PIPE_RADIUS: f64 = 0.167;
const LINE: [u8; 3] = [120, 70, 60];
const WALL: [u8; 3] = [250, 150, 140];

fn read(pixels: &Pixels) -> Result<Reading, Refusal> {
    super::read(pixels, Rules::default())
}

/// A board with a margin of one cell, before a glow.
struct Shot {
    pixels: Pixels,
    pitch: f64,
}

impl Shot {
    fn new(level: &str, pitch: f64) -> Self {
        Self::played(level, pitch, &[])
    }

    /// Each pipe is a colour and its cells. As in the game, those cells are tinted.
    fn played(level: &str, pitch: f64, pipes: &[(char, Vec<Point>)]) -> Self {
        Self::styled(level, pitch, pipes, PIPE_RADIUS, true)
    }

    fn styled(
        level: &str,
        pitch: f64,
        pipes: &[(char, Vec<Point>)],
        radius: f64,
        has_tint: bool,
    ) -> Self {
        let marks = Grid::chars(level).unwrap();
        let [width, height] =
            [marks.width(), marks.height()].map(|cells| ((cells + 2) as f64 * pitch) as usize);
        let glow = |at: i64| (40.0 * (at as f64 / pitch).sin()) as u8;
        let pixels = Grid::from_fn(width, height, |at| [glow(at.x), 0, glow(at.y)]);
        let mut shot = Self { pixels, pitch };
        let middle = |cell: Point| [cell.x as f64 + 0.5, cell.y as f64 + 0.5];
        let color = |mark| PALETTE.iter().find(|named| named.0 == mark).map(|named| named.1);
        for (mark, cells) in pipes.iter().filter(|_| has_tint) {
            let tint = color(*mark).unwrap().map(|value| 38 + value / 8);
            shot = cells.iter().fold(shot, |shot, &cell| shot.bar(middle(cell), [0.5; 2], tint));
        }
        let exists = |cell| marks.get(cell).is_some_and(|&mark| mark != '#');
        for cell in marks.points().filter(|&cell| exists(cell)) {
            let [x, y] = middle(cell);
            for (right, down) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                let is_wall = level.contains('#') && !exists(cell + Point::new(right, down));
                let (color, half) = if is_wall { (WALL, 0.04) } else { (LINE, 0.015) };
                let middle = [x + right as f64 / 2.0, y + down as f64 / 2.0];
                shot = shot.bar(middle, if down == 0 { [half, 0.5] } else { [0.5, half] }, color);
            }
            if let Some(color) = color(marks[cell]) {
                shot = shot.disc([x, y], 0.35, color);
            }
        }
        for (mark, cells) in pipes {
            for (&from, &to) in cells.iter().tuple_windows() {
                let ([x, y], color) = (middle(from + to), color(*mark).unwrap());
                let half = if from.y == to.y { [0.5, radius] } else { [radius, 0.5] };
                shot = shot.bar([x / 2.0 + 0.25, y / 2.0 + 0.25], half, color);
                shot = shot.disc(middle(from), radius, color).disc(middle(to), radius, color);
            }
        }
        shot
    }

    fn disc(self, middle: [f64; 2], radius: f64, color: [u8; 3]) -> Self {
        self.paint(middle, [radius; 2], color, |x, y| x.hypot(y) < radius)
    }

    fn bar(self, middle: [f64; 2], half: [f64; 2], color: [u8; 3]) -> Self {
        self.paint(middle, half, color, |x, y| x.abs() < half[0] && y.abs() < half[1])
    }

    /// Paints with smooth edges. Lengths are in cells, from the board's top left.
    fn paint(
        mut self,
        middle: [f64; 2],
        half: [f64; 2],
        color: [u8; 3],
        covers: impl Fn(f64, f64) -> bool,
    ) -> Self {
        let pitch = self.pitch;
        let span = |axis: usize| {
            let [first, last] = [-half[axis], half[axis]].map(|end| middle[axis] + 1.0 + end);
            (first * pitch) as i64..=(last * pitch) as i64
        };
        let within = [0.125, 0.375, 0.625, 0.875];
        for (x, y) in span(0).cartesian_product(span(1)) {
            let hits = within.iter().cartesian_product(within).filter(|&(right, down)| {
                let at = [x as f64 + right, y as f64 + down].map(|at| at / pitch - 1.0);
                covers(at[0] - middle[0], at[1] - middle[1])
            });
            let share = hits.count() as f64 / 16.0;
            if let Some(pixel) = self.pixels.get_mut(Point::new(x, y)) {
                let mix = |old, new| f64::from(old) * (1.0 - share) + f64::from(new) * share;
                *pixel = [0, 1, 2].map(|channel| mix(pixel[channel], color[channel]) as u8);
            }
        }
        self
    }

    /// Cuts so many cells off the left, top, right and bottom.
    fn cropped(self, cuts: [f64; 4]) -> Self {
        let [left, top, right, bottom] = cuts.map(|cut| (cut * self.pitch) as usize);
        let (width, height) =
            (self.pixels.width() - left - right, self.pixels.height() - top - bottom);
        let shift = Point::new(left as i64, top as i64);
        Self { pixels: Grid::from_fn(width, height, |at| self.pixels[at + shift]), ..self }
    }

    fn tinted(self, gains: [f64; 3]) -> Self {
        let tint = |pixel: &[u8; 3]| [0, 1, 2].map(|at| (f64::from(pixel[at]) * gains[at]) as u8);
        Self { pixels: self.pixels.map(tint), ..self }
    }

    #[track_caller]
    fn assert_reads(&self, level: &str) {
        let board = read(&self.pixels).unwrap().board;
        let marks = Grid::from_fn(board.width(), board.height(), |at| match board.cell(at) {
            Cell::Dot(pair) => board.pairs()[usize::from(pair)].mark(),
            Cell::Hole => '#',
            _ => '.',
        });
        assert_eq!(marks.to_string().trim(), level);
    }

    #[track_caller]
    fn assert_refused(&self, words: &str) {
        let reason =
            read(&self.pixels).map(|reading| reading.board.to_string()).unwrap_err().reason;
        assert!(reason.contains(words), "{reason}");
    }
}

#[test]
fn boards_are_read_at_any_scale() {
    for level in [PLAIN, TALL, HOLED, EVERY_COLOR] {
        for pitch in [23.0, 41.3, 90.7] {
            Shot::new(level, pitch).assert_reads(level);
        }
    }
}

#[test]
fn dimmed_tinted_and_tightly_cropped_boards_are_read() {
    for level in [PLAIN, TALL, HOLED, EVERY_COLOR] {
        Shot::new(level, 40.0).tinted([0.4; 3]).assert_reads(level);
        Shot::new(level, 40.0).tinted([1.0, 0.92, 0.85]).assert_reads(level);
        Shot::new(level, 40.0).cropped([1.0; 4]).assert_reads(level);
    }
}

#[test]
fn letters_on_the_dots_leave_their_colors() {
    let marks = Grid::chars(PLAIN).unwrap();
    let dots = marks.points().filter(|&at| marks[at] != '.');
    let shot = dots.fold(Shot::new(PLAIN, 50.0), |shot, at| {
        let [x, y] = [at.x as f64 + 0.5, at.y as f64 + 0.5];
        let stems = shot.bar([x - 0.13, y], [0.03, 0.21], [0; 3]);
        stems.bar([x + 0.13, y], [0.03, 0.21], [0; 3]).bar([x, y], [0.13, 0.03], [0; 3])
    });
    shot.assert_reads(PLAIN);
    assert!(read(&shot.pixels).unwrap().colors.contains(&PALETTE[0]));
}

#[test]
fn walls_bridges_and_warps_are_refused() {
    let plain = || Shot::new(PLAIN, 50.0);
    plain().bar([2.0, 2.5], [0.04, 0.5], WALL).assert_refused("walls");
    plain().bar([2.5, 2.3], [0.5, 0.02], [200; 3]).assert_refused("row 3, column 3");
    let gap = |shot: Shot, x| shot.bar([x, 4.5], [0.06, 0.45], [0; 3]);
    gap(gap(plain(), 0.0), 5.0).assert_refused("warps");
    let open = |shot, x| gap(shot, x).bar([x, 4.5], [0.015, 0.5], LINE);
    open(open(Shot::new(HOLED, 50.0), 0.0), 6.0).assert_refused("warps");
}

#[test]
fn a_board_partly_out_of_sight_is_refused_though_no_dot_is_lost() {
    for depth in [0.3, 0.6, 0.9, 1.0] {
        Shot::new(TALL, 40.0).cropped([0.0, 1.0 + depth, 0.0, 0.0]).assert_refused("edge");
        Shot::new(TALL, 40.0).cropped([0.0, 0.0, 0.0, 1.0 + depth]).assert_refused("edge");
        Shot::new(TALL, 40.0).bar([2.5, 0.0], [3.0, depth], [230; 3]).assert_refused("banner");
    }
}

#[test]
fn a_crop_along_a_line_is_refused_if_it_leaves_no_solution() {
    let shot = Shot::new(".RG.\n..R.\n.G..\n....", 40.0);
    shot.cropped([2.0, 0.0, 1.0, 0.0]).assert_refused("no solution");
}

#[test]
fn unpaired_colors_are_refused_with_what_was_read() {
    let lone = PLAIN.replacen('R', "A", 1);
    let refusal = read(&Shot::new(&lone, 40.0).pixels).unwrap_err();
    assert_eq!(refusal.partial.unwrap().to_string().trim(), lone);

    let refusal = read(&Shot::new(&PLAIN.replace('G', "R"), 40.0).pixels).unwrap_err();
    assert!(refusal.reason.contains("partner"));
    let marks = refusal.partial.unwrap().to_string();
    assert!(marks.chars().filter(char::is_ascii_alphabetic).counts().values().all(|&n| n <= 2));
}

#[test]
fn a_board_full_of_dots_is_a_solution_unless_they_pair_up() {
    Shot::new("RRR\nGGB\nGGB", 40.0).assert_refused("looks like a solution");
    Shot::new("RRY\nGGY", 40.0).assert_reads("RRY\nGGY");
}

#[test]
fn pictures_of_other_things_are_refused() {
    let noise = |at: Point| [((at.x * 7919 + at.y).pow(2) % 251) as u8; 3];
    let spots =
        |at: Point| [255 * u8::from((at.x % 15 - 7).pow(2) + (at.y % 15 - 7).pow(2) < 28); 3];
    for (width, height) in [(1, 1), (1, 500), (500, 1), (400, 400)] {
        assert!(read(&Grid::from_fn(width, height, noise)).is_err());
        assert!(read(&Grid::from_fn(width, height, spots)).is_err());
        assert!(read(&Grid::filled(width, height, [255; 3])).is_err());
    }
}

fn solved(level: &str) -> Vec<(char, Vec<Point>)> {
    let board: Board = level.parse().unwrap();
    board.solve(Method::Auto, &Limits::default()).unwrap().paths().collect()
}

/// The steps of some pipes, without their directions.
fn steps(pipes: impl Iterator<Item = (char, Point, Point)>) -> Vec<(char, Point, Point)> {
    pipes.map(|(mark, from, to)| (mark, from.min(to), from.max(to))).sorted().collect()
}

#[test]
fn pipes_are_read_however_far_they_are_drawn() {
    let generated = Generator::new(7, 8).colors(7).generate(1).unwrap().to_string();
    for (level, pitch) in [PLAIN, &generated].into_iter().cartesian_product([24.0, 57.3]) {
        for thirds in 1..=3 {
            // Every other pipe starts at its second dot.
            let mut pipes = solved(level);
            pipes.iter_mut().step_by(2).for_each(|(_, path)| path.reverse());
            for (_, path) in &mut pipes {
                path.truncate(2.max(path.len() * thirds / 3));
            }
            let drawn = pipes
                .iter()
                .flat_map(|(mark, path)| path.windows(2).map(|it| (*mark, it[0], it[1])));
            let drawn = steps(drawn);
            for gain in [1.0, 0.5] {
                let shot = Shot::played(level, pitch, &pipes).tinted([gain; 3]);
                shot.assert_reads(level);
                let seen = read(&shot.pixels).unwrap().drawn.unwrap().steps();
                assert_eq!(steps(seen.iter().map(|it| (it.pair.unwrap(), it.from, it.to))), drawn);
            }
        }
    }
}

#[test]
fn pipes_of_any_width_are_read_and_hide_no_bridge_or_cover() {
    let pipes = solved(PLAIN);
    let drawn =
        pipes.iter().flat_map(|(mark, path)| path.windows(2).map(|it| (*mark, it[0], it[1])));
    let drawn = steps(drawn);
    for radius in [0.06, 0.09, 0.13, 0.21, 0.25] {
        for (pitch, has_tint) in [(40.0, false), (43.7, true)] {
            let shot = || Shot::styled(PLAIN, pitch, &pipes, radius, has_tint);
            let seen = read(&shot().pixels).unwrap().drawn.unwrap().steps();
            assert_eq!(steps(seen.iter().map(|it| (it.pair.unwrap(), it.from, it.to))), drawn);
            let rail = |shot: Shot, y| shot.bar([2.5, y], [0.5, 0.02], [200; 3]);
            rail(rail(shot(), 2.3), 2.7).assert_refused("row 3, column 3");
            let rail = |shot: Shot, x| shot.bar([x, 2.5], [0.02, 0.5], [200; 3]);
            rail(rail(shot(), 2.3), 2.7).assert_refused("row 3, column 3");
            shot().disc([2.5, 2.5], 0.25, [40; 3]).assert_refused("row 3, column 3");
            shot().bar([1.0, 2.5], [0.04, 0.5], WALL).assert_refused("walls");
        }
    }
}

#[test]
fn what_stands_beside_the_rim_is_no_part_of_the_board() {
    // Each is drawn in the row of cells outside the rim, and crosses their sides as a pipe would.
    type Ornament = fn(Shot, &dyn Fn(f64) -> [f64; 2], &dyn Fn(f64, f64) -> [f64; 2]) -> Shot;
    let ornaments: [Ornament; 4] = [
        |shot, at, _| (1..5).fold(shot, |shot, x| shot.disc(at(x.into()), 0.25, [255; 3])),
        |shot, at, size| shot.bar(at(2.5), size(2.0, 0.17), [230; 3]),
        |shot, at, size| shot.bar(at(2.5), size(2.0, 0.2), [50, 0, 50]).disc(at(0.5), 0.35, WALL),
        |shot, at, size| {
            shot.bar(at(2.9), size(0.25, 0.15), [255; 3]).disc(at(2.5), 0.35, [255, 255, 0])
        },
    ];
    for (ornament, beside) in ornaments.into_iter().cartesian_product([-0.5, 5.5]) {
        for pipes in [Vec::new(), solved(PLAIN)] {
            let shot = || Shot::played(PLAIN, 40.0, &pipes);
            ornament(shot(), &|x| [x, beside], &|long, wide| [long, wide]).assert_reads(PLAIN);
            ornament(shot(), &|y| [beside, y], &|long, wide| [wide, long]).assert_reads(PLAIN);
        }
    }
}

#[test]
fn a_dim_bar_behind_the_board_is_no_pipe() {
    let shot = Shot::new(PLAIN, 40.0).bar([2.5, 2.5], [3.5, 0.12], [0, 45, 45]);
    assert!(read(&shot.pixels).unwrap().drawn.is_none());
}

#[test]
fn pipes_that_the_game_cannot_show_are_refused() {
    let played = |mark, cells: &[(i64, i64)]| {
        let cells = cells.iter().map(|&(x, y)| Point::new(x, y)).collect();
        Shot::played(PLAIN, 50.0, &[(mark, cells)])
    };
    played('R', &[(0, 2), (1, 2)]).assert_refused("row 3, column 1");
    played('C', &[(0, 0), (0, 1)]).assert_refused("row 1, column 1");
    played('R', &[(1, 0), (0, 0), (0, 1)]).assert_refused("pipe in row 1, column 1");
    let finished = || Shot::played(PLAIN, 50.0, &solved(PLAIN));
    finished().bar([1.0, 2.5], [0.04, 0.5], WALL).assert_refused("walls");
    finished().disc([2.5, 2.5], 0.8, [40; 3]).assert_refused("covers");
}
