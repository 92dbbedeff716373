//! The list of keys.

/// The keys, as the screen lists them. All fit a terminal of 24 rows.
pub const HELP: [(&str, &str); 18] = [
    ("click", "place a dot"),
    ("arrows", "move"),
    ("space", "place a dot"),
    ("R G B…", "place a colour"),
    ("x", "remove a dot"),
    ("v", "hide solution"),
    ("p", "reveal a path"),
    ("a", "other solution"),
    ("s", "save"),
    ("q", "quit"),
    ("u ^Y", "undo, redo"),
    ("+ -", "board size"),
    ("< > [ ]", "width, height"),
    ("#", "make a hole"),
    ("| _ / \\", "wall that side"),
    ("*", "bridge"),
    ("~ ^", "warp row, col."),
    ("n", "Numberlink"),
];
