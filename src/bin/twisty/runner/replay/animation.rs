//! Frames as an animated GIF: a square of colour for each cell, below a line with any caption.

use std::error::Error;
use std::io;

use anstyle::{Effects, RgbColor};
use anstyle_lossy::palette::WIN10_CONSOLE;
use gif::{Encoder, Extension, Repeat};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::frame::{Cell, Frame};
use crate::render::palette::{self, BACKGROUND, Rgb};
use crate::render::picture::Ink;
use crate::render::scene::{ADVANCE, SIGNATURE};
use crate::render::{marks, png};
use crate::shell::progress::Progress;

/// The most cells across or down, and the largest file, which is made in memory.
const MAX_CELLS: usize = 1024;
const MAX_BYTES: usize = 128 << 20;
/// In pixels: the size to aim for, the side of the largest cell, and the caption's band and letters.
const SIZE: usize = 600;
const MAX_SIDE: usize = 20;
const BAND: usize = 28;
const FONT_SIZE: f32 = 16.0;
/// The palette starts with the shades of a caption, from the background up. Then comes the entry for
/// a pixel that is as in the frame before, which keeps the file small.
const SHADES: u8 = 8;
const UNCHANGED: u8 = SHADES;

/// The GIF of `count` frames. Each is fetched twice, as all must be measured first.
pub fn draw(
    count: usize,
    frame: impl Fn(usize) -> io::Result<Frame>,
    fps: u16,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let (progress, mut most) = (Progress::new(count), [1, 1, 0]);
    for index in 0..count {
        let (caption, grid) = split_caption(frame(index)?);
        let size =
            [grid.iter().map(Vec::len).max().unwrap_or(0), grid.len(), caption.chars().count()];
        most = std::array::from_fn(|axis| size[axis].max(most[axis]));
    }
    let [columns, rows, letters] = most;
    if columns.max(rows) > MAX_CELLS {
        let limit = format!("a GIF may have {MAX_CELLS}×{MAX_CELLS}");
        return Err(format!("the frames have {columns}×{rows} cells; {limit}").into());
    }
    let side = (SIZE / columns.max(rows)).clamp(1, MAX_SIDE);
    let width = (columns * side).max(((letters + 1) as f32 * FONT_SIZE * ADVANCE) as usize);
    let top = if letters > 0 { BAND } else { 0 };
    let height = top + rows * side;

    let (across, down) = (width as u16, height as u16);
    let mut encoder = Encoder::new(Vec::new(), across, down, &[])?;
    encoder.write_raw_extension(Extension::Comment.into(), &[SIGNATURE.as_bytes()])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let (mut colors, mut before) = (Colors::new(), vec![UNCHANGED; width * height]);
    for index in 0..count {
        let ((caption, grid), mut pixels) = (split_caption(frame(index)?), vec![0; width * height]);
        let text = png::lettering(&caption, FONT_SIZE, palette::TEXT);
        let lines = text.iter().flat_map(|text| text.pixels().chunks(text.width() as usize));
        for (line, pixels) in lines.zip(pixels[..top * width].chunks_mut(width).skip(4)) {
            line.iter()
                .zip(&mut pixels[4..])
                .for_each(|(ink, pixel)| *pixel = ink.alpha() / (u8::MAX / SHADES + 1));
        }
        for (row, pixels) in grid.iter().zip(pixels[top * width..].chunks_mut(width * side)) {
            row.iter()
                .zip(pixels.chunks_mut(side))
                .for_each(|(&cell, it)| it.fill(colors.index(cell)));
            (1..side).for_each(|line| pixels.copy_within(..width, line * width));
        }
        let changes =
            pixels.iter().zip(&before).map(|(new, old)| if new == old { UNCHANGED } else { *new });
        let mut picture =
            gif::Frame::from_indexed_pixels(across, down, changes.collect_vec(), Some(UNCHANGED));
        before = pixels;
        // Browsers take a delay of under two hundredths of a second to mean a tenth.
        (picture.delay, picture.palette) =
            (((100 + fps / 2) / fps).max(2), Some(colors.table.concat()));
        encoder.write_frame(&picture)?;
        if encoder.get_ref().len() > MAX_BYTES {
            let limit = format!("the limit of {} MiB", MAX_BYTES >> 20);
            return Err(format!("the GIF is over {limit}; --frame picks fewer frames").into());
        }
        progress.advance(1);
    }
    Ok(encoder.into_inner()?)
}

/// The lines around a frame's grid as one line, and the grid.
fn split_caption(mut frame: Frame) -> (String, Vec<Vec<Cell>>) {
    let grid_rows = frame.grid_rows();
    let grid = frame.rows.drain(grid_rows).collect();
    let lines = frame.rows.iter().map(|row| row.iter().map(|cell| cell.mark).collect::<String>());
    (lines.format("  ").to_string().chars().take(60).collect(), grid)
}

/// A palette that grows as new kinds of cell appear. Once it is full, they get the nearest colour.
struct Colors {
    table: Vec<Rgb>,
    indices: FxHashMap<Cell, u8>,
}

impl Colors {
    fn new() -> Self {
        let shade =
            |step| palette::mix(BACKGROUND, palette::TEXT, f32::from(step) / f32::from(SHADES - 1));
        Self { table: (0..SHADES).chain([0]).map(shade).collect(), indices: FxHashMap::default() }
    }

    fn index(&mut self, cell: Cell) -> u8 {
        *self.indices.entry(cell).or_insert_with(|| {
            let (color, table) = (color(cell), &mut self.table);
            table.extend((table.len() < 256 && !table.contains(&color)).then_some(color));
            table.iter().position_min_by_key(|it| marks::distance(*it, color)).unwrap_or(0) as u8
        })
    }
}

/// The solver's own colour if it gave one, and otherwise the mark's.
fn color(Cell { mark, style }: Cell) -> Rgb {
    let ink = style.get_fg_color().filter(|_| !matches!(mark, ' ' | '.'));
    let own = style.get_bg_color().or(ink).map(|it| anstyle_lossy::color_to_rgb(it, WIN10_CONSOLE));
    match (own, mark) {
        _ if style.get_effects().contains(Effects::INVERT) => palette::ink(Ink::Goal),
        (Some(RgbColor(red, green, blue)), _) => [red, green, blue],
        (_, ' ') => BACKGROUND,
        (_, '.') => palette::GRID_LINE,
        (_, '#' | '█') => palette::BORDER,
        _ => marks::color(mark),
    }
}
