//! The list of submissions as a file, which a person can correct.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexMap;
use unicode_normalization::UnicodeNormalization;

use super::{Download, Owner, Upload, plain_id};
use crate::files::{Notify, Table, TableRow, as_text, csv_bytes, name_as_text, read_text};
use crate::program::discovery::{PlayerSearch, stays_inside};
use crate::text::{did_you_mean, escape_controls, first_few};

const COLUMNS: [&str; 7] = ["upload", "team", "student", "student_id", "late", "player", "notes"];
/// The most uploads that one message lists by name.
const SHOWN: usize = 20;

/// The content of the file. Each upload comes with its submission's player and notes.
pub fn bytes<'a>(rows: impl Iterator<Item = (&'a Upload, String, String)>) -> Vec<u8> {
    let cells = |(upload, player, notes): (&Upload, String, String)| {
        let Owner { team, student, student_id } = &upload.owner;
        let late = if upload.is_late { "yes" } else { "" };
        let names = [&upload.name, team, student, student_id, late, &player];
        let names = names.into_iter().map(|name| name_as_text(name).into_owned());
        names.chain([as_text(&notes).into_owned()]).collect::<Vec<_>>()
    };
    csv_bytes([COLUMNS.map(String::from).into()].into_iter().chain(rows.map(cells)))
}

/// Corrects the download's uploads with the list in `file`. Uploads that the list does not mention
/// are read as usual.
pub fn apply(
    file: &Path,
    download: &mut Download,
    search: PlayerSearch,
    notify: Notify,
) -> Result<()> {
    let own: HashMap<&PathBuf, &Upload> =
        download.uploads.iter().map(|upload| (&upload.path, upload)).collect();
    let usual_reading = |path: &PathBuf| match own.get(path) {
        Some(&upload) => upload.clone(),
        None => download.uploads_at(std::slice::from_ref(path), search).remove(0),
    };
    let mut listed = parse(&read_text(file)?, download, usual_reading)
        .with_context(|| format!("the list {}", file.display()))?;

    // An upload that is not in the list gets the corrected owner of its student's listed uploads.
    let corrected: HashMap<Owner, Owner> = listed
        .values()
        .filter(|upload| upload.site_name.is_some() && !upload.owner.team.is_empty())
        .map(|upload| (student_of(&usual_reading(&upload.path)), upload.owner.clone()))
        .collect();
    let mut added = Vec::new();
    for path in unlisted(download, &listed)? {
        let mut upload = usual_reading(&path);
        if let Some(owner) = corrected.get(&student_of(&upload)) {
            upload.is_corrected = *owner != upload.owner;
            upload.owner = owner.clone();
        }
        added.push(upload);
    }
    added.sort_by_key(|upload| upload.site_name.as_ref().map(|name| (name.attempt, name.order)));

    // If a student has uploaded more code, the player that the list names may be out of date.
    let has_resubmitted: HashSet<&Owner> =
        added.iter().filter(|upload| upload.kind().is_code()).map(|upload| &upload.owner).collect();
    for upload in listed.values_mut().filter(|upload| has_resubmitted.contains(&upload.owner)) {
        upload.player = None;
    }

    let graded = added.iter().filter(|upload| !upload.owner.team.is_empty());
    let names: Vec<String> = graded.map(|upload| upload.name.clone()).collect();
    if !names.is_empty() {
        let names = first_few(names.into_iter(), SHOWN);
        notify(&format!(
            "{} lacks these uploads, which are read as usual:\n{names}",
            file.display()
        ));
    }
    download.uploads = listed.into_values().chain(added).collect();
    Ok(())
}

/// The upload's owner without the team, since the team's name may change with a new upload.
fn student_of(upload: &Upload) -> Owner {
    Owner { team: String::new(), ..upload.owner.clone() }
}

