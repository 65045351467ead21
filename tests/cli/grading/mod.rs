//! Grading a class: its submissions, their marks, the gradebook, and the sandbox that they run in.

mod canvas;
mod certainty;
mod classes;
mod decisions;
mod fairness;
mod gradescope;
mod kernels;
mod list;
mod marks;
mod regrading;
mod review;
mod sandbox;
mod sequences;
mod submissions;
