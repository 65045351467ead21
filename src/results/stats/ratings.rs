//! Bradley–Terry ratings on the Elo scale, by maximum likelihood.

use super::matrix::{dot, invert};
use super::tally::Z_95;
use super::{Interval, Tally};

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// A player's strength. 400 points more make the odds of a win ten to one.
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// Half the width of the rating's 95% interval.
    pub margin: f64,
}

impl Rating {
    /// The rating's 95% interval.
    pub fn interval(self) -> Interval {
        self.elo - self.margin..=self.elo + self.margin
    }
}

/// A matchup in the graph of players: the indices of its two players, and the first one's results.
pub type Edge = ([usize; 2], Tally);

/// Rates the players, who are numbered from 0.
///
/// Only the largest connected component is rated, since no games put the other players on the same
/// scale. `anchor` is rated 0 if it is in that component. Otherwise the mean rating is 0.
pub fn fit(players: usize, edges: &[Edge], anchor: Option<usize>) -> Vec<Option<Rating>> {
    // From here on, players are numbered by their index in the component.
    let component = largest_component(players, edges);
    let index_of = |player: usize| component.binary_search(&player).ok();
    let renumbered = |([a, b], tally): &Edge| Some(([index_of(*a)?, index_of(*b)?], *tally));
    let edges: Vec<Edge> = edges.iter().filter_map(renumbered).collect();
    if edges.is_empty() {
        return vec![None; players];
    }

    let (strengths, inverse) = maximise_likelihood(component.len(), &edges);
    let anchor = anchor.and_then(index_of);
    let rating = |player: usize| {
        // How far this rating moves for each extra win of another player.
        let sensitivity = |other: usize| {
            inverse[player][other] - anchor.map_or(0.0, |anchor| inverse[anchor][other])
        };
        // Matchups share deals and dice, so their errors can all point the same way. Their standard
        // deviations are therefore added. Adding variances would assume independence, and make a
        // large tournament's intervals far too narrow.
        let mut standard_error = 0.0;
        for ([a, b], tally) in &edges {
            standard_error +=
                (sensitivity(*a) - sensitivity(*b)).abs() * variance_of_wins(tally).sqrt();
        }
        let strength = strengths[player] - anchor.map_or(0.0, |anchor| strengths[anchor]);
        Rating { elo: ELO_PER_LOGIT * strength, margin: ELO_PER_LOGIT * Z_95 * standard_error }
    };
    (0..players).map(|player| index_of(player).map(rating)).collect()
}

/// The variance of a matchup's number of wins, estimated from the scores of its pairs. A won and a
/// lost pair are added, as in the Bonett–Price interval.
fn variance_of_wins(tally: &Tally) -> f64 {
    let won = (tally.pairs_won + 1) as f64;
    let lost = (tally.pairs_lost() + 1) as f64;
    won + lost - (won - lost).powi(2) / (tally.pairs + 2) as f64
}

/// Finds the maximum likelihood strengths, in logits, by Newton's method. Returns them with mean 0,
/// and the inverse of the Fisher information matrix.
fn maximise_likelihood(players: usize, edges: &[Edge]) -> (Vec<f64>, Vec<Vec<f64>>) {
    let mut strengths = vec![0.0f64; players];
    let mut inverse = Vec::new();
    for _ in 0..1_000 {
        let (gradient, information) = gradient_and_information(&strengths, edges);
        (inverse, _) = invert(information);
        let steps: Vec<f64> = inverse.iter().map(|row| dot(row, &gradient)).collect();

        // A full step from far away can overshoot, so no strength moves by more than half a logit.
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        let damping = (2.0 * longest).max(1.0);
        for (strength, step) in strengths.iter_mut().zip(steps) {
            *strength += step / damping;
        }
        if longest < 1e-9 {
            break;
        }
    }
    let mean = strengths.iter().sum::<f64>() / players as f64;
    (strengths.iter().map(|strength| strength - mean).collect(), inverse)
}

/// The gradient of the log-likelihood at these strengths, and the Fisher information matrix.
fn gradient_and_information(strengths: &[f64], edges: &[Edge]) -> (Vec<f64>, Vec<Vec<f64>>) {
    let players = strengths.len();
    let mut gradient = vec![0.0; players];
    // Games determine only differences of strength, so the information matrix alone is singular.
    // Adding 1 to every entry fixes the mean, and makes the matrix invertible.
    let mut information = vec![vec![1.0; players]; players];
    for &([a, b], tally) in edges {
        // One virtual win and one virtual loss keep the rating finite after a clean sweep.
        let wins = (tally.wins() + 1) as f64;
        let losses = (tally.losses() + 1) as f64;
        let win_chance = 1.0 / (1.0 + (strengths[b] - strengths[a]).exp());
        let loss_chance = 1.0 / (1.0 + (strengths[a] - strengths[b]).exp());

        let wins_above_expected = wins * loss_chance - losses * win_chance;
        gradient[a] += wins_above_expected;
        gradient[b] -= wins_above_expected;

        let variance = (wins + losses) * win_chance * loss_chance;
        for (one, other) in [(a, b), (b, a)] {
            information[one][one] += variance;
            information[one][other] -= variance;
        }
    }
    (gradient, information)
}

