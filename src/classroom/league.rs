//! A class as the players of a tournament.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::intake::{Class, Download, PathMeaning};
use super::marking::{Confinement, GradedGames, Preparer, Secrets, Staged, in_one_line, stage_all};
use crate::Game;
use crate::files::Notify;
use crate::program::TimeLimits;
use crate::program::discovery::PlayerSearch;
use crate::strategies::Roster;
use crate::tournament::{DealOptions, Finder, Player};

/// The number of games that a team must first play against `random`, and its CPU time for them.
const TRIAL: (u64, Duration) = (8, Duration::from_secs(3));

/// The teams that can play.
pub struct League {
    pub labels: Vec<String>,
    /// Finds each team's player by its label.
    pub finder: Finder,
    /// The teams' private copies, which must not be dropped until the games are over.
    pub copies: Vec<Staged>,
}

impl League {
    /// Prepares the class at `path`, with the corrections in `list` if there is one. The user is
    /// told of each team that is left out.
    pub fn prepare<G: Game>(
        roster: &Roster<G>,
        (path, list): (&Path, Option<&Path>),
        (confinement, secrets): (&Confinement, &Secrets),
        limits: TimeLimits,
        notify: Notify,
    ) -> Result<Self> {
        let reading = if list.is_some() { PathMeaning::Listed } else { PathMeaning::Strict };
        let download = Download::read(path, reading, PlayerSearch::ANY, &[])?;
        let class = Class::of(download, list, PlayerSearch::ANY, notify)?;
        let preparer = Preparer::new(confinement, secrets, limits)?;
        let trial = GradedGames {
            dealt: DealOptions::default().single()?,
            opponent: Finder::default().find(roster, "random")?,
            games: TRIAL.0,
            adjudicate: false,
            budget: TRIAL.1,
        };

        let mut entrants = Vec::new();
        let (mut groups, mut counts) = (HashSet::new(), HashMap::new());
        let staged = stage_all(&class.submissions, PlayerSearch::ANY)?;
        for (submission, staged) in class.submissions.iter().zip(staged) {
            let team = &submission.owner.team;
            if submission.is_shared_by_group() && !groups.insert(team) {
                continue;
            }
            let count = counts.entry(team).and_modify(|count| *count += 1).or_insert(1);
            let label = if *count == 1 { team.clone() } else { format!("{team} ({count})") };
            entrants.push((label, &submission.name, staged));
        }

        let try_out = |(label, file, staged): (String, &String, Staged)| {
            let player = match preparer.prepare(&staged, G::NAME)? {
                Ok(program) => {
                    let program = program.with_arguments(&staged.arguments(&[]));
                    let digest = Some(staged.digest.clone());
                    let player = Player::of_submission(&label, file, program, digest);
                    trial.play(&player, TRIAL.0, 1, None)?.unfitness().map_or(Ok(player), Err)
                }
                Err(why) => Err(why),
            };
            Ok((label, player, staged))
        };
        let teams: Vec<_> = entrants.into_par_iter().map(try_out).collect::<Result<_>>()?;
        let mut league = Self {
            labels: Vec::new(),
            finder: Finder::new(limits).notifying(notify),
            copies: Vec::new(),
        };
        for (label, player, staged) in teams {
            match player {
                Ok(player) => {
                    league.labels.push(league.finder.remember(player));
                    league.copies.push(staged);
                }
                Err(why) => notify(&format!("{label} is left out: {}", in_one_line(&why))),
            }
        }
        ensure!(!league.labels.is_empty(), "no team in {} can play {}", path.display(), G::NAME);
        Ok(league)
    }
}
