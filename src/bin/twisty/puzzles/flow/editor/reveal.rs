//! How much of which solution the player has asked to see.

use itertools::Itertools;
use twisty_grids::flow::Pipes;

use super::message::Finding;
use crate::puzzles::flow::hint;

#[derive(Clone, Copy, Default)]
pub struct Reveal {
    /// How many paths are shown, or `None` for the whole solution.
    paths: Option<usize>,
    wants_second: bool,
}

impl Reveal {
    pub fn toggle_hidden(&mut self) {
        self.paths = self.paths.xor(Some(0));
    }

    /// From the whole solution, this starts over with one path.
    pub fn one_more_path(&mut self) {
        self.paths = Some(self.paths.unwrap_or(0) + 1);
    }

    pub fn toggle_second(&mut self) {
        self.wants_second = !self.wants_second;
    }

    /// Hides the revealed paths again, so that they do not give away the changed board.
    pub fn start_over(&mut self) {
        *self = Self { paths: self.paths.and(Some(0)), wants_second: false };
    }

    pub fn pipes(self, finding: &Finding) -> Option<Pipes> {
        let second = finding.second.as_ref().filter(|_| self.wants_second);
        let solution = second.or(finding.solution.as_ref())?;
        Some(hint::longest_paths(solution, self.paths.unwrap_or(usize::MAX)))
    }

    /// The finding's status, and what is shown of it.
    pub fn status(self, finding: &Finding, pairs: usize) -> String {
        let which = match finding.second {
            None => "",
            Some(_) if self.wants_second => "This is a second solution; press a for the first.",
            Some(_) => "Press a for a second.",
        };
        let part = match self.paths.filter(|_| finding.solution.is_some()) {
            None => String::new(),
            Some(0) => "It is hidden: p reveals a path, and v all.".into(),
            Some(shown) => format!("Showing {} of {pairs} paths.", shown.min(pairs)),
        };
        [&finding.status, which, &part].iter().filter(|it| !it.is_empty()).join(" ")
    }
}
