//! Chooses the rows that a report shows from several results files. No game is counted twice, and
//! files that contradict each other are an error.

use std::collections::{HashMap, HashSet, VecDeque};

use anyhow::{Result, bail, ensure};

use crate::results::comparison::Comparison;
use crate::results::released::could_be_unmarked_class;
use crate::results::stats::{Role, Tally};
use crate::results::{Fingerprint, MatchupResult, PlayerId, ResultsFile, Setting, in_play_order};
use crate::text::group_by;

/// What a report shows of some results files.
pub struct Selection {
    /// The new player's row and the old one's, for each comparison.
    comparisons: Vec<[MatchupResult; 2]>,
    /// The rows that are no part of a comparison.
    pub matchups: Vec<MatchupResult>,
}

/// One run of a matchup (one row) or of a comparison (the new player's row, then the old player's).
struct SavedRun<'a> {
    /// The name of the file that holds the rows.
    file: &'a str,
    rows: Vec<MatchupResult>,
}

/// What two runs have in common if they repeat the same matchup or comparison.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    setting: Setting,
    players: Vec<[PlayerId; 2]>,
    /// A comparison is shown both with and without adjudication, but a league has room for only
    /// one row for each matchup.
    is_adjudicated_comparison: bool,
}

impl SavedRun<'_> {
    fn identity(&self) -> Identity {
        Identity {
            setting: self.rows[0].setting.clone(),
            players: self.rows.iter().map(|row| row.players.clone()).collect(),
            is_adjudicated_comparison: self.rows.len() == 2 && self.rows[0].adjudicated,
        }
    }
}

impl Selection {
    /// Keeps the longest run of each matchup and comparison.
    pub fn of(files: &[ResultsFile]) -> Result<Self> {
        let mut runs = Vec::new();
        for file in files {
            runs.extend(runs_in(file)?);
        }
        check_fingerprints(&runs)?;
        disambiguate_labels(&mut runs);

        let mut comparisons = Vec::new();
        let mut matchups = Vec::new();
        for repeats in group_by(runs, SavedRun::identity) {
            let rows = longest(repeats)?;
            match <[MatchupResult; 2]>::try_from(rows) {
                Ok(comparison) => comparisons.push(comparison),
                Err(single_row) => matchups.extend(single_row),
            }
        }
        Ok(Self { comparisons, matchups: in_play_order(matchups) })
    }

    /// The comparisons, in groups that differ only in their sizes, densities and opponents.
    pub fn comparisons(&self) -> Vec<Vec<Comparison<'_>>> {
        let all = self.comparisons.iter().map(|[new, old]| Comparison { new, old });
        group_by(all, |&Comparison { new, old }| {
            let Setting { game, deal, seed, .. } = &new.setting;
            let players = [&new.players[Role::Player], &old.players[Role::Player]];
            (game, deal, seed, players, new.adjudicated, new.sprt.is_some())
        })
    }
}

/// Splits a file into runs. A row that names a baseline forms a comparison with the baseline's row,
/// and every other row is a matchup of its own.
fn runs_in(file: &ResultsFile) -> Result<Vec<SavedRun<'_>>> {
    // The two rows of a comparison cover the same games, and are adjudicated alike.
    let extent = |row: &MatchupResult| (row.first_pair, row.games(), row.adjudicated);
    let mut candidates = HashMap::<_, VecDeque<usize>>::new();
    for (index, row) in file.rows.iter().enumerate() {
        if row.baseline.is_none() {
            candidates.entry((row.key(), extent(row))).or_default().push_back(index);
        }
    }

    let mut runs = Vec::new();
    let mut used_as_baseline = HashSet::new();
    for new in &file.rows {
        let Some(key) = new.baseline_key() else { continue };
        let Some(index) = candidates.get_mut(&(key, extent(new))).and_then(VecDeque::pop_front)
        else {
            let (_, [old, _]) = key;
            bail!(
                "the row of {old}, which {} is compared with, is missing from {}",
                new.player(),
                file.name
            );
        };
        used_as_baseline.insert(index);
        runs.push(SavedRun { file: &file.name, rows: vec![new.clone(), file.rows[index].clone()] });
    }

    let could_be_class = could_be_unmarked_class(file);
    for (index, row) in file.rows.iter().enumerate() {
        if row.baseline.is_none() && !used_as_baseline.contains(&index) {
            let mut row = row.clone();
            row.is_of_class |= could_be_class;
            runs.push(SavedRun { file: &file.name, rows: vec![row] });
        }
    }
    Ok(runs)
}

