//! Reads the student, the ID and the attempt from the names that course sites give to uploads.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::files::{digest, digest_of_file};
use crate::program::discovery::{files_in, name_of};
use crate::text::group_by;

/// A course site, or one way of using it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Site {
    Canvas,
    AnonymousCanvas,
    Moodle,
    Blackboard,
    Brightspace,
}

impl Site {
    /// What messages call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Canvas => "Canvas",
            Self::AnonymousCanvas => "Canvas's anonymous grading",
            Self::Moodle => "Moodle",
            Self::Blackboard => "Blackboard",
            Self::Brightspace => "Brightspace",
        }
    }
}

/// The first pattern that matches a name is taken. The groups are the fields of [`SiteName`].
const PATTERNS: [(Site, &str); 8] = [
    (
        Site::Brightspace,
        r"^(?<id>\d+)-\d+ - (?<student>.+?) - (?<month>[A-Z][a-z]{2})\S* (?<day>\d\d?), (?<year>\d{4}) (?<clock>\d{3,4})\s(?<half>[AP])M(?: - (?<own>.+))?$",
    ),
    (
        Site::Blackboard,
        r"^(?<student>.+_.+)_attempt_(?<attempt>\d{4}(?:-\d\d){5})(?:_(?<own>.+)|\.txt)$",
    ),
    (
        Site::Moodle,
        r"^(?<student>.+?)(?:_(?<id>\d+))?_assignsubmission_(?:file|onlinetext)(?:_(?<own>.+)|_?)$",
    ),
    (
        Site::AnonymousCanvas,
        r"^(?<late>LATE_)?(?<student>anon_(?<id>[[:alnum:]]+))_(?:(?<order>\d+)_(?<own>.+)|(?:text|link)\.html)$",
    ),
    (Site::Canvas, r"^(?<student>.+?)_(?<late>LATE_|late_)?(?<id>\d+)_(?:text|link)\.html$"),
    // A group's name may end in a number. We tell it from Canvas's two numbers by its being short.
    (
        Site::Canvas,
        r"^(?<student>.+?_\d{1,3})_(?<id>[1-9]\d{3,})_(?<order>[1-9]\d{3,})_(?<own>.+)$",
    ),
    (
        Site::Canvas,
        r"^(?<student>.*(?i:team|group)_\d+)_(?<id>[1-9]\d*)_(?<order>[1-9]\d*)_(?<own>.+)$",
    ),
    (
        Site::Canvas,
        r"^(?<student>.+?)_(?<late>LATE_|late_)?(?<id>[1-9]\d*)_(?<order>[1-9]\d*)_(?<own>.+)$",
    ),
];

static COMPILED: LazyLock<[(Site, Regex); PATTERNS.len()]> = LazyLock::new(|| {
    PATTERNS.map(|(site, pattern)| (site, Regex::new(pattern).expect("the pattern is valid")))
});

/// A name that a site gave, taken apart.
#[derive(Clone)]
pub struct SiteName {
    pub site: Site,
    pub student: String,
    /// The site's number or user name for the student. It may be empty.
    pub id: String,
    /// The student's group, if the site repeats a group's files for each member.
    pub group: Option<String>,
    pub is_late: bool,
    /// The name that the student gave the file. A text entry, a link and a site's own folder have
    /// none.
    pub own: Option<String>,
    /// Larger for a later attempt. Canvas hands over only the last attempt.
    pub attempt: u64,
    /// Larger for a later upload within an attempt.
    pub order: u64,
}

impl SiteName {
    fn parse(name: &str) -> Option<Self> {
        let (site, parts) =
            COMPILED.iter().find_map(|(site, pattern)| Some((*site, pattern.captures(name)?)))?;
        let part = |group| parts.name(group).map(|part| part.as_str().to_owned());
        Some(Self {
            site,
            student: part("student")?,
            id: part("id").unwrap_or_default(),
            group: None,
            is_late: part("late").is_some(),
            own: part("own"),
            attempt: date_in(&parts).unwrap_or(number(&parts, "attempt")),
            order: number(&parts, "order"),
        })
    }
}

fn number(parts: &Captures, group: &str) -> u64 {
    parts.name(group).and_then(|part| part.as_str().replace('-', "").parse().ok()).unwrap_or(0)
}

/// A date such as `Oct 1, 2026 1159 PM`, as the number 202610012359.
fn date_in(parts: &Captures) -> Option<u64> {
    let month = "JanFebMarAprMayJunJulAugSepOctNovDec".find(parts.name("month")?.as_str())? / 3 + 1;
    let day = number(parts, "year") * 10_000 + month as u64 * 100 + number(parts, "day");
    let afternoon = if &parts["half"] == "P" { 1200 } else { 0 };
    Some(day * 10_000 + number(parts, "clock") % 1200 + afternoon)
}

