//! What a comparison shows, in words.

use super::{MatchupResult, caveats};
use crate::referee::Divergence;
use crate::results::stats::{Interval, Role, Sprt, Verdict};
use crate::text::{counted, decimals, grouped, shortened};

/// The rows of the new player and of the old one, against one opponent in one setting.
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub new: &'a MatchupResult,
    pub old: &'a MatchupResult,
}

impl<'a> Comparison<'a> {
    /// The new player's row, and then the old one's.
    pub fn rows(self) -> [&'a MatchupResult; 2] {
        [self.new, self.old]
    }

    /// The label of a player or the opponent, if it remembers earlier games.
    pub fn player_that_remembers(self) -> Option<&'a str> {
        self.rows().into_iter().find_map(MatchupResult::player_that_remembers)
    }
}

/// The conclusions from several comparisons of the same two players.
///
/// They are corrected for multiple comparisons: if the players are equal, a winner is named at most
/// 1 time in 20, however many settings and opponents there are.
pub struct Findings<'a> {
    comparisons: &'a [Comparison<'a>],
    /// How many of the comparisons measured a difference in win rate.
    count: usize,
    /// For the new player and then the old player, whether adjudication hides a forfeit by that
    /// player in any comparison.
    has_hidden_forfeit: [bool; 2],
    /// Whether there are several sequential tests, and their combined evidence accepts H1.
    tests_pass_together: bool,
    /// What a difference is counted in.
    unit: &'static str,
}

/// One of the two compared players. It indexes arrays in the order of [`Comparison::rows`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    New,
    Old,
}