/// The rows of a list, by the paths of their uploads.
fn parse(
    text: &str,
    download: &Download,
    usual_reading: impl Fn(&PathBuf) -> Upload,
) -> Result<IndexMap<PathBuf, Upload>> {
    let table = Table::with_column(text, "upload").context(
        "there is no `upload` column\nwrite a list with --list --out FILE, and edit that",
    )?;
    for column in COLUMNS.iter().filter(|&&column| column == "team" || table.has(column)) {
        table.require(column)?;
    }
    let known: HashMap<&str, &PathBuf> =
        download.uploads.iter().map(|upload| (&*upload.name, &upload.path)).collect();

    let mut listed = IndexMap::new();
    let mut names_by_id = HashMap::new();
    for row in table.records_and_comments() {
        let line = row.line;
        let name: String = row.get("upload").replace('\\', "/").nfc().collect();
        let Some(path) = find(&name, &known, download) else {
            if name.starts_with('#') && row.get("team").is_empty() {
                continue;
            }
            let guess = did_you_mean(&name, known.keys().copied());
            bail!("line {line}: there is no upload '{name}'\n{guess}--list shows them all");
        };
        let upload = corrected(usual_reading(&path), &row, &table);
        let upload = upload.with_context(|| format!("line {line}"))?;
        let Owner { team, student, student_id } = &upload.owner;
        if !team.is_empty() && !student_id.is_empty() {
            let own = if student.is_empty() { team } else { student };
            let (first_line, first) =
                names_by_id.entry(plain_id(student_id)).or_insert((line, own.clone()));
            ensure!(
                first.to_lowercase() == own.to_lowercase(),
                "the ID {student_id} is {first}'s on line {first_line}, and {own}'s on line {line}\n\
                 correct one of them, or one would get the other's mark"
            );
        }
        ensure!(
            listed.insert(path, upload).is_none(),
            "line {line}: {name} has a row already\nfor partners, add a `team` column to --roster"
        );
    }
    Ok(listed)
}

/// The file or folder that a row's `upload` names.
fn find(name: &str, known: &HashMap<&str, &PathBuf>, download: &Download) -> Option<PathBuf> {
    if let Some(&path) = known.get(name) {
        return Some(path.clone());
    }
    if name == "." {
        return Some(download.path.clone());
    }
    let path: PathBuf = download.root.join(name).components().collect();
    if !name.is_empty() && stays_inside(name.as_ref()) && path.exists() {
        return Some(path);
    }
    // A spreadsheet or a person may have changed the case, or trimmed a space.
    let mut alike =
        known.iter().filter(|(own, _)| own.trim().to_lowercase() == name.to_lowercase());
    match (alike.next(), alike.next()) {
        (Some((_, &path)), None) => Some(path.clone()),
        _ => None,
    }
}

/// Applies a row of the list to its upload. A column that the list lacks changes nothing.
fn corrected(mut upload: Upload, row: &TableRow, table: &Table) -> Result<Upload> {
    ensure!(!row.overflows(), "it has more cells than the header\nquote a name that holds a comma");
    let usual = (upload.owner.clone(), upload.is_late);
    let Owner { team, student, student_id } = &mut upload.owner;
    for (column, cell) in [("team", team), ("student", student), ("student_id", student_id)] {
        if table.has(column) {
            *cell = escape_controls(row.get(column));
        }
    }
    if table.has("late") {
        upload.is_late = match &*row.get("late").to_lowercase() {
            "yes" | "y" | "true" | "1" | "x" | "late" => true,
            "" | "no" | "n" | "false" | "0" => false,
            other => bail!("`late` is '{other}'\nwrite yes, or leave it empty"),
        };
    }
    if !row.get("player").is_empty() {
        upload.player = Some(row.get("player").into());
    }
    upload.is_corrected = (upload.owner.clone(), upload.is_late) != usual;
    Ok(upload)
}

/// The files and folders of a download that the list does not cover. Where the list names something
/// inside a folder, the folder's other entries are uploads too.
fn unlisted(download: &Download, listed: &IndexMap<PathBuf, Upload>) -> Result<Vec<PathBuf>> {
    if listed.contains_key(&download.path) {
        return Ok(Vec::new());
    }
    if listed.is_empty() {
        return Ok(download.uploads.iter().map(|upload| upload.path.clone()).collect());
    }
    let entered: HashSet<&Path> = listed.keys().flat_map(|path| path.ancestors().skip(1)).collect();
    let mut found = Vec::new();
    let mut folders = vec![download.root.clone()];
    while let Some(folder) = folders.pop() {
        for path in download.entries(&folder)? {
            if entered.contains(&*path) {
                folders.push(path);
            } else if !listed.contains_key(&path) {
                found.push(path);
            }
        }
    }
    Ok(found)
}
