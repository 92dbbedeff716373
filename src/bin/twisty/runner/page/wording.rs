//! What a puzzle's sentences say about its examples. All the English that Twisty knows is here.
//!
//! In each list of cues, `|` separates the alternatives.

use std::collections::HashSet;
use std::mem;

use itertools::Itertools;

use super::article::{Passage, TextRun};

/// Words that present something new, in a sentence that ends at a block.
const PRESENTING: &str = "suppose|imagine|consider the following|consider this|consider these|\
    consider just|given the following|given this|given these|might look|could look|here is an example|\
    here is another|here is a larger";
/// Words that make a block a picture of something earlier.
const LOOKING_BACK: &str = "above|again|same|before|earlier|previous|original|after|become|becomes|\
    result|results|marked|highlighted|visually|drawing";
/// Words in the caption of a trace, such as `== Round 1 ==` or `Initial state:`.
const CAPTIONS: &str = "initial|initially|before|after|step|round|move|minute|turn";
const LARGER: &str = "larger|bigger|longer|large|complex|complicated|interesting|full|entire";
const SMALLER: &str = "smaller|small|simpler|simple|shorter";
const OTHER: &str = "another|new|second|third|different|more|final|last";
const MULTIPLYING: &str = "multiply|multiplying|multiplied|product";
/// Words of four letters or more that say nothing about a question's subject.
const FILLERS: &str = "what|many|much|does|that|this|these|those|there|your|would|will|with|from|\
    have|they|their|them|which|when|after";
/// Words count as the same if they share this many first letters, as `visits` and `visited` do.
const STEM_LENGTH: usize = 4;

/// One sentence of a paragraph.
#[derive(Default)]
pub struct Sentence<'a> {
    /// Its words outside code, in lower case, with a space on each side of each.
    words: String,
    /// The last emphasised code in it that could be an answer. A question has none.
    pub value: Option<&'a str>,
    /// Its code that is not emphasised.
    pub quotes: Vec<&'a str>,
    is_question: bool,
}

/// How firmly a paragraph presents the block after it as an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Introduction {
    /// "The crabs then move:"
    Plain,
    /// "For example, this crab can see two others:"
    Illustration,
    /// "For example:", or "Suppose you have the following list:"
    Input,
    /// "Here is a larger example:"
    FurtherInput,
}

/// Which of several examples a sentence names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    /// Counted from 0.
    Nth(usize),
    Last,
    Larger,
    Smaller,
    /// The sentence names more than one.
    Several,
}

/// Splits a passage at the full stops, question marks and exclamation marks outside its code.
pub fn sentences(passage: &Passage) -> Vec<Sentence<'_>> {
    let (mut sentences, mut sentence) = (Vec::new(), Sentence::default());
    for (index, run) in passage.runs.iter().enumerate() {
        if run.markup.is_code {
            sentence.value = answer_in(&passage.runs, index).or(sentence.value);
            sentence.quotes.extend((!run.markup.is_emphasised).then_some(run.text.as_str()));
            sentence.words.push(' ');
            continue;
        }
        for piece in run.text.split_inclusive(' ') {
            sentence.words.push_str(piece);
            let end = piece.trim_end().trim_end_matches([')', '"']);
            if end.ends_with(['.', '!', '?']) {
                sentence.is_question = end.ends_with('?');
                sentences.push(mem::take(&mut sentence));
            }
        }
    }
    if sentence.value.is_some() || sentence.words.contains(char::is_alphanumeric) {
        sentences.push(sentence);
    }
    for sentence in &mut sentences {
        sentence.words = words(&sentence.words);
        sentence.value.take_if(|_| sentence.is_question);
    }
    sentences
}

/// The value of `runs[index]`, unless it is only one word of an emphasised phrase. Such a phrase
/// states a rule, and its value is a parameter.
fn answer_in(runs: &[TextRun], index: usize) -> Option<&str> {
    let is_phrase =
        |run: &TextRun| run.markup.is_emphasised && run.text.contains(char::is_alphabetic);
    let neighbors = [index.wrapping_sub(1), index + 1].map(|at| runs.get(at));
    let value = runs[index].value().filter(|value| !value.contains(' '))?;
    (!neighbors.into_iter().flatten().any(is_phrase)).then_some(value)
}

