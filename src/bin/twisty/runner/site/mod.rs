//! The Advent of Code site: requests and replies.

pub mod calendar;
pub mod client;
mod curl;
pub mod reply;
mod token;

use self::reply::Reply;
use super::day::Day;
use super::page::Page;
use crate::shell::exit::Fault;

/// One year of the site, for one account. The tests have a fake one.
pub trait Site {
    fn page(&self, day: Day) -> Result<Page, Fault>;

    fn input(&self, day: Day) -> Result<Vec<u8>, Fault>;

    /// Sends an answer, once.
    fn answer(&self, day: Day, part: u8, answer: &str) -> Result<Reply, Failure>;

    /// A number that differs between accounts, and from which the token cannot be recovered.
    fn account(&self) -> u64;
}

/// A request that did not get the reply that it asked for.
pub struct Failure {
    pub fault: Fault,
    /// Whether the site may have acted on it all the same.
    pub may_have_arrived: bool,
}
