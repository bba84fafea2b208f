//! The picture for one coordinate.

use pregame_generator::Table;

use super::canvas::{Canvas, Rgb};
use super::chart::{Axis, Chart};
use super::palette::{DRAW, LOSS, Palette};
use crate::games::question::Question;

const WIN: Rgb = [0, 114, 178];

pub fn draw(table: &Table, heaps: u64, palette: &Palette, question: &Question<'_>) -> Canvas {
    let across = Axis { name: question.names()[0], count: heaps, pixels: 1000 };
    let (name, pixels) = if palette.is_outcomes { ("outcome", 200) } else { ("value", 500) };
    let up = Axis { name, count: palette.largest + 1, pixels };
    let mut chart = Chart::new(question.title(), [across, up], "first player");
    let side = match heaps {
        ..=150 => 7,
        151..=2000 => 3,
        _ => 2,
    };
    let colour_of = |value| match value {
        0 => LOSS,
        2 if palette.is_outcomes => DRAW,
        _ => WIN,
    };
    // Losses come last, so that a crowd of small values does not cover them.
    for is_loss in [false, true] {
        for heap in 0..heaps {
            if let Some(value) = table.get([heap]).filter(|&value| (value == 0) == is_loss) {
                chart.dot([across.middle(heap), up.middle(value)], side, colour_of(value));
            }
        }
    }
    chart.explain(WIN, "wins");
    chart.explain(LOSS, "loses");
    if palette.is_outcomes && palette.largest == 2 {
        chart.explain(DRAW, "draws");
    }
    chart.canvas
}
