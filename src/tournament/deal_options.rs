//! Turns the deal options into the deals of a game.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use indexmap::IndexSet;

use crate::error::refuse;
use crate::files::{Starts, digest};
use crate::referee::{DealFilter, Deals};
use crate::results::{DealOrigin, Setting};
use crate::text::grouped;
use crate::text::numbers::Sizes;
use crate::text::terms::{CONTESTED, DENSITY, RANDOM_DEALS, SIZE};
use crate::{Density, Game};

/// The most matchups in one run. A results file with many more rows could not be read back.
pub const MAX_MATCHUPS: usize = 250_000;

/// The options that decide the starts and the dice. An option left out has the game's default.
#[derive(Clone, Debug, Default)]
pub struct DealOptions {
    pub sizes: Vec<Sizes>,
    pub densities: Vec<Density>,
    pub kind: Option<DealFilter>,
    pub starts: Option<PathBuf>,
    pub seed: Option<u64>,
}

/// A source of starts, with the setting that identifies it in the results.
#[derive(Clone)]
pub struct DealtSetting<G> {
    pub setting: Setting,
    pub deals: Arc<Deals<G>>,
}

impl DealOptions {
    /// The seed that was given, or the default.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(1)
    }

    /// Whether a size, a density or a kind of deal was given.
    pub fn shapes_deals(&self) -> bool {
        !self.sizes.is_empty() || !self.densities.is_empty() || self.kind.is_some()
    }

    /// The deals for every combination of a size and a density, or those of the file of starts.
    pub fn sweep<G: Game>(&self) -> Result<Vec<DealtSetting<G>>> {
        if let Some(path) = &self.starts {
            let starts: Vec<G> = Starts::read(path)?.positions;
            let deal = DealOrigin::Listed(digest(starts.iter().map(G::to_string)).into());
            let setting = self.setting::<G>(deal, None, None);
            return Ok(vec![DealtSetting { setting, deals: Arc::new(Deals::Listed(starts)) }]);
        }

        let sizes = distinct_or(&self.sizes, G::DEALING.default_sizes.into());
        let densities: Vec<_> = match G::DEALING.default_density.and_then(Density::new) {
            Some(default) => distinct_or(&self.densities, default).into_iter().map(Some).collect(),
            None if self.densities.is_empty() => vec![None],
            None => refuse!("{} has no density\nleave {DENSITY} out", G::NAME),
        };
        check_matchups(sizes.len().saturating_mul(densities.len()))?;

        let mut sweep = Vec::new();
        for &sizes in &sizes {
            for &density in &densities {
                sweep.push(self.dealt(sizes, density)?);
            }
        }
        Ok(sweep)
    }

    /// The deals, for a command that takes no sweep.
    pub fn single<G: Game>(&self) -> Result<DealtSetting<G>> {
        match <[_; 1]>::try_from(self.sweep()?) {
            Ok([deals]) => Ok(deals),
            Err(_) => refuse!("this command takes one {SIZE} and one {DENSITY}"),
        }
    }

    /// The deals for one range of sizes and one density.
    fn dealt<G: Game>(&self, sizes: Sizes, density: Option<Density>) -> Result<DealtSetting<G>> {
        let allowed = G::DEALING.allowed_sizes;
        let unit = G::DEALING.unit;
        if !allowed.contains(&sizes.low) || !allowed.contains(&sizes.high) || sizes.low > sizes.high
        {
            let [least, most] = [allowed.start(), allowed.end()].map(|&end| grouped(end as u64));
            refuse!("{SIZE} {sizes} is out of range: {} takes {least} to {most} {unit}", G::NAME);
        }

        if self.kind != Some(DealFilter::Contested) {
            let deals =
                Deals::Dealt { sizes, density: density.unwrap_or_default(), contested: false };
            return Ok(DealtSetting {
                setting: self.setting::<G>(DealOrigin::Random, Some(sizes), density),
                deals: Arc::new(deals),
            });
        }

        if G::SOLVER.is_none() {
            refuse!("{CONTESTED} needs a solver, and {} has none", G::NAME);
        }
        let setting = self.setting::<G>(DealOrigin::Contested, Some(sizes), density);
        let Some(deals) = Deals::contested(sizes, density.unwrap_or_default()) else {
            refuse!(
                "fewer than 1 start in 1,000 is contested ({setting})\n\
                 try another {SIZE}{}, or {RANDOM_DEALS}",
                if density.is_some() { format!(" or {DENSITY}") } else { String::new() }
            );
        };
        Ok(DealtSetting { setting, deals: Arc::new(deals) })
    }

    fn setting<G: Game>(
        &self,
        deal: DealOrigin,
        sizes: Option<Sizes>,
        density: Option<Density>,
    ) -> Setting {
        Setting { game: G::NAME.into(), deal, sizes, density, seed: self.seed() }
    }
}

/// Refuses a run of too many matchups.
pub fn check_matchups(count: usize) -> Result<()> {
    if count > MAX_MATCHUPS {
        let [count, limit] = [count, MAX_MATCHUPS].map(|count| grouped(count as u64));
        refuse!(
            "that is {count} matchups, and the limit is {limit}\nuse fewer sizes, densities or players"
        );
    }
    Ok(())
}

/// The given values without repeats, or just `default` if none were given.
fn distinct_or<T: Copy + Eq + std::hash::Hash>(given: &[T], default: T) -> IndexSet<T> {
    if given.is_empty() { [default].into() } else { given.iter().copied().collect() }
}

/// Reads a chance from 0 to 1.
pub fn read_density(text: &str) -> Result<Density, String> {
    let density = text.trim().parse().ok().and_then(Density::new);
    density.ok_or("a density is a number from 0 to 1, such as 0.3".into())
}
