//! Finds the fours and threes of a board with no edge, by one lookup for each stone and direction.

use super::{Move, Stone, VerdictError};
use crate::gobang::alloc::vec::Vec;
use crate::gobang::{Colour, Direction, Pattern, Rule, Shape, Window};

#[derive(Default)]
pub(super) struct Threats {
    /// For each colour, the points that make five, in order and without repeats.
    pub fives: [Vec<Move>; 2],
    /// Each move that makes a four for Black, with a point that then makes five. Some are left out
    /// if Black can make five at once.
    pub black_fours: Vec<(Move, Move)>,
}

impl Threats {
    pub fn of(stones: &[Stone]) -> Result<Self, VerdictError> {
        let mut threats = Self::default();
        let mut bands: [Vec<Key>; BANDS] = Default::default();
        for direction in Direction::ALL {
            for &stone in stones {
                let (band, key) = Key::of(stone, direction);
                bands[band].push(key);
            }
            for (band, keys) in bands.iter_mut().enumerate() {
                keys.sort_unstable();
                threats.scan(keys, |key, steps| key.point(band, direction, steps), stones)?;
                keys.clear();
            }
        }
        for fives in &mut threats.fives {
            fives.sort_unstable();
            fives.dedup();
        }
        Ok(threats)
    }

    /// Walks the sorted `keys` backwards. Each stone sees the one before it as a block, whatever
    /// its colour, so that a row is found only once, from its first stone.
    fn scan(
        &mut self,
        keys: &[Key],
        point: impl Fn(Key, i32) -> Move,
        stones: &[Stone],
    ) -> Result<(), VerdictError> {
        let indices = |key| {
            let is_at_key = |stone: &Stone| (stone.x.into(), stone.y.into()) == point(key, 0);
            [stones.iter().position(is_at_key), stones.iter().rposition(is_at_key)]
                .map(|it| it.unwrap_or(0))
        };
        let mut after = WindowStones(0);
        for (at, &key) in keys.iter().enumerate().rev() {
            let gap = at.checked_sub(1).map_or(FAR, |before| key.steps_from(keys[before]));
            if gap == 0 {
                return Err(VerdictError::Repeated(indices(key)[1]));
            }
            let colour = key.colour();
            let pattern = after.pattern(colour, gap);
            if pattern.shape() == Shape::Five {
                return Err(VerdictError::AlreadyWon(indices(key)[0]));
            }
            for five in pattern.fives() {
                self.fives[colour as usize].push(point(key, five));
            }
            if !pattern.fours().is_empty() && colour == Colour::Black {
                for four in pattern.fours() {
                    for five in after.with(colour, four).pattern(colour, gap).fives() {
                        self.black_fours.push((point(key, four), point(key, five)));
                    }
                }
            }
            after = after.with(colour, 0).back(gap);
        }
        Ok(())
    }
}

/// Too many steps for two stones to share a window.
const FAR: u32 = 6;

/// A line's number has 33 bits. The top two choose a band, which leaves keys of 64 bits: they sort
/// twice as fast as wider ones.
const BANDS: usize = 4;

/// A stone as a number that sorts by line (31 bits), then place on the line (32), then colour (1).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key(u64);

impl Key {
    /// The band, and the key within it.
    #[inline]
    fn of(stone: Stone, direction: Direction) -> (usize, Self) {
        let (x, y) = (i64::from(stone.x), i64::from(stone.y));
        let (line, place) = match direction.step() {
            (0, _) => (x, y),
            (_, slope) => (y - i64::from(slope) * x, x),
        };
        let (line, place) = ((line + (1 << 32)) as u64, (place + (1 << 31)) as u64);
        ((line >> 31) as usize, Self(line << 33 | place << 1 | stone.colour as u64))
    }

    /// The point so many `steps` along the line from the stone.
    #[inline]
    fn point(self, band: usize, direction: Direction, steps: i32) -> Move {
        let line = ((band as i64) << 31 | (self.0 >> 33) as i64) - (1 << 32);
        let place = i64::from(self.place()) - (1 << 31) + i64::from(steps);
        match direction.step() {
            (0, _) => (line, place),
            (_, slope) => (place, line + i64::from(slope) * place),
        }
    }

    #[inline]
    fn place(self) -> u32 {
        (self.0 >> 1) as u32
    }

    #[inline]
    fn colour(self) -> Colour {
        if self.0 & 1 == 0 { Colour::Black } else { Colour::White }
    }

    /// The distance from an `earlier` key, up to [`FAR`].
    #[inline]
    fn steps_from(self, earlier: Self) -> u32 {
        match self.0 >> 33 == earlier.0 >> 33 {
            true => (self.place() - earlier.place()).min(FAR),
            false => FAR,
        }
    }
}

/// The eleven cells of a window: Black's stones in the low half, and White's in the high half.
#[derive(Clone, Copy)]
struct WindowStones(u32);

impl WindowStones {
    #[inline]
    fn with(self, colour: Colour, offset: i32) -> Self {
        Self(self.0 | 1 << (5 + offset + 16 * colour as i32))
    }

    /// The cells from the centre on, as seen from so many `steps` back.
    #[inline]
    fn back(self, steps: u32) -> Self {
        Self(self.0 << steps & 0x07c0_07c0)
    }

    /// What a stone in the centre makes, with a block `gap` steps before it.
    #[inline]
    fn pattern(self, colour: Colour, gap: u32) -> Pattern {
        let own_first = self.0.rotate_right(16 * colour as u32);
        Window::from_bits(own_first, own_first >> 16 | 1 << 5 >> gap)
            .pattern(Rule::Freestyle, colour)
    }
}
