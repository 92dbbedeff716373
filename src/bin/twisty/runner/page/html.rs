//! The little HTML that the site's pages need. A `<` that starts no known tag is text, since
//! examples contain bare ones.

/// The elements that occur in or around an article. `a` is handled on its own.
const ELEMENTS: &str = "article b blockquote body br button code div em font form h1 h2 h3 head header \
    hr html i img input li link main mark meta nav ol p pre s script section small span strong style \
    sub sup table tbody td th thead title tr ul wbr";
const LONGEST_ELEMENT: usize = "blockquote".len();
const LONGEST_ENTITY: usize = "&#x0010FFFF;".len();
/// Bounds how often a byte is scanned when a quote is never closed.
const MOST_QUOTED_BRACKETS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Open(&'static str),
    Close(&'static str),
    /// Entities are still encoded.
    Text(&'a str),
}

/// Each token, with its source.
pub fn tokens(html: &str) -> impl Iterator<Item = (Token<'_>, &str)> {
    let mut rest = html;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?.len_utf8();
        let (token, length) = leading_tag(rest).unwrap_or_else(|| {
            let length = rest[first..].find('<').map_or(rest.len(), |at| first + at);
            (Token::Text(&rest[..length]), length)
        });
        let source;
        (source, rest) = rest.split_at(length);
        Some((token, source))
    })
}

/// The text without its tags, with entities decoded and `\n` for line ends.
pub fn text(html: &str) -> String {
    let mut text = String::new();
    for (token, _) in tokens(html) {
        if let Token::Text(encoded) = token {
            text.push_str(&decode(encoded));
        }
    }
    text
}

/// The inner HTML of each article. One that is cut off does not count.
pub fn articles(html: &str) -> Vec<&str> {
    articles_with_tails(html).into_iter().map(|(article, _)| article).collect()
}

/// The inner HTML of each article, and what follows it up to the next.
pub fn articles_with_tails(html: &str) -> Vec<(&str, &str)> {
    let mut found: Vec<(&str, &str)> = Vec::new();
    let (mut at, mut start) = (0, None);
    for (token, source) in tokens(html) {
        let end = at + source.len();
        if token == Token::Open("article") {
            if let (None, Some((_, tail))) = (start, found.last_mut()) {
                *tail = &tail[..tail.len() - (html.len() - at)];
            }
            start = Some(end);
        } else if token == Token::Close("article") {
            found.extend(start.take().map(|start| (&html[start..at], &html[end..])));
        }
        at = end;
    }
    found
}

/// Decodes the entities and line ends of a [`Token::Text`].
pub fn decode(encoded: &str) -> String {
    let mut pieces = encoded.split('&');
    let mut decoded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let end = piece.bytes().take(LONGEST_ENTITY).position(|byte| byte == b';');
        let (character, rest) = end
            .and_then(|end| Some((entity(&piece[..end])?, &piece[end + 1..])))
            .unwrap_or(('&', piece));
        decoded.push(character);
        decoded.push_str(rest);
    }
    decoded.replace("\r\n", "\n")
}

fn entity(name: &str) -> Option<char> {
    Some(match name {
        "lt" => '<',
        "gt" => '>',
        "amp" => '&',
        "quot" => '"',
        "apos" => '\'',
        "nbsp" => ' ',
        "ndash" => '–',
        "mdash" => '—',
        "hellip" => '…',
        "times" => '×',
        _ => {
            let number = name.strip_prefix('#')?;
            let (digits, radix) =
                number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
            char::from_u32(u32::from_str_radix(digits, radix).ok()?)?
        }
    })
}

/// The tag that `html` starts with, and its length.
fn leading_tag(html: &str) -> Option<(Token<'static>, usize)> {
    let inside = html.strip_prefix('<')?;
    let (is_close, inside) = inside.strip_prefix('/').map_or((false, inside), |rest| (true, rest));
    let name_length =
        inside.bytes().take(LONGEST_ELEMENT + 1).position(|byte| !byte.is_ascii_alphanumeric())?;
    let (name, attributes) = inside.split_at(name_length);
    if name.is_empty() || !attributes.starts_with(['>', '/', ' ', '\t', '\r', '\n']) {
        return None;
    }
    // A link always has attributes, so a plain `<a>` is an example's text.
    let name = if name.eq_ignore_ascii_case("a") && (is_close || !attributes.starts_with('>')) {
        "a"
    } else {
        ELEMENTS.split(' ').find(|element| element.eq_ignore_ascii_case(name))?
    };
    let length = html.len() - attributes.len() + length_through_bracket(attributes)?;
    Some((if is_close { Token::Close(name) } else { Token::Open(name) }, length))
}

fn length_through_bracket(attributes: &str) -> Option<usize> {
    let (mut quote, mut previous, mut quoted_brackets) = (None, b' ', 0);
    for (at, byte) in attributes.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return Some(at + 1),
            (None, b'"' | b'\'') if previous == b'=' => quote = Some(byte),
            (Some(_), b'<') if quoted_brackets < MOST_QUOTED_BRACKETS => quoted_brackets += 1,
            (_, b'<') => return None,
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
        previous = byte;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn tags_go_with_their_attributes() {
        assert_eq!(text("<P>é<span title=\"1 > 0 < it's\">b</span><a\nhref='x'>c</a></P>"), "ébc");
    }

    #[test]
    fn bare_brackets_stay() {
        assert_eq!(text("<pre><<v>^<x=1, y=2><a><em><</em>p <</pre>"), "<<v>^<x=1, y=2><a><p <");
    }

    #[test]
    fn entities_and_line_ends_are_decoded_once() {
        assert_eq!(
            text("&lt;&#65;&#x42;&amp;gt;\r\n&what; &#xD800; &"),
            "<AB&gt;\n&what; &#xD800; &"
        );
    }

    #[test]
    fn only_whole_articles_count() {
        let html = "<article class=\"x\">a</article>1</article><article>b</article>2<article>c";
        assert_eq!(articles(html), ["a", "b"]);
        assert_eq!(articles_with_tails(html), [("a", "1</article>"), ("b", "2")]);
    }
}
