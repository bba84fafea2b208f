//! The shapes that a pattern can have, and how each finds a value. Nothing here is a proof.

use super::Layout;
use super::grid::Grid;

/// From `start` on, a sequence repeats every `period` places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Repeat {
    pub start: u64,
    pub period: u64,
}

impl Repeat {
    /// How many places must be stored.
    pub fn len(self) -> u64 {
        self.start + self.period
    }

    /// The stored place that stands for `place`.
    #[inline]
    pub fn reduce(self, place: u64) -> u64 {
        match place.checked_sub(self.start) {
            Some(past) => self.start + past % self.period,
            None => place,
        }
    }
}

/// The values of one heap: each period is the last one plus `saltus`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Periodic {
    pub repeat: Repeat,
    pub saltus: u64,
    /// The first `repeat.len()` values.
    pub values: Grid,
}

impl From<Periodic> for Layout {
    fn from(periodic: Periodic) -> Self {
        Self::Periodic(periodic)
    }
}

impl Periodic {
    /// `None` for an excluded heap. The value can pass 64 bits only with a saltus.
    #[inline]
    pub fn value(&self, heap: u64) -> Option<u128> {
        let stored = self.values.value(&[self.repeat.reduce(heap)])?;
        let laps = if self.saltus > 0 {
            heap.saturating_sub(self.repeat.start) / self.repeat.period
        } else {
            0
        };
        Some(u128::from(stored) + u128::from(laps) * u128::from(self.saltus))
    }
}

/// The values of a quadrant, which is cut by rays from its corner into periodic sectors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fold {
    /// The least coordinates on the board.
    pub corner: [u64; 2],
    pub root: Cone,
}

/// The points `a*u + b*v` for whole `a, b >= 0`, where the rays `u` and `v` have determinant 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cone {
    Leaf(Leaf),
    /// The cones `(u, u+v)` and `(u+v, v)`. The first takes the points on `u+v`.
    Split(Box<[Cone; 2]>),
}

/// A cone whose values repeat in `a` and, separately, in `b`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Leaf {
    pub repeats: [Repeat; 2],
    /// The value at `(a, b)`, for those that the repeats reduce to.
    pub values: Grid,
}

pub(crate) type Ray = [u64; 2];
pub(crate) const QUADRANT: [Ray; 2] = [[1, 0], [0, 1]];

pub(crate) fn halves([u, v]: [Ray; 2]) -> [[Ray; 2]; 2] {
    let middle = [u[0] + v[0], u[1] + v[1]];
    [[u, middle], [middle, v]]
}

/// Where the lookup sends a point.
pub(crate) struct Place<'a> {
    pub leaf: &'a Leaf,
    pub rays: [Ray; 2],
    /// The point's `a` and `b` in that leaf.
    pub along: [u64; 2],
}

impl Place<'_> {
    #[inline]
    pub fn value(&self) -> Option<u32> {
        let [a, b] = [0, 1].map(|ray| self.leaf.repeats[ray].reduce(self.along[ray]));
        self.leaf.values.value(&[a, b])
    }
}

impl Cone {
    /// Follows a point down from the quadrant.
    #[inline]
    pub fn locate(&self, [mut a, mut b]: [u64; 2]) -> Place<'_> {
        let (mut cone, mut rays) = (self, QUADRANT);
        loop {
            let along = [a, b];
            match cone {
                Self::Leaf(leaf) => return Place { leaf, rays, along },
                Self::Split(cones) if a >= b => {
                    (cone, rays, a) = (&cones[0], halves(rays)[0], a - b)
                }
                Self::Split(cones) => (cone, rays, b) = (&cones[1], halves(rays)[1], b - a),
            }
        }
    }

    /// The leaves of the quadrant with their rays, from the x axis round to the y axis.
    pub fn leaves(&self) -> Vec<(&Leaf, [Ray; 2])> {
        let (mut leaves, mut pending) = (Vec::new(), vec![(self, QUADRANT)]);
        while let Some((cone, rays)) = pending.pop() {
            match cone {
                Self::Leaf(leaf) => leaves.push((leaf, rays)),
                Self::Split(cones) => pending.extend(cones.iter().zip(halves(rays)).rev()),
            }
        }
        leaves
    }
}

impl From<Fold> for Layout {
    fn from(fold: Fold) -> Self {
        Self::Fold(fold)
    }
}

impl Fold {
    /// `None` for an excluded position.
    pub fn value(&self, [x, y]: [u64; 2]) -> Option<u32> {
        let shifted = [x.checked_sub(self.corner[0])?, y.checked_sub(self.corner[1])?];
        self.root.locate(shifted).value()
    }
}
