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
//! `default-features = false` the library builds without the binary's dependencies.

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
pub mod utils;

mod day13;
mod day14;
mod day15;

#[cfg(not(read_only_source))]
aoc_runner_derive::aoc_lib! { year = 2016 }

// That macro writes a file beside the source, and panics where it cannot.
#[cfg(read_only_source)]
include!(concat!(env!("OUT_DIR"), "/factory.rs"));

/// Runs the examples of `docs/library.md` as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
