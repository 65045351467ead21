//! One matchup across sizes and densities.

use std::collections::HashMap;

use super::MatchupResult;
use crate::Density;
use crate::text::group_by;
use crate::text::numbers::Sizes;

/// The rows of one matchup that differ in size or density alone.
pub struct Sweep<'a> {
    /// The rows, sorted by size and then by density.
    pub rows: Vec<&'a MatchupResult>,
    /// The distinct sizes, from small to large.
    pub sizes: Vec<Sizes>,
    /// The distinct densities, from low to high. A game without densities has a single `None`.
    pub densities: Vec<Option<Density>>,
    cells: HashMap<(Sizes, Option<Density>), &'a MatchupResult>,
}

impl<'a> Sweep<'a> {
    /// Returns a sweep for each matchup that was played at more than one size or density.
    pub fn all(rows: impl IntoIterator<Item = &'a MatchupResult>) -> Vec<Self> {
        let groups = group_by(rows, |row| {
            (&row.setting.game, &row.setting.deal, row.setting.seed, &row.players)
        });
        groups.into_iter().filter(|rows| rows.len() > 1).map(Self::of).collect()
    }

    /// Arranges these rows by size and density.
    pub fn of(mut rows: Vec<&'a MatchupResult>) -> Self {
        let mut cells = HashMap::new();
        for &row in &rows {
            if let Some(sizes) = row.setting.sizes {
                cells.insert((sizes, row.setting.density), row);
            }
        }

        let (mut sizes, mut densities): (Vec<Sizes>, Vec<_>) = cells.keys().copied().unzip();
        sizes.sort_by_key(size_order);
        sizes.dedup();
        densities.sort_by_key(density_order);
        densities.dedup();
        rows.sort_by_key(|row| {
            (row.setting.sizes.as_ref().map(size_order), density_order(&row.setting.density))
        });
        Self { rows, sizes, densities, cells }
    }

    /// The row of one setting, if it was played.
    pub fn at(&self, sizes: Sizes, density: Option<Density>) -> Option<&'a MatchupResult> {
        self.cells.get(&(sizes, density)).copied()
    }

    /// The sizes and the densities as text. The second list is empty in a game without densities.
    pub fn texts(&self) -> [Vec<String>; 2] {
        let densities = self.densities.iter().flatten().map(|density| density.get().to_string());
        [self.sizes.iter().map(Sizes::to_string).collect(), densities.collect()]
    }

    /// The row with the lowest win rate.
    pub fn hardest(&self) -> Option<&'a MatchupResult> {
        let rated = self.rows.iter().filter_map(|row| Some((row.win_rate()?, *row)));
        rated.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, row)| row)
    }
}

/// A sort key that orders ranges by their midpoint, and then by their lower end.
fn size_order(sizes: &Sizes) -> (usize, usize) {
    (sizes.low.saturating_add(sizes.high), sizes.low)
}

/// A sort key for densities. Non-negative floats sort in the same order as their bits.
fn density_order(density: &Option<Density>) -> Option<u64> {
    density.map(|density| density.get().to_bits())
}
