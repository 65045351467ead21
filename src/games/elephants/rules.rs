//! The rules, for a short board and for a long one.

use std::ops::ControlFlow;

use super::board::{Elephants, MAX_CELLS};
use super::bounds::MoveBounds;
use super::cells::Cells;
use super::long_row::LongRow;
use super::moves::Moves;
use super::{luck, notation, shrinking, solver};
use crate::game::Cpu;
use crate::{Dealing, Density, Dice, Game, IllegalMove, Luck, Side, Solver};

/// The most cells of a board that is searched without the CPU's newer instructions.
const TINY_CELLS: u32 = 16;

impl Game for Elephants {
    type Move = usize;

    const NAME: &'static str = "elephants";
    const SUMMARY: &'static str = "elephants step right, rhinos left; whoever cannot move loses";
    const DEALING: Dealing = Dealing::new(0..=500, 0..=MAX_CELLS, "cells").with_density(0.5);
    const SOLVER: Option<Solver<Self>> = Some(
        Solver::new(solver::wins, solver::best_move).with_winning_moves(solver::winning_moves),
    );
    const LUCK: Option<Luck<Self>> = Some(luck::LUCK);
    #[cfg(feature = "cli")]
    const VIEW: &'static dyn crate::game::view::View<Self> = &super::view::BoardView;

    #[inline(always)]
    fn deal(size: usize, density: Density, dice: &mut Dice) -> Self {
        match size {
            0..=64 => Self { short: Cells::deal(size, density, dice), long: None },
            _ => Self {
                short: Cells::default(),
                long: Some(LongRow::deal(size, density, dice.bits())),
            },
        }
    }

    #[inline]
    fn moves(&self, side: Side) -> impl Iterator<Item = usize> {
        match &self.long {
            None => Moves::in_word(self.short.moves_alone(side)),
            Some(row) => row.moves(side),
        }
    }

    #[inline(always)]
    fn play(&mut self, side: Side, cell: usize) -> Result<(), IllegalMove> {
        match &mut self.long {
            None => self.short.play(side, cell),
            Some(row) => row.play(side, cell),
        }
    }

    #[inline(always)]
    fn has_move(&self, side: Side) -> bool {
        match &self.long {
            None => self.short.moves_alone(side) != 0,
            Some(row) => row.count(side) != 0,
        }
    }

    #[inline(always)]
    fn random_move(&self, side: Side, dice: &mut Dice) -> usize {
        match &self.long {
            None => {
                let moves = self.short.moves_alone(side);
                let rank = dice.below(moves.count_ones() as usize);
                dice.cpu().select(moves, rank as u32) as usize
            }
            Some(row) => row.nth_move(side, dice.below(row.count(side)), dice.cpu()),
        }
    }

    #[inline]
    fn try_each_move<B>(
        &mut self,
        side: Side,
        visit: impl FnMut(usize, &mut Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        // A tiny board has too few moves to repay the call that brings the newer instructions.
        let Cells { elephants, rhinos, empty } = self.short;
        if self.long.is_none() && (elephants | rhinos | empty) >> TINY_CELLS == 0 {
            return self.try_on_copies(side, visit);
        }
        self.try_with_newer_instructions(side, visit)
    }

    #[inline(always)]
    fn settled_winner(&self, mover: Side) -> Option<Side> {
        match &self.long {
            None => MoveBounds::of(&[self.short]).winner(mover),
            Some(row) => row.bounds().winner(mover),
        }
    }

    fn small_positions() -> impl Iterator<Item = Self> {
        shrinking::small_boards()
    }

    fn simpler(&self) -> impl Iterator<Item = Self> {
        shrinking::simpler_boards(self)
    }

    #[inline(always)]
    fn allows(&self, side: Side, cell: usize) -> bool {
        match side {
            Side::Left => self.has_elephant_at(cell) && self.is_empty_at(cell + 1),
            Side::Right => self.has_rhino_at(cell) && self.is_empty_at(cell.wrapping_sub(1)),
        }
    }

    #[inline]
    fn write_position(&self, text: &mut Vec<u8>) {
        notation::write(self, text);
    }

    #[inline(always)]
    fn move_number(cell: usize) -> Option<u32> {
        cell.try_into().ok()
    }

    #[inline(always)]
    fn numbered_move(number: u32) -> Option<usize> {
        Some(number as usize)
    }

    fn pack_moves(&self, side: Side, push: impl FnMut(u8)) -> char {
        self.moves(side).flat_map(|cell| (cell as u16).to_ne_bytes()).for_each(push);
        'e'
    }
}

impl Elephants {
    /// Implements `try_each_move` once for each kind of CPU. A visitor that is inlined into it gets the
    /// newer instructions too.
    #[inline(never)]
    fn try_with_newer_instructions<B>(
        &mut self,
        side: Side,
        visit: impl FnMut(usize, &mut Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        Cpu::detect().dispatch(
            #[inline(always)]
            |_| match side {
                _ if self.long.is_none() => self.try_on_copies(side, visit),
                // Passing the side as a constant compiles a loop for each side, with no branches on it.
                Side::Left => self.try_and_undo(Side::Left, visit),
                Side::Right => self.try_and_undo(Side::Right, visit),
            },
        )
    }

    /// Implements `try_each_move` for a short board, which is copied in registers.
    #[inline(always)]
    fn try_on_copies<B>(
        &self,
        side: Side,
        mut visit: impl FnMut(usize, &mut Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let before = self.short;
        for cell in Moves::in_word(before.moves_alone(side)) {
            let mut short = before;
            short.toggle(side, 0b11 << (cell - usize::from(side == Side::Right)));
            visit(cell, &mut Self { short, long: None })?;
        }
        ControlFlow::Continue(())
    }

    /// Implements `try_each_move` for a long board by making and undoing each move, which costs
    /// less than copying the board.
    #[inline(always)]
    fn try_and_undo<B>(
        &mut self,
        side: Side,
        mut visit: impl FnMut(usize, &mut Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for word in 0..self.words().len() {
            let before = self.long_row().snapshot(side, word);
            let mut flow = ControlFlow::Continue(());
            let mut row = self.long_row();
            for bit in before.moves() {
                row.try_move(side, word, bit, &before);
                flow = visit(64 * word + bit, self);
                row = self.long_row();
                row.end_visit(side, word, bit, &before);
                if flow.is_break() {
                    break;
                }
            }
            row.restore(word, &before);
            flow?;
        }
        ControlFlow::Continue(())
    }
}
