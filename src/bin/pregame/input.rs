//! Reads text as people save it. Every command's input comes through here.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::failure::{Failure, Result};

/// The largest input, in MiB.
const LARGEST_MIB: u64 = 128;

/// The bytes of an input, in UTF-8 if a byte-order mark gave their encoding.
#[derive(Debug)]
pub struct Bytes {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Bytes {
    /// Reads `path`, or standard input for `-` or `None`.
    pub fn read(path: Option<&Path>) -> Result<Self> {
        let path = path.filter(|path| path.as_os_str() != "-");
        let name = path.map_or("standard input".to_owned(), |path| path.display().to_string());
        let largest = LARGEST_MIB << 20;
        let mut bytes = Vec::new();
        let outcome = match path {
            None => io::stdin().lock().take(largest + 1).read_to_end(&mut bytes),
            Some(path) => File::open(path).and_then(|file| {
                bytes.try_reserve_exact(file.metadata()?.len().min(largest) as usize + 1)?;
                file.take(largest + 1).read_to_end(&mut bytes)
            }),
        };
        outcome.map_err(|cause| Failure::Io(format!("cannot read {name}: {cause}")))?;
        if bytes.len() as u64 > largest {
            return Err(Failure::Limit(format!(
                "{name} is larger than the limit of {LARGEST_MIB} MiB: split it"
            )));
        }
        Self::new(name, bytes)
    }

    pub fn new(name: String, mut bytes: Vec<u8>) -> Result<Self> {
        let decoded = match &bytes[..] {
            [0xff, 0xfe, rest @ ..] => Some(from_utf16(rest, u16::from_le_bytes)),
            [0xfe, 0xff, rest @ ..] => Some(from_utf16(rest, u16::from_be_bytes)),
            _ => None,
        };
        if let Some(decoded) = decoded {
            let damaged = || Failure::Input(format!("{name}: its UTF-16 is damaged or cut short"));
            bytes = decoded.ok_or_else(damaged)?.into_bytes();
        }
        if bytes.starts_with("\u{feff}".as_bytes()) {
            bytes.drain(..3);
        }
        if holds(&bytes, 0) {
            return Err(Failure::Input(format!(
                "{name} holds NUL bytes, so it is not text, or is UTF-16 without a byte-order \
                 mark: save it as UTF-8"
            )));
        }
        Ok(Self { name, bytes })
    }

    /// Bytes that are not UTF-8 become U+FFFD, which no reader accepts outside a comment.
    pub fn into_text(self) -> Result<Text> {
        let text = match String::from_utf8(self.bytes) {
            Ok(text) => text,
            // Each takes three bytes as U+FFFD, and no comment has this many.
            Err(error) if error.as_bytes().utf8_chunks().nth(1 << 20).is_some() => {
                return Err(Failure::Input(format!("{} is not text: save it as UTF-8", self.name)));
            }
            Err(error) => String::from_utf8_lossy(error.as_bytes()).into_owned(),
        };
        Text::new(self.name, text)
    }
}

/// With no early exit this vectorises, and is several times faster than `contains`.
fn holds(bytes: &[u8], wanted: u8) -> bool {
    bytes.iter().fold(false, |found, &byte| found | (byte == wanted))
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else {
        return None;
    };
    char::decode_utf16(pairs.iter().copied().map(unit)).map(|each| each.ok()).collect()
}

/// Text that is not blank, with `\n` line ends, and plain spaces and minus signs.
#[derive(Debug)]
pub struct Text {
    pub name: String,
    pub text: String,
}

impl Text {
    /// Reads `path`, or standard input for `-` or `None`.
    pub fn read(path: Option<&Path>) -> Result<Self> {
        Bytes::read(path)?.into_text()
    }

    /// `name` stands for the text in messages: a file's name, or a flag.
    pub fn new(name: impl Into<String>, mut text: String) -> Result<Self> {
        let name = name.into();
        if holds(text.as_bytes(), b'\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        if !text.is_ascii() {
            text = text.chars().filter_map(plain).collect();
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

/// What a character pasted from a web page or a word processor stands for.
fn plain(character: char) -> Option<char> {
    match character {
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
    let hint = if piece.contains('\u{fffd}') { " (the file is not UTF-8)" } else { "" };
    format!("`{shown}`{hint}")
}
