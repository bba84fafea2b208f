//! Games that are typed: rule text, a code, or a built-in name.

use std::any::Any;
use std::str::FromStr;
use std::sync::Arc;

use super::Game;
use super::shaped::Notation;
use crate::base::{Error, ErrorKind, Meter, Result, join};
use crate::moves::{Lister, Moves, Shape, Splitting, Take};
use crate::rules::analysis::relation::Relation;
use crate::rules::analysis::{groups, shapes};
use crate::rules::eval::Program;
use crate::rules::syntax::{self, Parameters, has_arrow};
use crate::rules::{Binary, Expr, Rules, Source};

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

const HEXADECIMAL: Notation = Notation {
    name: "hexadecimal",
    radix: 16,
    like: "a hexadecimal code like 0.3F",
    wholes: "0, 4, 8 or C",
    last_digit: 'F',
};

/// Rule text that can be run, and its relation if it has one.
struct Typed {
    program: Program,
    relation: Option<Relation>,
    parameters: Parameters,
}

impl Moves for Typed {
    fn contains(&self, position: &[u64], meter: &mut Meter) -> Result<bool> {
        self.program.contains(position, meter)
    }

    fn splitting(&self) -> Splitting {
        self.program.splitting()
    }

    fn lister(&self) -> Lister<'_> {
        self.program.lister()
    }

    fn largest_constant(&self) -> u64 {
        self.program.largest_constant()
    }
}

/// Some coordinates, and the game under normal play that the rules make of them alone.
pub(crate) struct Group {
    pub axes: Vec<usize>,
    pub game: Game,
}

impl Game {
    /// A game from rule text, which `docs/rules.md` in the repository describes.
    ///
    /// # Errors
    ///
    /// If the text is malformed, longer than 1 MiB or nested more than 100 deep, or if a parameter
    /// is missing, unused or of the wrong type. The message points into the text.
    ///
    /// ```
    /// use pregame_generator::{Game, Parameters, Solver};
    ///
    /// let parameters = Parameters::new().integer("k", 3);
    /// let game = Game::rules("n -> n-s for s in {1, 2, k}", &parameters)?;
    /// assert_eq!(Solver::new(&game).table([10])?.get([7]), Some(3));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn rules(text: &str, parameters: &Parameters) -> Result<Self> {
        let rules = syntax::parse(text, parameters)?;
        let mut description = text.trim().to_owned();
        for (name, value) in parameters.iter() {
            description += &format!("\n# with {name} = {value}");
        }
        Ok(Self::of_program(&description, Program { text: text.to_owned(), rules }, parameters))
    }

    /// A hexadecimal game, such as `0.3F`. It is as an [octal](Self::octal) one, but that a digit's
    /// 8 allows the move to leave three heaps.
    ///
    /// # Errors
    ///
    /// If `code` is not such a code, or has more than 1,000 digits.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let game = Game::hexadecimal("0.8")?;
    /// assert_eq!(Solver::new(&game).value([[3_000_000_001]])?.value, 1_000_000_000);
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn hexadecimal(code: &str) -> Result<Self> {
        Self::coded(code, &HEXADECIMAL)
    }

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

    fn of_program(description: &str, program: Program, parameters: &Parameters) -> Self {
        let Rules { dimensions, convention, .. } = program.rules;
        let relation = Relation::of(&program.rules);
        let shape = relation.as_ref().and_then(shapes::read).unwrap_or(Shape::Unknown);
        // A group of coordinates that no rule moves has no rule to name them.
        let names = program.rules.rules.first().map(|rule| {
            Vec::from_iter(rule.names.iter().map(|&it| Source(&program.text).text(it).to_owned()))
        });
        let typed = Typed { program, relation, parameters: parameters.clone() };
        let game = Self::assemble(description, dimensions, Arc::new(typed), shape);
        Self { convention, coordinates: names.unwrap_or(game.coordinates), ..game }
    }

    fn typed(&self) -> Option<&Typed> {
        (&*self.moves as &dyn Any).downcast_ref()
    }

    pub(crate) fn program(&self) -> Option<&Program> {
        Some(&self.typed()?.program)
    }

    pub(crate) fn parameters(&self) -> Parameters {
        self.typed().map_or_else(Parameters::new, |typed| typed.parameters.clone())
    }

    /// The same rules and convention, with other `parameters`.
    pub(crate) fn with_parameters(&self, parameters: &Parameters) -> Result<Self> {
        let Some(program) = self.program() else {
            return Err(Error::new(ErrorKind::Parameter, "only rule text has parameters"));
        };
        Ok(Self { convention: self.convention, ..Self::rules(&program.text, parameters)? })
    }

    /// The same game as rule text, unless it is a closure or a `Ruleset`.
    pub(crate) fn as_rule_text(&self) -> Option<Result<Self>> {
        let rule = |take: &Take| match (take.parts, take.amounts[0]) {
            (0, amount) => format!("n -> [] if n == {amount}"),
            (1, amount) => format!("n -> n-{amount} if n > {amount}"),
            (2, amount) => format!("n -> a, n-{amount}-a for a in 1..n-{amount}"),
            (_, amount) => {
                format!("n -> a, b, n-{amount}-a-b for a in 1..n for b in 1..n-{amount}-a")
            }
        };
        let text = match &self.shape {
            _ if self.typed().is_some() => return Some(Ok(self.clone())),
            Shape::Heaps(heaps) => {
                join(heaps.takes.iter().map(rule).chain(["n -> [] if 0".to_owned()]), "\n")
            }
            Shape::Leaps(_) => self.description.clone(),
            Shape::Unknown => return None,
        };
        Some(text.parse().map(|game| Self { convention: self.convention, ..game }))
    }

    /// The conditions of its `where` statements, as one.
    pub(crate) fn domain(&self) -> Expr {
        let wheres = self.program().into_iter().flat_map(|it| it.rules.wheres.iter().cloned());
        wheres.fold(1.into(), |all, condition| all.then(Binary::And, condition))
    }

    pub(crate) fn relation(&self) -> Option<&Relation> {
        self.typed()?.relation.as_ref()
    }

    /// The smaller games that this one is the sum of, if its rules keep some coordinates apart.
    pub(crate) fn groups(&self) -> Option<Vec<Group>> {
        let Program { text, rules } = self.program()?;
        let group = |(axes, rules)| Group {
            axes,
            game: Self::of_program("", Program { text: text.clone(), rules }, &Parameters::new()),
        };
        Some(groups::of(rules)?.into_iter().map(group).collect())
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
