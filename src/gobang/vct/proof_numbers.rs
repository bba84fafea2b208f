//! Proof and disproof numbers.

/// Estimates of the work that it takes to settle a position, as its player to move sees them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct ProofNumbers {
    /// To show that the player gets its way: the attacker wins, or the defender holds.
    pub proof: u32,
    /// To show that it does not.
    pub disproof: u32,
}

/// The number of what cannot be shown. Sums stop short of it, so only a proof leads here.
pub(super) const NEVER: u32 = u32::MAX;

impl ProofNumbers {
    pub const PROVED: Self = Self { proof: 0, disproof: NEVER };
    /// As thresholds, these are met only by a settled position.
    pub const UNBOUNDED: Self = Self { proof: NEVER, disproof: NEVER };

    pub fn is_below(self, thresholds: Self) -> bool {
        self.proof < thresholds.proof && self.disproof < thresholds.disproof
    }
}

/// A position's numbers, and the move to look into next.
pub(super) struct BestChild {
    pub numbers: ProofNumbers,
    pub index: usize,
    best: ProofNumbers,
    /// The `disproof` of the second best move.
    runner_up: u32,
}

impl BestChild {
    /// From the numbers of the positions after each move.
    pub fn among(children: impl Iterator<Item = ProofNumbers>) -> Self {
        let (mut index, mut best, mut runner_up, mut sum) = (0, ProofNumbers::PROVED, NEVER, 0_u32);
        for (at, child) in children.enumerate() {
            sum = sum.saturating_add(child.proof);
            if child.disproof < best.disproof {
                (index, runner_up, best) = (at, best.disproof, child);
            } else {
                runner_up = runner_up.min(child.disproof);
            }
        }
        let disproof = if best.disproof == 0 { NEVER } else { sum.min(NEVER - 1) };
        Self { numbers: ProofNumbers { proof: best.disproof, disproof }, index, best, runner_up }
    }

    /// How far the chosen move may be searched before this position meets its `thresholds`, or
    /// another move is clearly better. The slack saves going back and forth between two moves.
    pub fn thresholds(&self, thresholds: ProofNumbers) -> ProofNumbers {
        let slack = self.runner_up / 4 + 1;
        ProofNumbers {
            proof: (thresholds.disproof - self.numbers.disproof).saturating_add(self.best.proof),
            disproof: thresholds.proof.min(self.runner_up.saturating_add(slack)),
        }
    }
}
