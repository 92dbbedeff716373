//! One file for each of the runner's commands.

pub mod bench;
pub mod check;
pub mod compare;
pub mod example;
pub mod fetch;
pub mod init;
pub mod new;
pub mod read;
pub mod replay;
pub mod run;
mod second_opinion;
pub mod selection;
pub mod shrink;
pub mod status;
pub mod submit;
#[cfg(test)]
mod tests;
pub mod watch;
