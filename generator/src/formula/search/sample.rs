//! The positions that a formula is fitted to.

use super::subset::Subset;
use crate::base::hash::mix;
use crate::formula::Family;
use crate::moves::Subject;
use crate::rules::eval::scalar::evaluate;

/// The rest is left for counterexamples.
const FIRST_ROWS: usize = 192;
/// Lost positions may be rare, so far more are drawn than are kept.
const DRAWS: u64 = 20_000;
/// Past these, a product of two coordinates would not fit.
const LARGEST_FIRST_PROBE: i128 = 1 << 30;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Row {
    pub instance: usize,
    /// The coordinates, and then the free parameters.
    pub slots: Vec<i64>,
    /// The value, or the code of the outcome.
    pub truth: i64,
}

pub(crate) struct Sample {
    pub subject: Subject,
    pub dimensions: usize,
    pub rows: Vec<Row>,
}

impl Row {
    /// `None` if a number does not fit.
    pub fn new(instance: usize, slots: &[i128], truth: i128) -> Option<Self> {
        let slots = slots.iter().map(|&it| it.try_into().ok()).collect::<Option<_>>()?;
        Some(Self { instance, slots, truth: truth.try_into().ok()? })
    }

    /// Its largest coordinate.
    pub fn reach(&self, dimensions: usize) -> i64 {
        self.slots[..dimensions].iter().copied().fold(0, i64::max)
    }

    pub fn wide_slots(&self) -> Vec<i128> {
        self.slots.iter().map(|&it| it.into()).collect()
    }
}

impl Sample {
    /// How many instances the first rows come from. The rest are held out, to test the formula.
    pub fn instances_shown(family: &Family) -> usize {
        family.instances.len() - family.instances.len() / 4
    }

    /// Random positions of every magnitude from the nearer half of each box. Of outcomes, half are
    /// losses.
    pub fn of(family: &Family) -> Self {
        let (subject, shown) = (family.question.subject, Self::instances_shown(family));
        let mut sample =
            Self { subject, dimensions: family.question.game.dimensions(), rows: Vec::new() };
        let mut counts = [0; 2];
        let mut offer = |row: Row| {
            let kind = usize::from(subject == Subject::Outcomes && row.truth == 0);
            let most = if subject == Subject::Outcomes { FIRST_ROWS / 2 } else { FIRST_ROWS };
            counts[kind] += usize::from(counts[kind] < most && sample.add(row));
            counts[0] + counts[1] < FIRST_ROWS
        };
        for draw in (0..DRAWS).filter(|_| shown > 0).map(mix) {
            let index = (draw % shown as u64) as usize;
            let instance = &family.instances[index];
            let Some(solved) = &instance.solved else { continue };
            let half = instance.side.div_ceil(2).max(3);
            let reach = 2.max(half >> (mix(draw) % u64::from(half.ilog2())));
            let coordinate = |(axis, &[least, most]): (usize, &[i128; 2])| {
                let len = if instance.is_open(axis) { reach } else { (most - least + 1) as u64 };
                least as u64 + mix(draw ^ mix(axis as u64)) % len
            };
            let position = Vec::from_iter(instance.extent.iter().enumerate().map(coordinate));
            let slots = instance.slots(&position);
            let truth = solved
                .value(&position)
                .filter(|_| evaluate(&instance.condition, &slots).is_ok_and(|it| it != 0));
            if truth
                .and_then(|it| Row::new(index, &slots, it.into()))
                .is_some_and(|row| !offer(row))
            {
                break;
            }
        }
        // What is asked about may lie beyond the boxes, or be too rare to be drawn.
        let is_scant = sample.rows.len() < FIRST_ROWS / 8;
        for (index, instance) in family.instances[..shown].iter().enumerate().filter(|_| is_scant) {
            let most = sample.rows.len() + FIRST_ROWS.div_ceil(2 * shown);
            let mut visit = |slots: &[i128], truth| {
                let is_near = slots
                    .iter()
                    .zip(&instance.extent)
                    .all(|(it, [least, _])| it - least < LARGEST_FIRST_PROBE);
                let row = Row::new(index, slots, truth)
                    .filter(|_| is_near && sample.rows.len() < most.min(FIRST_ROWS));
                row.into_iter().for_each(|row| _ = sample.add(row));
                Ok(())
            };
            _ = instance.each_solved(&mut visit);
            instance.each_probe(subject, None, &mut visit);
        }
        sample
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether `row` was new, and had room.
    pub fn add(&mut self, row: Row) -> bool {
        let is_added = self.rows.len() < Subset::MOST_ROWS && !self.rows.contains(&row);
        self.rows.extend(is_added.then_some(row));
        is_added
    }
}
