//! The gradebook in memory: which row is whose, and where new rows go.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result};

use super::regrading::{Decisions, differing_partners, held_for_review};
use super::released;
use super::row::{Cells, Columns, GradeRow, loosely};
use crate::classroom::Rubric;
use crate::classroom::intake::{Class, Submission, Upload, plain_id};
use crate::classroom::marking::WIN_RATE;
use crate::files::{Sheet, Table, as_text, name_as_text, read_text};

/// A gradebook for one class. A submission is known by its index in that class.
pub struct Gradebook {
    sheet: Sheet,
    columns: Columns,
    /// For each submission, its row of the sheet.
    row_of: Vec<Option<usize>>,
    /// The sheet's rows that came from the file, in the file's order.
    read: Vec<usize>,
    /// The sheet's rows that this run has added.
    added: Vec<usize>,
}

impl Gradebook {
    /// A gradebook with a header and no rows.
    pub(super) fn empty(class: &Class, rubric: &Rubric) -> Self {
        let columns = Columns::of(rubric);
        let row_of = vec![None; class.submissions.len()];
        Self {
            sheet: Sheet::new(&columns.all),
            columns,
            row_of,
            read: Vec::new(),
            added: Vec::new(),
        }
    }

    /// Reads a gradebook, which must have this rubric's columns, and finds each submission's row.
    pub(super) fn read(path: &Path, class: &Class, rubric: &Rubric) -> Result<Self> {
        let mut book = Self::empty(class, rubric);
        let mut required = book.columns.all.clone();
        required.retain(|column| !released::ADDED_COLUMNS.contains(column));
        book.sheet = Sheet::read(path, &required)
            .with_context(|| format!("{} is not a gradebook of this rubric", path.display()))?;
        released::add_columns(&mut book.sheet, class);
        book.read = (0..book.sheet.len()).collect();
        book.match_rows(class);
        Ok(book)
    }

    /// Whether the file is a gradebook of any rubric.
    pub fn is_any_at(path: &Path) -> bool {
        read_text(path).is_ok_and(|text| Table::with_column(&text, WIN_RATE).is_some())
    }

    /// Finds each submission's row: one that names one of its uploads, or else a row of the same
    /// student or team whose upload is no longer in the download.
    ///
    /// A leftover row for an upload that is still there is dropped, unless it may have been edited.
    fn match_rows(&mut self, class: &Class) {
        let uploads = class.submissions.iter().flat_map(|one| &one.uploads).chain(&class.left_out);
        let present: HashSet<String> = uploads.map(|upload| upload.label().trim().into()).collect();
        let rows = self.rows();
        let mut index = HashMap::<Key, Vec<usize>>::new();
        for (number, row) in rows.iter().enumerate().rev() {
            for key in Key::of_row(row, present.contains(&row.submission)) {
                index.entry(key).or_default().push(number);
            }
        }

        let mut is_taken = vec![false; rows.len()];
        for keys_of in Key::ROUNDS {
            for (submission, own) in class.submissions.iter().zip(&mut self.row_of) {
                for key in keys_of(submission) {
                    while own.is_none()
                        && let Some(row) = index.get_mut(&key).and_then(Vec::pop)
                    {
                        if !std::mem::replace(&mut is_taken[row], true) {
                            *own = Some(row);
                        }
                    }
                }
            }
        }
        self.read.retain(|&row| {
            is_taken[row]
                || rows[row].may_be_edited
                || !present.contains(&rows[row].submission)
                || self.sheet.filled(row).any(|(column, _)| !self.columns.has(column))
        });
    }

    /// The submission's row, if it has one.
    pub fn row_of(&self, submission: usize) -> Option<GradeRow> {
        Some(self.row(self.row_of[submission]?))
    }

    /// Every row, in the file's order.
    pub fn rows(&self) -> Vec<GradeRow> {
        self.order().into_iter().map(|row| self.row(row)).collect()
    }

    fn row(&self, row: usize) -> GradeRow {
        GradeRow::read(&self.sheet, row, &self.columns)
    }

    /// The cells of the submission's row, without any columns that the instructor has added.
    pub(super) fn cells_of(&self, submission: usize) -> Option<Cells> {
        let row = self.row_of[submission]?;
        Some(
            self.columns.all.iter().map(|&name| (name, self.sheet.get(row, name).into())).collect(),
        )
    }

    /// Writes `cells` to the submission's row, and adds a checksum unless they include one. If the
    /// old row had a typed total or an accepted status, [`Decisions`] says what becomes of it.
    pub(super) fn put(&mut self, submission: usize, cells: &Cells) {
        let old = self.row_of[submission]
            .map(|row| (self.row(row), self.sheet.get(row, "total").to_owned()));
        let row = *self.row_of[submission].get_or_insert_with(|| {
            let row = self.sheet.add_row();
            self.added.push(row);
            row
        });
        let has_checksum = cells.iter().any(|(column, _)| *column == "checksum");
        self.write(row, cells);
        if !has_checksum {
            self.sign(row);
        }

        let Some((old, old_total)) = old else { return };
        match Decisions::of(&old, &old_total, &self.row(row)) {
            Decisions::Kept(typed) => {
                for (column, cell) in typed {
                    self.sheet.set(row, column, cell);
                }
            }
            Decisions::InDoubt(reason) => {
                self.write(row, &held_for_review(&self.row(row), &reason));
                self.sign(row);
            }
        }
    }

