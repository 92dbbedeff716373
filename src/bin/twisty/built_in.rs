//! The built-in puzzles, as the runner needs them.

use crate::puzzles::flow;
use crate::runner::built_in::BuiltIn;
use crate::runner::day::Day;
use crate::runner::worker::serve as worker;

include!(concat!(env!("OUT_DIR"), "/variants.rs"));

pub const DAYS: BuiltIn = BuiltIn {
    year: twisty_grids::YEAR,
    has_every_variant: HAS_EVERY_VARIANT,
    inputs: include!(concat!(env!("OUT_DIR"), "/inputs.rs")),
    invented: &[Day(14), Day(15)],
    reader: |day| (day == Day(14)).then_some(flow::source::text),
    judge: |day, part| ((day, part) == (Day(14), 2)).then_some(flow::judge::judge),
};
