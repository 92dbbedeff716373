//! Splits an input into its paragraphs.

/// The runs of lines between blank ones, each without its last line ending.
///
/// A line of only spaces is blank. Lines may end in CRLF, and a byte-order mark is dropped. A
/// section keeps its indentation, so it can go straight to [`Grid::chars`](super::Grid::chars).
///
/// ```
/// use twisty_grids::utils::sections;
///
/// let parts: Vec<_> = sections(" #.\n..#\n\n<<^\n").collect();
/// assert_eq!(parts, [" #.\n..#", "<<^"]);
/// ```
pub fn sections(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text.trim_start_matches('\u{feff}');
    std::iter::from_fn(move || {
        take_lines(&mut rest, |line| line.trim().is_empty());
        let section = take_lines(&mut rest, |line| !line.trim().is_empty());
        (!section.is_empty()).then(|| section.trim_end_matches(['\r', '\n']))
    })
}

/// Cuts the leading lines for which `belongs` holds off `text`.
fn take_lines<'a>(text: &mut &'a str, belongs: impl Fn(&str) -> bool) -> &'a str {
    let length = text.split_inclusive('\n').take_while(|line| belongs(line)).map(str::len).sum();
    let taken;
    (taken, *text) = text.split_at(length);
    taken
}
