//! Claims and formulas.

use std::ops::RangeInclusive;

use super::finding::refusal;
use super::tables::meaning;
use super::{Finding, Solver, Status};
use crate::base::{Error, ErrorKind, Result};
use crate::formula::{Explanation, Family, Judgement};
use crate::moves::Subject;
use crate::table::Maker;

/// A formula in [rule text](crate::Game::rules), over the first rule's names and the parameters, and
/// what it is said to give. The heap of a code such as `0.77` is `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Claim<'a> {
    /// The player to move loses just where this is not 0.
    Lose(&'a str),
    /// This is the Grundy value.
    Value(&'a str),
}

impl Solver<'_> {
    /// Lets a parameter of the rules stay a name in formulas. The game is solved for each of its
    /// `values`, in place of the one that it was made with; and with several parameters, for each
    /// combination. Tables, patterns and answers about positions stay those of the game as it was made.
    ///
    /// ```
    /// use pregame_generator::{Game, Parameters, Solver};
    ///
    /// let game = Game::rules("n -> n-k for k in 1..=K", &Parameters::new().integer("K", 1))?;
    /// let found = Solver::new(&game).free("K", 1..=30).outcomes(true).explain()?;
    /// assert_eq!(found.formula(), Some("n % (K + 1) == 0"));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    #[must_use]
    pub fn free(mut self, name: &str, values: RangeInclusive<i64>) -> Self {
        self.scope.free.push((name.to_owned(), values));
        self
    }

    /// A formula need hold only where `condition` is not 0. It takes the place of any earlier
    /// condition, and changes nothing but questions about formulas.
    #[must_use]
    pub fn only_if(mut self, condition: &str) -> Self {
        self.scope.condition = Some(condition.to_owned());
        self
    }

    /// Proves a claim or finds a counterexample, however far out that lies. Where it can do neither,
    /// it tries the claim on as much as it can solve.
    ///
    /// # Errors
    ///
    /// If the formula is malformed, has an unknown name, or has no value at a position that was
    /// solved; if it is a value and the game has none; and otherwise as for [`table`](Self::table).
    ///
    /// ```
    /// use pregame_generator::{Claim, Game, Solver, Status};
    ///
    /// let game: Game = "n -> n-1; n -> n-2 if n > 1e15".parse()?;
    /// let found = Solver::new(&game).check(Claim::Lose("n % 2 == 0"))?;
    /// assert_eq!(found.status(), Status::Refuted);
    /// assert_eq!(found.counterexample(), Some(&[1_000_000_000_000_002][..]));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn check(&self, claim: Claim<'_>) -> Result<Finding> {
        let (subject, text) = self.read(claim)?;
        self.ask(subject, |question| {
            let mut family = Family::new(*question, &self.scope)?;
            let judgement = family.judge(text, &mut self.meter())?;
            self.finding(&family, &format!("check(Claim::{claim:?})"), Ok((text, &judgement)))
        })
    }

    /// Looks for a formula that a person would write, and checks it. It is that of the value; or,
    /// with [`outcomes`](Self::outcomes) or in a game with no values, that of the losses.
    ///
    /// # Errors
    ///
    /// If the game has a cycle, a rule has no value, or a limit is met before anything is solved.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver, Status};
    ///
    /// let found = Solver::new(&Game::subtraction([1, 3, 4])?).outcomes(true).explain()?;
    /// assert_eq!((found.status(), found.formula()), (Status::Proved, Some("n % 7 in {0, 2}")));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn explain(&self) -> Result<Finding> {
        let call = if self.asks_outcomes { "outcomes(true).explain()" } else { "explain()" };
        self.ask(self.subject(), |question| {
            let mut family = Family::new(*question, &self.scope)?;
            match family.explain(&mut self.meter())? {
                Explanation::Found(text, judgement) => {
                    self.finding(&family, call, Ok((&text, &judgement)))
                }
                Explanation::None(doubted) => self.finding(&family, call, Err(doubted.as_deref())),
            }
        })
    }

    pub(super) fn read<'t>(&self, claim: Claim<'t>) -> Result<(Subject, &'t str)> {
        match claim {
            Claim::Lose(text) => Ok((Subject::Outcomes, text)),
            Claim::Value(text) if self.game.has_values() => Ok((Subject::Values, text)),
            Claim::Value(_) => Err(Error::argument(
                "misère play and games with draws have no Grundy values: claim where the player to move loses",
            )),
        }
    }

    /// `judged` is a formula and what became of it; or else any that fits too little to be believed.
    fn finding(
        &self,
        family: &Family,
        call: &str,
        judged: std::result::Result<(&str, &Judgement), Option<&str>>,
    ) -> Result<Finding> {
        let words = match judged {
            Ok((text, judgement)) => family.in_words(text, judgement),
            Err(doubted) => family.without_a_formula(doubted),
        };
        let (mut searched, mut counterexample, mut parameters) = (None, None, Vec::new());
        let status = match judged.map(|it| it.1) {
            Ok(Judgement::Proved(_)) => Status::Proved,
            Ok(Judgement::Observed { searched: size, .. }) => {
                searched = Some(*size);
                Status::Observed
            }
            Ok(Judgement::Refuted { values, refutation, .. }) => {
                counterexample =
                    Some(refutation.position.iter().map(|it| it.unsigned_abs()).collect());
                parameters = family.named(values);
                Status::Refuted
            }
            Ok(Judgement::Nothing) | Err(_) => Status::Unknown,
        };
        let is_trusted =
            status == Status::Proved || status == Status::Observed && self.trusts_observed;
        let function = match judged.ok().filter(|_| is_trusted) {
            Some(_) if family.has_draws() => Err(Error::new(
                ErrorKind::Unproved,
                "the formula gives the losses, and cannot tell a win from a draw",
            )),
            Some((text, _)) => Ok(family.function(text)?),
            None => Err(refusal(status, &words)),
        };
        let free =
            self.scope.free.iter().map(|(name, range)| format!(".free({name:?}, {range:?})"));
        let settings = String::from_iter(
            free.chain(self.scope.condition.iter().map(|it| format!(".only_if({it:?})"))),
        );
        Ok(Finding {
            status,
            words,
            formula: judged.ok().map(|it| it.0.to_owned()),
            searched,
            counterexample,
            parameters,
            fails_for: family
                .fails_beyond
                .as_ref()
                .filter(|_| judged.is_ok())
                .map_or(Vec::new(), |it| family.named(it)),
            function,
            meaning: meaning(family.question.subject, false),
            rules: family.rules(),
            maker: Maker::Call(format!("Solver::new(&game){settings}.{call}")),
        })
    }
}
