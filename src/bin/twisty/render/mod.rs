//! Draws a picture: in a terminal, as SVG or as PNG. It does not read options or write files.

pub mod marks;
pub mod palette;
pub mod picture;
pub mod png;
pub mod scene;
mod shrink;
pub mod svg;
pub mod terminal;
