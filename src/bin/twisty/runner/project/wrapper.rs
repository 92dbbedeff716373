//! Adds our own flags to the compiler's command line for the stub.
//!
//! `cargo run` takes no compiler flags, and `RUSTFLAGS` would replace the user's. So cargo calls
//! this program as its `RUSTC_WRAPPER`, and it calls the compiler with a file of further flags.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, io};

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
pub fn run_if_called() -> Option<io::Result<ExitCode>> {
    let mut flags = OsString::from("@");
    flags.push(env::var_os(FLAGS_FILE)?);
    // Cargo names the stub's source file from the stub's folder, which the compiler is not run in.
    let stub = env::current_dir().ok()?;
    let mut arguments = env::args_os()
        .skip(1)
        .map(|it| if it == "lib.rs" || it == "main.rs" { stub.join(it).into() } else { it });
    let mut compiler = Command::new(arguments.next()?);
    let status = compiler.current_dir(env::var_os(WORKSPACE)?).args(arguments).arg(flags).status();
    Some(status.map(|it| if it.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }))
}
