//! A class as the players of a tournament.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::preparer::{Preparer, Secrets};
use super::staging::Staged;
use super::{Class, Confinement, GradedGames, Submission};
use crate::Game;
use crate::files::Notify;
use crate::program::TimeLimits;
use crate::program::discovery::Search;
use crate::run::{DealOptions, Finder, Player};
use crate::strategies::Roster;

/// A team plays this many games against `random` before it is let in, within this much CPU time.
const TRIAL: (u64, Duration) = (8, Duration::from_secs(3));
const ANY_PLAYER: Search = Search { wanted: None };

/// The teams that can play.
pub struct League {
    pub labels: Vec<String>,
    /// Knows each of them by its label.
    pub finder: Finder,
    /// Their files, which must outlast their games.
    pub copies: Vec<Staged>,
}

impl League {
    /// Prepares the class at `path`. Each team that is left out gets a note.
    pub fn prepare<G: Game>(
        roster: &Roster<G>,
        path: &Path,
        (confinement, secrets): (&Confinement, &Secrets),
        limits: TimeLimits,
        notify: Notify,
    ) -> Result<Self> {
        let class = Class::find(path, ANY_PLAYER, &[])?;
        let preparer = Preparer::new(confinement, secrets, limits)?;
        class.left_out.iter().for_each(|note| notify(note));
        let trial = GradedGames {
            dealt: DealOptions::default().single()?,
            opponent: Finder::default().find(roster, "random")?,
            games: TRIAL.0,
            adjudicate: false,
            budget: TRIAL.1,
        };
        let enter = |(submission, label): (&Submission, String)| {
            let staged = Staged::of(submission, ANY_PLAYER)?;
            let (file, digest) = (submission.file_name(), staged.digest());
            let player = match preparer.prepare(&staged, G::NAME)? {
                Ok(program) => {
                    let player = Player::of_submission(&label, &file, program, Some(digest));
                    trial.play(&player, TRIAL.0, 1)?.unfitness().map_or(Ok(player), Err)
                }
                Err(why) => Err(why),
            };
            Ok((label, player, staged))
        };
        let teams = class.submissions.par_iter().zip(labels(&class.submissions));
        let teams: Vec<_> = teams.map(enter).collect::<Result<_>>()?;
        let mut league =
            Self { labels: Vec::new(), finder: Finder::new(limits), copies: Vec::new() };
        for (label, player, staged) in teams {
            match player {
                Ok(player) => {
                    league.labels.push(league.finder.remember(player));
                    league.copies.push(staged);
                }
                Err(why) => notify(&format!(
                    "{label} is left out: {}",
                    why.lines().take(2).collect::<Vec<_>>().join(": ")
                )),
            }
        }
        ensure!(!league.labels.is_empty(), "no team in {} can play {}", path.display(), G::NAME);
        Ok(league)
    }
}

/// Each team's name, with a number after it for a further submission.
fn labels(submissions: &[Submission]) -> Vec<String> {
    let mut seen = HashMap::new();
    let label = |Submission { team, .. }: &Submission| match *seen
        .entry(team.clone())
        .and_modify(|count| *count += 1)
        .or_insert(1)
    {
        1 => team.clone(),
        count => format!("{team} ({count})"),
    };
    submissions.iter().map(label).collect()
}
