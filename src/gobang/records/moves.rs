//! Move lists: one game over any number of lines, or a game on each.

use std::collections::{HashMap, HashSet};

use crate::gobang::{Board, Point};

use super::move_text::{MoveText, is_separator};
use super::transcript::{Action, Transcript};
use crate::internal::failure::Result;
use crate::internal::text::Text;

/// What the ends of lines mean.
#[derive(Clone, Copy, Debug)]
pub enum LineMeaning {
    /// Nothing: a game runs on until its result.
    Together,
    /// As `Together`, though each line could be a game.
    PerhapsTogether,
    /// Each ends a game.
    Apart,
    /// As `Apart`, because nothing else fits.
    PerhapsApart,
}

impl LineMeaning {
    pub fn of(input: &Text) -> Self {
        let Some(apart) = Census::of(input, Self::Apart).filter(|apart| apart.games > 1) else {
            return Self::Together;
        };
        // A move or a pair of moves to a line is a usual way to write one game.
        if apart.longest < 3 && apart.first_points.len() > 1 {
            return Self::Together;
        }
        match Census::of(input, Self::Together) {
            Some(together) if together.games == apart.games => Self::Together,
            Some(_) => Self::PerhapsTogether,
            None => Self::PerhapsApart,
        }
    }

    fn note(self) -> Option<&'static str> {
        match self {
            Self::Together | Self::Apart => None,
            Self::PerhapsTogether => Some(
                "the lines are read as one game, but each could be a game of its own: if so, add \
                 --game-per-line",
            ),
            Self::PerhapsApart => Some(
                "the lines cannot be one game, so each is read as a game of its own. If they are \
                 one, look for a repeated point or a wrong move number; --game-per-line drops this \
                 note",
            ),
        }
    }
}

/// What an input holds under one layout.
#[derive(Default)]
struct Census {
    games: usize,
    longest: usize,
    first_points: HashSet<Option<Point>>,
}

impl Census {
    /// `None` unless every game can be read, and repeats no point.
    fn of(input: &Text, layout: LineMeaning) -> Option<Self> {
        let mut survey = Self::default();
        let outcome = each_game(input, layout, |record| {
            let mut points =
                Vec::from_iter(record.steps.iter().filter_map(|it| match &it.action {
                    Action::Move(_, Some(spot)) => spot.on(*Board::SIZES.end()),
                    _ => None,
                }));
            survey.games += 1;
            survey.longest = survey.longest.max(record.steps.len());
            survey.first_points.insert(points.first().copied());
            points.sort_unstable();
            match points.array_windows().any(|[point, next]| point == next) {
                true => Err(input.error(record.line, "a point is repeated")),
                false => Ok(()),
            }
        });
        outcome.is_ok().then_some(survey)
    }
}

pub fn each_record(
    input: &Text,
    layout: LineMeaning,
    mut visit: impl FnMut(Transcript) -> Result<()>,
) -> Result<()> {
    let mut lines = (1..).zip(input.text.lines());
    each_game(input, layout, |game| {
        let last = game.steps.last().map_or(game.line, |step| step.line);
        let own = lines.by_ref().skip_while(|it| it.0 < game.line).take(last - game.line + 1);
        missing_move(&Vec::from_iter(own)).map_or(Ok(()), |line| {
            Err(input
                .error(line, "a move is missing, since a cell is empty: fill it, with `pass` if need be, or remove it"))
        })?;
        visit(game)
    })
}

/// In a game that is laid out as a table: the first line with an empty cell before the last move, where
/// a line as wide has a move. The colours would swap from there on.
fn missing_move(lines: &[(usize, &str)]) -> Option<usize> {
    let is_move = |cell: &str| cell.contains(|it: char| it.is_ascii_alphabetic());
    let mut cells = Vec::new();
    for &(line, text) in lines.iter().filter(|it| is_move(it.1)) {
        let row = text.split([',', ';', '\t']);
        let width = row.clone().count();
        cells.extend(row.enumerate().map(|(column, cell)| (line, [column, width], cell)));
    }
    let first_moves = HashMap::<_, _>::from_iter(
        cells.iter().rev().filter(|it| is_move(it.2)).map(|it| (it.1, it.0)),
    );
    cells.truncate(cells.iter().rposition(|it| is_move(it.2))?);
    let is_gap = |&&(line, place @ [column, width], cell): &&(usize, [usize; 2], &str)| {
        // The lines of a wrapped list end in a comma, and its last line may be the longest.
        let is_expected = |&first: &usize| first < line || column + 1 < width;
        cell.chars().all(is_separator) && first_moves.get(&place).is_some_and(is_expected)
    };
    cells.iter().find(is_gap).map(|it| it.0)
}

fn each_game(
    input: &Text,
    layout: LineMeaning,
    mut visit: impl FnMut(Transcript) -> Result<()>,
) -> Result<()> {
    let is_apart = matches!(layout, LineMeaning::Apart | LineMeaning::PerhapsApart);
    let mut note = layout.note();
    let mut lines =
        super::transcript::lines(input).filter(|it| !it.1.chars().all(is_separator)).peekable();
    let no_move = |line| input.error(line, "there is no move: write points such as h8 i9 j10");
    lines.peek().ok_or_else(|| no_move(1))?;
    while let Some((line, text)) = lines.next() {
        let mut game = MoveText::new(&input.name, line, &[]);
        game.read(line, text)?;
        while let Some((line, text)) = lines.next_if(|_| !is_apart && !game.is_over) {
            game.read(line, text)?;
        }
        if game.record.steps.is_empty() {
            return Err(no_move(line));
        }
        game.record.notes.extend(note.take().map(|note| (line, note.to_owned())));
        visit(game.record)?;
    }
    Ok(())
}
