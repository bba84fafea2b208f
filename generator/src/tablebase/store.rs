//! What is known of each key while a game is solved, shared by all threads.
//!
//! Each key has a *code*: 0 until it is reached, then a mark or a count that the solver chooses, and
//! at last its result plus [`SOLVED`]. With a bound on the keys the codes lie in an array, and
//! otherwise in a hash table.
//!
//! A thread works through a [`Visit`], which holds a read lock for some microseconds. A visit that
//! needs more slots or wider cells waits for the others to end, and rebuilds the table.

use std::hint::black_box;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

use super::cells::Cells;
use super::results::Results;
use crate::base::hash::mix;
use crate::base::threads::share;
use crate::base::{Counted, Error, ErrorKind, Result, Room};

/// The code of the result 0. Those between 0 and this are marks.
pub(super) const SOLVED: u64 = 3;

const FEWEST_SLOTS: u64 = 512;
/// Every thread stops while a table grows. So one of up to this many slots grows eightfold, unless
/// the limit on memory is near.
const MOST_SMALL_SLOTS: usize = 1 << 15;
/// A visit takes up to this many of a hash table's vacancies at a time.
const MOST_TAKEN: usize = 256;
const SLOTS_PER_JOB: usize = 1 << 16;

/// The steps that a move takes, with an array and with a hash table, and those of a position.
const STEPS_PER_MOVE: [u64; 2] = [5, 20];
const STEPS_PER_POSITION: u64 = 40;

pub(super) struct Store {
    table: RwLock<Table>,
    /// Held by a thread that waits to rebuild the table. Without it, another thread's next visit
    /// would start before the first woke, time after time.
    gate: Mutex<()>,
    bound: KeyBound,
    /// No result may pass this.
    most: u64,
    is_hashed: bool,
    /// How many more keys the table may get, apart from those that visits have taken.
    vacancies: AtomicUsize,
    reached: AtomicUsize,
    pub threads: usize,
    pub room: Room,
}

/// The number that the caller says every key is below, if there is one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct KeyBound(pub Option<u64>);

impl KeyBound {
    #[inline]
    pub fn check(self, key: u64) -> Result<()> {
        self.0.filter(|&bound| key >= bound).map_or(Ok(()), |bound| Err(past_bound(key, bound)))
    }
}

#[cold]
fn past_bound(key: u64, bound: u64) -> Error {
    Error::argument(format!(
        "the key {key} was reached, but `keys_below` says that every key is below {bound}"
    ))
}

struct Table {
    /// The key in each slot, by linear probing, where 0 is a vacancy. The key 0 has the cell after
    /// the last slot. With no slots, a key is its own place.
    slots: Counted<AtomicU64>,
    cells: Cells,
    /// What a cell can hold, and a result may be.
    largest: u64,
}

impl Table {
    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        ((u128::from(mix(key)) * self.slots.len() as u128) >> 64) as usize
    }

    /// The place of `key` in a hash table, or else the first vacancy where it could go.
    #[inline(always)]
    fn probe(&self, key: u64) -> std::result::Result<usize, usize> {
        let slots = &self.slots[..];
        if key == 0 {
            return Ok(slots.len());
        }
        let mut place = self.home(key);
        loop {
            match slots[place].load(Relaxed) {
                held if held == key => return Ok(place),
                0 => return Err(place),
                _ => place = (place + 1) & (slots.len() - 1),
            }
        }
    }

    /// Whether `key` got the vacancy at `place` before another thread filled it.
    #[inline(always)]
    fn occupy(&self, place: usize, key: u64) -> bool {
        self.slots[place].compare_exchange(0, key, Relaxed, Relaxed).is_ok()
    }

    fn hashed(slots: u64, largest: u64, room: &Room) -> Result<Self> {
        let cells = Cells::new(slots + 1, largest, room)?;
        Ok(Self { slots: room.zeroed(slots)?.map(AtomicU64::new), cells, largest })
    }

    /// A key's home depends on the top of its hash, so this writes nearly in order.
    fn grown(&self, threads: usize, room: &Room) -> Result<Self> {
        let len = self.slots.len();
        let is_small = len <= MOST_SMALL_SLOTS && len as u64 * 1024 <= room.limit();
        let new_len = len * if is_small { 8 } else { 2 };
        let grown = Self::hashed(new_len as u64, self.largest, room)?;
        let mut jobs = Vec::from_iter(self.slots.chunks(SLOTS_PER_JOB).enumerate());
        share(threads, &mut jobs, |(job, slots)| {
            let keys = slots.iter().map(|slot| slot.load(Relaxed)).zip(*job * SLOTS_PER_JOB..);
            for (key, old) in keys.filter(|slot| slot.0 != 0) {
                let mut new = grown.home(key);
                while !grown.occupy(new, key) {
                    new = (new + 1) & (new_len - 1);
                }
                grown.cells.set(new, self.cells.get(old));
            }
        });
        grown.cells.set(new_len, self.cells.get(len));
        Ok(grown)
    }
}

