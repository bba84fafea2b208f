//! Which game an SGF says that it holds, and under which rule.

use crate::gobang::Rule;

use crate::gobang::records::transcript::Hints;

/// Renju's rule sets and opening rules, as `RU` starts.
const RENJU_NAMES: [&str; 7] =
    ["renju", "rif", "sakata", "soosyrv", "taraguchi", "tarannikov", "yamaguchi"];

/// The rule of an `RU` value. The numbers are those of Gomocup's protocol.
pub fn named_rule(value: &str) -> Option<Rule> {
    let value = value.to_ascii_lowercase();
    match &*value {
        "0" => Some(Rule::Freestyle),
        "1" => Some(Rule::Standard),
        "4" => Some(Rule::Renju),
        _ if RENJU_NAMES.iter().any(|name| value.starts_with(name)) => Some(Rule::Renju),
        _ => value.parse().ok(),
    }
}

/// Checks a `GM` value. Some renju programs write 1 or 5, which only the user can vouch for.
pub fn check_game(number: &str, hints: Hints) -> Result<(), String> {
    let is_misused = matches!(number, "1" | "5");
    let game = match number {
        "4" => return Ok(()),
        _ if is_misused && hints.rule.is_some() => return Ok(()),
        "1" => "Go",
        "2" => "Othello",
        "3" => "chess",
        "6" => "backgammon",
        "7" => "Chinese chess",
        "8" => "shogi",
        "11" => "Hex",
        _ => "another game",
    };
    let advice = if is_misused { ": if the mark is wrong, add --rule" } else { "" };
    Err(format!("is a record of {game}, not of gomoku or renju (GM[4]){advice}"))
}
