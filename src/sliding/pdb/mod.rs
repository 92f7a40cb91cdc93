//! Additive pattern databases.
//!
//! The tiles are split into *patterns*. A table gives the fewest moves of one pattern's tiles that bring them home,
//! for each placing of those tiles and each region of the other cells in which the blank may be. A move changes that
//! distance by exactly 1, so a table keeps one bit an entry: with the parent's distance it tells up from down.

mod batched;
mod build;
mod cache;
mod database;
mod duplicates;
mod partition;
mod slots;
mod space;
mod table;

pub(super) use batched::Batched;
pub(crate) use cache::{cache_folder, cached_files};
pub(super) use database::{Database, Visitor};
pub(super) use duplicates::Duplicates;
use partition::Partition;
pub(super) use partition::Scale;
pub(super) use space::{Node, Space, Step};

use super::{Goal, Shape};

/// Whether the tables for a shape are cached, or so small that they never are.
pub(super) fn is_at_hand(shape: Shape, scale: Scale) -> bool {
    Partition::new(shape, scale).is_some_and(|partition| partition.patterns.iter().all(cache::is_at_hand))
}

pub(super) fn has_large_tables() -> bool {
    [4, 5].into_iter().any(|width| is_at_hand(Shape::square(width, Goal::BlankLast), Scale::Large))
}
