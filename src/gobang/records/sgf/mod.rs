//! The main line of each game in an SGF file.
//!
//! The `sgf-parse` crate takes only UTF-8, keeps no line numbers for messages, and overflows the
//! stack on a long game. No tree is built here, so variations may nest to any depth.

mod encoding;
mod rules;
mod skipped;
mod tokens;

use crate::gobang::Colour;

use super::transcript::{Action, DEFAULT_SIZE, Hints, Row, Spot, Transcript, size, square};
use crate::internal::failure::Result;
use crate::internal::text::{Bytes, quoted};
pub use encoding::decoded;
use rules::{check_game, named_rule};
pub use tokens::Escapes;
use tokens::{Token, Tokens, text};

/// Up to this size `tt` is off the board, and stands for a pass.
const LARGEST_WITHOUT_TT: usize = 19;
const TT: (usize, usize) = (20, 20);
const EXAMPLE: &str = "(;GM[4]SZ[15];B[hh] ...)";
const MOST_NOTES: usize = 20;

pub fn holds_game(bytes: &[u8]) -> bool {
    tokens::game_start(bytes).is_some()
}

pub fn each_record(
    input: &Bytes,
    escapes: Escapes,
    hints: Hints,
    mut visit: impl FnMut(Transcript) -> Result<()>,
) -> Result<()> {
    let mut tokens = Tokens::new(input, escapes);
    if !tokens.find_game()? {
        return Err(tokens.error(format!("there is no game: expected {EXAMPLE}")));
    }
    loop {
        let record = Transcript { line: tokens.line, ..Transcript::default() };
        visit(GameTree { name: &input.name, tokens: &mut tokens, hints, record }.read()?)?;
        if !tokens.find_game()? {
            return Ok(());
        }
    }
}

struct GameTree<'a, 'b> {
    name: &'a str,
    tokens: &'b mut Tokens<'a>,
    hints: Hints,
    record: Transcript,
}

impl GameTree<'_, '_> {
    fn read(mut self) -> Result<Transcript> {
        // The main line takes the first variation at every fork, so it ends at the first `)`.
        let (mut depth, mut is_main_line, mut is_empty) = (0_usize, true, true);
        let mut property = String::new();
        loop {
            let cut_short = "the game has no closing `)`: the file may be cut short";
            let token = self.tokens.next()?.ok_or_else(|| self.tokens.error(cut_short))?;
            if !matches!(token, Token::Value(_)) {
                property.clear();
            }
            match token {
                Token::Open => {
                    depth += 1;
                    if !is_main_line {
                        self.note(
                            "the game has variations, and only its main line is read".to_owned(),
                        );
                    }
                }
                Token::Close if depth == 1 => break,
                Token::Close => (depth, is_main_line) = (depth - 1, false),
                Token::Name(name) => {
                    // Old files spell `AB` as `AddBlack`.
                    let capitals = name.iter().copied().filter(u8::is_ascii_uppercase);
                    property.extend(capitals.take(20).map(char::from));
                    is_empty = false;
                }
                Token::Value(_) if property.is_empty() => {
                    return Err(self.tokens.error("a value has no property"));
                }
                Token::Value(value) if is_main_line => self.property(&property, value)?,
                Token::Value(_) | Token::Node => {}
            }
        }
        if is_empty {
            return Err(self.tokens.error(format!("the game is empty: expected {EXAMPLE}")));
        }
        self.pass_at_tt();
        Ok(self.record)
    }

    /// The size may come after the moves, so this waits for the end of the game.
    fn pass_at_tt(&mut self) {
        let size = self.record.size.or(self.hints.size).unwrap_or(DEFAULT_SIZE);
        for step in self.record.steps.iter_mut().filter(|_| size <= LARGEST_WITHOUT_TT) {
            if let Action::Move(_, spot) = &mut step.action {
                spot.take_if(|it| matches!(it.row, Row::FromTop(row) if (it.column, row) == TT));
            }
        }
    }

