//! The product as its users meet it: through the binary.

mod bad_input;
mod check;
mod comparing;
mod containment;
mod docs;
mod files;
mod forfeits;
mod grading;
mod java;
mod layers;
mod play;
mod plugins;
mod rates;
mod regrading;
mod released;
mod repeatability;
mod replay;
mod report;
mod resuming;
mod sandbox;
mod shards;
mod solve;
mod submissions;
mod support;
