//! Winning moves. The options that the search passed by may be far beyond its reach, so only a
//! little work is risked on them.

use super::LOST;
use super::descent::Descent;
use super::judge::{Judge, Shared};
use crate::base::cost;
use crate::base::error::{ErrorKind, Result};
use crate::base::meter::Meter;
use crate::game::Game;
use crate::methods::{Aim, Guide};
use crate::moves::{Halt, Listing, Sink, finished};

/// The work that is risked, for all the parts of a sum together.
const STEPS_RISKED: u64 = 1 << 23;
const MOST_OPTIONS: usize = 32;

impl Guide for Shared {
    fn offer(&self, game: &Game, aim: Aim<'_>, sink: &mut dyn Sink<'_>) -> Listing {
        // The sink asks the judge about each option, so the lock ends here.
        let lost = lost_options(&mut self.lock(), game, aim, sink.meter())?;
        match lost {
            Some(options) => options.iter().try_for_each(|parts| sink.option(parts)),
            None => game.moves().lister()(aim.from, sink),
        }
    }
}

/// `None` if every option is as cheap to judge as any other.
fn lost_options(
    judge: &mut Judge,
    game: &Game,
    aim: Aim<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Vec<u64>>>> {
    // It may have met a split, and started afresh, since it was asked.
    judge.outcome(game, &[aim.beside, aim.from].concat(), meter)?;
    let witness = match judge {
        Judge::Singles(memo) => Descent::new(game, memo, meter).winning_option(aim.from)?,
        Judge::Wholes(_) => None,
        Judge::NimHeaps(_) | Judge::Values(_) => return Ok(None),
    };
    if witness.is_none() && matches!(judge, Judge::Singles(_)) {
        return Ok(None);
    }
    let parts = 1 + (aim.beside.len() / game.dimensions()) as u64;
    let risk = meter.with_work(STEPS_RISKED.min(meter.left() / 4) / parts);
    let sure = witness.is_none().then(|| meter.clone());
    let mut filter = Filter { game, judge, beside: aim.beside, risk, sure, lost: Vec::new() };
    let listing = game.moves().lister()(aim.from, &mut filter);
    let Filter { mut lost, risk, sure, .. } = filter;
    match finished(listing) {
        Err(error) if sure.is_some() || error.kind() == ErrorKind::Cancelled => return Err(error),
        _ => {}
    }
    if let Some(sure) = sure {
        *meter = sure;
    }
    meter.spend(risk.spent().min(risk.limits().work))?;
    lost.extend(witness);
    Ok(Some(lost))
}

/// Keeps the options that are found to be lost.
struct Filter<'a, 'm> {
    game: &'a Game,
    judge: &'a mut Judge,
    beside: &'a [u64],
    risk: Meter<'m>,
    /// With this meter the listing goes on after the risk is spent, among what is already solved.
    sure: Option<Meter<'m>>,
    lost: Vec<Vec<u64>>,
}

impl<'m> Sink<'m> for Filter<'_, 'm> {
    fn meter(&mut self) -> &mut Meter<'m> {
        self.sure.as_mut().unwrap_or(&mut self.risk)
    }

    fn option(&mut self, parts: &[u64]) -> Listing {
        let whole = [self.beside, parts].concat();
        self.meter().spend(cost::WINNING_MOVE)?;
        let code = match (&mut *self.judge, &mut self.sure) {
            (Judge::Wholes(wholes), Some(sure)) => {
                let mut search = wholes.search(self.game, 0);
                match (self.risk.left() > 0).then(|| search.solve(&whole, &mut self.risk)) {
                    Some(Ok(code)) => Some(code),
                    Some(Err(error)) if error.kind() == ErrorKind::Cancelled => Err(error)?,
                    _ => Some(search.recall(&whole, sure)?),
                }
            }
            // An option of several parts would make the judge forget what it has solved.
            (Judge::Singles(memo), _) if whole.len() == self.game.dimensions() => {
                Descent::new(self.game, memo, &mut self.risk).solve(&whole)?
            }
            _ => None,
        };
        if code == Some(LOST) {
            self.lost.push(parts.to_vec());
        }
        if self.lost.len() == MOST_OPTIONS { Err(Halt::Enough) } else { Ok(()) }
    }
}
