//! What a course site says in the name of a file or folder.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use crate::program::discovery::{is_zip, name_of, without_copy_number};

/// Canvas, Moodle and Blackboard, in that order.
static SITES: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        r"^(?<name>.+?)_(?<late>(?:LATE|late)_)?(?<id>\d+)_(?:(?<order>\d+)_(?<own>.+)|(?:text|link)\.html)$",
        r"^(?<name>.+?)_(?<id>\d+)_assignsubmission_(?:file|onlinetext)(?:_(?<own>.+)|_?)$",
        r"^(?<titled>.+_.+)_attempt_(?<attempt>\d{4}(?:-\d\d){5})(?:_(?<own>.+)|\.txt)$",
    ]
    .map(regex)
});
static TEAM: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i)^(.*?)[ _-]*project[ _-]*\d+$"));
/// Words that any student might put before `Project1`.
static NO_TEAM: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?i)^(my|our|final|java|team|nim|game|elephants|and|rhinos|[a-z]{2,4} ?\d{3,}|[ _&-])*$",
    )
});

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// Someone who handed something in.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Student {
    pub name: String,
    /// The course site's number or user name for them.
    pub id: String,
}

/// One file or folder of a download.
#[derive(Clone)]
pub struct Upload {
    pub path: PathBuf,
    /// Who uploaded it, if a course site says so.
    pub student: Option<Student>,
    pub is_late: bool,
    /// What its author called it. A text entry, a link and a site's own folder have no such name.
    pub own_name: Option<String>,
    /// When it was handed in, if the site says so. Canvas hands over only the last attempt.
    pub attempt: u64,
    /// Larger for a later upload.
    pub order: u64,
}

impl Upload {
    /// Reads the names of these files and folders, which are from one download.
    pub fn all(paths: &[PathBuf]) -> Vec<Self> {
        let titled: Vec<String> = paths
            .iter()
            .filter_map(|path| Some(SITES[2].captures(&name_of(path))?["titled"].to_owned()))
            .collect();
        let title = shared_title(&titled);
        paths.iter().map(|path| Self::titled(path, title)).collect()
    }

    /// Reads one name.
    pub fn of(path: &Path) -> Self {
        Self::all(&[path.into()]).remove(0)
    }

    fn titled(path: &Path, title: &str) -> Self {
        let (whole, path) = (name_of(path), path.to_owned());
        let Some(parts) = SITES.iter().rev().find_map(|site| site.captures(&whole)) else {
            return Self {
                path,
                student: None,
                is_late: false,
                own_name: Some(whole),
                attempt: 0,
                order: 0,
            };
        };
        let part = |name| parts.name(name).map(|part| part.as_str());
        let number =
            |name| part(name).and_then(|text| text.replace('-', "").parse().ok()).unwrap_or(0);
        let user = part("titled").map(|titled| &titled[title.len()..]);
        let [name, id] =
            ["name", "id"].map(|name| part(name).or(user).unwrap_or_default().to_owned());
        Self {
            path,
            student: Some(Student { name, id }),
            is_late: part("late").is_some(),
            own_name: part("own").map(String::from),
            attempt: number("attempt"),
            order: number("order"),
        }
    }

    /// Its own name, without the `-1` that a course site adds when a name is used again.
    pub fn original_name(&self) -> Option<String> {
        let name = self.own_name.as_deref()?;
        let (mut stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        while self.student.is_some() && without_copy_number(stem) != stem {
            stem = without_copy_number(stem);
        }
        Some([stem, extension].concat())
    }

    /// Whether it is a folder or a zip, and not a loose file.
    pub fn is_bundle(&self) -> bool {
        self.path.is_dir() || is_zip(&self.path)
    }

    /// Its own name without an extension.
    pub fn stem(&self) -> Option<String> {
        let name = self.own_name.as_deref()?;
        Some(if self.path.is_dir() {
            name.into()
        } else {
            name_of(&Path::new(name).with_extension(""))
        })
    }

    /// The team that it is named after, as in `owlsProject1-1.zip`.
    pub fn team(&self) -> Option<String> {
        let team = TEAM.captures(without_copy_number(&self.stem()?))?[1].trim().to_owned();
        (!(team.is_empty() || self.student.is_some() && NO_TEAM.is_match(&team))).then_some(team)
    }
}

/// Blackboard joins a title and a user with `_`, and both may hold one. The title is what all share.
fn shared_title(names: &[String]) -> &str {
    let Some(first) = names.first() else { return "" };
    let mut titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    titles.find(|title| names.iter().all(|name| name.starts_with(title))).unwrap_or("")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_that_course_sites_give_are_taken_apart() {
        let cases = [
            ("owlsProject1.zip", "- - owlsProject1.zip owls"),
            ("name_LATE_123_456_owlsProject1-1.zip", "name 123 owlsProject1.zip owls late"),
            (
                "a_b_123_456_night_owls_project1 (2).ZIP",
                "a_b 123 night_owls_project1.ZIP night_owls",
            ),
            ("name_123_456_NimProject1.zip", "name 123 NimProject1.zip -"),
            ("name_123_456_CS101Project1.zip", "name 123 CS101Project1.zip -"),
            ("name_123_456_Player-1-2.java", "name 123 Player.java -"),
            ("name_LATE_123_link.html", "name 123 - - late"),
            ("Full Name_123_assignsubmission_file", "Full Name 123 - -"),
            ("Full Name_123_assignsubmission_file_bot.py", "Full Name 123 bot.py -"),
            ("Lab_1_a_user_attempt_2026-01-02-03-04-05_bot.py", "a_user a_user bot.py -"),
            ("Lab_1_other_attempt_2026-01-02-03-04-05.txt", "other other - -"),
            ("team-2.zip", "- - team-2.zip -"),
            ("team-2Project1.zip", "- - team-2Project1.zip team-2"),
        ];
        for (upload, (_, expected)) in
            Upload::all(&cases.map(|(name, _)| name.into())).iter().zip(cases)
        {
            let (name, id) = upload.student.clone().map(|one| (one.name, one.id)).unzip();
            let parts = [name, id, upload.original_name(), upload.team()];
            let late = if upload.is_late { " late" } else { "" };
            assert_eq!(parts.map(|part| part.unwrap_or("-".into())).join(" ") + late, expected);
        }
    }
}
