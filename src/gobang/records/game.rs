//! Plays a transcript out.

use std::fmt::Display;

use super::transcript::{Action, DEFAULT_SIZE, Hints, Spot, Step, Transcript};
use super::{Record, Stretch};
use crate::gobang::{Board, BoardError, Colour, Point, Rule};
use crate::internal::failure::Failure;
use crate::internal::text::located;

impl Transcript {
    /// The record after so many moves, or all. It has a side to move only if the file gives one.
    pub fn play(&self, name: &str, hints: Hints, after: Option<usize>) -> Result<Record, Failure> {
        if let Some(fault) = &self.fault {
            return Err(Failure::Input(fault.clone()));
        }
        let error = |cause| Failure::Input(located(name, self.line, cause));
        let size = agreed("--board", hints.size, self.size).map_err(error)?.unwrap_or(DEFAULT_SIZE);
        let rule = agreed("--rule", hints.rule, self.rule).map_err(error)?;
        Board::new(size, Rule::Freestyle).map_err(|cause| error(cause.to_string()))?;
        let mut game = Game { size, is_diagram: self.is_diagram, ..Game::default() };
        for Step { line, action } in &self.steps {
            if let Action::Move(colour, _) = action
                && after == Some(game.moves)
            {
                game.turn = Some(*colour);
                break;
            }
            game.apply(action).map_err(|cause| Failure::Input(located(name, *line, cause)))?;
        }
        let Game { stones, stretches, moves, turn: to_move, .. } = game;
        match after {
            Some(_) if self.is_diagram => {
                Err(error("a diagram or JSON position has no moves: drop --after".to_owned()))
            }
            Some(after) if after > moves => Err(error(format!(
                "--after {after} is past the record's last move, number {moves}"
            ))),
            _ => {
                let notes =
                    self.notes.iter().map(|(line, note)| located(name, *line, note)).collect();
                Ok(Record { line: self.line, rule, to_move, notes, size, stones, stretches })
            }
        }
    }
}

/// Unlike a [`Board`], it can lose any of its stones.
#[derive(Default)]
struct Game {
    size: usize,
    /// In a game, setup replaces a stone. In a diagram, a point given twice is a slip.
    is_diagram: bool,
    stones: Vec<(Point, Colour)>,
    stretches: Vec<Stretch>,
    is_in_stretch: bool,
    moves: usize,
    turn: Option<Colour>,
}

impl Game {
    fn apply(&mut self, action: &Action) -> Result<(), String> {
        match action {
            Action::Move(colour, spot) => {
                (self.moves, self.turn) = (self.moves + 1, Some(colour.opponent()));
                let played = self.play(*colour, spot.as_ref());
                played.map_err(|cause| format!("move {}, {cause}", self.moves))
            }
            Action::Add(colour, spot) => {
                let cleared = if self.is_diagram { Ok(()) } else { self.clear(spot) };
                let placed = cleared.and_then(|()| self.place(spot, *colour).map(drop));
                placed.map_err(|cause| format!("{colour}'s stone, {cause}"))
            }
            Action::Remove(spot) => {
                self.clear(spot).map_err(|cause| format!("the point to clear, {cause}"))
            }
            Action::Turn(colour) => {
                self.turn = Some(*colour);
                Ok(())
            }
        }
    }

    fn play(&mut self, colour: Colour, spot: Option<&Spot>) -> Result<(), String> {
        let mut stretch = match self.stretches.pop_if(|_| self.is_in_stretch) {
            Some(stretch) => stretch,
            None => Stretch { stones: self.stones.clone(), moves: Vec::new() },
        };
        stretch.moves.push((colour, spot.map(|spot| self.place(spot, colour)).transpose()?));
        self.stretches.push(stretch);
        self.is_in_stretch = true;
        Ok(())
    }

    fn point(&self, spot: &Spot) -> Result<Point, String> {
        let (size, written) = (self.size, &spot.written);
        let cause = || format!("{written}, is off the {size}x{size} board: check it, or the size");
        spot.on(size).ok_or_else(cause)
    }

    fn clear(&mut self, spot: &Spot) -> Result<(), String> {
        let point = self.point(spot)?;
        self.stones.retain(|stone| stone.0 != point);
        self.is_in_stretch = false;
        Ok(())
    }

    fn place(&mut self, spot: &Spot, colour: Colour) -> Result<Point, String> {
        let point = self.point(spot)?;
        if self.stones.iter().any(|stone| stone.0 == point) {
            let taken = BoardError::Taken(point);
            return Err(format!("{}, cannot be played: {taken}", spot.written));
        }
        self.stones.push((point, colour));
        Ok(point)
    }
}

pub fn agreed<T: PartialEq + Display>(
    flag: &str,
    given: Option<T>,
    found: Option<T>,
) -> Result<Option<T>, String> {
    match (given, found) {
        (Some(given), Some(found)) if given != found => {
            let cause = format!("{flag} {given} contradicts the input, which says {found}");
            Err(cause.to_lowercase() + ": drop the flag")
        }
        (given, found) => Ok(given.or(found)),
    }
}

/// Whose turn it is if the stones were played in turn.
pub fn turn_by_count(record: &Record) -> Option<Colour> {
    let black = record.stones.iter().filter(|stone| stone.1 == Colour::Black).count();
    match (2 * black).checked_sub(record.stones.len())? {
        0 => Some(Colour::Black),
        1 => Some(Colour::White),
        _ => None,
    }
}
