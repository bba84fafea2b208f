//! Retrograde analysis of rules: the one method that gives draws and distances.
//!
//! It makes a graph of every position that can be reached, for the tablebase's solver. The nodes
//! are single positions if they can be, and otherwise multisets of parts, which cost several times
//! as much.

mod positions;

use self::positions::Positions;
use super::multisets::{Multisets, SumNumber};
use super::winning::MoveList;
use super::{Aim, Method, Question, Role, Solution, Stop, Try};
use crate::base::threads;
use crate::base::{Counted, Meter, Outcome, Point, Result, Size, cost};
use crate::game::Game;
use crate::moves::{Lister, Listing, Sink, Subject, finished};
use crate::table::reached::Reached;
use crate::table::verdict::Verdict;
use crate::table::{Dense, Grid, code_of};
use crate::tablebase::graph::Graph;

pub(crate) const METHOD: Method = Method {
    table: Some(|question, &size, meter| {
        Ok(Dense::Cells(table(with_draws(question)?, size, meter)?))
    }),
    positions: Some(|question, each, meter| {
        Ok(Box::new(Reach::solve(with_draws(question)?, Starts::Each(each), meter)?))
    }),
    sum: Some(|question, sum, meter| {
        Ok(Box::new(Reach::solve(with_draws(question)?, Starts::Sum(sum), meter)?))
    }),
    ..Method::new("retrograde", Role::General)
};

fn with_draws<'a>(question: &Question<'a>) -> Try<&'a Game> {
    match question.game.convention().draws {
        true => Ok(question.game),
        false => Err(Stop::Declined("it stores every move, which only a game with draws needs")),
    }
}

fn table(game: &Game, size: Size, meter: &mut Meter) -> Result<Grid> {
    let reach = Reach::solve(game, Starts::Within(size), meter)?;
    let mut grid = Grid::tabulate(size, meter, &mut |_| None)?;
    for (position, verdict) in reach.positions() {
        if let Some(index) = size.index(position) {
            grid.cells.set(index, code_of(verdict.outcome().code())?, meter)?;
        }
    }
    Ok(grid)
}

impl Solution for Reach {
    fn subject(&self) -> Subject {
        Subject::Outcomes
    }

    fn value(&mut self, game: &Game, parts: &[u64], meter: &mut Meter) -> Result<Option<u128>> {
        let mut verdict = self.verdict(game, parts, meter)?;
        if verdict.is_none() && game.contains_all(parts, meter)? {
            // The limit on memory is for one graph at a time.
            let positions = Positions::around(Size::of(&[1]), meter)?;
            *self = Self { positions, verdicts: Counted::default(), multisets: None };
            *self = Self::solve(game, Starts::Sum(parts), meter)?;
            verdict = self.verdict(game, parts, meter)?;
        }
        Ok(verdict.map(|verdict| verdict.outcome().code().into()))
    }

    fn covers(&self, position: &[u64]) -> bool {
        self.verdict_alone(position).is_some()
    }