impl<'a> Findings<'a> {
    /// Draws the conclusions. `comparisons` must not be empty.
    pub fn of(comparisons: &'a [Comparison<'a>]) -> Self {
        let measured: Vec<&MatchupResult> = comparisons
            .iter()
            .map(|comparison| comparison.new)
            .filter(|row| row.difference().is_some())
            .collect();
        let count = measured.len();
        let has_hidden_forfeit = [Version::New, Version::Old].map(|version| {
            comparisons.iter().any(|comparison| {
                let row = comparison.rows()[version as usize];
                row.hidden_forfeits[Role::Player].is_some()
            })
        });

        // Under H0 a likelihood ratio has an expected value of at most 1, whenever its test stops.
        // The same holds for the mean of several ratios. By Markov's inequality, that mean
        // therefore crosses Wald's bound no more often than a single test is allowed to.
        let mut sum_of_ratios = 0.0;
        for row in measured {
            if let Some(sprt) = row.sprt {
                sum_of_ratios += sprt.llr(&row.pair_counts()).exp();
            }
        }
        let mean_ratio: f64 = sum_of_ratios / count as f64;
        let tests_pass_together = count > 1 && mean_ratio.ln() >= Sprt::BOUND;

        Self { comparisons, count, has_hidden_forfeit, tests_pass_together, unit: "points" }
    }

    /// Spells the unit out, for a page on which points could also be Elo's.
    pub fn with_full_unit(self) -> Self {
        Self { unit: "percentage points of win rate", ..self }
    }

    /// Sums up all the comparisons in one sentence, if there are several.
    pub fn summary(&self) -> Option<String> {
        if self.count < 2 {
            return None;
        }
        let [new, old] = self.comparisons[0].rows().map(MatchupResult::player);
        let wins = |leader| {
            self.comparisons.iter().filter(|&&one| self.winner(one) == Some(leader)).count()
        };
        let all = counted(self.count as u64, "comparison");
        let remembers = self.comparisons.iter().find_map(|one| one.player_that_remembers());
        Some(match (wins(Version::New), wins(Version::Old)) {
            (0, 0) if let Some(label) = remembers => format!(
                "The {all} of {new} and {old} name no winner: {label} remembers earlier games."
            ),
            (0, 0) => match self.player_with_hidden_forfeit() {
                Some(broken) => format!(
                    "The {all} of {new} and {old} name no winner: {broken} forfeits games that \
                     are played to their end."
                ),
                None if self.comparisons[0].new.sprt.is_some() => format!(
                    "Taken together, the {all} do not show a lead of {new} over {old}. One test \
                     of so many may accept H1 by chance: to settle it, run it alone, with another \
                     --seed."
                ),
                None => {
                    format!("No difference between {new} and {old} was shown in any of the {all}.")
                }
            },
            (ahead, 0) => format!(
                "{new} is better than {old} in {ahead} of {all}, and was shown worse in none."
            ),
            (0, behind) => format!(
                "{old} is better than {new} in {behind} of {all}, and was shown worse in none."
            ),
            (ahead, behind) => {
                format!("{new} is better than {old} in {ahead} of {all}, and worse in {behind}.")
            }
        })
    }

    /// Whether the new player is shown to be better in some comparison, and worse in none.
    pub fn show_gain(&self) -> bool {
        let winners = Vec::from_iter(self.comparisons.iter().filter_map(|&one| self.winner(one)));
        !winners.is_empty() && !winners.contains(&Version::Old)
    }

    /// Says what one comparison shows, and the outcome of its sequential test if it has one.
    pub fn sentences(&self, comparison: Comparison) -> Vec<String> {
        let row = comparison.new;
        // A verdict is interpreted only if no hidden forfeit could have caused it, and it is not
        // just one of many tests. Among many, H1 still counts if the tests pass together.
        let is_trusted = match row.verdict() {
            _ if comparison.player_that_remembers().is_some() => false,
            Some(Verdict::H1) => {
                !self.has_hidden_forfeit[Version::New as usize] && self.is_h1_shown()
            }
            _ => self.player_with_hidden_forfeit().is_none() && self.count < 2,
        };
        let mut sentence = self.sentence(comparison);
        // A sentence about a hidden forfeit gives no difference that the remark could refer to.
        if self.winner(comparison).is_some() || self.player_with_hidden_forfeit().is_none() {
            sentence.extend(luck_remark(row));
        }
        let mut sentences = vec![sentence];
        sentences.extend(caveats::sprt_sentence(row, is_trusted));
        sentences
    }

    /// The player that is shown to be the better, if either is.
    fn winner(&self, comparison: Comparison) -> Option<Version> {
        let row = comparison.new;
        let lead = row.lead().filter(|_| comparison.player_that_remembers().is_none())?;
        let leader = match row.sprt {
            // A test stops when its evidence is strongest, which biases its interval. We therefore
            // rely on its verdict, or else on a lead that no stopping rule could explain.
            Some(sprt) => match row.verdict() {
                Some(Verdict::H1) if sprt.low >= 0.0 && self.is_h1_shown() => Version::New,
                _ => leader_in(&lead.interval_at_any_stop(self.count))?,
            },
            None => leader_in(&lead.interval_among(self.count))?,
        };
        if self.has_hidden_forfeit[leader as usize] { None } else { Some(leader) }
    }

    /// Whether a test that accepts H1 counts: it is the only one, or all of them pass together.
    fn is_h1_shown(&self) -> bool {
        self.count < 2 || self.tests_pass_together
    }

    fn player_with_hidden_forfeit(&self) -> Option<&str> {
        let index = self.has_hidden_forfeit.iter().position(|&has_one| has_one)?;
        Some(self.comparisons[0].rows()[index].player())
    }

    /// Says who won one comparison and by how much, or why no winner can be named.
    fn sentence(&self, comparison: Comparison) -> String {
        let row = comparison.new;
        let [new, old] = comparison.rows().map(MatchupResult::player);
        let opponent = row.opponent();
        let games = counted(row.games(), "game");
        let (Some(baseline), Some(estimate)) = (&row.baseline, row.lead()) else {
            let why = if row.withdrawn { "a player was withdrawn" } else { "no game was finished" };
            return format!("{new} and {old} were not compared against {opponent}: {why}.");
        };

        let (difference, interval) = (estimate.mean, estimate.interval());
        // Adding 0.0 turns -0.0 into 0.0, which is printed without a sign.
        let points = |share: f64| format!("{:.*}", decimals(&interval).max(2), 100.0 * share + 0.0);
        let lead = format!("{} {}", points(difference.abs()), self.unit);
        let range =
            format!("95% interval {} to {}", points(*interval.start()), points(*interval.end()));
        let place = if difference > 0.0 { "ahead" } else { "behind" };

        match self.winner(comparison) {
            Some(Version::New) => {
                return format!(
                    "{new} is better than {old} against {opponent}, by {lead} ({range}, in \
                     {games} each)."
                );
            }
            Some(Version::Old) => {
                let (low, high) = (points(-interval.end()), points(-interval.start()));
                return format!(
                    "{old} is better than {new} against {opponent}, by {lead} (95% \
                     interval {low} to {high}, in {games} each)."
                );
            }
            None => {}
        }

        if let Some(broken) = self.player_with_hidden_forfeit() {
            return format!(
                "These games do not tell {new} from {old} against {opponent}: {broken} forfeits \
                 games that are played to their end, and adjudication hides that."
            );
        }
        if let Some(label) = comparison.player_that_remembers() {
            return format!(
                "{new} is {lead} {place} against {opponent} in {games} each, but that shows no \
                 winner: {label} remembers earlier games, so the {range} may be far too narrow."
            );
        }
        if leader_in(&interval).is_some() {
            let occasion = match self.count {
                1 => "a test that can stop early".into(),
                count => format!("one of {count} comparisons"),
            };
            return format!(
                "{new} is {lead} {place} against {opponent} ({range}, in {games} each), \
                 which is not enough in {occasion}."
            );
        }

        let seen = match estimate.games_to_show(self.count) {
            Some(needed) => format!(
                "{new} is {lead} {place} ({range}), and about {} games would show that",
                grouped(round_up_to_two_digits(needed))
            ),
            None if baseline.differences.are_all_level() => {
                format!("they won equally often on every deal ({range} {})", self.unit)
            }
            None => format!("they won equally often ({range} {})", self.unit),
        };
        format!(
            "No difference between {new} and {old} against {opponent} was shown in {games} each: \
             {seen}."
        )
    }
}

