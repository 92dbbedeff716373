//! The built-in puzzles, as a year for the runner.

use std::path::{Path, PathBuf};
use std::{env, fs};

use twisty_grids::YEAR;

use crate::puzzles::flow;
use crate::runner::context::Scope;
use crate::runner::day::Day;
use crate::runner::inputs::{Embedded, Inputs};
use crate::runner::project::locate::is_checkout;
use crate::runner::reporter::Reporter;
use crate::runner::worker::serve as worker;
use crate::runner::year::{SpecialDay, Year};
use crate::shell::exit::Fault;
use crate::shell::{files, paths, walk};

include!(concat!(env!("OUT_DIR"), "/variants.rs"));

const INPUTS: Embedded = include!(concat!(env!("OUT_DIR"), "/inputs.rs"));
const OUR_OWN_DAYS: &[SpecialDay] = &[
    SpecialDay {
        day: Day(14),
        reader: flow::source::text,
        judges: [None, Some(flow::judge::judge)],
    },
    SpecialDay { day: Day(15), reader: files::read, judges: [None, None] },
];

/// The built-in days, for a user who is in the crate at `root` or in none.
pub fn year(root: Option<&Path>, scope: Scope, reporter: &Reporter) -> Result<Year, Fault> {
    let checkout = root.filter(|root| is_checkout(root));
    if let Some(root) = root.filter(|_| checkout.is_none() && scope != Scope::NamedInput) {
        // The built-in days would be taken for the user's own.
        return Err(Fault::bad_input(format!(
            "{} has no solutions that use aoc-runner; `twisty init` sets a crate up for them",
            paths::name(&paths::relative(&root.join("Cargo.toml")))
        )));
    }
    let embedded = (checkout.is_none() && !Path::new("input").is_dir()).then_some(INPUTS);
    let mut inputs = Inputs::at(checkout.unwrap_or("".as_ref()), YEAR);
    inputs.embedded = embedded;
    Ok(Year {
        root: checkout.map(Path::to_owned),
        is_precompiled: checkout.is_none_or(is_compiled_from),
        special_days: OUR_OWN_DAYS,
        ..Year::new(YEAR, Inputs::nearest(root, YEAR).unwrap_or(inputs), reporter)
    })
}

/// Whether this very program was compiled from the days in a checkout, as they are saved now.
fn is_compiled_from(checkout: &Path) -> bool {
    let Ok(program) = env::current_exe() else { return false };
    // Cargo keeps these beside what it builds, and installs the program alone.
    let is_built_here =
        program.with_file_name(".cargo-lock").exists() || program.with_extension("d").exists();
    let date = |file: &Path| walk::stamp(file).map(|(date, _)| date);
    let is_older = |source: &PathBuf| date(source) <= date(&program);
    HAS_EVERY_VARIANT
        && is_built_here
        && fs::canonicalize(env!("CARGO_MANIFEST_DIR")).ok() == fs::canonicalize(checkout).ok()
        && walk::files(&checkout.join("src"), &["rs"]).iter().all(is_older)
}
