//! Boards from text. [`recognise`] decides a file's format from all its lines, and a reader for that
//! format makes the boards.

mod dots;
mod entry;
mod game;
mod header;
mod hexes;
mod kinds;
mod matrix;
mod notes;
mod pack;
mod played;
mod pzpr;
mod recognise;
mod rules;
mod sketch;
mod split;
mod table;
mod walled;
mod written;

pub use self::entry::PackEntry;
pub use self::pack::read_pack;
pub use self::played::read_positions;
pub use self::rules::Rules;
pub(super) use self::table::Token;
pub(super) use self::written::{Written, solutions};