    fn property(&mut self, name: &str, raw: &[u8]) -> Result<()> {
        let value = text(raw);
        let written = || quoted(&format!("{name}[{value}]"));
        let error = |cause: &str| self.tokens.error(format!("{} {cause}", written()));
        let colour = if name.ends_with('B') { Colour::Black } else { Colour::White };
        match name {
            "GM" => check_game(&value, self.hints).map_err(|cause| error(&cause))?,
            "SZ" => {
                let size =
                    value.split_once(':').map_or_else(|| size(&value), |(x, y)| square(x, y));
                let size = size.map_err(|cause| self.tokens.error(cause))?;
                if self.record.size.replace(size).is_some_and(|earlier| earlier != size) {
                    return Err(error("contradicts an earlier size: keep one"));
                }
            }
            "RU" => self.record.rule = named_rule(&value),
            "PL" => match &*value {
                "B" | "b" | "1" => self.push(Action::Turn(Colour::Black))?,
                "W" | "w" | "2" => self.push(Action::Turn(Colour::White))?,
                _ => return Err(error("names no player: use PL[B] or PL[W]")),
            },
            "B" | "W" if value.is_empty() => self.push(Action::Move(colour, None))?,
            "AB" | "AW" | "AE" | "QPR" | "QSLW" if value.is_empty() => {}
            // Gomoku Quest's opening: the first moves, and then White's choice of the next.
            "QPR" => {
                let colours = [Colour::Black, Colour::White].into_iter().cycle();
                for (colour, value) in colours.zip(value.split(',')) {
                    self.play(colour, value.trim(), written())?;
                }
            }
            "B" | "W" | "QSLW" => self.play(colour, &value, written())?,
            "AB" | "AW" | "AE" => {
                let points = rectangle(&value)
                    .ok_or_else(|| error("is neither a point nor a rectangle such as aa:cc"))?;
                for spot in points.map(|point| spot(point, written())) {
                    self.push(match name {
                        "AE" => Action::Remove(spot),
                        _ => Action::Add(colour, spot),
                    })?;
                }
            }
            _ => self.skip(name, raw),
        }
        Ok(())
    }

    fn play(&mut self, colour: Colour, value: &str, written: String) -> Result<()> {
        let Some(point) = point(value) else {
            let moves = self.record.steps.iter().filter(|it| matches!(it.action, Action::Move(..)));
            let number = moves.count() + 1;
            let cause = "is not a point: expected two small letters";
            return Err(self.tokens.error(format!("{written} (move {number}) {cause}")));
        };
        self.push(Action::Move(colour, Some(spot(point, written))))
    }

    fn skip(&mut self, name: &str, value: &[u8]) {
        skipped::note(name, value).into_iter().for_each(|note| self.note(note));
    }

    fn note(&mut self, note: String) {
        let notes = &mut self.record.notes;
        if notes.len() < MOST_NOTES && notes.iter().all(|earlier| earlier.1 != note) {
            notes.push((self.tokens.line, note));
        }
    }

    fn push(&mut self, action: Action) -> Result<()> {
        self.record.push(self.name, self.tokens.line, action)
    }
}

/// The column and the row from the top, both from 1.
fn point(value: &str) -> Option<(usize, usize)> {
    let &[column @ b'a'..=b'z', row @ b'a'..=b'z'] = value.as_bytes() else {
        return None;
    };
    Some((usize::from(column - b'a') + 1, usize::from(row - b'a') + 1))
}

fn spot((column, row): (usize, usize), written: String) -> Spot {
    Spot { written, column, row: Row::FromTop(row) }
}

/// The points of `aa:cc`, or of `aa`.
fn rectangle(value: &str) -> Option<impl Iterator<Item = (usize, usize)> + use<>> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let ((left, top), (right, bottom)) = point(first).zip(point(last))?;
    let points = (left..=right).flat_map(move |x| (top..=bottom).map(move |y| (x, y)));
    (left <= right && top <= bottom).then_some(points)
}
