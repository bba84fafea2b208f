//! Which track holds which number.
//!
//! A *slot* is a position with its value. Slot 0 is the one to move from, and the parts of an option
//! follow. The same coordinate of all slots lies together, since those are compared most.

use super::machine::Track;
use crate::base::MAX_DIMENSIONS;

pub(super) const MOST_CHOICES: usize = 8;
pub(super) const MOST_PARTS: usize = 8;
const SLOTS: usize = MOST_PARTS + 1;

/// Quotients and the like, which live only within one comparison, start here.
pub(super) const HELPERS: Track = value(SLOTS);
pub(super) const CONSTANT: Track = Track::MAX;

/// A loop variable.
pub(super) const fn choice(index: usize) -> Track {
    index as Track
}

pub(crate) const fn coordinate(slot: usize, index: usize) -> Track {
    (MOST_CHOICES + index * SLOTS + slot) as Track
}

pub(crate) const fn value(slot: usize) -> Track {
    coordinate(slot, MAX_DIMENSIONS)
}

pub(crate) fn position(slot: usize, dimensions: usize) -> Vec<Track> {
    (0..dimensions).map(|index| coordinate(slot, index)).collect()
}

/// The slot of a coordinate or value.
pub(crate) fn slot(track: Track) -> usize {
    (track as usize - MOST_CHOICES) % SLOTS
}

/// The same coordinate or value in the slot `to`.
pub(crate) fn moved(track: Track, to: usize) -> Track {
    track - slot(track) as Track + to as Track
}
