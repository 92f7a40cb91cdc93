//! x
mod files;
pub mod knight;
mod platform;
mod puzzle;
pub mod sliding;
#[cfg(test)]
mod testing;
mod text;
pub use puzzle::{Budget, Kind, Puzzle, Rng, Solver, Stop};
