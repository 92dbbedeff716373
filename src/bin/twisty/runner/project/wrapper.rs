//! Adds our own flags to the compiler's command line for the stub.
//!
//! `cargo run` takes no compiler flags, and `RUSTFLAGS` would replace the user's. So cargo calls
//! this program as its `RUSTC_WRAPPER`, and it calls the compiler with a file of further flags.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, io};

use crate::shell::exit::Fault;

const FLAGS_FILE: &str = "TWISTY_RUSTC_FLAGS";
const WORKSPACE: &str = "TWISTY_RUSTC_WORKSPACE";
/// The variables that [`install`] sets.
pub const VARIABLES: [&str; 3] = ["RUSTC_WRAPPER", FLAGS_FILE, WORKSPACE];

/// Makes `cargo` add the flags in a file, which has one on each line. The compiler runs in the user's
/// `workspace`, as it does for their own programs, so relative paths in flags mean the same files.
pub fn install(cargo: &mut Command, own_program: &Path, flags_file: &Path, workspace: &Path) {
    cargo.envs(VARIABLES.into_iter().zip([own_program, flags_file, workspace]));
}

/// Runs the compiler, if cargo started this program to do that.
pub fn run_if_called() -> Option<Result<ExitCode, Fault>> {
    let outcome = run_compiler(&env::var_os(FLAGS_FILE)?, &env::var_os(WORKSPACE)?);
    Some(outcome.map_err(|error| Fault::from(error).during("cannot run the compiler")))
}

fn run_compiler(flags_file: &OsStr, workspace: &OsStr) -> io::Result<ExitCode> {
    // Cargo's path to the source file is relative to the stub's folder, so make it absolute.
    let stub = env::current_dir()?;
    let mut arguments = env::args_os()
        .skip(1)
        .map(|it| if it == "lib.rs" || it == "main.rs" { stub.join(it).into() } else { it });
    let mut compiler = Command::new(arguments.next().unwrap_or_default());
    let flags = OsString::from_iter(["@".as_ref(), flags_file]);
    let status = compiler.current_dir(workspace).args(arguments).arg(flags).status()?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
