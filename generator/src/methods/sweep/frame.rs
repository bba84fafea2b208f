//! The coordinates that a sweep runs in, and the moves in them.
//!
//! They are the game's own, unless moves trade one coordinate for another, as a knight's do. Then
//! one of them is replaced by a *level*, a weighted sum of all, which no move raises.

use super::moves::{CHOICE, LineMove, is_plain_in_choice};
use crate::base::sort::sort_by;
use crate::rules::analysis::relation::{Atom, Conditions, Extent, Linear};
use crate::rules::arithmetic::Binary::{Divide, Max, Min};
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
        position
            .iter()
            .zip(&self.weights)
            .try_fold(Linear::default(), |sum, (it, weight)| sum.plus(*weight, it))
    }

    /// Turns the game's coordinates into the frame's.
    #[inline]
    pub fn enter(&self, position: &mut [u64]) {
        let terms = position
            .iter()
            .zip(&self.weights)
            .map(|(it, &weight)| it.saturating_mul(weight as u64));
        position[self.axis] = terms.fold(0, u64::saturating_add);
    }
}

impl Frame {
    pub fn new(domain: &Conditions, moves: &[LineMove], level: Option<Level>) -> Option<Self> {
        // The coordinate that the level replaces, in terms of the frame's.
        let replaced = match &level {
            Some(level) => {
                let own = Linear::from(Atom::Coordinate(level.axis));
                Some((
                    level.axis,
                    own.times(2)?.minus(&level.of(&coordinates(level.weights.len()))?)?,
                ))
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
                return Some(LineMove {
                    conditions: conditions.substituted(&framed)?,
                    ..each.clone()
                });
            };
            target.iter().try_for_each(|it| conditions.require_not_negative(it.clone()))?;
            let there = domain.substituted(&|atom| match atom {
                Atom::Coordinate(axis) => target[*axis].clone(),
                _ => atom.clone().into(),
            })?;
            conditions
                .not_negative
                .extend(there.not_negative.into_iter().filter(is_plain_in_choice));
            conditions
                .not_zero
                .extend(there.not_zero.into_iter().filter(|it| !it.mentions(&Atom::is_choice)));
            if let Some(level) = &level {
                target[level.axis] = level.of(&target)?;
            }
            let target = target.iter().map(|it| it.substituted(&framed)).collect::<Option<_>>()?;
            Some(LineMove {
                conditions: conditions.substituted(&framed)?,
                target: Some(target),
                ..*each
            })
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
