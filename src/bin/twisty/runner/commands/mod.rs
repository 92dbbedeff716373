//! One file for each of the runner's commands.

pub mod bench;
pub mod check;
pub mod compare;
mod connection;
pub mod example;
pub mod fetch;
mod headings;
pub mod init;
pub mod new;
pub mod read;
pub mod run;
pub mod selection;
pub mod shrink;
pub mod submit;
pub mod watch;
