//! Plain backtracking in the textbook move order. Every marking of a square counts as a node.

use std::hint::select_unpredictable;

use crate::{
    knight::{
        Board, Knight,
        field::{Field, TAKEN, directions_where},
    },
    puzzle::{Budget, Kind, Rng, Solver, Stop},
};

#[derive(Clone)]
pub(super) struct Backtracking;

impl Solver<Knight> for Backtracking {
    fn name(&self) -> &str {
        "backtracking"
    }

    fn kind(&self) -> Kind {
        Kind::Complete
    }

    fn solve(&mut self, board: &Board, _: &mut Rng, budget: &mut Budget) -> Result<Vec<u32>, Stop> {
        budget.count(1)?;
        if (2..=64).contains(&board.shape.squares()) { on_bit_masks(board, budget) } else { on_field(board, budget) }
    }
}

/// A square's untried moves, and the squares that were free when it was marked.
#[derive(Clone, Copy, Default)]
struct Frame {
    free: u64,
    rightward: u64,
    leftward: u64,
    depth: usize,
}

impl Frame {
    #[inline]
    fn has_moves(&self) -> bool {
        self.rightward | self.leftward != 0
    }

    /// Chooses field by field, which keeps both frames in registers.
    #[inline]
    fn or(self, other: Self, is_chosen: bool) -> Self {
        Self {
            free: select_unpredictable(is_chosen, self.free, other.free),
            rightward: select_unpredictable(is_chosen, self.rightward, other.rightward),
            leftward: select_unpredictable(is_chosen, self.leftward, other.leftward),
            depth: select_unpredictable(is_chosen, self.depth, other.depth),
        }
    }
}

/// The textbook order is the rightward moves by falling square, then the leftward ones by rising square.
///
/// Dead ends cannot be predicted, so the loop does not branch on them: the stack keeps only frames with moves left.
fn on_bit_masks(board: &Board, budget: &mut Budget) -> Result<Vec<u32>, Stop> {
    let shape = board.shape;
    let mut moves = [[0_u64; 2]; 64];
    for square in 0..shape.squares() as u32 {
        for to in shape.neighbours(square) {
            moves[square as usize][usize::from(shape.point(to).0 < shape.point(square).0)] |= 1 << to;
        }
    }
    let frame_at = |square: u32, free: u64, depth: usize| {
        let [rightward, leftward] = moves[square as usize % 64].map(|moves| moves & free);
        Frame { free, rightward, leftward, depth }
    };
    let (mut stack, mut top) = ([Frame::default(); 64], 0_usize);
    let (mut tour, mut placements) = ([board.start(); 64], 0);
    let mut frame = frame_at(board.start(), u64::MAX >> (64 - shape.squares()) & !(1 << board.start()), 1);
    // The bottom of the stack is a frame with no moves, which ends the search.
    while frame.has_moves() {
        let (Frame { free, rightward, leftward, depth }, below) = (frame, stack[top % 64]);
        let square = select_unpredictable(rightward != 0, (rightward | 1).ilog2(), leftward.trailing_zeros());
        let others = !(1 << square);
        let rest = Frame { free, rightward: rightward & others, leftward: leftward & others, depth };
        let child = frame_at(square, free & others, depth + 1);
        (stack[(top + 1) % 64], tour[depth % 64]) = (rest, square);
        placements += 1;
        if child.free == 0 && (!board.closed || shape.closes(&tour[..=depth])) {
            return budget.count(placements).map(|()| tour[..=depth].to_vec());
        }
        if placements == 1 << 14 {
            budget.count(std::mem::take(&mut placements))?;
        }
        frame = child.or(rest.or(below, rest.has_moves()), child.has_moves());
        top = (top + usize::from(rest.has_moves()) + usize::from(child.has_moves())).wrapping_sub(1);
    }
    budget.count(placements).and(Err(Stop::Unsolvable))
}

fn on_field(board: &Board, budget: &mut Budget) -> Result<Vec<u32>, Stop> {
    let (mut field, start) = Field::new(board, budget)?;
    // For each square on the path, one bit for each direction left. The lowest is the one being tried.
    let mut path: Vec<u8> = budget.with_capacity(board.shape.squares())?;
    let mut spot = start;
    loop {
        if path.len() + 1 == board.shape.squares()
            && (!board.closed || board.shape.closes(&[board.start(), field.square(spot)]))
        {
            return field.trace(start, path.iter().map(|directions| directions.trailing_zeros() as usize), budget);
        }
        field.toggle(spot);
        let mut directions = directions_where(field.around(spot), |degree| degree < TAKEN);
        while directions == 0 {
            let tried = path.pop().ok_or(Stop::Unsolvable)?;
            field.toggle(spot);
            spot = field.jump_back(spot, tried.trailing_zeros() as usize);
            directions = tried & (tried - 1);
        }
        path.push(directions);
        spot = field.jump(spot, directions.trailing_zeros() as usize);
        budget.count(1)?;
    }
}

#[test]
fn both_boards_search_alike() {
    for start in [(0, 0), (2, 2), (1, 0)] {
        let board = Board::new(5, 5, start).unwrap();
        let (mut first, mut second) = (Budget::unlimited(), Budget::unlimited());
        assert_eq!((on_bit_masks(&board, &mut first), first.nodes()), (on_field(&board, &mut second), second.nodes()));
    }
}
