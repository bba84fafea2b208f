//! The search for outcomes alone, which leaves a position at its first losing option. It is the
//! last resort under misère play.

mod descent;
mod in_order;
mod nim_heaps;
mod pending;
mod sums;

use self::descent::Descent;
use self::in_order::Obstacle;
use self::nim_heaps::NimHeaps;
use self::sums::SumOutcomes;
use super::memo::Memo;
use super::winning::MoveList;
use super::{Aim, Method, Question, Role, Solution, Stop, Try, recursion};
use crate::base::{ErrorKind, Meter, Result, Size, unless_over_budget};
use crate::game::Game;
use crate::moves::{Listing, Shape, Splitting, Subject, finished};
use crate::table::{Code, Dense, EXCLUDED, SOLVED, value_of};

const LOST: Code = SOLVED;
const WON: Code = SOLVED + 1;

/// The work that is spent on faults which the search itself might pass by.
const STEPS_FOR_FAULTS: u64 = 1 << 22;

const SPLITS: Stop = Stop::Declined("a move splits, so the values are needed");

pub(super) const METHOD: Method = Method {
    table: Some(|question, &size, meter| table(suited(question)?, size, meter)),
    positions: Some(|question, each, meter| {
        solve(suited(question)?, each, question.game.dimensions(), meter)
    }),
    sum: Some(|question, sum, meter| solve(suited(question)?, sum, sum.len().max(1), meter)),
    ..Method::new("search", Role::General)
};

fn suited<'a>(question: &Question<'a>) -> Try<&'a Game> {
    let game = question.game;
    if question.subject == Subject::Values || game.convention().draws {
        return Err(Stop::Declined("it finds only wins and losses"));
    }
    if game.has_values() && game.moves().splitting() == Splitting::Sometimes {
        return Err(SPLITS);
    }
    Ok(game)
}

/// Judges the `parts`, so many coordinates `together`.
fn solve(game: &Game, parts: &[u64], together: usize, meter: &mut Meter) -> Try<Box<dyn Solution>> {
    look_for_faults(game, meter, &|meter| recursion::solve(game, parts, meter).map(drop))?;
    let mut searched = Searched::new(game, parts, meter)?;
    for parts in parts.chunks_exact(together) {
        searched.outcome(game, parts, meter)?;
    }
    Ok(Box::new(searched))
}

/// A table vouches for every move in it, so it is an error that one goes round or has no value.
fn table(game: &Game, size: Size, meter: &mut Meter) -> Try<Dense> {
    let obstacle = match in_order::table(game, size, meter)? {
        Ok(bits) => return Ok(Dense::Bits(bits)),
        Err(obstacle) => obstacle,
    };
    match obstacle {
        Obstacle::Split if game.has_values() => return Err(SPLITS),
        Obstacle::Later if game.has_values() => {
            return Err(Stop::Declined("moves lead onward, so every one must be followed"));
        }
        Obstacle::Later if game.moves().splitting() != Splitting::Sometimes => {
            if game.shape() == &Shape::Unknown {
                unless_over_budget(recursion::grid(game, size, meter))?;
                meter.solved_one();
            }
            if let Some(memo) = table_by_descent(game, size, meter)? {
                return Ok(Dense::Cells(memo.grid));
            }
        }
        _ => {}
    }
    look_for_faults(game, meter, &|meter| {
        recursion::grid(game, size.shrunk_to(STEPS_FOR_FAULTS), meter).map(drop)
    })?;
    Ok(table_of_sums(game, size, meter)?)
}

/// `None` if a move splits.
fn table_by_descent(game: &Game, size: Size, meter: &mut Meter) -> Result<Option<Memo>> {
    let mut memo = Memo::new(size, meter)?;
    let mut descent = Descent::new(game, &mut memo, meter);
    for (done, position) in (0..).zip(size.points()) {
        descent.meter().reached(done);
        if descent.solve(&position)?.is_none() {
            return Ok(None);
        }
    }
    drop(descent);
    Ok(Some(memo))
}

/// Each position's sums grow out of the last one's without bound, so the limit on one position
/// covers them all.
fn table_of_sums(game: &Game, size: Size, meter: &mut Meter) -> Result<Dense> {
    let (mut bits, mut multisets) = (Dense::blank(size, true, meter)?, SumOutcomes::default());
    let mut search = multisets.search(game);
    size.each(|index, position| {
        meter.reached(index as u64);
        bits.set(index, value_of(search.solve(position, meter)?), meter)
    })?;
    Ok(bits)
}

/// The recursion follows every move, and a cycle or a rule with no value is a fault of the game
/// whoever wins it. So a small question about outcomes reports the same faults as one about values.
fn look_for_faults(
    game: &Game,
    meter: &mut Meter,
    follow: &dyn Fn(&mut Meter) -> Result<()>,
) -> Result<()> {
    // A game with a shape always ends.
    if game.shape() != &Shape::Unknown {
        return Ok(());
    }
    let steps = STEPS_FOR_FAULTS.min(meter.limits().work / 2);
    let is_short_turn = meter.left() < steps;
    match meter.share(steps, follow) {
        // Which faults are found must not depend on the turn that answers.
        Err(limit) if limit.kind() == ErrorKind::WorkLimit && is_short_turn => Err(limit),
        other => unless_over_budget(other).map(drop),
    }
}

