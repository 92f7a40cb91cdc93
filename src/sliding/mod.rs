//! The sliding puzzle: the 8-puzzle, the 15-puzzle and all their kin.

mod beam;
mod board;
mod choice;
mod goal;
mod graph;
mod grid;
mod heuristics;
mod ida;
mod packed;
mod parse;
mod pdb;
mod rules;
mod solvers;
#[cfg(test)]
mod tests;
mod verify;

pub use board::{Board, BoardError, Move, Shape};
pub(crate) use board::{Letters, MAX_SIDE};
pub(crate) use choice::prompt_solvers;
pub use goal::Goal;
pub(crate) use parse::{MAX_FILE_BYTES, parse_boards, read_boards};
pub(crate) use pdb::{cache_folder, cached_files, has_large_tables};
pub use rules::Sliding;
