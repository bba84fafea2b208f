//! `pregame gobang review`.

use pregame::gobang::{Board, Colour, Judgement, Point, Review};
use serde_json::{Value, json};

use super::answers::{Answered, limit_cause};
use super::position::Position;
use super::{game, picture};
use crate::failure::Result;
use crate::input::note;
use crate::output::Output;

struct Reviewed {
    number: usize,
    colour: Colour,
    point: Option<Point>,
    /// `None` if a search met the limit.
    judgement: Option<Judgement>,
}

pub fn run(args: &super::Common, output: &mut Output<'_>) -> Result<()> {
    let is_game = |position: &Position| match position.is_diagram {
        true => Err("a diagram or JSON position has no moves to review: give a game".to_owned()),
        false => position.has_rule(),
    };
    let cause = limit_cause(args.max_positions);
    args.batch().answer_each(output, is_game, |position, (), reply| {
        let moves = review(position, args.max_positions);
        let json = || json!({"moves": Vec::from_iter(moves.iter().map(|it| it.json(&cause)))});
        reply.answer(json, || describe(&position.board, &moves, &cause))?;
        let is_whole = moves.iter().all(|it| it.judgement.is_some());
        Ok(if is_whole { Answered::Fully } else { Answered::Partly })
    })
}

fn review(position: &Position, max_positions: u64) -> Vec<Reviewed> {
    let mut moves = Vec::new();
    for stretch in &position.stretches {
        let start = game::board(position.board.size(), position.board.rule(), &stretch.stones);
        let mut review =
            Review::new(start.expect("the record has been played")).max_positions(max_positions);
        for &(colour, point) in &stretch.moves {
            let number = moves.len() + 1;
            if let Some(winner) = review.board().winner() {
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
    fn remark<'a>(&self, earlier: &[Self], limit_cause: &'a str) -> Option<&'a str> {
        let Some(judgement) = self.judgement else { return Some(limit_cause) };
        let is_winning =
            |colour| earlier.iter().rfind(|it| it.colour == colour).is_some_and(Self::keeps_win);
        match (judgement.missed_win, judgement.allowed_win && !is_winning(self.colour.opponent())) {
            (true, true) => Some("misses a win by fours, and allows one"),
            (true, false) => Some("misses a win by fours"),
            (false, true) => Some("allows a win by fours"),
            _ => (judgement.had_win && !is_winning(self.colour)).then_some("takes a win by fours"),
        }
    }
}

fn describe(board: &Board, moves: &[Reviewed], limit_cause: &str) -> String {
    let remarked: Vec<_> = (moves.iter().enumerate())
        .filter_map(|(index, it)| Some((it, it.remark(&moves[..index], limit_cause)?)))
        .collect();
    if remarked.is_empty() {
        return "No move has or allows a win by fours".to_owned();
    }
    let mut text = String::new();
    for (Reviewed { number, colour, point, .. }, remark) in &remarked {
        let point = point.map_or("pass".to_owned(), |point| point.to_string());
        text += &format!("{number}. {colour} {point}: {remark}\n");
    }
    let number = |point| {
        remarked.iter().rfind(|it| it.0.point == Some(point)).map(|it| it.0.number.to_string())
    };
    text + &picture::board(board, number)
}
