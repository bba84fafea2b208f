//! The XML of renju.net's database: its `rule` elements, and then each `game` with its `move`.

use std::collections::HashSet;
use std::fmt::Display;

use crate::gobang::Rule;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::move_text::MoveText;
use super::transcript::Transcript;
use crate::internal::failure::{Failure, Result};
use crate::internal::text::Text;

const SIZE: usize = 15;
const RENJU_CATEGORY: &str = "1";
/// The format needs five levels.
const DEEPEST: usize = 64;

pub fn starts(bytes: &[u8]) -> bool {
    let starts = ["<?xml", "<!DOCTYPE database", "<database", "<game"];
    starts.iter().any(|start| bytes.starts_with(start.as_bytes()))
}

pub fn each_record(input: &Text, mut visit: impl FnMut(Transcript) -> Result<()>) -> Result<()> {
    let mut xml = Xml::new(input);
    let (mut renju_rules, mut is_empty) = (HashSet::new(), true);
    loop {
        match xml.next()? {
            Event::Start(tag) if tag.name().as_ref() == "rule" => {
                let is_renju = xml.attribute(&tag, "category")?.as_deref() == Some(RENJU_CATEGORY);
                renju_rules.extend(xml.attribute(&tag, "id")?.filter(|_| is_renju));
            }
            Event::Start(tag) if tag.name().as_ref() == "game" => {
                let rule = xml.attribute(&tag, "rule")?.filter(|id| renju_rules.contains(id));
                let record = game(&mut xml)?;
                visit(Transcript { size: Some(SIZE), rule: rule.map(|_| Rule::Renju), ..record })?;
                is_empty = false;
            }
            Event::Eof if is_empty => return Err(xml.error("the XML has no `game` element")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// Reads on to the end of the game that has just started.
fn game(xml: &mut Xml<'_>) -> Result<Transcript> {
    let (name, depth) = (&xml.input.name, xml.depth);
    let (line, mut moves_line) = (xml.line, xml.line);
    let (mut moves, mut is_in_moves) = (String::new(), false);
    while xml.depth >= depth {
        match xml.next()? {
            Event::Start(tag) if tag.name().as_ref() == "move" => {
                (moves_line, is_in_moves) = (xml.line, true);
                moves.push(' ');
            }
            Event::Start(tag) if tag.name().as_ref() == "game" => {
                return Err(xml.error("a game starts inside another"));
            }
            Event::End(tag) if tag.name().as_ref() == "move" => is_in_moves = false,
            Event::Text(text) if is_in_moves => moves += &text.xml10_content(),
            Event::CData(text) if is_in_moves => moves += &text.xml10_content(),
            Event::GeneralRef(entity) if is_in_moves => match entity.resolve_char_ref() {
                Ok(Some(character)) => moves.push(character),
                _ => moves += &format!("&{};", entity.xml10_content()),
            },
            _ => {}
        }
    }
    let mut game = MoveText::new(name, line, &[]);
    // The XML goes on, so a fault here need not keep the other games from being read.
    if let Err(fault) = (moves_line..).zip(moves.lines()).try_for_each(|it| game.read(it.0, it.1)) {
        let Failure::Input(message) = fault else { return Err(fault) };
        game.record.fault = Some(message);
    }
    Ok(game.record)
}

/// Events, with the line and the depth that they lead to.
struct Xml<'a> {
    input: &'a Text,
    reader: Reader<&'a [u8]>,
    line: usize,
    depth: usize,
}

impl<'a> Xml<'a> {
    fn new(input: &'a Text) -> Self {
        let mut reader = Reader::from_str(&input.text);
        reader.config_mut().expand_empty_elements = true;
        // The notes on games are free text.
        reader.config_mut().allow_dangling_amp = true;
        Self { input, reader, line: 1, depth: 0 }
    }

    fn error(&self, cause: impl Display) -> Failure {
        self.input.error(self.line, cause)
    }

    fn damaged(&self, cause: impl Display) -> Failure {
        // The parser quotes names, which may be of any length.
        let cause = String::from_iter(cause.to_string().escape_debug().take(200));
        self.error(format!("the XML is damaged: {cause}"))
    }

    fn next(&mut self) -> Result<Event<'a>> {
        let start = self.reader.buffer_position() as usize;
        let event = self.reader.read_event().map_err(|cause| self.damaged(cause))?;
        let read = self.input.text.as_bytes().get(start..self.reader.buffer_position() as usize);
        self.line += read.unwrap_or_default().iter().filter(|&&byte| byte == b'\n').count();
        match event {
            Event::Start(_) if self.depth == DEEPEST => {
                return Err(self.error(format!("the XML is nested more than {DEEPEST} deep")));
            }
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth -= 1,
            Event::Eof if self.depth > 0 => {
                return Err(self.error("an element is never closed: the file may be cut short"));
            }
            _ => {}
        }
        Ok(event)
    }

    fn attribute(&self, tag: &BytesStart<'_>, name: &str) -> Result<Option<String>> {
        let attribute = tag.try_get_attribute(name).map_err(|cause| self.damaged(cause))?;
        Ok(attribute.map(|attribute| attribute.value.trim().to_owned()))
    }
}
