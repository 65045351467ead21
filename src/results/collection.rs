//! The results of a whole run.

use std::ops::Deref;
use std::path::Path;

use super::merge::merge;
use super::{MatchupResult, ResultsFile, Standing, in_play_order, standings, timings, writer};
use crate::{Error, ErrorKind};

/// A result for each matchup, in the order of play. It can be used as a slice.
#[derive(Clone, Debug)]
pub struct Results {
    rows: Vec<MatchupResult>,
    notes: Vec<String>,
}

/// The notes are ignored, so that results still equal themselves after a file has held them.
impl PartialEq for Results {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
    }
}

impl Results {
    pub(crate) fn new(rows: Vec<MatchupResult>, notes: Vec<String>) -> Self {
        Self { rows, notes }
    }

    /// The warnings that the command line prints as notes: of a player that remembers or has
    /// randomness of its own, and of whatever could not be checked in resuming or merging. A file
    /// does not hold them.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Reads a file that `--out` or [`to_csv`](Self::to_csv) wrote, even if a spreadsheet has saved
    /// it since.
    ///
    /// # Errors
    /// If the file cannot be read, or its counts do not add up.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = ResultsFile::read(path.as_ref()).map_err(Error::of)?;
        Ok(Self::new(in_play_order(file.rows), Vec::new()))
    }

    /// Joins the results of a run's [shards](crate::Tournament::shard), in any order, into those of
    /// the whole run, as `gauntlet merge` does.
    ///
    /// # Errors
    /// If a shard is missing or unfinished, or is from another run.
    pub fn merge(shards: impl IntoIterator<Item = Self>) -> Result<Self, Error> {
        let files = (1..)
            .zip(shards)
            .map(|(place, shard)| ResultsFile { name: format!("item {place}"), rows: shard.rows });
        match merge(files.collect()) {
            Ok(merged) => Ok(Self::new(merged.rows, merged.notes)),
            Err(why) => {
                let error = Error::new(ErrorKind::InvalidOption, format!("{why:#}"));
                Err(Error::of(error.into()))
            }
        }
    }

    /// The players, best first. A sweep ranks them for each size and density in turn.
    pub fn standings(&self) -> Vec<Standing> {
        standings::by_setting(self).into_iter().flatten().collect()
    }

    /// The text that `--out` writes.
    pub fn to_csv(&self) -> String {
        String::from_utf8(writer::to_csv(self)).expect("every cell is text")
    }

    /// The text that `--timings` writes.
    pub fn timings_to_csv(&self) -> String {
        String::from_utf8(timings::to_csv(self)).expect("every cell is text")
    }
}

impl Deref for Results {
    type Target = [MatchupResult];

    fn deref(&self) -> &[MatchupResult] {
        &self.rows
    }
}

impl<'a> IntoIterator for &'a Results {
    type Item = &'a MatchupResult;
    type IntoIter = std::slice::Iter<'a, MatchupResult>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