/// Reads the names of one download's files and folders. `is_player` tells whether one of them is a
/// whole player by itself.
pub fn read_names(paths: &[PathBuf], is_player: impl Fn(&Path) -> bool) -> Vec<Option<SiteName>> {
    let mut names: Vec<_> = paths.iter().map(|path| SiteName::parse(&name_of(path))).collect();
    if !canvas_explains(&of_site(Site::Canvas, &mut names, paths), paths.len(), is_player) {
        for name in &mut names {
            name.take_if(|name| name.site == Site::Canvas);
        }
    }
    remove_shared_title(of_site(Site::Blackboard, &mut names, paths));
    find_groups(of_site(Site::Moodle, &mut names, paths));
    names
}

/// Some of a download's names, each with its file or folder.
type Named<'a> = Vec<(&'a mut SiteName, &'a PathBuf)>;

fn of_site<'a>(site: Site, names: &'a mut [Option<SiteName>], paths: &'a [PathBuf]) -> Named<'a> {
    let named = names.iter_mut().zip(paths).filter_map(|(name, path)| Some((name.as_mut()?, path)));
    named.filter(|(name, _)| name.site == site).collect()
}

/// Whether the names that match Canvas's pattern really come from Canvas. The pattern is only a
/// word and two numbers, which `lab_1_2_owls.zip` has too.
fn canvas_explains(named: &Named, uploads: usize, is_player: impl Fn(&Path) -> bool) -> bool {
    if named.iter().any(|(name, _)| name.is_late || name.own.is_none()) {
        return true;
    }
    let has_one_name = named.windows(2).all(|pair| pair[0].0.student == pair[1].0.student);
    let has_several_players = || named.iter().filter(|(_, path)| is_player(path)).nth(1).is_some();
    2 * named.len() >= uploads && !(has_one_name && has_several_players())
}

/// Removes the assignment's title from Blackboard's names. Blackboard joins the title and the user
/// name with `_`, which either may contain, so the title is taken to be the prefix that all share.
fn remove_shared_title(named: Named) {
    let Some(first) = named.first().map(|(name, _)| name.student.clone()) else { return };
    let is_shared = |title: &&str| named.iter().all(|(name, _)| name.student.starts_with(title));
    let mut titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]).filter(is_shared);
    let takes_group_word = |title: &&str| {
        let last_word = title.rsplit('_').nth(1).unwrap_or_default().to_lowercase();
        title.matches('_').count() > 1 && ["group", "team"].contains(&&*last_word)
    };
    let title = titles.find(|title| !takes_group_word(title)).unwrap_or_default();
    for (name, _) in named {
        name.student.drain(..title.len());
        name.id = name.student.clone();
    }
}

/// Splits Moodle's `Group-Full Name` into the group and the student. Older versions of Moodle give
/// each member of a group the same files under such a name. Either part may contain hyphens, so the
/// group is the longest prefix that a student shares with another who has the same files.
fn find_groups(named: Named) {
    let mut students = group_by(named, |(name, _)| (name.student.clone(), name.id.clone()));
    let student_count = students.len();
    students.retain(|uploads| uploads[0].0.student.contains('-'));
    let contents = |uploads: &Named| {
        let files = uploads.iter().flat_map(|&(_, path)| {
            if path.is_dir() { files_in(path).collect() } else { vec![path.clone()] }
        });
        digest(files.map(|file| digest_of_file(&file).unwrap_or_default()))
    };
    let mut members = Vec::new();
    for mut alike in group_by(students, contents) {
        alike.sort_by_key(|uploads| uploads[0].0.student.clone());
        let names: Vec<String> = alike.iter().map(|uploads| uploads[0].0.student.clone()).collect();
        for (index, uploads) in alike.into_iter().enumerate() {
            let neighbours = [names.get(index.wrapping_sub(1)), names.get(index + 1)];
            let group =
                shared_group(&names[index], &Vec::from_iter(neighbours.into_iter().flatten()));
            members.extend(group.map(|group| (group.to_owned(), uploads)));
        }
    }

    // `Mary-Jane Smith` and `Mary-Ann Jones` may have the same files because one copied, and not
    // because they are in a group called Mary. So a prefix of letters alone counts as a group only
    // if most of the class is in groups.
    let works_in_groups = members.len() > 2 && 2 * members.len() > student_count;
    for (group, uploads) in members {
        if works_in_groups || !group.chars().all(char::is_alphabetic) {
            for (name, _) in uploads {
                name.student.drain(..=group.len());
                name.group = Some(group.clone());
            }
        }
    }
}

/// The longest prefix of `own`, up to a hyphen, that one of the others shares, provided that the
/// rest is a person's name. That rules out `Team-1`, which is how newer versions of Moodle name the
/// folder of a whole group.
fn shared_group<'a>(own: &'a str, others: &[&String]) -> Option<&'a str> {
    let is_full_name = |name: &str| name.contains(' ') && !name.contains(char::is_numeric);
    let is_shared = |hyphen: &usize| others.iter().any(|other| other.starts_with(&own[..=*hyphen]));
    let hyphen = own.rmatch_indices('-').map(|(at, _)| at).find(is_shared)?;
    is_full_name(&own[hyphen + 1..]).then_some(&own[..hyphen])
}
