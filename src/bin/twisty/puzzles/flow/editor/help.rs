//! The list of keys.

/// The keys, as the screen lists them.
pub const HELP: [(&str, &str); 11] = [
    ("click", "place a dot"),
    ("arrows", "move"),
    ("space", "place a dot"),
    ("R G B…", "place a colour"),
    ("x", "remove a dot"),
    ("#", "make a hole"),
    ("+ -", "board size"),
    ("< > [ ]", "width, height"),
    ("u", "undo"),
    ("s", "save"),
    ("q", "quit"),
];
