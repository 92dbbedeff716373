//! The pages here are written for these tests. None is from the site.

use anstream::adapter::strip_str;
use pretty_assertions::assert_eq;

use super::*;

macro_rules! case {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/pages/", $name))
    };
}

const OPENING: &str = "You list the socks (your puzzle input). For example:|[1 2\n3 4]";
const QUESTION: &str = "How many socks are missing?";

/// A page from shorthand: `|` separates passages, `[…]` is a block, `- ` starts a list item, and
/// `{…}` is emphasised code.
fn html_of(parts: &[&str]) -> String {
    let passage = |text: &str| {
        let text = text.replace('{', "<code><em>").replace('}', "</em></code>");
        match (text.strip_prefix('['), text.strip_prefix("- ")) {
            (Some(block), _) => format!("<pre><code>{}\n</code></pre>", &block[..block.len() - 1]),
            (_, Some(item)) => format!("<ul><li>{item}</li></ul>"),
            _ => format!("<p>{text}</p>"),
        }
    };
    let article = |(heading, part): (&str, &&str)| {
        let body = part.split('|').map(passage).join("\n");
        format!("<article><h2>--- {heading} ---</h2>{body}</article>")
    };
    ["Day 7: Socks", "Part Two"].into_iter().zip(parts).map(article).collect()
}

/// Each example as `text = part 1, part 2`, with `/` between its lines.
fn pairs_in(html: &str) -> Vec<String> {
    let describe = |Example { text, answers }| {
        let [first, second] = answers.map(|it: Option<String>| it.unwrap_or("-".into()));
        format!("{} = {first}, {second}", text.lines().join("/"))
    };
    Page::read(html).examples.into_iter().map(describe).collect()
}

/// The examples of a part that has `middle` between the usual opening and question.
fn pairs_after_opening(middle: &str) -> Vec<String> {
    pairs_in(&html_of(&[&format!("{OPENING}|{middle}|{QUESTION}")]))
}

#[test]
fn comments_are_skipped_and_entities_are_decoded() {
    assert_eq!(pairs_in(case!("comment.html")), ["1 → 2 = 3, -"]);
}

#[test]
fn code_in_an_emphasised_phrase_is_not_the_answer() {
    assert_eq!(pairs_in(case!("parameter.html")), ["2/3/9/95 = 14, -"]);
}

#[test]
fn an_answer_may_come_before_its_block() {
    assert_eq!(pairs_in(case!("answer-before-block.html")), ["4 4/1 9 = 18, -", "1 2/3 4 = 10, -"]);
}

#[test]
fn a_web_archive_is_recognised() {
    assert!(is_web_archive(case!("single-file.mhtml")));
    assert!(!is_web_archive(case!("comment.html")));
}

#[test]
fn a_reply_keeps_its_paragraphs_apart() {
    let paragraphs = paragraphs(case!("reply.html"));
    assert_eq!(paragraphs[0], "That's the right answer! The sledge is lighter now.");
    assert!(paragraphs.len() == 2 && paragraphs[1].starts_with("Day 1 is done! Why not"));
}

#[test]
fn pictures_traces_and_excerpts_leave_the_input_as_it_is() {
    for picture in [
        "They pair up:|[1+2 and 3+4]",
        "Visually, it might look like this:|[1 2 3 4 5 6]",
        "For example, after a wash:|[4 3 2 1]",
        "For example:|[== Round 1 ==\n1]",
        "For example:|[1 X\nX 4]",
        "For example, consider this row:|[3 4]",
        "As a smaller example, take two socks:|[5 6]|The larger example above goes on.",
        "For example, consider this drawer:|[5]|Now return to the first example.",
    ] {
        let pairs = pairs_after_opening(&format!("{picture}|So {{3}} socks are missing."));
        assert_eq!(pairs, ["1 2/3 4 = 3, -"], "{picture}");
    }
}

