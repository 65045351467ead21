//! What results files of earlier releases lack, and how that is made up for.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::{Fingerprint, MatchupResult, PlayerId, ResultsFile};

/// Whether the row has none of the marks of version 3 or later.
fn may_predate_version_3(row: &MatchupResult) -> bool {
    !row.is_versioned && !row.fingerprints.iter().any(Fingerprint::has_replies)
}

/// Sets `move_time` in all the rows if they could have been written by version 1, which did not
/// record move times. Returns whether the rows were changed.
pub fn assume_move_time(rows: &mut [MatchupResult], move_time: Option<Duration>) -> bool {
    let could_be_version_1 =
        |row: &MatchupResult| row.move_time.is_none() && may_predate_version_3(row);
    let is_assumed = move_time.is_some() && rows.iter().all(could_be_version_1);
    if is_assumed {
        for row in rows {
            row.move_time = move_time;
        }
    }
    is_assumed
}

/// Guesses whether a file is a class's league from version 2, which had no `class` column. Such a
/// file has no version and no fingerprints, and has labelled players whose files are neither in the current folder
/// nor beside the results.
pub fn could_be_unmarked_class(file: &ResultsFile) -> bool {
    let folder = Path::new(&file.name).parent().unwrap_or(Path::new(""));
    let is_absent_upload = |player: &PlayerId| {
        let name = player.word.split(':').next().unwrap_or_default();
        player.digest.is_some()
            && player.typed != player.word
            && name != "cmd"
            && !name.contains(['/', '\\'])
            && !Path::new(name).exists()
            && !folder.join(name).exists()
    };
    let players: HashSet<&PlayerId> = file.rows.iter().flat_map(|row| &row.players).collect();
    file.rows.iter().all(may_predate_version_3) && players.into_iter().any(is_absent_upload)
}

/// Replaces digests from version 1 with today's, for players that have not changed. Version 1
/// counted a different set of files as part of a script. `digests_of` gives a player's digest as
/// version 1 would take it now, and then today's.
pub fn update_digests(
    rows: &mut [MatchupResult],
    digests_of: impl Fn(&PlayerId) -> Option<(String, Arc<str>)>,
) {
    let old_rows = rows.iter_mut().filter(|row| may_predate_version_3(row));
    for id in old_rows.flat_map(|row| &mut row.players) {
        if let Some((then, now)) = digests_of(id)
            && id.digest.as_deref() == Some(&*then)
        {
            id.digest = Some(now);
        }
    }
}
