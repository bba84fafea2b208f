//! Collects the moves that win, or that are best.

use super::solution::{Aim, Solution};
use crate::base::{Error, Meter, Outcome, Result, cost, sort_by};
use crate::game::Game;
use crate::moves::{Halt, Listing, Sink, Subject, finished, spelled_out, without_spare_pairs};

const MOST_MOVES: usize = 10;
/// The work that is spent on more winning moves, once one is found: about a millisecond.
const STEPS_FOR_MORE: u64 = 1 << 21;
/// A part that a move leaves more often than this is listed without its spare pairs.
const MOST_COPIES: u64 = 1 << 20;

/// A move in one position of a sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Which of the positions to move in, counted from 0.
    pub index: usize,
    /// The parts that the move leaves in its place, as the rules spell them.
    pub to: Vec<Vec<u64>>,
    /// How many pairs of equal parts `to` leaves out. Under normal play they cancel, so a part that
    /// stands more than 2^20 times is listed once if that count is odd, and twice if it is even.
    pub pairs_left_out: u64,
}

impl Move {
    /// Whether both leave the same parts, in any order, in the same position.
    fn is_same_as(&self, other: &Self) -> bool {
        fn sorted(parts: &[Vec<u64>]) -> Vec<&Vec<u64>> {
            let mut parts = Vec::from_iter(parts);
            sort_by(&mut parts, Ord::cmp);
            parts
        }
        self.index == other.index && sorted(&self.to) == sorted(&other.to)
    }
}

/// Sends options of a position to a sink, as a [`Lister`](crate::moves::Lister) does.
type Candidates<'a> = dyn FnMut(&[u64], &mut dyn Sink) -> Listing + 'a;

/// Says something of the parts that a move leaves.
type Judge<'a, 'm, T> = dyn FnMut(&[u64], &mut Meter<'m>) -> Result<T> + 'a;

/// Up to ten different moves.
pub(crate) struct MoveList<'a, 'm> {
    game: &'a Game,
    pub meter: &'a mut Meter<'m>,
    pub moves: Vec<Move>,
    /// The position of the sum whose options are coming in.
    pub index: usize,
    /// Whether two equal parts count for nothing.
    pub cancels_pairs: bool,
    /// The work after which the moves so far will do.
    pub enough_work: u64,
    /// Whether some option was a move, and whether one passed 64 bits and so cannot be listed.
    pub met_a_move: bool,
    pub passes_64_bits: bool,
    /// Whether an error ended the search for more.
    pub was_cut_short: bool,
}

/// The moves that win `sum`, which the player to move does. `values` are those of its positions, if
/// the `solution` has values.
pub(crate) fn winning_moves<'a, 'm>(
    game: &'a Game,
    sum: &[u64],
    values: &[u128],
    solution: &mut dyn Solution,
    meter: &'a mut Meter<'m>,
) -> Result<MoveList<'a, 'm>> {
    let (dimensions, has_values) = (game.dimensions(), solution.subject() == Subject::Values);
    let total = values.iter().fold(0, |total, value| total ^ value);
    let indexes = match has_values {
        true => by_promise(values, total),
        false => solution.promising(sum).unwrap_or_else(|| (0..sum.len() / dimensions).collect()),
    };
    let mut list = MoveList::new(game, meter);
    list.cancels_pairs |= has_values;
    for index in indexes {
        let (before, rest) = sum.split_at(index * dimensions);
        let (from, after) = rest.split_at(dimensions);
        let (beside, wanted) = match has_values {
            true => (Vec::new(), values[index] ^ total),
            false => ([before, after].concat(), Outcome::Lose.code().into()),
        };
        list.index = index;
        let added = list.meter.spend(beside.len() as u64).and_then(|()| {
            finished(solution.add_moves(game, Aim { from, beside: &beside, wanted }, &mut list))
        });
        match added {
            // One winning move is enough, even if others cost too much.
            Err(limit) if limit.is_over_budget() && !list.moves.is_empty() => {
                list.was_cut_short = true
            }
            other => other?,
        }
        if list.was_cut_short || list.has_enough() {
            break;
        }
    }
    // So few moves are put in order without the code of a sort.
    for end in 1..list.moves.len() {
        let place = list.moves[..end].partition_point(|it| it.index <= list.moves[end].index);
        list.moves[place..=end].rotate_right(1);
    }
    Ok(list)
}

/// The places of the `values`, each of which could be XORed with `change`. One that this lowers is
/// sure to have such a move, so those come first.
pub(super) fn by_promise(values: &[u128], change: u128) -> Vec<usize> {
    let (falling, rising): (Vec<usize>, Vec<usize>) =
        (0..values.len()).partition(|&index| values[index] ^ change < values[index]);
    [falling, rising].concat()
}

impl<'a, 'm> MoveList<'a, 'm> {
    pub fn new(game: &'a Game, meter: &'a mut Meter<'m>) -> Self {
        Self {
            game,
            meter,
            moves: Vec::new(),
            index: 0,
            cancels_pairs: game.has_values(),
            enough_work: u64::MAX,
            met_a_move: false,
            passes_64_bits: false,
            was_cut_short: false,
        }
    }

    pub fn has_enough(&self) -> bool {
        self.moves.len() == MOST_MOVES || self.meter.spent() > self.enough_work
    }

    /// Adds the move that leaves `parts`, unless it is there already.
    pub fn add(&mut self, parts: &[u64], pairs_left_out: u64) -> Listing {
        let found = Move { index: self.index, to: self.game.apart(parts), pairs_left_out };
        if !self.moves.iter().any(|other| other.is_same_as(&found)) {
            self.moves.push(found);
            self.enough_work =
                self.enough_work.min(self.meter.spent().saturating_add(STEPS_FOR_MORE));
        }
        self.meter.spend(cost::WINNING_MOVE)?;
        if self.has_enough() { Err(Halt::Enough) } else { Ok(()) }
    }

    /// Adds the options from `source` after which `value` gives what the `aim` wants.
    pub fn add_meeting(
        &mut self,
        aim: Aim,
        value: &mut Judge<'_, 'm, Option<u128>>,
        source: &mut Candidates,
    ) -> Listing {
        let when_stuck = self.game.convention().when_stuck().code().into();
        self.add_if(aim, source, &mut |sum, meter| {
            Ok(if sum.is_empty() { Some(when_stuck) } else { value(sum, meter)? }
                == Some(aim.wanted))
        })
    }

    /// Adds the options from `source` after which the sum `is_wanted`.
    pub fn add_if(
        &mut self,
        aim: Aim,
        source: &mut Candidates,
        is_wanted: &mut Judge<'_, 'm, bool>,
    ) -> Listing {
        source(aim.from, &mut Filter { list: self, sum: aim.beside.to_vec(), is_wanted })
    }
}

struct Filter<'f, 'a, 'm> {
    list: &'f mut MoveList<'a, 'm>,
    /// The rest of the sum, and for a moment an option beside it.
    sum: Vec<u64>,
    is_wanted: &'f mut Judge<'f, 'm, bool>,
}

