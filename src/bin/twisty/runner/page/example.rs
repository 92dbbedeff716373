//! Guesses a part's example and its answer from how the puzzle is worded.

use super::html::{self, Token};
use itertools::Itertools;
use std::ops::Range;

/// Wording that introduces an input. Here and below, `|` separates the cues.
const INPUT_CUES: &str = "example|for instance|suppose|consider|puzzle input|might look like";
/// Wording that introduces another input, however unlike the last one it is.
const FRESH_CUES: &str = "larger example|bigger example|longer example|complex example|another example|\
    new example|second example|different example|suppose you have|given this example";
/// Wording that introduces a picture of the work on an earlier input.
const DERIVED_CUES: &str = "after|become|becomes|again|same|before|earlier|previous|original|result|\
    results|marked|highlighted|this example|that example|the example|first example|last example";
/// Wording that keeps to the earlier input, even beside a fresh cue.
const ASIDE_CUES: &str = "above|small|smaller";
/// Wording in the caption of a trace, such as `== Round 1 ==` or `Initial state:`.
const CAPTION_CUES: &str = "initial|initially|before|after|step|round|move|minute|turn";
const LONGEST_ANSWER: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// Ends with one `\n`.
    pub text: String,
    pub answer: String,
}

/// The example of each part, from the inner HTML of the page's articles.
pub fn find(articles: &[&str]) -> [Option<Example>; 2] {
    let mut inputs = Inputs::default();
    let first = articles.first().and_then(|article| inputs.read_part(article));
    let second = articles.get(1).and_then(|article| inputs.read_part(article));
    [first, second]
}

#[derive(Default)]
struct Inputs {
    /// The block that the prose is about.
    current: Option<String>,
    current_kinds: u128,
    /// False while `current` is only the first block, which any introduced one replaces.
    is_introduced: bool,
}

impl Inputs {
    fn read_part(&mut self, article: &str) -> Option<Example> {
        let passages = passages(article);
        let (last, answer) = passages
            .iter()
            .enumerate()
            .rev()
            .find_map(|(at, passage)| Some((at, passage.answer()?)))
            .unzip();
        let mut introduction = "";
        for passage in &passages[..last.unwrap_or(passages.len())] {
            if passage.is_block {
                self.consider(&passage.text, introduction);
                introduction = "";
            } else {
                introduction = &passage.text;
            }
        }
        if passages[last?].ends_with_parallel_figures() {
            return None;
        }
        Some(Example { text: self.current.clone()?, answer: answer?.to_owned() })
    }

    fn consider(&mut self, block: &str, introduction: &str) {
        let kinds = character_kinds(block);
        if kinds == 0 || is_trace(block) {
            return;
        }
        let (paragraph, sentence) = (words(introduction), words(last_sentence(introduction)));
        let is_fresh = introduction
            .split(". ")
            .map(words)
            .any(|sentence| mentions(&sentence, FRESH_CUES) && !mentions(&sentence, ASIDE_CUES));
        let is_introduced = mentions(&sentence, INPUT_CUES) && !mentions(&sentence, DERIVED_CUES);
        let is_alike = kinds & !self.current_kinds == 0;
        let is_next_input = !mentions(&sentence, ASIDE_CUES)
            && (is_fresh || is_introduced && (is_alike || !self.is_introduced));
        if self.current.is_none() || is_next_input {
            self.current = Some(format!("{}\n", block.trim_matches('\n')));
            self.current_kinds = kinds;
            self.is_introduced = mentions(&paragraph, INPUT_CUES);
        }
    }
}

fn is_trace(block: &str) -> bool {
    let first_line = block.trim_start().lines().next().unwrap_or_default();
    first_line.ends_with([':', '=', '-']) && mentions(&words(first_line), CAPTION_CUES)
}

/// A paragraph, a list item or a `<pre>` block.
#[derive(Default)]
struct Passage {
    text: String,
    is_block: bool,
    is_listed: bool,
    /// Where the text is both code and emphasised.
    highlights: Vec<Range<usize>>,
}

impl Passage {
    fn answer(&self) -> Option<&str> {
        let answer = self.text[self.highlights.last()?.clone()].rsplit(" = ").next()?.trim();
        let is_value =
            (1..=LONGEST_ANSWER).contains(&answer.len()) && !answer.contains(char::is_whitespace);
        // The closing question is about the real input.
        let is_question = self.text.trim_end().ends_with('?');
        (is_value && !self.is_block && !self.is_listed && !is_question).then_some(answer)
    }

    /// "4 socks in red and 5 socks in blue" gives the ingredients of an answer, not the answer.
    fn ends_with_parallel_figures(&self) -> bool {
        let [.., first, second] = &self.highlights[..] else { return false };
        let (between, after) =
            (words(&self.text[first.end..second.start]), words(&self.text[second.end..]));
        between.ends_with(" and ")
            && between.split_whitespace().next() == after.split_whitespace().next()
    }
}

