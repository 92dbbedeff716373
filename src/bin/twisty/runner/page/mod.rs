//! What a puzzle's page says.

mod example;
pub mod html;

pub use example::Example;
use html::Token;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// The year that the page says it is from, if it does.
    pub year: Option<u32>,
    pub day: Option<u8>,
    /// How many parts are shown: 0 if this is not a puzzle's page.
    pub parts: usize,
    /// Part 2's text equals part 1's when it reuses that example.
    pub examples: [Option<Example>; 2],
    /// The user's answers to the parts that are solved.
    pub accepted: [Option<String>; 2],
    pub is_logged_out: bool,
}

impl Page {
    pub fn read(html: &str) -> Self {
        let (articles, tails): (Vec<_>, Vec<_>) = html::articles_with_tails(html)
            .into_iter()
            .filter(|(article, _)| is_puzzle(article))
            .take(2)
            .unzip();
        let title = first_element(html, "title").unwrap_or_default();
        let heading =
            articles.first().and_then(|article| first_element(article, "h2")).unwrap_or_default();
        Self {
            year: number_after(&title, "Advent of Code "),
            day: number_after(&heading, "Day ").or_else(|| number_after(&title, "Day ")),
            parts: articles.len(),
            examples: example::find(&articles),
            accepted: [0, 1].map(|part| accepted_answer(tails.get(part)?)),
            is_logged_out: html::tokens(html)
                .any(|(token, source)| token == Token::Open("a") && source.contains("/auth/login")),
        }
    }
}

/// Verdicts and the site's other pages have articles too, but not with these headings.
fn is_puzzle(article: &str) -> bool {
    first_element(article, "h2")
        .is_some_and(|heading| heading.contains("--- Day ") || heading.contains("--- Part Two"))
}

fn accepted_answer(after_article: &str) -> Option<String> {
    let (_, rest) = after_article.split_once("Your puzzle answer was")?;
    first_element(rest, "code").filter(|answer| !answer.is_empty())
}

/// The trimmed text of the first `name` element.
fn first_element(html: &str, name: &'static str) -> Option<String> {
    let mut text = String::new();
    for (token, _) in html::tokens(html).skip_while(|(token, _)| *token != Token::Open(name)) {
        match token {
            Token::Text(encoded) => text.push_str(&html::decode(encoded)),
            Token::Close(closed) if closed == name => return Some(text.trim().to_owned()),
            _ => {}
        }
    }
    None
}

fn number_after<T: std::str::FromStr>(text: &str, label: &str) -> Option<T> {
    text.split_once(label)?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    const FIRST: &str = "<title>Day 7 - Advent of Code 2031</title><article class=\"day-desc\">\
        <h2>--- Day 7: Socks ---</h2><p>For example:</p><pre><code>1 <\r\n2\r\n</code></pre>\
        <p>That is <code><em>3</em></code> socks.</p></article>";
    const SECOND: &str = "<article><h2 id=\"part2\">--- Part Two ---</h2>\
        <p>Now there are <code><em>6</em></code>.</p></article>";

    #[test]
    fn reads_a_solved_page() {
        let solved = |answer| format!("<p>Your puzzle answer was <code>{answer}</code>.</p>");
        let example =
            |answer: &str| Some(Example { text: "1 <\n2\n".into(), answer: answer.into() });
        let expected = Page {
            year: Some(2031),
            day: Some(7),
            parts: 2,
            examples: [example("3"), example("6")],
            accepted: [Some("41".into()), Some("a&b".into())],
            is_logged_out: false,
        };
        assert_eq!(
            Page::read(&format!("{FIRST}{}{SECOND}{}", solved("41"), solved("a&amp;b"))),
            expected
        );
    }

    #[test]
    fn a_login_link_means_logged_out() {
        let page = Page::read(&format!("<a href=\"/2031/auth/login\">[Log In]</a>{FIRST}"));
        assert_eq!((page.is_logged_out, page.parts, page.accepted), (true, 1, [None, None]));
    }

    #[test]
    fn other_pages_have_no_parts() {
        assert_eq!(Page::read("<article><p>Not yet.</p></article>"), Page::default());
    }

    #[test]
    fn long_broken_pages_are_read_in_linear_time() {
        for piece in ["<", "&", "<p ", "<a x=\"", "<article>", "é<pre>1</pre>", "<em><code>1"] {
            let filler = piece.repeat((1 << 19) / piece.len());
            let page = Page::read(&format!("<article><h2>--- Day 1: X ---</h2>{filler}</article>"));
            assert_eq!(page.examples, [None, None]);
        }
    }
}
