//! Gaussian process regression: estimates the win rate at every point from noisy scores at a few.

use crate::results::stats::matrix::{dot, invert};

/// The kernel's length scales to try, as fractions of a parameter's range.
const LENGTH_SCALES: [f64; 5] = [0.15, 0.3, 0.6, 1.2, 2.4];
/// The noise variances to try, as multiples of the signal variance.
const NOISE_RATIOS: [f64; 6] = [1e-4, 1e-3, 1e-2, 0.1, 1.0, 10.0];

/// The variance of the noise that a round's candidates share, as a multiple of each one's own.
const SHARED_NOISE: f64 = 4.0;

/// For each parameter, its number of choices, or `None` if it is a number.
pub type Dimensions = [Option<usize>];

/// A candidate's score.
pub struct Sample {
    /// The candidate's arguments, each scaled to lie from 0 to 1.
    pub point: Vec<f64>,
    pub score: f64,
    /// The round that it played in. A round's candidates share deals, so their noise is correlated.
    pub round: u64,
    /// The variance of its noise, as a multiple of the first round's. A longer round has less.
    pub noise: f64,
}

/// The posterior of a Gaussian process, given the samples.
pub struct Model<'a> {
    samples: &'a [Sample],
    dimensions: &'a Dimensions,
    length_scale: f64,
    noise_ratio: f64,
    /// The inverse of the samples' covariance matrix, which is in units of the signal variance.
    inverse_covariance: Vec<Vec<f64>>,
    /// Each sample's weight in the posterior mean: the inverse covariance times the centred scores.
    weights: Vec<f64>,
    /// The variance of the win rate over the whole space, estimated by maximum likelihood.
    signal_variance: f64,
    /// Twice the log marginal likelihood of the samples, up to a constant.
    log_likelihood: f64,
}

impl<'a> Model<'a> {
    /// Fits the model, choosing the length scale and the noise ratio with the highest marginal
    /// likelihood. There must be at least one sample.
    pub fn fit(samples: &'a [Sample], dimensions: &'a Dimensions) -> Self {
        let grid = LENGTH_SCALES
            .into_iter()
            .flat_map(|length_scale| NOISE_RATIOS.map(|noise_ratio| (length_scale, noise_ratio)));
        grid.map(|(length_scale, noise_ratio)| {
            Self::with_hyperparameters(samples, dimensions, length_scale, noise_ratio)
        })
        .max_by(|a, b| a.log_likelihood.total_cmp(&b.log_likelihood))
        .expect("there are settings")
    }

    fn with_hyperparameters(
        samples: &'a [Sample],
        dimensions: &'a Dimensions,
        length_scale: f64,
        noise_ratio: f64,
    ) -> Self {
        let count = samples.len() as f64;
        let mean = samples.iter().map(|sample| sample.score).sum::<f64>() / count;
        let centred: Vec<f64> = samples.iter().map(|sample| sample.score - mean).collect();

        let covariance = covariance_matrix(samples, dimensions, length_scale, noise_ratio);
        let (inverse_covariance, log_determinant) = invert(covariance);
        let weights: Vec<f64> = inverse_covariance.iter().map(|row| dot(row, &centred)).collect();

        // The floor keeps the logarithm finite when all scores are equal.
        let signal_variance = (dot(&weights, &centred) / count).max(1e-18);
        let log_likelihood = -count * libm::log(signal_variance) - log_determinant;
        Self {
            samples,
            dimensions,
            length_scale,
            noise_ratio,
            inverse_covariance,
            weights,
            signal_variance,
            log_likelihood,
        }
    }

    /// The posterior mean of what a round's deals have added to the score of each of its candidates.
    pub fn luck_of_round(&self, round: u64) -> f64 {
        let own =
            self.samples.iter().zip(&self.weights).filter(|(sample, _)| sample.round == round);
        let weight: f64 = own.map(|(sample, weight)| sample.noise * weight).sum();
        self.noise_ratio * SHARED_NOISE * weight
    }

    /// The posterior mean at `point` plus `kappa` standard deviations, measured from the mean score
    /// of the samples. A larger `kappa` favours exploration.
    pub fn upper_confidence_bound(&self, point: &[f64], kappa: f64) -> f64 {
        let correlations: Vec<f64> = self
            .samples
            .iter()
            .map(|sample| kernel(&sample.point, point, self.dimensions, self.length_scale))
            .collect();
        let mean = dot(&correlations, &self.weights);
        if kappa == 0.0 {
            // The variance takes quadratic time, and is not needed.
            return mean;
        }

        let rows = self.inverse_covariance.iter().zip(&correlations);
        let explained: f64 =
            rows.map(|(row, correlation)| correlation * dot(row, &correlations)).sum();
        let variance = self.signal_variance * (1.0 - explained).max(0.0);
        mean + kappa * variance.sqrt()
    }
}

/// The covariance of every two samples, noise included, in units of the signal variance.
fn covariance_matrix(
    samples: &[Sample],
    dimensions: &Dimensions,
    length_scale: f64,
    noise_ratio: f64,
) -> Vec<Vec<f64>> {
    let mut matrix = vec![vec![0.0; samples.len()]; samples.len()];
    for (row, one) in samples.iter().enumerate() {
        for (column, other) in samples.iter().enumerate() {
            let own_noise = if row == column { 1.0 } else { 0.0 };
            let shared_noise = if one.round == other.round { SHARED_NOISE } else { 0.0 };
            let signal = kernel(&one.point, &other.point, dimensions, length_scale);
            matrix[row][column] = signal + noise_ratio * one.noise * (own_noise + shared_noise);
        }
    }
    matrix
}

/// The rational quadratic kernel, with α = 2. Unlike the squared exponential it needs only plain
/// arithmetic, which gives the same digits on every system.
fn kernel(one: &[f64], other: &[f64], dimensions: &Dimensions, length_scale: f64) -> f64 {
    let mut squared_distance = 0.0;
    for ((x, y), choices) in one.iter().zip(other).zip(dimensions) {
        squared_distance += match choices {
            None => (x - y) * (x - y),
            // Choices have no order, so any two are as far apart as the ends of a range.
            Some(count) => {
                let choice = |share: f64| ((share * *count as f64) as usize).min(count - 1);
                f64::from(choice(*x) != choice(*y))
            }
        };
    }
    let base = 1.0 + squared_distance / (2.0 * length_scale * length_scale * one.len() as f64);
    1.0 / (base * base)
}
