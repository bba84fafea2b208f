//! What the search keeps between questions.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::descent::Descent;
use super::nim_heaps::NimHeaps;
use super::wholes::Wholes;
use super::{LOST, WON};
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::game::Game;
use crate::methods::memo::Memo;
use crate::methods::{Known, Lookup, Solution};
use crate::moves::Splitting;
use crate::table::grid::{Code, EXCLUDED, value_of};

pub(super) enum Judge {
    /// Until several parts are met.
    Singles(Memo),
    /// From then on under misère play, for as long as it applies.
    NimHeaps(Box<NimHeaps>),
    /// From then on.
    Wholes(Wholes),
    /// In place of those two under normal play.
    Values(Memo),
}

impl Judge {
    pub fn new(game: &Game, positions: &[u64], meter: &Meter<'_>) -> Result<Self> {
        Ok(match game.moves().splitting() {
            Splitting::Sometimes => Self::Wholes(Wholes::new()),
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
                *self = match game.has_values() {
                    true => Self::Values(Memo::around(parts, game.dimensions(), meter)?),
                    false => Self::NimHeaps(Box::new(NimHeaps::new(game, parts, meter)?)),
                };
                self.outcome(game, parts, meter)
            }
            Self::NimHeaps(heaps) => {
                heaps.outcome(game, parts, meter)?.map(Ok).unwrap_or_else(|| {
                    *self = Self::Wholes(Wholes::new());
                    self.outcome(game, parts, meter)
                })
            }
            Self::Wholes(wholes) => wholes.search(game, 0).solve(parts, meter),
            Self::Values(memo) => Ok(match memo.value(game, parts, meter)? {
                None => EXCLUDED,
                Some(0) => LOST,
                Some(_) => WON,
            }),
        }
    }

    pub fn into_solution(self) -> Solution {
        let shared = Shared(Arc::new(Mutex::new(self)));
        Solution { known: Known::OnDemand(Box::new(shared.clone())), guide: Some(Box::new(shared)) }
    }
}

/// The lookup and the guide are one judge.
#[derive(Clone)]
pub(super) struct Shared(Arc<Mutex<Judge>>);

impl Shared {
    pub fn lock(&self) -> MutexGuard<'_, Judge> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Lookup for Shared {
    fn value(&mut self, game: &Game, parts: &[u64], meter: &mut Meter<'_>) -> Result<Option<u128>> {
        Ok(value_of(self.lock().outcome(game, parts, meter)?).map(u128::from))
    }

    fn judges_sums(&self) -> bool {
        true
    }
}
