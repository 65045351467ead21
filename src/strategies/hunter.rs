//! A strategy for Elephants and Rhinos that makes the most of a careless opponent.

use super::{Perfect, numbers};
use crate::games::elephants::Herd;
use crate::games::elephants::solver::Analysis;
use crate::{Choice, Dice, Elephants, Game, Side, Strategy};

/// Plays as [`Perfect`] does in a won position. In a lost one it closes first the gaps in which a
/// careless opponent could do the most harm, for the time that they take to close.
#[derive(Clone, Copy, Debug)]
pub struct Hunter {
    offset: f64,
    power: f64,
}

impl Hunter {
    /// Weighs a gap by its heat less `offset`, over its length to the `power`. Returns `None` unless
    /// both are from −100 to 100.
    pub fn new(offset: f64, power: f64) -> Option<Self> {
        (offset.abs() <= 100.0 && power.abs() <= 100.0).then_some(Self { offset, power })
    }

    /// Reads the `C,P` of `hunter:C,P`.
    pub(super) fn from_parameter(text: Option<&str>) -> Result<Self, String> {
        let hunter = match numbers(text).as_deref() {
            Ok([]) => Some(Self::default()),
            Ok(&[offset, power]) => Self::new(offset, power),
            _ => None,
        };
        hunter.ok_or("it takes two numbers from -100 to 100, as in hunter:0.25,0.75".into())
    }
}

impl Default for Hunter {
    fn default() -> Self {
        Self { offset: 0.25, power: 0.75 }
    }
}

impl Strategy<Elephants> for Hunter {
    fn choose(&mut self, board: &Elephants, side: Side, dice: &mut Dice) -> Choice<usize> {
        let analysis = Analysis::of(board);
        let gaps: Vec<&Herd> = analysis.herds.iter().filter(|herd| !herd.gap.is_empty()).collect();
        if gaps.is_empty() || analysis.wins(side) {
            return Perfect.choose(board, side, dice);
        }
        // The lead if we took every gap cell. Each that the opponent takes costs the gap's heat.
        let free = analysis.free_moves();
        let gains =
            gaps.iter().map(|herd| herd.gap.len() * [herd.elephants, herd.rhinos][side as usize]);
        let lead =
            (free[side as usize] + gains.sum::<usize>()) as f64 - free[!side as usize] as f64;
        let caution = caution(&gaps, lead, board.moves(!side).count() as f64);
        // `libm` gives the same digits on every system.
        let worth = |herd: &Herd| {
            // No loss is worse than one that loses the game.
            let harm = (herd.heat() as f64).min(lead) - self.offset;
            let felt = if caution == 0.0 { harm } else { libm::expm1(caution * harm) / caution };
            felt / libm::pow(herd.gap.len() as f64, self.power)
        };
        let best =
            gaps.iter().rev().map(|herd| (worth(herd), herd)).max_by(|a, b| a.0.total_cmp(&b.0));
        let gap = &best.expect("a gap is open").1.gap;
        Ok(if side == Side::Left { gap.start - 1 } else { gap.end })
    }
}

/// How much more one large loss should weigh than several small ones. It is positive when the lead
/// should outlast the likely losses, and negative when only a game with hardly any can be won.
fn caution(gaps: &[&Herd], lead: f64, opponents_moves: f64) -> f64 {
    let mut gaps: Vec<_> =
        gaps.iter().map(|herd| (herd.heat() as f64, herd.gap.len() as f64)).collect();
    gaps.sort_by(|a, b| (b.0 / b.1).total_cmp(&(a.0 / a.1)));
    // Closing them in this order, with a random opponent stepping into each now and then.
    let (mut turns, mut mean, mut variance) = (0.0, 0.0, 1.0);
    for (heat, length) in gaps {
        turns += length * (1.0 - turns / (2.0 * opponents_moves)).max(0.3);
        let lost_cells = ((turns - 1.0) / opponents_moves).min(length);
        (mean, variance) = (mean + heat * lost_cells, variance + heat * heat * lost_cells);
    }
    ((lead - mean) / variance).clamp(-1.0, 1.0)
}
