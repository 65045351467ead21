//! Keeps the folder that `--feedback` names in step with the gradebook.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::feedback_file::{self, FeedbackFile, key};
use crate::classroom::gradebook::GradeRow;
use crate::files::{FileKind, Inputs, Notify, Output};
use crate::program::discovery::{entries, name_of};
use crate::text::group_by;

/// The longest stem of a file name. It leaves room for a number and an extension within 255 bytes.
const NAME_BYTES: usize = 200;

/// The files in the feedback folder, as they were when it was read.
pub struct FeedbackFiles {
    folder: PathBuf,
    /// The files, by their names in lower case.
    files: HashMap<String, FeedbackFile>,
    /// The name of each submission's file, by the submission's key.
    by_submission: HashMap<String, String>,
    inputs: Inputs,
    notify: Notify,
}

impl FeedbackFiles {
    /// Reads the folder, which is made if need be. Fails if it cannot be written in.
    pub fn read(folder: &Path, inputs: &Inputs, notify: Notify) -> Result<Self> {
        Output::open(&folder.join("team.txt"), FileKind::FEEDBACK, &Inputs::default(), notify)?;
        let mut files = HashMap::new();
        let mut by_submission = HashMap::new();
        let texts = entries(folder)?.into_iter().filter(|path| name_of(path).ends_with(".txt"));
        for file in texts.filter_map(FeedbackFile::read) {
            let name = name_of(&file.path).to_lowercase();
            if let Some(reference) = &file.reference {
                by_submission.insert(reference.submission.clone(), name.clone());
            }
            files.insert(name, file);
        }
        Ok(Self { folder: folder.into(), files, by_submission, inputs: inputs.clone(), notify })
    }

    /// Whether the folder has this row's feedback already, so that its player need not be run
    /// again.
    pub fn has_details(&self, row: &GradeRow) -> bool {
        self.file_of(row).is_some_and(|file| file.is_about(row))
    }

    /// The row's feedback file. A file from an older release has no reference, so it is recognised
    /// by its name and by the submission that it mentions.
    fn file_of(&self, row: &GradeRow) -> Option<&FeedbackFile> {
        if let Some(name) = self.by_submission.get(&key(&row.submission)) {
            return self.files.get(name);
        }
        let mut named =
            usual_names(row).into_iter().filter_map(|name| self.files.get(&name.to_lowercase()));
        named.find(|file| file.reference.is_none() && file.text.contains(&row.submission))
    }

    /// Updates the rows' files to show their totals, and removes the files that these replace.
    /// `details` holds the new feedback, by the name of its submission. `former_uploads` are the
    /// names that a row's submission may have had in an earlier grading.
    pub fn update(
        &self,
        rows: &[GradeRow],
        details: &HashMap<String, String>,
        former_uploads: impl Iterator<Item = String>,
        out_of: f64,
    ) -> Result<()> {
        // The instructor may have written in a file while the players ran.
        let now = Self::read(&self.folder, &self.inputs, self.notify)?;
        let rows: Vec<&GradeRow> = rows.iter().filter(|row| row.digest.is_some()).collect();
        let names = now.names_for(&rows);
        let mut unused = now.files.clone();
        let references = now.files.values().flat_map(|file| &file.reference);
        let students: HashSet<&String> =
            references.map(|reference| &reference.student_id).collect();
        let had_file =
            |row: &GradeRow| !row.student_id.is_empty() && students.contains(&key(&row.student_id));
        for (row, name) in rows.iter().zip(&names) {
            let own = now.file_of(row);
            let in_place = unused.remove(&name.to_lowercase());
            let text = match (details.get(&row.submission), own) {
                (Some(details), _) => feedback_file::with_details(row, details),
                (None, Some(own)) if own.is_about(row) => feedback_file::updated(own, row),
                (None, None) if in_place.is_none() && !had_file(row) => continue,
                (None, _) => feedback_file::without_details(row, out_of),
            };
            if in_place.as_ref().is_some_and(|file| file.text == text) {
                continue;
            }
            let out = self.open(&self.folder.join(name))?;
            match in_place {
                Some(file) if file.may_be_edited() => out.keep("may have had your comments"),
                Some(_) => out.allow_replacing(),
                None => {}
            }
            out.write(text.as_bytes())?;
        }

        // Remove only the files of our own rows, since another gradebook may share the folder.
        let ids = rows.iter().map(|row| row.student_id.clone()).filter(|id| !id.is_empty());
        let submissions = rows.iter().map(|row| row.submission.clone()).chain(former_uploads);
        let [ids, submissions]: [HashSet<String>; 2] =
            [ids.map(|id| key(&id)).collect(), submissions.map(|name| key(&name)).collect()];
        let moved: HashSet<&PathBuf> =
            rows.iter().filter_map(|row| now.file_of(row)).map(|file| &file.path).collect();
        for file in unused.values() {
            let is_replaced = file.reference.as_ref().is_some_and(|reference| {
                submissions.contains(&reference.submission) || ids.contains(&reference.student_id)
            });
            if is_replaced || moved.contains(&file.path) {
                let out = self.open(&file.path)?;
                out.allow_replacing();
                if file.may_be_edited() {
                    out.keep("is under a team's old name, and may have had your comments");
                }
                out.remove()?;
            }
        }
        Ok(())
    }

    fn open(&self, path: &Path) -> Result<Output> {
        Output::open(path, FileKind::FEEDBACK, &self.inputs, self.notify)
    }

    /// A safe file name for each row, unique even where letter case is ignored.
    fn names_for(&self, rows: &[&GradeRow]) -> Vec<String> {
        let mut names = vec![String::new(); rows.len()];
        let mut taken = HashSet::new();
        // A file keeps its name when the team makes a second submission.
        for (row, name) in rows.iter().zip(&mut names) {
            if let Some(own) = self.file_of(row).map(|file| name_of(&file.path))
                && usual_names(row).contains(&own)
                && taken.insert(own.to_lowercase())
            {
                *name = own;
            }
        }
        for team in group_by(0..rows.len(), |&index| rows[index].team.to_lowercase()) {
            for &index in &team {
                let [plain, long] = usual_names(rows[index]);
                let first = if team.len() == 1 { plain } else { long };
                let numbered = (2..).map(|copy| first.replace(".txt", &format!(".{copy}.txt")));
                let mut candidates = [first.clone()].into_iter().chain(numbered);
                if names[index].is_empty() {
                    names[index] = candidates
                        .find(|name| taken.insert(name.to_lowercase()))
                        .unwrap_or_default();
                }
            }
        }
        names
    }
}

/// `TEAM.txt`, and `TEAM--FILE.txt` for a team with several submissions.
fn usual_names(row: &GradeRow) -> [String; 2] {
    [row.team.clone(), format!("{}--{}", row.team, row.submission)].map(|name| {
        let fitting = name[..name.floor_char_boundary(NAME_BYTES)].to_owned();
        fitting.replace(|c: char| !c.is_alphanumeric() && !"-_ ".contains(c), "_") + ".txt"
    })
}