/// A further sentence for a difference that is corrected for luck, with the plain one.
fn luck_remark(row: &MatchupResult) -> Option<String> {
    row.corrected_difference()?;
    let (plain, interval) = (row.difference()?, row.difference_interval()?);
    let points = |share: f64| format!("{:+.*}", decimals(&interval).max(2), 100.0 * share + 0.0);
    Some(format!(
        " That is corrected for the luck of {}'s moves; the plain difference for {} is {} ({} to {}).",
        row.opponent(),
        row.player(),
        points(plain),
        points(*interval.start()),
        points(*interval.end())
    ))
}

/// Returns the player that is ahead throughout an interval of differences (new minus old), or
/// `None` if the interval includes 0.
fn leader_in(interval: &Interval) -> Option<Version> {
    if *interval.start() > 0.0 {
        Some(Version::New)
    } else if *interval.end() < 0.0 {
        Some(Version::Old)
    } else {
        None
    }
}

/// Rounds up to two significant digits.
fn round_up_to_two_digits(number: f64) -> u64 {
    let number = (number as u64).clamp(10, u64::MAX / 2);
    number.next_multiple_of(10u64.pow(number.ilog10() - 1))
}

/// Describes a position in which the two players chose differently: one line for the position, and
/// one for each player's move and its outcome.
pub fn describe(divergence: &Divergence, labels: [&str; 2]) -> String {
    let Divergence { number, position, side, moves, wins_by_force, won } = divergence;
    let mut text = format!("{side} to move on `{}`, in game {number}:", shortened(position, 70));
    for (index, label) in labels.into_iter().enumerate() {
        let verdict = match wins_by_force {
            Some(wins) if wins[index] => ", which wins against perfect play,",
            Some(_) => ", which loses to perfect play,",
            None => "",
        };
        let outcome = if won[index] { "won" } else { "lost" };
        text += &match &moves[index] {
            Some(chosen) => format!("\n  {label} played {chosen}{verdict} and {outcome}"),
            None => format!("\n  {label} forfeited"),
        };
    }
    text
}