/// The players of the largest connected component, in ascending order.
fn largest_component(players: usize, edges: &[Edge]) -> Vec<usize> {
    // Each player starts in a component of its own, and each edge merges two components.
    let mut component_of: Vec<usize> = (0..players).collect();
    for ([a, b], _) in edges {
        let kept = component_of[*a];
        let absorbed = component_of[*b];
        for component in &mut component_of {
            if *component == absorbed {
                *component = kept;
            }
        }
    }
    let members = |component| {
        (0..players).filter(|&player| component_of[player] == component).collect::<Vec<_>>()
    };
    // `max_by_key` takes the last of equals, so reversing gives a tie to the lowest number.
    (0..players).rev().map(members).max_by_key(Vec::len).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;

    const TRUE_ELO: [f64; 5] = [0.0, -150.0, 40.0, 200.0, 420.0];

    fn round_robin(players: usize, pairs: u64, dice: &mut Dice) -> Vec<Edge> {
        let pairings = (0..players).flat_map(|a| (a + 1..players).map(move |b| [a, b]));
        let meet = |[a, b]: [usize; 2]| {
            let chance = 1.0 / (1.0 + 10f64.powf((TRUE_ELO[b] - TRUE_ELO[a]) / 400.0));
            // A lopsided deal splits its pair, which makes the two games far from independent.
            let lopsided = 1.6 * chance.min(1.0 - chance);
            let mut counts = [0; 3];
            for _ in 0..pairs {
                let wins =
                    2 * usize::from(dice.chance((chance - lopsided / 2.0) / (1.0 - lopsided)));
                counts[if dice.chance(lopsided) { 1 } else { wins }] += 1;
            }
            ([a, b], Tally::of_pairs(counts))
        };
        pairings.map(meet).collect()
    }

    #[test]
    fn the_fit_agrees_with_zermelos_iteration() {
        let edges = round_robin(5, 50, &mut Dice::new(1));
        let mut odds = [1.0f64; 5];
        for player in (0..5).cycle().take(50_000) {
            let (mut wins, mut exposure) = (0.0, 0.0);
            for ([a, b], tally) in edges.iter().filter(|(pair, _)| pair.contains(&player)) {
                wins += 1.0 + if *a == player { tally.wins() } else { tally.losses() } as f64;
                exposure += (tally.games() + 2) as f64 / (odds[*a] + odds[*b]);
            }
            odds[player] = wins / exposure;
        }
        for (rating, own) in fit(5, &edges, Some(0)).into_iter().zip(odds) {
            assert!((rating.unwrap().elo - 400.0 * (own / odds[0]).log10()).abs() < 1e-6);
        }
    }

    #[test]
    fn known_ratings_lie_in_their_intervals() {
        let dice = &mut Dice::new(2);
        for (players, expected) in [(2, 930..=975), (5, 950..=1_000)] {
            let last = (0..1_000).map(|_| {
                fit(players, &round_robin(players, 500, dice), Some(0))[players - 1].unwrap()
            });
            let hits =
                last.filter(|rating| rating.interval().contains(&TRUE_ELO[players - 1])).count();
            assert!(expected.contains(&hits), "{hits} of 1,000 with {players} players");
        }
    }

    #[test]
    fn clean_sweeps_stay_finite_and_unlinked_players_are_not_rated() {
        for pairs in [1, 5_000, 500_000_000_000] {
            let sweeps = (0..8)
                .flat_map(|a| (a + 1..8).map(move |b| ([a, b], Tally::of_pairs([0, 0, pairs]))));
            let ratings = fit(9, &sweeps.collect::<Vec<_>>(), Some(8));
            let rated: Vec<Rating> = ratings[..8].iter().map(|rating| rating.unwrap()).collect();
            assert!(rated.iter().all(|rating| rating.margin.is_finite() && rating.margin > 0.0));
            assert!(rated.windows(2).all(|pair| pair[0].elo > pair[1].elo));
            // The best player's only upsets are its seven virtual ones.
            let upsets = rated[1..]
                .iter()
                .map(|other| 1.0 / (1.0 + 10f64.powf((rated[0].elo - other.elo) / 400.0)));
            assert!((upsets.sum::<f64>() * (2 * pairs + 2) as f64 - 7.0).abs() < 1e-3);
            assert!(
                rated.iter().map(|rating| rating.elo).sum::<f64>().abs() < 1e-3
                    && ratings[8].is_none()
            );
        }
    }
}
