//! Playing a run: its options, its files, and stopping and going on, with the same results each time.

mod adjudication;
mod bad_input;
mod edits;
mod files;
mod identity;
mod league;
mod outputs;
mod rates;
mod repeatability;
mod resuming;
mod scale;
mod shards;
mod systems;
mod timings;
mod updating;
