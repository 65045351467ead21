//! All that one student or team handed in.

use std::path::{Path, PathBuf};

use super::uploads::{Student, Upload};
use crate::program::Runtime;
use crate::program::discovery::{entries, is_archive, is_zip, name_of};

/// What gets a row in the gradebook.
#[derive(Clone)]
pub struct Submission {
    pub team: String,
    pub student: Option<Student>,
    pub is_late: bool,
    /// The upload that stands for them all: the latest that could hold a player.
    pub path: PathBuf,
    /// The earliest first.
    pub uploads: Vec<Upload>,
    /// Whether it is all that was asked for, and so the files beside it are its own.
    pub is_alone: bool,
    pub notes: Vec<String>,
}

impl Submission {
    /// Takes one student's uploads, of which there is at least one.
    pub fn of(mut uploads: Vec<Upload>, is_alone: bool) -> Self {
        uploads.sort_by_key(|upload| (upload.attempt, upload.order));
        let main = uploads.iter().rfind(|upload| could_play(&upload.path)).unwrap_or(&uploads[0]);
        let team = uploads
            .iter()
            .rev()
            .filter(|upload| could_play(&upload.path))
            .find_map(named_team)
            .or(main.student.clone().map(|student| student.name))
            .or(main.stem())
            .map(|team| team.trim().to_owned())
            .filter(|team| !team.is_empty());
        let is_late = uploads.iter().any(|upload| upload.is_late);
        Self {
            team: team.unwrap_or("unnamed".into()),
            student: main.student.clone(),
            path: main.path.clone(),
            notes: Vec::from_iter(is_late.then(|| "late".into())),
            is_late,
            uploads,
            is_alone,
        }
    }

    /// The name of its main file or folder.
    pub fn file_name(&self) -> String {
        name_of(&self.path)
    }

    /// The names that `--only` takes for it, in lower case.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let student = self.student.iter().flat_map(|student| [&student.name, &student.id]);
        [&self.team].into_iter().chain(student).map(|name| name.to_lowercase())
    }
}

/// Whether it is a folder, an archive or a source. An archive that cannot be read counts too.
pub fn could_play(path: &Path) -> bool {
    path.is_dir() || is_archive(path) || Runtime::of(path).is_some()
}

/// Some course sites put each zip in a folder that is named after a student.
fn named_team(upload: &Upload) -> Option<String> {
    match entries(&upload.path).as_deref() {
        Ok([zip]) if is_zip(zip) => {
            Upload { student: upload.student.clone(), ..Upload::of(zip) }.team().or(upload.team())
        }
        _ => upload.team(),
    }
}
