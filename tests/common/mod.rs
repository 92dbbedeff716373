//! What the test programs share.
#![allow(dead_code, reason = "each test program uses a part")]

use std::fs;
use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};

/// A property test that tries the same `cases` inputs on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2016), failure_persistence: None, ..Config::default() }
}

pub fn read(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// A path inside the folder that `TWISTY_DATA` names.
pub fn data(name: &str) -> PathBuf {
    let root = std::env::var_os("TWISTY_DATA").expect("TWISTY_DATA names the data folder");
    std::path::absolute(root).unwrap().join(name)
}

/// The files with an extension in a folder of the data. There is at least one.
pub fn data_files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(data(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|end| end == extension)).collect();
    paths.sort();
    assert!(!paths.is_empty());
    paths
}

/// The text of a file under `tests/cases`.
pub fn case(name: &str) -> String {
    read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name))
}
