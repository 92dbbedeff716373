//! How a crate is to be built.

use std::ffi::OsString;

/// The flags of every command that builds the days.
#[derive(Clone, Default, Hash, clap::Args)]
#[command(next_help_heading = "Build options")]
pub struct Features {
    /// Cargo features to turn on, apart by commas or spaces
    #[arg(short = 'F', long = "features", value_name = "LIST")]
    lists: Vec<String>,
    /// Turn on every feature
    #[arg(long = "all-features")]
    all: bool,
    /// Leave out the default features
    #[arg(long = "no-default-features")]
    no_default: bool,
}

/// The features, and the kind of build.
#[derive(Clone, Default, Hash, clap::Args)]
pub struct Build {
    #[command(flatten)]
    pub features: Features,
    /// Catch overflows and failed debug assertions, in an optimised build that recompiles quickly
    #[arg(long, help_heading = "Build options")]
    pub checked: bool,
    /// Whether a debugger or a profiler will look at it.
    #[arg(skip)]
    pub symbols: bool,
}

/// The build flags of a command that is checked unless told otherwise.
#[derive(clap::Args)]
pub struct CheckedBuild {
    #[command(flatten)]
    features: Features,
    /// Build in plain release mode, with no overflow checks
    #[arg(long, help_heading = "Build options")]
    release: bool,
}

impl From<&CheckedBuild> for Build {
    fn from(flags: &CheckedBuild) -> Self {
        Self { checked: !flags.release, ..Self::from(&flags.features) }
    }
}

impl From<&Features> for Build {
    fn from(features: &Features) -> Self {
        Self { features: features.clone(), ..Self::default() }
    }
}

const CHECKED: [&str; 5] = [
    "overflow-checks=true",
    "debug-assertions=true",
    "incremental=true",
    "codegen-units=256",
    "lto='off'",
];

impl Build {
    /// Whether this is what `cargo build --release` does.
    pub fn is_plain(&self) -> bool {
        !self.checked && !self.symbols && self.feature_flags().is_empty()
    }

    pub fn feature_flags(&self) -> Vec<String> {
        let Features { lists, all, no_default } = &self.features;
        let lists = lists.iter().map(|list| format!("--features={list}"));
        let all = all.then(|| "--all-features".into());
        lists.chain(all).chain(no_default.then(|| "--no-default-features".into())).collect()
    }

    /// A profile of its own has its own folder, so going back and forth rebuilds nothing.
    pub fn profile_flags(&self) -> Vec<OsString> {
        let (name, settings): (_, &[_]) = match (self.checked, self.symbols) {
            (false, false) => return vec!["--release".into()],
            (true, false) => ("twisty-checked", &CHECKED),
            (false, true) => ("twisty-symbols", &[]),
            // Without optimisation, a debugger can show every variable.
            (true, true) => ("twisty-debug", &[CHECKED[0], CHECKED[1], "lto='off'", "opt-level=0"]),
        };
        let common =
            ["inherits='release'", "strip=false", if self.symbols { "debug=2" } else { "debug=1" }];
        let settings = settings.iter().chain(&common);
        let settings = settings.map(|setting| format!("--config=profile.{name}.{setting}").into());
        settings.chain([format!("--profile={name}").into()]).collect()
    }

    /// For the crate's own library, these outrank even a profile that names its package.
    pub fn compiler_flags(&self) -> &'static [&'static str] {
        if self.checked { &["-Coverflow-checks=on", "-Cdebug-assertions=on"] } else { &[] }
    }
}
