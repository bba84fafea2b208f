//! Games that are made with their shape: octal codes, subtraction sets and leaps.

use std::sync::Arc;

use super::Game;
use crate::base::{Error, ErrorKind, Result, join, spell};
use crate::moves::{Heaps, Leaps, MOST_PARTS, Shape, Take};

const MOST_DIGITS: usize = 1000;

/// A kind of code, and how messages speak of it.
pub(super) struct Notation {
    pub name: &'static str,
    pub radix: u32,
    pub like: &'static str,
    /// The digits that may stand before the dot.
    pub wholes: &'static str,
    pub last_digit: char,
}

const OCTAL: Notation = Notation {
    name: "octal",
    radix: 8,
    like: "an octal code like 0.77",
    wholes: "0 or 4",
    last_digit: '7',
};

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
        Self::coded(code, &OCTAL)
    }

    pub(super) fn coded(code: &str, notation: &Notation) -> Result<Self> {
        let (code, Notation { name, radix, like, wholes, last_digit }) = (code.trim(), notation);
        if code.len() > MOST_DIGITS + 2 {
            let message = format!("the {name} code is past the limit of {MOST_DIGITS} digits");
            return Err(Error::new(ErrorKind::FixedLimit, message));
        }
        let fault =
            |cause: &str| Error::new(ErrorKind::Syntax, format!("{code:?} is not {like}: {cause}"));
        let (whole, places) = code.split_once('.').ok_or_else(|| fault("it has no dot"))?;
        let first = whole.parse().unwrap_or('0');
        // A move that takes nothing must leave more than one heap.
        if whole.len() > 1 || first.to_digit(*radix).is_none_or(|digit| digit % 4 != 0) {
            return Err(fault(&format!("only {wholes} may stand before the dot")));
        }
        if code == "." {
            return Err(fault("it has no digit"));
        }
        let mut takes = Vec::new();
        for (amount, digit) in (0..).zip([first].into_iter().chain(places.chars())) {
            let digit = (digit.to_digit(*radix))
                .ok_or_else(|| fault(&format!("its digits run from 0 to {last_digit}")))?;
            let allowed = (0..=MOST_PARTS).filter(|parts| digit >> parts & 1 == 1);
            takes.extend(allowed.map(|parts| Take::new([amount; 2], parts, parts)));
        }
        Ok(Self::on_heaps(&format!("the {name} game {code}"), takes))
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
        let takes = amounts.iter().flat_map(|&it| [0, 1].map(|parts| Take::new([it; 2], parts, 1)));
        let rules = format!("n -> n-s for s in {{{}}}", join(&amounts, ", "));
        Ok(Self::on_heaps(&rules, takes.collect()))
    }

    fn on_heaps(description: &str, takes: Vec<Take>) -> Self {
        let heaps = Heaps { least: 0, takes, jumps: Vec::new(), is_cut_off: false };
        Self::assemble(description, 1, Arc::new(heaps.clone()), Shape::Heaps(heaps))
    }

    /// A piece at `(x, y)` that may leap by any of the `(dx, dy)`, as long as both coordinates stay
    /// at or above 0.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let king = Game::leaps([(-1, 0), (0, -1), (-1, -1)]);
    /// assert_eq!(Solver::new(&king).table([8, 8])?.get([4, 6]), Some(0));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn leaps(leaps: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let leaps: Vec<[i64; 2]> = leaps.into_iter().map(Into::into).collect();
        let listed = join(leaps.iter().map(|leap| spell(leap)), ", ");
        let rules = format!("(x, y) -> (x+a, y+b) for (a, b) in {{{listed}}}");
        let corner = [0, 0];
        let leaps = Leaps { corner, leaps };
        Self::assemble(&rules, 2, Arc::new(leaps.clone()), Shape::Leaps(leaps))
    }
}
