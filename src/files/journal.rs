//! A file that is appended to throughout a run, and gets its final name only when it is complete.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use anyhow::{Context, Result, ensure};

use super::{Checkpointed, Output};
use crate::platform::files::{remove, sync, write_unless_interrupted};

/// Appends lines to `FILE.partial`, or writes them straight to a pipe or a device.
///
/// Each line belongs to a numbered section. Sections may be written interleaved, and the finished
/// file has them in order.
pub struct Journal {
    out: Checkpointed,
    file: File,
    contents: Contents,
    /// A temporary file for the lines of the next section. A stream cannot be sorted afterwards, so
    /// they wait here until the current section is complete.
    held: Option<File>,
}

/// A run of consecutive bytes in the file that belong to one section.
struct Extent {
    section: usize,
    bytes: Range<u64>,
}

/// The extents of the file, in the order that they were written.
#[derive(Default)]
struct Contents(Vec<Extent>);

impl Contents {
    /// Records that `length` bytes of `section` were appended.
    fn add(&mut self, section: usize, length: usize) {
        let start = self.0.last().map_or(0, |last| last.bytes.end);
        let end = start + length as u64;
        match self.0.last_mut() {
            Some(last) if last.section == section => last.bytes.end = end,
            _ => self.0.push(Extent { section, bytes: start..end }),
        }
    }
}

/// Picks the lines of an earlier journal that are to be kept.
pub trait LineFilter {
    /// If `line` is to be kept, returns its section and the line in the current format.
    fn keep<'a>(&mut self, line: &'a [u8]) -> Option<(usize, Cow<'a, [u8]>)>;

    /// Whether every line that is needed has been seen.
    fn is_satisfied(&self) -> bool;
}

impl Journal {
    /// Starts a new journal that holds only `header`.
    pub fn create(out: Checkpointed, header: &[u8]) -> Result<Self> {
        out.checkpoint(b"")?;
        let mut journal = Self::reopen(out, Contents::default())?;
        journal.append(0, header)?;
        Ok(journal)
    }

    /// Starts a journal with the lines of the earlier journal that `filter` keeps. If some needed
    /// lines are missing, this fails and changes nothing.
    ///
    /// If both FILE and `FILE.partial` exist, FILE is read when `is_finished` is set, and
    /// `FILE.partial` otherwise.
    pub fn resume(
        out: Checkpointed,
        header: &[u8],
        is_finished: bool,
        mut filter: impl LineFilter,
    ) -> Result<Self> {
        let Some(partial) = &out.partial else { return Self::create(out, header) };
        let candidates = if is_finished { [&out.output, partial] } else { [partial, &out.output] };
        let earlier = candidates.into_iter().find_map(Output::existing).with_context(|| {
            format!("there is no {} with the games so far\nresume without --log", out.output)
        })?;

        let mut contents = Contents::default();
        let mut is_short = false;
        let written = partial.write_with(|file| {
            let (kept, has_dropped) = copy_kept(File::open(earlier)?, &mut filter, header, file)?;
            contents = kept;
            if out.output.file() == Some(earlier) {
                out.output.allow_replacing();
                if has_dropped {
                    out.output.keep("has lines that the results do not count");
                }
            }
            // Failing here leaves the old `FILE.partial` in place.
            is_short = !filter.is_satisfied();
            if is_short { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(()) }
        });
        ensure!(
            !is_short,
            "{} lacks some of the games so far\nresume without --log",
            earlier.display()
        );
        written?;
        Self::reopen(out, contents)
    }

    /// Opens the journal for appending. `contents` describes what it already holds.
    fn reopen(out: Checkpointed, contents: Contents) -> Result<Self> {
        let file = out.partial.as_ref().unwrap_or(&out.output).appender()?;
        Ok(Self { out, file, contents, held: None })
    }

    /// Writes whole lines of one section, and returns whether anyone is still reading. An interrupt
    /// ends any wait for a pipe's reader.
    pub fn append(&mut self, section: usize, bytes: &[u8]) -> Result<bool> {
        self.contents.add(section, bytes.len());
        let written = if self.out.partial.is_some() {
            self.file.write_all(bytes)
        } else {
            write_unless_interrupted(&self.file, bytes)
        };
        self.out.output.unless_closed(written)
    }

    /// Like [`append`](Self::append), for lines that must come after the section that is being
    /// written. A stream gets them at the next [`release`](Self::release).
    pub fn append_later(&mut self, section: usize, bytes: &[u8]) -> Result<()> {
        if self.out.partial.is_some() {
            self.append(section, bytes)?;
            return Ok(());
        }
        let output = &self.out.output;
        let held = match &mut self.held {
            Some(held) => held,
            None => self.held.insert(output.named(tempfile::tempfile())?),
        };
        output.named(held.write_all(bytes))
    }

    /// Writes the lines that were held for later.
    pub fn release(&mut self) -> Result<()> {
        let Some(mut held) = self.held.take() else { return Ok(()) };
        self.out.output.named(held.rewind())?;
        let mut held = BufReader::new(held);
        loop {
            let bytes = self.out.output.named(held.fill_buf())?;
            let length = bytes.len();
            if length == 0 || !self.append(0, bytes)? {
                return Ok(());
            }
            held.consume(length);
        }
    }

    /// Turns `FILE.partial` into FILE, with the sections in order.
    pub fn finish(mut self) -> Result<()> {
        self.release()?;
        let output = &self.out.output;
        let Some(draft) = self.out.partial.as_ref().and_then(Output::file) else { return Ok(()) };
        let extents = &mut self.contents.0;
        if extents.is_sorted_by_key(|extent| extent.section) {
            output.named(sync(&self.file))?;
            return output.replace_with(draft);
        }

        extents.sort_by_key(|extent| extent.section);
        output.write_with(|file| {
            let mut draft = File::open(draft)?;
            for Extent { bytes, .. } in extents {
                draft.seek(SeekFrom::Start(bytes.start))?;
                io::copy(&mut (&draft).take(bytes.end - bytes.start), file)?;
            }
            Ok(())
        })?;
        output.named(remove(draft))
    }
}

/// Writes `header`, and then the complete lines of `earlier` that `filter` keeps. Returns the
/// layout of what was written, and whether any line other than a header was dropped.
fn copy_kept(
    earlier: File,
    filter: &mut impl LineFilter,
    header: &[u8],
    to: &File,
) -> io::Result<(Contents, bool)> {
    let mut kept = BufWriter::new(to);
    let mut contents = Contents::default();
    kept.write_all(header)?;
    contents.add(0, header.len());

    let mut lines = BufReader::new(earlier);
    let mut line = Vec::new();
    let mut has_dropped = false;
    while lines.read_until(b'\n', &mut line)? > 0 {
        // The last line may have been cut short when the earlier run was killed.
        if line.ends_with(b"\n")
            && let Some((section, updated)) = filter.keep(&line)
        {
            kept.write_all(&updated)?;
            contents.add(section, updated.len());
        } else if line != header {
            has_dropped = true;
        }
        line.clear();
    }
    kept.flush()?;
    Ok((contents, has_dropped))
}
