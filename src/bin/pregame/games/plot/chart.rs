//! The frame of a picture: title, axes and legend.

use std::ops::Range;

use embedded_graphics::text::Alignment;

use super::canvas::{Canvas, INK, LETTER_WIDTH, Rgb};

const TOP: i32 = 76;
const BOTTOM: i32 = 70;
const LEGEND_WIDTH: i32 = 190;
const LEAST_HEIGHT: i32 = 380;
const SWATCH: i32 = 20;

/// The whole numbers below `count`, spread over `pixels`.
#[derive(Clone, Copy)]
pub struct Axis<'a> {
    pub name: &'a str,
    pub count: u64,
    pub pixels: i32,
}

impl Axis<'_> {
    /// The pixel at the middle of a number.
    pub fn middle(self, number: u64) -> i32 {
        ((2 * u128::from(number) + 1) * self.pixels as u128 / (2 * u128::from(self.count))) as i32
    }

    /// The numbers that a pixel shows: at least one.
    pub fn numbers_at(self, pixel: i32) -> Range<u64> {
        let first =
            |pixel: i32| (pixel as u128 * u128::from(self.count) / self.pixels as u128) as u64;
        first(pixel)..first(pixel + 1).max(first(pixel) + 1)
    }

    fn label_width(self) -> i32 {
        (self.count - 1).to_string().len() as i32 * LETTER_WIDTH
    }

    /// Round numbers at least `apart` pixels from each other.
    fn ticks(self, apart: i32) -> impl Iterator<Item = u64> {
        let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let is_wide = |step: &u64| {
            u128::from(*step) * self.pixels as u128 >= apart as u128 * u128::from(self.count)
        };
        (0..self.count).step_by(steps.find(is_wide).unwrap_or(u64::MAX) as usize)
    }
}

pub struct Chart {
    pub canvas: Canvas,
    /// The pixel at the bottom left of the plot.
    origin: [i32; 2],
    /// The top left of the legend's next entry.
    legend: [i32; 2],
}

impl Chart {
    pub fn new(title: &str, [across, up]: [Axis<'_>; 2], legend_title: &str) -> Self {
        let left = 30 + up.label_width();
        let width = left + across.pixels + LEGEND_WIDTH;
        let mut canvas = Canvas::new([width, (TOP + up.pixels + BOTTOM).max(LEAST_HEIGHT)]);
        let (right, bottom) = (left + across.pixels, TOP + up.pixels);
        canvas.text(&shortened(title, (width - 20) / LETTER_WIDTH), [10, 20], Alignment::Left);

        canvas.line([left - 1, TOP], [left - 1, bottom], 1, INK);
        canvas.line([left - 1, bottom], [right - 1, bottom], 1, INK);
        for tick in across.ticks(across.label_width() + 40) {
            let x = left + across.middle(tick);
            canvas.line([x, bottom], [x, bottom + 6], 1, INK);
            canvas.text(&tick.to_string(), [x, bottom + 20], Alignment::Center);
        }
        for tick in up.ticks(40) {
            let y = bottom - 1 - up.middle(tick);
            canvas.line([left - 7, y], [left - 1, y], 1, INK);
            canvas.text(&tick.to_string(), [left - 12, y], Alignment::Right);
        }
        canvas.text(across.name, [(left + right) / 2, bottom + 48], Alignment::Center);
        canvas.text(up.name, [(left - 20).min(10), TOP - 22], Alignment::Left);
        canvas.text(legend_title, [right + 30, TOP + 8], Alignment::Left);
        Self { canvas, origin: [left, bottom - 1], legend: [right + 30, TOP + 30] }
    }

    /// The canvas pixel for one counted from the bottom left of the plot.
    pub fn at(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        [self.origin[0] + x, self.origin[1] - y]
    }

    pub fn dot(&mut self, middle: [i32; 2], side: i32, colour: Rgb) {
        self.canvas.fill(self.at(middle).map(|it| it - side / 2), [side; 2], colour);
    }

    pub fn explain(&mut self, colour: Rgb, label: &str) {
        let [x, y] = self.legend;
        self.canvas.fill([x, y], [SWATCH; 2], INK);
        self.canvas.fill([x + 1, y + 1], [SWATCH - 2; 2], colour);
        self.canvas.text(label, [x + SWATCH + 10, y + SWATCH / 2], Alignment::Left);
        self.legend[1] += SWATCH + 6;
    }

    /// A bar of the colours from 1 down to `largest`.
    pub fn explain_ramp(&mut self, largest: u64, colour: impl Fn(u64) -> Rgb) {
        const HEIGHT: i32 = 180;
        let [x, y] = self.legend;
        for row in 0..=HEIGHT {
            let value = 1 + ((largest - 1) * row as u64 + HEIGHT as u64 / 2) / HEIGHT as u64;
            self.canvas.fill([x, y + row], [SWATCH, 1], colour(value));
            if row % (HEIGHT / 3) == 0 {
                let at = [x + SWATCH + 10, y + row.clamp(8, HEIGHT - 8)];
                self.canvas.text(&value.to_string(), at, Alignment::Left);
            }
        }
        self.legend[1] += HEIGHT + 8;
    }
}

fn shortened(title: &str, letters: i32) -> String {
    let title = title.trim().replace('\n', "; ");
    match title.chars().nth(letters as usize) {
        Some(_) => title.chars().take(letters as usize - 3).chain("...".chars()).collect(),
        None => title,
    }
}
