//! What is known of one game of a family: a box that was solved, and perhaps a proved pattern.

use crate::base::hash::mix;
use crate::base::{Error, MAX_DIMENSIONS, Meter, Result, Size};
use crate::game::Game;
use crate::methods::{Method, Question, Role, Stop};
use crate::moves::Subject;
use crate::proof::claim::patterns::Truth;
use crate::rules::analysis::bounds;
use crate::rules::eval::scalar::{Fault, evaluate};
use crate::rules::interval::Interval;
use crate::rules::syntax::Parameters;
use crate::rules::{Binary, Expr, sizes};
use crate::table::stretches::Stretches;
use crate::table::{Grid, Layout};

/// How far a box reaches along each axis, by the number of axes that are not thin.
pub(super) type Sides = [u64; MAX_DIMENSIONS];
/// Enough to refute most wrong formulas, and to find most right ones.
pub(super) const NEAR: Sides = [1 << 10, 128, 32, 16, 8, 8, 5, 4];
/// What an observed formula is tried on, if the work allows.
pub(super) const FAR: Sides = [1 << 20, 1 << 10, 128, 32, 16, 10, 8, 6];

const FIRST_SIDE: u64 = 4;
/// An axis that the rules or the condition keep shorter than this leaves room for the others.
const THIN: i128 = 8;
/// The most positions in one box, and in those of a whole family.
const MOST_POSITIONS: u64 = 1 << 24;
const POSITIONS_IN_ALL: u64 = 1 << 21;
/// Each box may hold this many, however many there are.
const FEWEST_POSITIONS: u64 = 1 << 10;
const MOST_MARKS: usize = 256;
const RANDOM_PROBES: u64 = 256;
/// Probes stay below this, where sums of a few of them fit 64 bits.
const PROBED_BITS: u64 = 60;

/// Is given the coordinates and the free parameters, and the value or the code of the outcome.
pub(super) type Visitor<'a> = dyn FnMut(&[i128], i128) -> std::result::Result<(), Fault> + 'a;

pub(super) struct Instance {
    pub game: Game,
    /// Those of the free parameters.
    pub values: Vec<i64>,
    pub parameters: Parameters,
    pub condition: Expr,
    /// The game's domain and the condition together, and the bounds that they set.
    pub scope: Expr,
    pub extent: Vec<Interval>,
    pub solved: Option<Grid>,
    /// How far `solved` reaches past the least coordinates.
    pub side: u64,
    /// What stopped the last box.
    pub limit: Option<Error>,
    pub truth: Option<Truth>,
    /// What it takes to try the formula at one position, which bounds a box too.
    pub steps_to_judge: u64,
    /// The most steps that a search for a pattern has had, by the specialists and by all methods.
    pattern_steps: [u64; 2],
}

impl Instance {
    /// `None` if the condition plainly allows no position.
    pub fn new(
        game: Game,
        values: Vec<i64>,
        parameters: Parameters,
        condition: Expr,
    ) -> Option<Self> {
        let scope = game.domain().then(Binary::And, condition.clone());
        let every = vec![[0, u64::MAX.into()]; game.dimensions()];
        let extent = bounds::under(std::slice::from_ref(&scope), &every).unwrap_or(every);
        // Positions may lie past 64 bits alone, where only a proof reaches.
        let extent =
            if bounds::is_empty(&extent) { vec![[0, 0]; game.dimensions()] } else { extent };
        let (solved, limit, truth, side, pattern_steps) = (None, None, None, 0, [0; 2]);
        (!bounds::is_empty(&bounds::of_all_naturals(&scope, game.dimensions()))).then_some(Self {
            steps_to_judge: scope.cost,
            game,
            values,
            parameters,
            condition,
            scope,
            extent,
            solved,
            side,
            limit,
            truth,
            pattern_steps,
        })
    }

    /// The box that reaches `side` past the least coordinates.
    fn size(&self, side: u64) -> Size {
        let along = |[least, most]: &Interval| {
            (least + i128::from(side)).min(most + 1).min(u64::MAX.into()) as u64
        };
        Size::of(&Vec::from_iter(self.extent.iter().map(along)))
    }

    /// Whether the game goes on beyond what was solved, along `axis`.
    pub fn is_open(&self, axis: usize) -> bool {
        self.extent[axis][1] - self.extent[axis][0] >= self.side.into()
    }

    /// Solves ever larger boxes, until the `sides`, its share of a family of `count`, or a limit.
    pub fn solve(
        &mut self,
        question: &Question,
        sides: Sides,
        count: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        let wide = self.extent.iter().filter(|[least, most]| most - least >= THIN).count();
        let most = FEWEST_POSITIONS.max(POSITIONS_IN_ALL / count as u64);
        // A box that holds the whole game is a proof.
        let can_be_whole =
            sides == FAR && self.size(u64::MAX).volume() <= MOST_POSITIONS / count as u64;
        let last = if can_be_whole { MOST_POSITIONS } else { sides[wide.max(1) - 1] };
        while self.side < last && (0..self.extent.len()).any(|axis| self.is_open(axis)) {
            let side = (2 * self.side).clamp(FIRST_SIDE, last);
            let volume = self.size(side).volume();
            let is_large = side > FIRST_SIDE
                && !can_be_whole
                && volume > most.max(2 * self.size(FIRST_SIDE).volume());
            let is_slow = side > FIRST_SIDE
                && volume.saturating_mul(self.steps_to_judge) > meter.limits().work / count as u64;
            if volume > MOST_POSITIONS || is_large || is_slow {
                break;
            }
            match (Question { game: &self.game, ..*question }).grid(self.size(side), meter) {
                Ok(mut grid) => {
                    if question.subject == Subject::Outcomes && self.game.has_values() {
                        grid.reduce_to_outcomes();
                    }
                    (self.solved, self.side) = (Some(grid), side);
                }
                Err(limit) if limit.is_over_budget() => {
                    self.limit = Some(limit);
                    break;
                }
                Err(fault) => return Err(fault),
            }
        }
        Ok(())
    }

