//! Fits a formula to a sample of positions. It only guesses.
//!
//! The shortest formula is often a riddle, so each operator and constant has a price, which is low
//! for what a person would write first; `sorts` adds to it where unlike things are mixed.
//! `terms` lists numeric expressions from the cheapest on, `spans`
//! adds long XORs of those, `comparisons` compares them, `conditions` joins comparisons, and `values`
//! builds cases.

mod comparisons;
mod conditions;
mod hints;
mod sample;
mod sorts;
mod spans;
mod subset;
mod terms;
mod values;

pub(super) use hints::Hints;
pub(super) use sample::{Row, Sample};

use self::comparisons::Comparisons;
use self::conditions::Learner;
use self::subset::Subset;
use self::terms::Terms;
use crate::base::{Meter, Result};
use crate::moves::Subject;
use crate::rules::Expr;

/// How hard a formula is to read. A name costs 2.
pub(super) type Cost = u32;

pub(super) struct Fitted {
    pub formula: Expr,
    pub cost: Cost,
}

/// How hard to look.
pub(super) struct Effort {
    terms: usize,
    /// Of terms that are compared with each other.
    pairs: usize,
    /// How many of the cheapest comparisons are tried as the condition of `? :`.
    splits: usize,
    /// No formula may cost this much.
    pub most_cost: Cost,
    /// One that costs no more is not worth a greater effort.
    pub plain_cost: Cost,
}

pub(super) const EFFORTS: [Effort; 3] = [
    Effort { terms: 150, pairs: 300, splits: 30, most_cost: 50, plain_cost: 16 },
    Effort { terms: 2500, pairs: 8000, splits: 250, most_cost: 130, plain_cost: 27 },
    Effort { terms: 30_000, pairs: 200_000, splits: 500, most_cost: 110, plain_cost: 0 },
];

/// A formula that costs less than `bound`, and is right on the `sample`. If it `is_linear`, it has
/// only what a proof can speak of.
pub(super) fn fit(
    sample: &Sample,
    hints: &Hints,
    effort: &Effort,
    bound: Cost,
    is_linear: bool,
    meter: &mut Meter,
) -> Result<Option<Fitted>> {
    let mut terms = Terms::list(sample, hints, effort.terms, is_linear, meter)?;
    for (formula, cost) in spans::xors(sample, &terms, meter)? {
        terms.add_found(sample, formula, cost, meter)?;
    }
    let truths = Vec::from_iter(sample.rows.iter().map(|row| row.truth));
    match sample.subject {
        Subject::Values => values::fit(&truths, &terms, hints, effort, bound, is_linear, meter),
        Subject::Outcomes => {
            let [lost, others] =
                [true, false].map(|is_lost| Subset::of(&truths, |it| (it == 0) == is_lost));
            let comparisons =
                Comparisons::of(&terms, hints, effort.pairs, Some(lost), bound, meter)?;
            let found = Learner::new(&terms, hints, &comparisons, effort)
                .learn(lost, others, bound, meter)?;
            Ok(found.map(|it| Fitted { formula: it.formula, cost: it.cost }))
        }
    }
}
