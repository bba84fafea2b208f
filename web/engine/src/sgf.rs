//! Writes a game as SGF, which is how the page holds one in its address and saves it.

use std::collections::BTreeMap;

use pregame::gobang::{Board, Colour, Point, Rule};
use pregame::internal::questions::gobang::position::Position;
use pregame::internal::questions::refusal::Result;

use crate::bad;

pub struct Writer {
    text: String,
    size: usize,
    stones: BTreeMap<Point, Colour>,
    /// Whose turn a reader would take it to be, unless it had to count the stones.
    turn: Option<Colour>,
}

impl Writer {
    pub fn new(size: usize, rule: Rule) -> Self {
        let text = format!("(;GM[4]SZ[{size}]RU[{rule}]");
        Self { text, size, stones: BTreeMap::new(), turn: Some(Colour::Black) }
    }

    /// The `game` so far, on a board of `size`, where each point keeps its name.
    pub fn of(game: &Position, size: usize, rule: Rule) -> Result<Self> {
        let mut writer = Self::new(size, rule);
        for (start, moves) in game.record.stretches() {
            writer.set_up(&start)?;
            for (colour, point) in moves {
                writer.play(colour, point)?;
            }
        }
        writer.set_up(&game.board)?;
        writer.give_turn(game.to_move.unwrap_or(Colour::Black));
        Ok(writer)
    }

    /// With no point it is a pass.
    pub fn play(&mut self, colour: Colour, point: Option<Point>) -> Result<()> {
        let place = point.map(|it| self.place(it)).transpose()?.unwrap_or_default();
        self.text += &format!(";{}[{place}]", letter(colour));
        self.stones.extend(point.map(|point| (point, colour)));
        self.turn = Some(colour.opponent());
        Ok(())
    }

    /// Changes a point without a move.
    pub fn set(&mut self, point: Point, stone: Option<Colour>) -> Result<()> {
        self.text += &format!(";A{}[{}]", stone.map_or('E', letter), self.place(point)?);
        self.stones.remove(&point);
        self.stones.extend(stone.map(|colour| (point, colour)));
        self.turn = None;
        Ok(())
    }

    pub fn give_turn(&mut self, colour: Colour) {
        if self.turn.replace(colour) != Some(colour) {
            self.text += &format!(";PL[{}]", letter(colour));
        }
    }

    pub fn finish(self) -> String {
        self.text + ")"
    }

    fn set_up(&mut self, board: &Board) -> Result<()> {
        for point in board.points() {
            if self.stones.get(&point).copied() != board.stone(point) {
                self.set(point, board.stone(point))?;
            }
        }
        Ok(())
    }

    fn place(&self, point: Point) -> Result<String> {
        let size = self.size;
        if point.column().max(point.row()) >= size {
            return Err(bad(format!("{point} is off a board of {size}x{size}")));
        }
        Ok([point.column(), size - 1 - point.row()]
            .iter()
            .map(|&it| char::from(b'a' + it as u8))
            .collect())
    }
}

fn letter(colour: Colour) -> char {
    if colour == Colour::Black { 'B' } else { 'W' }
}