#[test]
fn nothing_is_stored_where_the_pair_is_in_doubt() {
    for middle in [
        "For example, consider this drawer:|[5]|So {3} socks are missing.",
        "For example, no sock matches here:|[5 6 7]|So {3} socks are missing.",
        "In this example, {3} are missing:|[5 6 7]",
        "The drawer below has {3} missing:|[5 6\n7 8]",
        "Here is a larger example:|[5 6 7 8 9]|The first example and the second example lack {3}.",
        "- The top row lacks {3}.",
        "[{3}]",
        "Your actual drawer holds {300}.",
    ] {
        assert_eq!(pairs_after_opening(middle), [""; 0], "{middle}");
    }
    let factors = format!("{OPENING}|There are {{4}} red and {{5}} blue.|What is their product?");
    assert_eq!(pairs_in(&html_of(&[&factors])), [""; 0]);
}

#[test]
fn an_introduced_block_replaces_a_diagram() {
    let part = format!("For example, a drawer is drawn so:|[+-+]|{OPENING}|That makes {{3}}.");
    assert_eq!(pairs_in(&html_of(&[&part])), ["1 2/3 4 = 3, -"]);
}

#[test]
fn the_answer_is_the_last_emphasised_code() {
    for code in ["<em><code>9</code></em>", "<code>4 + 5 = <em>9</em></code>", "{4 + 5 = 9}"] {
        let pairs = pairs_after_opening(&format!("One row has {{3}}.|So {code}. Is it {{7}}?"));
        assert_eq!(pairs, ["1 2/3 4 = 9, -"]);
    }
}

#[test]
fn an_earlier_example_is_kept_if_its_value_answers_the_question() {
    let larger = "Here's a larger example:|[5 6\n7 8\n9 0]|Here it is {8}.";
    let pairs = |first: &str| pairs_after_opening(&format!("{first}|{larger}"));
    assert_eq!(pairs("So {3} socks are missing."), ["5 6/7 8/9 0 = 8, -", "1 2/3 4 = 3, -"]);
    assert_eq!(pairs("The top row weighs {3}."), ["5 6/7 8/9 0 = 8, -"]);
    let unannounced = "So {3} socks are missing.|Drawers can be wide:|[5 6 7]|Then it is {4}.";
    assert_eq!(pairs_after_opening(unannounced), ["1 2/3 4 = 3, -"]);
}

#[test]
fn part_two_is_about_the_example_that_it_names_or_shows() {
    let first = format!("{OPENING}|A larger example:|[5 6 7 8 9]|It lacks {{8}}.|{QUESTION}");
    for (second, expected) in [
        ("In the example above, it is {6}.", &["5 6 7 8 9 = 8, 6"][..]),
        ("In the first example, it is {6}.", &["5 6 7 8 9 = 8, -", "1 2/3 4 = -, 6"]),
        ("Again:|[{1} 2\n3 4]|It is {6}.", &["5 6 7 8 9 = 8, -", "1 2/3 4 = -, 6"]),
        ("For example:|[7]|It is {6}.", &["5 6 7 8 9 = 8, -", "7 = -, 6"]),
        ("For example:|[a b]|It is {6}.", &["5 6 7 8 9 = 8, -"]),
        ("Now wash them {100} times.", &["5 6 7 8 9 = 8, -"]),
    ] {
        assert_eq!(pairs_in(&html_of(&[&first, second])), expected, "{second}");
    }
}

#[test]
fn a_list_may_hold_one_line_examples() {
    let list = "Some more examples:|- <code>de</code> lacks {2}|- <code>f</code> lacks {1}";
    let short = format!("For example:|[abc]|It lacks {{3}}.|{list}");
    assert_eq!(pairs_in(&html_of(&[&short])), ["abc = 3, -", "de = 2, -", "f = 1, -"]);
    assert_eq!(pairs_after_opening(&format!("It lacks {{3}}.|{list}")), ["1 2/3 4 = 3, -"]);
}

