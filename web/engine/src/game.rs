//! A game as the page's fields give it, and the questions that the command has too.

use std::collections::BTreeMap;

use pregame::internal::questions::games::patterns::pattern_as_json;
use pregame::internal::questions::games::{Answerer, Settings, note_on_powers, positions};
use pregame::internal::questions::number;
use pregame::internal::questions::refusal::{Refusal, Result};
use pregame::internal::questions::words::words;
use pregame::internal::text::{Text, quoted};
use pregame_generator::{Game, Parameters, Solver, Table};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{bad, in_field, refusal_as_json, report_progress};

/// The generator can use little more where addresses have 32 bits. It is the page's default.
pub const MOST_POSITIONS: u64 = 500_000_000;

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    rules: String,
    /// These may outlive the names in the rules, so that editing loses no value.
    values: BTreeMap<String, String>,
    ranges: BTreeMap<String, String>,
    condition: String,
    pub misere: bool,
    outcomes: bool,
    trust: bool,
    max_work: String,
    max_positions: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Claim {
    Lose(String),
    Value(String),
}

/// A setup once it is read.
pub struct Parsed {
    pub rules: String,
    /// The fixed parameters, as `--set` takes them.
    pub assignments: Vec<String>,
    pub settings: Settings,
    pub max_work: u64,
    pub max_positions: u64,
}

pub struct Loaded {
    pub setup: Setup,
    pub parsed: Parsed,
    pub answerer: Answerer<'static>,
    /// What the picture last read.
    pub table: Option<Table>,
}

impl Setup {
    /// The parameters come even if the game cannot be loaded, since it may lack only their values.
    pub fn outline(&self) -> Result<Value> {
        let parameters = wanted_by(&self.rules()?)?;
        let loaded = self.read().and_then(|parsed| self.game(&parsed));
        let parameter = |(name, width)| json!({"name": name, "width": width});
        Ok(json!({
            "parameters": Value::from_iter(parameters.into_iter().map(parameter)),
            "refusal": loaded.as_ref().err().map(refusal_as_json),
            "game": loaded.ok().map(|game| json!({
                "coordinates": Vec::from_iter(game.coordinate_names()),
                "has_values": game.has_values(),
                "allows_draws": game.allows_draws(),
                "splits": game.splits() && self.rules.contains(','),
                "note": note_on_powers(&game),
            })),
        }))
    }

    fn rules(&self) -> Result<String> {
        Ok(Text::new("the text of the rules", self.rules.clone())?.text)
    }

    fn read(&self) -> Result<Parsed> {
        let filled = |text: &String| Some(text.trim().to_owned()).filter(|it| !it.is_empty());
        let (rules, mut assignments, mut free) = (self.rules()?, Vec::new(), Vec::new());
        for (name, width) in wanted_by(&rules)? {
            match self.ranges.get(&name).filter(|_| width.is_none()) {
                Some(range) => {
                    let range = match range.contains("..") {
                        true => number::free_range(&format!("{name}={range}")),
                        false => {
                            Err("write its least and its largest value, like 1..=30".to_owned())
                        }
                    };
                    free.push(range.map_err(in_field(&format!("the range of {name}")))?);
                }
                None => {
                    let value = self.values.get(&name).and_then(filled);
                    assignments.extend(value.map(|value| format!("{name}={value}")));
                }
            }
        }
        let (outcomes, trusts_observed) = (self.outcomes, self.trust);
        let settings =
            Settings { outcomes, trusts_observed, free, condition: filled(&self.condition) };
        let max_work = number::limit(&self.max_work).map_err(in_field("the limit on work"))?;
        let max_positions = number::limit(&self.max_positions)
            .and_then(|limit| match limit {
                ..=MOST_POSITIONS => Ok(limit),
                _ => {
                    Err("a browser can give 5e8 at most, but the command can give more".to_owned())
                }
            })
            .map_err(in_field("the limit on memory"))?;
        Ok(Parsed { rules, assignments, settings, max_work, max_positions })
    }

