//! The numbers for which conditions on one unknown hold.

use crate::game::heaps::ranges::{ENDLESS, Range};
use crate::relation::{Atom, Conditions, Linear};
use crate::rules::arithmetic::Binary;

/// Each point costs one look at every condition.
const MOST_LOOKS: usize = 1 << 22;

/// Those from 0 on. `None` unless the conditions compare linear forms of `unknown`, or look for them
/// in sets, so that they turn at known points; and if they turn past 64 bits.
pub(super) fn solutions(conditions: &Conditions, unknown: &Atom) -> Option<Vec<Range>> {
    let mut turns = vec![0];
    conditions.all().try_for_each(|condition| find_turns(condition, unknown, &mut turns))?;
    turns.retain(|&turn| turn >= 0);
    turns.sort_unstable();
    turns.dedup();
    (turns.len() * conditions.all().count() <= MOST_LOOKS).then_some(())?;
    let (mut ranges, mut held) = (Vec::<Range>::new(), false);
    for turn in turns {
        let holds = !conditions.substituted(&|_| turn.into())?.is_impossible();
        let fitted = u64::try_from(turn).ok().filter(|&it| it < ENDLESS);
        match (std::mem::replace(&mut held, holds), holds) {
            (false, true) => ranges.push([fitted?, ENDLESS]),
            (true, false) => ranges.last_mut()?[1] = fitted? - 1,
            _ => {}
        }
    }
    Some(ranges)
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
        Atom::Binary(
            Binary::Equal
            | Binary::Unequal
            | Binary::Less
            | Binary::AtMost
            | Binary::Greater
            | Binary::AtLeast,
            operands,
        ) => find_turns(&operands[0].minus(&operands[1])?, unknown, turns),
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
