//! Decoding PNG and JPEG files, which may be damaged or may lie about their size.

use std::fmt::Display;
use std::io::Cursor;

use twisty_grids::utils::Grid;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const JPEG_SIGNATURE: &[u8] = b"\xff\xd8\xff";
/// Deflate at its best spends two bits on 258 bytes.
const PNG_MAX_BITS_PER_BYTE: u64 = 1032 * 8;
/// A JPEG spends at least one bit on each block of 8×8 pixels.
const JPEG_MAX_PIXELS_PER_BYTE: u64 = 64 * 8;
const CUT_SHORT: &str = "the picture's file is cut short";

/// Whether a file starts as a PNG or a JPEG does.
pub fn is_picture(bytes: &[u8]) -> bool {
    bytes.starts_with(PNG_SIGNATURE) || bytes.starts_with(JPEG_SIGNATURE)
}

/// The red, green and blue of each pixel, with anything transparent laid over white.
pub fn decode(bytes: &[u8], max_pixels: usize) -> Result<Grid<[u8; 3]>, String> {
    if bytes.starts_with(PNG_SIGNATURE) {
        decode_png(bytes, max_pixels)
    } else if bytes.starts_with(JPEG_SIGNATURE) {
        decode_jpeg(bytes, max_pixels)
    } else {
        Err("this is neither a PNG nor a JPEG".into())
    }
}

fn damaged(cause: impl Display) -> String {
    format!("the picture is damaged: {}", cause.to_string().trim())
}

/// Vets a header's claim. `room` is the most pixels that a file of this length could hold.
fn check_size(width: usize, height: usize, max_pixels: usize, room: u64) -> Result<(), String> {
    match width as u64 * height as u64 {
        0 => Err("the picture has no pixels".into()),
        pixels if pixels > max_pixels as u64 => {
            Err(format!("the picture is {width}×{height}, over the limit of {max_pixels} pixels"))
        }
        pixels if pixels > room => Err(CUT_SHORT.into()),
        _ => Ok(()),
    }
}

fn decode_png(bytes: &[u8], max_pixels: usize) -> Result<Grid<[u8; 3]>, String> {
    let explain = |error| match error {
        png::DecodingError::IoError(_) => CUT_SHORT.into(),
        other => damaged(other),
    };
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(explain)?;
    let room = bytes.len() as u64 * PNG_MAX_BITS_PER_BYTE / header.bits_per_pixel() as u64;
    check_size(header.width as usize, header.height as usize, max_pixels, room)?;

    let mut reader = decoder.read_info().map_err(explain)?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or("the picture is too large")?];
    let frame = reader.next_frame(&mut samples).map_err(explain)?;
    reader.finish().map_err(explain)?;
    to_grid(&samples, frame.width as usize, frame.height as usize, frame.color_type.samples())
}

fn decode_jpeg(bytes: &[u8], max_pixels: usize) -> Result<Grid<[u8; 3]>, String> {
    // The decoder would make up the missing part.
    if !jpeg_is_complete(bytes) {
        return Err(CUT_SHORT.into());
    }
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(u16::MAX.into())
        .set_max_height(u16::MAX.into())
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_size(width, height, max_pixels, bytes.len() as u64 * JPEG_MAX_PIXELS_PER_BYTE)?;
    let samples = decoder.decode().map_err(damaged)?;
    to_grid(&samples, width, height, 3)
}

/// Looks for the end marker. Segments are skipped whole, as a thumbnail has an end of its own.
fn jpeg_is_complete(mut rest: &[u8]) -> bool {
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

fn to_grid(
    samples: &[u8],
    width: usize,
    height: usize,
    channels: usize,
) -> Result<Grid<[u8; 3]>, String> {
    if samples.len() < width * height * channels {
        return Err(CUT_SHORT.into());
    }
    let over_white =
        |value: u8, alpha: u8| 255 - (u16::from(255 - value) * u16::from(alpha) / 255) as u8;
    let mut pixels = samples.chunks_exact(channels);
    Ok(Grid::from_fn(width, height, |_| match *pixels.next().unwrap_or_default() {
        [grey] => [grey; 3],
        [grey, alpha] => [over_white(grey, alpha); 3],
        [red, green, blue] => [red, green, blue],
        [red, green, blue, alpha] => [red, green, blue].map(|value| over_white(value, alpha)),
        _ => unreachable!("a pixel has from one to four samples"),
    }))
}

#[cfg(test)]
mod tests {
    use png::{BitDepth, ColorType};
    use pretty_assertions::assert_eq;
    use twisty_grids::utils::Point;

    use super::*;

    fn one_pixel(color: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == ColorType::Indexed {
            encoder.set_palette(&[0, 0, 0, 7, 8, 9]);
        }
        encoder.write_header().unwrap().write_image_data(samples).unwrap();
        bytes
    }

    /// A mid-grey JPEG that has the data for one block of 8×8, whatever `side` claims.
    fn grey_jpeg(side: u16) -> Vec<u8> {
        let side = side.to_be_bytes();
        let one_code = |class| [&[0xff, 0xc4, 0, 20, class, 1][..], &[0; 16]].concat();
        let quantization = [&b"\xff\xdb\0\x43\0"[..], &[1; 64]].concat();
        let frame = [&b"\xff\xc0\0\x0b\x08"[..], &side, &side, b"\x01\x01\x11\0"].concat();
        let scan = b"\xff\xda\0\x08\x01\x01\0\0\x3f\0\x3f\xff\xd9".to_vec();
        [vec![0xff, 0xd8], quantization, frame, one_code(0), one_code(0x10), scan].concat()
    }

    #[test]
    fn every_kind_of_pixel_becomes_rgb() {
        for (bytes, expected) in [
            (one_pixel(ColorType::Grayscale, BitDepth::One, &[0x80]), [255; 3]),
            (one_pixel(ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 0]), [255; 3]),
            (one_pixel(ColorType::Indexed, BitDepth::Four, &[0x10]), [7, 8, 9]),
            (one_pixel(ColorType::Rgb, BitDepth::Sixteen, &[1, 1, 2, 2, 3, 3]), [1, 2, 3]),
            (one_pixel(ColorType::Rgba, BitDepth::Eight, &[255, 0, 0, 128]), [255, 127, 127]),
            (grey_jpeg(8), [128; 3]),
        ] {
            assert!(is_picture(&bytes));
            assert_eq!(decode(&bytes, 64).unwrap()[Point::new(0, 0)], expected);
        }
    }

    #[test]
    fn a_truncated_file_is_an_error() {
        for bytes in [one_pixel(ColorType::Rgb, BitDepth::Eight, &[1, 2, 3]), grey_jpeg(8)] {
            for length in 0..bytes.len() {
                assert!(decode(&bytes[..length], 64).is_err(), "{length} bytes");
            }
        }
    }

    #[test]
    fn a_header_is_not_believed() {
        let mut png = Vec::new();
        drop(png::Encoder::new(&mut png, 8000, 8000).write_header());
        for bytes in [png, grey_jpeg(8000)] {
            assert_eq!(decode(&bytes, 1 << 26).unwrap_err(), CUT_SHORT);
            assert!(decode(&bytes, 100).unwrap_err().contains("limit of 100 pixels"));
        }
    }
}
