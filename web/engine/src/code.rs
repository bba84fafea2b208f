//! Emitted code, with the command and the build script that make the same.

use pregame::internal::questions::games::code::{Body, Order, shell_word};
use pregame::internal::questions::number;
use pregame::internal::questions::refusal::Result;
use pregame_generator::{Language, Solver};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::game::{Loaded, MOST_POSITIONS, Parsed};
use crate::{bad, in_field};

#[derive(Deserialize)]
pub struct CodeFields {
    form: Form,
    language: String,
    name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Form {
    Formula,
    Claim(String),
    Pattern,
    Size(String),
}

/// One setting, as the command and as the library spell it.
struct Setting {
    flags: Vec<String>,
    call: String,
}

pub fn write(loaded: &Loaded, wanted: &CodeFields) -> Result<Value> {
    let (language, extension) = match &*wanted.language {
        "rust" => (Language::Rust, "rs"),
        "cpp" => (Language::Cpp, "hpp"),
        "python" => (Language::Python, "py"),
        _ => return Err(bad("the language is rust, cpp or python")),
    };
    let sides;
    let body = match &wanted.form {
        Form::Formula => Body::Formula(None),
        Form::Claim(text) => Body::Formula(Some(text)),
        Form::Pattern => Body::ProvedTable,
        Form::Size(text) => {
            sides = number::size(text).map_err(in_field("the size"))?.0;
            Body::Table(&sides)
        }
    };
    let choices = choices(loaded, body);
    let command = command(loaded, &choices, wanted);
    let order =
        Order { body, language, name: &wanted.name, is_private: false, packing: None, command };
    let code = loaded.answerer.code(&order)?;
    let file = format!("{}.{extension}", wanted.name);
    Ok(json!({
        "source": code.source,
        "data_bytes": code.data_bytes,
        "note": code.note,
        "command": order.command,
        "build_script": build_script(loaded, &choices, wanted, &file),
        "file": file,
    }))
}

/// What the solver is told, and last what it is asked.
fn choices(loaded: &Loaded, body: Body<'_>) -> Vec<Setting> {
    let Parsed { ref settings, max_work, max_positions, .. } = loaded.parsed;
    let mut choices = Vec::new();
    let mut add = |flags: &[&str], call: String| {
        choices.push(Setting { flags: flags.iter().map(|&it| it.to_owned()).collect(), call });
    };
    if settings.outcomes {
        add(&["--outcomes"], "outcomes(true)".to_owned());
    }
    if max_work != Solver::DEFAULT_MAX_WORK {
        add(&["--max-work", &max_work.to_string()], format!("max_work({max_work})"));
    }
    if max_positions != MOST_POSITIONS {
        add(
            &["--max-positions", &max_positions.to_string()],
            format!("max_positions({max_positions})"),
        );
    }
    if matches!(body, Body::Formula(_)) {
        for (name, range) in &settings.free {
            add(&["--free", &format!("{name}={range:?}")], format!("free({name:?}, {range:?})"));
        }
        if let Some(condition) = &settings.condition {
            add(&["--if", condition], format!("only_if({condition:?})"));
        }
        if settings.trusts_observed {
            add(&["--trust-observed"], "trust_observed(true)".to_owned());
        }
    }
    match body {
        Body::Formula(None) => add(&["--formula"], "explain()?".to_owned()),
        Body::Formula(Some(text)) => {
            let kind = if loaded.answerer.gives_outcomes() { "Lose" } else { "Value" };
            let call = format!("check(pregame_generator::Claim::{kind}({text:?}))?");
            add(&[&format!("--formula={text}")], call);
        }
        Body::Table(sides) => {
            let size = Vec::from_iter(sides.iter().map(u64::to_string)).join("x");
            add(&["--size", &size], format!("table({sides:?})?"));
        }
        _ => add(&[], "proved_table()?".to_owned()),
    }
    choices
}

fn command(loaded: &Loaded, choices: &[Setting], wanted: &CodeFields) -> String {
    let mut words = vec!["pregame", "emit", loaded.parsed.rules.trim()];
    words.extend(loaded.setup.misere.then_some("--misere"));
    words.extend(loaded.parsed.assignments.iter().flat_map(|it| ["--set", it]));
    words.extend(choices.iter().flat_map(|it| &it.flags).map(String::as_str));
    words.extend(["--lang", &wanted.language]);
    if wanted.name != "value" {
        words.extend(["--name", &wanted.name]);
    }
    Vec::from_iter(words.into_iter().map(shell_word)).join(" ")
}

fn build_script(loaded: &Loaded, choices: &[Setting], wanted: &CodeFields, file: &str) -> String {
    let Loaded { parsed, setup, .. } = loaded;
    let rules = parsed.rules.trim().lines().map(|line| line.escape_debug().to_string());
    let rules = Vec::from_iter(rules).join("\n");
    let free = parsed.settings.free.iter().map(|(name, range)| format!("{name}={}", range.start()));
    let assignments = parsed.assignments.iter().cloned().chain(free);
    let parameters = String::from_iter(assignments.map(|it| format!(".assign({it:?})?")));
    let (import, game) = match parsed.has_parameters() {
        true => ("Parameters, ", format!("Game::rules(RULES, &Parameters::new(){parameters})?")),
        false => ("", "RULES.parse::<Game>()?".to_owned()),
    };
    let misere = if setup.misere { ".misere()" } else { "" };
    let calls = String::from_iter(choices.iter().map(|it| format!("\n        .{}", it.call)));
    let CodeFields { language, name, .. } = wanted;
    let saving = match &**language {
        "rust" => "code.write_to_out_dir()?".to_owned(),
        _ => format!("std::fs::write(std::env::var(\"OUT_DIR\")? + \"/{file}\", code)?"),
    };
    format!(
        "use pregame_generator::{{Game, {import}Solver}};

const RULES: &str = \"\\
{rules}\";

fn main() -> Result<(), Box<dyn std::error::Error>> {{
    let game = {game}{misere};
    let code = Solver::new(&game){calls}
        .{language}({name:?})?;
    {saving};
    Ok(())
}}
"
    )
}
