//! The routing techniques, and why one may be refused.

use std::fmt;

/// A way to find routes. All give the same lengths; they trade preparation against query time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Technique {
    /// Textbook A*, which works out neighbours as it goes.
    Naive,
    /// A* over one precomputed neighbour byte per cell.
    Bitmask,
    /// Jump point search, scanning a machine word at a time.
    Jps,
    /// Jump point search with the jumps worked out beforehand.
    JpsPlus,
    /// A* on a graph of the walls' corners, with its dead ends and corridors contracted.
    Corridors,
    /// Hub labels on that graph, or a contraction hierarchy if it has too many corners.
    Hubs,
}

impl Technique {
    /// Every technique, from the lightest preparation to the heaviest.
    pub const ALL: &[Self] =
        &[Self::Naive, Self::Bitmask, Self::Jps, Self::JpsPlus, Self::Corridors, Self::Hubs];
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// Why a technique that was asked for by name cannot be used.
#[derive(Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages explain the fields")]
pub enum Declined {
    /// Preparing the map would take too long or too much memory.
    #[error("{technique} declines this map, which has over {limit} {what}; the default takes it")]
    TooComplex { technique: Technique, limit: usize, what: &'static str },
    /// The technique handles only one goal, equal costs and the default corner rule.
    #[error("{technique} cannot serve {need}; Bitmask and the default can")]
    Unsupported { technique: Technique, need: &'static str },
}

debug_as_display!(Declined);
