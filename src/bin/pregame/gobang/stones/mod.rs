//! Reads boards with no edge, as lists of stones.

mod arrays;
mod rows;

use std::num::IntErrorKind;

use pregame::gobang::{Colour, Stone};

use crate::failure::{Failure, Result};
use crate::input::{Text, located, quoted};

const MOST_STONES: usize = 1_000_000;
const MOST_BOARDS: usize = 1_000_000;

/// One board, and where in the input each stone stands.
#[derive(Debug, Default)]
pub struct Stones {
    pub stones: Vec<Stone>,
    pub offsets: Vec<usize>,
}

pub fn each_board(input: &Text, mut visit: impl FnMut(&Stones) -> Result<()>) -> Result<()> {
    match input.text.lines().filter(|line| !rows::is_comment(line)).any(|line| line.contains('[')) {
        true => arrays::each_board(input, visit),
        false => visit(&rows::board(input)?),
    }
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
        let colour = match whole(colour) {
            "0" => Colour::Black,
            "1" => Colour::White,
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

/// Data frames write `7.0`. More zeros than one could be a thousand.
fn whole(field: &str) -> &str {
    field.strip_suffix(".0").unwrap_or(field)
}

fn coordinate(name: &str, field: &str) -> std::result::Result<i32, String> {
    whole(field).parse().map_err(|error: std::num::ParseIntError| {
        let fault = match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => "does not fit 32 bits",
            _ => "is not a whole number in plain digits",
        };
        format!("{} {fault}: {name} must be from {} to {}", quoted(field), i32::MIN, i32::MAX)
    })
}
