//! The line that names each year, where a report covers several.

use crate::runner::session::Session;
use crate::shell::console::{self, BOLD, paint};
use crate::shell::exit::Fault;
use crate::shell::options::Global;

pub struct YearHeadings {
    is_json: bool,
    last: Option<u32>,
}

impl YearHeadings {
    pub fn new(global: &Global) -> Self {
        Self { is_json: global.json, last: None }
    }

    /// Prints the session's year, unless it is the one above.
    pub fn show(&mut self, session: &Session) -> Result<(), Fault> {
        let (year, last) = (session.worker.year, self.last.replace(session.worker.year));
        if session.is_one_of_several && !self.is_json && last != Some(year) {
            let gap = if last.is_some() { "\n" } else { "" };
            console::print(format!("{gap}{}", paint(BOLD, year)))?;
        }
        Ok(())
    }
}
