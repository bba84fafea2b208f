//! The page's engine. It reads a question as JSON, puts it to the code that the command uses, and
//! gives the answer or the refusal as JSON. `web/src/engine/protocol.ts` has the same types.

mod code;
mod game;
mod gomoku;
mod picture;
mod play;
mod sgf;

use pregame::internal::failure::Failure;
use pregame::internal::questions::refusal::{Refusal, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use game::{Loaded, Setup};

#[wasm_bindgen(raw_module = "../src/engine/progress")]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(share: f64);
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Question {
    Outline { game: Setup },
    Pattern { game: Setup },
    Formula { game: Setup },
    Claim { game: Setup, claim: game::Claim },
    Sum { game: Setup, sum: String },
    Turn { game: Setup, sum: String },
    Move { game: Setup, sum: String, piece: usize, to: String },
    Code { game: Setup, code: code::CodeFields },
    Open(gomoku::Opening),
    Edit { at: gomoku::Moment, change: gomoku::Change },
    Board { at: gomoku::Moment },
    Win { at: gomoku::Moment, reach: gomoku::Reach },
    Threat { at: gomoku::Moment, reach: gomoku::Reach },
    Review { at: gomoku::Moment, reach: gomoku::Reach },
}

#[derive(Deserialize)]
struct CellsQuestion {
    game: Setup,
    window: picture::Window,
}

/// It keeps what it has solved, so that a later question about the same game is a lookup.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    loaded: Option<Loaded>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// `file` is the record to open, and is empty for any other question.
    pub fn answer(&mut self, question: &str, file: Vec<u8>) -> std::result::Result<String, String> {
        let answer = parsed(question).and_then(|question| self.dispatch(question, file));
        answer.map(|it| exact(it).to_string()).map_err(spelled)
    }

    /// The values in a window of the picture, which are too many for JSON.
    pub fn cells(&mut self, question: &str) -> std::result::Result<Vec<f64>, String> {
        let cells = parsed(question)
            .and_then(|CellsQuestion { game, window }| picture::cells(self.load(game)?, &window));
        cells.map_err(spelled)
    }
}

impl Engine {
    fn dispatch(&mut self, question: Question, file: Vec<u8>) -> Result<Value> {
        match question {
            Question::Outline { game } => game.outline(),
            Question::Pattern { game } => self.load(game)?.pattern(),
            Question::Formula { game } => self.load(game)?.finding(None),
            Question::Claim { game, claim } => self.load(game)?.finding(Some(&claim)),
            Question::Sum { game, sum } => self.load(game)?.sum(&sum),
            Question::Turn { game, sum } => play::turn(self.load(game)?, &sum),
            Question::Move { game, sum, piece, to } => {
                play::typed_move(self.load(game)?, &sum, piece, &to)
            }
            Question::Code { game, code } => code::write(self.load(game)?, &code),
            Question::Open(opening) => gomoku::open(&opening, file),
            Question::Edit { at, change } => gomoku::edit(&at, &change),
            Question::Board { at } => gomoku::board(&at),
            Question::Win { at, reach } => gomoku::win(&at, &reach),
            Question::Threat { at, reach } => gomoku::threat(&at, &reach),
            Question::Review { at, reach } => gomoku::review(&at, &reach),
        }
    }

    fn load(&mut self, setup: Setup) -> Result<&mut Loaded> {
        let kept = self.loaded.take().filter(|loaded| loaded.setup == setup);
        Ok(self.loaded.insert(kept.map_or_else(|| Loaded::new(setup), Ok)?))
    }
}

fn parsed<'a, T: Deserialize<'a>>(question: &'a str) -> Result<T> {
    serde_json::from_str(question)
        .map_err(|cause| bad(format!("the question is malformed: {cause}")))
}

fn bad(cause: impl Into<String>) -> Refusal {
    Failure::Input(cause.into()).into()
}

/// Bad input in the page's field with this `label`.
fn in_field(label: &str) -> impl Fn(String) -> Refusal {
    move |cause| bad(format!("{label}: {cause}"))
}

fn refusal_as_json(Refusal { failure, place, remedies }: &Refusal) -> Value {
    json!({"message": failure.to_string(), "place": place, "remedies": remedies})
}

fn spelled(refusal: Refusal) -> String {
    exact(refusal_as_json(&refusal)).to_string()
}

/// Every number as a string, since JavaScript would round one past 2^53 in silence.
fn exact(value: Value) -> Value {
    match value {
        Value::Number(number) => number.to_string().into(),
        Value::Array(items) => items.into_iter().map(exact).collect(),
        Value::Object(fields) => fields.into_iter().map(|(name, it)| (name, exact(it))).collect(),
        other => other,
    }
}
