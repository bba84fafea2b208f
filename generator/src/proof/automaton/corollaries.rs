//! What follows from a proved automaton: its outcomes, and its period if it has one.

use super::arithmetic::{Test, TrackSum};
use super::machine::{Logic, MEMBER, Machine};
use super::tracks::{coordinate, value};
use crate::base::{Meter, Result, Size};
use crate::proof::Proved;
use crate::table::automaton::Automaton;
use crate::table::{Layout, Periodic, Repeat};

/// A position is lost just when its value is 0.
pub(crate) fn outcomes_of(
    values: &Proved<Automaton>,
    meter: &mut Meter,
) -> Result<Proved<Automaton>> {
    let (mut logic, machine) = imported(values, meter)?;
    let zero = logic.single(value(0), 0)?;
    let lost = logic.and(&machine, &zero)?;
    let [lost, all] = [lost, machine].map(|it| logic.exists(&it, |track| track == value(0)));
    let domain = logic.relabel(&all?, |_| MEMBER)?;
    logic.export_outcomes(&lost?, &domain, values.0.dimensions).map(Proved)
}

/// `None` unless, from the start of `repeat`, each heap is followed a period later by one that is
/// `saltus` higher, or both are excluded.
pub(crate) fn check_period(
    proved: &Proved<Automaton>,
    repeat: Repeat,
    saltus: u64,
    meter: &mut Meter,
) -> Result<Option<Proved<Periodic>>> {
    let table = &proved.0;
    let (mut logic, machine) = imported(proved, meter)?;
    let exceeds = |logic: &mut Logic, [less, more]: [_; 2], by: u64| {
        let gap = TrackSum { constant: by.into(), terms: vec![(less, 1), (more, -1)] };
        logic.compare(&gap, Test::Zero)
    };
    let [heap, later] = [0, 1].map(|slot| coordinate(slot, 0));
    let past_start = TrackSum { constant: -i128::from(repeat.start), ..TrackSum::of(heap) };
    let past_start = logic.compare(&past_start, Test::NotNegative)?;
    let pairs = exceeds(&mut logic, [heap, later], repeat.period)?;
    let pairs = logic.and(&pairs, &past_start)?;
    // What the later heap says that the earlier one has.
    let mut inferred = machine.in_slot(1);
    if table.relation.is_some() {
        let rise = exceeds(&mut logic, [value(0), value(1)], saltus)?;
        inferred = logic.and(&inferred, &rise)?;
        inferred = logic.exists(&inferred, |track| track == value(1))?;
    } else if saltus > 0 {
        return Ok(None);
    }
    let [own, inferred] = [machine, inferred].map(|it| logic.nim_sum(&pairs, &it));
    // A later heap whose value is below the saltus infers nothing, just as an excluded one does.
    let is_whole =
        saltus == 0 || (repeat.start..repeat.len()).all(|it| table.value(&[it]).is_some());
    if table.dimensions != 1 || !is_whole || !logic.same(&own?, &inferred?)? {
        return Ok(None);
    }
    let values = <dyn Layout>::unroll(table, Size::of(&[repeat.len()]), meter)?;
    Ok(Some(Proved(Periodic { repeat, saltus, values })))
}

fn imported<'a, 'm>(
    proved: &Proved<Automaton>,
    meter: &'a mut Meter<'m>,
) -> Result<(Logic<'a, 'm>, Machine)> {
    let mut logic = Logic { numeration: proved.0.numeration, meter };
    let machine = logic.import(&proved.0)?.expect("the check imported it");
    Ok((logic, machine))
}
