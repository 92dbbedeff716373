//! The Advent of Code site: requests and replies.

pub mod calendar;
pub mod client;
pub mod reply;
pub mod store;
mod token;
