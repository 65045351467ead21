//! The gradebook's totals, for Canvas's importer.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use indexmap::IndexSet;

use super::roster::{self, Enrolment, is_number};
use crate::classroom::CanvasOptions;
use crate::classroom::gradebook::{GradeRow, Total};
use crate::classroom::intake::{Class, plain_id};
use crate::error::refuse;
use crate::files::{Output, as_text, csv_bytes};

/// The file for Canvas to import, and the students that it should list.
pub struct CanvasFile {
    out: Output,
    assignment: String,
    roster: Option<Vec<Enrolment>>,
    /// IDs that come from another course site. In Canvas they could belong to different students.
    foreign_ids: HashSet<String>,
}

/// The gradebook's rows that may give one student a mark, as indices.
struct StudentRows {
    own: Vec<usize>,
    /// The student's own rows, and the rows of their team.
    theirs: Vec<usize>,
}

impl CanvasFile {
    /// Reads the roster, if one is given. Fails if there are no Canvas IDs and no roster teams by
    /// which to match rows to students.
    pub fn new(
        out: Output,
        options: &CanvasOptions,
        class: &Class,
        rows: &[GradeRow],
    ) -> Result<Self> {
        let file = Self {
            out,
            assignment: options.assignment.clone(),
            roster: options.roster.as_deref().map(roster::read).transpose()?,
            foreign_ids: class.ids_of_other_sites().iter().map(|id| plain_id(id)).collect(),
        };
        let ids = class.submissions.iter().map(|one| plain_id(&one.owner.student_id));
        let ids: Vec<String> = ids.chain(rows.iter().map(|row| row.student_id.clone())).collect();
        let has_teams = file.roster.iter().flatten().any(|student| !student.team.is_empty());
        if !has_teams && !ids.iter().any(|id| file.is_canvas_id(id)) {
            let why = match ids.iter().find(|id| !id.is_empty()) {
                Some(id) => format!("IDs such as {id} are not Canvas's"),
                None => "no submission's name has one".into(),
            };
            refuse!(
                "--canvas matches students by ID, and {why}\n\
                 add --roster FILE, with a `team` column that names each student's submission,\n\
                 or put Canvas's IDs in the list for --submissions"
            );
        }
        Ok(file)
    }

    fn is_canvas_id(&self, id: &str) -> bool {
        is_number(id) && !self.foreign_ids.contains(id)
    }

    /// Writes a line for each student who has a mark, and names any student or row that is left
    /// over. There is never a blank mark, since importing one erases the student's grade.
    pub fn write(&self, rows: &[GradeRow]) -> Result<()> {
        let uploaders = self.uploaders(rows);
        let students = self.roster.as_ref().unwrap_or(&uploaders);
        let mut lines =
            vec![["Student", "ID", "Section", &as_text(&self.assignment)].map(String::from)];
        let mut used = HashSet::new();
        let (mut absent, mut blank, mut torn) = (Vec::new(), Vec::new(), Vec::new());
        let (mut from_partner, mut worded) = (Vec::new(), Vec::new());
        for (student, StudentRows { own, theirs }) in
            students.iter().zip(self.rows_of(students, rows))
        {
            used.extend(theirs.iter().copied());
            match &totals(rows, &theirs, &own)[..] {
                [] if theirs.is_empty() => absent.push(&*student.name),
                // All of this student's rows await review, and the command's last line reports
                // those.
                [] => {}
                [total] if total.is_empty() => blank.push(&*student.name),
                [total] => {
                    if !own.is_empty() && !totals(rows, &own, &own).contains(total) {
                        from_partner.push(&*student.name);
                    }
                    // Canvas takes `EX` for a student who is excused.
                    if total.parse::<f64>().is_err() && !total.eq_ignore_ascii_case("ex") {
                        worded.push(&*student.name);
                    }
                    let [name, id, section] = [&student.name, &student.id, &student.section]
                        .map(|cell| as_text(cell).into());
                    lines.push([name, id, section, total.clone()]);
                }
                _ => torn.push(&*student.name),
            }
        }
        self.out.write(&csv_bytes(lines))?;

        let unused =
            rows.iter().enumerate().filter(|(at, row)| !used.contains(at) && !row.needs_review);
        let unused: Vec<&str> = unused.map(|(_, row)| &*row.team).collect();
        self.note("leaves out these students, who have no submission", &absent);
        self.note("leaves out these students, whose total is blank", &blank);
        self.note("leaves out these students, whose submissions have different totals", &torn);
        self.note("leaves out these teams, whose rows belong to no student's ID", &unused);
        self.note("gives these students a partner's total, and not their own row's", &from_partner);
        self.note("gives these students a total that is no number", &worded);
        Ok(())
    }

