//! The coordinates that a sweep runs in, and the moves in them.
//!
//! They are the game's own, unless moves trade one coordinate for another, as a knight's do. Then
//! one of them is replaced by a *level*, a weighted sum of all, which no move raises.

use crate::base::sort_by;
use crate::rules::Binary;
use crate::rules::Binary::{Divide, Max, Min};
use crate::rules::analysis::relation::{
    Atom, Conditions, Extent, Family, Linear, LoopVariable, Relation,
};
use crate::rules::interval::Interval;

const LARGEST_WEIGHT: i128 = 4;

#[derive(Clone, Debug)]
pub(super) struct Level {
    /// The coordinate that it replaces, whose weight is 1.
    axis: usize,
    weights: Vec<i128>,
}

pub(super) struct Frame {
    pub level: Option<Level>,
    /// What makes a position part of the game, if its coordinates are not negative.
    pub domain: Conditions,
    /// Their conditions include that the target is not negative, and as much of its being part of
    /// the game as keeps a range unbroken.
    pub moves: Vec<LineMove>,
}

impl Level {
    /// Those with small weights that no move raises within the box, the flattest first.
    pub fn candidates<'a>(
        own: &'a Frame,
        within: &'a [Interval],
    ) -> impl Iterator<Item = Self> + 'a {
        let dimensions = within.len();
        let base = if dimensions <= 3 { LARGEST_WEIGHT } else { 1 };
        let digits = move |number: i128| {
            (0..dimensions as u32).map(move |at| number / base.pow(at) % base + 1)
        };
        let mut all =
            Vec::from_iter((0..base.pow(dimensions as u32)).map(|it| Vec::from_iter(digits(it))));
        sort_by(&mut all, |a, b| a.iter().sum::<i128>().cmp(&b.iter().sum()));
        let levels = all.into_iter().filter_map(|weights| {
            Some(Self { axis: weights.iter().position(|&weight| weight == 1)?, weights })
        });
        levels.filter(move |level| {
            let here = level.of(&coordinates(dimensions));
            own.moves.iter().all(|each| {
                let Some(target) = &each.target else { return true };
                let rise = || level.of(target)?.minus(here.as_ref()?);
                let most =
                    || Extent::under(&each.conditions, within)?.most_if(&rise()?, &each.conditions);
                dimensions > 1 && most().is_some_and(|most| most <= 0)
            })
        })
    }

    fn of(&self, position: &[Linear]) -> Option<Linear> {
        let mut terms = position.iter().zip(&self.weights);
        terms.try_fold(Linear::default(), |sum, (it, weight)| sum.plus(*weight, it))
    }

    /// Turns the game's coordinates into the frame's.
    #[inline]
    pub fn enter(&self, position: &mut [u64]) {
        let weighted = position.iter().zip(&self.weights);
        let terms = weighted.map(|(it, &weight)| it.saturating_mul(weight as u64));
        position[self.axis] = terms.fold(0, u64::saturating_add);
    }
}

impl Frame {
    pub fn new(domain: &Conditions, moves: &[LineMove], level: Option<Level>) -> Option<Self> {
        // The coordinate that the level replaces, in terms of the frame's.
        let replaced = match &level {
            Some(level) => {
                let own = Linear::from(Atom::Coordinate(level.axis));
                let sum = level.of(&coordinates(level.weights.len()))?;
                Some((level.axis, own.times(2)?.minus(&sum)?))
            }
            None => None,
        };
        let framed = |atom: &Atom| match &replaced {
            Some((axis, replaced)) if *atom == Atom::Coordinate(*axis) => replaced.clone(),
            _ => atom.clone().into(),
        };
        let frame_move = |each: &LineMove| {
            let mut conditions = each.conditions.clone();
            let Some(mut target) = each.target.clone() else {
                let conditions = conditions.substituted(&framed)?;
                return Some(LineMove { conditions, ..each.clone() });
            };
            target.iter().try_for_each(|it| conditions.require_not_negative(it.clone()))?;
            let there = domain.substituted(&|atom| match atom {
                Atom::Coordinate(axis) => target[*axis].clone(),
                _ => atom.clone().into(),
            })?;
            let Conditions { not_negative, not_zero } = &mut conditions;
            not_negative.extend(there.not_negative.into_iter().filter(is_plain_in_choice));
            not_zero.extend(there.not_zero.into_iter().filter(|it| !it.mentions(&Atom::is_choice)));
            if let Some(level) = &level {
                target[level.axis] = level.of(&target)?;
            }
            let target = target.iter().map(|it| it.substituted(&framed)).collect::<Option<_>>()?;
            let conditions = conditions.substituted(&framed)?;
            Some(LineMove { conditions, target: Some(target), ..*each })
        };
        let mut moves: Vec<LineMove> = moves.iter().map(frame_move).collect::<Option<_>>()?;
        moves.retain(|each| !each.conditions.is_impossible());
        for LineMove { conditions, .. } in &mut moves {
            sort_by(&mut conditions.not_negative, Ord::cmp);
            conditions.not_negative.dedup();
        }
        let mut domain = domain.substituted(&framed)?;
        domain.not_negative.extend(replaced.map(|(_, coordinate)| coordinate));
        Some(Self { level, domain, moves })
    }

    /// A box of the frame that holds the game's box `asked`.
    pub fn around(&self, asked: &[Interval]) -> Vec<Interval> {
        let mut framed = asked.to_vec();
        if let Some(Level { axis, weights }) = &self.level {
            framed[*axis] = [0, 1]
                .map(|end| asked.iter().zip(weights).map(|(it, weight)| it[end] * weight).sum());
        }
        framed
    }

