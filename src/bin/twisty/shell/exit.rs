//! Exit codes, and the faults that lead to them.

use std::path::Path;
use std::{fmt, io};

use twisty_grids::utils::ParseError;

use crate::shell::console;
use crate::shell::paths;

/// How a command ends. Of several, the highest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Every question got an answer, and every check held.
    #[default]
    Success = 0,
    /// An answer is wrong or missing.
    Failed = 1,
    /// The command line, a file or the crate is at fault.
    BadInput = 2,
}

impl Exit {
    pub fn raise(&mut self, to: Self) {
        *self = to.max(*self);
    }
}

/// Something that stops a command, or one part of it.
#[derive(Clone, Debug)]
pub struct Fault {
    exit: Exit,
    message: String,
}

impl Fault {
    pub fn bad_input(message: impl fmt::Display) -> Self {
        Self { exit: Exit::BadInput, message: message.to_string() }
    }

    pub fn failed(message: impl fmt::Display) -> Self {
        Self { exit: Exit::Failed, message: message.to_string() }
    }

    pub fn in_file(path: &Path, error: &ParseError) -> Self {
        Self::bad_input(format!("{}: {error:#}", paths::name(path)))
    }

    /// Tells the user, and returns the exit code that it calls for.
    pub fn report(&self) -> Exit {
        if self.exit != Exit::Success {
            console::error(&self.message);
        }
        self.exit
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<io::Error> for Fault {
    /// A closed pipe means that the reader has seen enough.
    fn from(error: io::Error) -> Self {
        let exit =
            if error.kind() == io::ErrorKind::BrokenPipe { Exit::Success } else { Exit::BadInput };
        Self { exit, message: error.to_string() }
    }
}
