//! How a crate is to be built.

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

/// One kind of build.
#[derive(Clone, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate choice")]
pub struct Build {
    pub features: Features,
    /// Whether it has overflow checks and debug assertions.
    pub checked: bool,
    /// Whether a debugger or a profiler will look at it.
    pub symbols: bool,
    /// Whether unit tests are optimised too, as `--release` asks.
    pub optimises_tests: bool,
    /// Whether days that are compiled into this program must be built from their source all the same.
    pub from_source: bool,
}

impl BuildFlags {
    /// The build that the flags ask for. If they do not say, it is checked if `by_default`.
    pub fn checked_if(&self, by_default: bool) -> Build {
        Build {
            features: self.features.clone(),
            checked: self.checked || by_default && !self.release,
            symbols: false,
            optimises_tests: self.release,
            from_source: self.checked,
        }
    }
}

impl Build {
    /// Whether code that was compiled earlier, with its default features, will do.
    pub fn accepts_precompiled(&self) -> bool {
        !self.from_source && !self.symbols && self.feature_flags().is_empty()
    }

    pub fn feature_flags(&self) -> Vec<String> {
        let Features { lists, all, no_default } = &self.features;
        let lists = lists.iter().map(|list| format!("--features={list}"));
        let all = all.then(|| "--all-features".into());
        lists.chain(all).chain(no_default.then(|| "--no-default-features".into())).collect()
    }

    /// Each kind of build has its own profile and folder, so going back and forth rebuilds nothing.
    pub fn profile_flags(&self, wraps_on_purpose: bool) -> Vec<String> {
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
        let settings = settings.iter().map(|it| format!("--config=profile.{name}.{it}"));
        settings.chain([format!("--profile={name}")]).collect()
    }

    /// For the crate's own library, these outrank even a profile that names its package.
    pub fn compiler_flags(&self, wraps_on_purpose: bool) -> &'static [&'static str] {
        match (self.checked, wraps_on_purpose) {
            (false, _) if self.symbols => &[],
            // Line numbers let a panic name the user's line. They do not change the code.
            (false, _) => &["-Cdebuginfo=1"],
            (true, false) => &["-Cdebug-assertions=on", "-Coverflow-checks=on"],
            (true, true) => &["-Cdebug-assertions=on", "-Coverflow-checks=off"],
        }
    }
}
