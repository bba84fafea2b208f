//! Reads text as people save it. Every command's input comes through here.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::failure::{Failure, Result};

/// The largest input, in MiB.
const LARGEST_MIB: u64 = 128;

/// The bytes of an input, for a format that names its own encoding. They are in UTF-8 if a
/// byte-order mark came first.
#[derive(Debug)]
pub struct Bytes {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Bytes {
    /// Reads `path`, or standard input for `-` or `None`.
    pub fn read(path: Option<&Path>) -> Result<Self> {
        let (name, bytes) = read_bytes(path)?;
        let is_marked = encoding_rs::Encoding::for_bom(&bytes).is_some();
        let bytes = if is_marked { decoded(bytes).into_bytes() } else { bytes };
        check_no_nul(&name, &bytes).map(|()| Self { name, bytes })
    }

    pub fn into_text(self) -> Result<Text> {
        Text::new(self.name, decoded(self.bytes))
    }
}

/// What messages call the input, and its bytes.
fn read_bytes(path: Option<&Path>) -> Result<(String, Vec<u8>)> {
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
    Ok((name, bytes))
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
    /// Reads `path`, or standard input for `-` or `None`.
    pub fn read(path: Option<&Path>) -> Result<Self> {
        let (name, bytes) = read_bytes(path)?;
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

/// Prints something that the user should know, though the command goes on.
pub fn note(message: impl Display) {
    // There is nowhere to report that standard error is closed.
    let _ = writeln!(io::stderr(), "note: {message}");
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
