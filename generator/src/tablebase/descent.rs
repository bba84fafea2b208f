//! Memoised recursion for a game without cycles, on every thread and with no stored move.
//!
//! The leader searches depth first, as it would alone. It marks the positions on its path, so an
//! option with that mark closes a cycle. The helpers search the same game from its other side: they
//! take options in the opposite order, and put off those that another thread has marked. All that
//! the threads share is results, which are the same whoever finds them.
//!
//! A helper only saves the leader work. If it meets a fault or a cycle, or goes too deep, it stops
//! and says nothing. So the leader reports the same cycle with any number of helpers.

use std::sync::{Mutex, PoisonError};

use super::crew::{Worker, together};
use super::store::{SOLVED, Store, Visit};
use crate::base::{Counted, Error, Meter, Result, Room, cycle_error};

const LEADER: u64 = 1;
const HELPER: u64 = 2;

/// A helper's stack has a room of its own, so that the limit does not depend on the threads.
const HELPER_BYTES: u64 = 2 << 20;
/// A helper looks this far back for a cycle. A longer one fills its room.
const LONGEST_NOTICED_CYCLE: usize = 256;
/// Once the options that wait take more than this, a position keeps only a few of its own, and is
/// listed again for more. A long game with many moves would otherwise stack them all.
const BYTES_KEPT_FREELY: usize = 1 << 20;
/// A visit to the store ends after this many steps.
const STEPS_PER_VISIT: u64 = 1 << 15;

/// A game in which each position's result follows from the best of its options.
pub(super) trait Recursion: Sync {
    /// A position, with what the move to it earns.
    type Move: Clone + Send + Sync;

    fn key(&self, option: &Self::Move) -> u64;

    /// Pushes at least one option of the position, or else gives its result.
    fn list(&self, option: &Self::Move, next: &mut Vec<Self::Move>) -> Option<u64>;

    /// What `option` is worth to the player who picks it, if its position has this `result`.
    fn worth(option: &Self::Move, result: u64) -> i64;

    /// The result of a position whose best option has this `worth`.
    fn result(worth: i64) -> u64;
}

/// Solves all that can be reached from `starts`.
pub(super) fn solve<R: Recursion>(
    game: &R,
    starts: &[R::Move],
    store: &Store,
    meter: &mut Meter,
) -> Result<()> {
    let lead = |starts: &[R::Move], worker: &mut Worker| {
        Descent::new(game, store, LEADER, store.room.clone()).run(&mut starts.iter(), worker)
    };
    let dropped = Mutex::new(Vec::new());
    together(store.threads, meter, &|worker| {
        let number = worker.number;
        if number == 0 {
            lead(starts, worker)?;
            worker.stop_all();
        } else {
            let (early, late) = starts.split_at(starts.len() * number / (store.threads - 1));
            let mut descent = Descent::new(game, store, HELPER, Room::new(HELPER_BYTES));
            _ = descent.run(&mut late.iter().chain(early).rev(), worker);
            let mut dropped = dropped.lock().unwrap_or_else(PoisonError::into_inner);
            dropped.extend(descent.waiting.drain(..).map(|(_, option)| option));
        }
        Ok(())
    })?;
    // The leader has solved these too, unless a faulty key sent a helper where it never came.
    let dropped = dropped.into_inner().unwrap_or_else(PoisonError::into_inner);
    together(1, meter, &|worker| lead(&dropped, worker))
}

/// A position on the path. It is the last of its parent's waiting options.
struct Frame {
    /// The worth of the best option that is solved.
    best: i64,
    /// Where its own waiting options start.
    first: usize,
    /// How many of those, from the first, a helper has put off.
    put_off: u32,
    /// How often it was listed, if it has unsolved options that do not wait. Otherwise 0.
    listings: u32,
}

impl Frame {
    #[inline(always)]
    fn at(first: usize) -> Self {
        Self { best: i64::MIN, first, put_off: 0, listings: 0 }
    }
}

struct Descent<'a, R: Recursion> {
    game: &'a R,
    store: &'a Store,
    visit: Visit<'a>,
    mark: u64,
    room: Room,
    path: Counted<Frame>,
    /// The unsolved options of each position on the path, with their keys. The last is next.
    waiting: Counted<(u64, R::Move)>,
    options: Vec<R::Move>,
    keys: Vec<u64>,
    codes: Vec<u64>,
    /// The steps since the last pause, and those of them on positions that this thread reached
    /// first. Only the latter are charged, so that the work does not depend on the threads.
    effort: u64,
    owed: u64,
}

