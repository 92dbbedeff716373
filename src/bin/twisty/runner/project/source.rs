//! What a crate's source declares, found by following its `mod` lines from the library's root.
//!
//! The files are split into tokens but not parsed, so this works while a day does not compile.
//! `#[cfg]` is not evaluated, so it may find more than the compiler does.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, LineColumn, TokenStream, TokenTree};

use super::registry::PossibleVariant;

/// Brackets and modules are followed no deeper than this, which bounds the recursion.
const MAX_DEPTH: usize = 100;

/// A crate's modules, with the root first.
pub struct Source {
    pub modules: Vec<Module>,
    follows_files: bool,
    seen_files: HashSet<PathBuf>,
}

#[derive(Default)]
#[allow(clippy::struct_excessive_bools, reason = "each is a separate finding")]
pub struct Module {
    /// The names that lead to it from the root.
    pub path: Vec<String>,
    pub file: PathBuf,
    /// Where the file of a `mod name;` in it belongs.
    pub folder: PathBuf,
    /// What a `#[path]` in it is relative to.
    pub path_base: PathBuf,
    pub declarations: Vec<Declaration>,
    pub variants: Vec<PossibleVariant>,
    /// The day of each `#[aoc_generator]`.
    pub generator_days: Vec<u8>,
    /// Whether an `#[aoc]` gets its arguments from a macro.
    pub has_macro_made_variants: bool,
    /// Each `aoc_lib!`, with its year if that is written out.
    pub registrations: Vec<(LineColumn, Option<u32>)>,
    pub has_tests: bool,
    /// Whether a macro writes some of its items, which may be tests.
    pub has_macro_made_items: bool,
    /// Whether its file has unbalanced brackets or quotes, so that nothing is known of it.
    pub is_unreadable: bool,
}

/// A `mod name;`.
pub struct Declaration {
    pub name: String,
    /// Such as `pub(crate) `.
    pub visibility: String,
    pub path_attribute: Option<String>,
    /// Where its first attribute starts.
    pub start: LineColumn,
    pub end: LineColumn,
}

/// The day that a name such as `day7` or `day_07` stands for.
pub fn day_of(name: &str) -> Option<u8> {
    name.strip_prefix("day")?.trim_start_matches('_').parse().ok()
}

impl Source {
    pub fn read(library: &Path) -> Self {
        Self::scan(library, true)
    }

    /// Reads the library's top file alone, which is quick and holds `aoc_lib!`.
    pub fn read_top(library: &Path) -> Self {
        Self::scan(library, false)
    }

    fn scan(library: &Path, follows_files: bool) -> Self {
        let mut source = Self { modules: Vec::new(), follows_files, seen_files: HashSet::new() };
        source.add_file(Vec::new(), library, true, 0);
        // The tokenizer keeps every file's text until told otherwise, and `watch` scans often.
        proc_macro2::extra::invalidate_current_thread_spans();
        source
    }

    pub fn variants(&self) -> impl Iterator<Item = &PossibleVariant> {
        self.modules.iter().flat_map(|module| &module.variants)
    }

    pub fn has_macro_made_variants(&self) -> bool {
        self.modules.iter().any(|module| module.has_macro_made_variants)
    }

    /// Whether it has an `aoc_lib!`.
    pub fn is_registered(&self) -> bool {
        self.modules.iter().any(|module| !module.registrations.is_empty())
    }

    /// The year in `aoc_lib! { year = 2016 }`, unless the text leaves it in doubt.
    pub fn year(&self) -> Option<u32> {
        let mut years = self.modules.iter().flat_map(|it| &it.registrations).map(|it| it.1);
        let first = years.next()?;
        first.filter(|_| years.all(|year| year == first))
    }

    /// `owns_folder` is true of a file like `mod.rs`, whose children lie beside it.
    fn add_file(&mut self, path: Vec<String>, file: &Path, owns_folder: bool, depth: usize) {
        let path_base = file.parent().unwrap_or(Path::new("")).to_owned();
        let folder = if owns_folder { path_base.clone() } else { file.with_extension("") };
        let module = Module { path, file: file.into(), folder, path_base, ..Module::default() };
        self.modules.push(module);
        self.include(self.modules.len() - 1, file, depth);
    }

    fn include(&mut self, module: usize, file: &Path, depth: usize) {
        let real = fs::canonicalize(file).ok().filter(|real| real.is_file());
        if real.is_some_and(|real| self.seen_files.insert(real)) {
            match fs::read_to_string(file).ok().and_then(|text| text.parse().ok()) {
                Some(tokens) => self.add_items(module, tokens, Place::Items, depth),
                None => self.modules[module].is_unreadable = true,
            }
        }
    }

    /// Follows a `mod name;`, if its file is there.
    fn add_child(&mut self, parent: usize, name: &str, path_attribute: Option<&str>, depth: usize) {
        let parent = &self.modules[parent];
        let given = path_attribute.map(|path| parent.path_base.join(path));
        let plain = parent.folder.join(format!("{name}.rs"));
        let owns_folder = given.is_some() || !plain.is_file();
        let usual = if owns_folder { parent.folder.join(name).join("mod.rs") } else { plain };
        let file = given.unwrap_or(usual);
        if self.follows_files && file.is_file() {
            self.add_file([&parent.path[..], &[name.into()]].concat(), &file, owns_folder, depth);
        }
    }

