//! One file for each command, and the flags that they share.

pub mod check;
pub mod compare;
mod days;
pub mod flow;
pub mod new;
mod options;
pub mod route;
pub mod run;
pub mod show;
mod watch;

pub use options::Global;