    fn game(&self, parsed: &Parsed) -> Result<Game> {
        let fixed = parsed.assignments.iter().try_fold(Parameters::new(), |all, assignment| {
            // Its line and column are not those of the rules, so nothing is to be underlined.
            all.assign(assignment)
                .map_err(|it| bad(format!("{}: {}", quoted(assignment), it.message())))
        })?;
        let game = match parsed.has_parameters() {
            true => Game::rules(&parsed.rules, &parsed.settings.freeing(fixed)?)?,
            false => parsed.rules.parse()?,
        };
        Ok(if self.misere { game.misere() } else { game })
    }
}

impl Parsed {
    pub fn has_parameters(&self) -> bool {
        !self.assignments.is_empty() || !self.settings.free.is_empty()
    }
}

/// A code or a built-in name has none, and a single word can be nothing else.
fn wanted_by(rules: &str) -> Result<Vec<(String, Option<usize>)>> {
    let is_one_word = rules.trim().chars().all(|it| it.is_alphanumeric() || ".-".contains(it));
    if is_one_word { Ok(Vec::new()) } else { Parameters::wanted_by(rules).map_err(Refusal::from) }
}

impl Loaded {
    pub fn new(setup: Setup) -> Result<Self> {
        let parsed = setup.read()?;
        // A solver borrows its game. The page ends a worker when its game changes, which frees this.
        let game = Box::leak(Box::new(setup.game(&parsed)?));
        let solver = Solver::new(game)
            .max_work(parsed.max_work)
            .max_positions(parsed.max_positions)
            .on_progress(|it| report_progress(it.done as f64 / it.total as f64));
        let answerer = Answerer::new(game, None, solver, &parsed.settings);
        Ok(Self { setup, parsed, answerer, table: None })
    }

    pub fn pattern(&self) -> Result<Value> {
        /// A drawing of more states cannot be read, and takes long to lay out.
        const MOST_DRAWN: u64 = 40;
        let pattern = self.answerer.pattern(None)?;
        let mut answer = in_words(pattern_as_json(&pattern), pattern.to_string());
        answer["dot"] =
            pattern.states().filter(|&it| it <= MOST_DRAWN).and_then(|_| pattern.dot()).into();
        Ok(answer)
    }

    pub fn finding(&self, claim: Option<&Claim>) -> Result<Value> {
        let (finding, json) = self.answerer.finding(claim.map(|claim| match claim {
            Claim::Lose(text) => pregame_generator::Claim::Lose(text),
            Claim::Value(text) => pregame_generator::Claim::Value(text),
        }))?;
        Ok(in_words(json, finding.to_string()))
    }

    pub fn sum(&self, typed: &str) -> Result<Value> {
        let positions = self.positions(typed)?;
        let coordinates = positions.concat();
        let answer = self.answerer.sums(&coordinates, false, false)?.remove(0);
        let mut json = in_words(answer.json(), answer.in_words(self.answerer.game, &coordinates));
        json["positions"] = positions.into();
        Ok(json)
    }

    /// Reads `3 + 4`, `(3, 5) + (2, 2)` or `nothing`, as answers spell a sum; or `3,5 2,2`, as the command takes it.
    pub fn positions(&self, typed: &str) -> Result<Vec<Vec<u64>>> {
        let text = Text::new("the position", typed.to_owned())?.text;
        if text.trim() == "nothing" {
            return Ok(Vec::new());
        }
        let (game, text) = (self.answerer.game, text.replace("e+", "e").replace("E+", "E"));
        let terms = text.split('+').flat_map(|it| it.split_inclusive(')'));
        let mut arguments = Vec::new();
        for term in terms.filter(|it| words(it).any(|word| !word.is_empty())) {
            // With one coordinate, `123 456` might be one number, and `14, 9` another game's position.
            let is_whole = |part: &str| words(part).count() == game.dimensions();
            match game.dimensions() > 1 && term.split_whitespace().all(is_whole) {
                true => arguments.extend(term.split_whitespace().map(str::to_owned)),
                false => arguments.push(term.trim().to_owned()),
            }
        }
        if arguments.is_empty() {
            return Err(bad(format!("{} holds no position", quoted(typed))));
        }
        let coordinates = positions::from_arguments(&arguments, &Solver::new(game))?;
        Ok(coordinates.chunks(game.dimensions()).map(<[u64]>::to_vec).collect())
    }
}

fn in_words(mut json: Value, words: String) -> Value {
    json["words"] = words.trim_end().into();
    json
}
