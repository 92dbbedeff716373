//! The small crate of ours, inside the user's target folder, that links their library into a worker.
//!
//! The worker's own code is the stub's library, which is compiled once. Only the table of variants is
//! compiled again after an edit.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs, thread};

use itertools::{Itertools, chain};
use toml_edit::{DocumentMut, Item};

use super::library::{self, Library};
use super::{Build, Crate, cargo, private_copy, registry, toolchain, wrapper};
use crate::runner::reporter::Reporter;
use crate::runner::worker::program::Worker;
use crate::runner::worker::protocol::Task;
use crate::shell::children::SECRET_VARIABLES;
use crate::shell::exit::Fault;
use crate::shell::lock::Lock;
use crate::shell::progress::Progress;
use crate::shell::{files, walk};

/// Where the system looks for shared libraries.
const LIBRARY_PATH: &str = if cfg!(windows) {
    "PATH"
} else if cfg!(target_os = "macos") {
    "DYLD_FALLBACK_LIBRARY_PATH"
} else {
    "LD_LIBRARY_PATH"
};

/// Builds the crate's worker, if anything changed. It has the code that is saved now, and keeps it.
pub fn build(user_crate: &Crate, build: &Build, reporter: &Reporter) -> Result<Worker, Fault> {
    let _progress = Progress::on(&format!("compiling {}", user_crate.name));
    let fingerprint = user_crate.fingerprint((&build.features, build.checked, build.symbols));
    let stub = Stub {
        folder: user_crate.our_folder().join(format!("{}-stub-{fingerprint}", user_crate.name)),
        name: format!("worker-{fingerprint}"),
        user_crate: user_crate.clone(),
        build: build.clone(),
        own_program: env::current_exe()?,
    };
    let lock = Lock::acquire(&stub.folder)?;
    // Usually nothing has changed, so cargo checks the library and the stub side by side. Under the
    // lock only we write the stub, so `write` can tell whether it was linked with this library.
    let (library, listing) = thread::scope(|scope| {
        let listing = stub.folder.join("main.rs").exists().then(|| scope.spawn(|| stub.start()));
        (library::build(user_crate, build, reporter), listing.and_then(|it| it.join().ok()?.ok()))
    });
    let has_changed = stub.write(&library?)?;
    let listing = listing.filter(|output| !has_changed && output.status.success());
    let listing = listing.map_or_else(|| stub.start(), Ok)?;
    stub.into_worker(&listing, lock)
}

struct Stub {
    user_crate: Crate,
    build: Build,
    name: String,
    folder: PathBuf,
    own_program: PathBuf,
}

impl Stub {
    /// Brings the stub's files up to date with `library`, and says whether any changed.
    fn write(&self, library: &Library) -> Result<bool, Fault> {
        let folder = &self.folder;
        let shared_folders =
            library.shared_library_folders.iter().map(|it| it.display()).join("\n");
        // Cargo does not know that the stub depends on these files, so a comment changes with them.
        let stamp = |files: &[PathBuf]| {
            files.iter().map(|it| format!("// {:?}\n", (it, walk::stamp(it)))).join("")
        };
        let mut has_changed = false;
        for (name, text) in [
            ("Cargo.toml", &*self.manifest()),
            ("compiler-flags", &compiler_flags(library)),
            ("library-path", &shared_folders),
            ("protocol.rs", include_str!("../worker/protocol.rs")),
            ("serve.rs", include_str!("../worker/serve.rs")),
            ("lib.rs", &format!("mod protocol;\npub mod serve;\n{}", stamp(&library.aoc_runner))),
        ] {
            // A new date alone would make cargo rebuild.
            if !files::holds(&folder.join(name), text) {
                files::put(&folder.join(name), text.as_bytes())?;
                has_changed = true;
            }
        }
        let linked = [&library.files[..], std::slice::from_ref(&self.own_program)].concat();
        let (main, stamp) = (folder.join("main.rs"), stamp(&linked));
        if !fs::read_to_string(&main).is_ok_and(|source| source.ends_with(&stamp)) {
            files::put(&main, (self.main_source(library)? + &stamp).as_bytes())?;
            has_changed = true;
        }
        Ok(has_changed)
    }

    fn cargo_run(&self) -> Command {
        let Self { user_crate, build, folder, .. } = self;
        let mut cargo = cargo::command(user_crate.home());
        cargo.arg("run").arg("--manifest-path").arg(folder.join("Cargo.toml"));
        cargo.arg("--target-dir").arg(folder.join("target"));
        cargo.args(build.profile_flags(user_crate.wraps_on_purpose));
        if build.checked && !build.symbols {
            // The stub only calls the library, and is compiled again at every save.
            cargo.arg("--config=profile.twisty-checked.opt-level=0");
        }
        cargo.env(cargo::LOCK_FILE_VARIABLE, folder.join("Cargo.lock"));
        let flags_file = folder.join("compiler-flags");
        wrapper::install(&mut cargo, &self.own_program, &flags_file, &user_crate.workspace_root);
        let shared_folders = fs::read_to_string(folder.join("library-path")).unwrap_or_default();
        if !shared_folders.is_empty() {
            let inherited = env::var_os(LIBRARY_PATH);
            let inherited = inherited.iter().flat_map(env::split_paths);
            let path = env::join_paths(shared_folders.lines().map(PathBuf::from).chain(inherited));
            cargo.envs(path.map(|path| (LIBRARY_PATH, path)));
        }
        cargo
    }

