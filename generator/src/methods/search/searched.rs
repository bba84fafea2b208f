//! What the search keeps between questions, and the winning moves that it gives.

use super::descent::Descent;
use super::nim_heaps::NimHeaps;
use super::sums::SumOutcomes;
use super::{LOST, WON};
use crate::base::error::{ErrorKind, Result};
use crate::base::meter::Meter;
use crate::game::Game;
use crate::methods::memo::Memo;
use crate::methods::solution::{Aim, Solution};
use crate::methods::winning::MoveList;
use crate::moves::{Listing, Splitting, Subject, finished};
use crate::table::grid::{Code, EXCLUDED, value_of};

/// The options that the search passed by may be far beyond its reach. This much work is risked on
/// them, for all the parts of a sum together.
const STEPS_RISKED: u64 = 1 << 23;

pub(super) enum Searched {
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
    pub fn new(game: &Game, positions: &[u64], meter: &Meter<'_>) -> Result<Self> {
        Ok(match game.moves().splitting() {
            Splitting::Sometimes => Self::Sums(SumOutcomes::default()),
            _ => Self::Singles(Memo::around(positions, game.dimensions(), meter)?),
        })
    }

    /// Whether the `parts` together are won, lost or excluded.
    pub fn outcome(&mut self, game: &Game, parts: &[u64], meter: &mut Meter<'_>) -> Result<Code> {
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

    fn value(&mut self, game: &Game, parts: &[u64], meter: &mut Meter<'_>) -> Result<Option<u128>> {
        Ok(value_of(self.outcome(game, parts, meter)?).map(u128::from))
    }

    fn judges_sums(&self) -> bool {
        true
    }

    fn add_moves(&mut self, game: &Game, aim: Aim<'_>, moves: &mut MoveList<'_, '_>) -> Listing {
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
                        let search =
                            |it: &mut Meter<'_>| Descent::new(game, memo, it).solve(option);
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
