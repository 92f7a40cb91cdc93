//! Backtracking that tries the square with fewest onward moves first, and cuts off dead ends.

use crate::{
    knight::{Board, Knight, field::Field, pruned},
    puzzle::{Budget, Kind, Rng, Solver, Stop},
};

#[derive(Clone)]
pub(super) struct BacktrackingPruned;

impl Solver<Knight> for BacktrackingPruned {
    fn name(&self) -> &str {
        "backtracking-pruned"
    }

    fn kind(&self) -> Kind {
        Kind::Complete
    }

    fn solve(&mut self, board: &Board, _: &mut Rng, budget: &mut Budget) -> Result<Vec<u32>, Stop> {
        pruned::search(board, u64::MAX, Field::centrality, budget)
    }
}
