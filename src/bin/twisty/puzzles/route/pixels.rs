//! A map from a picture, in which a pixel is a cell.

use twisty_grids::route::Map;
use twisty_grids::utils::Grid;

use crate::shell::{console, image};

/// A robot's map has this grey where it has not looked. It and all that is darker is a wall.
const UNKNOWN: u8 = 205;

/// The map that a file's bytes show, if they are a picture.
pub fn read(bytes: &[u8]) -> Option<Result<Map, String>> {
    let greys = if matches!(bytes, [b'P', b'2' | b'5', gap, ..] if gap.is_ascii_whitespace()) {
        pgm(bytes)
    } else if image::is_picture(bytes) {
        let grey = |rgb: &[u8; 3]| {
            (rgb.iter().zip([77, 150, 29]).map(|(&it, weight)| u32::from(it) * weight).sum::<u32>()
                >> 8) as u8
        };
        image::decode(bytes, Map::MAX_CELLS).map(|pixels| pixels.map(grey))
    } else {
        return None;
    };
    Some(greys.and_then(|greys| {
        let middling = greys.rows().flatten().filter(|grey| (100..UNKNOWN).contains(grey)).count();
        if middling > 0 {
            console::note(format!(
                "what is neither light nor dark is read as a wall: {}",
                console::plural(middling, "pixel")
            ));
        }
        Map::from_fn(greys.width(), greys.height(), |at| greys[at] > UNKNOWN)
            .ok_or("the picture has no pixels".into())
    }))
}

/// Netpbm's grey map: `P2` in decimal, or `P5` in binary.
fn pgm(bytes: &[u8]) -> Result<Grid<u8>, String> {
    let mut rest = &bytes[2..];
    let mut field = |what| number(&mut rest).ok_or(format!("this PGM's header lacks its {what}"));
    let (width, height, white) = (field("width")?, field("height")?, field("greatest value")?);
    let cells = width.checked_mul(height).filter(|cells| (1..=Map::MAX_CELLS).contains(cells));
    let cells = cells.ok_or(format!(
        "this picture is {width}×{height}; expected 1 to {} pixels",
        Map::MAX_CELLS
    ))?;
    if !(1..=usize::from(u16::MAX)).contains(&white) {
        return Err("this PGM's greatest value is not from 1 to 65535".into());
    }
    let scaled = |value: usize| (value <= white).then(|| ((value * 255 + white / 2) / white) as u8);
    let greys: Option<Vec<_>> = if bytes[1] == b'2' {
        (0..cells).map(|_| scaled(number(&mut rest)?)).collect()
    } else {
        let (size, data) = (1 + usize::from(white > 255), rest.get(1..).unwrap_or_default());
        // A header that went through an editor on Windows ends in two bytes.
        let data =
            if rest.starts_with(b"\r\n") && data.len() > cells * size { &data[1..] } else { data };
        let value = |sample: &[u8]| {
            scaled(sample.iter().fold(0, |value, &byte| value << 8 | usize::from(byte)))
        };
        data.get(..cells * size).and_then(|data| data.chunks(size).map(value).collect())
    };
    let greys = greys.ok_or(format!(
        "this PGM is cut short or damaged; expected {cells} values up to {white}"
    ))?;
    Ok(Grid::from_fn(width, height, |at| greys[at.y as usize * width + at.x as usize]))
}

/// Takes the next decimal number, past any space and comments.
fn number(rest: &mut &[u8]) -> Option<usize> {
    while let [b'#', comment @ ..] = rest.trim_ascii_start() {
        *rest = &comment[comment.iter().position(|&byte| byte == b'\n')?..];
    }
    let text = rest.trim_ascii_start();
    let digits;
    (digits, *rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    str::from_utf8(digits).ok()?.parse().ok()
}