/// Fails if one name stands for two programs in one setting.
fn check_fingerprints(runs: &[SavedRun]) -> Result<()> {
    let mut known = HashMap::<(&Setting, &PlayerId), Vec<(&str, &Fingerprint)>>::new();
    for SavedRun { file, rows } in runs {
        for row in rows.iter().filter(|row| !row.withdrawn) {
            for (player, fingerprint) in row.players.iter().zip(&row.fingerprints) {
                let seen = known.entry((&row.setting, player)).or_default();
                if let Some((other, _)) =
                    seen.iter().find(|(_, earlier)| earlier.contradicts(fingerprint))
                {
                    bail!(
                        "{other} and {file} disagree on who {} is: it had the same sources in \
                         both, but moved differently, or had other data files\n\
                         report them one at a time, or give each version a label of its own",
                        player.label
                    );
                }
                if seen.iter().all(|(_, earlier)| *earlier != fingerprint) {
                    seen.push((file, fingerprint));
                }
            }
        }
    }
    Ok(())
}

/// Renames different players that share a label. Each is named by its spec instead, except that a
/// team of a class gets its label and digest, because its spec would reveal the name of its upload.
fn disambiguate_labels(runs: &mut [SavedRun]) {
    let players: HashSet<&PlayerId> =
        runs.iter().flat_map(|run| &run.rows).flat_map(|row| &row.players).collect();
    let mut seen = HashSet::new();
    let mut shared = HashSet::new();
    for player in players {
        let is_new_label = seen.insert(&player.label);
        if !is_new_label {
            shared.insert(player.label.clone());
        }
    }

    for SavedRun { rows, .. } in runs {
        for row in rows.iter_mut() {
            for player in row.players.iter_mut().filter(|player| shared.contains(&player.label)) {
                player.label = match &player.digest {
                    Some(digest) if row.is_of_class => format!("{}#{digest}", player.label).into(),
                    _ => player.spec().into(),
                };
            }
        }
        // The new player's row of a comparison also holds the old player's label.
        if let [new, old] = &mut rows[..]
            && let Some(baseline) = &mut new.baseline
        {
            baseline.label = old.player().into();
        }
    }
}

/// Returns the rows of the longest of several runs of one matchup or comparison. Fails unless each
/// of the other runs could be the beginning of the longest.
fn longest(mut runs: Vec<SavedRun>) -> Result<Vec<MatchupResult>> {
    // `max_by_key` returns the last of equal items, so reversing makes the first file win a tie.
    let best = (0..runs.len()).rev().max_by_key(|&index| preference(&runs[index].rows[0]));
    let mut best = runs.remove(best.expect("a group has a member"));

    for SavedRun { file, rows } in &runs {
        for (row, kept) in rows.iter().zip(&mut best.rows) {
            let (player, opponent) = (row.player(), row.opponent());
            ensure!(
                row.first_pair == kept.first_pair,
                "there are several shards of {player} against {opponent}\n\
                 join them first, with `gauntlet merge`"
            );
            ensure!(
                row.withdrawn || is_part_of(row, kept),
                "{} and {file} disagree on {player} against {opponent}: it won {} of {} games in \
                 one, and {} of {} in the other, with the same deals and dice\n\
                 a player has changed or has randomness of its own, or the options differed: \
                 report them one at a time",
                best.file,
                kept.wins(),
                kept.games(),
                row.wins(),
                row.games()
            );

            kept.is_of_class |= row.is_of_class;
            if kept.adjudicated {
                kept.hidden_forfeits =
                    Role::BOTH.map(|role| kept.hidden_forfeits[role].or(row.hidden_forfeits[role]));
            }
        }
    }
    Ok(best.rows)
}

/// Whether the counts of `part` could be those of the first games of `whole`.
fn is_part_of(part: &MatchupResult, whole: &MatchupResult) -> bool {
    if (part.games(), part.adjudicated) == (whole.games(), whole.adjudicated) {
        return part.tally == whole.tally;
    }

    // No count can fall as games are added, from either player's point of view.
    let counts = |tally: Tally| {
        [tally.pairs_won, tally.pairs_split(), tally.wins_as_left, tally.wins_as_right]
    };
    Role::BOTH.into_iter().all(|role| {
        let part = counts(part.tally.seen_by(role));
        let whole = counts(whole.tally.seen_by(role));
        part.into_iter().zip(whole).all(|(part, whole)| part <= whole)
    })
}

/// Keeps only one row where both A against B and B against A are present, since the two were played
/// on the same deals.
pub fn one_way<'a>(rows: &[&'a MatchupResult]) -> Vec<&'a MatchupResult> {
    let unordered = |row: &&'a MatchupResult| {
        (row.player().min(row.opponent()), row.player().max(row.opponent()))
    };
    let best =
        |rows: Vec<&'a MatchupResult>| rows.into_iter().rev().max_by_key(|row| preference(row));
    group_by(rows.iter().copied(), unordered).into_iter().filter_map(best).collect()
}

/// Decides which of two runs of one matchup is shown: the greater. Earlier fields matter more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Preference {
    is_not_withdrawn: bool,
    pairs: u64,
    is_played_out: bool,
}

fn preference(row: &MatchupResult) -> Preference {
    Preference {
        is_not_withdrawn: !row.withdrawn,
        pairs: row.tally.pairs,
        is_played_out: !row.adjudicated,
    }
}
