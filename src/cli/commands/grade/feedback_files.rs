//! The files in the folder that `--feedback` names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files::Output;
use crate::grade::Submission;
use crate::report::group_by;

/// Leaves room for a number and an extension within a file system's 255.
const NAME_BYTES: usize = 200;

/// A file for each submission, by its path.
#[derive(Default)]
pub struct FeedbackFiles(HashMap<PathBuf, Output>);

impl FeedbackFiles {
    /// Gives each file a name that is safe, and its own on any file system.
    pub fn open(folder: &Path, submissions: &[Submission]) -> Result<Self> {
        let (mut files, mut copies) = (HashMap::new(), HashMap::new());
        for team in group_by(submissions.iter(), |submission| submission.team.to_lowercase()) {
            for submission in &team {
                // A resubmission must not take over the file of a row that `--resume` keeps.
                let stem = match team.len() {
                    1 => safe(&submission.team),
                    _ => safe(&format!("{}--{}", submission.team, submission.file_name())),
                };
                let copy = copies.entry(stem.to_lowercase()).and_modify(|n| *n += 1).or_insert(1);
                let name = match copy {
                    1 => format!("{stem}.txt"),
                    _ => format!("{stem}.{copy}.txt"),
                };
                files.insert(submission.path.clone(), Output::open(&folder.join(name))?);
            }
        }
        Ok(Self(files))
    }

    /// Replaces the submission's file, if it has one.
    pub fn write(&self, submission: &Submission, text: &str) -> Result<()> {
        self.0.get(&submission.path).map_or(Ok(()), |file| file.write(text.as_bytes()))
    }

    /// The name of a file that has not been written.
    pub fn missing(&self) -> Option<String> {
        let files = self.0.values().filter(|file| file.file().is_some_and(|path| !path.exists()));
        files.map(Output::to_string).min()
    }
}

fn safe(name: &str) -> String {
    let fitting = name.char_indices().take_while(|&(at, _)| at < NAME_BYTES);
    fitting.map(|(_, c)| if c.is_alphanumeric() || "-_ ".contains(c) { c } else { '_' }).collect()
}
