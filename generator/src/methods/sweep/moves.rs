//! The families that a sweep can run: a fixed move, or a range of moves along one line.

use crate::rules::analysis::relation::{Atom, Conditions, Family, Linear, LoopVariable, Relation};
use crate::rules::arithmetic::Binary;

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

/// `None` if some family is neither, or there are too many.
pub(super) fn of(relation: &Relation) -> Option<Vec<LineMove>> {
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
