//! Octal codes and subtraction sets.

use std::sync::Arc;

use super::heaps::{HeapMove, Heaps, Split};
use super::{Game, Shape};
use crate::error::{Error, ErrorKind, Result};
use crate::space::join;

const MOST_DIGITS: usize = 1000;

impl Game {
    /// An octal game, such as `0.77` (Kayles), `.07` or `4.7`.
    ///
    /// The digit at place k covers taking k tokens. Its bits allow the move to leave no heap (1),
    /// one heap (2) or two (4). A 4 before the dot allows a split that takes nothing.
    ///
    /// # Errors
    ///
    /// If `code` is not such a code, or has more than 1,000 digits.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let kayles = Game::octal("0.77")?;
    /// assert_eq!(Solver::new(&kayles).table([12])?.get([11]), Some(6));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn octal(code: &str) -> Result<Self> {
        let code = code.trim();
        if code.len() > MOST_DIGITS + 2 {
            let message = format!("the octal code is past the limit of {MOST_DIGITS} digits");
            return Err(Error::new(ErrorKind::FixedLimit, message));
        }
        let fault = |cause: &str| {
            let message = format!("{code:?} is not an octal code like 0.77: {cause}");
            Error::new(ErrorKind::Syntax, message)
        };
        let (whole, places) = code.split_once('.').ok_or_else(|| fault("it has no dot"))?;
        if !matches!(whole, "" | "0" | "4") {
            return Err(fault("only 0 or 4 may stand before the dot"));
        }
        if code == "." {
            return Err(fault("it has no digit"));
        }
        let mut moves = Vec::new();
        let first = if whole == "4" { '4' } else { '0' };
        for (take, digit) in (0..).zip([first].into_iter().chain(places.chars())) {
            let digit = digit.to_digit(8).ok_or_else(|| fault("its digits run from 0 to 7"))?;
            let split = Split {
                take,
                may_be_empty: [false; 2],
                may_be_smaller: [true; 2],
                may_be_equal: true,
            };
            moves.extend((digit & 1 != 0).then_some(HeapMove::Clear { take, zeros: 0 }));
            moves.extend((digit & 2 != 0).then_some(HeapMove::Shrink { take }));
            moves.extend((digit & 4 != 0).then_some(HeapMove::Split(split)));
        }
        Ok(Self::on_heaps(&format!("the octal game {code}"), moves))
    }

    /// A heap from which any of the `amounts` may be taken.
    ///
    /// # Errors
    ///
    /// If an amount is 0, since the game would never end.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let game = Game::subtraction([1, 3, 4])?;
    /// assert_eq!(Solver::new(&game).table([10])?.get([7]), Some(0));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn subtraction(amounts: impl IntoIterator<Item = u64>) -> Result<Self> {
        let amounts: Vec<u64> = amounts.into_iter().collect();
        if amounts.contains(&0) {
            let message = "taking 0 leads from a heap back to itself: remove it from the set";
            return Err(Error::new(ErrorKind::Cycle, message));
        }
        let moves = amounts
            .iter()
            .flat_map(|&take| [HeapMove::Clear { take, zeros: 1 }, HeapMove::Shrink { take }]);
        let rules = format!("n -> n-s for s in {{{}}}", join(&amounts, ", "));
        Ok(Self::on_heaps(&rules, moves.collect()))
    }

    fn on_heaps(description: &str, moves: Vec<HeapMove>) -> Self {
        let heaps = Heaps { least: 0, moves };
        Self::assemble(description, 1, Arc::new(heaps.clone()), Shape::Heaps(heaps))
    }
}
