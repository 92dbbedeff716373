//! From a file's bytes to clean text.

use super::ParseError;
use super::text::refuse_non_puzzle;

/// How files that people pass by mistake begin.
const SIGNATURES: [(&[u8], &str); 7] = [
    (b"\x89PNG", "a PNG picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"GIF89a", "a GIF picture"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "a rich-text document"),
    (b"PK\x03\x04", "a zip archive or an office document"),
    (b"\x1f\x8b", "a gzip archive"),
];

/// Turns a file's bytes, in UTF-8 or UTF-16, into text with `\n` line ends and no byte-order mark.
/// Spaces are kept as they are.
///
/// # Errors
/// The bytes are not text, are a saved web page, or number more than
/// [`MAX_FILE_BYTES`](super::MAX_FILE_BYTES).
pub fn decode(bytes: Vec<u8>) -> Result<String, ParseError> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(ParseError::whole(format!("this is {kind}; expected plain text")));
    }
    let mut text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            broken_after(&String::from_utf8_lossy(valid), "UTF-8")
        }),
    }?;
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    refuse_non_puzzle(&text)?;
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, ParseError> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::new();
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(decoded.map_err(|_| broken_after(&text, "UTF-16"))?);
    }
    if odd.is_empty() { Ok(text) } else { Err(broken_after(&text, "UTF-16")) }
}

fn broken_after(valid: &str, encoding: &str) -> ParseError {
    let last = valid.rsplit('\n').next().unwrap_or_default();
    ParseError::new(
        valid.matches('\n').count() + 1,
        last,
        last.len(),
        format!("this is not {encoding} text; save the file as plain text in UTF-8"),
    )
}
