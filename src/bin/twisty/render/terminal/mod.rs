//! A picture as text: in colour on a terminal, and plain but still readable anywhere else.

mod cells;
mod glyph;
mod scaled;
mod spaced;

use std::fmt::Write;

use anstyle::{Ansi256Color, Color, RgbColor, Style};
use itertools::Itertools;
use twisty_grids::utils::{Grid, printable};

pub use self::cells::draw as draw_cells;
use self::glyph::Glyph;
pub use self::spaced::{centre as spaced_centre, draw as draw_spaced, extent as spaced_extent};
use super::palette::{self, Rgb};
use crate::render::picture::{Key, Picture, Tile};

/// The rows taken by the title, the legend and the shell's next prompt.
const OTHER_ROWS: usize = 3;
/// A picture with at most this many rows is not scaled down to fit the height, since scrolling a
/// little is better than losing detail.
const ALWAYS_WHOLE: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colors {
    None,
    Indexed,
    True,
}

/// What a picture has to fit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Screen {
    pub columns: usize,
    pub rows: usize,
    pub colors: Colors,
}

/// The fewest columns in which nothing of the picture is lost.
pub fn least_width(picture: &Picture) -> usize {
    let size = picture.tiles.size();
    if picture.has_edges() {
        spaced::extent(picture.shape, size).x as usize
    } else {
        size.x as usize
    }
}

/// The title, the picture and its legend.
pub fn draw(picture: &Picture, screen: Screen) -> String {
    let (rows, colored) =
        (screen.rows.saturating_sub(OTHER_ROWS).max(1), screen.colors != Colors::None);
    let digits = cells::digits(picture);
    let cell_width = (screen.columns / picture.tiles.width()).min(digits.unwrap_or(0).max(2) + 1);
    let is_spaced = picture.has_edges();
    let fits = least_width(picture) <= screen.columns
        && (is_spaced || picture.tiles.height() <= rows.max(ALWAYS_WHOLE));
    let glyphs = match (fits, is_spaced) {
        (true, true) => spaced::draw(picture, colored),
        (true, false) => cells::draw(picture, cell_width, colored),
        (false, _) => scaled::draw(picture, screen.columns, rows, colored),
    };

    let has_numbers = fits && digits.is_some_and(|digits| digits < cell_width);
    let mut entries = picture.legend.iter().map(|&(key, ref meaning)| {
        let symbol = match key {
            _ if colored => '█',
            Key::Tile(Tile::Wall) if !fits => '█',
            Key::Tile(tile) if has_numbers && tile != Tile::Wall => 'n',
            Key::Tile(tile) => cells::plain_symbol(tile),
            Key::Line(_) if fits && (is_spaced || !has_numbers) => '─',
            Key::Line(_) => '*',
        };
        let sample = Glyph { symbol, ink: palette::key(key), background: palette::BACKGROUND };
        format!("{} {meaning}", row(&[sample], screen.colors))
    });
    let legend = Some(entries.join("   ")).filter(|legend| !legend.is_empty());
    let bold = Style::new().bold();
    let title = format!("{bold}{}{bold:#}", printable(&picture.title));
    std::iter::once(title).chain(lines(&glyphs, screen.colors)).chain(legend).join("\n")
}

/// Each row of glyphs as a line of text.
pub fn lines(glyphs: &Grid<Glyph>, colors: Colors) -> impl Iterator<Item = String> {
    glyphs.rows().map(move |glyphs| row(glyphs, colors).trim_end().to_owned())
}

fn row(glyphs: &[Glyph], colors: Colors) -> String {
    let color = |rgb: Rgb| match colors {
        Colors::None => None,
        Colors::Indexed => Some(Color::from(nearest_indexed(rgb))),
        Colors::True => Some(RgbColor(rgb[0], rgb[1], rgb[2]).into()),
    };
    let mut line = String::new();
    for run in glyphs.chunk_by(|a, b| (a.ink, a.background) == (b.ink, b.background)) {
        let style = Style::new().fg_color(color(run[0].ink)).bg_color(color(run[0].background));
        let text: String = run.iter().map(|glyph| glyph.symbol).collect();
        _ = write!(line, "{style}{text}{style:#}");
    }
    line
}

/// The closest of a 256-colour terminal's cube and greys. `anstyle-lossy` would show dark green as grey.
fn nearest_indexed(rgb: Rgb) -> Ansi256Color {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let level = |channel: u8| {
        LEVELS.iter().position_min_by_key(|level| level.abs_diff(channel)).unwrap_or(0)
    };
    let [red, green, blue] = rgb.map(level);
    let grey = (rgb.iter().map(|&channel| usize::from(channel)).sum::<usize>() / 3)
        .saturating_sub(3)
        .min(239)
        / 10;
    let error = |other: Rgb| {
        rgb.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
    let is_grey =
        error([8 + 10 * grey as u8; 3]) < error([LEVELS[red], LEVELS[green], LEVELS[blue]]);
    Ansi256Color(if is_grey { 232 + grey } else { 16 + 36 * red + 6 * green + blue } as u8)
}
