//! `pregame gobang review`.

use pregame::gobang::{Board, Colour, Judgement, Point, Review, Vct};
use serde_json::{Value, json};

use super::answers::{Answered, limit_cause};
use super::means::Means;
use super::picture;
use super::position::Position;
use crate::failure::Result;
use crate::input::note;
use crate::output::Output;
use crate::progress;

struct Reviewed {
    number: usize,
    colour: Colour,
    point: Option<Point>,
    /// `None` if a search met the limit.
    judgement: Option<Judgement>,
}

pub fn run(args: &Means, output: &mut Output<'_>) -> Result<()> {
    let is_game = |position: &Position| match position.is_diagram {
        true => Err("a diagram or JSON position has no moves to review: give a game".to_owned()),
        false => position.has_rule(),
    };
    let cause = limit_cause(args.batch().max_positions);
    let by_threats = args.by_threats()?;
    args.batch().answer_each(output, is_game, |position, (), reply| {
        let moves = review(position, by_threats.as_ref(), args.batch().max_positions);
        let json = || json!({"moves": Vec::from_iter(moves.iter().map(|it| it.json(&cause)))});
        reply.answer(json, || describe(&position.board, &moves, &cause, args))?;
        let is_whole = moves.iter().all(|it| it.judgement.is_some());
        Ok(if is_whole { Answered::Fully } else { Answered::Partly })
    })
}

fn review(position: &Position, by_threats: Option<&Vct>, max_positions: u64) -> Vec<Reviewed> {
    let mut moves = Vec::new();
    let bar =
        by_threats.map(|_| progress::ticking("reviewing {wide_bar} move {pos} of {len} {elapsed}"));
    bar.iter().for_each(|it| {
        it.set_length(position.record.stretches().map(|it| it.1.len() as u64).sum())
    });
    for (start, played) in position.record.stretches() {
        let mut review = match by_threats {
            Some(search) => Review::new(start).by_threats(search.clone()),
            None => Review::new(start).max_positions(max_positions),
        };
        for &(colour, point) in played {
            bar.iter().for_each(|it| it.inc(1));
            let number = moves.len() + 1;
            if let Some(winner) = review.board().winner() {
                drop(bar);
                let cause = format!("{winner} has five in a row before move {number}");
                note(format!("{}: {cause}, so the review ends there", position.place));
                return moves;
            }
            moves.push(Reviewed {
                number,
                colour,
                point,
                judgement: review.play(colour, point).ok(),
            });
        }
    }
    moves
}

impl Reviewed {
    fn json(&self, limit_cause: &str) -> Value {
        let (number, point) = (self.number, self.point.map(|point| point.to_string()));
        match self.judgement {
            None => json!({"number": number, "point": point, "error": limit_cause}),
            Some(Judgement { had_win, missed_win, allowed_win, .. }) => json!({
                "number": number,
                "point": point,
                "had_win": had_win,
                "missed_win": missed_win,
                "allowed_win": allowed_win,
            }),
        }
    }

    fn keeps_win(&self) -> bool {
        self.judgement.is_some_and(|it| it.had_win && !it.missed_win)
    }

    /// What is new at this move: the fours and blocks of a win under way are not.
    fn remark(&self, earlier: &[Self], limit_cause: &str, means: &str) -> Option<String> {
        let Some(judgement) = self.judgement else { return Some(limit_cause.to_owned()) };
        let is_winning =
            |colour| earlier.iter().rfind(|it| it.colour == colour).is_some_and(Self::keeps_win);
        match (judgement.missed_win, judgement.allowed_win && !is_winning(self.colour.opponent())) {
            (true, true) => Some(format!("misses a win by {means}, and allows one")),
            (true, false) => Some(format!("misses a win by {means}")),
            (false, true) => Some(format!("allows a win by {means}")),
            _ => (judgement.had_win && !is_winning(self.colour))
                .then(|| format!("takes a win by {means}")),
        }
    }
}

/// Names the move that allowed a win which the opponent then carried on, to the end of the record.
fn losing_move(moves: &[Reviewed]) -> Option<String> {
    let allows = |it: &Reviewed| it.judgement.is_some_and(|it| it.allowed_win);
    let last = moves.last()?;
    let loser = if allows(last) { last.colour } else { last.colour.opponent() };
    let ending = moves
        .iter()
        .rev()
        .take_while(|it| if it.colour == loser { allows(it) } else { it.keeps_win() });
    let (number, winner) =
        (ending.filter(|it| it.colour == loser).last()?.number, loser.opponent());
    let is_sure = moves[..number - 1].iter().rev().take(2).all(|it| it.judgement.is_some());
    let culprit = if is_sure {
        format!("Move {number}")
    } else {
        format!("Move {number}, or one before it that met the limit,")
    };
    Some(match number == last.number {
        true => format!("{culprit} lost the game for {loser}, if {winner} finds the win.\n"),
        false => format!(
            "{culprit} lost the game for {loser}: from there on, {winner} has a win and keeps it.\n"
        ),
    })
}

fn describe(board: &Board, moves: &[Reviewed], limit_cause: &str, means: &Means) -> String {
    let remarked: Vec<_> = (moves.iter().enumerate())
        .filter_map(|(index, it)| {
            Some((it, it.remark(&moves[..index], limit_cause, means.name())?))
        })
        .collect();
    if remarked.is_empty() {
        return format!("No move has or allows a win by {}\n{}", means.name(), means.caveat());
    }
    let mut text = String::new();
    for (Reviewed { number, colour, point, .. }, remark) in &remarked {
        let point = point.map_or("pass".to_owned(), |point| point.to_string());
        text += &format!("{number}. {colour} {point}: {remark}\n");
    }
    let number = |point| {
        remarked.iter().rfind(|it| it.0.point == Some(point)).map(|it| it.0.number.to_string())
    };
    text += &picture::board(board, number);
    // By fours, the game was often lost some moves before.
    text.extend(losing_move(moves).filter(|_| means.is_by_threats()));
    text + &means.caveat()
}
