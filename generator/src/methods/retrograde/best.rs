//! Finds the moves that win fastest, hold the draw, or lose slowest.

use super::reach::Reach;
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::outcome::Outcome;
use crate::game::Game;
use crate::moves::{Lister, Listing, Sink, finished};
use crate::tablebase::solved::{Code, DRAW, code, distance_of, outcome_of};

/// Takes the index of the part that a best move is in and what it leaves, or says that it has
/// enough.
pub(crate) type Collector<'a> = dyn FnMut(usize, &[u64]) -> Listing + 'a;

impl Reach {
    /// Sends the best moves of `sum`, which must have been a start, to `collect`. Gives its code.
    pub fn best_moves(
        &mut self,
        game: &Game,
        list_options: &mut Lister<'_>,
        sum: &[u64],
        mut meter: Meter<'_>,
        collect: &mut Collector<'_>,
    ) -> Result<Code> {
        let own = self.code(game, sum, &mut meter)?.expect("the sum was a start");
        let wanted = match distance_of(own) {
            None => DRAW,
            Some(0) => return Ok(own),
            Some(distance) => code(outcome_of(own) == Outcome::Lose, distance - 1),
        };
        let has_a_move = |part: &[u64]| self.code_alone(part).and_then(distance_of) != Some(0);
        let parts = sum.chunks_exact(game.dimensions()).enumerate();
        let movable = Vec::from_iter(parts.filter(|(_, part)| has_a_move(part)));
        let beside = Vec::new();
        let mut finder = Finder { game, reach: self, meter, index: 0, beside, wanted, collect };
        for &(index, part) in &movable {
            let others = movable.iter().filter(|other| other.0 != index).flat_map(|other| other.1);
            (finder.index, finder.beside) = (index, others.copied().collect());
            if let halt @ Err(_) = list_options(part, &mut finder) {
                finished(halt)?;
                break;
            }
        }
        Ok(own)
    }
}

struct Finder<'a, 'm> {
    game: &'a Game,
    reach: &'a mut Reach,
    meter: Meter<'m>,
    /// The part whose options are coming in, and the rest of the sum.
    index: usize,
    beside: Vec<u64>,
    wanted: Code,
    collect: &'a mut Collector<'a>,
}

impl<'m> Sink<'m> for Finder<'_, 'm> {
    fn meter(&mut self) -> &mut Meter<'m> {
        &mut self.meter
    }

    fn option(&mut self, parts: &[u64]) -> Listing {
        self.meter.spend(cost::JUDGED_PART)?;
        let others = self.beside.len();
        self.beside.extend(parts);
        let code = self.reach.code(self.game, &self.beside, &mut self.meter)?;
        self.beside.truncate(others);
        // Every move was followed, so an option that has no code is no move.
        if code == Some(self.wanted) { (self.collect)(self.index, parts) } else { Ok(()) }
    }
}
