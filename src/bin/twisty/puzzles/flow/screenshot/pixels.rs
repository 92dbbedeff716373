//! Sampling a picture and comparing what is found.

use twisty_grids::utils::{Grid, Point};

pub type Pixels = Grid<[u8; 3]>;
pub type Color = [f64; 3];
/// `x` and `y` in pixels. Whole numbers are the centres of pixels.
pub type Coordinates = [f64; 2];

/// The nearest pixel, if the position is in the picture.
pub fn sample(pixels: &Pixels, position: Coordinates) -> Option<Color> {
    let [x, y] = position.map(|coordinate| coordinate.round() as i64);
    pixels.get(Point::new(x, y)).map(|pixel| pixel.map(f64::from))
}

/// The part of a colour that JPEG keeps sharp.
pub fn luma([red, green, blue]: Color) -> f64 {
    0.299 * red + 0.587 * green + 0.114 * blue
}

pub fn distance(one: Color, other: Color) -> f64 {
    one.iter().zip(other).map(|(one, other)| (one - other).powi(2)).sum::<f64>().sqrt()
}

/// The value that `share` of the values lie below, or zero if there are none.
pub fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_unstable_by(f64::total_cmp);
    values.get((values.len() as f64 * share) as usize).copied().unwrap_or_default()
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    quantile(values, 0.5)
}

pub fn median_color(colors: &[Color]) -> Color {
    [0, 1, 2].map(|channel| median(colors.iter().map(|color| color[channel])))
}
