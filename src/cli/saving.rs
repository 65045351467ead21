//! Outputs that overwrite nothing by mistake, and keep unfinished work beside them.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::exit::refuse;
use super::terminal;
use crate::files::Output;

/// Opens each output that is named, and makes sure that none replaces another, or an input.
pub fn open_outputs<const N: usize>(
    paths: [Option<&PathBuf>; N],
    inputs: &[impl AsRef<Path>],
) -> Result<[Option<Output>; N]> {
    let mut outputs: [Option<Output>; N] = std::array::from_fn(|_| None);
    for (index, path) in paths.iter().enumerate() {
        let Some(path) = path else { continue };
        let output = Output::open(path)?;
        let clashes = |other: &Output| {
            other.is_stdout() && output.is_stdout()
                || other.file().is_some_and(|file| output.replaces(file))
        };
        if outputs.iter().flatten().any(clashes) {
            refuse!("two options write to {}\ngive each a file of its own", path.display());
        }
        if inputs.iter().any(|input| output.replaces(input.as_ref())) {
            refuse!("{} is an input, and would be overwritten\nname another file", path.display());
        }
        outputs[index] = Some(output);
    }
    Ok(outputs)
}

/// `--out FILE`, with `FILE.partial` beside it while the work is unfinished.
pub struct Checkpointed {
    pub output: Output,
    /// A pipe or a device has none.
    partial: Option<Output>,
}

impl Checkpointed {
    /// Writes nothing yet.
    pub fn new(output: Output) -> Self {
        Self { partial: output.partial(), output }
    }

    /// The file that holds the most recent work, if either exists.
    pub fn resume_from(&self) -> Result<Option<(&Output, &Path)>> {
        let Some(partial) = &self.partial else {
            refuse!("--resume needs --out to name a file, not a pipe or a device")
        };
        Ok([partial, &self.output].into_iter().find_map(|file| Some((file, file.existing()?))))
    }

    /// Whether an interrupted run has left its work here.
    pub fn is_unfinished(&self) -> bool {
        self.partial.as_ref().and_then(Output::existing).is_some()
    }

    /// Moves an interrupted run's work out of the way, in case `--resume` was only forgotten.
    pub fn start_afresh(&self) -> Result<()> {
        if let Some(partial) = &self.partial
            && let Some(old) = partial.set_aside()?
        {
            let old = old.display();
            terminal::note(&format!("without --resume, an interrupted run is set aside as {old}"));
        }
        Ok(())
    }

    /// Replaces `FILE.partial`.
    pub fn checkpoint(&self, bytes: &[u8]) -> Result<()> {
        self.partial.iter().try_for_each(|partial| partial.write(bytes))
    }

    /// Replaces FILE, and then removes `FILE.partial`.
    pub fn finish(&self, bytes: &[u8]) -> Result<()> {
        self.output.write(bytes)?;
        self.partial.iter().try_for_each(Output::remove)
    }

    /// A second line for the news of an interrupt, or nothing.
    pub fn how_to_resume(&self) -> String {
        let advice = |partial| format!("\nthat much is saved in {partial}; add --resume to go on");
        self.partial.as_ref().map(advice).unwrap_or_default()
    }
}
