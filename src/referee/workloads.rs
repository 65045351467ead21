//! The work that `gauntlet bench` and `cargo bench` time. It goes by the same path as a run, with
//! the CPU's newer instructions.
//!
//! Each workload takes positions, each with its side to move, and returns how many items it has got
//! through.

use std::hint::black_box;
use std::ops::ControlFlow;

use super::play_game;
use crate::game::Cpu;
use crate::strategies::Random;
use crate::{Choice, Dice, Game, Side, Strategy};

/// Lists the legal moves. The items are moves.
pub fn moves<G: Game>(turns: &[(G, Side)]) -> u64 {
    Cpu::detect().dispatch(
        #[inline(always)]
        |_| {
            let mut count = 0;
            for (position, side) in black_box(turns) {
                for chosen in position.moves(*side) {
                    black_box(chosen);
                    count += 1;
                }
            }
            count
        },
    )
}

/// Makes every sequence of `depth` moves, as a search would. The items are those sequences. With
/// `in_bulk`, the last moves are only counted.
pub fn perft<G: Game>(turns: &mut [(G, Side)], depth: u32, in_bulk: bool) -> u64 {
    let count = if in_bulk { count_leaves::<G, true> } else { count_leaves::<G, false> };
    black_box(turns).iter_mut().map(|(position, side)| count(position, *side, depth)).sum()
}

fn count_leaves<G: Game, const IN_BULK: bool>(position: &mut G, side: Side, depth: u32) -> u64 {
    let mut leaves = 0;
    if depth == 0 {
        return 1;
    } else if depth > 1 {
        let _ = position.try_each_move(side, |_, after| {
            leaves += count_leaves::<G, IN_BULK>(after, !side, depth - 1);
            ControlFlow::<()>::Continue(())
        });
    } else if IN_BULK {
        leaves = position.moves(side).count() as u64;
    } else {
        let _ = position.try_each_move(side, |_, after| {
            // Otherwise the compiler could see that the move need not be made.
            black_box(after);
            leaves += 1;
            ControlFlow::<()>::Continue(())
        });
    }
    leaves
}

/// Plays each position to its end, with `random` on both sides. The items are plies.
pub fn playouts<G: Game>(turns: &[(G, Side)], key: u64) -> u64 {
    Cpu::detect().dispatch(
        #[inline(always)]
        |cpu| {
            let mut keys = Dice::on(cpu, key);
            let mut plies = 0;
            for (start, side) in black_box(turns) {
                let left = (&mut Random, Dice::on(cpu, keys.bits()));
                let right = (&mut Random, Dice::on(cpu, keys.bits()));
                plies += play_game(&mut start.clone(), *side, left, right, false, &mut ()).plies;
            }
            plies
        },
    )
}

/// Asks the game's solver, if it has one, who wins each position. The items are positions.
pub fn solver<G: Game>(turns: &[(G, Side)]) -> u64 {
    let Some(solver) = G::SOLVER else { return 0 };
    for (position, side) in black_box(turns) {
        black_box(solver.wins(position, *side));
    }
    turns.len() as u64
}

/// Asks a strategy for its move in each position, with that position's dice, and adds the choices.
/// It is called as the referee calls a plugin. Only `random` is quicker in a run, where it is inlined.
pub fn choose<G: Game>(
    strategy: &mut dyn Strategy<G>,
    turns: &[(G, Side)],
    dice: &mut [Dice],
    choices: &mut Vec<Choice<G::Move>>,
) {
    for ((position, side), dice) in turns.iter().zip(dice) {
        let choice = strategy.choose(position, *side, dice);
        let has_failed = choice.is_err();
        choices.push(choice);
        if has_failed {
            return;
        }
    }
}
