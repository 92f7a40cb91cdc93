//! IDA* on additive pattern databases, small or large.

use std::sync::Arc;

use super::Algorithm;
use crate::{
    puzzle::{Budget, Kind, Options, Stop},
    sliding::{
        Goal, Move, Shape,
        grid::{Grid, Position},
        ida::deepen,
        pdb::{self, Batched, Database, Duplicates, Scale, Space, Visitor},
    },
};

#[derive(Clone)]
pub(super) struct IdaPdb<const LARGE: bool> {
    threads: usize,
    /// Large tables are built only for a user who asked for this solver by name.
    may_build: bool,
    tables: Option<(Arc<Database>, &'static Duplicates)>,
}

impl<const LARGE: bool> IdaPdb<LARGE> {
    const SCALE: Scale = if LARGE { Scale::Large } else { Scale::Small };

    pub fn new(threads: usize, options: &Options) -> Self {
        Self { threads, may_build: !LARGE || options.named_solvers.iter().any(|name| name == Self::NAME), tables: None }
    }
}

impl<const LARGE: bool> Algorithm for IdaPdb<LARGE> {
    const NAME: &'static str = if LARGE { "ida-pdb-large" } else { "ida-pdb" };
    const KIND: Kind = Kind::Optimal;
    const ABOUT: &'static str = if LARGE {
        "IDA* on large cached pattern databases, up to 25 cells"
    } else {
        "IDA* on pattern databases built in moments, up to 25 cells"
    };

    fn runs_by_default(&self) -> bool {
        !LARGE || [4, 5].into_iter().any(|width| pdb::has_large_tables(Shape::square(width, Goal::BlankLast)))
    }

    fn prepare(&mut self, grid: &Grid, budget: &mut Budget) -> Result<(), Stop> {
        if !self.may_build && !pdb::has_large_tables(grid.shape) {
            return Err(Stop::Unsupported);
        }
        self.tables = Some((Arc::new(Database::load(grid, Self::SCALE, budget)?), Duplicates::for_cells(grid.cells())));
        Ok(())
    }

    fn search(&self, grid: &Grid, start: Position, budget: &mut Budget) -> Result<Vec<Move>, Stop> {
        let (database, duplicates) = self.tables.as_ref().ok_or(Stop::Unsupported)?;
        database.visit(Deepening { grid, start: &start, duplicates, threads: self.threads, budget })
    }
}

struct Deepening<'a> {
    grid: &'a Grid,
    start: &'a Position,
    duplicates: &'a Duplicates,
    threads: usize,
    budget: &'a mut Budget,
}

impl Visitor for Deepening<'_> {
    type Output = Result<Vec<Move>, Stop>;

    fn visit<const CELLS: usize, const PATTERNS: usize, const VIEWS: usize>(
        self,
        space: Space<'_, CELLS, PATTERNS, VIEWS>,
    ) -> Self::Output {
        deepen(
            &Batched::new(space, self.duplicates, self.start),
            self.grid,
            self.start.blank,
            self.threads,
            self.budget,
        )
    }
}
