//! Finds the uploads in a folder or an archive, and guesses whose they are.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use regex::Regex;

use super::folder_shape::{FolderShape, holds_player};
use super::sites::read_names;
use super::{Owner, Upload, UploadKind, team_in};
use crate::platform::Scratch;
use crate::program::Language;
use crate::program::discovery::{Allowance, PlayerSearch, entries, files_in, is_archive, name_of};
use crate::text::group_by;

/// Matches generic words before `Project1`, such as `my` or `final`, which do not name a team.
static NO_TEAM: LazyLock<Regex> = LazyLock::new(|| {
    let words = "my|our|final|java|team|nim|game|elephants|and|rhinos";
    Regex::new(&format!(r"(?i)^({words}|[a-z]{{2,4}} ?\d{{3,}}|[ _&-])*$"))
        .expect("the pattern is valid")
});

/// Whether a path is to be read as a class or as one submission.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PathMeaning {
    /// The contents decide. It is an error if they could be either.
    Strict,
    /// The contents decide. If they could be either, the path is a class, since a person checks the
    /// list.
    Listed,
    /// The path is one submission, whatever it holds.
    Single,
}

/// The uploads under one path, as we read them.
pub struct Download {
    /// The path that was given, made absolute.
    pub path: PathBuf,
    /// The folder that the uploads' names are relative to.
    pub root: PathBuf,
    pub uploads: Vec<Upload>,
    /// The command's output files, which do not count as uploads even if they are in the same
    /// folder.
    outputs: Vec<PathBuf>,
    _unpacked: Option<Scratch>,
}

impl Download {
    /// Reads `path`, leaving out any of `outputs`.
    pub fn read(
        path: &Path,
        reading: PathMeaning,
        search: PlayerSearch,
        outputs: &[&PathBuf],
    ) -> Result<Self> {
        let typed = path.display();
        let path = dunce::canonicalize(path).with_context(|| format!("cannot read {typed}"))?;
        let mut root = path.clone();
        let mut unpacked = None;
        if is_archive(&path) && reading != PathMeaning::Single {
            let (folder, mut allowance) = (Scratch::folder()?, Allowance::CLASS);
            allowance.unpack(&path, folder.path()).with_context(|| typed.to_string())?;
            root = unpacked.insert(folder).path().into();
        }
        let outputs = outputs.iter().flat_map(dunce::canonicalize).collect();
        let mut download = Self { path, root, uploads: Vec::new(), outputs, _unpacked: unpacked };

        download.uploads = match download.class_folder(reading, search)? {
            Some(folder) => {
                download.root = folder;
                download.uploads_at(&download.entries(&download.root)?, search)
            }
            None => download.uploads_at(&[download.path.clone()], search),
        };
        Ok(download)
    }

    /// The folder whose entries are a class's uploads, or `None` if there is just one submission.
    fn class_folder(&self, reading: PathMeaning, search: PlayerSearch) -> Result<Option<PathBuf>> {
        if reading == PathMeaning::Single || !self.root.is_dir() {
            return Ok(None);
        }
        // A class is often wrapped in a folder or two.
        let mut folder = self.root.clone();
        let mut layout = FolderShape::of(&folder, search);
        let is_plain_folder = self.root == self.path && matches!(layout, FolderShape::Sparse);
        while let (FolderShape::Sparse, [only]) = (&layout, &self.entries(&folder)?[..])
            && only.is_dir()
        {
            folder = only.clone();
            layout = FolderShape::of(&folder, search);
        }
        Ok(match layout {
            FolderShape::Ambiguous(why) if reading == PathMeaning::Strict => bail!(
                "is this one submission or a class? {why}\n\
                 name that file to grade it alone; for a class, write its list with --list --out FILE,\n\
                 and give that as --submissions FILE"
            ),
            FolderShape::Class | FolderShape::Ambiguous(_) => Some(folder),
            _ if is_plain_folder => Some(self.root.clone()),
            _ => None,
        })
    }

    /// The entries of `folder`, except for our output files, their backups, and any folder that
    /// holds an output file and no source code.
    pub(super) fn entries(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let is_ours = |path: &PathBuf, output: &PathBuf| {
            let copies = format!("{}.", output.display());
            let has_source =
                || files_in(path).any(|file| UploadKind::of(&file) == UploadKind::Source);
            path == output
                || (path.to_string_lossy().starts_with(&copies) && !UploadKind::of(path).is_code())
                || (output.parent() == Some(path) && !has_source())
        };
        let mut paths = entries(folder)?;
        paths.retain(|path| !self.outputs.iter().any(|output| is_ours(path, output)));
        Ok(paths)
    }

