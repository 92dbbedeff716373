//! Exit codes, and the faults that lead to them.

use std::path::Path;
use std::{fmt, io};

use twisty_grids::utils::ParseError;

use super::{console, paths};

/// How a command ends. Of several, the highest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Every input got an answer, and every check passed.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    BadInput,
    Tool,
    Site,
    Failed,
    TimedOut,
    /// The user asked for the stop, so no message is printed.
    Interrupted,
}

/// Something that stops a command, or one part of it.
#[derive(Clone, Debug)]
pub struct Fault {
    pub cause: Cause,
    message: String,
}

impl Fault {
    pub fn bad_input(message: impl fmt::Display) -> Self {
        Self { cause: Cause::BadInput, message: message.to_string() }
    }

    /// Cargo, the compiler or git failed.
    pub fn tool(message: impl fmt::Display) -> Self {
        Self { cause: Cause::Tool, message: message.to_string() }
    }

    /// The site could not be reached, or its reply was not the one asked for.
    pub fn site(message: impl fmt::Display) -> Self {
        Self { cause: Cause::Site, message: message.to_string() }
    }

    pub fn failed(message: impl fmt::Display) -> Self {
        Self { cause: Cause::Failed, message: message.to_string() }
    }

    pub fn timed_out(message: impl fmt::Display) -> Self {
        Self { cause: Cause::TimedOut, message: message.to_string() }
    }

    pub fn in_file(path: &Path, error: &ParseError) -> Self {
        Self::bad_input(format!("{}: {error:#}", paths::name(path)))
    }

    pub fn is_interruption(&self) -> bool {
        self.cause == Cause::Interrupted
    }

    /// Says what was being done, as in `cannot run the compiler`.
    pub fn during(self, what: impl fmt::Display) -> Self {
        Self { message: format!("{what}: {}", self.message), ..self }
    }

    /// Prints the message, and returns the exit code that it calls for.
    pub fn report(&self) -> Exit {
        if !self.is_interruption() {
            console::error(&self.message);
        }
        self.exit()
    }

    pub fn exit(&self) -> Exit {
        match self.cause {
            Cause::BadInput | Cause::Tool | Cause::Site => Exit::BadInput,
            Cause::Failed | Cause::TimedOut | Cause::Interrupted => Exit::Failed,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        let is_interrupted = error.kind() == io::ErrorKind::Interrupted;
        let cause = if is_interrupted { Cause::Interrupted } else { Cause::BadInput };
        Self { cause, message: error.to_string() }
    }
}
