//! A Gaussian process: a smooth guess at the win rate everywhere, from noisy scores at some points.

use crate::stats::matrix::{dot, invert};

/// Distances over which the win rate may change, as shares of a range.
const LENGTHS: [f64; 5] = [0.15, 0.3, 0.6, 1.2, 2.4];
/// The variance of a score's noise, as a share of the win rate's own variance.
const NOISES: [f64; 6] = [1e-4, 1e-3, 1e-2, 0.1, 1.0, 10.0];

/// A candidate's score.
pub struct Sample {
    /// Each coordinate is from 0 to 1.
    pub point: Vec<f64>,
    pub score: f64,
    /// The candidates of a round share their deals, and so their luck.
    pub round: u64,
}

/// The posterior, under whichever length and noise make the samples likeliest.
pub struct Model<'a> {
    samples: &'a [Sample],
    length: f64,
    inverse: Vec<Vec<f64>>,
    weights: Vec<f64>,
    /// The variance of the win rate over the whole space.
    scale: f64,
    log_likelihood: f64,
}

impl<'a> Model<'a> {
    /// There must be a sample.
    pub fn fit(samples: &'a [Sample]) -> Self {
        let settings = LENGTHS.into_iter().flat_map(|length| NOISES.map(|noise| (length, noise)));
        let models = settings.map(|(length, noise)| Self::with(samples, length, noise));
        models
            .max_by(|a, b| a.log_likelihood.total_cmp(&b.log_likelihood))
            .expect("there are settings")
    }

    fn with(samples: &'a [Sample], length: f64, noise: f64) -> Self {
        let count = samples.len() as f64;
        let mean = samples.iter().map(|sample| sample.score).sum::<f64>() / count;
        let scores: Vec<f64> = samples.iter().map(|sample| sample.score - mean).collect();
        let row = |one: &Sample| {
            let luck = |other: &Sample| {
                if std::ptr::eq(one, other) {
                    5.0
                } else if one.round == other.round {
                    4.0
                } else {
                    0.0
                }
            };
            samples
                .iter()
                .map(|other| likeness(&one.point, &other.point, length) + noise * luck(other))
                .collect()
        };
        let (inverse, log_determinant) = invert(samples.iter().map(row).collect());
        let weights: Vec<f64> = inverse.iter().map(|row| dot(row, &scores)).collect();
        let scale = (dot(&weights, &scores) / count).max(1e-18);
        Self {
            samples,
            length,
            inverse,
            weights,
            scale,
            log_likelihood: -count * libm::log(scale) - log_determinant,
        }
    }

    /// The expected score at `point`, less the mean of the samples, plus `boldness` times the doubt
    /// about it.
    pub fn promise(&self, point: &[f64], boldness: f64) -> f64 {
        let near: Vec<f64> =
            self.samples.iter().map(|sample| likeness(&sample.point, point, self.length)).collect();
        let expected = dot(&near, &self.weights);
        if boldness == 0.0 {
            return expected;
        }
        let known: f64 =
            self.inverse.iter().zip(&near).map(|(row, own)| own * dot(row, &near)).sum();
        expected + boldness * (self.scale * (1.0 - known).max(0.0)).sqrt()
    }
}

/// The rational quadratic kernel, which takes plain arithmetic and so is the same on every system.
fn likeness(one: &[f64], other: &[f64], length: f64) -> f64 {
    let distance: f64 = one.iter().zip(other).map(|(x, y)| (x - y) * (x - y)).sum();
    let base = 1.0 + distance / (2.0 * length * length * one.len() as f64);
    1.0 / (base * base)
}