/// The options that the search passed by may be far beyond its reach. This much work is risked on
/// them, for all the parts of a sum together.
const STEPS_RISKED: u64 = 1 << 23;

/// What the search keeps between questions.
enum Searched {
    /// The outcomes of single positions, until a sum is met.
    Singles(Memo),
    /// Sums under misère play, for as long as all their parts behave as heaps of Nim.
    NimHeaps(Box<NimHeaps>),
    /// Any sums under misère play.
    Sums(SumOutcomes),
    /// Sums under normal play, which only a closure can lead to unforeseen.
    Values(Memo),
}

impl Searched {
    pub fn new(game: &Game, positions: &[u64], meter: &Meter) -> Result<Self> {
        Ok(match game.moves().splitting() {
            Splitting::Sometimes => Self::Sums(SumOutcomes::default()),
            _ => Self::Singles(Memo::around(positions, game.dimensions(), meter)?),
        })
    }

    /// Whether the `parts` together are won, lost or excluded.
    pub fn outcome(&mut self, game: &Game, parts: &[u64], meter: &mut Meter) -> Result<Code> {
        match self {
            Self::Singles(memo) => {
                if parts.len() == game.dimensions() {
                    let known = Some(memo.get(parts, meter)?).filter(|&code| code >= EXCLUDED);
                    let search = || Descent::new(game, memo, meter).solve(parts);
                    if let Some(code) = known.map_or_else(search, |code| Ok(Some(code)))? {
                        return Ok(code);
                    }
                }
                // The memo's room is given back before the next takes any.
                *self = Self::Sums(SumOutcomes::default());
                *self = match game.has_values() {
                    true => Self::Values(Memo::around(parts, game.dimensions(), meter)?),
                    false => Self::NimHeaps(Box::new(NimHeaps::new(game, parts, meter)?)),
                };
                self.outcome(game, parts, meter)
            }
            Self::NimHeaps(heaps) => {
                heaps.outcome(game, parts, meter)?.map(Ok).unwrap_or_else(|| {
                    *self = Self::Sums(SumOutcomes::default());
                    self.outcome(game, parts, meter)
                })
            }
            Self::Sums(sums) => sums.search(game).solve(parts, meter),
            Self::Values(memo) => Ok(match memo.value(game, parts, meter)? {
                None => EXCLUDED,
                Some(0) => LOST,
                Some(_) => WON,
            }),
        }
    }
}

impl Solution for Searched {
    fn subject(&self) -> Subject {
        Subject::Outcomes
    }

    fn value(&mut self, game: &Game, parts: &[u64], meter: &mut Meter) -> Result<Option<u128>> {
        Ok(value_of(self.outcome(game, parts, meter)?).map(u128::from))
    }

    fn judges_sums(&self) -> bool {
        true
    }

    fn add_moves(&mut self, game: &Game, aim: Aim, moves: &mut MoveList) -> Listing {
        // It may have met a split, and started afresh, since it was asked.
        self.outcome(game, &[aim.beside, aim.from].concat(), moves.meter)?;
        let parts = 1 + (aim.beside.len() / game.dimensions()) as u64;
        let mut risk = STEPS_RISKED.min(moves.meter.left() / 4) / parts;
        let lister = &mut *game.moves().lister();
        match self {
            Self::Singles(memo) => {
                if let Some(witness) =
                    Descent::new(game, memo, moves.meter).winning_option(aim.from)?
                {
                    moves.add(&witness, 0)?;
                    // An option of several parts would make the search forget what it has solved.
                    let listing = moves.add_if(aim, lister, &mut |option, meter| {
                        let search = |it: &mut Meter| Descent::new(game, memo, it).solve(option);
                        let is_single = option.len() == game.dimensions();
                        Ok(is_single && risking(&mut risk, meter, search)? == Some(Some(LOST)))
                    });
                    // The answer does not depend on the other options, nor on their faults.
                    return match finished(listing) {
                        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error.into()),
                        _ => Ok(()),
                    };
                }
            }
            Self::Sums(sums) => {
                let mut search = sums.search(game);
                return moves.add_if(aim, lister, &mut |sum, meter| {
                    let solved = risking(&mut risk, meter, |it| search.solve(sum, it))?;
                    Ok(solved.map_or_else(|| search.recall(sum, meter), Ok)? == LOST)
                });
            }
            // Every option is as cheap to judge as any other.
            Self::NimHeaps(_) | Self::Values(_) => {}
        }
        moves.add_meeting(aim, &mut |parts, meter| self.value(game, parts, meter), lister)
    }
}

/// What `work` gives, if it succeeds within the steps that are left of the `risk`.
fn risking<'m, T>(
    risk: &mut u64,
    meter: &mut Meter<'m>,
    work: impl FnOnce(&mut Meter<'m>) -> Result<T>,
) -> Result<Option<T>> {
    if *risk == 0 {
        return Ok(None);
    }
    let before = meter.spent();
    let result = meter.share(*risk, work);
    *risk = if result.is_ok() { risk.saturating_sub(meter.spent() - before) } else { 0 };
    match result {
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
        other => Ok(other.ok()),
    }
}
