//! The main line of each game in an SGF file.
//!
//! The `sgf-parse` crate takes only UTF-8, keeps no line numbers for messages, and overflows the
//! stack on a long game. No tree is built here, so variations may nest to any depth.

use pregame::gobang::{Colour, Rule};

use super::sgf_tokens::{Token, Tokens, text};
use super::{Action, Record, Row, Spot, rule, size, square};
use crate::failure::Result;
use crate::input::{Bytes, quoted};

/// Renju's rule sets and opening rules, as `RU` starts.
const RENJU_NAMES: [&str; 7] =
    ["renju", "rif", "sakata", "soosyrv", "taraguchi", "tarannikov", "yamaguchi"];

pub fn each_record(input: &Bytes, mut visit: impl FnMut(Record) -> Result<()>) -> Result<()> {
    let mut tokens = Tokens::new(input);
    while let Some(token) = tokens.next()? {
        if token != Token::Open {
            return Err(tokens.error("this stands outside any game: check the parentheses"));
        }
        let record = Record { line: tokens.line, ..Record::default() };
        visit(Game { name: &input.name, tokens: &mut tokens, record }.read()?)?;
    }
    Ok(())
}

struct Game<'a, 'b> {
    name: &'a str,
    tokens: &'b mut Tokens<'a>,
    record: Record,
}

impl Game<'_, '_> {
    fn read(mut self) -> Result<Record> {
        // The main line takes the first variation at every fork, so it ends at the first `)`.
        let (mut depth, mut is_main_line, mut is_empty) = (1_usize, true, true);
        let mut property = None;
        while depth > 0 {
            let Some(token) = self.tokens.next()? else {
                return Err(self
                    .tokens
                    .error("the game has no closing `)`: the file may be cut short"));
            };
            match (token, property) {
                (Token::Open, _) => depth += 1,
                (Token::Close, _) => (depth, is_main_line) = (depth - 1, false),
                (Token::Value(_), None) => {
                    return Err(self.tokens.error("a value has no property"));
                }
                (Token::Value(value), Some(name)) if is_main_line => self.property(name, value)?,
                _ => {}
            }
            property = match token {
                // Old files spell `AB` as `AddBlack`. No name that we read has three capitals.
                Token::Name(name) => {
                    let mut capitals = name.iter().copied().filter(u8::is_ascii_uppercase);
                    Some([(); 3].map(|()| capitals.next().unwrap_or(b' ')))
                }
                Token::Value(_) => property,
                _ => None,
            };
            is_empty &= property.is_none();
        }
        match is_empty {
            true => Err(self.tokens.error("the game is empty: expected (;GM[4]SZ[15];B[hh] ...)")),
            false => Ok(self.record),
        }
    }

    fn property(&mut self, name: [u8; 3], value: &[u8]) -> Result<()> {
        let name = name.trim_ascii();
        if !matches!(name, b"GM" | b"SZ" | b"RU" | b"PL" | b"B" | b"W" | b"AB" | b"AW" | b"AE") {
            return Ok(());
        }
        let value = text(value);
        let written = quoted(&format!("{}[{value}]", text(name)));
        let colour = if name.ends_with(b"B") { Colour::Black } else { Colour::White };
        let error = |cause: &str| self.tokens.error(format!("{written} {cause}"));
        let spot =
            |(column, row)| Spot { written: written.clone(), column, row: Row::FromTop(row) };
        match name {
            b"GM" if value != "4" => {
                let game = other_game(&value);
                return Err(error(&format!(
                    "is a record of {game}, not of gomoku or renju (GM[4])"
                )));
            }
            b"SZ" => {
                let size =
                    value.split_once(':').map_or_else(|| size(&value), |(x, y)| square(x, y));
                let size = size.map_err(|cause| self.tokens.error(cause))?;
                if self.record.size.replace(size).is_some_and(|earlier| earlier != size) {
                    return Err(error("contradicts an earlier size: keep one"));
                }
            }
            b"RU" => {
                let is_renju =
                    RENJU_NAMES.iter().any(|it| value.to_ascii_lowercase().starts_with(it));
                self.record.rule = if is_renju { Some(Rule::Renju) } else { rule(&value).ok() };
            }
            b"PL" => match &*value {
                "B" | "b" | "1" => self.push(Action::Turn(Colour::Black))?,
                "W" | "w" | "2" => self.push(Action::Turn(Colour::White))?,
                _ => return Err(error("names no player: use PL[B] or PL[W]")),
            },
            b"B" | b"W" if value.is_empty() => self.push(Action::Move(colour, None))?,
            b"B" | b"W" => {
                let point = point(&value).ok_or_else(|| {
                    let moves =
                        self.record.steps.iter().filter(|it| matches!(it.action, Action::Move(..)));
                    error(&format!(
                        "(move {}) is not a point: expected two small letters",
                        moves.count() + 1
                    ))
                })?;
                self.push(Action::Move(colour, Some(spot(point))))?;
            }
            b"AB" | b"AW" | b"AE" if !value.is_empty() => {
                let (first, last) = value.split_once(':').unwrap_or((&value, &value));
                let ((left, top), (right, bottom)) = (point(first).zip(point(last)))
                    .filter(|(first, last)| first.0 <= last.0 && first.1 <= last.1)
                    .ok_or_else(|| error("is neither a point nor a rectangle such as aa:cc"))?;
                for point in (left..=right).flat_map(|x| (top..=bottom).map(move |y| (x, y))) {
                    self.push(match name {
                        b"AE" => Action::Remove(spot(point)),
                        _ => Action::Add(colour, spot(point)),
                    })?;
                }
            }
            _ => {}
        }
        Ok(())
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

fn other_game(number: &str) -> &'static str {
    match number {
        "1" => "Go",
        "2" => "Othello",
        "3" => "chess",
        "6" => "backgammon",
        "7" => "Chinese chess",
        "8" => "shogi",
        "11" => "Hex",
        _ => "another game",
    }
}
