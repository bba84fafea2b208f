//! Lists the options of every single position that can be reached.

use super::positions::Positions;
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::Point;
use crate::game::Game;
use crate::moves::{Listing, Sink, finished};
use crate::tablebase::graph::Graph;

/// Adds to `positions` all that they reach, alone or as parts. Gives the graph of their moves,
/// unless some move does not leave exactly one part.
pub(super) fn explore(
    game: &Game,
    positions: &mut Positions,
    meter: &mut Meter<'_>,
) -> Result<Option<Graph>> {
    let mut list_options = game.moves().lister();
    let mut recorder = Recorder { game, positions, meter, graph: Graph::default(), splits: false };
    while let listed = recorder.graph.exits.len()
        && listed < recorder.positions.len()
    {
        recorder.meter.spend(cost::VISIT)?;
        let (position, first) =
            (Point::of(recorder.positions.get(listed)), recorder.graph.targets.len());
        finished(list_options(&position, &mut recorder))?;
        recorder.graph.reserve(1, 0, recorder.positions.bytes(), recorder.meter)?;
        recorder.graph.close(first, game.convention().when_stuck());
        recorder.meter.solved_one();
        recorder.meter.reached(listed as u64);
    }
    Ok((!recorder.splits).then_some(recorder.graph))
}

struct Recorder<'a, 'm> {
    game: &'a Game,
    positions: &'a mut Positions,
    meter: &'a mut Meter<'m>,
    graph: Graph,
    splits: bool,
}

impl Recorder<'_, '_> {
    /// Numbers the parts of an option, if it is a move. Gives the number of its only part.
    fn admit(&mut self, parts: &[u64]) -> Result<Option<u32>> {
        if !self.game.contains_all(parts, self.meter)? {
            return Ok(None);
        }
        let mut number = None;
        for part in parts.chunks_exact(self.game.dimensions()) {
            number = Some(self.positions.number(part, self.graph.bytes(), self.meter)?);
        }
        self.splits |= parts.len() != self.game.dimensions();
        Ok(number.filter(|_| !self.splits))
    }
}

impl<'m> Sink<'m> for Recorder<'_, 'm> {
    fn meter(&mut self) -> &mut Meter<'m> {
        self.meter
    }

    fn expect(&mut self, rounds: u64) -> Result<()> {
        self.meter.foresee(rounds)
    }

    #[inline]
    fn option(&mut self, parts: &[u64]) -> Listing {
        self.meter.spend(self.positions.cost(parts))?;
        let target = match self.positions.find(parts) {
            None => self.admit(parts)?,
            known => known,
        };
        if let Some(target) = target {
            self.graph.reserve(0, 1, self.positions.bytes(), self.meter)?;
            self.graph.targets.push(target);
        }
        Ok(())
    }
}
