//! A file that is written bit by bit, and takes its name only when it is whole.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};

use super::Output;
use crate::platform::signals;

/// Streams to `FILE.partial`, or straight to a pipe or a device.
///
/// Its lines belong to numbered sections, which the finished file has in order.
pub struct Journal {
    output: Output,
    file: File,
    contents: Contents,
}

/// Where each section's bytes lie, in the order that they were written.
#[derive(Default)]
struct Contents(Vec<(usize, Range<u64>)>);

impl Contents {
    fn add(&mut self, section: usize, length: usize) {
        let start = self.0.last().map_or(0, |(_, bytes)| bytes.end);
        match self.0.last_mut() {
            Some((last, bytes)) if *last == section => bytes.end += length as u64,
            _ => self.0.push((section, start..start + length as u64)),
        }
    }
}

/// Picks the lines of an earlier journal that are to be kept.
pub trait Sieve {
    /// The section of a line to keep.
    fn section(&mut self, line: &[u8]) -> Option<usize>;

    /// Whether every line that is needed has been seen.
    fn is_satisfied(&self) -> bool;
}

impl Journal {
    /// Begins with `header` alone.
    pub fn create(output: Output, header: &[u8]) -> Result<Self> {
        output.partial().iter().try_for_each(|partial| partial.write(b""))?;
        let mut journal = Self::reopen(output, Contents::default())?;
        journal.append(0, header)?;
        Ok(journal)
    }

    /// Begins with what `sieve` keeps of the file `earlier`. If that is not enough, nothing changes.
    pub fn resume(
        output: Output,
        header: &[u8],
        earlier: &Path,
        mut sieve: impl Sieve,
    ) -> Result<Self> {
        let Some(partial) = output.partial() else { return Self::create(output, header) };
        let (mut contents, mut is_short) = (Contents::default(), false);
        let written = partial.write_with(|file| {
            contents = sift(File::open(earlier)?, &mut sieve, header, file)?;
            is_short = !sieve.is_satisfied();
            if is_short { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(()) }
        });
        ensure!(
            !is_short,
            "{} lacks some of the games so far\nresume without --log",
            earlier.display()
        );
        written?;
        Self::reopen(output, contents)
    }

    fn reopen(output: Output, contents: Contents) -> Result<Self> {
        let file = output.partial().as_ref().unwrap_or(&output).appender()?;
        Ok(Self { output, file, contents })
    }

    /// Writes whole lines of one section. An interrupt ends any wait for a pipe's reader.
    pub fn append(&mut self, section: usize, bytes: &[u8]) -> Result<()> {
        self.contents.add(section, bytes.len());
        self.output.named(match self.output.file() {
            Some(_) => self.file.write_all(bytes),
            None => signals::write_unless_interrupted(&self.file, bytes),
        })
    }

    /// Gives the file its name, with the sections in order.
    pub fn finish(mut self) -> Result<()> {
        let Some(partial) = self.output.partial() else { return Ok(()) };
        let (Some(path), Some(draft)) = (self.output.file(), partial.file()) else { return Ok(()) };
        if self.contents.0.is_sorted_by_key(|(section, _)| *section) {
            if let Ok(old) = path.metadata() {
                self.output.named(self.file.set_permissions(old.permissions()))?;
            }
            return self.output.named(self.file.sync_all().and_then(|()| fs::rename(draft, path)));
        }
        self.contents.0.sort_by_key(|(section, _)| *section);
        self.output.write_with(|file| {
            let mut draft = File::open(draft)?;
            self.contents.0.iter().try_for_each(|(_, bytes)| {
                draft.seek(SeekFrom::Start(bytes.start))?;
                io::copy(&mut (&draft).take(bytes.end - bytes.start), file).map(drop)
            })
        })?;
        partial.remove()
    }
}

/// Writes `header`, and then the whole lines of `earlier` that `sieve` keeps.
fn sift(earlier: File, sieve: &mut impl Sieve, header: &[u8], to: &File) -> io::Result<Contents> {
    let (mut lines, mut kept) = (BufReader::new(earlier), BufWriter::new(to));
    let (mut contents, mut line) = (Contents::default(), Vec::new());
    kept.write_all(header)?;
    contents.add(0, header.len());
    while !sieve.is_satisfied() && lines.read_until(b'\n', &mut line)? > 0 {
        if line.ends_with(b"\n")
            && let Some(section) = sieve.section(&line)
        {
            kept.write_all(&line)?;
            contents.add(section, line.len());
        }
        line.clear();
    }
    kept.flush()?;
    Ok(contents)
}
