//! A file that is written bit by bit, and takes its name only when it is whole.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use anyhow::{Context, Result, ensure};

use super::{Checkpointed, Output};
use crate::platform::files::write_unless_interrupted;

/// Streams to `FILE.partial`, or straight to a pipe or a device.
///
/// Its lines belong to numbered sections, which the finished file has in order.
pub struct Journal {
    out: Checkpointed,
    file: File,
    contents: Contents,
    /// Lines that a stream gets only after those of the section that it is in the middle of.
    held: Option<File>,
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
pub trait LineFilter {
    /// The section of a line to keep, and the line as it is written today.
    fn keep<'a>(&mut self, line: &'a [u8]) -> Option<(usize, Cow<'a, [u8]>)>;

    /// Whether every line that is needed has been seen.
    fn is_satisfied(&self) -> bool;
}

impl Journal {
    /// Begins with `header` alone.
    pub fn create(out: Checkpointed, header: &[u8]) -> Result<Self> {
        out.checkpoint(b"")?;
        let mut journal = Self::reopen(out, Contents::default())?;
        journal.append(0, header)?;
        Ok(journal)
    }

    /// Begins with what `filter` keeps of the earlier journal. If that is not enough, nothing
    /// changes. Where there is both a finished and an unfinished one, `is_finished` picks.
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
        let (mut contents, mut is_short) = (Contents::default(), false);
        let written = partial.write_with(|file| {
            let has_dropped;
            (contents, has_dropped) = copy_kept(File::open(earlier)?, &mut filter, header, file)?;
            if has_dropped && out.output.file() == Some(earlier) {
                out.output.keep("has lines that the results do not count");
            }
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

    fn reopen(out: Checkpointed, contents: Contents) -> Result<Self> {
        let file = out.partial.as_ref().unwrap_or(&out.output).appender()?;
        Ok(Self { out, file, contents, held: None })
    }

    /// Writes whole lines of one section, and returns whether anyone is still reading. An interrupt
    /// ends any wait for a pipe's reader.
    pub fn append(&mut self, section: usize, bytes: &[u8]) -> Result<bool> {
        self.contents.add(section, bytes.len());
        self.out.output.unless_closed(match self.out.partial {
            Some(_) => self.file.write_all(bytes),
            None => write_unless_interrupted(&self.file, bytes),
        })
    }

    /// Like [`append`](Self::append), for the section after one that is not complete yet.
    pub fn append_later(&mut self, section: usize, bytes: &[u8]) -> Result<()> {
        if self.out.partial.is_some() {
            return self.append(section, bytes).map(drop);
        }
        let held = self.held.take().map_or_else(tempfile::tempfile, Ok);
        self.out.output.named(held.and_then(|held| self.held.insert(held).write_all(bytes)))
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

    /// Gives the file its name, with the sections in order.
    pub fn finish(mut self) -> Result<()> {
        self.release()?;
        let output = &self.out.output;
        let Some(draft) = self.out.partial.as_ref().and_then(Output::file) else { return Ok(()) };
        if self.contents.0.is_sorted_by_key(|(section, _)| *section) {
            output.named(self.file.sync_all())?;
            return output.replace_with(draft);
        }
        self.contents.0.sort_by_key(|(section, _)| *section);
        output.write_with(|file| {
            let mut draft = File::open(draft)?;
            self.contents.0.iter().try_for_each(|(_, bytes)| {
                draft.seek(SeekFrom::Start(bytes.start))?;
                io::copy(&mut (&draft).take(bytes.end - bytes.start), file).map(drop)
            })
        })?;
        output.named(std::fs::remove_file(draft))
    }
}

/// Writes `header`, and then the whole lines of `earlier` that `filter` keeps. Also returns whether
/// any other line was dropped.
fn copy_kept(
    earlier: File,
    filter: &mut impl LineFilter,
    header: &[u8],
    to: &File,
) -> io::Result<(Contents, bool)> {
    let (mut lines, mut kept) = (BufReader::new(earlier), BufWriter::new(to));
    let (mut contents, mut line, mut has_dropped) = (Contents::default(), Vec::new(), false);
    kept.write_all(header)?;
    contents.add(0, header.len());
    while lines.read_until(b'\n', &mut line)? > 0 {
        match line.ends_with(b"\n").then(|| filter.keep(&line)).flatten() {
            Some((section, line)) => {
                kept.write_all(&line)?;
                contents.add(section, line.len());
            }
            None => has_dropped |= line != header,
        }
        line.clear();
    }
    kept.flush()?;
    Ok((contents, has_dropped))
}
