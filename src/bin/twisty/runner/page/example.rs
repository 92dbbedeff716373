//! Pairs a page's example inputs with their answers.
//!
//! The page marks neither, so this follows the text as a reader would, and tracks its *subject*:
//! the input that the prose is currently about. The subject changes at a block that is introduced
//! as an input, at a block that repeats an earlier input, and at words such as "the first example".
//! An input's answer is the last emphasised code written while it is the subject. Where a block may
//! or may not be a new input, there is no subject until the text names one, and answers are dropped.

use std::collections::HashSet;

use itertools::Itertools;

use super::article::{Kind, Passage};
use super::wording::{self, Introduction, Question, Reference, Sentence};

/// The most inputs tracked, about twice what any page has. Each block is compared with them all.
const MAX_INPUTS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// Ends with one `\n`.
    pub text: String,
    /// The answer to each part. At least one is known.
    pub answers: [Option<String>; 2],
}

/// The examples whose answers are not in doubt. Part 1's main example comes first.
pub fn find(articles: &[Vec<Passage>]) -> Vec<Example> {
    let (mut reader, mut examples) = (ExampleFinder::default(), Vec::<Example>::new());
    for (part, passages) in articles.iter().enumerate() {
        let mut pairs = reader.read_part(passages);
        let shown_format = || reader.inputs.iter().find(|it| it.shows_format).map(|it| &it.text);
        let model = pairs.first().map(|(text, _)| text).or_else(shown_format);
        pairs.extend(listed_examples(passages, model.map(String::as_str)));
        for (text, answer) in pairs {
            let index = examples.iter().position(|known| known.text == text).unwrap_or_else(|| {
                examples.push(Example { text, answers: [None, None] });
                examples.len() - 1
            });
            examples[index].answers[part].get_or_insert_with(|| answer.to_owned());
        }
    }
    examples
}

/// A block that may be a puzzle input, with what is needed to compare it with others.
struct InputBlock {
    text: String,
    lines: HashSet<String>,
    line_lengths: Vec<usize>,
    alphabet: Alphabet,
    introduction: Introduction,
    /// Whether the paragraph before it says that this is what the puzzle input looks like.
    shows_format: bool,
}

impl InputBlock {
    fn new(text: String, paragraph: &[Sentence<'_>]) -> Self {
        let mut introduction = paragraph.last().map_or(Introduction::Plain, Sentence::introduction);
        if let [.., before, last] = paragraph {
            // "Here is a larger example. It has ten rows:"
            introduction = match before.introduction() {
                Introduction::FurtherInput => Introduction::FurtherInput,
                Introduction::Input if !last.looks_back() => {
                    introduction.max(Introduction::Illustration)
                }
                _ => introduction,
            };
        }
        Self {
            lines: text.lines().map(str::to_owned).collect(),
            line_lengths: text.lines().map(str::len).collect(),
            alphabet: Alphabet::of(&text),
            introduction,
            shows_format: paragraph.iter().any(Sentence::announces_format),
            text,
        }
    }

    /// Whether the text calls it an input. A diagram at the start of a page is not one.
    fn is_introduced(&self) -> bool {
        self.introduction >= Introduction::Input || self.shows_format
    }
}

/// The kinds of character in a text: digits, each case of letter, and each other mark.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Alphabet(u128);

impl Alphabet {
    fn of(text: &str) -> Self {
        let kind = |byte: u8| match byte {
            b'0'..=b'9' | b'-' => b'0',
            b'a'..=b'z' => b'a',
            b'A'..=b'Z' => b'A',
            _ => byte.min(127),
        };
        let marks = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
        Self(marks.fold(0, |kinds, byte| kinds | 1 << kind(byte)))
    }

    fn includes(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }
}

/// What a block is to the prose around it.
enum Role {
    /// A picture, a trace or an excerpt, which leaves the subject as it is.
    Picture,
    Repeats(usize),
    NewInput,
    /// An input that may only illustrate one rule, after which the text returns to the main one.
    Aside,
    Unclear,
}

/// An emphasised value, and the input that it was said of.
struct Claim<'a> {
    subject: Option<usize>,
    /// `None` if the value cannot be the part's answer.
    answer: Option<&'a str>,
    echoes_question: bool,
}

