//! Pixels, shapes and text.

use std::convert::Infallible;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_10X20;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Line, PrimitiveStyle, Rectangle};
use embedded_graphics::text::{Alignment, Baseline, Text, TextStyleBuilder};

pub type Rgb = [u8; 3];
pub const INK: Rgb = [0, 0, 0];
pub const PAPER: Rgb = [255, 255, 255];
pub const LETTER_WIDTH: i32 = FONT_10X20.character_size.width as i32;

pub struct Canvas {
    width: i32,
    height: i32,
    pixels: Vec<Rgb>,
}

fn rgb([red, green, blue]: Rgb) -> Rgb888 {
    Rgb888::new(red, green, blue)
}

impl Canvas {
    pub fn new([width, height]: [i32; 2]) -> Self {
        Self { width, height, pixels: vec![PAPER; (width * height) as usize] }
    }

    pub fn fill(&mut self, top_left: [i32; 2], size: [i32; 2], colour: Rgb) {
        let area = Rectangle::new(top_left.into(), size.map(i32::unsigned_abs).into());
        let Ok(()) = self.fill_solid(&area, rgb(colour));
    }

    pub fn line(&mut self, from: [i32; 2], to: [i32; 2], width: u32, colour: Rgb) {
        let style = PrimitiveStyle::with_stroke(rgb(colour), width);
        let Ok(()) = Line::new(from.into(), to.into()).into_styled(style).draw(self);
    }

    /// `at` is level with the middle of the letters.
    pub fn text(&mut self, text: &str, at: [i32; 2], alignment: Alignment) {
        let layout =
            TextStyleBuilder::new().alignment(alignment).baseline(Baseline::Middle).build();
        let letters = MonoTextStyle::new(&FONT_10X20, rgb(INK));
        let Ok(_) = Text::with_text_style(text, at.into(), letters, layout).draw(self);
    }

    pub fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        Size::new(self.width as u32, self.height as u32)
    }
}

impl DrawTarget for Canvas {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(Point { x, y }, colour) in pixels {
            if (0..self.width).contains(&x) && (0..self.height).contains(&y) {
                self.pixels[(y * self.width + x) as usize] = [colour.r(), colour.g(), colour.b()];
            }
        }
        Ok(())
    }
}