impl Sentence<'_> {
    pub fn mentions(&self, cues: &str) -> bool {
        mentions(&self.words, cues)
    }

    /// Whether it says that the block it leads to shows the puzzle input's format.
    pub fn announces_format(&self) -> bool {
        self.mentions("puzzle input|suppose you have the following")
    }

    /// Whether it has a value that could be about the block it leads to. "In this example" may mean
    /// that block or an earlier one.
    pub fn may_answer_next_block(&self) -> bool {
        self.value.is_some() && (!self.looks_back() || self.mentions("in this example"))
    }

    pub fn looks_back(&self) -> bool {
        self.mentions(LOOKING_BACK)
            || self.example_phrases().any(|phrase| {
                !phrase.ends_with(" for ")
                    && mentions(&phrase, "the|that|in this")
                    && !mentions(&phrase, "following|a|an")
            })
    }

    /// How this sentence introduces a block that follows it.
    pub fn introduction(&self) -> Introduction {
        if self.presents_further_example() {
            Introduction::FurtherInput
        } else if self.looks_back() || self.reference().is_some() {
            Introduction::Plain
        } else if self.mentions(PRESENTING) && !self.mentions("example of")
            || [" for example ", " for instance "].iter().any(|it| self.words.ends_with(it))
        {
            Introduction::Input
        } else if self.mentions("example|instance|puzzle input") {
            Introduction::Illustration
        } else {
            Introduction::Plain
        }
    }

    /// Whether it has "a larger example", "another example" or the like.
    fn presents_further_example(&self) -> bool {
        self.example_phrases().any(|phrase| {
            let is_new = mentions(&phrase, "a|an|another|one")
                || mentions(&phrase, "this") && !mentions(&phrase, "in this|for this|of this");
            is_new && [LARGER, SMALLER, OTHER].iter().any(|cues| mentions(&phrase, cues))
        })
    }

    /// The earlier example that it names, as "the first example" does.
    pub fn reference(&self) -> Option<Reference> {
        let names = [
            (LARGER, Reference::Larger),
            (SMALLER, Reference::Smaller),
            ("first|original|initial", Reference::Nth(0)),
            ("second", Reference::Nth(1)),
            ("third", Reference::Nth(2)),
            ("last|final", Reference::Last),
        ];
        let references = self.example_phrases().filter_map(|phrase| {
            let (_, adjectives) = phrase.rsplit_once(" the").or(phrase.rsplit_once(" this"))?;
            names.iter().find(|(cues, _)| mentions(adjectives, cues)).map(|&(_, name)| name)
        });
        references.reduce(|one, other| if one == other { one } else { Reference::Several })
    }

    /// The four words before each "example", which is enough for "in this slightly larger".
    fn example_phrases(&self) -> impl Iterator<Item = String> {
        self.words.match_indices(" example ").map(|(at, _)| {
            let before = self.words[..at].rsplit(' ').take(4).collect_vec();
            format!(" {} ", before.iter().rev().join(" "))
        })
    }

    fn stems(&self) -> HashSet<String> {
        let is_telling =
            |word: &&str| word.len() >= STEM_LENGTH && !FILLERS.split('|').contains(word);
        let stem = |word: &str| word.chars().take(STEM_LENGTH).collect();
        self.words.split(' ').filter(is_telling).map(stem).collect()
    }
}

/// The question that closes a part.
#[derive(Default)]
pub struct Question<'a> {
    stems: HashSet<String>,
    asks_for_product: bool,
    /// The code in its paragraph, such as a number of rounds.
    parameters: HashSet<&'a str>,
}

impl<'a> Question<'a> {
    /// The question in a part's last paragraph, if it has one.
    pub fn of(paragraph: Option<&'a Passage>) -> Option<Self> {
        let sentence = sentences(paragraph?).into_iter().rfind(|it| it.is_question)?;
        let code = paragraph?.runs.iter().filter(|run| run.markup.is_code);
        Some(Self {
            stems: sentence.stems(),
            asks_for_product: sentence.mentions(MULTIPLYING),
            parameters: code.map(|run| run.text.trim()).collect(),
        })
    }

    /// Whether `sentence` repeats at least half of the question's main words.
    pub fn is_echoed_by(&self, sentence: &Sentence<'_>) -> bool {
        let shared = sentence.stems().iter().filter(|&stem| self.stems.contains(stem)).count();
        shared > 0 && 2 * shared >= self.stems.len()
    }

    /// Whether a paragraph's values can only be factors of the product that is asked for.
    pub fn needs_more_than(&self, paragraph: &Passage) -> bool {
        let text = paragraph.text();
        self.asks_for_product && !text.contains(['*', '×']) && !mentions(&words(&text), MULTIPLYING)
    }

    /// The value of `sentence`, unless that is a parameter for the real input.
    pub fn candidate<'b>(&self, sentence: &Sentence<'b>) -> Option<&'b str> {
        let value = sentence.value?;
        let is_parameter =
            self.parameters.contains(value) || sentence.mentions("your actual|your real");
        (!is_parameter || sentence.mentions("example")).then_some(value)
    }
}

/// Whether a block starts with the caption of a step-by-step trace.
pub fn is_trace(block: &str) -> bool {
    let first_line = block.trim_start().lines().next().unwrap_or_default().trim_end();
    let is_caption = first_line.ends_with([':', '=', '-']) || first_line.starts_with("Initial");
    is_caption && mentions(&words(first_line), CAPTIONS)
}

/// Lower-case words with a space on each side, so that a search matches whole ones.
fn words(text: &str) -> String {
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    format!(" {} ", words.join(" ").to_lowercase()).replace(" here s ", " here is ")
}

fn mentions(words: &str, cues: &str) -> bool {
    cues.split('|').any(|cue| words.contains(&format!(" {cue} ")))
}
