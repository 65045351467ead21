//! Decides which of a project's files is the player.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::candidate::{Candidate, NameRank};
use super::{Allowance, entries, files_in, is_archive, is_jar, name_of};

/// How many levels of archives inside a submission are searched for a player.
const MAX_NESTING: usize = 3;

/// A search for the player among a project's files.
#[derive(Clone, Copy)]
pub struct PlayerSearch<'a> {
    /// The name of the player's file, if a rubric gives one.
    pub wanted: Option<&'a str>,
}

/// The player of a project.
pub struct FoundPlayer {
    pub file: PathBuf,
    /// Whether the file seems able to play. If not, it was chosen for want of a better program.
    pub can_play: bool,
    /// Whether other Java classes are as likely. They may be one homework, or several students'.
    pub is_one_of_several: bool,
}

/// The sort key of a candidate: the smallest is the most likely player. Fields are compared in
/// order, and `false` sorts before `true`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    cannot_play: bool,
    is_last_resort: bool,
    /// Beside an executable or a script, a source in C is more likely a part of that.
    must_be_built: bool,
    has_unusual_name: bool,
    /// Whether the file has an unusual name, and shows no sign of being a player.
    is_plain_class: bool,
    /// Whether the file has an unusual name and another candidate imports it.
    is_helper: bool,
    depth: usize,
    is_outside_src: bool,
    name: Option<NameRank>,
}

impl Rank {
    /// Ranks a candidate. `imported` holds every file that any candidate imports.
    fn of(candidate: &Candidate, imported: &HashSet<PathBuf>) -> Self {
        let path = &candidate.path;
        let has_unusual_name = candidate.name_rank.is_none();
        Self {
            cannot_play: !candidate.can_play,
            is_last_resort: candidate.is_last_resort,
            must_be_built: candidate.must_be_built,
            has_unusual_name,
            is_plain_class: has_unusual_name && candidate.must_be_tried,
            is_helper: has_unusual_name && imported.contains(path),
            depth: path.iter().count(),
            is_outside_src: !path.parent().is_some_and(|folder| folder.ends_with("src")),
            name: candidate.name_rank,
        }
    }
}

impl PlayerSearch<'_> {
    /// Takes a player of any name.
    pub const ANY: Self = Self { wanted: None };

    /// Finds the player under `root`. Fails if two files are equally likely.
    pub fn under(self, root: &Path) -> Result<Option<FoundPlayer>> {
        self.among(files_in(root), root)
    }

    /// Like [`under`](Self::under), but unpacks the archives under `root`, one level at a time, until a
    /// file that can play is found.
    pub fn unpacking(self, root: &Path, allowance: &mut Allowance) -> Result<Option<FoundPlayer>> {
        let mut first_error = None;
        for _ in 0..MAX_NESTING {
            if let Some(choice) = self.under(root)?.filter(|choice| choice.can_play) {
                return Ok(Some(choice));
            }
            let is_packed =
                |file: &PathBuf| is_archive(file) && !file.with_extension("unpacked").exists();
            for archive in files_in(root).filter(is_packed).collect::<Vec<_>>() {
                let unpacked = allowance.unpack(&archive, &archive.with_extension("unpacked"));
                if first_error.is_none() {
                    first_error = unpacked.err();
                }
            }
        }

        // A broken archive matters only if the player may be in it.
        match (self.under(root)?, first_error) {
            (None, Some(why)) => Err(why),
            (choice, _) => Ok(choice),
        }
    }

    /// Finds the player among these files under `root`. Fails if two are equally likely.
    pub fn among(
        self,
        files: impl Iterator<Item = PathBuf>,
        root: &Path,
    ) -> Result<Option<FoundPlayer>> {
        let mut candidates = self.candidates(files, root);
        let imported: HashSet<PathBuf> =
            candidates.iter().flat_map(|candidate| candidate.imports.clone()).collect();
        let rank = |candidate: &Candidate| Rank::of(candidate, &imported);

        // Path length breaks ties, so that an original comes before its numbered copies.
        candidates
            .sort_by_cached_key(|candidate| (rank(candidate), candidate.path.as_os_str().len()));
        let Some(best) = candidates.first() else { return Ok(None) };

        let is_namesake = |other: &&Candidate| self.wanted.is_some() || other.stem == best.stem;
        let rival =
            candidates.iter().find(|other| rank(other) == rank(best) && !is_namesake(other));
        // A homework's classes are all tried, so it does not matter which of them stands for it.
        if let Some(rival) = rival.filter(|rival| !(best.must_be_tried && rival.must_be_tried)) {
            let one = name_of(&best.path);
            let other = name_of(&rival.path);
            bail!("it holds several programs, such as {one} and {other}\nname the player's file");
        }
        Ok(Some(FoundPlayer {
            file: best.path.clone(),
            can_play: best.can_play || self.wanted.is_some(),
            is_one_of_several: rival.is_some(),
        }))
    }

    /// The files that seem able to play, or are named like a player.
    pub fn players(self, files: impl Iterator<Item = PathBuf>, root: &Path) -> Vec<PathBuf> {
        let mut players = Vec::new();
        let candidates = self.candidates(files, root);
        let is_alone = candidates.len() == 1;
        for candidate in candidates {
            let is_plausible =
                candidate.can_play || candidate.name_rank.is_some() || self.wanted.is_some();
            // A jar is a last resort beside sources, but by itself it is a team's player.
            let is_lone_jar = is_jar(&candidate.path) && is_alone;
            if is_plausible && (is_lone_jar || !candidate.is_last_resort) {
                players.push(candidate.path);
            }
        }
        players
    }

    /// The files that could be the player. If a name is wanted, only files that match it count.
    fn candidates(self, files: impl Iterator<Item = PathBuf>, root: &Path) -> Vec<Candidate> {
        let candidates = files.filter_map(|file| Candidate::of(&file, root));
        match self.wanted {
            Some(wanted) => {
                candidates.filter(|candidate| has_name(candidate, Path::new(wanted))).collect()
            }
            None => candidates.collect(),
        }
    }
}

/// Whether a candidate has the extension of `wanted`, and either the file or one of its classes has
/// the rest of that name.
fn has_name(candidate: &Candidate, wanted: &Path) -> bool {
    let extension = |path: &Path| path.extension().map(|extension| extension.to_ascii_lowercase());
    let wanted_stem = name_of(&wanted.with_extension(""));
    let full_stem = name_of(&candidate.path.with_extension(""));
    let stem_matches = candidate.stem.eq_ignore_ascii_case(&wanted_stem)
        || full_stem.eq_ignore_ascii_case(&wanted_stem)
        || candidate.classes.contains(&wanted_stem);
    stem_matches && extension(&candidate.path) == extension(wanted)
}

/// The folder under `top` that the player's author would have open in an editor.
///
/// This is the parent of `src`, if the player is under `src`. Otherwise it is the outermost folder
/// above the player that has more than one entry apart from archives, or else the player's own folder.
pub fn project_root(top: &Path, player: &Path) -> PathBuf {
    let innermost_first: Vec<&Path> =
        player.ancestors().skip(1).take_while(|folder| folder.starts_with(top)).collect();
    if let Some(pair) = innermost_first.windows(2).find(|pair| pair[0].ends_with("src")) {
        return pair[1].into();
    }
    for &folder in innermost_first.iter().rev() {
        let contents = entries(folder).unwrap_or_default();
        if contents.iter().filter(|entry| !is_archive(entry)).count() > 1 {
            return folder.into();
        }
    }
    innermost_first.first().copied().unwrap_or(top).into()
}
