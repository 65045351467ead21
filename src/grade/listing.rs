//! What a class's submissions hold, found without running any.

use anyhow::Result;
use rayon::prelude::*;

use super::staging::Staged;
use super::{Class, Submission};
use crate::grouping::group_by;
use crate::program::discovery::{Search, name_of};
use crate::text::first_few;

/// How many other teams a note on identical files names.
const NAMED: usize = 5;

/// The player of a submission.
pub struct Listed {
    /// Its path within the submission, or why there is none.
    pub player: Result<String, String>,
    /// Of the player's own sources.
    digest: Option<String>,
}

/// Finds each submission's player, and adds a note to those whose player files are another team's.
pub fn list(class: &mut Class, search: Search) -> Result<Vec<Listed>> {
    let look = |submission: &Submission| {
        let Staged { source, place, scratch: _kept, .. } = Staged::of(submission, search)?;
        let digest = source.as_ref().ok().and_then(|source| source.digest());
        let player = source.map(|source| place.unwrap_or_else(|| name_of(&source.files[0])));
        Ok(Listed { player, digest })
    };
    let listed: Vec<Listed> = class.submissions.par_iter().map(look).collect::<Result<_>>()?;
    let playing = (0..listed.len()).filter(|&index| listed[index].digest.is_some());
    for alike in group_by(playing, |&index| &listed[index].digest) {
        let mut teams: Vec<String> =
            alike.iter().map(|&index| class.submissions[index].team.clone()).collect();
        teams.dedup();
        for index in alike.into_iter().filter(|_| teams.len() > 1) {
            let submission = &mut class.submissions[index];
            let others: Vec<&String> =
                teams.iter().filter(|team| **team != submission.team).collect();
            let others = first_few(others.into_iter().cloned(), NAMED).replace('\n', ", ");
            submission.notes.push(format!("the same player files as {others}"));
        }
    }
    Ok(listed)
}