/// Prefixes `text` with the size and density of `row`, if the row is part of a sweep.
pub fn with_setting(row: &MatchupResult, is_sweep: bool, text: String) -> String {
    if is_sweep { format!("At {}: {text}", row.setting.size_and_density()) } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;
    use crate::results::{Baseline, DealOrigin, PlayerId, Setting};

    /// Simulates a comparison in which NEW wins each game with this chance, and OLD wins half.
    fn simulated(chance: f64, sprt: Option<Sprt>, dice: &mut Dice) -> [MatchupResult; 2] {
        let setting = Setting {
            game: "nim".into(),
            deal: DealOrigin::Random,
            sizes: None,
            density: None,
            seed: 1,
        };
        let id = |name| PlayerId::new(name, name, name, None);
        let [mut new, old] = ["new", "old"]
            .map(|name| MatchupResult::empty(setting.clone(), [id(name), id("random")], 0));
        new.sprt = sprt;
        new.baseline = Some(Baseline::default());
        for _ in 0..if sprt.is_some() { 20 } else { 4 } {
            for _ in 0..Sprt::PERIOD {
                let mut wins =
                    |chance| u64::from(dice.chance(chance)) + u64::from(dice.chance(chance));
                new.baseline.as_mut().unwrap().differences.add_pair(wins(chance), wins(0.5));
            }
            if new.is_decided() {
                break;
            }
        }
        [new, old]
    }

    /// The share of `runs` commands, each with this many comparisons, in which a winner is named.
    fn share_with_a_winner(runs: u32, count: usize, chance: f64, sprt: Option<Sprt>) -> f64 {
        let dice = &mut Dice::new(1);
        let names_a_winner = |_: &u32| {
            let rows: Vec<_> = (0..count).map(|_| simulated(chance, sprt, dice)).collect();
            let comparisons: Vec<_> =
                rows.iter().map(|[new, old]| Comparison { new, old }).collect();
            let findings = Findings::of(&comparisons);
            let mut text = findings.summary().unwrap_or_default();
            text.extend(comparisons.iter().flat_map(|&one| findings.sentences(one)));
            ["is better than", "is stronger than", "is weaker than"]
                .iter()
                .any(|claim| text.contains(claim))
        };
        (0..runs).filter(names_a_winner).count() as f64 / f64::from(runs)
    }

    #[test]
    fn a_winner_between_equal_players_is_named_once_in_twenty_commands() {
        for count in [1, 2, 12] {
            let share = share_with_a_winner(2_000, count, 0.5, None);
            println!("{count} comparisons: {share}");
            // The upper end allows two standard errors of the simulation.
            assert!((0.03..=0.06).contains(&share), "{share} with {count} comparisons");
        }
        assert!(share_with_a_winner(100, 12, 0.6, None) > 0.95);
    }

    #[test]
    fn sequential_tests_name_a_winner_between_equal_players_at_most_once_in_twenty() {
        let sprt = "0%,5%".parse().ok();
        for (runs, count) in [(3_000, 1), (200, 12)] {
            let share = share_with_a_winner(runs, count, 0.5, sprt);
            println!("{count} tests: {share}");
            assert!(share <= 0.05, "{share} with {count} tests");
            assert!(share_with_a_winner(50, count, 0.6, sprt) > 0.95);
        }
        // A far worse player is still called that.
        assert!(share_with_a_winner(50, 1, 0.1, sprt) > 0.95);
    }
}
