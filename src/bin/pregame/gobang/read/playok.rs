//! PlayOK's records: for each game, lines such as `[GameType "61,15"]`, and then numbered moves.

use super::move_text::MoveText;
use super::{Record, lines, size};
use crate::failure::Result;
use crate::input::{Text, quoted};

/// The choice of a colour after a swap opening, and the empty place beside it.
const FILLERS: [&str; 3] = ["white", "black", "--"];
const GOMOKU: &str = "61";

pub fn starts(text: &str) -> bool {
    text.lines().next().and_then(tag).is_some()
}

/// A tag's name and value.
fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix(']')?.split_once(' ')?;
    let value = value.trim().strip_prefix(['"', '“'])?.strip_suffix(['"', '”'])?;
    name.starts_with(|first: char| first.is_ascii_alphabetic()).then_some((name, value))
}

pub fn each_record(input: &Text, mut visit: impl FnMut(Record) -> Result<()>) -> Result<()> {
    let mut lines = lines(input).peekable();
    while let Some(&(first_line, _)) = lines.peek() {
        let mut game = MoveText::new(&input.name, first_line, &FILLERS);
        while let Some((line, Some((name, value)))) =
            lines.next_if(|it| tag(it.1).is_some()).map(|(line, text)| (line, tag(text)))
        {
            if name.eq_ignore_ascii_case("GameType") {
                game.record.size = board_size(value).map_err(|cause| input.error(line, cause))?;
            }
        }
        while let Some((line, text)) = lines.next_if(|it| tag(it.1).is_none()) {
            game.read(line, text)?;
        }
        if game.record.steps.is_empty() && !game.is_over {
            return Err(input.error(first_line, "the game has no move: the file may be cut short"));
        }
        visit(game.record)?;
    }
    Ok(())
}

fn board_size(game_type: &str) -> std::result::Result<Option<usize>, String> {
    let mut fields = game_type.split(',').map(str::trim);
    match fields.next() {
        Some(GOMOKU) => fields.next().map(size).transpose(),
        _ => Err(format!("GameType {} is not gomoku, which is {GOMOKU}", quoted(game_type))),
    }
}
