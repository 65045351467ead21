//! The games and their solvers, through the public API.

mod conformance;
mod elephants;
mod exhaustive;
mod luck;
mod nim;
mod plain;
mod vectors;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
