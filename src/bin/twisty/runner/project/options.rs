//! How a crate is to be built.

use std::ffi::OsString;
use std::hash::Hash;

/// The flags of every command that builds the days.
#[derive(Clone, Default, Hash, clap::Args)]
#[command(next_help_heading = "Build options")]
pub struct Features {
    /// Cargo features to turn on, separated by commas or spaces
    #[arg(short = 'F', long = "features", value_name = "LIST")]
    lists: Vec<String>,
    /// Turn on every feature
    #[arg(long = "all-features")]
    all: bool,
    /// Leave out the default features
    #[arg(long = "no-default-features")]
    no_default: bool,
}

/// The features, and the kind of build if the user asks for one.
#[derive(Clone, Default, clap::Args)]
pub struct BuildFlags {
    #[command(flatten)]
    features: Features,
    /// Build with overflow checks and debug assertions, optimised and quick to recompile
    #[arg(long, help_heading = "Build options")]
    checked: bool,
    /// Build in plain release mode, with no overflow checks
    #[arg(long, help_heading = "Build options", conflicts_with = "checked")]
    release: bool,
}

#[derive(Clone, Default)]
pub struct Build {
    flags: BuildFlags,
    /// Whether it has overflow checks and debug assertions.
    pub checked: bool,
    /// Whether a debugger or a profiler will look at it.
    pub symbols: bool,
}

impl BuildFlags {
    /// The build that the flags ask for. If they do not say, it is checked if `by_default`.
    pub fn checked_if(&self, by_default: bool) -> Build {
        let checked = self.checked || by_default && !self.release;
        Build { flags: self.clone(), checked, symbols: false }
    }
}

impl From<&Features> for Build {
    fn from(features: &Features) -> Self {
        BuildFlags { features: features.clone(), ..BuildFlags::default() }.checked_if(false)
    }
}

impl Build {
    /// Whether the user asked for nothing that the built-in days, as they were compiled, lack.
    pub fn is_default(&self) -> bool {
        !self.flags.checked && !self.symbols && self.feature_flags().is_empty()
    }

    pub fn is_release_by_request(&self) -> bool {
        self.flags.release
    }

    pub fn with_symbols(self, symbols: bool) -> Self {
        Self { symbols, ..self }
    }

    pub fn without_checks(&self) -> Self {
        Self::from(&self.flags.features)
    }

    /// What makes one build's output differ from another's.
    pub fn variety(&self) -> impl Hash {
        (&self.flags.features, self.checked, self.symbols)
    }

    pub fn feature_flags(&self) -> Vec<String> {
        let Features { lists, all, no_default } = &self.flags.features;
        let lists = lists.iter().map(|list| format!("--features={list}"));
        let all = all.then(|| "--all-features".into());
        lists.chain(all).chain(no_default.then(|| "--no-default-features".into())).collect()
    }

    /// Each kind of build has its own profile and folder, so going back and forth rebuilds nothing.
    pub fn profile_flags(&self, wraps_on_purpose: bool) -> Vec<OsString> {
        let (name, own_settings): (_, &[_]) = match (self.checked, self.symbols) {
            (false, false) => return vec!["--release".into()],
            (true, false) => {
                ("twisty-checked", &["incremental=true", "codegen-units=256", "debug=1"])
            }
            (false, true) => ("twisty-symbols", &["debug=2"]),
            // Without optimisation, a debugger can show every variable.
            (true, true) => ("twisty-debug", &["opt-level=0", "debug=2"]),
        };
        let mut settings = [&["inherits='release'", "strip=false"], own_settings].concat();
        if self.checked {
            settings.extend(["debug-assertions=true", "lto='off'"]);
            settings.extend((!wraps_on_purpose).then_some("overflow-checks=true"));
        }
        let settings = settings.iter().map(|it| format!("--config=profile.{name}.{it}").into());
        settings.chain([format!("--profile={name}").into()]).collect()
    }

    /// For the crate's own library, these outrank even a profile that names its package.
    pub fn compiler_flags(&self, wraps_on_purpose: bool) -> &'static [&'static str] {
        match (self.checked, wraps_on_purpose) {
            (false, _) => &[],
            (true, false) => &["-Cdebug-assertions=on", "-Coverflow-checks=on"],
            (true, true) => &["-Cdebug-assertions=on", "-Coverflow-checks=off"],
        }
    }
}
