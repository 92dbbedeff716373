//! One character of a terminal picture.

use crate::render::palette::{self, Rgb};

/// One character, with the colours that it has where there is colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Glyph {
    pub symbol: char,
    pub ink: Rgb,
    pub background: Rgb,
}

impl Glyph {
    /// A character that can be read on `background`.
    pub(super) fn on(background: Rgb, symbol: char) -> Self {
        Self { symbol, ink: palette::text_on(background), background }
    }

    /// Replaces the character by `symbol`, in the text colour.
    pub fn mark(&mut self, symbol: char) {
        (self.symbol, self.ink) = (symbol, palette::TEXT);
    }
}