impl Filter<'_, '_, '_> {
    fn passes(&mut self, parts: &[u64]) -> std::result::Result<bool, Halt> {
        let (list, others) = (&mut *self.list, self.sum.len());
        if list.has_enough() {
            return Err(Halt::Enough);
        }
        let judged = (parts.len() / list.game.dimensions()) as u64;
        list.meter.spend(cost::JUDGED_PART * (1 + judged) + others as u64)?;
        // The other parts of an option that is no move may never have been reached.
        if !list.game.contains_all(parts, list.meter)? {
            return Ok(false);
        }
        list.met_a_move = true;
        self.sum.extend(parts);
        let is_wanted = (self.is_wanted)(&self.sum, list.meter);
        self.sum.truncate(others);
        Ok(is_wanted?)
    }
}

impl<'m> Sink<'m> for Filter<'_, '_, 'm> {
    fn meter(&mut self) -> &mut Meter<'m> {
        self.list.meter
    }

    fn option(&mut self, parts: &[u64]) -> Listing {
        if self.passes(parts)? { self.list.add(parts, 0) } else { Ok(()) }
    }

    fn repeated(&mut self, parts: &[u64], copies: &[u64]) -> Listing {
        let cancels = self.list.cancels_pairs;
        let up_to = |most| {
            let kept = |&it: &u64| if cancels && it > most { without_spare_pairs(it) } else { it };
            Vec::from_iter(copies.iter().map(kept))
        };
        let judged = spelled_out(parts, &up_to(2), self.list.meter)?;
        if !self.passes(&judged)? {
            return Ok(());
        }
        let kept = up_to(MOST_COPIES);
        let pairs = copies.iter().zip(&kept).map(|(all, kept)| (all - kept) / 2);
        let listed = spelled_out(parts, &kept, self.list.meter)?;
        self.list.add(&listed, pairs.fold(0, u64::saturating_add))
    }

    fn past_64_bits(&mut self, _: &dyn Fn() -> Error) -> Listing {
        self.list.passes_64_bits = true;
        Ok(())
    }
}
