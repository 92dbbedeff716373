//! An article as a flat list of passages, which is all the structure that a puzzle's text has.

/// A heading, a paragraph, a list item or a `<pre>` block.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    pub kind: Kind,
    /// How many lists it is inside.
    pub depth: usize,
    /// Neighbouring runs differ in their markup.
    pub runs: Vec<TextRun>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    Heading,
    #[default]
    Paragraph,
    Item,
    Block,
}

/// A stretch of text with the same markup throughout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextRun {
    pub text: String,
    pub markup: Markup,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Markup {
    pub is_code: bool,
    pub is_emphasised: bool,
}

impl Passage {
    pub fn push(&mut self, text: &str, markup: Markup) {
        match self.runs.last_mut() {
            Some(last) if last.markup == markup => last.text.push_str(text),
            _ => self.runs.push(TextRun { text: text.to_owned(), markup }),
        }
    }

    pub fn text(&self) -> String {
        self.runs.iter().map(|run| run.text.as_str()).collect()
    }

    /// The text as an input file holds it: no empty lines around it, and one newline at its end.
    pub fn file_text(&self) -> String {
        format!("{}\n", self.text().trim_matches('\n'))
    }
}

impl TextRun {
    /// The longest text that counts as a value, in bytes. Answers are typed into a one-line form.
    const LONGEST_VALUE: usize = 100;

    /// The value that this run emphasises: code, or a bare number. Of `4 + 5 = 9` it is `9`.
    pub fn value(&self) -> Option<&str> {
        let value = self.text.rsplit(" = ").next()?.trim();
        let is_value = self.markup.is_emphasised
            && (1..=Self::LONGEST_VALUE).contains(&value.len())
            && !value.contains(char::is_control)
            && (self.markup.is_code || value.parse::<i128>().is_ok());
        is_value.then_some(value)
    }
}
