//! Bradley–Terry ratings on the Elo scale, by maximum likelihood.

use super::matrix::{dot, invert};
use super::tally::Z_95;
use super::{Interval, Tally};

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// A player's strength. 400 points more make the odds of a win ten to one.
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
}

impl Rating {
    /// Its 95% interval.
    pub fn interval(self) -> Interval {
        self.elo - self.margin..=self.elo + self.margin
    }
}

/// A matchup in the graph of players: the two by their numbers, and the first one's results.
pub type Edge = ([usize; 2], Tally);

/// Rates the largest connected component of the players; no scale reaches the others. `anchor`
/// stands at 0 if it is in that component, and otherwise the component's mean does.
pub fn fit(players: usize, edges: &[Edge], anchor: Option<usize>) -> Vec<Option<Rating>> {
    let component = largest_component(players, edges);
    let place = |player: usize| component.binary_search(&player).ok();
    let linked = |([a, b], tally): &Edge| Some(([place(*a)?, place(*b)?], *tally));
    let edges: Vec<Edge> = edges.iter().filter_map(linked).collect();
    if edges.is_empty() {
        return vec![None; players];
    }
    let (strengths, inverse) = maximise(component.len(), &edges);
    let zero = anchor.and_then(place);
    let rating = |player: usize| {
        // How far this rating moves for each extra win of another player.
        let pull =
            |other: usize| inverse[player][other] - zero.map_or(0.0, |zero| inverse[zero][other]);
        // Matchups share deals and dice, so their errors can all point one way: they are added as
        // they are. Adding squares would make a large tournament's intervals far too narrow.
        let shifts = edges
            .iter()
            .map(|([a, b], tally)| (pull(*a) - pull(*b)).abs() * variance_of_wins(tally).sqrt());
        let error: f64 = shifts.sum();
        let strength = strengths[player] - zero.map_or(0.0, |zero| strengths[zero]);
        Rating { elo: ELO_PER_LOGIT * strength, margin: ELO_PER_LOGIT * Z_95 * error }
    };
    (0..players).map(|player| place(player).map(rating)).collect()
}

/// From the spread of the pairs' scores, with a won and a lost pair added as in Bonett–Price.
fn variance_of_wins(tally: &Tally) -> f64 {
    let (won, lost) = ((tally.pairs_won + 1) as f64, (tally.pairs_lost() + 1) as f64);
    won + lost - (won - lost).powi(2) / (tally.pairs + 2) as f64
}

/// Newton's method. Returns strengths with mean 0, and the inverse of the information matrix.
fn maximise(players: usize, edges: &[Edge]) -> (Vec<f64>, Vec<Vec<f64>>) {
    let (mut strengths, mut inverse) = (vec![0.0f64; players], Vec::new());
    for _ in 0..1_000 {
        // The ones pin the mean, which the games leave open.
        let mut information = vec![vec![1.0; players]; players];
        let mut surprise = vec![0.0; players];
        for &([a, b], tally) in edges {
            // One virtual split pair keeps a clean sweep finite.
            let [wins, losses] = [tally.wins(), tally.losses()].map(|games| (games + 1) as f64);
            let [win, loss] = [strengths[b] - strengths[a], strengths[a] - strengths[b]]
                .map(|gap| 1.0 / (1.0 + gap.exp()));
            let (excess, weight) = (wins * loss - losses * win, (wins + losses) * win * loss);
            for (one, other, excess) in [(a, b, excess), (b, a, -excess)] {
                surprise[one] += excess;
                information[one][one] += weight;
                information[one][other] -= weight;
            }
        }
        (inverse, _) = invert(information);
        let steps: Vec<f64> = inverse.iter().map(|row| dot(row, &surprise)).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        // A full step from far away can overshoot.
        for (strength, step) in strengths.iter_mut().zip(steps) {
            *strength += step / (2.0 * longest).max(1.0);
        }
        if longest < 1e-9 {
            break;
        }
    }
    let mean = strengths.iter().sum::<f64>() / players as f64;
    (strengths.iter().map(|strength| strength - mean).collect(), inverse)
}

fn largest_component(players: usize, edges: &[Edge]) -> Vec<usize> {
    let mut components: Vec<usize> = (0..players).collect();
    for ([a, b], _) in edges {
        let (kept, absorbed) = (components[*a], components[*b]);
        components
            .iter_mut()
            .filter(|component| **component == absorbed)
            .for_each(|component| *component = kept);
    }
    let members = |component| {
        (0..players).filter(|&player| components[player] == component).collect::<Vec<_>>()
    };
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
