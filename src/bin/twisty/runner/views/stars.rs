//! A year's stars as a calendar. Each function takes the parts of day 1, of day 2, and so on.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use crate::shell::console::{ACCENT, BOLD, DIM, paint, word};

const DAYS_IN_A_ROW: usize = 5;
const GOLD: Style = AnsiColor::Yellow.on_default();

/// How far a part has come.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Star {
    Accepted,
    Recorded,
    Written,
    Missing,
}

impl Star {
    fn mark(self, has_style: bool) -> String {
        let (mark, style) = match self {
            Self::Accepted => ('★', GOLD),
            Self::Recorded => ('☆', GOLD),
            Self::Written => ('○', ACCENT),
            Self::Missing => ('·', DIM),
        };
        if has_style { paint(style, mark) } else { mark.into() }
    }
}

/// What the marks mean, with the number of each.
fn legend(days: &[Vec<Star>], has_style: bool) -> String {
    let entry = |star: Star| {
        let count = days.iter().flatten().filter(|&&it| it == star).count();
        format!("{} {count} {}", star.mark(has_style), word(star))
    };
    [Star::Accepted, Star::Recorded, Star::Written, Star::Missing].map(entry).join(", ")
}

pub fn plain(year: u32, days: &[Vec<Star>]) -> String {
    let cell = |(day, parts): (u8, &Vec<Star>)| {
        format!("{day:4} {}", parts.iter().map(|star| star.mark(true)).join(" "))
    };
    let rows = (1..).zip(days).map(cell).chunks(DAYS_IN_A_ROW);
    let rows = rows.into_iter().map(|mut row| row.join("  ")).join("\n");
    format!("{}: {}\n{rows}", paint(BOLD, year), legend(days, true))
}

/// Rows of days and rows of stars take turns, so the first days are the table's header.
pub fn markdown(year: u32, days: &[Vec<Star>]) -> String {
    let marks = |parts: &Vec<Star>| parts.iter().map(|star| star.mark(false)).join(" ");
    let mut rows = Vec::new();
    for (first, days) in (1..).step_by(DAYS_IN_A_ROW).zip(days.chunks(DAYS_IN_A_ROW)) {
        rows.push((first..first + days.len()).map(|day| format!("**{day}**")).join(" | "));
        rows.push(days.iter().map(marks).join(" | "));
    }
    rows.insert(1, vec![":-:"; days.len().min(DAYS_IN_A_ROW)].join(" | "));
    format!("### {year}\n\n| {} |\n\n{}", rows.join(" |\n| "), legend(days, false))
}
