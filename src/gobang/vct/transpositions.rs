//! The transposition table: each position's proof numbers and moves, in bounded memory. What it
//! forgets costs time, never an answer.

use super::guess::Candidate;
use super::proof_numbers::ProofNumbers;
use crate::gobang::alloc::vec;
use crate::gobang::alloc::vec::Vec;
use crate::gobang::vcf::Key;

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    key: u128,
    pub numbers: ProofNumbers,
    /// The positions that were visited for it.
    pub work: u64,
    pub moves: StoredMoves,
}

/// Where the table holds a list of moves.
#[derive(Clone, Copy, Default)]
pub(super) struct StoredMoves {
    /// Counts the times that the lists were dropped. Zero is no list.
    era: u64,
    start: u32,
    len: u32,
}

const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 1 << 6;
/// 48 MiB. Past this, a new entry pushes out the one in its bucket that took the least work.
const MOST_BUCKETS: usize = 1 << 18;
/// 32 MiB. Past this, all the lists are dropped.
const MOST_MOVES: usize = 1 << 23;

pub(super) struct TranspositionTable {
    buckets: Vec<[Entry; WAYS]>,
    added: usize,
    moves: Vec<Candidate>,
    era: u64,
    most_buckets: usize,
    most_moves: usize,
}

impl TranspositionTable {
    pub fn new() -> Self {
        Self::holding(MOST_BUCKETS, MOST_MOVES)
    }

    pub fn holding(most_buckets: usize, most_moves: usize) -> Self {
        let buckets = vec![Default::default(); FIRST_BUCKETS.min(most_buckets)];
        Self { buckets, added: 0, moves: Vec::new(), era: 1, most_buckets, most_moves }
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<&Entry> {
        self.buckets[key.slot(self.buckets.len())].iter().find(|entry| entry.key == key.0)
    }

    pub fn insert(&mut self, key: Key, numbers: ProofNumbers, work: u64, moves: StoredMoves) {
        if self.added >= self.buckets.len() && self.buckets.len() < self.most_buckets {
            let larger = vec![Default::default(); 4 * self.buckets.len()];
            self.added = 0;
            let old = core::mem::replace(&mut self.buckets, larger);
            old.into_iter().flatten().filter(|it| it.key != 0).for_each(|it| self.store(it));
        }
        self.store(Entry { key: key.0, numbers, work, moves });
    }

    fn store(&mut self, entry: Entry) {
        let slot = Key(entry.key).slot(self.buckets.len());
        let worth = |old: &&mut Entry| (old.key != entry.key, old.work);
        if let Some(old) = self.buckets[slot].iter_mut().min_by_key(worth) {
            self.added = self.added.saturating_add(usize::from(old.key != entry.key));
            *old = entry;
        }
    }

    pub fn moves(&self, StoredMoves { era, start, len }: StoredMoves) -> Option<&[Candidate]> {
        (era == self.era).then(|| &self.moves[start as usize..][..len as usize])
    }

    pub fn keep(&mut self, moves: &[Candidate]) -> StoredMoves {
        if self.moves.len() + moves.len() > self.most_moves {
            self.moves.clear();
            self.era += 1;
        }
        let start = self.moves.len() as u32;
        self.moves.extend(moves);
        StoredMoves { era: self.era, start, len: moves.len() as u32 }
    }
}
