//! A game as numbered positions and the moves between them, solved backward from the endings.
//!
//! A position is won one move further out than its nearest lost successor, and lost one further
//! than its last successor to be won. What is never settled is a draw. Within one distance the
//! order does not matter, so threads share it.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::base::interner::{MOST_NUMBERS, too_many};
use crate::base::threads::share;
use crate::base::{Counted, Meter, Outcome, Result, Room};
use crate::table::verdict::Verdict;

const MOST_MOVES: usize = 4_000_000_000;
/// A smaller graph is turned round by one thread.
const FEWEST_SHARED_MOVES: usize = 1 << 16;

/// How many moves a position has. With none it is lost, unless it is one of these endings.
pub(crate) type Exits = u32;
pub(super) const LOST: Exits = 0;
pub(super) const WON: Exits = u32::MAX;
pub(super) const DRAWN: Exits = u32::MAX - 1;

pub(super) fn exits_of_ending(outcome: Outcome) -> Exits {
    match outcome {
        Outcome::Win => WON,
        Outcome::Lose => LOST,
        Outcome::Draw => DRAWN,
    }
}

#[inline(always)]
pub(super) fn moves_of(exits: Exits) -> usize {
    if exits < DRAWN { exits as usize } else { 0 }
}

#[derive(Default)]
pub(crate) struct Graph {
    pub exits: Counted<Exits>,
    /// Where each move leads: those of position 0, then those of position 1, and so on.
    pub targets: Counted<u32>,
}

/// The moves of a graph, turned round.
struct Predecessors {
    /// Where each position's sources start, and where the last one's end.
    bounds: Counted<u32>,
    sources: Counted<u32>,
}

impl Predecessors {
    #[inline(always)]
    pub fn of(&self, position: usize) -> &[u32] {
        &self.sources[self.bounds[position] as usize..self.bounds[position + 1] as usize]
    }
}

impl Graph {
    /// Makes room for more positions and moves.
    #[inline]
    pub fn reserve(&mut self, positions: usize, moves: usize, room: &Room) -> Result<()> {
        if self.targets.len().saturating_add(moves) > MOST_MOVES {
            return Err(too_many(MOST_MOVES, "moves"));
        }
        if self.exits.len() + positions > MOST_NUMBERS {
            return Err(too_many(MOST_NUMBERS, "positions"));
        }
        room.reserve(&mut self.exits, positions)?;
        room.reserve(&mut self.targets, moves)
    }

    /// Adds the next position, whose moves are the targets from `first` on. With none, its outcome is
    /// `stuck`.
    #[cfg(feature = "full")]
    pub fn close(&mut self, first: usize, stuck: Outcome) {
        let moves = (self.targets.len() - first) as Exits;
        self.exits.push(if moves == 0 { exits_of_ending(stuck) } else { moves });
    }

    /// A counting sort, in which each thread reads every move and keeps those into its own range.
    fn predecessors(&self, threads: usize, room: &Room) -> Result<Predecessors> {
        let mut bounds = room.zeroed(self.exits.len() as u64 + 1)?;
        let mut sources = room.zeroed(self.targets.len() as u64)?;
        let parts = threads.min(self.targets.len() / FEWEST_SHARED_MOVES).max(1);
        let each = self.exits.len().div_ceil(parts).max(1);

        let mut jobs = Vec::from_iter(bounds[1..].chunks_mut(each).zip((0..).step_by(each)));
        share(threads, &mut jobs, |(counts, first)| self.count_sources(*first, counts));

        let (mut rest, mut total) = (&mut sources[..], 0);
        let mut jobs = Vec::from_iter(jobs.into_iter().map(|(cursors, first)| {
            let start = total as usize;
            cursors.iter_mut().for_each(|it| (*it, total) = (total, total + *it));
            let own = rest.split_off_mut(..total as usize - start).expect("they were counted");
            (first, cursors, start, own)
        }));
        share(threads, &mut jobs, |(first, cursors, start, own)| {
            self.place_sources(*first, cursors, *start, own);
        });
        Ok(Predecessors { bounds, sources })
    }

