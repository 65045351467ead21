//! The gradebook's totals, for Canvas's importer.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;
use indexmap::IndexSet;

use super::enrolment::{self, Enrolment, plain_id};
use super::gradebook::Row;
use crate::files::{Output, as_text, csv_bytes};

/// The options that go with `--canvas`.
pub struct CanvasOptions {
    pub out: PathBuf,
    pub assignment: String,
    pub roster: Option<PathBuf>,
}

/// The file to import, and who is to be in it.
pub struct CanvasFile {
    out: Output,
    assignment: String,
    roster: Option<Vec<Enrolment>>,
}

impl CanvasFile {
    /// Reads any roster.
    pub fn new(out: Output, options: &CanvasOptions) -> Result<Self> {
        let roster = options.roster.as_deref().map(enrolment::read).transpose()?;
        Ok(Self { out, assignment: options.assignment.clone(), roster })
    }

    /// Writes a line for each student, and names any student or row that is left over.
    pub fn write(&self, rows: &[Row]) -> Result<()> {
        let uploaders = uploaders(rows);
        let students = self.roster.as_ref().unwrap_or(&uploaders);
        let ids: Vec<String> = rows.iter().map(|row| plain_id(row.get("student_id"))).collect();
        let mut lines =
            vec![["Student", "ID", "Section", &as_text(&self.assignment)].map(String::from)];
        let (mut used, mut absent, mut torn) = (HashSet::new(), Vec::new(), Vec::new());
        for student in students {
            let is_teammate = |name: &str| {
                !student.team.is_empty() && name.to_lowercase() == student.team.to_lowercase()
            };
            let partners: Vec<&String> = students
                .iter()
                .filter(|other| is_teammate(&other.team))
                .map(|other| &other.id)
                .collect();
            let is_theirs = |&index: &usize| {
                ids[index] == student.id
                    || partners.contains(&&ids[index])
                    || is_teammate(rows[index].get("team"))
            };
            let theirs: Vec<usize> = (0..rows.len()).filter(is_theirs).collect();
            used.extend(theirs.iter().copied());
            // A partner who only wrote "see my team" has a row of their own, with 0.
            let rank = |index: usize| (rows[index].is_unplayed(), ids[index] != student.id);
            let best = theirs.iter().map(|&index| rank(index)).min();
            let totals: IndexSet<String> = theirs
                .iter()
                .filter(|&&index| Some(rank(index)) == best)
                .map(|&index| total(&rows[index]))
                .collect();
            match totals.len() {
                0 => absent.push(&*student.name),
                1 => {}
                _ => torn.push(&*student.name),
            }
            let total = totals.first().filter(|_| totals.len() == 1).map_or("", String::as_str);
            lines.push(
                [&student.name, &student.id, &student.section, total]
                    .map(|cell| as_text(cell).into()),
            );
        }
        self.out.write(&csv_bytes(lines))?;
        let unused = (0..rows.len())
            .filter(|index| !used.contains(index))
            .map(|index| rows[index].get("team"));
        self.note("has no mark for these students, who have no submission", &absent);
        self.note("has no mark for these students, whose submissions have different totals", &torn);
        self.note(
            "leaves out these teams, whose rows belong to no student's ID",
            &Vec::from_iter(unused),
        );
        Ok(())
    }

    fn note(&self, what: &str, names: &[&str]) {
        if !names.is_empty() {
            (self.out.notify)(&format!("{} {what}:\n{}", self.out, names.join("\n")));
        }
    }
}

/// The students whom the gradebook itself names.
fn uploaders(rows: &[Row]) -> Vec<Enrolment> {
    let mut seen = HashSet::new();
    let student = |row: &Row| Enrolment {
        name: row.get("student").into(),
        id: plain_id(row.get("student_id")),
        section: String::new(),
        team: String::new(),
    };
    rows.iter()
        .map(student)
        .filter(|one| !one.id.is_empty() && seen.insert(one.id.clone()))
        .collect()
}

/// A number with a decimal point, or what the instructor typed in its place, such as `EX`.
fn total(row: &Row) -> String {
    row.number("total").map_or(row.get("total").into(), |total| total.to_string())
}