/// How many keys a hash table of so many `slots` may hold.
fn capacity(slots: usize) -> usize {
    slots / 4 * 3
}

impl Store {
    /// For results up to `most`. An array that would pass the limit gives way to a hash table, since
    /// the keys that are reached may be few.
    pub fn new(bound: KeyBound, most: u64, threads: usize, room: &Room) -> Result<Self> {
        let array = bound.0.and_then(|bound| Cells::new(bound, 0, room).ok());
        let (is_hashed, largest) = (array.is_none(), u8::MAX.into());
        let table = match array {
            Some(cells) => Table { slots: Counted::default(), cells, largest },
            None => Table::hashed(FEWEST_SLOTS, largest, room)?,
        };
        let (vacancies, reached) = (capacity(table.slots.len()).into(), 0.into());
        let (table, gate, room) = (RwLock::new(table), Mutex::new(()), room.clone());
        Ok(Self { table, gate, bound, most, is_hashed, vacancies, reached, threads, room })
    }

    /// What it costs to list so many `positions` and look up their `moves`.
    #[inline]
    pub fn steps(&self, positions: usize, moves: usize) -> u64 {
        STEPS_PER_POSITION * positions as u64
            + STEPS_PER_MOVE[usize::from(self.is_hashed)] * moves as u64
    }

    /// How many keys the visits that have ended were the first to reach.
    pub fn reached(&self) -> usize {
        self.reached.load(Relaxed)
    }

    /// A thread may have only one at a time.
    pub fn visit(&self) -> Visit<'_> {
        drop(self.gate.lock());
        let table = Some(self.table.read().unwrap_or_else(PoisonError::into_inner));
        Visit { store: self, table, vacancies: 0, reached: 0 }
    }

    /// Gives each code that is not 0 a new one, which is no larger.
    pub fn recode(&mut self, change: &(dyn Fn(u64) -> u64 + Sync)) {
        let cells = &self.table.get_mut().unwrap_or_else(PoisonError::into_inner).cells;
        let mut jobs = Vec::from_iter((0..cells.len()).step_by(SLOTS_PER_JOB));
        share(self.threads, &mut jobs, |&mut first| {
            for place in first..cells.len().min(first + SLOTS_PER_JOB) {
                match cells.get(place) {
                    0 => {}
                    code => cells.set(place, change(code)),
                }
            }
        });
    }

    /// Once every key that was reached is solved.
    pub fn into_results(self) -> Result<Results> {
        let len = self.reached();
        let table = self.table.into_inner().unwrap_or_else(PoisonError::into_inner);
        if !self.is_hashed {
            return Ok(Results::Array { codes: table.cells, len });
        }
        let mut entries = Counted::default();
        self.room.reserve(&mut entries, len)?;
        let key = |place: usize| table.slots.get(place).map_or(0, |slot| slot.load(Relaxed));
        entries.extend(table.cells.filled().map(|(place, code)| (key(place), code - SOLVED)));
        drop(table);
        Results::sorted(entries, self.threads, &self.room)
    }
}

pub(super) struct Visit<'a> {
    store: &'a Store,
    /// `None` only while the table is rebuilt.
    table: Option<RwLockReadGuard<'a, Table>>,
    /// Those that it has taken and not yet filled.
    vacancies: usize,
    reached: usize,
}

