//! IDA* on Manhattan distance with linear conflict.

use std::sync::LazyLock;

use super::Algorithm;
use crate::{
    puzzle::{Budget, Kind, Stop},
    sliding::{
        Move,
        grid::{Grid, Position},
        heuristics::LinearConflict,
        ida::{InPlace, deepen},
    },
};

static HEURISTIC: LazyLock<LinearConflict> = LazyLock::new(LinearConflict::new);

#[derive(Clone)]
pub(super) struct IdaConflict {
    threads: usize,
}

impl IdaConflict {
    pub fn new(threads: usize) -> Self {
        Self { threads }
    }
}

impl Algorithm for IdaConflict {
    const NAME: &'static str = "ida-conflict";
    const KIND: Kind = Kind::Optimal;
    const ABOUT: &'static str = "IDA* on Manhattan distance with linear conflict";

    fn prepare(&mut self, _: &Grid, _: &mut Budget) -> Result<(), Stop> {
        LazyLock::force(&HEURISTIC);
        Ok(())
    }

    fn search(&self, grid: &Grid, start: Position, budget: &mut Budget) -> Result<Vec<Move>, Stop> {
        deepen(&InPlace { grid, start: &start, heuristic: &*HEURISTIC }, grid, start.blank, self.threads, budget)
    }
}
