//! Collects the parts of a web page that Twisty uses from `html5gum`'s tokens.

use std::mem;
use std::ops::Range;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::article::{Kind, Markup, Passage};

#[derive(Default)]
pub struct HtmlDocument {
    pub title: String,
    pub has_login_link: bool,
    /// An article that is cut off before its end tag is left out.
    pub articles: Vec<Article>,
}

#[derive(Default)]
pub struct Article {
    /// Its place in the page's HTML.
    pub span: Range<usize>,
    pub passages: Vec<Passage>,
    /// What stands between this article and the next.
    pub following: Vec<Passage>,
}

impl HtmlDocument {
    pub fn read(html: &str) -> Self {
        let mut emitter = DefaultEmitter::new_with_span();
        // Without this, the content of `<script>` and `<style>` would be read as markup.
        emitter.naively_switch_states(true);
        let mut reader = HtmlReader::default();
        for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
            match token {
                Token::StartTag(tag) => reader.open(&tag),
                Token::EndTag(tag) => reader.close(&tag.name, tag.span.end),
                Token::String(text) => reader.text(&String::from_utf8_lossy(&text)),
                _ => {}
            }
        }
        reader.start_passage(Kind::Paragraph);
        reader.document
    }
}

#[derive(Default)]
struct HtmlReader {
    document: HtmlDocument,
    /// The article that is open, if one is.
    article: Option<Article>,
    passage: Passage,
    markup: Markup,
    list_depth: usize,
    destination: Destination,
}

/// Where text goes.
#[derive(Default)]
enum Destination {
    #[default]
    Passage,
    Title,
    Nowhere,
}

impl HtmlReader {
    fn open(&mut self, tag: &StartTag<usize>) {
        match tag.name.as_slice() {
            b"article" => {
                self.list_depth = 0;
                self.start_passage(Kind::Paragraph);
                self.article.insert(Article::default()).span.start = tag.span.start;
            }
            b"h2" => self.start_passage(Kind::Heading),
            b"p" => self.start_passage(Kind::Paragraph),
            b"li" => self.start_passage(Kind::Item),
            b"pre" => self.start_passage(Kind::Block),
            b"ul" | b"ol" => {
                self.list_depth += 1;
                self.start_passage(Kind::Paragraph);
            }
            b"code" => self.markup.is_code = true,
            b"em" => self.markup.is_emphasised = true,
            b"br" => self.passage.push("\n", self.markup),
            b"title" => self.destination = Destination::Title,
            b"script" | b"style" => self.destination = Destination::Nowhere,
            b"a" => {
                let target = tag.attributes.get(b"href".as_slice());
                self.document.has_login_link |=
                    target.is_some_and(|it| String::from_utf8_lossy(it).contains("/auth/login"));
            }
            _ => {}
        }
    }

    fn close(&mut self, name: &[u8], end: usize) {
        match name {
            b"article" => {
                self.start_passage(Kind::Paragraph);
                let closed =
                    self.article.take().map(|it| Article { span: it.span.start..end, ..it });
                self.document.articles.extend(closed);
            }
            b"h2" | b"p" | b"li" | b"pre" => self.start_passage(Kind::Paragraph),
            b"ul" | b"ol" => {
                self.list_depth = self.list_depth.saturating_sub(1);
                self.start_passage(Kind::Paragraph);
            }
            b"code" => self.markup.is_code = false,
            b"em" => self.markup.is_emphasised = false,
            b"title" | b"script" | b"style" => self.destination = Destination::Passage,
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        let spaces: &[char] =
            if self.passage.kind == Kind::Block { &['\u{a0}'] } else { &['\u{a0}', '\n'] };
        match self.destination {
            Destination::Passage => self.passage.push(&text.replace(spaces, " "), self.markup),
            Destination::Title => self.document.title.push_str(text),
            Destination::Nowhere => {}
        }
    }

    /// Also ends the current passage's markup, since real pages sometimes omit a `</code>`.
    fn start_passage(&mut self, kind: Kind) {
        let next = Passage { kind, depth: self.list_depth, runs: Vec::new() };
        let finished = mem::replace(&mut self.passage, next);
        self.markup = Markup::default();
        if finished.kind != Kind::Block && finished.text().trim().is_empty() {
            return;
        }
        if let Some(article) = &mut self.article {
            article.passages.push(finished);
        } else if let Some(last) = self.document.articles.last_mut() {
            last.following.push(finished);
        }
    }
}
