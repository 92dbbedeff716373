//! What every runner command is given, and how it finds its years.

use std::env;
use std::path::Path;

use itertools::Itertools;

use super::project::Build;
use super::project::locate::Discovery;
use super::reporter::Reporter;
use super::year::Year;
use crate::shell::exit::Fault;
use crate::shell::options::Global;
use crate::shell::paths;

pub struct Context<'a> {
    pub global: &'a Global,
    /// What `--year` says.
    pub year: Option<u32>,
    pub reporter: Reporter,
    /// The year to take where no crate of solutions is found. It is given the root of any other crate.
    pub fallback: fn(Option<&Path>, Scope, &Reporter) -> Result<Year, Fault>,
}

/// Which years a command covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    EveryYear,
    /// That of the current folder's crate, or else the latest.
    OneYear,
    /// The same, for an input that the user named. So it needs no crate of theirs.
    NamedInput,
}

impl Context<'_> {
    /// The years in scope, oldest first and not yet compiled. There is at least one. Crates that
    /// cannot be run are reported.
    pub fn years(&self, scope: Scope, build: &Build) -> Result<Vec<Year>, Fault> {
        let found = Discovery::search(self.year.is_some())?;
        let (count, root, mut broken) = (found.count(), found.root.as_deref(), found.broken);
        let mut years = Vec::new();
        if count == 0 {
            years.push((self.fallback)(root, scope, &self.reporter)?);
        }
        for package in found.crates {
            let name = package.name.clone();
            match Year::of(package, build, &self.reporter) {
                Ok(year) => years.push(year),
                Err(fault) => broken.push(if count > 1 { fault.during(name) } else { fault }),
            }
        }
        let is_current = |year: &Year| year.root.as_deref() == root;
        let mut years = one_for_each_number(years, self.year, is_current, &mut broken);

        let here = env::current_dir()?;
        let holds_all =
            |top: &&Path| years.iter().flat_map(|it| &it.root).all(|it| it.starts_with(top));
        let top = root.into_iter().chain([&*here]).find(holds_all).filter(|_| count > 1);
        if scope != Scope::EveryYear && !years.is_empty() {
            if years.iter().any(is_current) {
                years.retain(is_current);
                broken.clear();
            } else if let Some(fault) = broken.pop() {
                return Err(fault.during("cannot tell the latest year, so name one with --year"));
            } else if let [_, .., Year { number, .. }] = years[..] {
                self.reporter
                    .note(format!("taking {number}, the latest year here; --year picks another"));
                years.retain(|year| year.number == number);
            }
        }
        let only_reason = if years.is_empty() { broken.pop() } else { None };
        for fault in &broken {
            self.reporter.fault(fault);
        }
        let is_one_of_several = years.len() + broken.len() > 1;
        for year in &mut years {
            (year.build, year.timeout) = (build.clone(), self.global.timeout);
            year.top = top.map(Path::to_owned).or(year.root.clone());
            year.is_one_of_several = is_one_of_several;
            if is_one_of_several || self.year.is_some() {
                year.flag = format!(" --year {}", year.number);
            }
        }
        only_reason.map_or(Ok(years), Err)
    }

    /// The one year of a command that builds nothing, or not yet.
    pub fn year(&self, build: &Build) -> Result<Year, Fault> {
        Ok(self.years(Scope::OneYear, build)?.remove(0))
    }

    /// The years in scope that compile. Where there are several, the others are reported.
    pub fn compiled_years(&self, scope: Scope, build: &Build) -> Result<Vec<Year>, Fault> {
        let compile = |year: Year| {
            if !year.is_one_of_several {
                return year.compile().map(Some);
            }
            let manifest =
                paths::relative(&year.root.clone().unwrap_or_default().join("Cargo.toml"));
            self.reporter.recover(year.compile().map_err(|it| it.during(paths::name(&manifest))))
        };
        self.years(scope, build)?.into_iter().map(compile).flatten_ok().collect()
    }
}

/// One year for each number, oldest first, or only the `wanted` one.
fn one_for_each_number(
    mut years: Vec<Year>,
    wanted: Option<u32>,
    is_current: impl Fn(&Year) -> bool,
    broken: &mut Vec<Fault>,
) -> Vec<Year> {
    years.sort_by_key(|year| year.number);
    if let Some(wanted) = wanted {
        let known = years.iter().map(|year| year.number).dedup().join(", ");
        let known = if known.is_empty() { "none" } else { &known };
        years.retain(|year| year.number == wanted);
        if years.is_empty() {
            let cause = format!("there is no crate for {wanted}; the years here are: {known}");
            // A crate that does not compile may be that year's, so its fault stays the last word.
            broken.insert(0, Fault::bad_input(cause));
        } else {
            broken.clear();
        }
    }
    let choose = |rivals: &[Year]| {
        let only = rivals.iter().find(|year| rivals.len() == 1 || is_current(year));
        let crates = rivals.iter().filter_map(|year| year.package.get());
        let mut places =
            crates.map(|it| format!("{} in {}", it.name, paths::name(&paths::relative(&it.root))));
        broken.extend(only.is_none().then(|| {
            Fault::bad_input(format!(
                "more than one crate is for {}: {}; run twisty inside the one that you mean",
                rivals[0].number,
                places.join(" and ")
            ))
        }));
        only.cloned()
    };
    years.chunk_by(|a, b| a.number == b.number).filter_map(choose).collect()
}
