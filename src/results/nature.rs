//! What a player's moves depend on, as its examination has shown.

/// What a player's moves depend on. The variants run from the soundest to the least sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nature {
    /// Its request alone.
    #[default]
    Pure,
    /// Earlier requests too, but it gets a fresh start for each game. Its games are independent, and
    /// they repeat.
    Restarted,
    /// Randomness of its own. Its games are independent, but they do not repeat.
    Random,
    /// Earlier requests, which may be from other games. Its games are not independent.
    Remembers,
}

impl Nature {
    /// The word in the results file, where a pure player has an empty cell.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pure => "",
            Self::Restarted => "restarted",
            Self::Random => "random",
            Self::Remembers => "remembers",
        }
    }

    /// Reads a [`name`](Self::name), in any letter case.
    pub fn read(text: &str) -> Option<Self> {
        let all = [Self::Pure, Self::Restarted, Self::Random, Self::Remembers];
        all.into_iter().find(|nature| text.eq_ignore_ascii_case(nature.name()))
    }

    /// The nature that two parts of one matchup show together.
    pub fn and(self, other: Self) -> Self {
        match (self.min(other), self.max(other)) {
            // One of the parts was played without the fresh starts that the player needs.
            (Self::Pure, Self::Restarted) => Self::Remembers,
            (_, least_sound) => least_sound,
        }
    }

    /// What this means for the results of the players with these labels, and what to do about it.
    pub fn explanation(self, labels: &str) -> Option<String> {
        match self {
            Self::Pure => None,
            Self::Restarted => Some(format!(
                "{labels} remembers earlier turns, so it gets one game at a time, and is loaded anew \
                 for each\n\
                 it plays much faster if its move depends on the turn alone; a cache of such moves is fine"
            )),
            Self::Random => Some(format!(
                "{labels} has randomness of its own, or goes by the clock\n\
                 the intervals hold, but another run or a replay will give other games\n\
                 to repeat them, take all randomness from the request's seed"
            )),
            Self::Remembers => Some(format!(
                "{labels} remembers earlier requests, even from other games\n\
                 so its results may change with --jobs, shards or --timings, its intervals may be too \
                 narrow, and no winner is named\n\
                 let each reply depend on its request alone, and take all randomness from the \
                 request's seed"
            )),
        }
    }
}