impl<'a, R: Recursion> Descent<'a, R> {
    fn new(game: &'a R, store: &'a Store, mark: u64, room: Room) -> Self {
        let (path, waiting, visit) = (Counted::default(), Counted::default(), store.visit());
        let (options, keys, codes) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            game,
            store,
            visit,
            mark,
            room,
            path,
            waiting,
            options,
            keys,
            codes,
            effort: 0,
            owed: 0,
        }
    }

    fn run(
        &mut self,
        starts: &mut dyn Iterator<Item = &R::Move>,
        worker: &mut Worker,
    ) -> Result<()> {
        let solved = starts.map(|start| self.solve(start, worker)).find(Result::is_err);
        let paid = worker.spend(self.owed);
        solved.unwrap_or(paid)
    }

    fn solve(&mut self, start: &R::Move, worker: &mut Worker) -> Result<()> {
        self.room.reserve(&mut self.waiting, 1)?;
        self.waiting.push((self.game.key(start), start.clone()));
        // The position in hand is kept out of `path`. At first it is one whose only option is the start.
        let mut frame = Frame::at(0);
        loop {
            if self.effort > STEPS_PER_VISIT {
                self.effort = 0;
                self.visit.pause();
                worker.spend(std::mem::take(&mut self.owed))?;
            }
            let top = self.waiting.len();
            let result = if top > frame.first {
                let key = self.waiting[top - 1].0;
                let code = self.visit.reach(key, self.mark)?;
                if code >= SOLVED {
                    self.effort += 1;
                    code - SOLVED
                } else if code != 0 && self.meet_marked(key, &mut frame)? {
                    continue;
                } else {
                    let mut inner = Frame::at(top);
                    let Some(result) = self.list(&mut inner, frame.first, code == 0)? else {
                        self.room.reserve(&mut self.path, 1)?;
                        self.path.push(std::mem::replace(&mut frame, inner));
                        continue;
                    };
                    self.visit.set(key, SOLVED + result)?;
                    result
                }
            } else if frame.listings > 0 {
                let first = frame.first;
                self.list(&mut frame, first, false)?;
                continue;
            } else {
                let Some(outer) = self.path.pop() else { return Ok(()) };
                let result = R::result(std::mem::replace(&mut frame, outer).best);
                self.visit.set(self.waiting[top - 1].0, SOLVED + result)?;
                result
            };
            let (_, option) = self.waiting.pop().expect("it is the one that was solved");
            frame.best = frame.best.max(R::worth(&option, result));
        }
    }

    /// Meets an option that another thread has marked, and says whether it is put off. The leader
    /// makes the mark its own. A helper puts the option off once, if there are others.
    fn meet_marked(&mut self, key: u64, frame: &mut Frame) -> Result<bool> {
        if self.mark == LEADER {
            self.visit.set(key, LEADER)?;
            return Ok(false);
        }
        if self.keys_on_path([frame.first; 2]).take(LONGEST_NOTICED_CYCLE).any(|own| own == key) {
            return Err(self.cycle(key, [frame.first; 2]));
        }
        let (later, top) = (frame.first + frame.put_off as usize, self.waiting.len() - 1);
        if later < top {
            self.waiting.swap(later, top);
            frame.put_off += 1;
        }
        Ok(later < top)
    }

    /// Lists the last waiting position into `frame`. Gives its result, or stacks options that have
    /// none. `in_hand` is where the options of the frame that is kept out of the path start.
    #[inline(always)]
    fn list(&mut self, frame: &mut Frame, in_hand: usize, is_new: bool) -> Result<Option<u64>> {
        self.options.clear();
        let ending = self.game.list(&self.waiting[frame.first - 1].1, &mut self.options);
        let steps = self.store.steps(1, self.options.len());
        self.effort += steps;
        self.owed += if is_new { steps } else { 0 };
        if ending.is_some() {
            return Ok(ending);
        }
        self.keys.clear();
        self.keys.extend(self.options.iter().map(|option| self.game.key(option)));
        self.visit.read(&self.keys, &mut self.codes);

        let keeps_all = size_of_val(&self.waiting[..]) < BYTES_KEPT_FREELY;
        let most = if keeps_all { usize::MAX } else { 1_usize << (2 * frame.listings).min(30) };
        let listings = std::mem::take(&mut frame.listings);
        for ((option, &key), &code) in self.options.iter().zip(&self.keys).zip(&self.codes) {
            if code >= SOLVED {
                frame.best = frame.best.max(R::worth(option, code - SOLVED));
            } else if code == LEADER && self.mark == LEADER {
                return Err(self.cycle(key, [in_hand, frame.first]));
            } else if self.waiting.len() - frame.first < most {
                self.room.reserve(&mut self.waiting, 1)?;
                self.waiting.push((key, option.clone()));
            } else {
                frame.listings = listings + 1;
            }
        }
        if self.mark == LEADER {
            self.waiting[frame.first..].reverse();
        }
        frame.put_off = 0;
        Ok((self.waiting.len() == frame.first).then(|| R::result(frame.best)))
    }

    /// The keys on the path, the latest first. `firsts` are those of the frames that are not in
    /// `path`, and may be equal.
    fn keys_on_path(&self, firsts: [usize; 2]) -> impl Iterator<Item = u64> {
        let open = firsts.into_iter().skip(usize::from(firsts[0] == firsts[1]));
        let firsts = self.path.iter().map(|frame| frame.first).chain(open).rev();
        firsts.filter_map(|first| Some(self.waiting[first.checked_sub(1)?].0))
    }

    /// The error for an option whose `key` is on the path.
    #[cold]
    fn cycle(&self, key: u64, firsts: [usize; 2]) -> Error {
        let mut keys = Vec::from_iter(self.keys_on_path(firsts).take_while(|&own| own != key));
        keys.push(key);
        cycle_error(keys.len(), MUST_END, |step| keys[keys.len() - 1 - step].to_string())
    }
}

const MUST_END: &str = "These are keys. A game with a score must end, so rule out one of these \
    moves, or see whether the key leaves something out";
