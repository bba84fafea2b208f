//! Colours that colour-blind readers can tell apart.

use super::canvas::{PAPER, Rgb};

/// Black for a loss, then the colours of Okabe and Ito.
const DISTINCT: [Rgb; 8] = [
    [0, 0, 0],
    [86, 180, 233],
    [230, 159, 0],
    [240, 228, 66],
    [213, 94, 0],
    [0, 114, 178],
    [0, 158, 115],
    [204, 121, 167],
];
pub const LOSS: Rgb = DISTINCT[0];
pub const DRAW: Rgb = DISTINCT[2];
pub const EXCLUDED: Rgb = PAPER;

pub struct Palette {
    pub largest: u64,
    pub is_outcomes: bool,
}

impl Palette {
    pub fn new(largest: u64, is_outcomes: bool) -> Self {
        Self { largest, is_outcomes }
    }

    /// Whether the values are too many for a colour each.
    pub fn is_ramp(&self) -> bool {
        self.largest >= DISTINCT.len() as u64
    }

    pub fn colour(&self, value: Option<u64>) -> Rgb {
        match value {
            None => EXCLUDED,
            Some(0) => LOSS,
            // Viridis from its light end, since small values lie beside the black of the losses.
            Some(value) if self.is_ramp() => {
                let share = (value - 1) as f64 / (self.largest - 1) as f64;
                colorous::VIRIDIS.eval_continuous(1.0 - 0.8 * share).as_array()
            }
            Some(value) => DISTINCT[value as usize],
        }
    }

    pub fn label(&self, value: u64) -> String {
        match value {
            0 => "0 loses".to_owned(),
            1 if self.is_outcomes => "1 wins".to_owned(),
            _ if self.is_outcomes => "2 draws".to_owned(),
            _ => value.to_string(),
        }
    }
}
