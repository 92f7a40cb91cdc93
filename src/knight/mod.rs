//! The knight's tour: visit every square of a board once.

mod blocks;
mod board;
mod count;
mod existence;
mod field;
mod narrow;
mod pruned;
mod rules;
mod solvers;
#[cfg(test)]
mod tests;
mod verify;

pub use board::{Board, Shape};
pub(crate) use board::{MAX_SIDE, SquareName};
pub(crate) use count::{MAX_COUNTED_SQUARES, count_tours};
pub use rules::Knight;
pub(crate) use solvers::PROMPT_SOLVER;
