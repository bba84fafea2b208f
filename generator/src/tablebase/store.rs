//! What is known of each key while a game is solved, shared by all threads.
//!
//! Each key has a *code*: 0 until it is reached, then a mark or a count that the solver chooses, and
//! at last its result plus [`SOLVED`].
//!
//! A thread works through a [`Visit`], which holds a read lock for some microseconds. A visit that
//! needs more places or wider cells waits for the others to end, and rebuilds the table.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

use super::codes::Codes;
use super::results::Results;
use crate::base::{Counted, Error, ErrorKind, Result, Room};

/// The code of the result 0. Those between 0 and this are marks.
pub(super) const SOLVED: u64 = 3;

/// A visit takes up to this many of a hash table's vacancies at a time.
const MOST_TAKEN: usize = 256;
/// An emptier array is not kept, since each pass over its results would read all of it.
const MOST_CELLS_PER_RESULT: usize = 256;

/// The steps that a move takes, with a bound on the keys and with none, and those of a position.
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
    /// How many more keys a hash table may get, apart from those that visits have taken.
    vacancies: AtomicUsize,
    reached: AtomicUsize,
    pub threads: usize,
    pub room: Room,
}

struct Table {
    codes: Codes,
    /// What a cell can hold, and a result may be.
    largest: u64,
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

impl Store {
    /// For results up to `most`. An array that would leave no room for the search gives way to a
    /// hash table, since the keys that are reached may be few.
    pub fn new(bound: KeyBound, most: u64, threads: usize, room: &Room) -> Result<Self> {
        let fitting = bound.0.filter(|&bound| bound <= room.left() - room.left() / 16);
        let array = fitting.and_then(|bound| Codes::array(bound, 0, room).ok());
        let codes = array.map_or_else(|| Codes::small_hash_table(room), Ok)?;
        let (vacancies, reached) = (codes.capacity().into(), 0.into());
        let table = RwLock::new(Table { codes, largest: u8::MAX.into() });
        Ok(Self {
            table,
            gate: Mutex::new(()),
            bound,
            most,
            vacancies,
            reached,
            threads,
            room: room.clone(),
        })
    }

    /// What it costs to list so many `positions` and look up their `moves`.
    #[inline]
    pub fn steps(&self, positions: usize, moves: usize) -> u64 {
        STEPS_PER_POSITION * positions as u64
            + STEPS_PER_MOVE[usize::from(self.bound.0.is_none())] * moves as u64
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
        let codes = &self.table.get_mut().unwrap_or_else(PoisonError::into_inner).codes;
        codes.for_each(self.threads, |place, code| codes.cells.set(place, change(code)));
    }

    /// Once every key that was reached is solved.
    pub fn into_results(self) -> Result<Results> {
        let len = self.reached();
        let codes = self.table.into_inner().unwrap_or_else(PoisonError::into_inner).codes;
        if !codes.is_hashed() && len >= codes.cells.len() / MOST_CELLS_PER_RESULT {
            return Ok(Results::Array { codes: codes.cells, len });
        }
        let mut entries = Counted::default();
        self.room.reserve(&mut entries, len)?;
        entries.extend(codes.cells.filled().map(|(at, code)| (codes.key_at(at), code - SOLVED)));
        drop(codes);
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
    #[inline(always)]
    pub fn read(&self, keys: &[u64], codes: &mut Vec<u64>) {
        self.table().codes.read(keys, codes);
    }

    /// Gives `key` the `code` if it has none. Gives the code that it had, so just one thread gets 0.
    #[inline(always)]
    pub fn reach(&mut self, key: u64, code: u64) -> Result<u64> {
        self.store.bound.check(key)?;
        self.fit(code)?;
        let place = match self.table().codes.find(key) {
            Ok(place) => place,
            Err(vacancy) => self.insert(key, vacancy)?,
        };
        let cells = &self.table().codes.cells;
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
        self.table().codes.cells.set(self.place(key), code);
        Ok(())
    }

    /// Gives a reached `key` the code `new` if it has `old`. Gives the code that it had.
    #[inline(always)]
    pub fn replace(&mut self, key: u64, old: u64, new: u64) -> Result<u64> {
        self.fit(new)?;
        Ok(self.table().codes.cells.replace(self.place(key), old, new))
    }

    #[inline(always)]
    fn place(&self, key: u64) -> usize {
        self.table().codes.find(key).expect("the key was reached")
    }

    fn insert(&mut self, key: u64, mut vacancy: Option<usize>) -> Result<usize> {
        loop {
            match vacancy {
                Some(place) if self.vacancies > 0 || self.take_vacancies() => {
                    if self.table().codes.occupy(place, key) {
                        self.vacancies -= 1;
                        return Ok(place);
                    }
                }
                _ => self.grow(key)?,
            }
            vacancy = match self.table().codes.find(key) {
                Ok(place) => return Ok(place),
                Err(vacancy) => vacancy,
            };
        }
    }

    /// Whether there were any.
    #[cold]
    fn take_vacancies(&mut self) -> bool {
        let wanted = (self.table().codes.capacity() / 64).min(MOST_TAKEN);
        let take = |left: usize| (left > 0).then(|| left.saturating_sub(wanted));
        self.vacancies =
            self.store.vacancies.fetch_update(Relaxed, Relaxed, take).unwrap_or(0).min(wanted);
        self.vacancies > 0
    }

    /// Makes a place for `key`. A hash table grows only when every vacancy is filled.
    #[cold]
    fn grow(&mut self, key: u64) -> Result<()> {
        let store = self.store;
        self.rebuild(&|Table { codes, .. }| {
            if codes.find(key).is_err() && store.vacancies.load(Relaxed) == 0 {
                *codes = codes.grown(store.reached(), key, store.threads, &store.room)?;
                store.vacancies.store(codes.capacity().saturating_sub(store.reached()), Relaxed);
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
        let store @ Store { most, room, .. } = self.store;
        if code - SOLVED > *most {
            return Err(Error::new(ErrorKind::FixedLimit, "a result is too large for a table"));
        }
        self.rebuild(&|table| {
            if code > table.largest {
                match table.codes.cells.widened(code, room) {
                    Ok(wider) => table.codes.cells = wider,
                    Err(limit) if table.codes.is_hashed() => return Err(limit),
                    Err(_) => {
                        table.codes =
                            table.codes.hashed(store.reached(), code, store.threads, room)?;
                        store.vacancies.store(table.codes.capacity() - store.reached(), Relaxed);
                    }
                }
                table.largest = table.codes.cells.largest().min(most + SOLVED);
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
