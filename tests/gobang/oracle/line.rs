//! The shapes of a line, from their definitions. The stone is the middle one of eleven cells.

use std::collections::HashMap;

use pregame::gobang::{Cell, Shape};

pub type Line = [Cell; 11];

const FOURS: [Shape; 3] = [Shape::Four, Shape::DoubleFour, Shape::OpenFour];

pub struct LineOracle {
    exactly_five: bool,
    shapes: HashMap<Line, Shape>,
}

fn with(mut line: Line, offset: i32, cell: Cell) -> Line {
    line[(5 + offset) as usize] = cell;
    line
}

fn empty_offsets(line: Line) -> impl Iterator<Item = i32> {
    (-5..=5).filter(move |offset| line[(5 + offset) as usize] == Cell::Empty)
}

/// Where each stretch of `len` own stones through the middle starts.
fn stretches(line: Line, len: usize) -> impl Iterator<Item = usize> {
    (6 - len..=5).filter(move |&start| line[start..start + len].iter().all(|&it| it == Cell::Own))
}

impl LineOracle {
    pub fn new(exactly_five: bool) -> Self {
        Self { exactly_five, shapes: HashMap::new() }
    }

    pub fn shape(&mut self, line: Line) -> Shape {
        let shape = self.shapes.get(&line).copied().unwrap_or_else(|| self.define(line));
        self.shapes.insert(line, shape);
        shape
    }

    fn define(&mut self, line: Line) -> Shape {
        if self.exactly_five && stretches(line, 6).next().is_some() {
            return Shape::Overline;
        }
        if stretches(line, 5).next().is_some() {
            return Shape::Five;
        }
        let fives = self.making(line, &[Shape::Five]);
        let ends = |start: usize| [start as i32 - 6, start as i32 - 1];
        match fives.len() {
            2 if stretches(line, 4).any(|start| fives == ends(start)) => Shape::OpenFour,
            2.. => Shape::DoubleFour,
            1 => Shape::Four,
            0 => [Shape::OpenThree, Shape::ClosedThree, Shape::OpenTwo, Shape::ClosedTwo]
                .into_iter()
                .find(|&shape| !self.completions(line, shape).is_empty())
                .unwrap_or(Shape::Nothing),
        }
    }

    fn making(&mut self, line: Line, shapes: &[Shape]) -> Vec<i32> {
        empty_offsets(line)
            .filter(|&at| shapes.contains(&self.shape(with(line, at, Cell::Own))))
            .collect()
    }

    pub fn completions(&mut self, line: Line, shape: Shape) -> Vec<i32> {
        match shape {
            Shape::Four | Shape::DoubleFour | Shape::OpenFour => self.making(line, &[Shape::Five]),
            Shape::OpenThree => self.making(line, &[Shape::OpenFour]),
            Shape::ClosedThree => self.making(line, &FOURS),
            Shape::OpenTwo => self.making(line, &[Shape::OpenThree]),
            Shape::ClosedTwo => self.making(line, &[Shape::ClosedThree]),
            _ => Vec::new(),
        }
    }

    pub fn stops(&mut self, line: Line, shape: Shape) -> Vec<i32> {
        let can_grow = !self.completions(line, shape).is_empty();
        let stops = |&at: &i32| {
            can_grow && self.completions(with(line, at, Cell::Blocked), shape).is_empty()
        };
        empty_offsets(line).filter(stops).collect()
    }

    pub fn fours(&mut self, line: Line, shape: Shape) -> Vec<i32> {
        match shape {
            Shape::OpenThree | Shape::ClosedThree => self.making(line, &FOURS),
            _ => Vec::new(),
        }
    }
}