    fn add_items(&mut self, module: usize, tokens: TokenStream, place: Place, depth: usize) {
        use TokenTree::{Group, Ident, Punct};

        let tokens: Vec<_> = tokens.into_iter().take_while(|_| depth < MAX_DEPTH).collect();
        let (mut at, mut item) = (0, Item::default());
        while let Some(first) = tokens.get(at) {
            let start = *item.start.get_or_insert(first.span().start());
            let (length, ends_item) = match &tokens[at..] {
                [Punct(hash), Group(attribute), ..] if hash.as_char() == '#' => {
                    add_attribute(&mut self.modules[module], &mut item, attribute.stream(), depth);
                    (2, false)
                }
                [Ident(keyword), Ident(name), body, ..] if keyword == "mod" => {
                    let name = name.to_string().trim_start_matches("r#").to_owned();
                    let Item { visibility, path_attribute, .. } = std::mem::take(&mut item);
                    let end = body.span().end();
                    let declaration = Declaration { name, visibility, path_attribute, start, end };
                    self.add_module(module, declaration, body, depth + 1);
                    (3, true)
                }
                [Ident(name), Punct(bang), Group(body), ..] if bang.as_char() == '!' => {
                    let (name, inner) = (name.to_string(), body.stream());
                    self.add_macro(module, &name, inner, (start, place), depth + 1);
                    (3, body.delimiter() == Delimiter::Brace)
                }
                [Ident(keyword), Group(scope), ..] if keyword == "pub" => {
                    item.visibility = format!("pub({}) ", scope.stream());
                    (2, false)
                }
                [Ident(word), ..] => {
                    if word == "pub" {
                        item.visibility = "pub ".into();
                    } else if place == Place::MacroArguments {
                        // As in `days!(day1, day2)`, where the macro writes the `mod` lines.
                        self.add_child(module, &word.to_string(), None, depth + 1);
                    }
                    (1, false)
                }
                [Group(group), ..] => {
                    let inner = if place == Place::Items { Place::Code } else { place };
                    self.add_items(module, group.stream(), inner, depth + 1);
                    // The brackets are those of an attribute like `#![…]`, if they end an item.
                    (1, group.delimiter() != Delimiter::Parenthesis)
                }
                _ => (1, matches!(first, Punct(mark) if mark.as_char() == ';')),
            };
            at += length;
            if ends_item {
                item = Item::default();
            }
        }
    }

    fn add_module(&mut self, parent: usize, declared: Declaration, body: &TokenTree, depth: usize) {
        let Declaration { name, path_attribute, .. } = &declared;
        if let TokenTree::Group(body) = body {
            let Module { path, file, folder, .. } = &self.modules[parent];
            let folder = folder.join(path_attribute.as_ref().unwrap_or(name));
            self.modules.push(Module {
                path: [path, std::slice::from_ref(name)].concat(),
                file: file.clone(),
                path_base: folder.clone(),
                folder,
                ..Module::default()
            });
            self.add_items(self.modules.len() - 1, body.stream(), Place::Items, depth);
        } else {
            self.add_child(parent, name, path_attribute.as_deref(), depth);
            self.modules[parent].declarations.push(declared);
        }
    }

    fn add_macro(
        &mut self,
        module: usize,
        name: &str,
        body: TokenStream,
        (start, place): (LineColumn, Place),
        depth: usize,
    ) {
        let last = body.clone().into_iter().last().map(|it| it.to_string()).unwrap_or_default();
        self.modules[module].has_tests |= name.contains("test");
        match name {
            "aoc_lib" => self.modules[module].registrations.push((start, last.parse().ok())),
            "include" => {
                let file = self.modules[module].file.with_file_name(last.trim_matches('"'));
                self.include(module, &file, depth);
            }
            _ if place == Place::Code => self.add_items(module, body, Place::Code, depth),
            _ => {
                self.modules[module].has_macro_made_items = true;
                self.add_items(module, body, Place::MacroArguments, depth);
            }
        }
    }
}

/// What a run of tokens is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Items,
    /// The arguments of a macro that stands among items.
    MacroArguments,
    Code,
}

/// What has been read of the current item.
#[derive(Default)]
struct Item {
    start: Option<LineColumn>,
    visibility: String,
    path_attribute: Option<String>,
}

fn add_attribute(module: &mut Module, item: &mut Item, attribute: TokenStream, depth: usize) {
    use TokenTree::{Group, Ident, Literal};

    let tokens: Vec<_> = attribute.into_iter().take_while(|_| depth < MAX_DEPTH).collect();
    let mut at = 0;
    while at < tokens.len() {
        match &tokens[at..] {
            [Ident(name), Group(arguments), ..] if name == "aoc" => {
                let arguments = arguments.stream().to_string();
                module.has_macro_made_variants |= arguments.contains('$');
                module.variants.extend(PossibleVariant::parse(&arguments));
                // A variant may be named `Fastest`, so its name is not searched for "test".
                at += 1;
            }
            [Ident(name), Group(arguments), ..] if name == "aoc_generator" => {
                let day = arguments.stream().into_iter().next();
                module.generator_days.extend(day.and_then(|day| day_of(&day.to_string())));
                at += 1;
            }
            [Ident(name), _, Literal(path), ..] if name == "path" => {
                item.path_attribute = Some(path.to_string().trim_matches('"').into());
            }
            [Ident(name), ..] => module.has_tests |= name.to_string().contains("test"),
            // As in `cfg_attr(…, aoc(…))`.
            [Group(inner), ..] => add_attribute(module, item, inner.stream(), depth + 1),
            _ => {}
        }
        at += 1;
    }
}
