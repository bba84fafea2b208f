//! Positions, and boxes of them.

use std::fmt;

use crate::error::{Error, Result};

pub(crate) const MAX_DIMENSIONS: usize = 3;

/// A position. Coordinates that the game does not have are 0.
pub(crate) type Point = [u64; MAX_DIMENSIONS];

/// `coordinates` as a point, if they are as many as the game has.
pub(crate) fn point(coordinates: &[u64], dimensions: usize) -> Option<Point> {
    (coordinates.len() == dimensions).then(|| {
        let mut point = [0; MAX_DIMENSIONS];
        point[..dimensions].copy_from_slice(coordinates);
        point
    })
}

/// What the coordinates are called where no rule names them.
pub(crate) fn plain_names(dimensions: usize) -> &'static [&'static str] {
    if dimensions == 1 { &["n"] } else { &["x", "y", "z"][..dimensions] }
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
pub(crate) struct Size {
    /// Sides that the game does not have are 1.
    padded: [u64; MAX_DIMENSIONS],
    dimensions: usize,
}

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
        let mut padded = [1; MAX_DIMENSIONS];
        padded[..sides.len()].copy_from_slice(sides);
        let dimensions = sides.len();
        Self { padded, dimensions }
    }

    pub fn sides(&self) -> &[u64] {
        &self.padded[..self.dimensions]
    }

    /// The number of positions, or `u64::MAX` if there are more.
    pub fn volume(&self) -> u64 {
        self.padded.into_iter().fold(1, u64::saturating_mul)
    }

    /// Where `point` is stored, with the last coordinate running fastest.
    #[inline(always)]
    pub fn index(&self, [x, y, z]: Point) -> Option<usize> {
        let [width, height, depth] = self.padded;
        (x < width && y < height && z < depth).then(|| ((x * height + y) * depth + z) as usize)
    }

    /// Every position, in the order of [`Self::index`].
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let [width, height, depth] = self.padded;
        let (mut x, mut y, mut z) = (0, 0, 0);
        std::iter::from_fn(move || {
            let point = (x < width && y < height).then_some([x, y, z]);
            z += 1;
            if z == depth {
                (y, z) = (y + 1, 0);
                if y == height {
                    (x, y) = (x + 1, 0);
                }
            }
            point
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(self.sides(), "x"))
    }
}
