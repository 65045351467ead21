//! The students of a course, as Canvas exports them.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::files::{Table, read_text};
use crate::numbers::formatted_number;

/// One student's row.
pub struct Enrolment {
    pub name: String,
    pub id: String,
    pub section: String,
    /// From a column that the instructor may add. It is empty for a student who works alone.
    pub team: String,
}

/// Reads the rows that have an ID.
pub fn read(path: &Path) -> Result<Vec<Enrolment>> {
    parse(&read_text(path)?).with_context(|| format!("the roster {}", path.display()))
}

fn parse(text: &str) -> Result<Vec<Enrolment>> {
    let table = Table::with_column(text, "id")
        .context("there is no `ID` column\nexport it from Canvas's Grades page")?;
    ["student", "id"].iter().try_for_each(|column| table.require(column))?;
    ["section", "team"]
        .iter()
        .filter(|column| table.has(column))
        .try_for_each(|column| table.require(column))?;
    let (mut students, mut ids) = (Vec::new(), HashSet::new());
    for row in table.records() {
        let [name, id, section, team] =
            ["student", "id", "section", "team"].map(|column| row.get(column));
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
        ensure!(ids.insert(id.clone()), "line {line}: the ID {id} is there twice");
        students.push(Enrolment {
            name: name.into(),
            id,
            section: section.into(),
            team: team.into(),
        });
    }
    ensure!(!students.is_empty(), "it lists no students");
    Ok(students)
}

/// An ID without the formatting that a spreadsheet gives a number.
pub fn plain_id(id: &str) -> String {
    formatted_number(id).map_or(id.into(), |number| number.to_string())
}
