//! The results of a whole run.

use std::ops::Deref;
use std::path::Path;

use super::{MatchupResult, ResultsFile, Standing, in_play_order, standings, writer};
use crate::Error;

/// A result for each matchup, in the order of play. It can be used as a slice.
#[derive(Clone, Debug, PartialEq)]
pub struct Results(pub(crate) Vec<MatchupResult>);

impl Results {
    /// Reads a file that `--out` or [`to_csv`](Self::to_csv) wrote, even after a spreadsheet has.
    ///
    /// # Errors
    /// If it cannot be read, or its counts do not add up.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self(in_play_order(ResultsFile::read(path.as_ref()).map_err(Error::of)?.rows)))
    }

    /// The players, best first. A sweep ranks them for each size and density in turn.
    pub fn standings(&self) -> Vec<Standing> {
        standings::by_setting(self).into_iter().flatten().collect()
    }

    /// The text that `--out` writes.
    pub fn to_csv(&self) -> String {
        String::from_utf8(writer::to_csv(self)).expect("every cell is text")
    }
}

impl Deref for Results {
    type Target = [MatchupResult];

    fn deref(&self) -> &[MatchupResult] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a Results {
    type Item = &'a MatchupResult;
    type IntoIter = std::slice::Iter<'a, MatchupResult>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