    /// The name of the upload at `path`.
    pub(super) fn name_of(&self, path: &Path) -> String {
        match path.strip_prefix(&self.root) {
            Ok(within) if path != self.root => {
                Vec::from_iter(within.iter().map(|part| name_of(part.as_ref()))).join("/")
            }
            _ => ".".into(),
        }
    }

    /// Makes an upload of each path, and guesses its owner. The names are read together, since one
    /// name alone may not show which course site gave it.
    pub(super) fn uploads_at(&self, paths: &[PathBuf], search: PlayerSearch) -> Vec<Upload> {
        // A Java file is not counted as a whole player, since one project has several that look
        // like one.
        let is_player = |path: &Path| {
            !Language::of(path).is_some_and(Language::is_java) && holds_player(path, search)
        };
        let uploads = paths.iter().zip(read_names(paths, is_player));
        let uploads = uploads.map(|(path, name)| Upload::new(path, self.name_of(path), name));
        let mut submissions = group_by(uploads, |upload| match &upload.site_name {
            Some(name) => (name.student.clone(), name.id.clone(), None),
            None => (String::new(), String::new(), Some(upload.path.clone())),
        });

        let mut owners = Vec::new();
        for uploads in &mut submissions {
            uploads.sort_by_key(|upload| {
                upload.site_name.as_ref().map(|name| (name.attempt, name.order))
            });
            owners.push(owner_of(uploads));
        }
        tell_apart(&mut owners);
        for (uploads, owner) in submissions.iter_mut().zip(owners) {
            for upload in uploads {
                upload.owner = owner.clone();
            }
        }
        submissions.concat()
    }
}

/// Guesses the owner of one student's uploads, which are sorted earliest first.
fn owner_of(uploads: &[Upload]) -> Owner {
    let first = &uploads[0];
    let site_name = first.site_name.as_ref();
    if site_name.is_none() && first.kind() == UploadKind::Paperwork && !first.is_alone() {
        return Owner::default();
    }
    let named_team = |upload: &Upload| {
        // Some course sites put each archive in a folder that is named after a student.
        let inner = match entries(&upload.path).as_deref() {
            Ok([only]) if is_archive(only) => Upload::new(only, String::new(), None).stem(),
            _ => None,
        };
        let mut teams =
            [inner, upload.stem()].into_iter().flatten().flat_map(|stem| team_in(&stem));
        teams.find(|team| site_name.is_none() || !NO_TEAM.is_match(team))
    };
    let team = site_name
        .and_then(|name| name.group.clone())
        .or_else(|| {
            uploads.iter().rev().filter(|upload| upload.kind().is_code()).find_map(named_team)
        })
        .or_else(|| site_name.map(|name| name.student.clone()))
        .or_else(|| first.stem())
        .filter(|team| !team.trim().is_empty());
    Owner {
        team: team.map_or("unnamed".into(), |team| team.trim().into()),
        student: site_name.map(|name| name.student.clone()).unwrap_or_default(),
        student_id: site_name.map(|name| name.id.clone()).unwrap_or_default(),
    }
}

/// Renames teams that only happen to share a name. Students who name the same team keep it.
fn tell_apart(owners: &mut [Owner]) {
    let mut taken: HashSet<String> = owners.iter().map(|owner| owner.team.to_lowercase()).collect();
    let named = owners.iter_mut().filter(|owner| !owner.team.is_empty());
    for mut namesakes in group_by(named, |owner| owner.team.to_lowercase()) {
        if namesakes.len() == 1 {
            continue;
        }
        for owner in namesakes.iter_mut().filter(|owner| owner.team == owner.student) {
            owner.team = format!("{}_{}", owner.student, owner.student_id);
        }
        let mut number = 1;
        for owner in namesakes.into_iter().filter(|owner| owner.student.is_empty()).skip(1) {
            let team = owner.team.clone();
            while !taken.insert(owner.team.to_lowercase()) {
                number += 1;
                owner.team = format!("{team} ({number})");
            }
        }
    }
}
