//! The built-in games, and the spellings of a game that `parse` accepts.

use std::str::FromStr;

use super::Parameters;
use super::lexer::has_arrow;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::space::join;

const BUILT_IN: [(&str, &str); 11] = [
    (
        "hyper-knights",
        "(x, y) -> (x+a, y+b) for (a, b) in {(1,-2), (-1,-3), (-1,-2), (-2,-1), (-3,-1), (-2,1)}",
    ),
    ("nim", "n -> m for m in 0..n"),
    ("laskers-nim", "n -> m for m in 0..n; n -> a, n-a for a in 1..n"),
    ("kayles", "0.77"),
    ("dawsons-chess", "0.137"),
    ("dawsons-kayles", "0.07"),
    ("officers", "0.6"),
    ("treblecross", "0.007"),
    ("grundy", "n -> a, n-a for a in 1..=(n-1)/2"),
    ("subtract-a-square", "n -> n-k*k for k in 1..=isqrt(n)"),
    (
        "wythoff",
        "(x, y) -> (x-k, y) for k in 1..=x; (x, y) -> (x, y-k) for k in 1..=y; \
         (x, y) -> (x-k, y-k) for k in 1..=min(x, y)",
    ),
];

impl Game {
    /// The name and the rules of each built-in game. Either can be parsed.
    ///
    /// ```
    /// use pregame_generator::Game;
    ///
    /// assert!(Game::built_in().any(|game| game == ("kayles", "0.77")));
    /// ```
    pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
        BUILT_IN.into_iter()
    }
}

/// Reads rule text (anything with `->`), an octal or hexadecimal code (digits with a dot) or a
/// built-in name.
///
/// ```
/// use pregame_generator::Game;
///
/// for spelling in ["n -> n-s for s in {1, 3, 4}", "0.77", "0.3F", "nim"] {
///     assert_eq!(spelling.parse::<Game>()?.dimensions(), 1);
/// }
/// # Ok::<(), pregame_generator::Error>(())
/// ```
impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if has_arrow(text) {
            return Self::rules(text, &Parameters::new());
        }
        if text.contains('.') && text.trim().chars().all(|it| it.is_ascii_hexdigit() || it == '.') {
            let is_octal = text.trim().chars().all(|it| it.is_digit(8) || it == '.');
            return if is_octal { Self::octal(text) } else { Self::hexadecimal(text) };
        }
        let Some((_, rules)) = Self::built_in().find(|(name, _)| *name == text.trim()) else {
            let shown: String = text.chars().take(40).collect();
            let names = join(Self::built_in().map(|(name, _)| name), ", ");
            return Err(Error::argument(format!(
                "no game is called {shown:?}: give rules like 'n -> n-1', an octal code like 0.77, \
                 or one of {names}"
            )));
        };
        rules.parse()
    }
}