#[derive(Default)]
struct ExampleFinder {
    inputs: Vec<InputBlock>,
    /// An index into `inputs`, or `None` where the subject is in doubt.
    subject: Option<usize>,
    /// How many of `inputs` come from part 1, once part 2 is being read.
    inherited: usize,
}

impl ExampleFinder {
    /// The part's inputs and their answers, with the main example first.
    fn read_part<'a>(&mut self, passages: &'a [Passage]) -> Vec<(String, &'a str)> {
        self.inherited = self.inputs.len();
        let mut claims = self.claims(passages).into_iter().rev().unique_by(|claim| claim.subject);
        let Some(main) = claims.next() else { return Vec::new() };
        self.subject = main.subject;
        // The last value answers the question that follows it. An earlier example may only show
        // a step on the way, so its value counts only if it is worded like that question.
        let others = claims.filter(|claim| claim.echoes_question).collect_vec();
        let pair =
            |claim: Claim<'a>| Some((self.inputs[claim.subject?].text.clone(), claim.answer?));
        [main].into_iter().chain(others.into_iter().rev()).filter_map(pair).collect()
    }

    fn claims<'a>(&mut self, passages: &'a [Passage]) -> Vec<Claim<'a>> {
        let question = Question::of(passages.last());
        let passages = &passages[..passages.len() - usize::from(question.is_some())];
        let question = question.unwrap_or_default();
        let (mut claims, mut previous) = (Vec::<Claim<'a>>::new(), Vec::new());
        // Until part 2 mentions an example, its values belong to the new rules.
        let mut is_about_example = false;
        for passage in passages {
            if passage.kind == Kind::Block {
                let is_answered = claims
                    .last()
                    .is_some_and(|it| it.subject == self.subject && it.echoes_question);
                let has_changed = self.read_block(passage, &previous, is_answered);
                is_about_example = true;
                // "Here is a list that adds up to 18:" is about the block that follows.
                if has_changed && previous.last().and_then(|it| question.candidate(it)).is_some() {
                    claims.last_mut().into_iter().for_each(|claim| claim.subject = self.subject);
                }
                previous.clear();
                continue;
            }
            let is_prose = passage.kind == Kind::Paragraph && passage.depth == 0;
            previous = if is_prose { wording::sentences(passage) } else { Vec::new() };
            let has_only_factors = question.needs_more_than(passage);
            for sentence in &previous {
                is_about_example |= sentence.mentions("example|above|same|again|before");
                if let Some(reference) = sentence.reference() {
                    self.subject = self.resolve(reference);
                }
                if let Some(value) = question.candidate(sentence) {
                    let is_answer = is_about_example && !has_only_factors;
                    claims.push(Claim {
                        subject: self.subject,
                        answer: is_answer.then_some(value),
                        echoes_question: question.is_echoed_by(sentence)
                            && !self.quotes_other_input(sentence),
                    });
                }
            }
        }
        claims
    }

    /// Updates the subject, and returns whether the block was more than a picture.
    fn read_block(
        &mut self,
        passage: &Passage,
        paragraph: &[Sentence<'_>],
        is_answered: bool,
    ) -> bool {
        let block = InputBlock::new(passage.file_text(), paragraph);
        let has_room = self.inputs.len() < MAX_INPUTS;
        self.subject = match self.role(&block, paragraph, is_answered) {
            Role::Picture => return false,
            Role::Repeats(index) => Some(index),
            Role::NewInput if has_room => {
                self.inputs.push(block);
                Some(self.inputs.len() - 1)
            }
            Role::Aside if has_room => {
                self.inputs.push(block);
                None
            }
            _ => None,
        };
        true
    }

    /// `is_answered` says that the subject has its answer, so the text may move on to another input.
    fn role(&self, block: &InputBlock, paragraph: &[Sentence<'_>], is_answered: bool) -> Role {
        use Introduction::{FurtherInput, Illustration, Input, Plain};

        if block.text.trim().is_empty() || wording::is_trace(&block.text) {
            return Role::Picture;
        }
        if let Some(index) = self.inputs.iter().position(|input| input.text == block.text) {
            return Role::Repeats(index);
        }
        let Some(known) = self.subject.map_or(self.inputs.last(), |it| self.inputs.get(it)) else {
            let is_example = block.introduction != Plain || block.shows_format;
            return if is_example { Role::NewInput } else { Role::Picture };
        };
        let is_excerpt = block.lines.iter().all(|line| known.lines.contains(line));
        let is_redrawn = block.line_lengths == known.line_lengths;
        let is_alike = known.alphabet.includes(block.alphabet);
        let is_first_of_part = self.inputs.len() == self.inherited;
        let interrupts = block.text.len() < known.text.len() && !is_first_of_part && !is_answered;
        let states_value = paragraph.last().is_some_and(Sentence::may_answer_next_block);
        let looks_back = paragraph.last().is_none_or(Sentence::looks_back);
        match block.introduction {
            FurtherInput => Role::NewInput,
            _ if is_excerpt => Role::Picture,
            _ if block.is_introduced() && !known.is_introduced() => Role::NewInput,
            Input if block.shows_format => Role::NewInput,
            // "For example:" also introduces pictures, which use characters that inputs do not.
            Input if !is_alike && is_redrawn => Role::Picture,
            Input if !is_alike && (is_first_of_part || known.introduction < Input) => Role::Unclear,
            Input if !is_alike && known.shows_format => Role::Picture,
            Input if interrupts => Role::Aside,
            Input => Role::NewInput,
            Illustration if is_alike && states_value => Role::NewInput,
            // What is left is not introduced as an input, but may still look just like one.
            _ if block.alphabet != known.alphabet => Role::Picture,
            _ if states_value => Role::Unclear,
            _ if is_redrawn => Role::Picture,
            Illustration => Role::Unclear,
            Plain if is_answered && !looks_back => Role::Unclear,
            Plain => Role::Picture,
        }
    }

    /// Whether `sentence` has an input of its own, as "The score of `[1,2]` is 3" has.
    fn quotes_other_input(&self, sentence: &Sentence<'_>) -> bool {
        let alphabet = self.subject.map(|index| self.inputs[index].alphabet);
        let is_input =
            |quote: &&str| quote.parse::<i128>().is_err() && Some(Alphabet::of(quote)) == alphabet;
        sentence.quotes.iter().any(is_input)
    }

    fn resolve(&self, reference: Reference) -> Option<usize> {
        let lengths = self.inputs.iter().map(|input| input.text.len());
        match reference {
            _ if self.inputs.len() == 1 => Some(0),
            Reference::Nth(index) => (index < self.inputs.len()).then_some(index),
            Reference::Last => self.inputs.len().checked_sub(1),
            Reference::Larger => lengths.position_max(),
            Reference::Smaller => lengths.position_min(),
            Reference::Several => None,
        }
    }
}

/// One-line examples, from a list like "Here are more examples: `abc` gives *3*; `de` gives *2*".
/// They must look like `model`, an input that the page has shown.
fn listed_examples<'a>(passages: &'a [Passage], model: Option<&str>) -> Vec<(String, &'a str)> {
    let Some(end) = passages.iter().rposition(|it| it.kind == Kind::Item) else {
        return Vec::new();
    };
    let start = passages[..end].iter().rposition(|it| it.kind != Kind::Item).unwrap_or(end);
    let is_introduced =
        wording::sentences(&passages[start]).last().is_some_and(|it| it.mentions("examples"));
    let model = model.map(|text| (text.lines().count(), Alphabet::of(text)));
    let pair = |item: &'a Passage| {
        let input = item.runs.first().filter(|it| it.markup.is_code && !it.markup.is_emphasised)?;
        let answer =
            wording::sentences(item).iter().filter_map(|it| it.value).exactly_one().ok()?;
        let is_alike = model.is_none_or(|model| model == (1, Alphabet::of(&input.text)));
        // In "`7` players, `25` rounds: *3*", the input is more than the first code.
        let is_whole = item
            .runs
            .iter()
            .all(|it| it.markup != input.markup || it.text.len() <= input.text.len());
        (is_introduced && is_alike && is_whole)
            .then(|| (format!("{}\n", input.text.trim()), answer))
    };
    passages[start + 1..=end]
        .iter()
        .take(MAX_INPUTS)
        .map(pair)
        .collect::<Option<_>>()
        .unwrap_or_default()
}
