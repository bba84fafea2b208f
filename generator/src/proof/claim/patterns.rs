//! A proved pattern, as what a formula is compared with. One that repeats is itself a long formula.

use std::sync::Arc;

use crate::base::Point;
use crate::proof::Proved;
use crate::rules::Binary::{Add, AtLeast, Divide, Less, Multiply, Remainder, Subtract};
use crate::rules::Expr;
use crate::table::automaton::Automaton;
use crate::table::fold::{Cone, Fold};
use crate::table::stretches::{Fill, Stretches};
use crate::table::{Layout, PatternLayout, Periodic, Repeat};

/// A formula with more cases would take too long to compare, and too much stack.
const MOST_VALUES: usize = 300;

/// The pattern of a game; or of the values of each group of coordinates that is a game of its own,
/// with that group's axes.
#[derive(Clone)]
pub(crate) struct Truth(pub Vec<(Vec<usize>, ProvedLayout)>);

type ProvedLayout = Proved<Arc<dyn PatternLayout>>;

impl Truth {
    pub fn layouts(&self) -> impl Iterator<Item = (&[usize], &dyn PatternLayout)> {
        self.0.iter().map(|(axes, proved)| (&axes[..], &**proved.pattern()))
    }

    /// `None` for a position that the game excludes.
    pub fn value(&self, position: &[u64]) -> Option<u128> {
        let mut values = self.layouts().map(|(axes, it)| it.value(&Point::along(axes, position)));
        values.try_fold(0, |sum, value| Some(sum ^ value?))
    }

    pub(super) fn automaton(&self) -> Option<&Automaton> {
        let [(_, only)] = &self.0[..] else { return None };
        <dyn Layout>::as_form(&**only.pattern())
    }

    pub(super) fn formulas(&self) -> Option<Vec<Expr>> {
        self.layouts().map(|(axes, layout)| formula_of(layout, axes)).collect()
    }
}

/// What a period or a fold gives, for the coordinates in the slots `axes`. It means nothing at a
/// position that the game excludes.
pub(crate) fn formula_of(layout: &dyn Layout, axes: &[usize]) -> Option<Expr> {
    let first = Expr::variable(axes[0]);
    if let Some(Periodic { repeat, saltus, values }) = layout.as_form() {
        return of_heap(first, *repeat, *saltus, &|heap, from| {
            let len = if from < repeat.start { repeat.start } else { repeat.period };
            entry(heap, (from..from + len).map(|heap| values.value(&[heap])))
        });
    }
    if let Some(stretches) = layout.as_form::<Stretches>() {
        let spans = Vec::from_iter(stretches.spans());
        return of_heap(first, stretches.repeat, stretches.saltus, &|heap, from| {
            among(stretches, &spans, heap.then(Add, i128::from(from)))
        });
    }
    let Fold { corner, root } = layout.as_form()?;
    let along = [0, 1].map(|at| Expr::variable(axes[at]).then(Subtract, i128::from(corner[at])));
    of_cone(root, along)
}

/// `stored` gives the value at an offset from heap 0, or from the start of the period.
fn of_heap(
    heap: Expr,
    Repeat { start, period }: Repeat,
    saltus: u64,
    stored: &dyn Fn(Expr, u64) -> Option<Expr>,
) -> Option<Expr> {
    let past = heap.clone().then(Subtract, i128::from(start));
    let mut later = stored(past.clone().then(Remainder, i128::from(period)), start)?;
    if saltus > 0 {
        later = later
            .then(Add, past.then(Divide, i128::from(period)).then(Multiply, i128::from(saltus)));
    }
    match start {
        0 => Some(later),
        _ => Some(heap.clone().then(Less, i128::from(start)).picks(stored(heap, 0)?, later)),
    }
}

/// The value at `heap`, which lies in one of the `spans`.
fn among(all: &Stretches, spans: &[(std::ops::Range<u64>, Fill)], heap: Expr) -> Option<Expr> {
    let [(span, fill)] = spans else {
        let (early, late) = spans.split_at(spans.len() / 2);
        let is_early = heap.clone().then(Less, i128::from(late[0].0.start));
        return Some(is_early.picks(among(all, early, heap.clone())?, among(all, late, heap)?));
    };
    let offset = heap.then(Subtract, i128::from(span.start));
    match *fill {
        Fill::Rising { width } => Some(offset.then(Divide, i128::from(width))),
        Fill::Cycle { first, period } => {
            let values = (first..first + period).map(|cell| all.values.value(&[cell]));
            entry(offset.then(Remainder, i128::from(period)), values)
        }
    }
}

/// `along` is how far the position lies along each of the cone's rays.
fn of_cone(cone: &Cone, [a, b]: [Expr; 2]) -> Option<Expr> {
    match cone {
        Cone::Split(cones) => {
            let first = of_cone(&cones[0], [a.clone().then(Subtract, b.clone()), b.clone()])?;
            let second = of_cone(&cones[1], [a.clone(), b.clone().then(Subtract, a.clone())])?;
            Some(a.then(AtLeast, b).picks(first, second))
        }
        Cone::Leaf(leaf) => {
            let [row, column] = [(a, leaf.repeats[0]), (b, leaf.repeats[1])].map(|(steps, it)| {
                of_heap(steps, it, 0, &|offset, from| Some(offset.then(Add, i128::from(from))))
            });
            let cell = row?.then(Multiply, i128::from(leaf.repeats[1].len())).then(Add, column?);
            entry(cell, leaf.values.values())
        }
    }
}

/// The one of the `values` that stands at `place`.
fn entry(place: Expr, values: impl Iterator<Item = Option<u32>>) -> Option<Expr> {
    let values =
        Vec::from_iter((0..).zip(values).filter_map(|(at, it)| Some((at, i128::from(it?)))));
    if values.len() > 1 && values.iter().all(|(at, value)| at == value) {
        return Some(place);
    }
    let mut cases = Expr::cases(values.into_iter());
    let commonest = cases.iter().max_by_key(|it| it.1.len()).map_or(0, |it| *it.0);
    cases.remove(&commonest);
    (cases.len() <= MOST_VALUES).then(|| place.looked_up(&cases, commonest.into()))
}
