//! The bits of a table entry. The runtime is compiled against the constants that this file emits.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Nothing,
    ClosedTwo,
    OpenTwo,
    ClosedThree,
    OpenThree,
    Four,
    DoubleFour,
    OpenFour,
    Overline,
    Five,
}

/// A set of the cells within [`REACH`] of the stone, one bit each.
pub(crate) type CellSet = u32;

/// How far from the stone a cell can share a five with it.
pub(super) const REACH: u32 = 4;
const CELLS_BITS: u32 = 2 * REACH + 1;

/// The shape has the bits below the first set of cells.
const COMPLETIONS_AT: u32 = 4;
const STOPS_AT: u32 = COMPLETIONS_AT + CELLS_BITS;
const FOURS_AT: u32 = STOPS_AT + CELLS_BITS;

pub(super) fn entry(shape: Shape, completions: CellSet, stops: CellSet, fours: CellSet) -> u32 {
    shape as u32 | completions << COMPLETIONS_AT | stops << STOPS_AT | fours << FOURS_AT
}

/// Rust constants that say how to read an entry of `gobang_windows`.
///
/// Like that table, it is only for the build script of the `pregame` crate of the same version.
#[doc(hidden)]
#[must_use]
pub fn gobang_layout() -> String {
    let constants = [
        ("NOTHING", Shape::Nothing as u32),
        ("CLOSED_TWO", Shape::ClosedTwo as u32),
        ("OPEN_TWO", Shape::OpenTwo as u32),
        ("CLOSED_THREE", Shape::ClosedThree as u32),
        ("OPEN_THREE", Shape::OpenThree as u32),
        ("FOUR", Shape::Four as u32),
        ("DOUBLE_FOUR", Shape::DoubleFour as u32),
        ("OPEN_FOUR", Shape::OpenFour as u32),
        ("OVERLINE", Shape::Overline as u32),
        ("FIVE", Shape::Five as u32),
        ("SHAPE_MASK", (1 << COMPLETIONS_AT) - 1),
        ("REACH", REACH),
        ("CELLS_MASK", (1 << CELLS_BITS) - 1),
        ("COMPLETIONS_AT", COMPLETIONS_AT),
        ("STOPS_AT", STOPS_AT),
        ("FOURS_AT", FOURS_AT),
    ];
    constants.map(|(name, value)| format!("pub const {name}: u32 = {value};\n")).concat()
}
