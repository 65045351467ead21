//! One feedback file: a headline that tells the gradebook's total, the details, and a reference.
//!
//! The reference is the last line that we write. It says whose file this is and which grading the
//! details are from, and has a checksum that shows whether anyone has edited the text.

use std::path::PathBuf;
use std::sync::LazyLock;

use regex::Regex;

use crate::classroom::gradebook::GradeRow;
use crate::files::{digest, read_text};

static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^Reference (\w{8})-(\w{8})-(\w{8})-(\w{8})[ \t]*$")
        .expect("the pattern is valid")
});
/// Matches a headline up to the name of what was graded.
static HEADLINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^.*: (?<total>.+?) of (?<out_of>[\d.]+)(?: \([a-z ]+\))?, for ")
        .expect("the pattern is valid")
});

/// A text file in the feedback folder.
#[derive(Clone)]
pub struct FeedbackFile {
    pub path: PathBuf,
    pub text: String,
    /// `None` in a file from an older release, and in one that is not ours.
    pub reference: Option<Reference>,
}

/// What a file's last line says, each part as a [`key`].
#[derive(Clone)]
pub struct Reference {
    pub submission: String,
    pub student_id: String,
    grading: String,
    checksum: String,
}

/// A short digest that identifies a text without revealing it.
pub fn key(text: &str) -> String {
    digest([text])[..8].into()
}

/// A key that identifies one grading of a row. It leaves out the digest of the terms, which depends
/// on the secret seed.
fn grading_key(row: &GradeRow) -> String {
    let digest = row.digest.clone().unwrap_or_default();
    key(&format!("{} {} {}", digest.contents, digest.games, row.checksum))
}

/// The checksum of a file's text. White space is ignored, since an editor may change it by itself.
fn checksum(text: &str) -> String {
    key(&REFERENCE.replace(text, "").split_whitespace().collect::<String>())
}

impl FeedbackFile {
    /// Reads a file, or returns `None` if it cannot be read as text.
    pub fn read(path: PathBuf) -> Option<Self> {
        let text = read_text(&path).ok()?;
        let reference = REFERENCE.captures(&text).map(|found| {
            let [submission, student_id, grading, checksum] = found.extract().1.map(String::from);
            Reference { submission, student_id, grading, checksum }
        });
        Some(Self { path, text, reference })
    }

    /// Whether a person may have written in it.
    pub fn may_be_edited(&self) -> bool {
        self.reference.as_ref().is_none_or(|reference| reference.checksum != checksum(&self.text))
    }

    /// Whether the file's details come from the same grading as `row`.
    pub fn is_about(&self, row: &GradeRow) -> bool {
        match (&self.reference, HEADLINE.captures(&self.text)) {
            (_, None) => false,
            (Some(reference), Some(_)) => reference.grading == grading_key(row),
            (None, Some(headline)) => {
                row.checksum.is_empty() && headline["total"] == row.total.to_string()
            }
        }
    }
}

/// The text of a file with these details, under the row's headline.
pub fn with_details(row: &GradeRow, details: &str) -> String {
    with_reference(&with_headline(row, details), row, &grading_key(row))
}

/// The text of a file for a row whose details we do not have.
pub fn without_details(row: &GradeRow, out_of: f64) -> String {
    let text = format!(
        "team: 0 of {out_of}, for {}\n\nThe details of this mark have not been written yet.\n",
        row.submission
    );
    with_reference(&with_headline(row, &text), row, &key(""))
}

/// The text of `file` with its headline updated to match `row`. Any comments in it are kept, and
/// the file then still counts as edited.
pub fn updated(file: &FeedbackFile, row: &GradeRow) -> String {
    let text = with_headline(row, &file.text);
    match &file.reference {
        _ if text == file.text => text,
        Some(reference) if !file.may_be_edited() => {
            with_reference(&REFERENCE.replace(&text, ""), row, &reference.grading)
        }
        _ => text,
    }
}

fn with_headline(row: &GradeRow, text: &str) -> String {
    let remark = if row.has_partners_total {
        " (the mark of your team)"
    } else if row.needs_review {
        " (until your instructor has looked at it)"
    } else if row.is_total_edited {
        " (as set by your instructor)"
    } else {
        ""
    };
    let headline = |old: &regex::Captures| {
        format!("{}: {} of {}{remark}, for ", row.team, row.total, &old["out_of"])
    };
    HEADLINE.replace(text, headline).into()
}

fn with_reference(text: &str, row: &GradeRow, grading: &str) -> String {
    let [submission, student_id] = [&row.submission, &row.student_id].map(|name| key(name));
    let checksum = checksum(text);
    format!("{}\n\nReference {submission}-{student_id}-{grading}-{checksum}\n", text.trim_end())
}
