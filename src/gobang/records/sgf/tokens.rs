//! Splits SGF into tokens without decoding it, so that comments may be in any encoding.

use crate::internal::failure::{Failure, Result};
use crate::internal::text::{Bytes, located, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Open,
    Close,
    Node,
    /// A property's name, which at least one value follows.
    Name(&'a [u8]),
    /// What stands between brackets, with its escapes.
    Value(&'a [u8]),
}

/// Whether `\` and `]` after a high byte mean what they say, or may be the second byte of a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escapes {
    Plain,
    Doubtful,
}

#[derive(Debug)]
pub struct Tokens<'a> {
    name: &'a str,
    rest: &'a [u8],
    escapes: Escapes,
    /// The line where the last token ends.
    pub line: usize,
}

/// White space to SGF, though not to Rust.
const VERTICAL_TAB: u8 = 0x0b;
const ESCAPE: u8 = 0x1b;
/// DOS ends a text file with this.
const CTRL_Z: u8 = 0x1a;
/// Stays behind where files are joined.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

impl<'a> Tokens<'a> {
    pub fn new(input: &'a Bytes, escapes: Escapes) -> Self {
        Self { name: &input.name, rest: &input.bytes, escapes, line: 1 }
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::Input(located(self.name, self.line, cause))
    }

    /// Moves on to the next game, past any text around it. `false` if there is none.
    pub fn find_game(&mut self) -> Result<bool> {
        self.advance(self.rest.len() - skip_blanks(self.rest).len());
        let is_open = self.rest.strip_prefix(b"(").is_some_and(|rest| {
            // `(;` is a game even if it is cut short, but not in a smiley further on.
            skip_blanks(rest).starts_with(b";") || goes_on(rest)
        });
        let start = if is_open { Some(0) } else { game_start(self.rest) };
        let text = &self.rest[..start.unwrap_or(self.rest.len())];
        let is_node =
            |&at: &usize| text[at] == b';' && property_name(skip_blanks(&text[at + 1..])).is_some();
        let is_sgf = text.starts_with(b")") || starts_with_stone(text);
        if let Some(stray) = if is_sgf { Some(0) } else { (0..text.len()).find(is_node) } {
            self.advance(stray);
            return Err(self.error("this stands outside any game: check the parentheses"));
        }
        self.advance(text.len());
        Ok(start.is_some())
    }

    pub fn next(&mut self) -> Result<Option<Token<'a>>> {
        let blank = self.rest.len() - skip_blanks(self.rest).len();
        if blank == self.rest.len() {
            return Ok(None);
        }
        self.advance(blank);
        let (token, len) = match self.rest[0] {
            b'(' => (Token::Open, 1),
            b')' => (Token::Close, 1),
            b';' => (Token::Node, 1),
            b'[' => {
                let unclosed = || self.error("this `[` is never closed: the file may be cut short");
                let end = self.value_end().ok_or_else(unclosed)?;
                (Token::Value(&self.rest[1..end]), end + 1)
            }
            _ => match property_name(self.rest) {
                Some(name) => (Token::Name(name), name.len()),
                None => {
                    let found =
                        shown(self.rest.split(|byte| b"\r\n".contains(byte)).next().unwrap_or(&[]));
                    return Err(self
                        .error(format!("{found} is not SGF: expected a property such as B[hh]")));
                }
            },
        };
        self.advance(len);
        Ok(Some(token))
    }

    fn advance(&mut self, len: usize) {
        let ends_line = |&at: &usize| match self.rest[at] {
            b'\r' => self.rest.get(at + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        self.line += (0..len).filter(ends_line).count();
        self.rest = &self.rest[len..];
    }

    /// Where the value that starts here ends.
    ///
    /// In Shift JIS, GBK and Big5 a character's second byte may be `\` or `]`, and files seldom say
    /// truly what they are in. So after a high byte, a `]` closes the value if SGF goes on from it.
    fn value_end(&self) -> Option<usize> {
        let (mut is_escaped, mut is_doubtful, mut is_shifted) = (false, false, false);
        for (at, &byte) in self.rest.iter().enumerate().skip(1) {
            let after = &self.rest[at + 1..];
            if byte == b']' && !is_shifted && if is_doubtful { goes_on(after) } else { !is_escaped }
            {
                return Some(at);
            }
            // ISO 2022 spells its characters in ASCII bytes, from `ESC $` to `ESC (`.
            if let (ESCAPE, [shift @ (b'$' | b'('), b'B' | b'@' | b'J', ..]) = (byte, after) {
                is_shifted = *shift == b'$';
            }
            is_escaped = byte == b'\\' && !is_escaped;
            is_doubtful = self.escapes == Escapes::Doubtful
                && (!byte.is_ascii() || is_doubtful && byte == b'\\');
        }
        None
    }
}

fn skip_blanks(mut bytes: &[u8]) -> &[u8] {
    loop {
        bytes = bytes.trim_ascii_start();
        match bytes
            .strip_prefix(BYTE_ORDER_MARK)
            .or(bytes.strip_prefix(&[CTRL_Z]))
            .or(bytes.strip_prefix(&[VERTICAL_TAB]))
        {
            Some(rest) => bytes = rest,
            None => return bytes,
        }
    }
}

/// The letters that `bytes` starts with, if a value follows them.
fn property_name(bytes: &[u8]) -> Option<&[u8]> {
    let (name, rest) = bytes.split_at(bytes.iter().position(|byte| !byte.is_ascii_alphabetic())?);
    (name.iter().any(u8::is_ascii_uppercase) && skip_blanks(rest).starts_with(b"[")).then_some(name)
}

/// Where `(;` and a property first stand in a text.
pub fn game_start(bytes: &[u8]) -> Option<usize> {
    (0..bytes.len()).filter(|&at| bytes[at] == b'(').find(|&at| {
        let node = skip_blanks(&bytes[at + 1..]).strip_prefix(b";");
        node.is_some_and(|node| property_name(skip_blanks(node)).is_some())
    })
}

fn starts_with_stone(bytes: &[u8]) -> bool {
    matches!(property_name(bytes), Some(b"B" | b"W" | b"AB" | b"AW" | b"AE"))
}

fn goes_on(bytes: &[u8]) -> bool {
    let mut rest = skip_blanks(bytes);
    while let [b'(' | b')' | b';', after @ ..] = rest {
        rest = skip_blanks(after);
    }
    rest.is_empty() || rest.starts_with(b"[") || property_name(rest).is_some()
}

/// The start of a value as text: more than any value that we read needs.
pub fn text(bytes: &[u8]) -> String {
    let bytes = bytes.trim_ascii();
    String::from_utf8_lossy(&bytes[..bytes.len().min(200)]).into_owned()
}

fn shown(bytes: &[u8]) -> String {
    quoted(&text(bytes))
}
