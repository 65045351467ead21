//! The results of a whole run.

use std::ops::Deref;

use super::{MatchupResult, Standing, standings, writer};

/// A result for each matchup, in the order of play. It can be used as a slice.
#[derive(Clone, Debug, PartialEq)]
pub struct Results(pub(crate) Vec<MatchupResult>);

impl Results {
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
