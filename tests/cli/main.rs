//! The `twisty` binary, driven as its users drive it.

#[path = "../common/mod.rs"]
mod common;

mod cargo;
mod days;
#[cfg(unix)]
mod debugging;
#[cfg(unix)]
mod editor;
mod examples;
mod flow;
mod foreign;
mod git;
mod installed;
#[cfg(target_os = "linux")]
mod jobs;
#[cfg(unix)]
mod manual;
mod maps;
mod morning;
mod pictures;
mod released;
#[cfg(unix)]
mod replay;
mod route;
mod sandbox;
mod screenshots;
mod stand_in;
mod status;
#[cfg(unix)]
mod terminal;
mod timing;
mod verdicts;
mod watch;
mod whole_day;
mod workers;
mod years;
