//! The students of a course, as Canvas exports them.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::classroom::intake::plain_id;
use crate::files::{Table, read_text};

/// One student's row.
pub struct Enrolment {
    pub name: String,
    pub id: String,
    pub section: String,
    /// The student's team, from a column that the instructor may add. It is empty if they work
    /// alone.
    pub team: String,
}

/// Reads the rows that have an ID.
pub fn read(path: &Path) -> Result<Vec<Enrolment>> {
    parse(&read_text(path)?).with_context(|| format!("the roster {}", path.display()))
}

fn parse(text: &str) -> Result<Vec<Enrolment>> {
    let table = Table::with_column(text, "id")
        .context("there is no `ID` column\nexport it from Canvas's Grades page")?;
    let has_split_names = !table.has("student") && table.has("lastname");
    table.require(if has_split_names { "lastname" } else { "student" })?;
    for column in ["id", "section", "team"].into_iter().filter(|column| table.has(column)) {
        table.require(column)?;
    }
    let (mut students, mut ids) = (Vec::new(), HashSet::new());
    for row in table.records() {
        let [id, section, team] = ["id", "section", "team"].map(|column| row.get(column));
        let parts = if has_split_names { &["lastname", "firstname"][..] } else { &["student"] };
        let parts = parts.iter().map(|column| row.get(column)).filter(|part| !part.is_empty());
        let name = Vec::from_iter(parts).join(", ");
        let line = row.line;
        // Canvas puts its posting policy and the points under the header.
        if id.is_empty() && (name.is_empty() || name.eq_ignore_ascii_case("points possible")) {
            continue;
        }
        ensure!(!id.is_empty(), "line {line}: {name} has no ID");
        ensure!(
            !row.overflows(),
            "line {line}: this row has more cells than the header\nquote a name that holds a comma"
        );
        let id = plain_id(id);
        ensure!(
            is_number(&id),
            "line {line}: {id} is not an ID of Canvas's, which is a number\nuse its own export, from the Grades page"
        );
        ensure!(ids.insert(id.clone()), "line {line}: the ID {id} is there twice");
        students.push(Enrolment { name, id, section: section.into(), team: team.into() });
    }
    ensure!(!students.is_empty(), "it lists no students");
    Ok(students)
}

/// Whether an ID has the form of Canvas's.
pub fn is_number(id: &str) -> bool {
    id.parse::<u64>().is_ok()
}
