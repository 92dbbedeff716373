//! Decodes pictures, which may be damaged or may lie about their size.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use twisty_grids::utils::{Grid, memory};

/// JPEG's own limit. Finding the dots takes memory for each column, beyond that for each pixel.
const MAX_SCREENSHOT_SIDE: u32 = 65_535;

/// The name of the picture format that `bytes` are in, if any.
///
/// Text is never a picture here, because a board may well start with `BM` or `P1`.
pub fn format_name(bytes: &[u8]) -> Option<String> {
    let guess = || image::guess_format(bytes).ok().map(|format| format!("{format:?}"));
    let name = if is_heic(bytes) { "HEIC".into() } else { guess()? };
    let is_text = !bytes.contains(&0) && str::from_utf8(bytes).is_ok();
    (!is_text).then(|| name.to_uppercase())
}

/// An iPhone's format, which the decoders do not know. Its first box names a brand of HEIF.
fn is_heic(bytes: &[u8]) -> bool {
    let brands = [b"ftyphei", b"ftyphev", b"ftypmif", b"ftypmsf"];
    bytes.get(4..11).is_some_and(|start| brands.iter().any(|&brand| start == brand))
}

pub fn is_picture(bytes: &[u8]) -> bool {
    format_name(bytes).is_some()
}

/// The picture as a viewer shows it: turned as its EXIF orientation says.
pub fn open(bytes: &[u8], max_pixels: usize, max_side: u32) -> Result<DynamicImage, String> {
    if is_heic(bytes) {
        return Err("a HEIC picture cannot be read; export it as PNG".into());
    }
    let explain = |error| match error {
        ImageError::Unsupported(_) => format!("{error}; save the picture as PNG, JPEG or WebP"),
        _ => format!("the picture is damaged or cut short: {}", error.to_string().trim()),
    };
    let format = image::guess_format(bytes).map_err(explain)?;
    // The decoder has no strict mode, and would fill the missing part with grey.
    if format == ImageFormat::Jpeg && !has_end_marker(bytes) {
        return Err("the picture's file is cut short".into());
    }
    // A reader starts with the default limit on what its decoder may allocate.
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    let refusal = |limit| format!("the picture is {width}×{height}; {limit}");
    if !(1..=max_pixels as u64).contains(&(u64::from(width) * u64::from(height))) {
        return Err(refusal(format!("expected 1 up to the limit of {max_pixels} pixels")));
    } else if width.max(height) > max_side {
        return Err(refusal(format!("the limit is {max_side} pixels a side")));
    }
    // The decoded pixels, a turned or converted copy, and what the caller makes of that.
    memory::require(2 * decoder.total_bytes() as usize + 6 * width as usize * height as usize)?;
    let orientation = decoder.orientation().map_err(explain)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(explain)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// Whether a JPEG is complete. Segments are skipped whole, since a thumbnail has its own end.
fn has_end_marker(mut rest: &[u8]) -> bool {
    loop {
        rest = match rest {
            [] => return false,
            [0xff, 0xd9, ..] => return true,
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default()
            }
            [_, tail @ ..] => tail,
        };
    }
}

/// The red, green and blue of a screenshot's pixels, with anything transparent laid over white.
pub fn decode(bytes: &[u8], max_pixels: usize) -> Result<Grid<[u8; 3]>, String> {
    let picture = open(bytes, max_pixels, MAX_SCREENSHOT_SIDE)?.into_rgba8();
    let pixels = picture.as_chunks().0.iter().copied().map(over_white).collect();
    Ok(Grid::from_vec(picture.width() as usize, pixels).expect("a picture is a rectangle"))
}

pub fn over_white([red, green, blue, alpha]: [u8; 4]) -> [u8; 3] {
    let blend = |value: u8| 255 - (u16::from(255 - value) * u16::from(alpha) / 255) as u8;
    [blend(red), blend(green), blend(blue)]
}

#[cfg(test)]
mod tests {
    use image::{GrayImage, Rgba, RgbaImage};
    use pretty_assertions::assert_eq;
    use twisty_grids::utils::Point;

    use super::*;

    fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
        let mut bytes = Vec::new();
        picture.into().write_to(Cursor::new(&mut bytes), format).unwrap();
        bytes
    }

    #[test]
    fn a_picture_is_laid_over_white_unless_it_is_too_large() {
        let bytes = encoded(RgbaImage::from_pixel(3, 2, Rgba([255, 0, 0, 128])), ImageFormat::Png);
        assert_eq!(decode(&bytes, 6).unwrap()[Point::new(2, 1)], [255, 127, 127]);
        assert!(decode(&bytes, 5).unwrap_err().contains("limit of 5 pixels"));
        let wide = encoded(GrayImage::new(MAX_SCREENSHOT_SIDE + 1, 1), ImageFormat::Png);
        assert!(decode(&wide, usize::MAX).unwrap_err().contains("pixels a side"));
    }

    #[test]
    fn a_file_that_is_cut_short_is_refused() {
        for format in [ImageFormat::Png, ImageFormat::Jpeg] {
            let bytes = encoded(GrayImage::from_fn(32, 32, |x, y| [(x * y) as u8].into()), format);
            assert!(open(&bytes, 1024, u32::MAX).is_ok());
            assert!(
                open(&bytes[..bytes.len() - 30], 1024, u32::MAX).unwrap_err().contains("cut short")
            );
        }
    }
}