    /// Looks for a proved pattern, unless it has one or has looked as hard before. Without `guesses`
    /// it asks only the specialists, which soon decline what is not theirs.
    pub fn find_pattern(
        &mut self,
        question: &Question,
        guesses: bool,
        meter: &mut Meter,
    ) -> Result<()> {
        let tried = &mut self.pattern_steps[usize::from(guesses)];
        if self.truth.is_some() || *tried >= meter.left() / 2 {
            return Ok(());
        }
        *tried = meter.left();
        let is_asked = |method: &&Method| guesses || method.role == Role::Specialist;
        let methods = Vec::from_iter(question.methods.iter().copied().filter(is_asked));
        let question = Question { game: &self.game, methods: &methods, ..*question };
        let mut prove = |question: Question| match question.prove(None, meter) {
            Ok(proof) => Ok(Some(proof.pattern)),
            Err(Stop::Failed(fault)) => Err(fault),
            Err(_) => Ok(None),
        };
        let mut parts = Vec::new();
        match self.game.groups().filter(|_| self.game.has_values() && !guesses) {
            None => parts.push(prove(question)?.map(|it| ((0..self.extent.len()).collect(), it))),
            Some(groups) => {
                for group in groups {
                    let smaller = Question {
                        game: &group.game,
                        subject: Subject::Values,
                        ..question.quietly()
                    };
                    parts.push(prove(smaller)?.map(|it| (group.axes, it)));
                }
            }
        }
        self.truth = parts.into_iter().collect::<Option<_>>().map(Truth);
        Ok(())
    }

    /// The coordinates of `position`, and then the free parameters.
    pub fn slots(&self, position: &[u64]) -> Vec<i128> {
        let parameters = self.values.iter().map(|&it| i128::from(it));
        position.iter().map(|&it| i128::from(it)).chain(parameters).collect()
    }

    /// Visits each position that was solved and meets the condition. A fault comes with its
    /// position, and says whether it is the condition's.
    pub fn each_solved(
        &self,
        visit: &mut Visitor,
    ) -> std::result::Result<(), (Fault, Vec<i128>, bool)> {
        let Some(solved) = &self.solved else { return Ok(()) };
        let (dimensions, mut slots) = (self.extent.len(), self.slots(solved.size.sides()));
        for (position, truth) in solved.size.points().zip(solved.values()) {
            let Some(truth) = truth else { continue };
            slots.iter_mut().zip(&*position).for_each(|(slot, &it)| *slot = it.into());
            let at = |is_condition| {
                let slots = &slots;
                move |fault| (fault, slots[..dimensions].to_vec(), is_condition)
            };
            if evaluate(&self.condition, &slots).map_err(at(true))? != 0 {
                visit(&slots, truth.into()).map_err(at(false))?;
            }
        }
        Ok(())
    }

    /// Visits some far positions that the pattern answers for, in ascending order: those near the
    /// places where it changes, near the numbers in the rules and the `formula`, near the powers of 2,
    /// and random ones of each length.
    pub fn each_probe(&self, subject: Subject, formula: Option<&Expr>, visit: &mut Visitor) {
        let Some(truth) = &self.truth else { return };
        let exprs = Vec::from_iter(formula.into_iter().chain([&self.scope]));
        let mut marks = sizes(
            exprs.clone(),
            exprs.iter().filter_map(|it| bounds::scale(it, 0).try_into().ok()).collect(),
        );
        marks.extend(self.game.program().into_iter().flat_map(|it| it.rules.constants()));
        marks.drain(..marks.len().saturating_sub(MOST_MARKS));
        for (_, layout) in truth.layouts() {
            let Some((repeat, _)) = layout.period() else { continue };
            let stretches =
                <dyn Layout>::as_form::<Stretches>(layout).into_iter().flat_map(|it| &it.list);
            for start in stretches.map(|it| it.start).take(64).chain([repeat.start]) {
                marks.extend(
                    (0..4).filter_map(|laps| repeat.period.checked_mul(laps)?.checked_add(start)),
                );
            }
        }
        let near =
            marks.into_iter().flat_map(|mark| mark.saturating_sub(6)..mark.saturating_add(7));
        let near = near.chain((2..PROBED_BITS).flat_map(|bit| (1 << bit) - 2..(1 << bit) + 2));
        let mut probes = Vec::new();
        for (seed, mark) in (0..).zip(near.map(Some).chain((0..RANDOM_PROBES).map(|_| None))) {
            let coordinate = |(axis, [least, _]): (u64, &Interval)| match mark {
                Some(mark) if seed % self.extent.len() as u64 == axis => mark,
                _ => (*least as u64)
                    .saturating_add(mix(mix(seed) + axis) >> (63 - seed % PROBED_BITS)),
            };
            probes.push(Vec::from_iter((0..).zip(&self.extent).map(coordinate)));
        }
        probes.sort_unstable();
        probes.dedup();
        for position in probes {
            let slots = self.slots(&position);
            let value = truth.value(&position).and_then(|it| i128::try_from(it).ok());
            if let Some(value) =
                value.filter(|_| evaluate(&self.scope, &slots).is_ok_and(|it| it != 0))
            {
                // Overflow so far out is no fault of a formula.
                _ = visit(&slots, if subject == Subject::Outcomes { value.min(1) } else { value });
            }
        }
    }
}
