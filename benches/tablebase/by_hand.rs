//! What a competent user writes on one thread, with the same rules and keys.

use std::collections::{HashMap, VecDeque};

use pregame_generator::{Outcome, Play, Puzzle, Scored, Turn};

const UNKNOWN: u8 = u8::MAX;

/// A byte for each key that is solved.
pub trait Memo {
    fn get(&self, key: u64) -> Option<u8>;
}

pub trait OpenMemo: Memo {
    fn set(&mut self, key: u64, byte: u8);
}

pub fn array(keys: u64) -> Vec<u8> {
    vec![UNKNOWN; keys as usize]
}

impl Memo for Vec<u8> {
    fn get(&self, key: u64) -> Option<u8> {
        Some(self[key as usize]).filter(|&byte| byte != UNKNOWN)
    }
}

impl OpenMemo for Vec<u8> {
    fn set(&mut self, key: u64, byte: u8) {
        self[key as usize] = byte;
    }
}

impl Memo for HashMap<u64, u8> {
    fn get(&self, key: u64) -> Option<u8> {
        HashMap::get(self, &key).copied()
    }
}

impl OpenMemo for HashMap<u64, u8> {
    fn set(&mut self, key: u64, byte: u8) {
        self.insert(key, byte);
    }
}

/// Breadth-first search.
pub fn distances<G: Puzzle, M: OpenMemo>(puzzle: &G, goal: G::Position, mut memo: M) -> M {
    memo.set(puzzle.key(&goal), 0);
    let (mut queue, mut before) = (VecDeque::from([goal]), Vec::new());
    while let Some(position) = queue.pop_front() {
        let distance = memo.get(puzzle.key(&position)).unwrap() + 1;
        puzzle.unmoves(&position, &mut before);
        for earlier in before.drain(..) {
            let key = puzzle.key(&earlier);
            if memo.get(key).is_none() {
                memo.set(key, distance);
                queue.push_back(earlier);
            }
        }
    }
    memo
}

/// What is added to a lead to make it a byte.
pub const EVEN: i32 = 100;

/// Memoised recursion, with a list of moves for each depth.
pub fn scores<G: Scored, M: OpenMemo>(game: &G, start: G::Position, mut memo: M) -> M {
    fn lead<G: Scored>(
        game: &G,
        position: &G::Position,
        memo: &mut impl OpenMemo,
        lists: &mut [Vec<Turn<G::Position>>],
    ) -> i32 {
        let lead = game.ended(position).unwrap_or_else(|| {
            let (next, deeper) = lists.split_first_mut().unwrap();
            game.moves(position, next);
            let worths = next.drain(..).map(|Turn { to, gain, again }| {
                let known = memo.get(game.key(&to)).map(|byte| i32::from(byte) - EVEN);
                let later = known.unwrap_or_else(|| lead(game, &to, memo, deeper));
                gain + if again { later } else { -later }
            });
            worths.max().unwrap_or(0)
        });
        memo.set(game.key(position), (lead + EVEN) as u8);
        lead
    }
    lead(game, &start, &mut memo, &mut vec![Vec::new(); 200]);
    memo
}

/// 0 for a draw, or else twice the distance, plus 1 for a loss or 2 for a win.
pub fn entry_of(outcome: Outcome, distance: u32) -> u8 {
    match outcome {
        Outcome::Draw => 0,
        Outcome::Lose => 2 * distance as u8 + 1,
        Outcome::Win => 2 * distance as u8 + 2,
    }
}

/// Memoised recursion, for a game without cycles.
pub fn entries<G: Play, M: OpenMemo>(game: &G, start: G::Position, mut memo: M) -> M {
    fn entry<G: Play>(
        game: &G,
        position: &G::Position,
        memo: &mut impl OpenMemo,
        lists: &mut [Vec<G::Position>],
    ) -> u8 {
        let entry = game.ended(position).map(|outcome| entry_of(outcome, 0)).unwrap_or_else(|| {
            let (next, deeper) = lists.split_first_mut().unwrap();
            game.moves(position, next);
            let (mut win, mut loss, mut can_draw) = (UNKNOWN, 1, false);
            for to in next.drain(..) {
                match memo.get(game.key(&to)).unwrap_or_else(|| entry(game, &to, memo, deeper)) {
                    0 => can_draw = true,
                    reply if reply % 2 == 1 => win = win.min(reply + 3),
                    reply => loss = loss.max(reply + 1),
                }
            }
            if win != UNKNOWN { win } else { loss * u8::from(!can_draw) }
        });
        memo.set(game.key(position), entry);
        entry
    }
    entry(game, &start, &mut memo, &mut vec![Vec::new(); 200]);
    memo
}

/// Retrograde analysis by unmoves, with a count of open moves for each key.
pub fn entries_by_unmoves<G: Play>(
    game: &G,
    starts: impl Iterator<Item = G::Position>,
    keys: u64,
) -> Vec<u8> {
    let (mut entries, mut open) = (array(keys), vec![0_u8; keys as usize]);
    let (mut unlisted, mut settled, mut next) = (Vec::new(), VecDeque::new(), Vec::new());
    let reach = |position: G::Position, entries: &mut [u8], unlisted: &mut Vec<_>| {
        let entry = &mut entries[game.key(&position) as usize];
        if *entry == UNKNOWN {
            *entry = 0;
            unlisted.push(position);
        }
    };
    for start in starts {
        reach(start, &mut entries, &mut unlisted);
        while let Some(position) = unlisted.pop() {
            let (key, ending) = (game.key(&position) as usize, game.ended(&position));
            if ending.is_none() {
                game.moves(&position, &mut next);
            }
            open[key] = next.len() as u8;
            if next.is_empty() && ending != Some(Outcome::Draw) {
                entries[key] = entry_of(ending.unwrap_or(Outcome::Lose), 0);
                settled.push_back(position);
            }
            next.drain(..).for_each(|to| reach(to, &mut entries, &mut unlisted));
        }
    }
    while let Some(position) = settled.pop_front() {
        let entry = entries[game.key(&position) as usize];
        game.unmoves(&position, &mut next);
        for source in next.drain(..) {
            let key = game.key(&source) as usize;
            if open[key] > 0 {
                open[key] = if entry % 2 == 1 { 0 } else { open[key] - 1 };
                if open[key] == 0 {
                    entries[key] = entry + if entry % 2 == 1 { 3 } else { 1 };
                    settled.push_back(source);
                }
            }
        }
    }
    entries
}
