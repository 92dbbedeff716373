//! The Advent of Code site: requests, replies, and reading a puzzle's page.

pub mod calendar;
pub mod client;
mod example;
mod html;
pub mod page;
pub mod reply;
pub mod store;
mod token;
