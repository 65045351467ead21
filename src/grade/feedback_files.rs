//! The files in the folder that `--feedback` names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Submission;
use crate::files::{Notify, Output};
use crate::grouping::group_by;

/// Leaves room for a number and an extension within a file system's 255.
const NAME_BYTES: usize = 200;

/// A file for each submission. Each is open only while it is written, as a class may be large.
pub struct FeedbackFiles {
    /// By the submission's path.
    files: HashMap<PathBuf, PathBuf>,
    notify: Notify,
}

impl FeedbackFiles {
    /// Gives each file a name that is safe, and its own on any file system.
    pub fn open(folder: &Path, submissions: &[Submission], notify: Notify) -> Result<Self> {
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
                Output::open(&folder.join(&name), notify)?;
                files.insert(submission.path.clone(), folder.join(name));
            }
        }
        Ok(Self { files, notify })
    }

    /// Replaces the submission's file.
    pub fn write(&self, submission: &Submission, text: &str) -> Result<()> {
        Output::open(&self.files[&submission.path], self.notify)?.write(text.as_bytes())
    }

    /// Whether the submission's file is yet to be written.
    pub fn lacks(&self, submission: &Submission) -> bool {
        !self.files[&submission.path].exists()
    }
}

fn safe(name: &str) -> String {
    let fitting = name.char_indices().take_while(|&(at, _)| at < NAME_BYTES);
    fitting.map(|(_, c)| if c.is_alphanumeric() || "-_ ".contains(c) { c } else { '_' }).collect()
}