    /// Builds the stub and lets cargo start it once, which shows the environment that cargo gives it.
    fn start(&self) -> Result<Output, Fault> {
        cargo::run(self.cargo_run().args(["--color=never", "--"]).args(Task::List.arguments()))
    }

    /// The worker, from what [`Stub::start`] printed. `lock` is the one on the build.
    fn into_worker(self, output: &Output, lock: Lock) -> Result<Worker, Fault> {
        let mut worker = Worker::listed(&output.stderr)
            .filter(|_| output.status.success())
            .ok_or_else(|| cargo::failure("cannot build or start the worker", output))?;
        let said = String::from_utf8_lossy(&output.stderr);
        if toolchain::ran_without_runner(&said, self.user_crate.home()) {
            let (program, reservation) = private_copy::make(&worker.program)?;
            (worker.program, worker.locks) = (program, vec![reservation]);
        } else {
            // Cargo starts only the program that it built, so no other build may replace that.
            worker.locks.push(lock);
            worker.launcher = Some(Box::new(move || {
                let mut cargo = self.cargo_run();
                cargo.args(["--quiet", "--"]);
                cargo
            }));
        }
        Ok(worker)
    }

    /// Linking must agree with the user's profile on such things as `lto` and `panic`, and cargo
    /// reads a profile only from the workspace's root.
    fn manifest(&self) -> String {
        let text = format!(
            "[package]\nname = \"{0}\"\nversion = \"0.0.0\"\nedition = \"2021\"\n\n\
             [lib]\nname = \"twisty_worker\"\npath = \"lib.rs\"\n\n\
             [[bin]]\nname = \"{0}\"\npath = \"main.rs\"\n\n[workspace]\n",
            self.name
        );
        let mut ours: DocumentMut = text.parse().expect("the name is a plain word");
        let root = cargo::manifest(&self.user_crate.workspace_root);
        for key in ["cargo-features", "profile"] {
            if let Some(item) = root.get(key) {
                ours[key] = item.clone();
            }
        }
        let profiles = ours.get_mut("profile").and_then(Item::as_table_like_mut);
        for (_, profile) in profiles.into_iter().flat_map(|profiles| profiles.iter_mut()) {
            // These name packages that the stub does not have.
            profile.as_table_like_mut().map(|profile| profile.remove("package"));
        }
        ours.to_string()
    }

    fn main_source(&self, library: &Library) -> Result<String, Fault> {
        let source = self.user_crate.source();
        let mut candidates = source.variants().cloned().collect_vec();
        if let Some(metadata) = library.files.last() {
            candidates.extend(toolchain::compiled_variants(metadata, source)?);
        }
        // The macro's `YEAR` may be hidden by one of the user's own, so it is the second choice.
        let year = source.year().map_or("solutions::YEAR".into(), |year| year.to_string());
        let hidden =
            [&SECRET_VARIABLES[..], &wrapper::VARIABLES, &[cargo::LOCK_FILE_VARIABLE]].concat();
        let workspace = &self.user_crate.workspace_root;
        let files = source.modules.iter().filter_map(|it| it.file.strip_prefix(workspace).ok());
        let backtrace = if library.has_backtraces {
            "|| format!(\"{:#}\", std::backtrace::Backtrace::force_capture())"
        } else {
            "String::new"
        };
        Ok(format!(
            "// Written by twisty, which replaces it as needed.
use twisty_worker::serve as worker;

fn main() -> std::io::Result<()> {{
    std::env::set_var(\"CARGO_MANIFEST_DIR\", {root:?});
    std::env::set_var(\"CARGO_PKG_NAME\", {package:?});
    for name in {hidden:?} {{
        std::env::remove_var(name);
    }}
    let backtrace = {backtrace};
    let own_code = worker::OwnCode {{ root: {workspace:?}, files: &{files:?}, backtrace }};
    worker::serve({year}, &variants(), Some(own_code))
}}

{table}",
            root = self.user_crate.home().to_string_lossy(),
            package = self.user_crate.name,
            workspace = workspace.to_string_lossy(),
            files = files.map(Path::to_string_lossy).unique().collect_vec(),
            table = registry::table("solutions", &candidates),
        ))
    }
}

/// The flags that link the library. The user's lints are for their code, not for ours.
fn compiler_flags(library: &Library) -> String {
    let libraries = [("solutions", &library.files), ("aoc_runner", &library.aoc_runner)];
    let externs = libraries.into_iter().flat_map(|(name, files)| {
        files.iter().map(move |file| format!("--extern={name}={}", file.display()))
    });
    let search_paths = library.search_paths.iter().map(|path| format!("-L{path}"));
    let link_arguments = library.link_arguments.iter().map(|it| format!("-Clink-arg={it}"));
    // A backtrace needs the library's line numbers, which a release profile would strip.
    let keep_lines = library.has_backtraces.then(|| "-Cstrip=none".into());
    chain!(externs, search_paths, link_arguments, keep_lines, ["--cap-lints=allow".into()])
        .join("\n")
}
