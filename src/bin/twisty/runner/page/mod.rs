//! What a puzzle's page says: its examples, the user's accepted answers, and its text.

mod article;
mod example;
mod html;
mod terminal;
#[cfg(test)]
mod tests;
mod wording;

use itertools::Itertools;

use article::{Kind, Passage};
pub use example::Example;
use html::{Article, HtmlDocument};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// The year that the page says it is from, if it does.
    pub year: Option<u32>,
    pub day: Option<u8>,
    /// How many parts are shown: 0 if this is not a puzzle's page.
    pub parts: usize,
    /// The user's answers to the parts that are solved.
    pub accepted: [Option<String>; 2],
    pub is_logged_out: bool,
    /// One entry for each distinct text whose answer is not in doubt. Part 1's main example is first.
    pub examples: Vec<Example>,
    /// Every `<pre>` block, in page order. Each ends with one `\n`.
    pub blocks: Vec<Snippet>,
    /// The emphasised values, in page order, without repeats within a part.
    pub values: Vec<Snippet>,
    /// The puzzle's text, with nothing about the user. [`Page::read`] reads it back.
    pub articles_html: String,
    articles: Vec<Vec<Passage>>,
}

/// A piece of one part's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snippet {
    pub part: u8,
    pub text: String,
}

impl Page {
    pub fn read(html: &str) -> Self {
        let document = HtmlDocument::read(html);
        // Replies and the site's other pages have articles too, but not with these headings.
        let mut rest = document.articles.into_iter();
        let first = rest.find(|article| day_of(article).is_some());
        let second = rest.find(|article| heading(article).contains("--- Part Two"));
        let day = first.as_ref().and_then(day_of);
        let accepted = [&first, &second].map(|article| accepted_answer(article.as_ref()?));
        let articles_html = first.iter().chain(&second).map(|it| &html[it.span.clone()]).join("\n");
        let articles = first.into_iter().chain(second).map(|it| it.passages).collect_vec();
        let (mut blocks, mut values) = (Vec::new(), Vec::new());
        for (part, passages) in (1..).zip(&articles) {
            let (code, prose): (Vec<_>, Vec<_>) =
                passages.iter().partition(|passage| passage.kind == Kind::Block);
            blocks.extend(code.iter().map(|block| Snippet { part, text: block.file_text() }));
            let emphasised = prose.iter().flat_map(|it| &it.runs).filter_map(|run| run.value());
            values.extend(emphasised.unique().map(|text| Snippet { part, text: text.to_owned() }));
        }
        Self {
            year: number_after(&document.title, "Advent of Code "),
            day,
            parts: articles.len(),
            accepted,
            is_logged_out: document.has_login_link,
            examples: example::find(&articles),
            blocks,
            values,
            articles_html,
            articles,
        }
    }

    /// Whether this has less of the puzzle than `other`, or other words.
    pub fn is_outdated_by(&self, other: &Self) -> bool {
        self.parts <= other.parts && self.articles != other.articles
    }

    /// One part, or both, styled for the terminal and wrapped to `width` columns. It has no final
    /// newline, and is empty if the page does not show that part.
    pub fn render(&self, part: Option<u8>, width: usize) -> String {
        let shown = (1..).zip(&self.articles).filter(|&(it, _)| part.is_none_or(|part| part == it));
        shown.map(|(_, passages)| terminal::render(passages, width)).join("\n\n")
    }
}

/// Whether `text` is a browser's single-file archive (MHTML), whose HTML is encoded as in an email.
pub fn is_web_archive(text: &str) -> bool {
    let mut headers = text.trim_start().lines().take_while(|line| !line.trim().is_empty());
    headers.any(|line| line.to_ascii_lowercase().starts_with("content-type: multipart/related"))
}

/// The plain text of each paragraph of the first article, which is where a reply has its message.
pub fn paragraphs(html: &str) -> Vec<String> {
    let passages = HtmlDocument::read(html).articles.into_iter().take(1).flat_map(|it| it.passages);
    passages.map(|passage| passage.text().split_whitespace().join(" ")).collect()
}

fn heading(article: &Article) -> String {
    let heading = article.passages.iter().find(|passage| passage.kind == Kind::Heading);
    heading.map(Passage::text).unwrap_or_default()
}

fn day_of(article: &Article) -> Option<u8> {
    number_after(&heading(article), "--- Day ")
}

fn accepted_answer(article: &Article) -> Option<String> {
    let passage =
        article.following.iter().find(|it| it.text().contains("Your puzzle answer was"))?;
    let answer = passage.runs.iter().find(|run| run.markup.is_code)?.text.trim();
    (!answer.is_empty()).then(|| answer.to_owned())
}

fn number_after<T: std::str::FromStr>(text: &str, label: &str) -> Option<T> {
    text.split_once(label)?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
