//! How a run is conducted, where that depends on who asks for it and not on what the user typed.

/// The steps and the limits of a run. The default is that of a user's own run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Procedure {
    /// Whether the players go unexamined, because their natures are known already.
    pub skips_examination: bool,
    /// Whether the players get fingerprints even if no file is written.
    pub identifies_players: bool,
    /// Whether to skip the sample of adjudicated games that is played out to find hidden faults.
    pub skips_sample: bool,
    /// Whether a comparison may have the same player on both sides.
    pub allows_same_player: bool,
    /// Whether the opponents in a gauntlet of `random` have their luck measured.
    pub measures_opponents_luck: bool,
    /// Whether the results are marked as a class's league.
    pub is_class: bool,
    /// The number of forfeits in one matchup at which a player is withdrawn, if there is a limit.
    pub forfeit_limit: Option<u64>,
    /// How many of each player's forfeits a result keeps in full, with their reasons.
    pub reasons_kept: usize,
    /// The fewest pairs that a thread claims at once. A high value avoids starting the players on
    /// several threads for only a few games each.
    pub least_claim: u64,
}

impl Procedure {
    /// Only the games, for players that have been looked into already.
    pub fn games_alone() -> Self {
        Self { skips_examination: true, skips_sample: true, ..Self::default() }
    }
}
