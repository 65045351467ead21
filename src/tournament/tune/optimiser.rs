//! Bayesian optimisation in the unit cube: which points to try next, and which is best so far.

use super::model::{Model, Sample};
use crate::Dice;

/// How many random points are evaluated under the model for each point that is played.
const PROPOSALS: usize = 60;

/// How far a proposal may lie from the best point. The proposals use these radii in turn.
const PROPOSAL_RADII: [f64; 3] = [1.0, 0.3, 0.1];

/// The state of a search: the scores so far, and the dice that pick further points.
pub struct Optimiser {
    /// See [`Dimensions`](super::model::Dimensions).
    dimensions: Vec<Option<usize>>,
    samples: Vec<Sample>,
    dice: Dice,
}

impl Optimiser {
    /// An optimiser without samples. `key` seeds all of its random choices.
    pub fn new(dimensions: Vec<Option<usize>>, key: u64) -> Self {
        Self { dimensions, samples: Vec::new(), dice: Dice::new(key) }
    }

    /// A Latin hypercube sample: each axis is cut into `count` strata, and each stratum gets one
    /// point.
    pub fn latin_hypercube(&mut self, count: usize) -> Vec<Vec<f64>> {
        let mut points = vec![Vec::new(); count];
        for _ in &self.dimensions {
            let mut strata: Vec<usize> = (0..count).collect();
            for point in &mut points {
                let stratum = strata.swap_remove(self.dice.below(strata.len()));
                point.push((stratum as f64 + uniform(&mut self.dice)) / count as f64);
            }
        }
        points
    }

    /// Picks `count` points with a high upper confidence bound. Kappa rises from 1 for the first
    /// point towards 6 for the last, so a round both exploits and explores. There must be a sample.
    pub fn propose(&mut self, count: usize) -> Vec<Vec<f64>> {
        let model = Model::fit(&self.samples, &self.dimensions);
        let best = maximise_mean(&model, &self.samples, &mut self.dice);

        let mut points = Vec::new();
        for index in 0..count {
            let kappa = 1.0 + 5.0 * index as f64 / count as f64;
            let radii = PROPOSAL_RADII.into_iter().cycle().take(PROPOSALS);
            let proposals = radii.map(|radius| perturbed(&best, radius, &mut self.dice));
            points.push(with_highest_bound(proposals, &model, kappa));
        }
        points
    }

    /// Records the score of a point.
    pub fn observe(&mut self, sample: Sample) {
        self.samples.push(sample);
    }

    /// For each of the first `rounds`, what its deals have added to the scores of its candidates.
    pub fn luck_of_rounds(&self, rounds: u64) -> Vec<f64> {
        if self.samples.is_empty() {
            return vec![0.0; rounds as usize];
        }
        let model = Model::fit(&self.samples, &self.dimensions);
        (0..rounds).map(|round| model.luck_of_round(round)).collect()
    }

    /// The point with the highest posterior mean, or `None` if there are no samples.
    pub fn best(&mut self) -> Option<Vec<f64>> {
        if self.samples.is_empty() {
            return None;
        }
        let model = Model::fit(&self.samples, &self.dimensions);
        Some(maximise_mean(&model, &self.samples, &mut self.dice))
    }
}

/// Maximises the posterior mean by random hill climbing from the best sample, in shrinking steps.
fn maximise_mean(model: &Model, samples: &[Sample], dice: &mut Dice) -> Vec<f64> {
    const STEPS: u32 = 40;
    const NEIGHBOURS: usize = 10;
    // With a kappa of 0, the upper confidence bound is the posterior mean.
    const KAPPA: f64 = 0.0;

    let sampled_points = samples.iter().map(|sample| sample.point.clone());
    let mut best = with_highest_bound(sampled_points, model, KAPPA);
    for step in 1..=STEPS {
        let radius = 0.2 / f64::from(step);
        let neighbours = (0..NEIGHBOURS).map(|_| perturbed(&best, radius, dice));
        best = with_highest_bound(neighbours.chain([best.clone()]), model, KAPPA);
    }
    best
}

/// The point with the highest upper confidence bound.
fn with_highest_bound(
    points: impl Iterator<Item = Vec<f64>>,
    model: &Model,
    kappa: f64,
) -> Vec<f64> {
    let bounds = points.map(|point| (model.upper_confidence_bound(&point, kappa), point));
    let (_, best) = bounds.max_by(|(a, _), (b, _)| a.total_cmp(b)).expect("there are points");
    best
}

/// A random point of the unit cube that is within `radius` of `point` in each coordinate.
fn perturbed(point: &[f64], radius: f64, dice: &mut Dice) -> Vec<f64> {
    point.iter().map(|x| (x + radius * (2.0 * uniform(dice) - 1.0)).clamp(0.0, 1.0)).collect()
}

/// A uniform random number from 0 to 1.
fn uniform(dice: &mut Dice) -> f64 {
    dice.bits() as f64 / u64::MAX as f64
}