    /// Marks partners' rows for review if their marks differ. The checksums are not updated, since
    /// the feedback files refer to them.
    pub(super) fn compare_partners(&mut self, team_of: impl Fn(&GradeRow) -> String) {
        let (order, rows) = (self.order(), self.rows());
        for (place, reason) in differing_partners(&rows, team_of) {
            self.write(order[place], &held_for_review(&rows[place], &reason));
        }
    }

    /// Gives a row the checksum of its cells.
    fn sign(&mut self, row: usize) {
        self.sheet.set(row, "checksum", self.columns.checksum(&self.sheet, row));
    }

    fn write(&mut self, row: usize, cells: &Cells) {
        for (column, cell) in cells {
            let cell = match *column {
                // The instructor may have typed a name or an ID that the course site did not give.
                "student" | "student_id" if cell.is_empty() => continue,
                "team" | "submission" | "student" | "student_id" => name_as_text(cell).into(),
                "notes" => as_text(cell).into(),
                _ if self.sheet.has_semicolons() => cell.replace('.', ","),
                _ => cell.clone(),
            };
            self.sheet.set(row, column, cell);
        }
    }

    /// The rows in the order in which they are saved. Rows from the file keep their order, and a
    /// new row goes before the first row whose team sorts after its own.
    fn order(&self) -> Vec<usize> {
        let key = |&row: &usize| {
            (self.sheet.get(row, "team").to_lowercase(), self.sheet.get(row, "submission"))
        };
        let mut added = self.added.clone();
        added.sort_by_cached_key(key);
        let mut added = added.into_iter().peekable();
        let mut order = Vec::new();
        for row in &self.read {
            order.extend(std::iter::from_fn(|| added.next_if(|new| key(new) < key(row))));
            order.push(*row);
        }
        order.extend(added);
        order
    }

    /// The content of the file, in the encoding and with the separator that it was read with.
    pub(super) fn bytes(&self) -> Vec<u8> {
        self.sheet.bytes(self.order())
    }

    /// Whether replacing this gradebook with `next` would lose something that a person may have
    /// typed.
    pub(super) fn has_more_than(&self, next: &Self) -> bool {
        let successors: HashMap<usize, usize> =
            self.row_of.iter().zip(&next.row_of).filter_map(|(old, new)| old.zip(*new)).collect();
        let next_rows: HashSet<_> = next.order().into_iter().map(|row| next.filled(row)).collect();
        let survives = |&row: &usize| {
            let mut typed = self.filled(row);
            let Some(&successor) = successors.get(&row) else { return next_rows.contains(&typed) };
            let may_be_edited = self.row(row).may_be_edited;
            // A change to these two columns alone is not worth a backup of the file.
            typed.retain(|(column, _)| !["checksum", "status"].contains(column));
            typed.retain(|(column, _)| may_be_edited || !self.columns.has(column));
            let kept = next.filled(successor);
            typed.iter().all(|cell| kept.contains(cell))
        };
        self.sheet.title.trim() != next.sheet.title.trim() || !self.read.iter().all(survives)
    }

    fn filled(&self, row: usize) -> Vec<(&str, String)> {
        self.sheet.filled(row).map(|(column, cell)| (column, loosely(cell))).collect()
    }
}

/// A value by which a row is matched to its submission.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Upload(String),
    /// An upload's name in the form that [`loosely`] gives, in case a spreadsheet has changed it.
    AlteredUpload(String),
    StudentId(String),
    /// A team's name, and whether the row has an ID.
    Team(String, bool),
}

impl Key {
    /// The keys that a submission looks for in each round of matching, the most reliable first.
    const ROUNDS: [fn(&Submission) -> Vec<Self>; 5] = [
        |one| vec![Self::Upload(one.name.trim().into())],
        |one| one.uploads.iter().rev().map(Upload::label).map(Self::Upload).collect(),
        |one| vec![Self::AlteredUpload(loosely(&one.name))],
        |one| vec![Self::StudentId(plain_id(&one.owner.student_id))],
        |one| {
            // A row that has an ID belongs to that student, so a teammate with another ID cannot
            // take it.
            let team = |has_id| Self::Team(one.owner.team.clone(), has_id);
            vec![team(false), team(one.owner.student_id.is_empty())]
        },
    ];

    fn of_row(row: &GradeRow, is_upload_present: bool) -> Vec<Self> {
        if is_upload_present {
            return vec![Self::Upload(row.submission.clone())];
        }
        let has_id = !row.student_id.is_empty();
        let mut keys = vec![Self::Team(row.team.clone(), has_id)];
        if has_id {
            keys.push(Self::StudentId(row.student_id.clone()));
        }
        if !loosely(&row.submission).is_empty() {
            keys.push(Self::AlteredUpload(loosely(&row.submission)));
        }
        keys
    }
}
