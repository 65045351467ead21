//! How a Nim pile is drawn and explained to a person.

use super::exact::ExactRates;
use crate::game::view::{Reason, View};
use crate::text::{counted, grouped};
use crate::{Nim, Side};

/// Draws a pile as marbles in groups of five.
pub struct PileView;

impl View<Nim> for PileView {
    fn exact_rates(&self, answers: &[(&Nim, Side, usize)], sizes: &[usize]) -> Option<String> {
        ExactRates::from_answers(answers, sizes).map(|rates| rates.to_string())
    }

    fn legal_moves(&self, pile: &Nim, _: Side) -> String {
        match pile.marbles() / 2 {
            0 => "none".into(),
            1 => "1".into(),
            most => format!("1 to {most}"),
        }
    }

    fn choices(&self, pile: &Nim, side: Side) -> String {
        self.legal_moves(pile, side)
    }

    fn explanation(&self, pile: &Nim) -> Option<String> {
        let verdict = match pile.winning_take() {
            Some(take) => format!("The target is {}: take {take}.", pile.marbles() - take),
            None => format!("{pile} is one of them, so there is no target within reach."),
        };
        Some(format!(
            "Piles of 2^k - 1 (1, 3, 7, 15, ...) are lost for the side to move.\n{verdict}"
        ))
    }

    fn reason(&self, pile: &Nim, _: Side, take: usize) -> Reason {
        let left = pile.marbles() - take;
        let target = pile.marbles() - pile.winning_take().unwrap_or(0);
        let kind = if left > target {
            "took too few marbles to leave 2^k - 1"
        } else {
            "took too many marbles to leave 2^k - 1"
        };
        Reason { kind, text: format!("left {left}, not {target}") }
    }

    fn advice(&self, pile: &Nim, _: Side, take: usize) -> String {
        format!(
            "taking {take} leaves {}, which is one less than a power of two, and lost for whoever must move",
            pile.marbles() - take
        )
    }

    fn rules(&self) -> &'static [&'static str] {
        &[
            "The players take turns to remove at least one marble, and at most half of the pile. \
             Whoever is left with the last marble loses.",
            "The piles 1, 3, 7, 15, 31, 63 and so on are lost for whoever must move. From 31, any move \
             leaves 16 to 30, and the opponent can take that down to 15, then to 7, 3 and 1. So the \
             winning move is always the one that leaves such a pile.",
        ]
    }

    fn size(&self, pile: &Nim) -> Option<usize> {
        Some(pile.marbles())
    }

    fn shrinks(&self) -> bool {
        true
    }

    fn picture(&self) -> &'static str {
        "pile"
    }

    fn drawing(&self, pile: &Nim, width: usize) -> String {
        const MAX_DRAWN: usize = 200;
        let drawn = vec!['o'; pile.marbles().min(MAX_DRAWN)];
        let mut fives: Vec<String> = drawn.chunks(5).map(String::from_iter).collect();
        if pile.marbles() > MAX_DRAWN {
            fives.push(format!("and {} more", grouped((pile.marbles() - MAX_DRAWN) as u64)));
        }
        textwrap::indent(&textwrap::fill(&fives.join(" "), width.min(62) - 2), "  ")
    }

    fn question(&self, pile: &Nim, side: Side) -> String {
        format!("How many do you take ({})?", self.legal_moves(pile, side))
    }

    fn narration(&self, pile: &Nim, _: Side, take: usize) -> String {
        let remain = if pile.marbles() == 1 { "remains" } else { "remain" };
        format!(
            "takes {}; {} {remain}.",
            counted(take as u64, "marble"),
            grouped(pile.marbles() as u64)
        )
    }

    fn opening(&self, pile: &Nim) -> String {
        format!("The pile has {}.", counted(pile.marbles() as u64, "marble"))
    }

    fn defeat(&self) -> &'static str {
        "takes 1 marble, the last one; 0 remain."
    }

    fn sides(&self) -> Option<[&'static str; 2]> {
        None
    }
}
