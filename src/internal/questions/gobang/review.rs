//! Where a game's forced wins were had, missed and allowed.

use serde_json::{Value, json};

use super::position::Position;
use super::searches::Search;
use crate::gobang::{Colour, Judgement, Point};

pub struct GameReview {
    pub moves: Vec<Reviewed>,
    /// Why it ends before the record does.
    pub note: Option<String>,
    search: Search,
}

pub struct Reviewed {
    pub number: usize,
    pub colour: Colour,
    pub point: Option<Point>,
    /// `None` if a search met the limit.
    pub judgement: Option<Judgement>,
}

impl GameReview {
    /// `on_move` is told the number of each move before it is judged, and how many there are.
    pub fn new(game: &Position, search: Search, on_move: impl Fn(usize, usize)) -> Self {
        let (mut moves, stretches) = (Vec::new(), Vec::from_iter(game.record.stretches()));
        let total = stretches.iter().map(|(_, played)| played.len()).sum();
        for (start, played) in stretches {
            let mut review = search.review_from(start);
            for (colour, point) in played {
                let number = moves.len() + 1;
                on_move(number, total);
                if let Some(winner) = review.board().winner() {
                    let cause = format!("{winner} has five in a row before move {number}");
                    let note = Some(format!("{cause}, so the review ends there"));
                    return Self { moves, note, search };
                }
                let judgement = review.play(colour, point).ok();
                moves.push(Reviewed { number, colour, point, judgement });
            }
        }
        Self { moves, note: None, search }
    }

    /// `limit_cause` is what to say of a move whose search met the limit.
    pub fn json(&self, limit_cause: &str) -> Value {
        json!({"moves": Vec::from_iter(self.moves.iter().map(|it| it.json(limit_cause)))})
    }

    /// The moves at which something changes, and what.
    pub fn remarks(&self, limit_cause: &str) -> Vec<(&Reviewed, String)> {
        let remarked = self.moves.iter().enumerate().filter_map(|(index, it)| {
            Some((it, it.remark(&self.moves[..index], limit_cause, self.search.means())?))
        });
        remarked.collect()
    }

    /// By fours the game was often lost some moves before, so only a review by threats names one.
    pub fn losing_move(&self) -> Option<String> {
        self.search.depths.and_then(|_| losing_move(&self.moves))
    }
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
        true => format!("{culprit} lost the game for {loser}, if {winner} finds the win."),
        false => format!(
            "{culprit} lost the game for {loser}: from there on, {winner} has a win and keeps it."
        ),
    })
}
