//! Sending a picture to a file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::exit::Fault;
use super::{console, files, paths};
use crate::render::picture::Picture;
use crate::render::scene::{SIGNATURE, Scene};
use crate::render::{png, svg};

/// The flags that send a picture to a file.
#[derive(clap::Args)]
pub struct Output {
    /// Write the picture to FILE.svg or FILE.png
    #[arg(short = 'o', long = "output", value_name = "FILE", value_parser = picture_path)]
    pub file: Option<PathBuf>,
    /// Replace FILE even if it is not a picture that twisty drew
    #[arg(long, requires = "file")]
    force: bool,
}

fn picture_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_known = ["svg", "png"].iter().any(|kind| paths::has_extension(text.as_ref(), kind));
    if is_known { Ok(text.into()) } else { Err("expected a name that ends in .svg or .png") }
}

impl Output {
    /// Writes the picture to the file, if one was named.
    pub fn save(&self, picture: &Picture) -> Result<(), Fault> {
        let Some(path) = &self.file else { return Ok(()) };
        check_replaceable(path, self.force)?;
        let (scene, is_svg) = (Scene::new(picture), paths::has_extension(path, "svg"));
        write(path, &if is_svg { svg::draw(&scene).into_bytes() } else { png::draw(&scene) })
    }
}

/// Refuses a file that holds anything but a picture of ours, unless the user `forces` it.
pub fn check_replaceable(path: &Path, forces: bool) -> Result<(), Fault> {
    let mut start = Vec::new();
    let is_readable = !path.is_file()
        || File::open(path).and_then(|file| file.take(400).read_to_end(&mut start)).is_ok();
    let is_ours =
        is_readable && (start.is_empty() || String::from_utf8_lossy(&start).contains(SIGNATURE));
    let refusal = "exists and twisty did not draw it; pass --force to replace it";
    if is_ours || forces {
        Ok(())
    } else {
        Err(Fault::bad_input(format!("{} {refusal}", paths::name(path))))
    }
}

pub fn write(path: &Path, picture: &[u8]) -> Result<(), Fault> {
    files::replace(path, picture).map(|()| console::note(format!("wrote {}", paths::name(path))))
}
