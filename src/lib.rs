//! Three grid puzzles, and the engines that solve them.
//!
//! | day | puzzle | engine |
//! |---|---|---|
//! | 13 | The cubicle maze of Advent of Code 2016 | [`maze`] |
//! | 14 | Flow Free: join each pair of dots, cross nothing, fill every cell | [`flow`] |
//! | 15 | Shortest routes on a grid | [`route`] |
//!
//! The days are registered with `aoc-runner`, so `cargo aoc` and the `twisty` binary both run
//! them. The engines share [`utils`], and never print or read files. With
//! `default-features = false` the library builds without the days, their macros or the binary.

#![cfg_attr(
    not(feature = "days"),
    allow(dead_code, unused_imports, reason = "a few variants serve only the days")
)]

/// `cargo aoc` prints errors with `Debug`, so ours show their message there too.
macro_rules! debug_as_display {
    ($error:ty) => {
        impl std::fmt::Debug for $error {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}

pub mod flow;
pub mod maze;
pub mod route;
mod text;
pub mod utils;

#[cfg(feature = "days")]
mod day13;
#[cfg(feature = "days")]
mod day14;
#[cfg(feature = "days")]
mod day15;

#[cfg(feature = "days")]
aoc_runner_derive::aoc_lib! { year = 2016 }

/// Runs the examples of `docs/library.md` as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
