//! Bayesian optimisation in the unit cube: which points to try next, and which is best so far.

use super::model::{Model, Sample};
use crate::Dice;

/// The points that are weighed up for each one that is tried.
const PROPOSALS: usize = 60;

/// The scores so far.
pub struct Search {
    dimensions: usize,
    samples: Vec<Sample>,
    dice: Dice,
}

impl Search {
    /// The key decides every point that it picks.
    pub fn new(dimensions: usize, key: u64) -> Self {
        Self { dimensions, samples: Vec::new(), dice: Dice::new(key) }
    }

    /// Points that are spread over the whole space, as a Latin hypercube.
    pub fn spread(&mut self, count: usize) -> Vec<Vec<f64>> {
        let mut points = vec![Vec::new(); count];
        for _ in 0..self.dimensions {
            let mut strata: Vec<usize> = (0..count).collect();
            for point in &mut points {
                let stratum = strata.swap_remove(self.dice.below(strata.len()));
                point.push((stratum as f64 + unit(&mut self.dice)) / count as f64);
            }
        }
        points
    }

    /// Points with a high upper confidence bound, from cautious to bold. There must be a sample.
    pub fn promising(&mut self, count: usize) -> Vec<Vec<f64>> {
        let (model, dice) = (Model::fit(&self.samples), &mut self.dice);
        let best = peak(&model, &self.samples, dice);
        let pick = |index: usize| {
            let proposal = |index: usize| nudged(&best, [1.0, 0.3, 0.1][index % 3], dice);
            highest((0..PROPOSALS).map(proposal), &model, 1.0 + 5.0 * index as f64 / count as f64)
        };
        (0..count).map(pick).collect()
    }

    /// Takes in the scores of one round.
    pub fn learn(&mut self, round: u64, scores: impl Iterator<Item = (Vec<f64>, f64)>) {
        self.samples.extend(scores.map(|(point, score)| Sample { point, score, round }));
    }

    /// The point with the highest expected score, unless nothing is known.
    pub fn best(&mut self) -> Option<Vec<f64>> {
        (!self.samples.is_empty())
            .then(|| peak(&Model::fit(&self.samples), &self.samples, &mut self.dice))
    }
}

/// Climbs from the best of the samples, in ever smaller steps.
fn peak(model: &Model, samples: &[Sample], dice: &mut Dice) -> Vec<f64> {
    let start = highest(samples.iter().map(|sample| sample.point.clone()), model, 0.0);
    (1..=40).fold(start, |best, step| {
        let steps = (0..10).map(|_| nudged(&best, 0.2 / f64::from(step), dice));
        highest(steps.chain([best.clone()]), model, 0.0)
    })
}

fn highest(points: impl Iterator<Item = Vec<f64>>, model: &Model, boldness: f64) -> Vec<f64> {
    let weighed = points.map(|point| (model.promise(&point, boldness), point));
    weighed.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are points").1
}

/// A point within `reach` of another in each coordinate.
fn nudged(point: &[f64], reach: f64, dice: &mut Dice) -> Vec<f64> {
    point.iter().map(|x| (x + reach * (2.0 * unit(dice) - 1.0)).clamp(0.0, 1.0)).collect()
}

fn unit(dice: &mut Dice) -> f64 {
    dice.bits() as f64 / u64::MAX as f64
}
