//! What decides a matchup's deals.

use std::fmt::{self, Display};
use std::sync::Arc;

use crate::Density;
use crate::numbers::Sizes;

/// A game, and how it is dealt.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setting {
    pub game: Arc<str>,
    pub deal: Deal,
    /// Listed starts have neither this nor a density.
    pub sizes: Option<Sizes>,
    pub density: Option<Density>,
    pub seed: u64,
}

/// Where the starts come from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Deal {
    Random,
    Contested,
    /// From `--starts`, with a digest of the positions.
    Listed(Arc<str>),
}

impl Setting {
    /// `A..B`, or nothing.
    pub fn sizes_text(&self) -> String {
        self.sizes.map(|sizes| sizes.to_string()).unwrap_or_default()
    }

    /// The density, or nothing.
    pub fn density_text(&self) -> String {
        self.density.map(|density| density.get().to_string()).unwrap_or_default()
    }

    /// The options that give these deals, but for the path of a starts file, which is not kept.
    pub fn options(&self) -> Vec<String> {
        self.options_with(self.sizes_text(), self.density_text())
    }

    /// Like [`options`](Self::options), with lists in place of the size and the density.
    pub fn options_with(&self, sizes: String, densities: String) -> Vec<String> {
        let deal = if self.deal == Deal::Contested { self.deal.to_string() } else { String::new() };
        let options = [
            ("--size", sizes),
            ("--density", densities),
            ("--deal", deal),
            ("--seed", self.seed.to_string()),
        ];
        let given = options.into_iter().filter(|(_, value)| !value.is_empty());
        given.flat_map(|(option, value)| [option.into(), value]).collect()
    }

    /// Writes `size 0..500, density 0.5`.
    pub fn size_and_density(&self) -> String {
        match (self.sizes, self.density) {
            (None, _) => String::new(),
            (Some(sizes), None) => format!("size {sizes}"),
            (Some(sizes), Some(density)) => format!("size {sizes}, density {}", density.get()),
        }
    }
}

/// Writes `elephants, size 0..500, density 0.5, seed 1`. Gradebooks store a digest of this.
impl Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.game)?;
        if self.deal != Deal::Random {
            write!(f, ", {}", self.deal)?;
        }
        if self.sizes.is_some() {
            write!(f, ", {}", self.size_and_density())?;
        }
        write!(f, ", seed {}", self.seed)
    }
}

impl Deal {
    /// Reads what [`Display`] writes, in any letter case.
    pub fn read(text: &str) -> Option<Self> {
        match &*text.to_lowercase() {
            "random" => Some(Self::Random),
            "contested" => Some(Self::Contested),
            other => Some(Self::Listed(other.strip_prefix("starts:")?.into())),
        }
    }
}

impl Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Contested => f.write_str("contested"),
            Self::Listed(digest) => write!(f, "starts:{digest}"),
        }
    }
}
