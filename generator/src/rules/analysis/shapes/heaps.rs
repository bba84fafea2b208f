//! Moves on one heap that take fixed amounts, or any amount in a range.

use super::{HEAP, each_family, splits};
use crate::base::sort_by;
use crate::moves::{Amounts, ENDLESS, Heaps, Jump, Landing, MOST_PARTS, Take, horizon_of};
use crate::rules::Binary::{self, AtLeast, AtMost, Equal, Greater, Less, Unequal};
use crate::rules::analysis::relation::{Atom, Conditions, Family, Linear, LoopVariable, Relation};

const CHOICE: Atom = Atom::LoopVariable(0);
/// Each heap tries each jump, so a game with more, or with later ones, is better left to a search.
const MOST_JUMPS: usize = 1 << 10;
const LATEST_JUMP: u64 = 1 << 16;

pub(super) fn read(relation: &Relation, least: u64) -> Option<Heaps> {
    // A take counts an empty heap as nothing, which is wrong if it has a move.
    let moves_from_zero = |heaps: &Heaps| heaps.jumps.iter().any(|jump| jump.from[0] == 0);
    let heaps = read_as(relation, least, true)?;
    if moves_from_zero(&heaps) { read_as(relation, least, false) } else { Some(heaps) }
}

fn read_as(relation: &Relation, least: u64, has_takes: bool) -> Option<Heaps> {
    let mut heaps = Heaps { least, takes: Vec::new(), jumps: Vec::new(), is_cut_off: false };
    each_family(relation, |family| {
        let once =
            family.parts.iter().map(|it| (it.copies == 1).then(|| it.coordinates[0].clone()));
        let parts: Vec<Linear> = once.collect::<Option<_>>()?;
        let Family { choices, conditions, .. } = family;
        match (choices.len(), &parts[..]) {
            (0, _) => add_fixed(&mut heaps, conditions, &parts, has_takes)?,
            _ if !has_takes || choices.iter().any(|it| *it != LoopVariable::Integer) => {
                return None;
            }
            (1, [part]) => add_ranges(&mut heaps, conditions, part)?,
            (free, _) if parts.len() == free + 1 && parts.len() <= MOST_PARTS => {
                heaps.takes.extend(splits::read(conditions, &parts, least)?);
            }
            _ => return None,
        }
        Some(())
    })?;
    sort_by(&mut heaps.takes, Ord::cmp);
    heaps.takes.dedup();
    sort_by(&mut heaps.jumps, Ord::cmp);
    heaps.jumps.dedup();
    Some(heaps)
}

/// A move with no choice in it. Nothing is added unless all of it is understood.
fn add_fixed(
    heaps: &mut Heaps,
    conditions: &Conditions,
    parts: &[Linear],
    has_takes: bool,
) -> Option<()> {
    let (least, mut conditions) = (heaps.least, conditions.clone());
    for heap in parts.iter().chain([&HEAP.into()]) {
        conditions.require_not_negative(heap.clone().shifted(-i128::from(least))?)?;
    }
    let (mut takes, mut jumps) = (Vec::new(), Vec::new());
    for from @ [low, high] in solutions(&conditions, &HEAP).filter(|(_, is_cut_off)| !is_cut_off)?.0
    {
        let parts = parts.iter().map(|part| landing(part, from)).collect::<Option<Vec<_>>>()?;
        match parts[..] {
            _ if !has_takes || low == 0 => jumps.push(Jump { from, parts }),
            [Landing::Less(amount)] if high == ENDLESS && low - amount <= least.max(1) => {
                takes.extend(taking([amount; 2], low == amount));
            }
            _ if parts.len() <= MOST_PARTS && parts.iter().all(|&it| it == Landing::At(0)) => {
                takes.push(Take::new(from, 0, parts.len()));
            }
            _ => jumps.push(Jump { from, parts }),
        }
    }
    let is_early = jumps.iter().all(|jump| horizon_of(jump.from) <= LATEST_JUMP);
    (is_early && heaps.jumps.len() + jumps.len() <= MOST_JUMPS).then(|| {
        heaps.takes.extend(takes);
        heaps.jumps.extend(jumps);
    })
}

/// What `part` is for the heaps `from`, if it is smaller than they are.
fn landing(part: &Linear, [low, high]: Amounts) -> Option<Landing> {
    let at_low = || part.substituted(&|_| i128::from(low).into());
    let fixed = if low == high { at_low()?.as_constant() } else { part.as_constant() };
    match fixed {
        Some(part) => u64::try_from(part).ok().filter(|&it| it < low).map(Landing::At),
        None => {
            let amount = Linear::from(HEAP).minus(part)?.as_constant()?;
            u64::try_from(amount).ok().filter(|&it| it > 0).map(Landing::Less)
        }
    }
}

/// The moves that take one of the `amounts` and leave one heap.
fn taking(amounts: Amounts, may_leave_zero: bool) -> impl Iterator<Item = Take> {
    (usize::from(!may_leave_zero)..=1).map(move |parts| Take::new(amounts, parts, 1))
}

