//! Proof and disproof numbers.

/// Estimates of the work that it takes to settle a position, as its player to move sees them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Numbers {
    /// To show that the player gets its way: the attacker wins, or the defender holds.
    pub success: u32,
    pub failure: u32,
}

/// The number of what cannot be shown. Sums stop short of it, so only a proof leads here.
pub(super) const NEVER: u32 = u32::MAX;

impl Numbers {
    pub const SUCCEEDS: Self = Self { success: 0, failure: NEVER };
    /// As thresholds, these are met only by a settled position.
    pub const UNBOUNDED: Self = Self { success: NEVER, failure: NEVER };

    pub fn is_below(self, thresholds: Self) -> bool {
        self.success < thresholds.success && self.failure < thresholds.failure
    }
}

/// A position's numbers, and the move to look into next.
pub(super) struct Choice {
    pub numbers: Numbers,
    pub index: usize,
    best: Numbers,
    /// The `failure` of the second best move.
    runner_up: u32,
}

impl Choice {
    /// From the numbers of the positions after each move.
    pub fn among(children: impl Iterator<Item = Numbers>) -> Self {
        let (mut index, mut best, mut runner_up, mut sum) = (0, Numbers::SUCCEEDS, NEVER, 0_u32);
        for (at, child) in children.enumerate() {
            sum = sum.saturating_add(child.success);
            if child.failure < best.failure {
                (index, runner_up, best) = (at, best.failure, child);
            } else {
                runner_up = runner_up.min(child.failure);
            }
        }
        let failure = if best.failure == 0 { NEVER } else { sum.min(NEVER - 1) };
        Self { numbers: Numbers { success: best.failure, failure }, index, best, runner_up }
    }

    /// How far the chosen move may be searched before this position meets its `thresholds`, or
    /// another move is clearly better. The slack saves going back and forth between two moves.
    pub fn thresholds(&self, thresholds: Numbers) -> Numbers {
        let slack = self.runner_up / 4 + 1;
        Numbers {
            success: (thresholds.failure - self.numbers.failure).saturating_add(self.best.success),
            failure: thresholds.success.min(self.runner_up.saturating_add(slack)),
        }
    }
}
