//! What every command needs of the system: the console, files, exit codes and signals.

pub mod batch;
pub mod children;
pub mod console;
pub mod encoding;
pub mod exit;
pub mod files;
mod jobs;
pub mod lock;
pub mod options;
pub mod output;
pub mod paths;
pub mod progress;
pub mod screen;
pub mod signals;
pub mod terminal;
pub mod text_file;
pub mod toml;
pub mod variant;
pub mod walk;
