//! From the deal options to a game's deals.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use indexmap::IndexSet;

use crate::error::refuse;
use crate::files::{digest, read_starts};
use crate::numbers::Sizes;
use crate::referee::{DealKind, Deals};
use crate::results::{Deal, Setting};
use crate::text::grouped;
use crate::{Density, Game};

/// A results file with many more rows could not be read back.
pub const MAX_MATCHUPS: usize = 250_000;

/// What decides the starts and the dice. Whatever is left out has the game's default.
#[derive(Clone, Debug, Default)]
pub struct DealOptions {
    pub sizes: Vec<Sizes>,
    pub densities: Vec<Density>,
    pub kind: Option<DealKind>,
    pub starts: Option<PathBuf>,
    pub seed: Option<u64>,
}

/// Deals, with the setting that names them.
#[derive(Clone)]
pub struct Dealt<G> {
    pub setting: Setting,
    pub deals: Arc<Deals<G>>,
}

impl DealOptions {
    /// Whether they say how to deal, as opposed to listing the starts or saying nothing.
    pub fn shapes_deals(&self) -> bool {
        !self.sizes.is_empty() || !self.densities.is_empty() || self.kind.is_some()
    }

    /// The deals for each size and density.
    pub fn sweep<G: Game>(&self) -> Result<Vec<Dealt<G>>> {
        if let Some(path) = &self.starts {
            let starts: Vec<G> = read_starts(path)?;
            let deal = Deal::Listed(digest(starts.iter().map(G::to_string)).into());
            let setting = self.setting::<G>(deal, None, None);
            return Ok(vec![Dealt { setting, deals: Arc::new(Deals::Listed(starts)) }]);
        }
        let sizes = distinct(&self.sizes, G::DEALING.default_sizes.into());
        let densities: Vec<_> = match G::DEALING.default_density.and_then(Density::new) {
            Some(default) => distinct(&self.densities, default).into_iter().map(Some).collect(),
            None if self.densities.is_empty() => vec![None],
            None => refuse!("{} has no density\nleave --density out", G::NAME),
        };
        check_matchups(sizes.len().saturating_mul(densities.len()))?;
        let cells =
            sizes.iter().flat_map(|&sizes| densities.iter().map(move |&density| (sizes, density)));
        cells.map(|(sizes, density)| self.dealt(sizes, density)).collect()
    }

    /// The deals, for a command that takes no sweep.
    pub fn single<G: Game>(&self) -> Result<Dealt<G>> {
        match <[_; 1]>::try_from(self.sweep()?) {
            Ok([deals]) => Ok(deals),
            Err(_) => refuse!("this command takes one --size and one --density"),
        }
    }

    fn dealt<G: Game>(&self, sizes: Sizes, density: Option<Density>) -> Result<Dealt<G>> {
        let (allowed, unit) = (G::DEALING.allowed_sizes, G::DEALING.unit);
        if !allowed.contains(&sizes.low) || !allowed.contains(&sizes.high) || sizes.low > sizes.high
        {
            let [least, most] = [allowed.start(), allowed.end()].map(|&end| grouped(end as u64));
            refuse!("--size {sizes} is out of range: {} takes {least} to {most} {unit}", G::NAME);
        }
        if self.kind != Some(DealKind::Contested) {
            let deals =
                Deals::Dealt { sizes, density: density.unwrap_or_default(), contested: false };
            return Ok(Dealt {
                setting: self.setting::<G>(Deal::Random, Some(sizes), density),
                deals: Arc::new(deals),
            });
        }
        if G::SOLVER.is_none() {
            refuse!("--deal contested needs a solver, and {} has none", G::NAME);
        }
        let setting = self.setting::<G>(Deal::Contested, Some(sizes), density);
        let Some(deals) = Deals::contested(sizes, density.unwrap_or_default()) else {
            refuse!(
                "fewer than 1 start in 1,000 is contested ({setting})\n\
                 try another --size{}, or --deal random",
                if density.is_some() { " or --density" } else { "" }
            );
        };
        Ok(Dealt { setting, deals: Arc::new(deals) })
    }

    fn setting<G: Game>(
        &self,
        deal: Deal,
        sizes: Option<Sizes>,
        density: Option<Density>,
    ) -> Setting {
        Setting { game: G::NAME.into(), deal, sizes, density, seed: self.seed.unwrap_or(1) }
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

fn distinct<T: Copy + Eq + std::hash::Hash>(given: &[T], default: T) -> IndexSet<T> {
    if given.is_empty() { [default].into() } else { given.iter().copied().collect() }
}
