//! Lays an article out for the terminal.

use anstyle::Style;
use itertools::Itertools;
use textwrap::{Options, WordSplitter};
use twisty_grids::utils::printable;

use super::article::{Kind, Passage, TextRun};
use crate::shell::console::{ACCENT, paint};

/// Lists nested more deeply than this are indented no further, so that their text has room.
const DEEPEST_INDENT: usize = 4;

/// The passages, with an empty line between them except inside a list.
pub fn render(passages: &[Passage], width: usize) -> String {
    let groups = passages.chunk_by(|a, b| a.kind == Kind::Item && b.kind == Kind::Item);
    let lines = |group: &[Passage]| group.iter().map(|it| render_passage(it, width)).join("\n");
    groups.map(lines).join("\n\n")
}

fn render_passage(passage: &Passage, width: usize) -> String {
    let indent = "  ".repeat(passage.depth.min(DEEPEST_INDENT));
    if passage.kind == Kind::Block {
        // A block is never wrapped: its layout is its meaning.
        let text = styled(passage, "\n");
        return textwrap::indent(text.trim_matches('\n'), &format!("{indent}    "));
    }
    let (first, rest) = match passage.kind {
        Kind::Item => (format!("{indent}- "), format!("{indent}  ")),
        _ => (indent.clone(), indent),
    };
    // Words stay whole, so that a long value can be copied.
    let options = Options::new(width).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(
        styled(passage, " ").trim(),
        options.initial_indent(&first).subsequent_indent(&rest),
    )
}

/// Styles each piece between two `separator`s on its own, so that no style spans a line break.
fn styled(passage: &Passage, separator: &str) -> String {
    let styled_run = |run: &TextRun| {
        let is_code = run.markup.is_code || passage.kind == Kind::Block;
        let is_bold = run.markup.is_emphasised || passage.kind == Kind::Heading;
        let style = if is_code { ACCENT } else { Style::new() };
        let style = if is_bold { style.bold() } else { style };
        printable(&run.text)
            .split(separator)
            .map(|piece| if piece.is_empty() { String::new() } else { paint(style, piece) })
            .join(separator)
    };
    passage.runs.iter().map(styled_run).collect()
}
