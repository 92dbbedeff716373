//! Reads boards from text.
//!
//! [`foreign`] recognises and reads other programs' formats. For rows of cells, [`lines`] says what each line is, [`split`]
//! groups the lines into [`table`]s, and each table is read as a [`raw`] board, whose dots are then
//! paired up in a [`level`].

mod foreign;
mod game;
mod hexes;
mod level;
mod lines;
mod pack;
mod pzpr;
mod raw;
mod rules;
mod solution;
mod split;
mod table;
mod walled;

pub use self::pack::{read_pack, read_positions};
pub(super) use self::raw::Token;
pub use self::rules::Rules;
pub(super) use self::solution::{RawSolution, solutions};
pub use self::table::PackEntry;
