//! A record as far as it has been played.

use pregame::gobang::{Board, BoardError, Colour, Point, Rule};

use super::read::{Action, Spot};

/// Moves with no setup between them, and the stones that they start from.
#[derive(Debug)]
pub struct Variation {
    pub stones: Vec<(Point, Colour)>,
    /// With no point, a pass.
    pub moves: Vec<(Colour, Option<Point>)>,
}

/// Unlike a [`Board`], it can lose any of its stones.
#[derive(Default)]
pub struct Game {
    pub size: usize,
    /// In a game, setup replaces a stone. In a diagram, a point given twice is a slip.
    pub is_diagram: bool,
    pub stones: Vec<(Point, Colour)>,
    pub stretches: Vec<Variation>,
    pub is_in_stretch: bool,
    pub moves: usize,
    pub turn: Option<Colour>,
}

impl Game {
    pub fn apply(&mut self, action: &Action) -> Result<(), String> {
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
            None => Variation { stones: self.stones.clone(), moves: Vec::new() },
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

pub fn board(size: usize, rule: Rule, stones: &[(Point, Colour)]) -> Result<Board, BoardError> {
    let mut board = Board::new(size, rule)?;
    stones.iter().try_for_each(|&(point, colour)| board.place(point, colour))?;
    Ok(board)
}
