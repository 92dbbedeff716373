//! One solver's frames. They and their index are in files, so memory does not grow with them.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use itertools::Itertools;

use super::split::Splitter;

/// The most that the two files may hold together.
const MAX_BYTES: usize = 2 << 30;
/// An entry of the index is a frame's start and end, each a `u32`.
const ENTRY_BYTES: usize = 8;

pub struct Recording {
    /// All that the solver printed.
    output: File,
    index: File,
    splitter: Splitter,
    bytes: usize,
    pub frames: usize,
    /// How many of those had their end printed. All but perhaps the last did.
    pub whole_frames: usize,
    /// Why it takes no more output, if it does not.
    pub refusal: Option<String>,
}

impl Recording {
    /// The files have no names, so the system deletes them however this program ends.
    pub fn in_folder(folder: &Path) -> io::Result<Self> {
        let (output, index) = (tempfile::tempfile_in(folder)?, tempfile::tempfile_in(folder)?);
        let splitter = Splitter::default();
        Ok(Self { output, index, splitter, bytes: 0, frames: 0, whole_frames: 0, refusal: None })
    }

    pub fn add(&mut self, printed: &[u8]) {
        if self.refusal.is_none() {
            let frames = self.splitter.push(printed);
            self.store(printed, &frames);
            self.whole_frames = self.frames;
        }
    }

    /// Makes a frame of whatever was printed after the last one.
    pub fn finish(&mut self) {
        if self.refusal.is_none() {
            self.store(&[], self.splitter.rest().as_slice());
        }
    }

    fn store(&mut self, printed: &[u8], frames: &[Range<usize>]) {
        let places = frames.iter().flat_map(|frame| [frame.start, frame.end]);
        let entries = places.flat_map(|place| (place as u32).to_ne_bytes()).collect_vec();
        self.bytes += printed.len() + entries.len();
        let append =
            |mut file: &File, bytes| file.seek(SeekFrom::End(0)).and(file.write_all(bytes));
        if self.bytes > MAX_BYTES {
            self.refusal = Some(format!("its frames reached the limit of {} GiB", MAX_BYTES >> 30));
        } else if let Err(error) =
            append(&self.output, printed).and_then(|()| append(&self.index, &entries))
        {
            self.refusal = Some(format!("its frames cannot be written: {error}"));
        } else {
            self.frames += frames.len();
        }
    }

    /// What was printed for a frame, counted from 0. It is empty if there is no such frame.
    pub fn read(&self, frame: usize) -> io::Result<Vec<u8>> {
        let read_at = |mut file: &File, start: usize, bytes: &mut [u8]| {
            file.seek(SeekFrom::Start(start as u64)).and(file.read_exact(bytes))
        };
        let mut entry = [[0; ENTRY_BYTES / 2]; 2];
        if frame < self.frames {
            read_at(&self.index, frame * ENTRY_BYTES, entry.as_flattened_mut())?;
        }
        let [start, end] = entry.map(|place| u32::from_ne_bytes(place) as usize);
        let mut bytes = vec![0; end - start];
        read_at(&self.output, start, &mut bytes).map(|()| bytes)
    }
}
