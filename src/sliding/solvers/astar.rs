//! A*: best first on depth plus an estimate of the moves left.

use super::Algorithm;
use crate::{
    puzzle::{Budget, Kind, Stop},
    sliding::{
        Move,
        graph::{self, by_total_cost},
        grid::{Grid, Position},
        heuristics::{Manhattan, Misplaced},
    },
};

#[derive(Clone)]
pub(super) struct OnHamming;

impl Algorithm for OnHamming {
    const NAME: &'static str = "astar-hamming";
    const KIND: Kind = Kind::Optimal;
    const ABOUT: &'static str = "A* on misplaced tiles";

    fn search(&self, grid: &Grid, start: Position, budget: &mut Budget) -> Result<Vec<Move>, Stop> {
        graph::solve(&by_total_cost(Misplaced), grid, &start, budget)
    }
}

#[derive(Clone)]
pub(super) struct OnManhattan;

impl Algorithm for OnManhattan {
    const NAME: &'static str = "astar-manhattan";
    const KIND: Kind = Kind::Optimal;
    const ABOUT: &'static str = "A* on Manhattan distance";

    fn search(&self, grid: &Grid, start: Position, budget: &mut Budget) -> Result<Vec<Move>, Stop> {
        graph::solve(&by_total_cost(Manhattan), grid, &start, budget)
    }
}
