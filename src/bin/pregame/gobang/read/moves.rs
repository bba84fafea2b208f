//! A move list: `h8 i9 j10`, `H8I9J10`, or `1. h8 i9 2. j10`.

use super::{Record, Spot, count};
use crate::failure::Result;
use crate::input::{Text, quoted};

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;.:)\"，、".contains(character)
}

pub fn record(input: &Text) -> Result<Record> {
    let mut record = Record { line: 1, ..Record::default() };
    for (line, text) in (1..).zip(input.text.lines()) {
        for mut word in text.split(is_separator) {
            while !word.is_empty() {
                let number = record.steps.len() + 1;
                let letters =
                    usize::from(word.starts_with(|each: char| each.is_ascii_alphabetic()));
                let digits = word[letters..].bytes().take_while(u8::is_ascii_digit).count();
                let (token, rest) = word.split_at(letters + digits);
                if let Some(spot) = Spot::named(token) {
                    record.push_alternating(&input.name, line, spot)?;
                } else if !count(token).is_some_and(|label| is_label(label, number)) {
                    return Err(input.error(line, complaint(word, number)));
                }
                word = rest;
            }
        }
    }
    match record.steps.is_empty() {
        true => Err(input.error(1, "there is no move: write points such as h8 i9 j10")),
        false => Ok(record),
    }
}

/// Lists number either each move or each pair. Any other number shows that a move was lost.
fn is_label(label: usize, number: usize) -> bool {
    label == number || label == number.div_ceil(2)
}

fn complaint(word: &str, number: usize) -> String {
    let formats = if number == 1 { ", or give a psq, an SGF or JSON lines" } else { "" };
    let word = quoted(word);
    format!("{word} is neither move {number} nor its number: write points such as h8{formats}")
}
