//! Which of a project's files is the player.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::candidate::Candidate;
use super::{Allowance, entries, files_in, is_zip, name_of};

/// How many zips deep a player is looked for, beyond the submission itself.
const MAX_NESTING: usize = 3;

/// What to look for.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// The name of the player's file, if a rubric gives one.
    pub wanted: Option<&'a str>,
}

/// The player of a project.
pub struct Choice {
    pub file: PathBuf,
    /// How many files have its name, itself included.
    pub namesakes: usize,
    /// Whether it seems able to play, rather than being the only program there.
    pub can_play: bool,
}

impl Search<'_> {
    /// The player under `root`. It fails if two are equally likely.
    pub fn under(self, root: &Path) -> Result<Option<Choice>> {
        self.among(files_in(root), root)
    }

    /// Like [`under`](Self::under), but unpacks any zips there for as long as no player is in sight.
    pub fn unpacking(self, root: &Path, allowance: &mut Allowance) -> Result<Option<Choice>> {
        let mut failure = None;
        for _ in 0..MAX_NESTING {
            if let Some(choice) = self.under(root)?.filter(|choice| choice.can_play) {
                return Ok(Some(choice));
            }
            let is_packed =
                |file: &PathBuf| is_zip(file) && !file.with_extension("unpacked").exists();
            for zip in files_in(root).filter(is_packed).collect::<Vec<_>>() {
                failure = failure.or(allowance.unzip(&zip, &zip.with_extension("unpacked")).err());
            }
        }
        // A broken zip matters only if the player may be in it.
        match (self.under(root)?, failure) {
            (None, Some(why)) => Err(why),
            (choice, _) => Ok(choice),
        }
    }

    /// The player among these files under `root`.
    pub fn among(
        self,
        files: impl Iterator<Item = PathBuf>,
        root: &Path,
    ) -> Result<Option<Choice>> {
        let mut candidates = self.candidates(files, root);
        let imported: HashSet<PathBuf> =
            candidates.iter().flat_map(|one| one.imports.clone()).collect();
        let likelihood = |one: &Candidate| {
            let (depth, is_in_src) = (
                one.path.iter().count(),
                one.path.parent().is_some_and(|folder| folder.ends_with("src")),
            );
            (
                !one.can_play,
                one.is_last_resort,
                one.name_rank.is_none(),
                one.name_rank.is_none() && imported.contains(&one.path),
                depth,
                !is_in_src,
                one.name_rank,
            )
        };
        // Of a file and its numbered copies, the file itself has the shortest name.
        candidates.sort_by_cached_key(|one| (likelihood(one), one.path.as_os_str().len()));
        let Some(best) = candidates.first() else { return Ok(None) };
        let is_namesake = |other: &&Candidate| self.wanted.is_some() || other.stem == best.stem;
        if let Some(rival) = candidates
            .iter()
            .find(|other| likelihood(other) == likelihood(best) && !is_namesake(other))
        {
            let [one, other] = [best, rival].map(|one| name_of(&one.path));
            bail!("it holds several programs, such as {one} and {other}\nname the player's file");
        }
        Ok(Some(Choice {
            file: best.path.clone(),
            namesakes: candidates.iter().filter(is_namesake).count(),
            can_play: best.can_play || self.wanted.is_some(),
        }))
    }

    /// The files that seem able to play, or are named like a player.
    pub fn players(self, files: impl Iterator<Item = PathBuf>, root: &Path) -> Vec<PathBuf> {
        let candidates = self.candidates(files, root).into_iter().filter(|one| !one.is_last_resort);
        candidates
            .filter(|one| one.can_play || one.name_rank.is_some() || self.wanted.is_some())
            .map(|one| one.path)
            .collect()
    }

    fn candidates(self, files: impl Iterator<Item = PathBuf>, root: &Path) -> Vec<Candidate> {
        let candidates = files.filter_map(|file| Candidate::of(&file, root));
        let Some(wanted) = self.wanted.map(Path::new) else { return candidates.collect() };
        let stem = name_of(&wanted.with_extension(""));
        let is_wanted = |one: &Candidate| {
            let has_name = [&one.stem, &name_of(&one.path.with_extension(""))]
                .iter()
                .any(|own| own.eq_ignore_ascii_case(&stem));
            let extensions = [&one.path, wanted]
                .map(|path| path.extension().map(|extension| extension.to_ascii_lowercase()));
            (has_name || one.classes.contains(&stem)) && extensions[0] == extensions[1]
        };
        candidates.filter(is_wanted).collect()
    }
}

/// The folder under `top` that an editor would have open: the one that holds `src`, or else the
/// first on the way to the player that holds anything more.
pub fn project_root(top: &Path, player: &Path) -> PathBuf {
    let folders: Vec<&Path> =
        player.ancestors().skip(1).take_while(|folder| folder.starts_with(top)).collect();
    let above_src = folders.windows(2).find(|pair| pair[0].ends_with("src")).map(|pair| pair[1]);
    let holds_more = |folder: &&Path| {
        entries(folder)
            .is_ok_and(|entries| entries.iter().filter(|entry| !is_zip(entry)).count() > 1)
    };
    above_src
        .or(folders.iter().copied().rfind(holds_more))
        .or(folders.first().copied())
        .unwrap_or(top)
        .into()
}
