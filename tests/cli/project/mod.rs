//! What the project promises: a true manual, layered modules, and old files that still work.

mod docs;
mod layers;
mod released;
