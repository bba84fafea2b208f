//! Positions, and boxes of them.

use std::fmt;
use std::ops::{Deref, DerefMut};

use super::error::{Error, Result};

pub(crate) const MAX_DIMENSIONS: usize = 8;

/// A position that is held by value. Elsewhere a position is a slice of its coordinates, and
/// several are one slice, so that a game pays only for the coordinates that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Point {
    padded: [u64; MAX_DIMENSIONS],
    dimensions: usize,
}

impl Point {
    pub fn origin(dimensions: usize) -> Self {
        Self { padded: [0; MAX_DIMENSIONS], dimensions }
    }

    #[inline]
    pub fn of(coordinates: &[u64]) -> Self {
        let mut point = Self::origin(coordinates.len());
        copy(coordinates, &mut point);
        point
    }

    /// The coordinates of `position` along some `axes`.
    #[inline]
    pub fn along(axes: &[usize], position: &[u64]) -> Self {
        let mut point = Self::origin(axes.len());
        point.iter_mut().zip(axes).for_each(|(it, &axis)| *it = position[axis]);
        point
    }
}

impl Deref for Point {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.padded[..self.dimensions]
    }
}

impl DerefMut for Point {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.padded[..self.dimensions]
    }
}

/// Copies a position. For one or two coordinates a call to `memcpy` would cost more.
#[inline(always)]
pub(crate) fn copy(from: &[u64], to: &mut [u64]) {
    match (from, to) {
        (&[x], [to]) => *to = x,
        (&[x, y], [to_x, to_y]) => (*to_x, *to_y) = (x, y),
        (from, to) => to.copy_from_slice(from),
    }
}

/// What the coordinates are called where no rule names them.
pub(crate) fn plain_names(dimensions: usize) -> &'static [&'static str] {
    match dimensions {
        1 => &["n"],
        2 | 3 => &["x", "y", "z"][..dimensions],
        _ => &["x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8"][..dimensions],
    }
}

/// A position as rules spell it: `7` or `(3, 5)`.
pub(crate) fn spell<T: fmt::Display>(coordinates: &[T]) -> String {
    match coordinates {
        [only] => only.to_string(),
        _ => format!("({})", join(coordinates, ", ")),
    }
}

pub(crate) fn join<T: fmt::Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

/// `1 coordinate`, `2 coordinates`.
pub(crate) fn count_of(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The positions whose coordinates run from 0 to one less than each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size(Point);

impl Size {
    /// A size that a caller asked for.
    pub fn checked(sides: &[u64], dimensions: usize) -> Result<Self> {
        let size = join(sides, "x");
        if sides.len() != dimensions {
            let example = join(vec![100; dimensions], "x");
            return Err(Error::argument(format!(
                "the size {size} does not fit a game with {}: give one like {example}",
                count_of(dimensions, "coordinate")
            )));
        }
        if sides.contains(&0) {
            return Err(Error::argument(format!(
                "the size {size} holds no position: each side must be at least 1"
            )));
        }
        Ok(Self::of(sides))
    }

    pub fn of(sides: &[u64]) -> Self {
        Self(Point::of(sides))
    }

    /// The least size that holds all the `positions`, but for a coordinate of `u64::MAX`.
    pub fn around(positions: &[u64], dimensions: usize) -> Self {
        let mut sides = Point::origin(dimensions);
        for (axis, side) in sides.iter_mut().enumerate() {
            let largest = positions.iter().skip(axis).step_by(dimensions).max();
            *side = largest.unwrap_or(&0).saturating_add(1);
        }
        Self(sides)
    }

    /// With the longest side halved until it holds at most `volume` positions, or one.
    pub fn shrunk_to(mut self, volume: u64) -> Self {
        while self.volume() > volume.max(1) {
            self.0.iter_mut().max().into_iter().for_each(|longest| *longest = longest.div_ceil(2));
        }
        self
    }

    #[inline(always)]
    pub fn sides(&self) -> &[u64] {
        &self.0
    }

    /// The number of positions, or `u64::MAX` if there are more.
    pub fn volume(&self) -> u64 {
        self.0.iter().copied().fold(1, u64::saturating_mul)
    }

    pub fn holds(&self, position: &[u64]) -> bool {
        position.iter().zip(self.sides()).all(|(coordinate, side)| coordinate < side)
    }

    /// Where `position` is stored, with the last coordinate running fastest.
    #[inline(always)]
    pub fn index(&self, position: &[u64]) -> Option<usize> {
        let sides = &self.0.padded;
        match *position {
            [x] if x < sides[0] => Some(x as usize),
            [x, y] if x < sides[0] && y < sides[1] => Some((x * sides[1] + y) as usize),
            [_] | [_, _] => None,
            _ => (position.iter().zip(sides))
                .try_fold(0, |index, (&at, &side)| (at < side).then(|| index * side + at))
                .map(|index| index as usize),
        }
    }

    /// Moves `position` on in the order of [`Self::index`]. After the last it returns false.
    #[inline(always)]
    pub fn advance(&self, position: &mut [u64]) -> bool {
        let mut axis = position.len();
        while axis > 0 {
            axis -= 1;
            position[axis] += 1;
            if position[axis] < self.0.padded[axis] {
                return true;
            }
            position[axis] = 0;
        }
        false
    }

    /// Visits every position with its index, in that order, until `visit` fails.
    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(usize, &[u64]) -> Result<()>) -> Result<()> {
        let mut origin = Point::origin(self.0.dimensions);
        let position = &mut *origin;
        for index in 0..self.volume() as usize {
            visit(index, position)?;
            self.advance(position);
        }
        Ok(())
    }

    /// Every position, in the order of [`Self::index`].
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = *self;
        let first = (size.volume() > 0).then(|| Point::origin(size.0.dimensions));
        std::iter::successors(first, move |&last| {
            let mut next = last;
            size.advance(&mut next).then_some(next)
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(self.sides(), "x"))
    }
}

/// Evenly spaced cells of a box.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stride {
    pub first: usize,
    /// Negative in two's complement where the cells run backwards.
    pub step: usize,
}

impl Stride {
    /// The cells of `len` positions in a straight line, if the box has them all. It does if it has
    /// both ends. `cell` gives the cell of one of them.
    #[inline(always)]
    pub fn of(len: u64, mut cell: impl FnMut(u64) -> Option<usize>) -> Option<Self> {
        cell(len - 1)?;
        let first = cell(0)?;
        Some(Self { first, step: cell(u64::from(len > 1))?.wrapping_sub(first) })
    }

    #[inline(always)]
    pub fn cell(self, row: usize) -> usize {
        self.first.wrapping_add(self.step.wrapping_mul(row))
    }
}
