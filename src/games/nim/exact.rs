//! The exact win rates of a player whose move depends on the pile alone.

use std::fmt::{self, Display};

use crate::text::percent;
use crate::{Nim, Side};

const PILES_SHOWN: usize = 3;
/// A smaller cost would not show in a percentage with four decimals.
const LEAST_COST: f64 = 1e-6;

/// How such a player fares, moving first in half of its games.
pub struct ExactRates {
    pub against_random: f64,
    /// Against an opponent that knows its move on every pile.
    pub against_best_response: f64,
    /// The piles on which another move would win more against `random`, the costliest first.
    pub costly_piles: Vec<CostlyPile>,
}

/// A pile on which the player's move is not the best against `random`.
pub struct CostlyPile {
    pub marbles: usize,
    pub take: usize,
    pub best_take: usize,
    /// How much the win rate would rise if just this move were changed.
    pub cost: f64,
}

impl Display for ExactRates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "It gave one move for each pile. If it always does, its exact win rates are:")?;
        writeln!(f, "  {:>9}  against random", percent(self.against_random, 4))?;
        let against_best_response = percent(self.against_best_response, 4);
        write!(f, "  {against_best_response:>9}  against an opponent that knows its every move")?;
        if !self.costly_piles.is_empty() {
            write!(f, "\nThe piles that cost it most against random:")?;
        }
        for CostlyPile { marbles, take, best_take, cost } in
            self.costly_piles.iter().take(PILES_SHOWN)
        {
            let points = 100.0 * cost;
            write!(
                f,
                "\n  on {marbles} it takes {take}, and taking {best_take} would win {points:.4} points more"
            )?;
        }
        Ok(())
    }
}

impl ExactRates {
    /// The rates of a player that has answered every pile up to the largest of the starting `piles`,
    /// for both sides and always with the same move. For any other player it returns `None`.
    pub fn from_answers(answers: &[(&Nim, Side, usize)], piles: &[usize]) -> Option<Self> {
        let largest = *piles.iter().max()?;
        let mut takes = vec![[None; 2]; largest + 1];
        for &(pile, side, take) in answers {
            let Some(by_side) = takes.get_mut(pile.marbles()) else { continue };
            if *by_side[side as usize].get_or_insert(take) != take {
                return None;
            }
        }
        let take = |(marbles, &[left, right]): (usize, &[Option<usize>; 2])| {
            if marbles < 2 { Some(0) } else { left.filter(|_| left == right) }
        };
        let takes: Vec<usize> = takes.iter().enumerate().map(take).collect::<Option<_>>()?;

        let mut starts = vec![0.0; largest + 1];
        for &marbles in piles {
            starts[marbles] += 1.0 / piles.len() as f64;
        }
        Some(Self::of(&takes, &starts))
    }

    /// Works out the rates. Both slices are indexed by a pile's size: `takes` has the player's legal
    /// move on each pile from 2 up, and `starts` the chance that a game starts there.
    pub fn of(takes: &[usize], starts: &[f64]) -> Self {
        let mean = |chances: &[f64]| chances.iter().sum::<f64>() / chances.len() as f64;
        let least = |chances: &[f64]| chances.iter().copied().fold(1.0, f64::min);
        let against_random = Chances::of(takes, mean);
        Self {
            against_random: against_random.rate(starts),
            against_best_response: Chances::of(takes, least).rate(starts),
            costly_piles: costly_piles(takes, starts, &against_random),
        }
    }
}

/// The player's chance to win from each pile, when it is to move and when its opponent is.
struct Chances {
    to_move: Vec<f64>,
    waiting: Vec<f64>,
}

impl Chances {
    /// `opponent` is given the player's chances on the piles that the opponent can leave.
    fn of(takes: &[usize], opponent: impl Fn(&[f64]) -> f64) -> Self {
        let (mut to_move, mut waiting) = (vec![0.0; 2], vec![1.0; 2]);
        for (marbles, take) in takes.iter().enumerate().skip(2) {
            waiting.push(opponent(&to_move[marbles.div_ceil(2)..marbles]));
            to_move.push(waiting[marbles - take]);
        }
        Self { to_move, waiting }
    }

    fn rate(&self, starts: &[f64]) -> f64 {
        let from = |(pile, share): (usize, &f64)| share * (self.to_move[pile] + self.waiting[pile]);
        starts.iter().enumerate().map(from).sum::<f64>() / 2.0
    }
}

/// A game meets a pile at most once, so a move costs the chance of facing its pile against `random`,
/// times the chance to win that it gives away.
fn costly_piles(takes: &[usize], starts: &[f64], chances: &Chances) -> Vec<CostlyPile> {
    let mut player_faces: Vec<f64> = starts.iter().map(|share| share / 2.0).collect();
    let mut opponent_faces = player_faces.clone();
    let mut piles = Vec::new();
    for marbles in (2..takes.len()).rev() {
        let (take, most) = (takes[marbles], marbles / 2);
        opponent_faces[marbles - take] += player_faces[marbles];
        for faces in &mut player_faces[marbles - most..marbles] {
            *faces += opponent_faces[marbles] / most as f64;
        }

        let after = |take: &usize| chances.waiting[marbles - take];
        let best_take =
            (1..=most).rev().max_by(|a, b| after(a).total_cmp(&after(b))).unwrap_or(take);
        let cost = player_faces[marbles] * (after(&best_take) - after(&take));
        if cost >= LEAST_COST {
            piles.push(CostlyPile { marbles, take, best_take, cost });
        }
    }
    piles.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    piles
}

#[test]
fn mending_a_costly_pile_gains_just_its_cost() {
    let mut takes: Vec<usize> = (0..=40).map(|marbles| marbles / 2).collect();
    let starts: Vec<f64> = (0..=40).map(|marbles| if marbles > 20 { 0.05 } else { 0.0 }).collect();
    let before = ExactRates::of(&takes, &starts);
    let worst = &before.costly_piles[0];
    takes[worst.marbles] = worst.best_take;
    let gain = ExactRates::of(&takes, &starts).against_random - before.against_random;
    assert!(worst.cost > 0.01 && (gain - worst.cost).abs() < 1e-12);
}
