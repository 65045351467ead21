//! Players in every language: how they are found, started and checked, and what their faults cost.

mod arguments;
mod check;
mod compiled;
mod containment;
mod examination;
mod fingerprints;
mod forfeits;
mod functions;
mod homework;
mod hosting;
mod java;
mod pipelining;
mod plugins;
mod revisions;
mod starting;
mod trying;
