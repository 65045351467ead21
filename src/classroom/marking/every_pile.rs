//! Asks a Nim player about every pile that the deals can lead to. The win rate alone would not
//! reveal a few missed wins, or a move that is only seldom illegal.

use std::time::{Duration, Instant};

use crate::analysis::check::{Finding, Probe};
use crate::strategies::Halt;
use crate::tournament::examination::Question;
use crate::{Density, Dice, Game, Side};

/// How often each pile that can be won is asked, since a player may find the move only by chance.
const ASKS_OF_WON_PILE: usize = 4;
/// How often each lost pile is asked. A smart player moves at random there. A move that is illegal
/// one time in a hundred goes unnoticed in only one grading in 20,000.
const ASKS_OF_LOST_PILE: usize = 1_000;

/// What a player did on every pile.
pub struct EveryPile<G: Game> {
    /// A sentence about the smallest pile on which it missed the win, if it missed one.
    pub missed_win: Option<String>,
    /// The first fault that the player made.
    pub fault: Option<Finding<G>>,
    /// Whether the time ran out before each pile that can be won was asked.
    pub is_unfinished: bool,
}

impl<G: Game> EveryPile<G> {
    /// Asks about the piles up to `largest`. The piles that can be won have `timeout` in all, and
    /// the lost piles then have the same time again.
    pub fn ask(probe: &mut Probe<G>, largest: usize, timeout: Duration) -> Result<Self, Halt> {
        let solver = G::SOLVER.expect("the rubric allows this part for Nim alone");
        let mut dice = Dice::new(0);
        let piles = (2..=largest).map(|size| G::deal(size, Density::default(), &mut Dice::new(0)));
        let (won, lost): (Vec<G>, Vec<G>) = piles.partition(|pile| solver.wins(pile, Side::Left));
        let mut found = Self { missed_win: None, fault: None, is_unfinished: false };
        let mut ask = |pile: &G, round: usize, found: &mut Self| {
            let side = Side::BOTH[round % 2];
            let question = Question { position: pile.clone(), side, key: dice.bits() };
            probe.begin_game();
            let answer = probe.ask(&question, Duration::ZERO)?;
            Ok::<_, Halt>(answer.map_err(|fault| {
                found.fault.get_or_insert(Finding { question, fault, count: 1 });
            }))
        };

        let end = Instant::now() + timeout;
        'won: for round in 0..ASKS_OF_WON_PILE {
            for pile in &won {
                if Instant::now() > end {
                    found.is_unfinished = round < Side::BOTH.len();
                    break 'won;
                }
                let mistake = match ask(pile, round, &mut found)? {
                    Ok(take) if solver.move_wins(pile, Side::Left, take) => continue,
                    Ok(take) => format!("takes {take}"),
                    Err(()) => "makes no legal move".into(),
                };
                let best = solver.best_move(pile, Side::Left).expect("the pile can be won");
                found.missed_win =
                    Some(format!("On a pile of {pile} it {mistake}, and taking {best} wins."));
                break 'won;
            }
        }

        let end = Instant::now() + timeout;
        for (round, pile) in
            (0..ASKS_OF_LOST_PILE).flat_map(|round| lost.iter().map(move |pile| (round, pile)))
        {
            if found.fault.is_some() || Instant::now() > end {
                break;
            }
            let _ = ask(pile, round, &mut found)?;
        }
        Ok(found)
    }
}