fn solved_page() -> String {
    let articles = html_of(&[
        "For example:|[1 <\r\n&lt;b&gt; <2 &amp;amp;]|- Of <em>12</em>, <em>not</em> {2}.|So {3} or {3}.",
        "[x]|In this example,<br>it is {3}.",
    ]);
    let solved = |answer| format!("</article><p>Your puzzle answer was <code>{answer}</code>.</p>");
    let (first, second) = articles.split_once("</article>").unwrap();
    format!(
        "<title>Day 7 - Advent of Code 2031</title><div class=\"user\">Holly</div>\
         <script>'<article><h2>--- Day 9: No ---</h2></article>'</script>{first}{}{}",
        solved("41"),
        second.replace("</article>", &solved("a&amp;b")),
    )
}

#[test]
fn a_solved_page_is_read_whole() {
    let page = Page::read(&solved_page());
    assert_eq!(
        (page.year, page.day, page.parts, page.is_logged_out),
        (Some(2031), Some(7), 2, false)
    );
    assert_eq!(page.accepted, [Some("41".into()), Some("a&b".into())]);
    let blocks = page.blocks.iter().map(|it| (it.part, it.text.as_str())).collect_vec();
    assert_eq!(blocks, [(1, "1 <\n<b> <2 &amp;\n"), (2, "x\n")]);
    let values = page.values.iter().map(|it| (it.part, it.text.as_str())).collect_vec();
    assert_eq!(values, [(1, "12"), (1, "2"), (1, "3"), (2, "3")]);
}

#[test]
fn saved_articles_read_back_without_the_user() {
    let page = Page::read(&solved_page());
    let saved = page.articles_html.clone();
    assert!(!saved.contains("Holly") && !saved.contains("41"));
    assert_eq!(Page::read(&saved), Page { year: None, accepted: [None, None], ..page });
}

#[test]
fn a_login_link_means_logged_out() {
    let page =
        Page::read(&format!("<a href=\"/2031/auth/login\">[Log In]</a>{}", html_of(&["Hi"])));
    assert_eq!((page.is_logged_out, page.parts), (true, 1));
}

#[test]
fn other_pages_and_cut_off_ones_have_no_parts() {
    for html in ["<article><p>Not yet.</p></article>", "<article><h2>--- Day 1: X ---</h2><p>Cut"] {
        assert_eq!(Page::read(html), Page::default());
    }
}

#[test]
fn prose_is_wrapped_and_blocks_are_not() {
    let first = "One <em>two three four five</em> six.|- seven eight nine ten|- {11}|[a b c d e f g h i j k\n\n l]";
    let page = Page::read(&html_of(&[first, "More."]));
    let plain = |part| strip_str(&page.render(part, 20)).to_string();
    let expected = "--- Day 7: Socks ---\n\nOne two three four\nfive six.\n\n  - seven eight nine\n    \
                    ten\n  - 11\n\n    a b c d e f g h i j k\n\n     l";
    assert_eq!(plain(Some(1)), expected);
    assert_eq!(plain(None), format!("{expected}\n\n--- Part Two ---\n\nMore."));
    assert!(page.render(Some(1), 20).contains("\n\u{1b}[1mfive\u{1b}[0m six."));
}

#[test]
fn the_page_cannot_send_escape_codes() {
    let hostile = "\u{1b}]0;x\u{7} &#27;[2J &#13; \u{9b}1m \u{202e}";
    let shown = Page::read(&html_of(&[&format!("{hostile}|[{hostile}]")])).render(None, 80);
    let unstyled = ["\u{1b}[0m", "\u{1b}[1m", "\u{1b}[36m"]
        .iter()
        .fold(shown, |it, ours| it.replace(ours, ""));
    assert!(!unstyled.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}'));
    assert_eq!(unstyled.matches("[2J").count(), 2);
}

/// Quadratic work on any of these would take minutes.
#[test]
fn long_broken_pages_are_read_in_linear_time() {
    for piece in [
        "< ",
        "&",
        "<ul>",
        "<ul><li>a",
        "a example ",
        "<em><code>1</code></em>. ",
        "<p>Another example:<pre>1</pre>",
    ] {
        let filler = piece.repeat((1 << 18) / piece.len());
        let page = Page::read(&html_of(&[&format!("{filler}|[1]")]));
        assert_eq!((page.parts, page.examples.len()), (1, 0));
        assert!(page.render(None, 0).len() + page.articles_html.len() < 50 * filler.len());
    }
}
