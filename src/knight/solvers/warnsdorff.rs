//! Warnsdorff's rule: always move to the square with the fewest onward moves. One attempt, with four ways to break ties.

use crate::{
    knight::{
        Board, Knight,
        field::{Field, Spot, TAKEN, directions_where, each},
    },
    puzzle::{Budget, Kind, Rng, Solver, Stop},
};

#[derive(Clone)]
pub(super) struct Warnsdorff<T>(pub T);

pub(super) trait TieBreak: Send {
    const NAME: &'static str;

    /// One of the two or more directions in the bit mask `tied`.
    fn choose(field: &Field, from: Spot, tied: u8, rng: &mut Rng) -> Option<usize>;
}

impl<T: TieBreak> Solver<Knight> for Warnsdorff<T> {
    fn name(&self) -> &str {
        T::NAME
    }

    fn kind(&self) -> Kind {
        Kind::Heuristic
    }

    fn solve(&mut self, board: &Board, rng: &mut Rng, budget: &mut Budget) -> Result<Vec<u32>, Stop> {
        let mut tour = budget.with_capacity(board.shape.squares())?;
        let (mut field, mut spot) = Field::new(board, budget)?;
        loop {
            budget.count(1)?;
            tour.push(field.square(spot));
            let degrees = field.visit(spot);
            let fewest = degrees.into_iter().fold(TAKEN, u8::min);
            if fewest == TAKEN {
                break;
            }
            let tied = directions_where(degrees, |degree| degree == fewest);
            let chosen = if tied & (tied - 1) == 0 { None } else { T::choose(&field, spot, tied, rng) };
            spot = field.jump(spot, chosen.unwrap_or(tied.trailing_zeros() as usize));
        }
        let is_tour = tour.len() == board.shape.squares() && (!board.closed || board.shape.closes(&tour));
        if is_tour { Ok(tour) } else { Err(Stop::GaveUp) }
    }
}

#[derive(Clone)]
pub(super) struct ByRandom;

impl TieBreak for ByRandom {
    const NAME: &'static str = "warnsdorff";

    #[inline]
    fn choose(_: &Field, _: Spot, tied: u8, rng: &mut Rng) -> Option<usize> {
        each(tied).nth(rng.below(tied.count_ones()) as usize)
    }
}

#[derive(Clone)]
pub(super) struct ByMoveOrder;

impl TieBreak for ByMoveOrder {
    const NAME: &'static str = "warnsdorff-fixed";

    #[inline]
    fn choose(_: &Field, _: Spot, tied: u8, _: &mut Rng) -> Option<usize> {
        each(tied).next()
    }
}

/// Pohl: the square that has the neighbour with the fewest onward moves.
#[derive(Clone)]
pub(super) struct ByNextLevel;

impl TieBreak for ByNextLevel {
    const NAME: &'static str = "warnsdorff-pohl";

    #[inline]
    fn choose(field: &Field, from: Spot, tied: u8, _: &mut Rng) -> Option<usize> {
        each(tied).min_by_key(|&direction| field.around(field.jump(from, direction)).into_iter().fold(TAKEN, u8::min))
    }
}

/// Roth: the square farthest from the centre.
#[derive(Clone)]
pub(super) struct ByCentre;

impl TieBreak for ByCentre {
    const NAME: &'static str = "warnsdorff-roth";

    #[inline]
    fn choose(field: &Field, from: Spot, tied: u8, _: &mut Rng) -> Option<usize> {
        each(tied).min_by_key(|&direction| field.centrality(field.jump(from, direction)))
    }
}
