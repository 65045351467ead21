//! One row of the list of submissions: a file or folder, and whose it is.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::sites::SiteName;
use crate::program::Language;
use crate::program::discovery::{
    archive_stem, is_archive, is_runnable_jar, name_of, without_copy_number,
};
use crate::text::numbers::formatted_number;

/// Whose an upload is. Uploads with the same owner are one submission.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Owner {
    /// Empty for an upload that is left out.
    pub team: String,
    pub student: String,
    pub student_id: String,
}

/// One file or folder of a download.
#[derive(Clone)]
pub struct Upload {
    pub path: PathBuf,
    /// Its path within the download, which is `.` for the whole.
    pub name: String,
    pub owner: Owner,
    pub is_late: bool,
    /// The player that the list of submissions names, written as for `gauntlet run`.
    pub player: Option<String>,
    /// Whether a person has changed its owner or its lateness.
    pub is_corrected: bool,
    /// The parts of the upload's name, if a course site named it.
    pub site_name: Option<SiteName>,
}

/// What a file's name says of its content.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UploadKind {
    /// A folder, or an archive that we can open.
    Bundle,
    /// A file in one of our languages, or a jar with a main class.
    Source,
    /// An archive that we cannot open.
    ClosedArchive,
    Notebook,
    /// What a course site or an instructor keeps beside the uploads, such as `index.html`.
    Paperwork,
    Other,
}

impl UploadKind {
    /// The kind of the file or folder at `path`.
    pub fn of(path: &Path) -> Self {
        if path.is_dir() || is_archive(path) {
            return Self::Bundle;
        }
        if Language::of(path).is_some() || is_runnable_jar(path) {
            return Self::Source;
        }
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "rar" | "7z" | "gz" | "bz2" | "xz" | "zst" => Self::ClosedArchive,
            "ipynb" => Self::Notebook,
            "html" | "htm" | "txt" | "md" | "csv" | "xlsx" | "toml" | "json" | "yml" | "yaml" => {
                Self::Paperwork
            }
            _ => Self::Other,
        }
    }

    /// Whether it is code, or an archive that may hold some.
    pub fn is_code(self) -> bool {
        matches!(self, Self::Bundle | Self::Source | Self::ClosedArchive)
    }

    /// What to do about a file of this kind, if it may hold a player that we cannot reach.
    pub fn advice(self) -> Option<&'static str> {
        match self {
            Self::ClosedArchive => Some(
                "is not a zip or a tar archive: replace the upload with a zip of the same name",
            ),
            Self::Notebook => {
                Some("is a notebook: replace it with its export as .py, under the same name")
            }
            _ => None,
        }
    }
}

impl Upload {
    /// An upload that has no owner yet.
    pub fn new(path: &Path, name: String, site_name: Option<SiteName>) -> Self {
        Self {
            path: path.into(),
            name,
            owner: Owner::default(),
            is_late: site_name.as_ref().is_some_and(|name| name.is_late),
            player: None,
            is_corrected: false,
            site_name,
        }
    }

    /// The kind of file or folder that this is.
    pub fn kind(&self) -> UploadKind {
        UploadKind::of(&self.path)
    }

    /// Whether this upload is the very path that the user gave, and not one entry of a class. The
    /// files beside it then belong to the same student.
    pub fn is_alone(&self) -> bool {
        self.name == "."
    }

    /// What the gradebook and the feedback call it.
    pub fn label(&self) -> String {
        if self.is_alone() { name_of(&self.path) } else { self.name.clone() }
    }

    /// The name that the student gave the file. A text entry, a link and a site's own folder have
    /// none.
    pub fn own_name(&self) -> Option<String> {
        match &self.site_name {
            Some(name) => name.own.clone(),
            None => Some(name_of(&self.path)),
        }
    }

    /// The student's name for the file, without the `-1` that a course site adds to a repeated
    /// name.
    pub fn original_name(&self) -> Option<String> {
        let name = self.own_name()?;
        let (mut stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        while self.site_name.is_some() && without_copy_number(stem) != stem {
            stem = without_copy_number(stem);
        }
        Some([stem, extension].concat())
    }

    /// The student's name for the file, without its extension.
    pub fn stem(&self) -> Option<String> {
        let name = self.own_name()?;
        Some(match archive_stem(&name) {
            _ if self.path.is_dir() => name,
            Some(stem) => stem.into(),
            None => name_of(&Path::new(&name).with_extension("")),
        })
    }
}

/// The team that a name without its extension stands for, such as `owls` in `owlsProject1-1`.
pub fn team_in(stem: &str) -> Option<String> {
    static TEAM: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^(.*?)[ _-]*project[ _-]*\d+$").expect("the pattern is valid")
    });
    let team = TEAM.captures(without_copy_number(stem))?[1].trim().to_owned();
    (!team.is_empty()).then_some(team)
}

/// An ID without the formatting that a spreadsheet gives a number.
pub fn plain_id(id: &str) -> String {
    formatted_number(id).map_or(id.into(), |number| number.to_string())
}