/// A move that leaves one heap, and has a choice of how much to take.
fn add_ranges(heaps: &mut Heaps, conditions: &Conditions, part: &Linear) -> Option<()> {
    let least = heaps.least;
    // From here on `HEAP` stands for what is left, and `CHOICE` for what is taken.
    let (left, taken) = (Linear::from(HEAP), Linear::from(CHOICE));
    let sign @ (1 | -1) = part.factor(&CHOICE) else { return None };
    let rest = part.without(&CHOICE);
    rest.without(&HEAP).as_constant()?;
    let heap = left.plus(1, &taken)?;
    let choice = left.minus(&rest.substituted(&|_| heap.clone())?)?.times(sign)?;
    let mut on_taken =
        conditions.substituted(&|atom| if *atom == HEAP { &heap } else { &choice }.clone())?;

    let mentions_left = |condition: &mut Linear| condition.mentions(&|atom| *atom == HEAP);
    let not_negative = on_taken.not_negative.extract_if(.., mentions_left).collect();
    let on_left = Conditions { not_negative, not_zero: Vec::new() };
    let least_left = on_left.bounds_of(&HEAP)[0].unwrap_or(0).max(least.into());
    let least_taken = on_taken.bounds_of(&CHOICE)[0].filter(|&it| it >= 0)?;
    let (amounts, is_cut_off) = solutions(&on_taken, &CHOICE)?;
    let least_taken = amounts.first().map_or(least_taken, |&[first, _]| first.into());
    // They must hold for the least of both, and for any more of either.
    for condition in &on_left.not_negative {
        let at_least = |atom: &Atom| if *atom == HEAP { least_left } else { least_taken }.into();
        let rises = |(atom, factor): &(Atom, i128)| atom.operands().is_empty() && *factor > 0;
        let holds = condition.substituted(&at_least)?.as_constant()? >= 0;
        (holds && condition.terms.iter().all(rises)).then_some(())?;
    }
    let takes = amounts.into_iter().flat_map(|amounts| taking(amounts, least_left == 0));
    (least_taken > 0 && least_left <= least.max(1).into()).then(|| {
        heaps.takes.extend(takes);
        heaps.is_cut_off |= is_cut_off;
    })
}

/// Each point costs one look at every condition.
const MOST_LOOKS: usize = 1 << 22;

/// The numbers from 0 on for which `conditions` on one `unknown` hold, and whether they turn again
/// past 64 bits. `None` unless they compare linear forms of it, or look for them in sets, so that
/// they turn at known points.
fn solutions(conditions: &Conditions, unknown: &Atom) -> Option<(Vec<Amounts>, bool)> {
    let mut turns = vec![0];
    conditions.all().try_for_each(|condition| find_turns(condition, unknown, &mut turns))?;
    turns.retain(|&turn| turn >= 0);
    sort_by(&mut turns, Ord::cmp);
    turns.dedup();
    (turns.len() * conditions.all().count() <= MOST_LOOKS).then_some(())?;
    let (mut ranges, mut held) = (Vec::<Amounts>::new(), false);
    for turn in turns {
        let holds = !conditions.substituted(&|_| turn.into())?.is_impossible();
        match (std::mem::replace(&mut held, holds) == holds, u64::try_from(turn)) {
            (true, _) => {}
            // A range that ends at the largest number would be taken for one with no end.
            (false, Ok(ENDLESS)) if holds => return None,
            (false, Ok(turn)) if holds => ranges.push([turn, ENDLESS]),
            (false, Ok(turn)) => ranges.last_mut()?[1] = turn - 1,
            (false, Err(_)) => return Some((ranges, true)),
        }
    }
    Some((ranges, false))
}

/// Adds every number at which the sign of `form` may differ from that at the number before.
fn find_turns(form: &Linear, unknown: &Atom, turns: &mut Vec<i128>) -> Option<()> {
    if form.factor(unknown) != 0 {
        return find_root(form, 0, unknown, turns);
    }
    // Each atom must be 0 or 1, and so be settled by signs.
    form.terms.iter().try_for_each(|(atom, _)| match atom {
        Atom::In(element, set) => {
            (0..set.len()).try_for_each(|row| find_root(element, set.get(row, 0), unknown, turns))
        }
        Atom::Binary(Binary::And | Binary::Or, operands) => {
            operands.iter().try_for_each(|operand| find_turns(operand, unknown, turns))
        }
        Atom::Binary(Equal | Unequal | Less | AtMost | Greater | AtLeast, operands) => {
            find_turns(&operands[0].minus(&operands[1])?, unknown, turns)
        }
        _ => None,
    })
}

/// Adds the numbers at which a linear `form` comes to `level`, and passes it.
fn find_root(form: &Linear, level: i128, unknown: &Atom, turns: &mut Vec<i128>) -> Option<()> {
    let distance = level.checked_sub(form.without(unknown).as_constant()?)?;
    let root = Binary::Divide.apply(distance, form.factor(unknown)).ok()?;
    turns.extend([root, root.checked_add(1)?]);
    Some(())
}
