//! Estimates a player's chance to beat `random`, so that luck can be taken out of a comparison.
//! `docs/statistics.md` explains the estimate.

use super::Elephants;
use crate::{Game, Luck, Side};

/// The game's [`Game::LUCK`].
pub const LUCK: Luck<Elephants> = Luck::from_luck_of_move(luck_of_move);

/// A gap's risk grows more slowly than the queue of cells before it, because `random` takes some of
/// those cells too. This is the strength of that effect.
const QUEUE_DISCOUNT: f32 = 0.3;

/// The luck that the opponent of `side` has in the move at `cell`.
fn luck_of_move(board: &Elephants, side: Side, cell: usize) -> f64 {
    let gaps = board.open_gaps();
    // The most heat that the player can lose to `random` and still win.
    let Ok(margin) = usize::try_from(board.best_case_lead(!side, &gaps)) else {
        return 0.0;
    };

    let random_moves = board.moves(side).count() as f32;
    let mut losses = Losses::up_to(margin);
    let mut queue = 0.0;
    for gap in &gaps {
        // The player takes a cell a turn, hottest first. Until it has closed this gap, one of
        // `random`'s moves leads into it.
        let length = gap.cells.len() as f32;
        queue += length;
        let lost_cells = (queue - 1.0) / (random_moves + QUEUE_DISCOUNT * queue);
        for _ in gap.cells.clone() {
            losses.add(gap.heat, (lost_cells / length).min(1.0));
        }
    }

    // Every move outside a gap leaves the same win chance. Measured from that chance, those moves
    // count 0, so only the gaps are summed.
    let after_free_move = losses.win_chance_with_extra_loss(0);
    let entered = if side == Side::Left { cell + 1 } else { cell - 1 };
    let (mut chosen, mut total) = (0.0, 0.0);
    for gap in &gaps {
        let change = f64::from(losses.win_chance_with_extra_loss(gap.heat) - after_free_move);
        total += change;
        if gap.cells.contains(&entered) {
            chosen = change;
        }
    }
    chosen - total / f64::from(random_moves)
}

/// The cumulative distribution of the heat that the player will lose, from none up to its margin.
/// It uses only basic arithmetic, which gives the same digits on every system.
struct Losses {
    /// Entry `i` is the chance that at least `i` steps of the margin are left. Later entries stay 0,
    /// so that `add` can read a shifted slice.
    chances: [f32; 2 * Self::ENTRIES + 1],
    steps_per_heat: f32,
}

impl Losses {
    /// A wider margin is cut into coarser steps, so that a cell costs the same on any board.
    const ENTRIES: usize = 32;

    /// The distribution before any cell is at risk.
    fn up_to(margin: usize) -> Self {
        let steps = margin.min(Self::ENTRIES - 1);
        let mut chances = [0.0; _];
        chances[..=steps].fill(1.0);
        let steps_per_heat = if steps == margin { 1.0 } else { steps as f32 / margin as f32 };
        Self { chances, steps_per_heat }
    }

    /// Adds a cell of this heat, which is lost with this chance.
    fn add(&mut self, heat: usize, chance: f32) {
        let (steps, fraction) = self.steps_for(heat);
        let weights = [1.0 - chance, chance * (1.0 - fraction), chance * fraction];
        let shifted = &self.chances[steps..=steps + Self::ENTRIES];
        let updated: [f32; Self::ENTRIES] = std::array::from_fn(|i| {
            weights[0] * self.chances[i] + weights[1] * shifted[i] + weights[2] * shifted[i + 1]
        });
        self.chances[..Self::ENTRIES].copy_from_slice(&updated);
    }

    /// The chance that the losses stay within the margin, if this much heat is lost besides.
    fn win_chance_with_extra_loss(&self, heat: usize) -> f32 {
        let (steps, fraction) = self.steps_for(heat);
        (1.0 - fraction) * self.chances[steps] + fraction * self.chances[steps + 1]
    }

    /// The whole steps in this much heat, and the fraction of a step that is left over.
    fn steps_for(&self, heat: usize) -> (usize, f32) {
        let steps = (heat as f32 * self.steps_per_heat).min(Self::ENTRIES as f32);
        let whole = steps as usize;
        (whole, steps - whole as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Density, Dice};

    #[test]
    fn the_luck_of_all_legal_moves_adds_up_to_nothing() {
        let dice = &mut Dice::new(1);
        let mut lucky_moves = 0;
        for size in (0..300).chain([2_000]) {
            let mut board = Elephants::deal(size, Density::new(0.5).unwrap(), dice);
            for side in Side::BOTH.into_iter().cycle().take(30) {
                let lucks: Vec<f64> =
                    board.moves(side).map(|cell| luck_of_move(&board, side, cell)).collect();
                assert!(lucks.iter().sum::<f64>().abs() < 1e-9, "{side} on {board}");
                lucky_moves += lucks.iter().filter(|luck| luck.abs() > 0.05).count();
                if board.has_move(side) {
                    board.play(side, board.random_move(side, dice)).unwrap();
                }
            }
        }
        assert!(lucky_moves > 1_000, "{lucky_moves}");
    }

    #[test]
    fn the_table_of_losses_agrees_with_counting_every_outcome() {
        let cells = [(2, 0.5), (3, 0.25), (3, 0.1), (7, 0.9), (40, 0.2)];
        for margin in 0..Losses::ENTRIES {
            let mut losses = Losses::up_to(margin);
            let mut outcomes = vec![(0, 1.0)];
            for (heat, chance) in cells {
                losses.add(heat, chance);
                let both_ways = |&(lost, so_far): &(usize, f32)| {
                    [(lost, so_far * (1.0 - chance)), (lost + heat, so_far * chance)]
                };
                outcomes = outcomes.iter().flat_map(both_ways).collect();
            }
            for besides in [0, 2, 5, 100] {
                let won = outcomes.iter().filter(|(lost, _)| lost + besides <= margin);
                let expected: f32 = won.map(|(_, chance)| chance).sum();
                assert!((losses.win_chance_with_extra_loss(besides) - expected).abs() < 1e-6);
            }
        }
    }
}
