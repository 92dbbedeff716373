//! Adds our own flags to the compiler's command line for the stub.
//!
//! `cargo run` takes no compiler flags, and `RUSTFLAGS` would replace the user's. So cargo calls
//! this program as its `RUSTC_WRAPPER`, and it calls the compiler with a file of further flags.

use std::env;
use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, ExitCode};

const FLAGS_FILE: &str = "TWISTY_RUSTC_FLAGS";
/// The variables that [`install`] sets.
pub const VARIABLES: [&str; 2] = ["RUSTC_WRAPPER", FLAGS_FILE];

/// Makes `cargo` add the flags in a file, which has one on each line.
pub fn install(cargo: &mut Command, own_program: &Path, flags_file: &Path) {
    cargo.envs(VARIABLES.into_iter().zip([own_program, flags_file]));
}

/// Runs the compiler, if cargo started this program to do that.
pub fn run_if_called() -> Option<io::Result<ExitCode>> {
    let mut flags = OsString::from("@");
    flags.push(env::var_os(FLAGS_FILE)?);
    let mut arguments = env::args_os().skip(1);
    let status = Command::new(arguments.next()?).args(arguments).arg(flags).status();
    Some(status.map(|it| if it.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }))
}
