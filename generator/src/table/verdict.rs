//! Who wins, and how soon.

use super::summary::with_digest;
use crate::base::Outcome;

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
    pub fn entry(self) -> u32 {
        self.0.wrapping_add(1)
    }
}

/// The summary of some `verdicts`. The numbers of their `positions` go into its digest.
pub(crate) fn summary(positions: &[u64], verdicts: &[Verdict]) -> String {
    let with = |outcome| verdicts.iter().filter(move |it| it.outcome() == outcome);
    let decided = |name: &str, outcome| {
        let longest = with(outcome).filter_map(|it| it.distance()).max();
        let longest = longest.map(|longest| format!(", the longest in {longest}"));
        format!("{name}: {}{}", with(outcome).count(), longest.unwrap_or_default())
    };
    let lines = [
        format!("positions: {}", verdicts.len()),
        decided("wins", Outcome::Win),
        decided("losses", Outcome::Lose),
        format!("draws: {}", with(Outcome::Draw).count()),
    ];
    let verdicts = verdicts.iter().map(|it| it.0.into());
    with_digest(&lines, &mut positions.iter().copied().chain(verdicts))
}
