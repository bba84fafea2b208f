//! Move lists: one game over any number of lines, or a game on each.

use std::collections::HashSet;

use crate::gobang::{Board, Point};

use super::move_text::{MoveText, is_separator};
use super::transcript::{Action, Spot, Transcript};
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
                .error(line, "a move is missing, since a cell is empty: fill it, or write `pass`"))
        })?;
        visit(game)
    })
}

/// In a game that is laid out as a table: the first line with an empty cell before the last move, in a
/// column that has moves. The colours would swap from there on.
fn missing_move(lines: &[(usize, &str)]) -> Option<usize> {
    let is_move = |cell: &str| Spot::named(cell.trim_matches(is_separator)).is_some();
    let cells = |text| Vec::from_iter(str::split(text, [',', ';', '\t']));
    let rows = Vec::from_iter(
        lines
            .iter()
            .map(|&(line, text)| (line, cells(text)))
            .filter(|it| it.1.iter().any(|it| is_move(it))),
    );
    let width = rows.first()?.1.len();
    let all = rows.iter().flat_map(|(line, cells)| {
        cells.iter().enumerate().map(move |(column, cell)| (*line, column, *cell))
    });
    let mut all = Vec::from_iter(all);
    let columns = HashSet::<usize>::from_iter(all.iter().filter(|it| is_move(it.2)).map(|it| it.1));
    all.truncate(all.iter().rposition(|it| is_move(it.2))?);
    let is_table = rows[..rows.len() - 1].iter().all(|it| it.1.len() == width);
    all.iter()
        .find(|it| is_table && columns.contains(&it.1) && it.2.chars().all(is_separator))
        .map(|it| it.0)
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
