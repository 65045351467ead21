//! Teams' names, from the names that a course site gives their files.

use std::path::Path;

use crate::program::discovery::{is_archive, name_of, without_copy_number};

/// What a submission's name says.
pub struct Team {
    pub name: String,
    /// Who uploaded it, if a course site says so.
    pub student: Option<String>,
    pub is_late: bool,
}

impl Team {
    /// Reads `student_LATE_123_456_<team>Project1-1.zip`, where all but the team is optional.
    pub fn of(path: &Path) -> Self {
        let whole = if path.is_dir() { name_of(path) } else { name_of(&path.with_extension("")) };
        let words: Vec<&str> = whole.split('_').collect();
        let (student, uploaded) = split_at_numbers(&words);
        let uploaded = uploaded.join("_");
        let original = without_copy_number(&uploaded);
        let team = match before_project(original) {
            Some(team) => team,
            // Without other signs of a course site, `team-2` is a name and not a second try.
            None if student.is_empty() => &uploaded,
            // A bare file is called what the assignment asks for, and says nothing of its team.
            None if !path.is_dir() && !is_archive(path) => "",
            None => original,
        };
        let names = [team, student.first().copied().unwrap_or(&whole)];
        let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or("unnamed");
        let is_late = student.contains(&"LATE");
        let student = student.split(|word| *word == "LATE").next().map(|words| words.join("_"));
        Self { name: name.trim().into(), student: student.filter(|name| !name.is_empty()), is_late }
    }
}

/// The words before and after the two numbers that a course site adds. Without those, all are after.
fn split_at_numbers<'a>(words: &'a [&'a str]) -> (&'a [&'a str], &'a [&'a str]) {
    let mut places = 1..words.len().saturating_sub(2);
    match places.find(|&at| is_number(words[at]) && is_number(words[at + 1])) {
        Some(at) => (&words[..at], &words[at + 2..]),
        None => (&[], words),
    }
}

/// What comes before a closing `Project1`, if there is one.
fn before_project(name: &str) -> Option<&str> {
    const GAPS: [char; 3] = [' ', '_', '-'];
    let (team, project) = name.split_at(name.to_ascii_lowercase().rfind("project")?);
    let number = project["project".len()..].trim_start_matches(GAPS);
    is_number(number).then(|| team.trim_end_matches(GAPS))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn teams_are_read_from_the_names_that_course_sites_give() {
        for (file, team, is_late) in [
            ("owlsProject1.zip", "owls", false),
            ("name_LATE_123_456_owlsProject1-1.zip", "owls", true),
            ("two_words_123_456_night_owls_project1 (2).ZIP", "night_owls", false),
            ("name_123_456_Project1.zip", "name", false),
            ("name_123_456_ElephantsAndRhinosPlayer-1.java", "name", false),
            ("name_123_456_report.pdf", "name", false),
            ("team-2.zip", "team-2", false),
            ("team-2Project1.zip", "team-2", false),
            ("Project1.zip", "Project1", false),
        ] {
            let found = Team::of(Path::new(file));
            assert_eq!((&*found.name, found.is_late), (team, is_late), "{file}");
        }
    }
}
