//! A character on screen.

use crate::render::palette::{self, Rgb};

/// One character, with the colours that it has where there is colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Glyph {
    pub symbol: char,
    pub ink: Rgb,
    pub background: Rgb,
}

impl Glyph {
    /// Replaces the character by `symbol`, in the text colour.
    pub fn mark(&mut self, symbol: char) {
        (self.symbol, self.ink) = (symbol, palette::TEXT);
    }
}
