//! Three grid puzzles, and the engines that solve them.
//!
//! | day | puzzle | engine |
//! |---|---|---|
//! | 13 | The cubicle maze of Advent of Code 2016 | `maze` |
//! | 14 | Flow Free: join each pair of dots, cross nothing, fill every cell | `flow` |
//! | 15 | Shortest routes on a grid | `route` |
//!
//! The days are registered with `aoc-runner`, so `cargo aoc` and the `twisty` binary both run
//! them. The engines share [`utils`], and never print or read files.
//!
//! With `default-features = false` the library is `utils` alone. The features `maze`, `flow` and
//! `route` each add that engine, `days` adds all three and the days, and `cli` adds the binary.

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

#[cfg(feature = "flow")]
pub mod flow;
#[cfg(feature = "maze")]
pub mod maze;
#[cfg(feature = "route")]
pub mod route;
#[cfg(any(feature = "flow", feature = "maze", feature = "route"))]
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
#[cfg(all(doctest, feature = "days"))]
#[doc = include_str!("../docs/library.md")]
struct Manual;
