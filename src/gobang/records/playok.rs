//! PlayOK's records: for each game, lines such as `[GameType "61,15"]`, and then numbered moves.

use super::move_text::MoveText;
use super::transcript::{Action, Step, Transcript, lines, size};
use crate::gobang::Board;
use crate::internal::failure::Result;
use crate::internal::text::{Text, quoted};

/// The choice of a colour after a swap opening, and the empty place beside it.
const FILLERS: [&str; 3] = ["white", "black", "--"];
/// Older records have the first.
const GOMOKU: [&str; 2] = ["60", "61"];

pub fn starts(text: &str) -> bool {
    text.lines().next().and_then(tag).is_some()
}

/// A tag's name and value.
fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix(']')?.split_once(' ')?;
    let value = value.trim().strip_prefix(['"', '“'])?.strip_suffix(['"', '”'])?;
    name.starts_with(|first: char| first.is_ascii_alphabetic()).then_some((name, value))
}

pub fn each_record(input: &Text, mut visit: impl FnMut(Transcript) -> Result<()>) -> Result<()> {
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
        drop_offers(&mut game);
        visit(game.record)?;
    }
    Ok(())
}

/// In renju Black offers two fifth moves, with `--` between them, and the record then repeats the one
/// that White lets stand.
fn drop_offers(game: &mut MoveText<'_>) {
    let is_followed_by_a_gap =
        |moves| game.filled.iter().filter(|it| it.0 == moves).eq([&(moves, "--")]);
    let point = |step: &Step| match &step.action {
        Action::Move(_, Some(spot)) => spot.on(*Board::SIZES.end()),
        _ => None,
    };
    match game.record.steps.get(4..).filter(|_| is_followed_by_a_gap(5)) {
        Some([first, second, chosen, ..])
            if point(chosen).is_some() && [first, second].map(point).contains(&point(chosen)) => {}
        Some([first, _]) if is_followed_by_a_gap(1) => {
            let note = "the game ends with two offered fifth moves, and neither is played";
            game.record.notes.push((first.line, note.to_owned()));
        }
        _ => return,
    }
    game.record.steps.drain(4..6);
}

fn board_size(game_type: &str) -> std::result::Result<Option<usize>, String> {
    let mut fields = game_type.split(',').map(str::trim);
    match fields.next() {
        Some(number) if GOMOKU.contains(&number) => fields.next().map(size).transpose(),
        _ => Err(format!("GameType {} is not gomoku, which is 60 or 61", quoted(game_type))),
    }
}
