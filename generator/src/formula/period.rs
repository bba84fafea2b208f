//! A short period, written out case by case. It is the last resort, since it explains nothing.

use std::collections::BTreeMap;

use super::family::Family;
use crate::moves::Subject;
use crate::rules::Binary::{Add, And, Divide, Multiply, Or, Remainder};
use crate::rules::Expr;

/// The most remainders and exceptions that a person would read.
const MOST_LISTED: usize = 64;
const MOST_HEAPS: u64 = 1 << 12;

impl Family<'_> {
    /// For one game on one heap, with a proved period.
    pub(super) fn period_written_out(&self) -> Option<Expr> {
        let ([instance], 1) = (&self.instances[..], self.names.len()) else { return None };
        let (truth, subject) = (instance.truth.as_ref()?, self.question.subject);
        let (repeat, saltus) = truth.layouts().next()?.1.period()?;
        let end = repeat.start.checked_add(repeat.period).filter(|&end| end <= MOST_HEAPS)?;
        let answer = |heap: u64| {
            let value = i128::try_from(truth.value(&[heap])?).ok()?;
            Some(if subject == Subject::Values { value } else { (value == 0).into() })
        };
        let (period, saltus) = (i128::from(repeat.period), i128::from(saltus));
        let rise = |heap: u64| i128::from(heap) / period * saltus;
        let by_rest = (repeat.start..end)
            .filter_map(|it| Some((i128::from(it) % period, answer(it)? - rise(it))));
        let by_rest = BTreeMap::from_iter(by_rest);
        let is_regular = |heap: u64| {
            by_rest.get(&(i128::from(heap) % period)).map(|it| it + rise(heap)) == answer(heap)
        };
        let exceptions = (0..repeat.start).filter(|&it| !is_regular(it));
        let exceptions = Expr::cases(exceptions.filter_map(|it| Some((it.into(), answer(it)?))));
        let mut regular = Expr::cases(by_rest.iter().map(|(&rest, &it)| (rest, it)));
        let commonest = regular.iter().max_by_key(|it| it.1.len()).map(|it| *it.0)?;
        regular.remove(if subject == Subject::Values { &commonest } else { &0 });
        if regular.values().chain(exceptions.values()).map(Vec::len).sum::<usize>() > MOST_LISTED {
            return None;
        }

        let (heap, rest) = (Expr::variable(0), Expr::variable(0).then(Remainder, period));
        if subject == Subject::Values {
            let laps = Expr::from(saltus).then(Multiply, heap.clone().then(Divide, period));
            let within = rest.looked_up(&regular, commonest.into());
            return Some(heap.looked_up(
                &exceptions,
                if saltus == 0 { within } else { laps.then(Add, within) },
            ));
        }
        let among = |it: &Expr, cases: &BTreeMap<i128, Vec<i128>>, lost| {
            it.clone().among(cases.get(&lost).map_or(&[], Vec::as_slice))
        };
        let lost = among(&rest, &regular, 1).then(And, among(&heap, &exceptions, 0).negated());
        Some(lost.then(Or, among(&heap, &exceptions, 1)))
    }
}