    fn count_sources(&self, first: usize, counts: &mut [u32]) {
        for &target in self.targets.iter() {
            if let Some(count) = counts.get_mut((target as usize).wrapping_sub(first)) {
                *count += 1;
            }
        }
    }

    /// Fills `own`, the sources from `start` on. It moves each cursor to the end of its list.
    fn place_sources(&self, first: usize, cursors: &mut [u32], start: usize, own: &mut [u32]) {
        let mut rest = &self.targets[..];
        for (&exits, source) in self.exits.iter().zip(0..) {
            let targets;
            (targets, rest) = rest.split_at(moves_of(exits));
            for &target in targets {
                if let Some(cursor) = cursors.get_mut((target as usize).wrapping_sub(first)) {
                    own[*cursor as usize - start] = source;
                    *cursor += 1;
                }
            }
        }
    }

    /// The verdict of each position.
    pub fn solve(mut self, threads: usize, meter: &mut Meter) -> Result<Counted<Verdict>> {
        self.exits.shrink_to_fit();
        self.targets.shrink_to_fit();
        let predecessors = self.predecessors(threads, &meter.room)?;
        let Self { exits, targets } = self;
        drop(targets);
        let mut verdicts = meter.room.zeroed::<u32>(exits.len() as u64)?;
        // The settled positions in hand take at most 4 bytes for each position.
        meter.room.foresee(4 * exits.len() as u64)?;
        let mut settled = Vec::new();
        for (position, (&exits, verdict)) in (0..).zip(exits.iter().zip(verdicts.iter_mut())) {
            *verdict = Verdict::DRAW.0;
            if exits == 0 || exits == WON {
                *verdict = Verdict::new(exits == WON, 0).0;
                settled.push(position);
            }
        }
        let [unsettled, verdicts] = [exits, verdicts].map(|words| words.map(AtomicU32::new));
        let backward = Backward { predecessors, unsettled, verdicts };
        backward.run(settled, threads, meter)?;
        Ok(backward.verdicts.map(|word| Verdict(word.into_inner())))
    }
}

const STEPS_PER_POSITION: u64 = 20;
const POSITIONS_PER_JOB: usize = 4096;

struct Backward {
    predecessors: Predecessors,
    /// How many of a position's options are not yet known to be won, or 0 once it is settled.
    unsettled: Counted<AtomicU32>,
    verdicts: Counted<AtomicU32>,
}

impl Backward {
    fn run(&self, mut settled: Vec<u32>, threads: usize, meter: &mut Meter) -> Result<()> {
        let (mut next, mut distance) = (Vec::new(), 0);
        while !settled.is_empty() {
            meter.spend_in_bulk(STEPS_PER_POSITION * settled.len() as u64)?;
            distance += 1;
            if settled.len() <= POSITIONS_PER_JOB {
                self.step_back(&settled, distance, &mut next);
            } else {
                let job = |some| (some, Vec::new());
                let mut jobs = Vec::from_iter(settled.chunks(POSITIONS_PER_JOB).map(job));
                share(threads, &mut jobs, |(some, found)| self.step_back(some, distance, found));
                next.reserve_exact(jobs.iter().map(|(_, found)| found.len()).sum());
                jobs.into_iter().for_each(|(_, found)| next.extend(found));
            }
            std::mem::swap(&mut settled, &mut next);
            next.clear();
        }
        Ok(())
    }

    /// Adds to `found` the positions that the `settled` ones settle, at `distance`.
    fn step_back(&self, settled: &[u32], distance: u32, found: &mut Vec<u32>) {
        for &position in settled {
            let is_lost = self.verdicts[position as usize].load(Relaxed)
                == Verdict::new(false, distance - 1).0;
            let lower = |left: u32| (left > 0).then(|| if is_lost { 0 } else { left - 1 });
            for &source in self.predecessors.of(position as usize) {
                let before = self.unsettled[source as usize].fetch_update(Relaxed, Relaxed, lower);
                if before.is_ok_and(|left| is_lost || left == 1) {
                    self.verdicts[source as usize]
                        .store(Verdict::new(is_lost, distance).0, Relaxed);
                    found.push(source);
                }
            }
        }
    }
}
