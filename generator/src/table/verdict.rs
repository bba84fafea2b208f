//! Who wins, and how soon.

use super::summary::with_digest;
use crate::base::Outcome;
use crate::emit::Operator::{Add, Divide, Equal, Remainder, Subtract};
use crate::emit::{Function, Statement, View, apply, select};

/// An outcome with its distance: twice the distance, and one more if the player to move wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Verdict(pub u32);

impl Verdict {
    pub const DRAW: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn new(wins: bool, distance: u32) -> Self {
        Self(distance << 1 | u32::from(wins))
    }

    #[inline]
    pub fn outcome(self) -> Outcome {
        match self {
            Self::DRAW => Outcome::Draw,
            _ if self.0 & 1 == 1 => Outcome::Win,
            _ => Outcome::Lose,
        }
    }

    #[inline]
    pub fn distance(self) -> Option<u32> {
        (self != Self::DRAW).then_some(self.0 >> 1)
    }

    /// The same outcome, at the distance 0.
    pub fn without_distance(self) -> Self {
        if self == Self::DRAW { self } else { Self(self.0 & 1) }
    }

    /// Orders the verdicts that moves lead to, the best for the mover first.
    #[inline]
    pub fn rank(self) -> i64 {
        match self.outcome() {
            Outcome::Lose => i64::MIN + i64::from(self.0),
            Outcome::Draw => 0,
            Outcome::Win => i64::MAX - i64::from(self.0),
        }
    }

    /// What emitted code stores: 0 for a draw, or else twice the distance, plus 1 for a loss or 2
    /// for a win.
    #[inline]
    pub fn entry(self) -> u32 {
        self.0.wrapping_add(1)
    }

    /// Undoes [`entry`](Self::entry).
    #[inline]
    pub fn of_entry(entry: u64) -> Self {
        Self((entry as u32).wrapping_sub(1))
    }
}

/// The summary of some `verdicts`. The numbers of their `positions` go into its digest.
pub(crate) fn summary<'a>(
    positions: &mut dyn Iterator<Item = u64>,
    verdicts: &dyn Fn() -> Box<dyn Iterator<Item = Verdict> + 'a>,
) -> String {
    let mut tallies = [(0_u64, None); 3];
    for verdict in verdicts() {
        let (count, longest) = &mut tallies[verdict.outcome().code() as usize];
        (*count, *longest) = (*count + 1, verdict.distance().max(*longest));
    }
    let line = |name: &str, outcome: Outcome| match tallies[outcome.code() as usize] {
        (count, Some(longest)) => format!("{name}: {count}, the longest in {longest}"),
        (count, None) => format!("{name}: {count}"),
    };
    let lines = [
        format!("positions: {}", tallies.iter().map(|tally| tally.0).sum::<u64>()),
        line("wins", Outcome::Win),
        line("losses", Outcome::Lose),
        line("draws", Outcome::Draw),
    ];
    with_digest(&lines, &mut positions.chain(verdicts().map(|it| it.0.into())))
}

/// The outcome and the distance in emitted code. They undo [`Verdict::entry`].
pub(crate) fn views() -> Vec<View> {
    let is_draw = || apply("entry", Equal, 0);
    let outcome = select(is_draw(), 2, apply("entry", Add, 1).then(Remainder, 2));
    let distance = apply("entry", Subtract, 1).then(Divide, 2);
    let meaning = "The moves left when the winner hurries and the loser delays. A draw has none.";
    vec![
        View {
            suffix: "",
            meaning: None,
            function: Function { body: Vec::new(), result: outcome },
        },
        View {
            suffix: "_distance",
            meaning: Some(meaning),
            function: Function {
                body: vec![Statement::Outside(vec![is_draw()])],
                result: distance,
            },
        },
    ]
}
