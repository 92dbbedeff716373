//! Turns a file's bytes into text.

use std::borrow::Cow;

use twisty_grids::utils::{ParseError, check_plain_text, memory};

use crate::raster;

/// Decodes UTF-8, or UTF-16 after a byte-order mark. The text has `\n` line ends and no such mark.
///
/// UTF-8 is changed in place, as a copy of a large file takes time and memory.
pub fn decode(mut bytes: Vec<u8>) -> Result<String, ParseError> {
    if let Some(format) = raster::format_name(&bytes) {
        let cause = format!("this is a {format} picture; expected text");
        return Err(ParseError::new(1, "", 0, cause));
    }
    // Anything but UTF-8 is decoded into a copy, at up to three bytes for each.
    let copied = if str::from_utf8(&bytes).is_ok() { 0 } else { 3 * bytes.len() };
    memory::require(copied).map_err(|lack| ParseError::new(1, "", 0, lack))?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    match text {
        Cow::Owned(text) => bytes = text.into_bytes(),
        Cow::Borrowed(text) => drop(bytes.drain(..bytes.len() - text.len())),
    }
    unify_line_ends(&mut bytes);
    let text = String::from_utf8(bytes).expect("it has been decoded");
    if let Some(at) = text.find(if is_malformed { char::REPLACEMENT_CHARACTER } else { '\0' }) {
        let (number, line) = (1..).zip(text[..at].split('\n')).last().unwrap_or_default();
        let cause = "this is not UTF-8 text; save the file as plain text in UTF-8";
        return Err(ParseError::new(number, line, line.len(), cause));
    }
    check_plain_text(&text).map(|()| text)
}

/// Turns `\r\n` and `\r` into `\n`.
fn unify_line_ends(bytes: &mut Vec<u8>) {
    let (mut read, mut kept) = (0, 0);
    while let Some(length) = memchr::memchr(b'\r', &bytes[read..]) {
        bytes[read + length] = b'\n';
        bytes.copy_within(read..=read + length, kept);
        (read, kept) = (read + length + 1, kept + length + 1);
        read += usize::from(bytes.get(read) == Some(&b'\n'));
    }
    bytes.drain(kept..read);
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn a_byte_order_mark_selects_the_encoding() {
        let text = "\u{feff} a\r\nb─\r";
        let utf16 = [u16::to_le_bytes, u16::to_be_bytes]
            .map(|bytes| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>());
        for bytes in [text.as_bytes(), &utf16[0], &utf16[1]] {
            assert_eq!(decode(bytes.into()).unwrap(), " a\nb─\n");
        }
    }

    #[test]
    fn every_mix_of_line_ends_is_unified() {
        for bytes in itertools::repeat_n(*b"a\r\n", 6).multi_cartesian_product() {
            let text = str::from_utf8(&bytes).unwrap().replace("\r\n", "\n").replace('\r', "\n");
            assert_eq!(decode(bytes).unwrap(), text);
        }
    }

    #[test]
    fn what_is_not_text_is_named() {
        for (bytes, message) in [
            (&b"ok\nca\xe9"[..], "line 2, column 3: this is not UTF-8"),
            (b"a\0b\0", "line 1, column 2: this is not UTF-8"),
            (b"BM\0\0", "a BMP picture"),
            (b"{\\rtf1 a}", "a rich-text document"),
        ] {
            assert!(decode(bytes.into()).unwrap_err().to_string().contains(message), "{message}");
        }
        assert_eq!(decode(b"BM\nBM".into()).unwrap(), "BM\nBM");
    }
}