impl Visit<'_> {
    #[inline(always)]
    fn table(&self) -> &Table {
        self.table.as_deref().expect("a visit holds the table")
    }

    /// Sets `codes` to the code of each of `keys`. Any key may be asked about.
    pub fn read(&self, keys: &[u64], codes: &mut Vec<u64>) {
        let table = self.table();
        codes.clear();
        if !self.store.is_hashed {
            return table.cells.gather(keys, codes);
        }
        // Touching every home first lets the cache misses overlap.
        let homes = keys.iter().map(|&key| table.home(key));
        black_box(
            homes.fold(0, |all, at| all | table.slots[at].load(Relaxed) | table.cells.get(at)),
        );
        codes.extend(keys.iter().map(|&key| table.probe(key).map_or(0, |at| table.cells.get(at))));
    }

    /// Gives `key` the `code` if it has none. Gives the code that it had, so just one thread gets 0.
    #[inline(always)]
    pub fn reach(&mut self, key: u64, code: u64) -> Result<u64> {
        self.store.bound.check(key)?;
        self.fit(code)?;
        let place = if self.store.is_hashed { self.insert(key)? } else { key as usize };
        let cells = &self.table().cells;
        // Most keys have a code already, and a plain read costs far less than an exchange.
        let held = match cells.get(place) {
            0 => cells.replace(place, 0, code),
            held => held,
        };
        self.reached += usize::from(held == 0);
        Ok(held)
    }

    /// `key` must have been reached.
    #[inline(always)]
    pub fn set(&mut self, key: u64, code: u64) -> Result<()> {
        self.fit(code)?;
        self.table().cells.set(self.place(key), code);
        Ok(())
    }

    /// Gives a reached `key` the code `new` if it has `old`. Gives the code that it had.
    #[inline(always)]
    pub fn replace(&mut self, key: u64, old: u64, new: u64) -> Result<u64> {
        self.fit(new)?;
        Ok(self.table().cells.replace(self.place(key), old, new))
    }

    #[inline(always)]
    fn place(&self, key: u64) -> usize {
        match self.store.is_hashed {
            true => self.table().probe(key).expect("the key was reached"),
            false => key as usize,
        }
    }

    fn insert(&mut self, key: u64) -> Result<usize> {
        loop {
            match self.table().probe(key) {
                Ok(place) => return Ok(place),
                Err(_) if self.vacancies == 0 => self.take_vacancies()?,
                Err(place) if self.table().occupy(place, key) => {
                    self.vacancies -= 1;
                    return Ok(place);
                }
                Err(_) => {}
            }
        }
    }

    /// The table grows only when every vacancy is filled, so the threads never decide its size.
    #[cold]
    fn take_vacancies(&mut self) -> Result<()> {
        let (store, wanted) = (self.store, (self.table().slots.len() / 64).min(MOST_TAKEN));
        let take = |left: usize| (left > 0).then(|| left.saturating_sub(wanted));
        if let Ok(left) = store.vacancies.fetch_update(Relaxed, Relaxed, take) {
            self.vacancies = left.min(wanted);
            return Ok(());
        }
        self.rebuild(&|table| {
            if store.vacancies.load(Relaxed) == 0 {
                let filled = capacity(table.slots.len());
                *table = table.grown(store.threads, &store.room)?;
                store.vacancies.store(capacity(table.slots.len()) - filled, Relaxed);
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn fit(&mut self, code: u64) -> Result<()> {
        if code <= self.table().largest { Ok(()) } else { self.widen(code) }
    }

    #[cold]
    fn widen(&mut self, code: u64) -> Result<()> {
        let Store { most, room, .. } = self.store;
        if code - SOLVED > *most {
            return Err(Error::new(ErrorKind::FixedLimit, "a result is too large for a table"));
        }
        self.rebuild(&|table| {
            if code > table.largest {
                table.cells = table.cells.widened(code, room)?;
                table.largest = table.cells.largest().min(most + SOLVED);
            }
            Ok(())
        })
    }

    /// Another thread may get there first, so `change` must see whether it is still needed.
    fn rebuild(&mut self, change: &dyn Fn(&mut Table) -> Result<()>) -> Result<()> {
        self.leave();
        let (gate, lock) = (self.store.gate.lock(), &self.store.table);
        let changed = change(&mut lock.write().unwrap_or_else(PoisonError::into_inner));
        drop(gate);
        *self = self.store.visit();
        changed
    }

    /// Lets a thread that waits to rebuild the table go first.
    pub fn pause(&mut self) {
        self.leave();
        *self = self.store.visit();
    }

    fn leave(&mut self) {
        for (own, shared) in
            [(&mut self.vacancies, &self.store.vacancies), (&mut self.reached, &self.store.reached)]
        {
            if *own > 0 {
                shared.fetch_add(std::mem::take(own), Relaxed);
            }
        }
        self.table = None;
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        self.leave();
    }
}
