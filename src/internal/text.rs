//! Reads text as people save it. Every input comes through here.

use std::borrow::Cow;
use std::fmt::Display;

use super::failure::{Failure, Result};

/// The bytes of an input, for a format that names its own encoding. They are in UTF-8 if a
/// byte-order mark came first.
#[derive(Debug)]
pub struct Bytes {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Bytes {
    pub fn new(name: String, bytes: Vec<u8>) -> Result<Self> {
        if bytes.starts_with(b"\xffRenLib") {
            let cause =
                "is a RenLib library, which cannot be read: export the game from RenLib as SGF";
            return Err(Failure::Input(format!("{name} {cause}")));
        }
        let is_marked = encoding_rs::Encoding::for_bom(&bytes).is_some();
        let bytes = if is_marked { decoded(bytes).into_bytes() } else { bytes };
        check_no_nul(&name, &bytes).map(|()| Self { name, bytes })
    }

    pub fn into_text(self) -> Result<Text> {
        Text::of_bytes(self.name, self.bytes)
    }
}

/// UTF-8, or what a byte-order mark names. A byte that does not fit becomes U+FFFD, which no reader
/// accepts outside a comment or a note.
fn decoded(mut bytes: Vec<u8>) -> String {
    match encoding_rs::UTF_8.decode(&bytes).0 {
        Cow::Owned(text) => text,
        // Taking over the buffer is several times faster than copying it.
        Cow::Borrowed(text) => {
            bytes.drain(..bytes.len() - text.len());
            String::from_utf8(bytes).expect("it was just read as UTF-8")
        }
    }
}

fn check_no_nul(name: &str, bytes: &[u8]) -> Result<()> {
    if bytes.contains(&0) {
        return Err(Failure::Input(format!(
            "{name} holds NUL bytes, so it is not text, or is UTF-16 without a byte-order mark: \
             save it as UTF-8"
        )));
    }
    Ok(())
}

/// Text that is not blank, with `\n` line ends, and plain spaces and minus signs.
#[derive(Debug)]
pub struct Text {
    pub name: String,
    pub text: String,
}

impl Text {
    pub fn of_bytes(name: String, bytes: Vec<u8>) -> Result<Self> {
        Self::new(name, decoded(bytes))
    }

    /// `name` stands for the text in messages: a file's name, or a flag.
    pub fn new(name: impl Into<String>, mut text: String) -> Result<Self> {
        let name = name.into();
        if is_odd(&text) {
            check_no_nul(&name, text.as_bytes())?;
            text = text.replace("\r\n", "\n");
            if is_odd(&text) {
                text = text.chars().filter_map(plain).collect();
            }
        }
        // DOS ends a text file with Ctrl-Z.
        text.truncate(text.trim_end_matches('\x1a').len());
        if text.trim_start().is_empty() {
            return Err(Failure::Input(format!("{name} is empty")));
        }
        Ok(Self { name, text })
    }

    /// The line, counted from 1, of the byte at `offset`.
    pub fn line_of(&self, offset: usize) -> usize {
        self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
    }

    /// Bad input on a line, counted from 1.
    pub fn error(&self, line: usize, cause: impl Display) -> Failure {
        Failure::Input(located(&self.name, line, cause))
    }
}

/// A message about a line, counted from 1.
pub fn located(name: &str, line: usize, cause: impl Display) -> String {
    format!("{name}, line {line}: {cause}")
}

/// Whether `text` has more than ASCII with `\n` line ends. With no early exit this vectorises.
fn is_odd(text: &str) -> bool {
    text.bytes().fold(false, |found, byte| found | matches!(byte, 0 | 0x0b..=b'\r' | 0x80..))
}

/// What a character pasted from a web page or a word processor stands for.
fn plain(character: char) -> Option<char> {
    match character {
        '\x0b'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{2212}' | '\u{2010}'..='\u{2013}' => Some('-'),
        '\u{feff}' | '\u{200b}' => None,
        _ if character.is_whitespace() && !character.is_ascii() => Some(' '),
        _ => Some(character),
    }
}

/// A piece of input as a message shows it: quoted, short, and with no control characters.
pub fn quoted(piece: &str) -> String {
    const LONGEST: usize = 40;
    let mut shown = String::new();
    for character in piece.chars().take(LONGEST) {
        match character.is_control() {
            true => shown.extend(character.escape_default()),
            false => shown.push(character),
        }
    }
    if piece.chars().nth(LONGEST).is_some() {
        shown.push_str("...");
    }
    let hint =
        if piece.contains('\u{fffd}') { " (the file is not UTF-8, or not text)" } else { "" };
    format!("`{shown}`{hint}")
}
