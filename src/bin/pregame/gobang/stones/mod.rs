//! Reads boards with no edge, as lists of stones.

mod arrays;

use pregame::gobang::{Colour, Stone};

use crate::failure::{Failure, Result};
use crate::input::{Text, located, quoted};
use crate::number;
use crate::tabular::{self, Columns};

const MOST_STONES: usize = 1_000_000;
const MOST_BOARDS: usize = 1_000_000;

const COLUMNS: Columns<'_> = Columns {
    names: &[&["x"], &["y"], &["colour", "color", "c", "player", "side", "stone"]],
    keeps_places: true,
    skips_gaps: false,
};

/// One board, and where in the input each stone stands.
#[derive(Debug, Default)]
pub struct Stones {
    pub stones: Vec<Stone>,
    pub offsets: Vec<usize>,
}

pub fn each_board(input: &Text, visit: &mut dyn FnMut(&Stones) -> Result<()>) -> Result<()> {
    if arrays::are_in(input) {
        return arrays::each_board(input, visit);
    }
    let mut board = Stones::default();
    tabular::each_row(input, COLUMNS, &mut |offset, cells| {
        let Ok(fields) = cells.try_into() else {
            let row = quoted(input.text[offset..].lines().next().unwrap_or_default().trim());
            let cause = format!("{row} is not a row of three fields: x, y, colour");
            return Err(input.error(input.line_of(offset), cause));
        };
        board.push(input, offset, fields)
    })?;
    if board.stones.is_empty() {
        let cause = format!("{} has no stones: write [] for an empty board", input.name);
        return Err(Failure::Input(cause));
    }
    visit(&board)
}

impl Stones {
    /// Adds the stone whose three fields stand at `offset`.
    fn push(&mut self, input: &Text, offset: usize, [x, y, colour]: [&str; 3]) -> Result<()> {
        let error = |cause| input.error(input.line_of(offset), cause);
        if self.stones.len() == MOST_STONES {
            let cause = format!("the board has more than the limit of {MOST_STONES} stones");
            return Err(Failure::Limit(located(&input.name, input.line_of(offset), cause)));
        }
        let (x, y) = (coordinate("x", x).map_err(error)?, coordinate("y", y).map_err(error)?);
        let colour = match number::integer(colour) {
            Ok(0_u8) => Colour::Black,
            Ok(1) => Colour::White,
            _ => {
                let cause = "is not a colour: use 0 for Black and 1 for White";
                return Err(error(format!("{} {cause}", quoted(colour))));
            }
        };
        self.stones.push(Stone { x, y, colour });
        self.offsets.push(offset);
        Ok(())
    }
}

fn coordinate(name: &str, field: &str) -> std::result::Result<i32, String> {
    number::integer(field)
        .map_err(|fault| format!("{fault}: {name} must be from {} to {}", i32::MIN, i32::MAX))
}
