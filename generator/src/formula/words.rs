//! What became of a formula, in words.

use super::Judgement;
use super::family::{Family, assignments};
use super::instance::Instance;
use crate::base::{Size, join, spell};
use crate::moves::Subject;
use crate::proof::claim::Refutation;

/// Of a family with no formula: how many games are shown, and how many positions of each.
const GAMES_SHOWN: usize = 6;
const POSITIONS_SHOWN: usize = 16;

impl Family<'_> {
    /// What the formula `text` claims.
    pub fn statement(&self, text: &str) -> String {
        let text = text.trim();
        let claim = match self.question.subject {
            Subject::Values => format!("the Grundy value is {text}"),
            Subject::Outcomes => format!("the player to move loses just where {text}"),
        };
        self.scope
            .condition
            .as_ref()
            .map_or(claim.clone(), |it| format!("if {}, then {claim}", it.trim()))
    }

    pub fn in_words(&self, text: &str, judgement: &Judgement) -> String {
        let beyond = self.fails_beyond.as_ref().map(|values| {
            format!(
                "\nIt fails for {}, so it may fit these ranges by accident.",
                assignments(&self.named(values))
            )
        });
        self.judged(text, judgement) + &beyond.unwrap_or_default()
    }

    fn judged(&self, text: &str, judgement: &Judgement) -> String {
        let (statement, ranges) = (self.statement(text), self.scope.ranges());
        match judgement {
            Judgement::Proved(_) if ranges.is_empty() => format!("Proved: {statement}"),
            Judgement::Proved(_) => {
                format!(
                    "Proved for {ranges}: {statement}\nNothing is claimed for other values of a parameter."
                )
            }
            Judgement::Observed { searched, obstacle } => {
                let ranges = if ranges.is_empty() { ranges } else { format!(" for {ranges}") };
                format!(
                    "Observed {}{ranges}, but not proved: {statement}\nThere is no proof, since {obstacle}.",
                    extent(*searched)
                )
            }
            Judgement::Refuted { values, refutation, said } => {
                let place = self
                    .names
                    .iter()
                    .zip(&refutation.position)
                    .map(|(name, it)| format!("{name} = {it}"));
                let with = if values.is_empty() {
                    String::new()
                } else {
                    format!(", for {}", assignments(&self.named(values)))
                };
                let first = if refutation.is_first && refutation.position.len() == 1 {
                    " first"
                } else {
                    ""
                };
                format!(
                    "Refuted: the claim{first} fails at {}{with}.\n{}",
                    join(place, ", "),
                    self.truth_in_words(refutation, *said)
                )
            }
            Judgement::Nothing => {
                "Unknown: no position that the rules and the condition allow was solved.".to_owned()
            }
        }
    }

    fn truth_in_words(&self, Refutation { truth, option, .. }: &Refutation, said: i128) -> String {
        let option = option.as_ref().map(|parts| match &parts[..] {
            [] => "the move that leaves nothing".to_owned(),
            _ => format!("the move to {}", join(parts.iter().map(|it| spell(it)), " + ")),
        });
        let has_draws = self.question.game.convention().draws;
        match (self.question.subject, truth, option) {
            (Subject::Values, _, Some(option)) => format!(
                "It gives {said}, but the value is {truth}: {option} leaves the value {said}."
            ),
            (Subject::Values, ..) if said > *truth => {
                format!(
                    "It gives {said}, but the value is {truth}: no move leaves the value {truth}."
                )
            }
            (Subject::Values, ..) => format!("It gives {said}, but the value is {truth}."),
            (_, 0, _) => {
                "It says that the player to move does not lose, but that player does: no move wins."
                    .to_owned()
            }
            (_, 2, _) if has_draws => {
                "It says that the player to move loses, but it is a draw.".to_owned()
            }
            (_, _, Some(option)) => {
                format!("It says that the player to move loses, but {option} wins.")
            }
            (_, _, None) => {
                "It says that the player to move loses, but that player wins.".to_owned()
            }
        }
    }

    /// What may help a person to find one. A `doubted` formula fits all that was solved.
    pub fn without_a_formula(&self, doubted: Option<&str>) -> String {
        if !self.has_positions() {
            return self.in_words("", &Judgement::Nothing);
        }
        let mut lines = vec!["Unknown: no formula was found.".to_owned()];
        lines.extend(doubted.map(|it| {
            format!("{it} fits all that was solved, but that is too little to believe it.")
        }));
        lines.extend(
            self.ran_out_of_work
                .then(|| "The search met the limit on work, so a higher one may help.".to_owned()),
        );
        for instance in self.instances.iter().take(GAMES_SHOWN) {
            let named = self.named(&instance.values);
            lines.extend((!named.is_empty()).then(|| format!("For {}:", assignments(&named))));
            let indent = if named.is_empty() { "" } else { "  " };
            let pattern = instance
                .truth
                .iter()
                .flat_map(|it| it.layouts())
                .filter(|(axes, _)| axes.len() == instance.extent.len());
            lines.extend(pattern.flat_map(|(_, it)| {
                it.in_words().lines().next().map(|it| format!("{indent}Proved: {it}"))
            }));
            lines.extend(
                self.first_positions(instance).into_iter().map(|it| format!("{indent}{it}")),
            );
        }
        lines.join("\n")
    }

    fn first_positions(&self, instance: &Instance) -> Vec<String> {
        let dimensions = instance.extent.len();
        let (mut values, mut lost, mut last_sum) = (Vec::new(), Vec::new(), i128::MAX);
        _ = instance.each_solved(&mut |slots, truth| {
            values.extend((values.len() < 2 * POSITIONS_SHOWN).then(|| (slots[0], truth)));
            // The nearest to the origin are kept, which are not the first in a box.
            let sum = slots[..dimensions].iter().sum();
            if truth == 0 && sum < last_sum {
                lost.insert(
                    lost.partition_point(|it: &(i128, String)| it.0 <= sum),
                    (sum, spell(&slots[..dimensions])),
                );
                lost.truncate(POSITIONS_SHOWN);
                last_sum = lost.get(POSITIONS_SHOWN - 1).map_or(i128::MAX, |it| it.0);
            }
            Ok(())
        });
        let mut lines = Vec::new();
        let has_no_gap = values.windows(2).all(|it| it[0].0 + 1 == it[1].0);
        if let ([(first, _), ..], 1, Subject::Values, true) =
            (&values[..], dimensions, self.question.subject, has_no_gap)
        {
            lines.push(format!(
                "The values from {first} on: {}",
                join(values.iter().map(|it| it.1), " ")
            ));
        }
        lines.extend((!lost.is_empty()).then(|| {
            format!("The first lost positions: {}", join(lost.iter().map(|it| &it.1), ", "))
        }));
        lines
    }
}

fn extent(searched: Size) -> String {
    match searched.sides() {
        [heaps] => format!("up to {}", heaps.saturating_sub(1)),
        _ => format!("within {searched}"),
    }
}
