//! Solves a [`Play`] that gives its unmoves, with no stored move.
//!
//! A forward pass reaches every position and counts its options. The backward pass is that of
//! `graph`, but asks the game for each position's sources. Under a symmetry a move need not be
//! listed as often forward as backward, so both passes count each neighbouring key once.
//!
//! A count and a result share one cell, so that one byte serves most games:
//!
//! | code | the position |
//! |---|---|
//! | [`REACHED`] | has not been listed yet |
//! | [`SOLVED`] to [`NO_OPTIONS`] | is over, with the entry of a draw, a loss or a win |
//! | [`NO_OPTIONS`] + n | has n options that are not yet known to be won |
//! | above the largest count | is settled, and the entry is shifted past the counts |

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::frontier::{Batch, Frontier, advance};
use super::graph::{DRAWN, LOST, WON, moves_of};
use super::listing::{Direction, Forward, Listed};
use super::store::{SOLVED, Store, Visit};
use super::{Play, starts};
use crate::base::{Error, Meter, Outcome, Result};
use crate::table::verdict::Verdict;

const REACHED: u64 = 1;
const NO_OPTIONS: u64 = SOLVED + 2;

fn code_of(verdict: Verdict) -> u64 {
    SOLVED + u64::from(verdict.entry())
}

struct Backward<'a, G: ?Sized> {
    game: &'a G,
    has_declined: AtomicBool,
}

impl<G: Play + ?Sized> Direction for Backward<'_, G> {
    type Position = G::Position;

    #[inline(always)]
    fn key(&self, position: &G::Position) -> u64 {
        self.game.key(position)
    }

    #[inline(always)]
    fn list(&self, position: &G::Position, before: &mut Vec<G::Position>) -> Option<Outcome> {
        if !self.game.unmoves(position, before) {
            self.has_declined.store(true, Relaxed);
        }
        None
    }
}

/// The positions that are settled at one distance.
struct Settled<P> {
    lost: Frontier<P>,
    won: Frontier<P>,
}

pub(super) fn solve<G: Play + ?Sized>(
    game: &G,
    starts: &mut dyn Iterator<Item = G::Position>,
    store: &mut Store,
    meter: &mut Meter,
) -> Result<()> {
    let (mut settled, most_options) = count_options(game, starts, store, meter)?;
    let (backward, mut distance) = (Backward { game, has_declined: false.into() }, 0);
    while !(settled.lost.is_empty() && settled.won.is_empty()) {
        distance += 1;
        let mut step_back = |frontier, wins| {
            let code = code_of(Verdict::new(wins, distance)) + most_options;
            let step = StepBack { most_options, wins, code };
            advance(&backward, frontier, store, meter, |_, listed, batch, visit| {
                step.judge(listed, batch, visit)
            })
        };
        settled =
            Settled { won: step_back(settled.lost, true)?, lost: step_back(settled.won, false)? };
        if backward.has_declined.load(Relaxed) {
            return Err(Error::argument(DECLINED));
        }
    }
    store.recode(&|code| match code {
        ..=NO_OPTIONS => code,
        _ if code <= NO_OPTIONS + most_options => code_of(Verdict::DRAW),
        _ => code - most_options,
    });
    Ok(())
}

pub(super) const DECLINED: &str = "`unmoves` returned true for one position and false for another: \
    it must return true for all, even where it pushes nothing";

/// Gives the endings, and the most options that a position has.
fn count_options<G: Play + ?Sized>(
    game: &G,
    starts: &mut dyn Iterator<Item = G::Position>,
    store: &Store,
    meter: &mut Meter,
) -> Result<(Settled<G::Position>, u64)> {
    let most_options = AtomicU64::new(0);
    let endings = Settled { lost: Frontier::new(), won: Frontier::new() };
    let judge =
        |positions: &[G::Position], listed: &Listed, batch: &mut Batch, visit: &mut Visit| {
            let keys = Vec::from_iter(positions.iter().map(|position| game.key(position)));
            most_options.fetch_max(set_counts(&keys, listed, batch, visit)?, Relaxed);
            for (frontier, exits) in [(&endings.lost, LOST), (&endings.won, WON)] {
                let ended = positions.iter().zip(&listed.exits).filter(|it| *it.1 == exits);
                frontier.add(&mut ended.map(|it| it.0.clone()).collect(), &store.room)?;
            }
            batch.keep_new(&listed.keys, REACHED, visit)
        };
    loop {
        let mut frontier = Frontier::new();
        let mut some = starts::reach(starts, |it| game.key(it), REACHED, store, meter)?;
        if some.is_empty() {
            return Ok((endings, most_options.into_inner()));
        }
        frontier.add(&mut some, &store.room)?;
        while !frontier.is_empty() {
            frontier = advance(&Forward(game), frontier, store, meter, judge)?;
        }
    }
}

/// Stores the ending or the count of each listed position, and gives the largest count.
fn set_counts(keys: &[u64], listed: &Listed, batch: &mut Batch, visit: &mut Visit) -> Result<u64> {
    let (mut rest, mut most) = (&listed.keys[..], 0);
    for (&key, &exits) in keys.iter().zip(&listed.exits) {
        let options;
        (options, rest) = rest.split_at(moves_of(exits));
        batch.distinct.begin(options.len());
        let count = options.iter().filter(|&&key| batch.distinct.is_first(key)).count() as u64;
        most = most.max(count);
        let code = match exits {
            DRAWN => code_of(Verdict::DRAW),
            LOST | WON => code_of(Verdict::new(exits == WON, 0)),
            _ => NO_OPTIONS + count,
        };
        visit.set(key, code)?;
    }
    Ok(most)
}

/// From settled positions of one outcome to their sources.
struct StepBack {
    most_options: u64,
    /// Whether the positions are lost, so that each source is won at once.
    wins: bool,
    /// What a source gets when it is settled.
    code: u64,
}

impl StepBack {
    fn is_count(&self, code: u64) -> bool {
        code.wrapping_sub(NO_OPTIONS + 1) < self.most_options
    }

    /// Keeps the sources that it settles.
    fn judge(&self, listed: &Listed, batch: &mut Batch, visit: &mut Visit) -> Result<()> {
        let mut end = 0;
        for &sources in &listed.exits {
            let start = end;
            end += sources as usize;
            batch.distinct.begin(end - start);
            for place in start..end {
                let (key, mut held) = (listed.keys[place], batch.codes[place]);
                if !self.is_count(held) || !(self.wins || batch.distinct.is_first(key)) {
                    continue;
                }
                while self.is_count(held) {
                    let settles = self.wins || held == NO_OPTIONS + 1;
                    let expected = held;
                    held =
                        visit.replace(key, expected, if settles { self.code } else { held - 1 })?;
                    if held == expected {
                        batch.kept.extend(settles.then_some(place));
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}
