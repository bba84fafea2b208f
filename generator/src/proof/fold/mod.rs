//! Proves that a fold gives the value of every position in a game of leaps.
//!
//! The game ends, so only one function is everywhere the mex of its options. The check tests that
//! recurrence on a finite block of each leaf, and that the block's outer edge *slides*: moving a
//! point there along a ray, by the ray's period, changes neither its value nor its options'. Every
//! other point of the leaf is such a point moved, and inherits the recurrence.

use super::Proved;
use crate::base::integer::saturating_lcm;
use crate::base::{Meter, Result, cost};
use crate::moves::{Leaps, Subject};
use crate::table::fold::{Fold, Leaf, Place, Ray};

/// A leaf whose block would need more points than this is refused.
const LARGEST_BLOCK: u64 = 1 << 26;

/// Under `misere` the subject must be the outcomes.
pub(crate) fn check_fold(
    leaps: &Leaps,
    subject: Subject,
    misere: bool,
    fold: Fold,
    meter: &mut Meter,
) -> Result<Option<Proved<Fold>>> {
    // Without a falling weighting the game may loop, and a wrong function can fit the recurrence.
    if leaps.descent().is_none()
        || (misere && subject == Subject::Values)
        || fold.corner != leaps.corner
    {
        return Ok(None);
    }
    let leaves = fold.root.leaves();
    let is_whole = |leaf: &Leaf| {
        leaf.repeats.iter().all(|repeat| repeat.period > 0)
            && leaf.values.size.sides() == leaf.repeats.map(|repeat| repeat.len())
            && leaf.values.values().all(|value| value.is_some())
    };
    if !leaves.iter().all(|(leaf, _)| is_whole(leaf)) {
        return Ok(None);
    }
    let check = FoldCheck { leaps, subject, misere, fold: &fold };
    for &(leaf, rays) in &leaves {
        let periods = rays.map(|ray| common_period(&leaves, ray));
        if !check.leaf(rays, leaf.repeats.map(|repeat| repeat.start), periods, meter)? {
            return Ok(None);
        }
    }
    Ok(Some(Proved(fold)))
}

/// The least common multiple of the periods along `ray` of the leaves that have it.
fn common_period(leaves: &[(&Leaf, [Ray; 2])], ray: Ray) -> u64 {
    let sides = leaves.iter().flat_map(|(leaf, rays)| rays.iter().zip(leaf.repeats));
    sides.filter(|(side, _)| **side == ray).map(|(_, it)| it.period).fold(1, saturating_lcm)
}

struct FoldCheck<'a> {
    leaps: &'a Leaps,
    subject: Subject,
    misere: bool,
    fold: &'a Fold,
}

enum PointCheck {
    Holds,
    BreaksTheRecurrence,
    /// Along each ray, whether the block's edge is too near the corner to slide.
    TooSmall([bool; 2]),
}

impl FoldCheck<'_> {
    /// The block is `edge + periods` in each direction. Its points past `edge` must slide.
    fn leaf(
        &self,
        rays: [Ray; 2],
        mut edge: [u64; 2],
        periods: [u64; 2],
        meter: &mut Meter,
    ) -> Result<bool> {
        let mut seen = vec![false; self.leaps.leaps.len() + 1];
        'enlarged: loop {
            let [along_u, along_v] = [0, 1].map(|ray| edge[ray].saturating_add(periods[ray]));
            if along_u.saturating_mul(along_v) > LARGEST_BLOCK {
                return Ok(false);
            }
            // From the far corner, so that a block that is too small is soon found out.
            for a in (0..along_u).rev() {
                meter.spend_in_bulk(along_v * cost::FOLD_LOOKUP * seen.len() as u64)?;
                for b in (0..along_v).rev() {
                    let point = [0, 1].map(|axis| a * rays[0][axis] + b * rays[1][axis]);
                    match self.point(point, rays, [a >= edge[0], b >= edge[1]], &mut seen) {
                        PointCheck::Holds => {}
                        PointCheck::BreaksTheRecurrence => return Ok(false),
                        PointCheck::TooSmall(along) => {
                            edge = [0, 1]
                                .map(|ray| edge[ray] + u64::from(along[ray]) * (edge[ray] / 2 + 4));
                            continue 'enlarged;
                        }
                    }
                }
            }
            return Ok(true);
        }
    }

    fn point(
        &self,
        [x, y]: [u64; 2],
        rays: [Ray; 2],
        must_slide: [bool; 2],
        seen: &mut [bool],
    ) -> PointCheck {
        let place = self.fold.root.locate([x, y]);
        let mut slides = rays.map(|ray| slides_on_board(&place, ray));
        let mut can_move = false;
        seen.fill(false);
        for &[dx, dy] in &self.leaps.leaps {
            let target_slides = match (x.checked_add_signed(dx), y.checked_add_signed(dy)) {
                (Some(x), Some(y)) => {
                    can_move = true;
                    let target = self.fold.root.locate([x, y]);
                    let mark = target.value().and_then(|value| seen.get_mut(value as usize));
                    mark.into_iter().for_each(|mark| *mark = true);
                    rays.map(|ray| slides_on_board(&target, ray))
                }
                // Off two edges, a target stays off along either ray but returns along both.
                _ if must_slide == [true; 2] => [false; 2],
                (x, y) => {
                    rays.map(|ray| (x.is_none() && ray[0] == 0) || (y.is_none() && ray[1] == 0))
                }
            };
            slides = [slides[0] && target_slides[0], slides[1] && target_slides[1]];
        }
        let mex = seen.iter().take_while(|&&seen| seen).count() as u32;
        let stuck = [0, 1].map(|ray| must_slide[ray] && !slides[ray]);
        let value = if self.misere && !can_move { 1 } else { self.subject.of(mex) };
        match place.value() == Some(value) {
            false => PointCheck::BreaksTheRecurrence,
            true if stuck == [false; 2] => PointCheck::Holds,
            true => PointCheck::TooSmall(stuck),
        }
    }
}

/// A point on a shared ray belongs only to the leaf that the lookup sends it to.
fn slides_on_board(place: &Place, ray: Ray) -> bool {
    (0..2)
        .any(|side| place.rays[side] == ray && place.along[side] >= place.leaf.repeats[side].start)
}

#[cfg(test)]
mod tests;