    fn judges_sums(&self) -> bool {
        true
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Starts<'a> {
    /// Each position of the game within a size.
    Within(Size),
    /// Each of these positions, which are part of the game.
    Each(&'a [u64]),
    /// The same, and their sum.
    Sum(&'a [u64]),
}

/// The outcome and distance of all that play can reach from some starts.
pub(crate) struct Reach {
    /// Each position that was reached, alone or as a part, and the verdict that it has alone.
    positions: Positions,
    verdicts: Counted<Verdict>,
    /// Only if a sum was a start, or a move splits.
    multisets: Option<SolvedSums>,
}

impl Reach {
    /// Endless play is a draw here, whether or not the game allows it.
    pub fn solve(game: &Game, starts: Starts, meter: &mut Meter) -> Result<Self> {
        let size = match starts {
            Starts::Within(size) => size,
            Starts::Each(all) | Starts::Sum(all) => Size::around(all, game.dimensions()),
        };
        let mut positions = Positions::around(size, meter)?;
        match starts {
            Starts::Within(size) => size.each(|_, position| {
                if game.moves().contains(position, meter)? {
                    positions.number(position, meter)?;
                }
                meter.solved_one();
                Ok(())
            })?,
            Starts::Each(all) | Starts::Sum(all) => (all.chunks_exact(game.dimensions()))
                .try_for_each(|position| positions.number(position, meter).map(drop))?,
        }
        let sum = match starts {
            Starts::Sum(parts) if parts.len() != game.dimensions() => Some(parts),
            _ => None,
        };
        if let Some(graph) = explore(game, &mut positions, meter)?.filter(|_| sum.is_none()) {
            let verdicts = graph.solve(threads::available(), meter)?;
            return Ok(Self { positions, verdicts, multisets: None });
        }
        let (multisets, verdicts) =
            SolvedSums::solve(game, sum.unwrap_or_default(), &positions, meter)?;
        Ok(Self { positions, verdicts, multisets: Some(multisets) })
    }

    fn positions(&self) -> impl Iterator<Item = (&[u64], Verdict)> {
        self.verdicts.iter().zip(0..).map(|(&verdict, at)| (self.positions.get(at), verdict))
    }

    /// The table of the single positions.
    pub fn sorted(self, meter: &Meter) -> Result<Reached> {
        let (len, dimensions) = (self.verdicts.len(), self.positions.dimensions());
        let position = |number: u32| self.positions.get(number as usize);
        meter.room.foresee(len as u64 * (8 + 8 * dimensions as u64))?;
        let mut order = Vec::from_iter(0..len as u32);
        order.sort_unstable_by_key(|&number| position(number));
        let mut positions = Vec::with_capacity(len * dimensions);
        order.iter().for_each(|&number| positions.extend(position(number)));
        let verdicts = order.iter().map(|&number| self.verdicts[number as usize]).collect();
        Ok(Reached::new(dimensions, positions, verdicts))
    }

    /// Adds the moves of `sum` that win fastest, hold the draw, or lose slowest, and gives its
    /// verdict. It must have been a start.
    pub fn best_moves(
        &mut self,
        game: &Game,
        lister: &mut Lister,
        sum: &[u64],
        moves: &mut MoveList,
    ) -> Result<Verdict> {
        let own = self.verdict(game, sum, moves.meter)?.expect("the sum was a start");
        let wanted = match own.distance() {
            None => Verdict::DRAW,
            Some(0) => return Ok(own),
            Some(distance) => Verdict::new(own.outcome() == Outcome::Lose, distance - 1),
        };
        // Two equal parts leave the outcome as it is, but take moves to play out.
        moves.cancels_pairs = false;
        let has_a_move =
            |part: &[u64]| self.verdict_alone(part).and_then(Verdict::distance) != Some(0);
        let parts = sum.chunks_exact(game.dimensions()).enumerate();
        let movable = Vec::from_iter(parts.filter(|(_, part)| has_a_move(part)));
        for &(index, from) in &movable {
            let others = movable.iter().filter(|other| other.0 != index).flat_map(|other| other.1);
            let aim =
                Aim { from, beside: &Vec::from_iter(others.copied()), wanted: wanted.0.into() };
            moves.index = index;
            let is_best = &mut |sum: &[u64], meter: &mut Meter| {
                Ok(self.verdict(game, sum, meter)? == Some(wanted))
            };
            if let halt @ Err(_) = moves.add_if(aim, lister, is_best) {
                finished(halt)?;
                break;
            }
        }
        Ok(own)
    }

    fn verdict_alone(&self, position: &[u64]) -> Option<Verdict> {
        Some(self.verdicts[self.positions.find(position)? as usize])
    }

    /// The verdict of the `sum`, if it was reached.
    fn verdict(&mut self, game: &Game, sum: &[u64], meter: &mut Meter) -> Result<Option<Verdict>> {
        match &mut self.multisets {
            Some(multisets) if sum.len() != game.dimensions() => {
                multisets.verdict(game, sum, meter)
            }
            _ => Ok(self.verdict_alone(sum)),
        }
    }
}

/// Adds to `positions` all that they reach, alone or as parts. Gives the graph of their moves,
/// unless some move does not leave exactly one part.
fn explore(game: &Game, positions: &mut Positions, meter: &mut Meter) -> Result<Option<Graph>> {
    let mut list_options = game.moves().lister();
    let mut recorder = Recorder { game, positions, meter, graph: Graph::default(), splits: false };
    while let listed = recorder.graph.exits.len()
        && listed < recorder.positions.len()
    {
        recorder.meter.spend(cost::VISIT)?;
        let (position, first) =
            (Point::of(recorder.positions.get(listed)), recorder.graph.targets.len());
        finished(list_options(&position, &mut recorder))?;
        recorder.graph.reserve(1, 0, &recorder.meter.room)?;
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
            number = Some(self.positions.number(part, self.meter)?);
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
            self.graph.reserve(0, 1, &self.meter.room)?;
            self.graph.targets.push(target);
        }
        Ok(())
    }
}

/// Sums that were solved, each as one position made of all its parts.
struct SolvedSums {
    sums: Multisets,
    /// Those of the multisets that were solved, which were the first to be met.
    verdicts: Counted<Verdict>,
}

impl SolvedSums {
    /// Solves what `sum` and each of `positions` can become. Gives the verdicts of the `positions` too.
    pub fn solve(
        game: &Game,
        sum: &[u64],
        positions: &Positions,
        meter: &mut Meter,
    ) -> Result<(Self, Counted<Verdict>)> {
        let mut alone = meter.room.zeroed(positions.len() as u64)?;
        let mut sums = Multisets::default();
        let mut lister = sums.lister_of(game);
        lister.number(sum, meter)?;
        for (number, multiset) in alone.iter_mut().enumerate() {
            *multiset =
                lister.number(positions.get(number), meter)?.expect("it is part of the game");
            meter.solved_one();
        }
        let (mut graph, mut options) = (Graph::default(), Counted::default());
        while graph.exits.len() < lister.sums.len() {
            lister.options(graph.exits.len() as SumNumber, &mut options, meter)?;
            graph.reserve(1, options.len(), &meter.room)?;
            let first = graph.targets.len();
            graph.targets.append(&mut options);
            graph.close(first, game.convention().when_stuck());
            meter.solved_one();
        }
        drop(lister);
        let verdicts = graph.solve(threads::available(), meter)?;
        let alone = alone.map(|multiset| verdicts[multiset as usize]);
        Ok((Self { sums, verdicts }, alone))
    }

    /// `None` if a part is not in the game, or their sum was not reached.
    pub fn verdict(
        &mut self,
        game: &Game,
        sum: &[u64],
        meter: &mut Meter,
    ) -> Result<Option<Verdict>> {
        let multiset = self.sums.lister_of(game).number(sum, meter)?;
        Ok(multiset.and_then(|multiset| self.verdicts.get(multiset as usize).copied()))
    }
}
