//! What decides a matchup's deals.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::Density;
use crate::text::numbers::Sizes;

/// A game, how it is dealt, and the seed. All matchups in one setting get the same deals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setting {
    pub(crate) game: Arc<str>,
    pub(crate) deal: DealOrigin,
    /// `None` if the starts are listed in a file, in which case there is no density either.
    pub(crate) sizes: Option<Sizes>,
    pub(crate) density: Option<Density>,
    pub(crate) seed: u64,
}

/// Where the starts come from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum DealOrigin {
    Random,
    Contested,
    /// From `--starts`, with a digest of the positions.
    Listed(Arc<str>),
}

impl Setting {
    /// The game's name.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The sizes that are dealt, unless the starts are listed.
    pub fn sizes(&self) -> Option<RangeInclusive<usize>> {
        self.sizes.map(|sizes| sizes.low..=sizes.high)
    }

    /// The density that is dealt, if there is one.
    pub fn density(&self) -> Option<f64> {
        self.density.map(Density::get)
    }

    /// Whether only the deals that whoever moves first can win are kept.
    pub fn is_contested(&self) -> bool {
        self.deal == DealOrigin::Contested
    }

    /// The seed of the deals and the dice.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The sizes as `A..B`, or an empty string.
    pub(crate) fn sizes_text(&self) -> String {
        self.sizes.map(|sizes| sizes.to_string()).unwrap_or_default()
    }

    /// The density as text, or an empty string.
    pub(crate) fn density_text(&self) -> String {
        self.density.map(|density| density.get().to_string()).unwrap_or_default()
    }

    /// The command-line options that give these deals. `--starts` is left out, because results do
    /// not record its path.
    pub(crate) fn options(&self) -> Vec<String> {
        self.options_with(self.sizes_text(), self.density_text())
    }

    /// Like [`options`](Self::options), with lists in place of the size and the density.
    pub(crate) fn options_with(&self, sizes: String, densities: String) -> Vec<String> {
        let mut options = Vec::new();
        if !sizes.is_empty() {
            options.extend(["--size".into(), sizes]);
        }
        if !densities.is_empty() {
            options.extend(["--density".into(), densities]);
        }
        if self.is_contested() {
            options.extend(["--deal".into(), self.deal.to_string()]);
        }
        options.extend(["--seed".into(), self.seed.to_string()]);
        options
    }

    /// Writes `elephants, size 0..500, density 0.5`.
    pub(crate) fn without_seed(&self) -> String {
        let mut text = self.game.to_string();
        if self.deal != DealOrigin::Random {
            text += &format!(", {}", self.deal);
        }
        if self.sizes.is_some() {
            text += &format!(", {}", self.size_and_density());
        }
        text
    }

    /// Writes `size 0..500, density 0.5`.
    pub(crate) fn size_and_density(&self) -> String {
        match (self.sizes, self.density) {
            (None, _) => String::new(),
            (Some(sizes), None) => format!("size {sizes}"),
            (Some(sizes), Some(density)) => format!("size {sizes}, density {}", density.get()),
        }
    }
}

/// Writes `elephants, size 0..500, density 0.5, seed 1`. Gradebooks store a digest of this text, so
/// its format must not change.
impl Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, seed {}", self.without_seed(), self.seed)
    }
}

impl DealOrigin {
    /// Reads what [`Display`] writes, in any letter case.
    pub fn read(text: &str) -> Option<Self> {
        match &*text.to_lowercase() {
            "random" => Some(Self::Random),
            "contested" => Some(Self::Contested),
            other => Some(Self::Listed(other.strip_prefix("starts:")?.into())),
        }
    }
}

impl Display for DealOrigin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Contested => f.write_str("contested"),
            Self::Listed(digest) => write!(f, "starts:{digest}"),
        }
    }
}
