//! Dijkstra's algorithm, with every move costing 1.

use super::Algorithm;
use crate::{
    puzzle::{Budget, Kind, Stop},
    sliding::{
        Move,
        graph::{self, Rank, Ranking},
        grid::{Grid, Position},
        heuristics::Slide,
    },
};

#[derive(Clone)]
pub(super) struct Dijkstra;

impl Algorithm for Dijkstra {
    const NAME: &'static str = "dijkstra";
    const KIND: Kind = Kind::Optimal;
    const ABOUT: &'static str = "uniform-cost search with a priority queue";

    fn search(&self, grid: &Grid, start: Position, budget: &mut Budget) -> Result<Vec<Move>, Stop> {
        graph::solve(self, grid, &start, budget)
    }
}

impl Ranking for Dijkstra {
    fn largest_tie(&self, _: &Grid) -> u32 {
        0
    }

    fn of_start(&self, _: &Grid, _: &Position) -> Rank {
        (0, 0)
    }

    #[inline]
    fn of_child(&self, _: &Grid, (depth, _): Rank, _: Slide, _: impl Fn(usize) -> u16) -> Rank {
        (depth + 1, 0)
    }
}