fn passages(article: &str) -> Vec<Passage> {
    let mut passages = Vec::new();
    let mut passage = Passage::default();
    let (mut in_code, mut in_emphasis, mut list_depth) = (false, false, 0_usize);
    for (token, _) in html::tokens(article) {
        match token {
            Token::Text(encoded) => {
                let start = passage.text.len();
                passage.text.push_str(&html::decode(encoded));
                if in_code && in_emphasis {
                    let continued = passage.highlights.pop_if(|last| last.end == start);
                    passage
                        .highlights
                        .push(continued.map_or(start, |last| last.start)..passage.text.len());
                }
            }
            Token::Open("code") | Token::Close("code") => in_code = token == Token::Open("code"),
            Token::Open("em") | Token::Close("em") => in_emphasis = token == Token::Open("em"),
            Token::Open("ul" | "ol") => list_depth += 1,
            Token::Close("ul" | "ol") => list_depth = list_depth.saturating_sub(1),
            Token::Open("p" | "li" | "pre") | Token::Close("p" | "li" | "pre" | "h2") => {
                let next = Passage {
                    is_block: token == Token::Open("pre"),
                    is_listed: list_depth > 0,
                    ..Passage::default()
                };
                let finished = std::mem::replace(&mut passage, next);
                if !finished.text.trim().is_empty() {
                    passages.push(finished);
                }
            }
            _ => {}
        }
    }
    passages
}

fn last_sentence(paragraph: &str) -> &str {
    let paragraph = paragraph.trim_end();
    paragraph.rsplit_once(". ").map_or(paragraph, |(_, sentence)| sentence)
}

/// Lower-case words with a space on each side, so that a search matches whole ones.
fn words(text: &str) -> String {
    let joined =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).join(" ");
    format!(" {} ", joined.to_lowercase())
}

fn mentions(words: &str, cues: &str) -> bool {
    cues.split('|').any(|cue| words.contains(&format!(" {cue} ")))
}

/// A bit for digits, one for each case of letter, and one for each other mark.
fn character_kinds(block: &str) -> u128 {
    block.bytes().fold(0, |kinds, byte| {
        let kind = match byte {
            b'0'..=b'9' | b'-' => b'0',
            b'a'..=b'z' => b'a',
            b'A'..=b'Z' => b'A',
            _ if byte.is_ascii_whitespace() => return kinds,
            _ => byte.min(127),
        };
        kinds | 1 << kind
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    const OPENING: &str = "<p>For example:</p><pre><code>1 2\n</code></pre>";
    const ANSWER: &str = "<p>That makes <code><em>3</em></code> socks.</p>";

    fn first_part(article: &str) -> Option<Example> {
        let [first, _] = find(&[article]);
        first
    }

    fn text_with_later_block(introduction: &str, block: &str) -> String {
        first_part(&format!("{OPENING}<p>{introduction}</p><pre>{block}</pre>{ANSWER}"))
            .unwrap()
            .text
    }

    fn answer_in(prose: &str) -> Option<String> {
        first_part(&format!("{OPENING}{prose}")).map(|example| example.answer)
    }

    #[test]
    fn the_last_introduced_block_is_the_input() {
        assert_eq!(text_with_later_block("Consider these socks:", "4 5\n\n"), "4 5\n");
        assert_eq!(text_with_later_block("They pair up:", "4 5"), "1 2\n");
    }

    #[test]
    fn derived_blocks_and_asides_are_not_inputs() {
        for introduction in [
            "For example, after a wash:",
            "The larger example above:",
            "A smaller example:",
            "Take the larger example above. It folds:",
        ] {
            assert_eq!(text_with_later_block(introduction, "4 5"), "1 2\n");
        }
    }

    #[test]
    fn only_a_fresh_example_may_use_other_characters() {
        assert_eq!(text_with_later_block("For example:", "[4]"), "1 2\n");
        assert_eq!(text_with_later_block("Try a larger example:", "[4]"), "[4]\n");
    }

    #[test]
    fn an_introduced_block_replaces_a_diagram() {
        let article = format!("<p>A drawer:</p><pre>+-+</pre>{OPENING}{ANSWER}");
        assert_eq!(first_part(&article).unwrap().text, "1 2\n");
    }

    #[test]
    fn a_trace_is_no_input() {
        assert_eq!(
            first_part(&format!("<p>For example:</p><pre>== Turn 1 ==\n1</pre>{ANSWER}")),
            None
        );
    }

    #[test]
    fn a_block_after_the_answer_is_not_its_input() {
        let article = format!("{OPENING}{ANSWER}<p>Another example:</p><pre>4 5</pre>");
        assert_eq!(first_part(&article).unwrap().text, "1 2\n");
    }

    #[test]
    fn the_answer_is_the_last_emphasised_code() {
        for code in [
            "<em><code>9</code></em>",
            "<code>4 + 5 = <em>9</em></code>",
            "<code><em>4 + 5 = 9</em></code>",
        ] {
            assert_eq!(answer_in(&format!("{ANSWER}<p>So {code}.</p>")).as_deref(), Some("9"));
        }
    }

    #[test]
    fn lists_blocks_and_questions_hold_no_answer() {
        for prose in ["<ul><li>X</li></ul>", "<pre>X</pre>", "<p>How many are X?</p>"] {
            assert_eq!(answer_in(&prose.replace('X', "<code><em>9</em></code>")), None);
        }
    }

    #[test]
    fn parallel_figures_are_no_answer() {
        let prose = "<p><code><em>4</em></code> socks in red and <code><em>5</em></code> socks in blue.</p>";
        assert_eq!(answer_in(&format!("{ANSWER}{prose}")), None);
    }

    #[test]
    fn part_two_reuses_the_input_unless_it_has_its_own() {
        let first = format!("{OPENING}{ANSWER}");
        let text = |second: &str| find(&[&first, second])[1].clone().unwrap().text;
        assert_eq!(text(ANSWER), "1 2\n");
        assert_eq!(text(&format!("<p>For example:</p><pre>4 5</pre>{ANSWER}")), "4 5\n");
    }
}
