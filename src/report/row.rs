//! One matchup's result, with all that names it.

use std::fmt::{self, Display};

use crate::stats::{Interval, Role, Sprt, Tally};

/// What decides the deals, as the results file writes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setting {
    pub game: String,
    /// `random`, `contested`, or `starts:` and a digest.
    pub deal: String,
    /// `A..B`; empty for listed starts.
    pub size: String,
    /// Empty where there is none.
    pub density: String,
    pub seed: u64,
}

impl Setting {
    /// The options that give these deals, but for the path of a starts file, which is not kept.
    pub fn options(&self) -> Vec<String> {
        let seed = self.seed.to_string();
        let deal = if self.deal == "contested" { "contested" } else { "" };
        let options = [
            ("--size", &*self.size),
            ("--density", &self.density),
            ("--deal", deal),
            ("--seed", &seed),
        ];
        let given = options.into_iter().filter(|(_, value)| !value.is_empty());
        given.flat_map(|(option, value)| [option.into(), value.into()]).collect()
    }

    /// Writes `size 0..500, density 0.5`.
    pub fn size_and_density(&self) -> String {
        match (&*self.size, &*self.density) {
            ("", _) => String::new(),
            (size, "") => format!("size {size}"),
            (size, density) => format!("size {size}, density {density}"),
        }
    }

    /// Whether the deals came from `--starts`.
    pub fn has_listed_starts(&self) -> bool {
        self.deal.starts_with("starts:")
    }
}

/// Writes `elephants, size 0..500, density 0.5, seed 1`.
impl Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.game)?;
        if self.deal != "random" {
            write!(f, ", {}", self.deal)?;
        }
        if !self.size.is_empty() {
            write!(f, ", {}", self.size_and_density())?;
        }
        write!(f, ", seed {}", self.seed)
    }
}

/// A player in a row. Neither text holds control characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    pub label: String,
    /// The PLAYER as typed, then `#` and a digest of its files if it has any.
    pub spec: String,
}

impl Name {
    /// The PLAYER as typed.
    pub fn typed(&self) -> &str {
        let is_digest =
            |text: &str| text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        match self.spec.rsplit_once('#') {
            Some((typed, end)) if is_digest(end) => typed,
            _ => &self.spec,
        }
    }

    /// Who plays, whatever the label.
    pub fn player(&self) -> &str {
        let after_label =
            self.spec.strip_prefix(&self.label).and_then(|rest| rest.strip_prefix('='));
        match after_label.unwrap_or(&self.spec) {
            "stupid" => "random",
            player => player,
        }
    }
}

/// One row of the results file.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub setting: Setting,
    /// By [`Role`].
    pub names: [Name; 2],
    pub first_pair: u64,
    pub tally: Tally,
    pub withdrawn: bool,
    pub total_games: u64,
    pub sprt: Option<Sprt>,
}

/// How much of its matchup a row covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Complete,
    Partial,
    Withdrawn,
}

impl Status {
    /// The word in the `status` column.
    pub fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Partial => "partial",
            Self::Withdrawn => "withdrawn",
        }
    }
}

impl Row {
    /// The player's label.
    pub fn player(&self) -> &str {
        &self.names[Role::Player].label
    }

    /// The opponent's label.
    pub fn opponent(&self) -> &str {
        &self.names[Role::Opponent].label
    }

    /// How much of its matchup it covers.
    pub fn status(&self) -> Status {
        if self.withdrawn {
            Status::Withdrawn
        } else if self.tally.games() == self.total_games {
            Status::Complete
        } else {
            Status::Partial
        }
    }

    /// The win rate and its interval, unless the row is empty or withdrawn.
    pub fn rate(&self) -> Option<(f64, Interval)> {
        let rate = self.tally.win_rate().filter(|_| !self.withdrawn)?;
        Some((rate, self.tally.interval()))
    }
}

/// The games that these rows count.
pub fn games<'a>(rows: impl IntoIterator<Item = &'a Row>) -> u64 {
    rows.into_iter().map(|row| row.tally.games()).sum()
}