    /// A box of the game that holds the frame's box `within`.
    pub fn in_the_game(&self, within: &[Interval]) -> Vec<Interval> {
        let mut own = within.to_vec();
        self.level.iter().for_each(|level| own[level.axis][0] = 0);
        own
    }

    /// Whether no move changes the coordinate.
    pub fn keeps(&self, axis: usize) -> bool {
        let mut targets = self.moves.iter().filter_map(|each| each.target.as_ref());
        targets.all(|target| target[axis].as_atom() == Some(&Atom::Coordinate(axis)))
    }
}

impl LineMove {
    /// The first and the last choice of a range, and the conditions that do not bound it.
    pub fn range(&self) -> Option<([Linear; 2], Conditions)> {
        let (mut ends, mut guards) = ([None, None], self.conditions.clone());
        guards.not_negative.retain(|it| it.factor(&CHOICE) == 0);
        for bound in self.conditions.not_negative.iter().filter(|it| it.factor(&CHOICE) != 0) {
            let factor = bound.factor(&CHOICE);
            let slack =
                Linear::binary(Divide, bound.without(&CHOICE), factor.checked_abs()?.into())?;
            let (end, tighter, bound) = match factor {
                1.. => (&mut ends[0], Max, slack.times(-1)?),
                _ => (&mut ends[1], Min, slack),
            };
            *end = Some(
                end.take().map_or(Some(bound.clone()), |it| Linear::binary(tighter, it, bound))?,
            );
        }
        let [first, last] = ends;
        Some(([first?, last?], guards))
    }
}

pub(super) fn coordinates(dimensions: usize) -> Vec<Linear> {
    (0..dimensions).map(|axis| Atom::Coordinate(axis).into()).collect()
}

/// A position's value is then below 61, so its options fit one word. With more moves than this the
/// recursion's batches are as fast.
pub(crate) const MOST_MOVES: usize = 60;
/// A range of up to so many moves is quicker as fixed ones.
const SHORTEST_RANGE: u64 = 4;
const LARGEST_MODULUS: i128 = 12;

pub(super) const CHOICE: Atom = Atom::LoopVariable(0);

/// The choice, if there is one, stands only as a plain term: in the target, and in bounds.
#[derive(Clone, Debug)]
pub(super) struct LineMove {
    pub conditions: Conditions,
    /// `None` if it leaves no part.
    pub target: Option<Vec<Linear>>,
    pub is_range: bool,
}

/// The families as fixed moves and ranges along lines. `None` if some family is neither, or there
/// are too many.
pub(super) fn line_moves(relation: &Relation) -> Option<Vec<LineMove>> {
    let (mut moves, mut trials) = (Vec::new(), 16 * MOST_MOVES);
    relation.families.iter().try_for_each(|family| add(family, &mut moves, &mut trials))?;
    Some(moves)
}

fn add(family: &Family, moves: &mut Vec<LineMove>, trials: &mut usize) -> Option<()> {
    *trials = trials.checked_sub(1)?;
    if family.conditions.is_impossible() {
        return Some(());
    }
    let target = match &family.parts[..] {
        [] => None,
        [part] if part.copies == 1 => Some(&part.coordinates),
        _ => return None,
    };
    let unrolled =
        |most| (0..family.choices.len()).find_map(|choice| family.unrolled(choice, most));
    let cases = match unrolled(SHORTEST_RANGE) {
        Some(cases) => cases,
        None if family.choices.is_empty() || target.is_some_and(|it| is_line(family, it)) => {
            let (conditions, is_range) = (family.conditions.clone(), !family.choices.is_empty());
            moves.push(LineMove { conditions, target: target.cloned(), is_range });
            return (moves.len() <= MOST_MOVES).then_some(());
        }
        None => by_residue(family).or_else(|| {
            let counts = (0..family.choices.len()).filter_map(|choice| {
                Some((family.values_of(choice, MOST_MOVES as u64)?.len(), choice))
            });
            family.unrolled(counts.min()?.1, MOST_MOVES as u64)
        })?,
    };
    cases.iter().try_for_each(|case| add(case, moves, trials))
}

pub(super) fn is_plain_in_choice(linear: &Linear) -> bool {
    !linear.without(&CHOICE).mentions(&Atom::is_choice)
}

fn is_line(family: &Family, target: &[Linear]) -> bool {
    family.choices == [LoopVariable::Integer]
        && target.iter().any(|it| it.factor(&CHOICE) != 0)
        && target.iter().chain(&family.conditions.not_negative).all(is_plain_in_choice)
        && !family.conditions.not_zero.iter().any(|it| it.mentions(&Atom::is_choice))
}

/// A range with a condition like `k % 2 == 1`, as one range of longer steps for each remainder.
fn by_residue(family: &Family) -> Option<Vec<Family>> {
    let modulus = std::cell::Cell::new(0);
    let is_remainder = |atom: &Atom| match atom {
        Atom::Binary(Binary::Remainder, operands)
            if operands[0].without(&CHOICE).terms.is_empty() =>
        {
            modulus.set(operands[1].as_constant().unwrap_or(0));
            (2..=LARGEST_MODULUS).contains(&modulus.get())
        }
        _ => false,
    };
    if family.choices != [LoopVariable::Integer]
        || !family.conditions.all().any(|it| it.mentions(&is_remainder))
    {
        return None;
    }
    let stepped = |residue| {
        let choice = Linear::from(CHOICE).times(modulus.get())?.shifted(residue)?;
        family.substituted(&|atom| {
            if atom.is_choice() { choice.clone() } else { atom.clone().into() }
        })
    };
    (0..modulus.get()).map(stepped).collect()
}
