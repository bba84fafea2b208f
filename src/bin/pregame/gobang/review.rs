//! `pregame gobang review`.

use pregame::gobang::Board;
use pregame::internal::questions::gobang::position::Position;
use pregame::internal::questions::gobang::review::{GameReview, Reviewed};
use pregame::internal::questions::gobang::searches::Search;

use super::answers::{Answered, limit_cause};
use super::means::{Means, caveat};
use super::picture;
use crate::failure::Result;
use crate::input::note;
use crate::output::Output;
use crate::progress;

pub fn run(args: &Means, output: &mut Output<'_>) -> Result<()> {
    let is_game = |position: &Position| match position.is_diagram {
        true => Err("a diagram or JSON position has no moves to review: give a game".to_owned()),
        false => position.has_rule(),
    };
    let search = args.search()?;
    let cause = limit_cause(search.max_positions);
    args.batch(search).answer_each(output, is_game, |position, (), reply| {
        let review = under_a_bar(position, search);
        review.note.iter().for_each(|it| note(format!("{}: {it}", position.place)));
        let text = || describe(&position.board, &review, &cause, search) + &caveat(search);
        reply.answer(|| review.json(&cause), text)?;
        let is_whole = review.moves.iter().all(|it| it.judgement.is_some());
        Ok(if is_whole { Answered::Fully } else { Answered::Partly })
    })
}

fn under_a_bar(position: &Position, search: Search) -> GameReview {
    let template = "reviewing {wide_bar} move {pos} of {len} {elapsed}";
    let bar = search.depths.map(|_| progress::ticking(template));
    GameReview::new(position, search, |number, total| {
        if let Some(bar) = &bar {
            bar.set_length(total as u64);
            bar.set_position(number as u64);
        }
    })
}

fn describe(board: &Board, review: &GameReview, limit_cause: &str, search: Search) -> String {
    let remarked = review.remarks(limit_cause);
    if remarked.is_empty() {
        return format!("No move has or allows a win by {}\n", search.means());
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
    text.extend(review.losing_move().map(|sentence| sentence + "\n"));
    text
}
