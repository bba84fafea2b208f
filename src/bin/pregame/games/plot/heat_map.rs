//! The picture for two coordinates.

use pregame_generator::{Sector, Table};

use super::canvas::{Canvas, INK, PAPER, Rgb};
use super::chart::{Axis, Chart};
use super::palette::{EXCLUDED, LOSS, Palette};
use crate::games::question::Question;

const LONGEST_SIDE: u64 = 1000;
const SHORTEST_SIDE: u64 = 120;
const LARGEST_CELL: u64 = 40;
/// Losses rarer than one position in this many are drawn large enough to see.
const RARE: u64 = 50;
const RARE_DOT: i32 = 3;

pub fn draw(
    table: &Table,
    sides: [u64; 2],
    palette: &Palette,
    sectors: &[Sector],
    question: &Question<'_>,
) -> Canvas {
    // Cells are whole pixels and square, unless that would leave a sliver.
    let cell = (LONGEST_SIDE / sides[0].max(sides[1])).min(LARGEST_CELL);
    let axis = |name, count: u64| {
        let pixels = (count * cell.max(SHORTEST_SIDE.div_ceil(count))).min(LONGEST_SIDE);
        Axis { name, count, pixels: pixels as i32 }
    };
    let axes @ [across, up] = [0, 1].map(|at| axis(question.names()[at], sides[at]));
    let mut chart =
        Chart::new(question.title(), axes, if palette.is_outcomes { "outcome" } else { "value" });

    let counts = table.histogram().unwrap_or_default();
    let positions: u64 = counts.iter().sum();
    let marks_losses =
        counts.first().is_some_and(|losses| losses * RARE < positions) && cell < RARE_DOT as u64;
    let mut losses = Vec::new();
    for pixel @ [x, y] in (0..across.pixels).flat_map(|x| (0..up.pixels).map(move |y| [x, y])) {
        let cells = across.numbers_at(x).flat_map(|x| up.numbers_at(y).map(move |y| [x, y]));
        let values = cells.map(|cell| table.get(cell));
        if marks_losses && values.clone().any(|value| value == Some(0)) {
            losses.push(pixel);
        }
        chart.dot(pixel, 1, average(values.map(|value| palette.colour(value))));
    }
    losses.into_iter().for_each(|pixel| chart.dot(pixel, RARE_DOT, LOSS));
    for sector in sectors.iter().skip(1) {
        draw_ray(&mut chart, axes, sector.corner, sector.rays[0]);
    }

    let swatches = if palette.is_ramp() { 0..=0 } else { 0..=palette.largest };
    swatches.for_each(|value| chart.explain(palette.colour(Some(value)), &palette.label(value)));
    if palette.is_ramp() {
        chart.explain_ramp(palette.largest, |value| palette.colour(Some(value)));
    }
    if positions < sides[0] * sides[1] {
        chart.explain(EXCLUDED, "excluded");
    }
    chart.canvas
}

fn average(colours: impl Iterator<Item = Rgb>) -> Rgb {
    let (mut sums, mut count) = ([0_u64; 3], 0);
    for colour in colours {
        sums = [0, 1, 2].map(|channel| sums[channel] + u64::from(colour[channel]));
        count += 1;
    }
    sums.map(|sum| (sum / count) as u8)
}

fn draw_ray(chart: &mut Chart, axes: [Axis<'_>; 2], corner: [u64; 2], ray: [u64; 2]) {
    let room =
        |at: usize| Some((axes[at].count - 1).checked_sub(corner[at])? as f64 / ray[at] as f64);
    let Some(steps) = room(0).zip(room(1)).map(|(across, up)| across.min(up)) else {
        return;
    };
    let [from, to] = [0.0, steps].map(|steps| {
        chart.at([0, 1].map(|at| {
            let cells = corner[at] as f64 + steps * ray[at] as f64 + 0.5;
            (cells * f64::from(axes[at].pixels) / axes[at].count as f64) as i32
        }))
    });
    // White between black edges shows on any colour.
    chart.canvas.line(from, to, 5, INK);
    chart.canvas.line(from, to, 3, PAPER);
}