    /// The team that the roster gives each student, by the student's ID.
    pub fn teams_by_id(&self) -> HashMap<&str, &str> {
        let students = self.roster.iter().flatten();
        let in_teams = students.filter(|one| !one.team.is_empty() && self.is_canvas_id(&one.id));
        in_teams.map(|student| (&*student.id, &*student.team)).collect()
    }

    /// Where Canvas gets a partner's total for a student, puts that total in the student's own
    /// rows.
    pub fn show_partners_totals(&self, rows: &mut [GradeRow]) {
        let students = self.roster.as_deref().unwrap_or_default();
        let gradebook = rows.to_vec();
        for StudentRows { own, theirs } in self.rows_of(students, &gradebook) {
            if let [_] = totals(&gradebook, &theirs, &own)[..]
                && let Some(&best) = best_rows(&gradebook, &theirs, &own).first()
                && !own.contains(&best)
            {
                for &index in &own {
                    rows[index].total = gradebook[best].total.clone();
                    rows[index].has_partners_total = true;
                }
            }
        }
    }

    fn rows_of(&self, students: &[Enrolment], rows: &[GradeRow]) -> Vec<StudentRows> {
        let mut by_id = HashMap::<&str, Vec<usize>>::new();
        let mut by_team = HashMap::<String, Vec<usize>>::new();
        for (index, row) in rows.iter().enumerate() {
            by_team.entry(row.team.to_lowercase()).or_default().push(index);
            if self.is_canvas_id(&row.student_id) {
                by_id.entry(&row.student_id).or_default().push(index);
            }
        }
        let own_rows = |student: &Enrolment| by_id.get(&*student.id).cloned().unwrap_or_default();
        for student in students {
            by_team.entry(student.team.to_lowercase()).or_default().extend(own_rows(student));
        }
        by_team.remove("");

        let rows_of_one = |student: &Enrolment| {
            let own = own_rows(student);
            let teams = by_team.get(&student.team.to_lowercase()).into_iter().flatten();
            StudentRows { theirs: own.iter().chain(teams).copied().collect(), own }
        };
        students.iter().map(rows_of_one).collect()
    }

    fn note(&self, what: &str, names: &[&str]) {
        if !names.is_empty() {
            (self.out.notify)(&format!("{} {what}:\n{}", self.out, names.join("\n")));
        }
    }

    /// The students who have a Canvas ID in the gradebook. They are used when there is no roster.
    fn uploaders(&self, rows: &[GradeRow]) -> Vec<Enrolment> {
        let mut seen = HashSet::new();
        let is_new = |row: &&GradeRow| {
            self.is_canvas_id(&row.student_id) && seen.insert(row.student_id.clone())
        };
        let student = |row: &GradeRow| Enrolment {
            name: row.student.clone(),
            id: row.student_id.clone(),
            section: String::new(),
            team: String::new(),
        };
        rows.iter().filter(is_new).map(student).collect()
    }
}

/// The rows that decide a student's mark, among those that need no review. Rows that have played or
/// have points are preferred, since a partner may only have written "see my team". After that, the
/// student's `own` rows are preferred to a partner's.
fn best_rows(rows: &[GradeRow], theirs: &[usize], own: &[usize]) -> Vec<usize> {
    let settled = || theirs.iter().copied().filter(|&index| !rows[index].needs_review);
    let rank = |index: usize| {
        let row = &rows[index];
        (!row.has_played && row.total == Total::Points(0.0), !own.contains(&index))
    };
    let best = settled().map(rank).min();
    settled().filter(|&index| Some(rank(index)) == best).collect()
}

/// The distinct totals of the [`best_rows`], as cells.
fn totals(rows: &[GradeRow], theirs: &[usize], own: &[usize]) -> Vec<String> {
    let cell = |index: usize| match &rows[index].total {
        Total::Points(points) => points.to_string(),
        Total::Text(text) => as_text(text).into(),
        Total::Blank => String::new(),
    };
    let totals: IndexSet<String> = best_rows(rows, theirs, own).into_iter().map(cell).collect();
    totals.into_iter().collect()
}
