//! The `twisty` binary, driven as its users drive it.

#[path = "../common/mod.rs"]
mod common;

mod cargo;
mod days;
#[cfg(unix)] // Its other programs are run by `sh`.
mod debugging;
#[cfg(unix)] // It needs Unix's pseudo-terminals.
mod editor;
mod examples;
mod flow;
mod foreign;
mod git;
mod installed;
#[cfg(target_os = "linux")] // It reads `/proc`.
mod jobs;
#[cfg(unix)] // The manual's commands are for `sh`.
mod manual;
mod maps;
mod morning;
mod pictures;
mod released;
#[cfg(unix)] // It needs Unix's pseudo-terminals.
mod replay;
mod route;
mod sandbox;
mod screenshots;
mod stand_in;
mod status;
#[cfg(unix)] // It opens Unix's pseudo-terminals.
mod terminal;
mod timing;
mod verdicts;
mod watch;
mod whole_day;
mod workers;
mod years;
