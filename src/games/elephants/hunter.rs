//! A strategy for Elephants and Rhinos that makes the most of a careless opponent.

use super::gaps::OpenGap;
use crate::strategies::{Perfect, numbers};
use crate::{Choice, Dice, Elephants, Game, Side, Strategy, maths};

/// Plays as [`Perfect`] does in a won position. In a lost position it hopes for the opponent's
/// mistakes: it first closes the gap in which a lucky move of the opponent would do the most harm,
/// relative to the time that closing the gap takes.
#[derive(Clone, Copy, Debug)]
pub struct Hunter {
    offset: f64,
    power: f64,
    /// Each short length to that power, which is slow to compute.
    powers: [f64; 12],
}

impl Hunter {
    /// A hunter that weighs a gap by (heat − `offset`) / length^`power`. Returns `None` unless both
    /// numbers are from −100 to 100.
    pub fn new(offset: f64, power: f64) -> Option<Self> {
        let powers = std::array::from_fn(|length| maths::pow(length as f64, power));
        (offset.abs() <= 100.0 && power.abs() <= 100.0).then_some(Self { offset, power, powers })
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
        Self::new(0.25, 0.75).expect("the numbers are in range")
    }
}

impl Strategy<Elephants> for Hunter {
    fn choose(&mut self, board: &Elephants, side: Side, dice: &mut Dice) -> Choice<usize> {
        // This also moves the board's cache past the gaps that have closed.
        let perfect = Perfect.choose(board, side, dice);
        let gaps = board.open_gaps();
        if gaps.len() < 2 {
            return perfect;
        }
        if board.worst_case_lead(side) + heat_taken_first(&gaps) > 0 {
            return perfect;
        }

        let lead = board.best_case_lead(side, &gaps) as f64;
        let risk_aversion = risk_aversion(&gaps, lead, board.moves(!side).count() as f64);
        let mut best = (f64::NEG_INFINITY, &gaps[0]);
        for equally_hot in gaps.chunk_by(|a, b| a.heat == b.heat) {
            // Each gap cell that the opponent takes costs the gap's heat, but no loss is worse than
            // losing the whole lead.
            let harm = (equally_hot[0].heat as f64).min(lead) - self.offset;
            // The harm is weighed by an exponential utility function.
            let weighed_harm = if risk_aversion == 0.0 {
                harm
            } else {
                maths::expm1(risk_aversion * harm) / risk_aversion
            };
            for gap in equally_hot {
                let length = gap.cells.len();
                let time = self.powers.get(length).copied();
                let priority =
                    weighed_harm / time.unwrap_or_else(|| maths::pow(length as f64, self.power));
                // A tie goes to the hottest gap.
                if priority > best.0 {
                    best = (priority, gap);
                }
            }
        }
        let cells = &best.1.cells;
        Ok(if side == Side::Left { cells.start - 1 } else { cells.end })
    }
}

/// The heat of the gap cells that the side to move gets, if both sides always take the hottest.
fn heat_taken_first(gaps: &[OpenGap]) -> i64 {
    let (mut heat, mut cells_before) = (0, 0);
    for gap in gaps {
        let cells = cells_before + gap.cells.len();
        heat += gap.heat * (cells.div_ceil(2) - usize::div_ceil(cells_before, 2));
        cells_before = cells;
    }
    heat as i64
}

/// How much more one large loss should weigh than several small ones, from −1 to 1. It is positive
/// when the lead should outlast the expected losses, and negative when the game can be won only
/// with hardly any loss.
fn risk_aversion(gaps: &[OpenGap], lead: f64, opponents_moves: f64) -> f64 {
    let mut gaps: Vec<(usize, usize)> =
        gaps.iter().map(|gap| (gap.heat, gap.cells.len())).collect();
    // The most heat for each cell comes first.
    gaps.sort_by(|(heat, length), (other_heat, other_length)| {
        (other_heat * length).cmp(&(heat * other_length))
    });

    // The mean and the variance of the total loss are estimated for closing the gaps in this order,
    // while a random opponent now and then steps into one that is still open.
    let mut turns = 0.0;
    let mut mean = 0.0;
    let mut variance = 1.0;
    for (heat, length) in gaps {
        let (heat, length) = (heat as f64, length as f64);
        turns += length * (1.0 - turns / (2.0 * opponents_moves)).max(0.3);
        let lost_cells = ((turns - 1.0) / opponents_moves).min(length);
        mean += heat * lost_cells;
        variance += heat * heat * lost_cells;
    }
    ((lead - mean) / variance).clamp(-1.0, 1.0)
}
