//! Finds the moves after which the other player loses.

use crate::base::cost;
use crate::base::error::{ErrorKind, Result};
use crate::base::meter::Meter;
use crate::game::Game;
use crate::methods::{Aim, Known, Solution};
use crate::moves::{Halt, Listing, Sink, finished, spelled_out, without_spare_pairs};

pub(super) const MOST_MOVES: usize = 10;
/// The work that is spent on more moves, once one is found.
const STEPS_FOR_MORE: u64 = 1 << 24;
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
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        fn sorted(parts: &[Vec<u64>]) -> Vec<&Vec<u64>> {
            let mut parts = Vec::from_iter(parts);
            parts.sort_unstable();
            parts
        }
        self.index == other.index && sorted(&self.to) == sorted(&other.to)
    }
}

/// What makes a move win.
#[derive(Clone, Copy)]
pub(super) enum Sought<'a> {
    /// It brings the XOR of these, the positions' values, to 0.
    Values(&'a [u128]),
    /// The whole sum is lost after it.
    Loss,
    /// The guide offers it. The outcomes of its parts do not show that it wins, but the guide has
    /// what their proof rests on.
    Offered,
}

pub(super) struct Found {
    /// At most ten, and at least one if there is one.
    pub moves: Vec<Move>,
    pub met_a_move: bool,
    /// Whether an error ended the search for more.
    pub was_cut_short: bool,
}

pub(super) fn winning_moves(
    game: &Game,
    sum: &[u64],
    sought: Sought<'_>,
    solution: &mut Solution,
    meter: Meter<'_>,
) -> Result<Found> {
    let dimensions = game.dimensions();
    let aims: Box<dyn Iterator<Item = (usize, u128)>> = match sought {
        Sought::Values(values) => {
            let total = values.iter().fold(0, |total, value| total ^ value);
            // A position whose value must fall is sure to have a move, so those come first.
            let aims = values.iter().map(move |value| value ^ total).enumerate();
            let falling = aims.clone().filter(|&(index, wanted)| wanted < values[index]);
            Box::new(falling.chain(aims.filter(|&(index, wanted)| wanted > values[index])))
        }
        Sought::Loss | Sought::Offered => {
            match solution.guide.as_ref().and_then(|guide| guide.promising(sum)) {
                Some(indexes) => Box::new(indexes.into_iter().map(|index| (index, 0))),
                None => Box::new((0..sum.len() / dimensions).map(|index| (index, 0))),
            }
        }
    };
    let Solution { known, guide } = solution;
    let known = (!matches!(sought, Sought::Offered)).then_some(known);
    let found = Found { moves: Vec::new(), met_a_move: false, was_cut_short: false };
    let mut finder = Finder {
        game,
        known,
        meter,
        index: 0,
        wanted: 0,
        beside: Vec::new(),
        stop: u64::MAX,
        found,
    };
    let (mut list_options, mut setback) = (game.moves().lister(), None);
    for (index, wanted) in aims {
        let (before, rest) = sum.split_at(index * dimensions);
        let (from, after) = rest.split_at(dimensions);
        let beside = if let Sought::Loss = sought { [before, after].concat() } else { Vec::new() };
        (finder.index, finder.wanted, finder.beside) = (index, wanted, beside.clone());
        let listing = match guide {
            _ if let Err(limit) = finder.meter.spend(beside.len() as u64) => Err(limit.into()),
            Some(guide) => guide.offer(game, Aim { from, beside: &beside, wanted }, &mut finder),
            None => list_options(from, &mut finder),
        };
        match finished(listing) {
            // One winning move is enough, even if others cost too much or leave 64 bits.
            Err(error) if error.is_over_budget() => {
                setback = Some(error);
                break;
            }
            Err(error) if error.kind() == ErrorKind::Arithmetic => setback = Some(error),
            other => other?,
        }
        if finder.has_enough() {
            break;
        }
    }
    let mut found = Found { was_cut_short: setback.is_some(), ..finder.found };
    found.moves.sort_by_key(|each| each.index);
    setback.filter(|_| found.moves.is_empty()).map_or(Ok(found), Err)
}

struct Finder<'a, 'm> {
    game: &'a Game,
    /// What judges an option; `None` if all that come in win.
    known: Option<&'a mut Known>,
    meter: Meter<'m>,
    /// The position whose options are coming in, and the value that a winning one has with the
    /// parts `beside` it.
    index: usize,
    wanted: u128,
    beside: Vec<u64>,
    /// The work after which the moves so far will do.
    stop: u64,
    found: Found,
}

impl Finder<'_, '_> {
    fn has_enough(&self) -> bool {
        self.found.moves.len() == MOST_MOVES || self.meter.spent() > self.stop
    }

    fn wins(&mut self, parts: &[u64]) -> std::result::Result<bool, Halt> {
        if self.has_enough() {
            return Err(Halt::Enough);
        }
        let judged = (parts.len() / self.game.dimensions()) as u64;
        self.meter.spend(cost::JUDGED_PART * (1 + judged) + self.beside.len() as u64)?;
        // The other parts of an option that is no move may never have been reached.
        if !self.game.contains_all(parts, &mut self.meter)? {
            return Ok(false);
        }
        self.found.met_a_move = true;
        let Some(known) = &mut self.known else { return Ok(true) };
        let others = self.beside.len();
        self.beside.extend(parts);
        let value = known.value(self.game, &self.beside, &mut self.meter);
        self.beside.truncate(others);
        Ok(value? == Some(self.wanted))
    }

    fn record(&mut self, parts: &[u64], pairs_left_out: u64) -> Listing {
        self.meter.spend(cost::WINNING_MOVE)?;
        let found = Move { index: self.index, to: self.game.apart(parts), pairs_left_out };
        if !self.found.moves.iter().any(|other| other.is_same_as(&found)) {
            self.found.moves.push(found);
            self.stop = self.stop.min(self.meter.spent().saturating_add(STEPS_FOR_MORE));
        }
        Ok(())
    }
}

impl<'m> Sink<'m> for Finder<'_, 'm> {
    fn meter(&mut self) -> &mut Meter<'m> {
        &mut self.meter
    }

    fn option(&mut self, parts: &[u64]) -> Listing {
        if self.wins(parts)? { self.record(parts, 0) } else { Ok(()) }
    }

    fn repeated(&mut self, parts: &[u64], copies: &[u64]) -> Listing {
        let cancels = self.game.has_values();
        let up_to = |most| {
            copies
                .iter()
                .map(move |&it| if cancels && it > most { without_spare_pairs(it) } else { it })
        };
        let judged = spelled_out(parts, up_to(2), &mut self.meter)?;
        if !self.wins(&judged)? {
            return Ok(());
        }
        let pairs = copies.iter().zip(up_to(MOST_COPIES)).map(|(all, listed)| (all - listed) / 2);
        let listed = spelled_out(parts, up_to(MOST_COPIES), &mut self.meter)?;
        self.record(&listed, pairs.fold(0, u64::saturating_add))
    }
}
