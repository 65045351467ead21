//! From the deal options to a game's deals.

use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::Result;

use super::exit::refuse;
use super::options::DealOptions;
use crate::files::{digest, read_starts};
use crate::referee::{DealKind, Deals};
use crate::report::Setting;
use crate::text::grouped;
use crate::{Density, Game};

/// Deals, and their description.
pub type Described<G> = (Setting, Arc<Deals<G>>);

impl DealOptions {
    /// The deals for each size and density.
    pub fn sweep<G: Game>(&self) -> Result<Vec<Described<G>>> {
        if let Some(path) = &self.starts {
            let starts: Vec<G> = read_starts(path)?;
            let deal = format!("starts:{}", digest(starts.iter().map(G::to_string)));
            let setting = self.setting::<G>(deal, String::new(), None);
            return Ok(vec![(setting, Arc::new(Deals::Listed(starts)))]);
        }
        let densities = self.densities::<G>()?;
        let mut sweep: Vec<Described<G>> = Vec::new();
        for sizes in or_else(&self.size, G::DEALING.default_sizes) {
            for &density in &densities {
                let (setting, deals) = self.dealt(sizes.clone(), density)?;
                if sweep.iter().all(|(earlier, _)| *earlier != setting) {
                    sweep.push((setting, deals));
                }
            }
        }
        Ok(sweep)
    }

    /// The deals, for a command that takes no sweep.
    pub fn single<G: Game>(&self) -> Result<Described<G>> {
        match <[_; 1]>::try_from(self.sweep()?) {
            Ok([deals]) => Ok(deals),
            Err(_) => refuse!("this command takes one --size and one --density"),
        }
    }

    fn densities<G: Game>(&self) -> Result<Vec<Option<Density>>> {
        match G::DEALING.default_density.and_then(Density::new) {
            Some(default) => Ok(or_else(&self.density, default).into_iter().map(Some).collect()),
            None if self.density.is_empty() => Ok(vec![None]),
            None => refuse!("{} has no density\nleave --density out", G::NAME),
        }
    }

    fn dealt<G: Game>(
        &self,
        sizes: RangeInclusive<usize>,
        density: Option<Density>,
    ) -> Result<Described<G>> {
        let (allowed, unit) = (G::DEALING.allowed_sizes, G::DEALING.unit);
        let size = format!("{}..{}", sizes.start(), sizes.end());
        if !allowed.contains(sizes.start()) || !allowed.contains(sizes.end()) {
            let [least, most] = [allowed.start(), allowed.end()].map(|&end| grouped(end as u64));
            refuse!("--size {size} is out of range: {} takes {least} to {most} {unit}", G::NAME);
        }
        if self.deal != Some(DealKind::Contested) {
            let deals =
                Deals::Dealt { sizes, density: density.unwrap_or_default(), contested: false };
            return Ok((self.setting::<G>("random".into(), size, density), Arc::new(deals)));
        }
        if G::SOLVER.is_none() {
            refuse!("--deal contested needs a solver, and {} has none", G::NAME);
        }
        let setting = self.setting::<G>("contested".into(), size, density);
        let Some(deals) = Deals::contested(sizes, density.unwrap_or_default()) else {
            refuse!(
                "fewer than 1 start in 1,000 is contested ({setting})\n\
                 try another --size{}, or --deal random",
                if density.is_some() { " or --density" } else { "" }
            );
        };
        Ok((setting, Arc::new(deals)))
    }

    fn setting<G: Game>(&self, deal: String, size: String, density: Option<Density>) -> Setting {
        let density = density.map(|density| density.get().to_string()).unwrap_or_default();
        Setting { game: G::NAME.into(), deal, size, density, seed: self.seed.unwrap_or(1) }
    }
}

fn or_else<T: Clone>(given: &[T], default: T) -> Vec<T> {
    if given.is_empty() { vec![default] } else { given.to_vec() }
}
