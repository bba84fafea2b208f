//! What the program asks MONA to confirm. Each function gives the text of some predicates, and the
//! name of the one that must be true.

use super::arithmetic::{Sum, Writer, all, any, call, digits, not, predicate};
use super::expressions::not_linear;
use super::{Answer, automata};
use crate::base::Result;
use crate::proof::automaton::Ranking;
use crate::rules::Binary::{Add, And, AtLeast, Equal, Less, Multiply, Or};
use crate::rules::Expr;
use crate::rules::analysis::relation::{Atom, Linear};
use crate::table::automaton::Numeration;

const XOR: &str = "pred xor(var2 A, var2 B, var2 X) =\n  X = (A \\ B) union (B \\ A);\n";

impl Writer {
    /// That a position has an option of `count` parts of which `formula` is true.
    fn has_option(&self, count: usize, formula: String) -> String {
        let variables = self.option(count);
        let body = all([call(&format!("move{count}"), &variables), formula]);
        self.exists(&variables[self.position(0).len()..], body)
    }

    /// `name` is the predicate that `formula` is true at every position.
    fn sentence(&self, name: &str, formula: &str) -> String {
        let position = self.position(0);
        let is_position = call("position", &position);
        predicate(
            name,
            &[],
            &format!("all2 {}: {is_position} =>\n    {formula}", position.join(", ")),
        )
    }

    pub fn that_play_ends(
        &mut self,
        ranking: &Ranking,
        counts: &[usize],
    ) -> Result<(String, String)> {
        let (pair, [from, to]) = (self.option(1), [0, 1].map(|it| self.position(it)));
        let mut steps = Vec::new();
        for (count, part) in
            counts.iter().flat_map(|&count| (1..=count).map(move |part| (count, part)))
        {
            // The part that is stepped to has the variables of the first.
            let mut order = Vec::from_iter(0..=count);
            order.swap(1, part);
            let arguments = Vec::from_iter(order.into_iter().flat_map(|it| self.position(it)));
            steps.push(self.exists(
                &self.option(count)[pair.len()..],
                call(&format!("move{count}"), &arguments),
            ));
        }
        self.speak_of(&[0, 1]);
        let (mut falls, mut is_level) = (Expr::from(0), Expr::from(1));
        for measure in ranking.measures.iter().rev() {
            let [before, after] =
                [0, from.len()].map(|first| expression(measure, first).ok_or_else(not_linear));
            let (before, after) = (before?, after?);
            let mut lower = after.clone().then(Less, before.clone());
            let mut same = after.clone().then(Equal, before.clone());
            if !self.sum(&before, &mut Vec::new())?.is_natural() {
                lower = lower.then(And, before.clone().then(AtLeast, 0));
                same = same.then(Or, before.then(Less, 0).then(And, after.then(Less, 0)));
            }
            (falls, is_level) =
                (lower.then(Or, same.clone().then(And, falls)), same.then(And, is_level));
        }
        let mut text = "# Play ends. Count a measure below 0 as -1. A step to a part of an option lowers one measure and\n\
                        # keeps those before it; or it keeps them all, and only so many steps in a row do.\n".to_owned();
        text += &predicate("step", &pair, &any(steps));
        text += &predicate("falls", &pair, &self.holds(&falls)?);
        text += &predicate("level", &pair, &self.holds(&is_level)?);
        let [step, falls, level] = ["step", "falls", "level"].map(|it| call(it, &pair));
        let mut goes_on = "true".to_owned();
        for steps in 1..=ranking.lingering.len() + 1 {
            let name = format!("lingers{steps}");
            text += &predicate(
                &name,
                &from,
                &self.exists(&to, all([step.clone(), level.clone(), goes_on])),
            );
            goes_on = call(&name, &to);
        }
        let lingers = call(&format!("lingers{}", ranking.lingering.len() + 1), &from);
        text += &self.sentence(
            "play_ends",
            &format!("~{lingers} & all2 {}: {step} => {falls} | {level}", to.join(", ")),
        );
        Ok((text, "play_ends".to_owned()))
    }

    /// No option has more than one part.
    pub fn that_losses_solve(
        &mut self,
        answer: &Answer,
        counts: &[usize],
        misere: bool,
    ) -> Result<(String, String)> {
        self.speak_of(&[0]);
        let position = self.position(0);
        let lost = match answer {
            Answer::Formula(formula) => self.holds(formula)?,
            Answer::Automaton(automaton) => {
                automata::run(automaton, &position, &|output| (output == 0).to_string())
            }
        };
        let leaves_a_loss = |&count: &usize| match count {
            0 => self.has_option(0, (!misere).to_string()),
            _ => self.has_option(1, call("lost", &self.position(1))),
        };
        let can_move = any(counts.iter().map(|&count| self.has_option(count, "true".to_owned())));
        let is_lost = all(misere
            .then_some(can_move)
            .into_iter()
            .chain([not(&any(counts.iter().map(leaves_a_loss)))]));
        let text = format!(
            "# The answer: where the player to move loses.\n{}# That is just where {}no move leaves a lost position.\n{}",
            predicate("lost", &position, &lost),
            if misere { "there is a move, and " } else { "" },
            self.sentence("solves", &format!("({} <=> {is_lost})", call("lost", &position))),
        );
        Ok((text, "solves".to_owned()))
    }

    pub fn that_values_solve(
        &mut self,
        answer: &Answer,
        counts: &[usize],
    ) -> Result<(String, String)> {
        self.speak_of(&[0]);
        let valued =
            |part: usize, value: &str| [self.position(part), vec![value.to_owned()]].concat();
        let (arguments, smaller) = (valued(0, "V"), valued(0, "W"));
        let reaches = |&count: &usize| {
            // Vi is the XOR of the values of the first i parts.
            let total =
                |parts: usize| if parts == count { "V".to_owned() } else { format!("V{parts}") };
            let joined = |so_far: String, part: usize| {
                let (before, own) = (total(part - 1), call("value", &valued(part, "U")));
                format!("(ex2 {before}, U: {so_far} & {own} & xor({before}, U, {}))", total(part))
            };
            let first = if count == 0 {
                "V = empty".to_owned()
            } else {
                call("value", &valued(1, &total(1)))
            };
            self.has_option(count, (2..=count).fold(first, joined))
        };
        let reaches = any(counts.iter().map(reaches));
        let value = match answer {
            Answer::Formula(formula) => self.equals(formula, &Sum::variable("V"))?,
            Answer::Automaton(it) if it.relation.is_some() => {
                automata::run(it, &arguments, &|_| "true".to_owned())
            }
            Answer::Automaton(it) => {
                let is_value =
                    |output: u32| format!("V = {}", digits(Numeration::BINARY, output.into()));
                automata::run(it, &arguments[..it.dimensions], &is_value)
            }
        };
        let [own, reached] = ["value", "reaches"].map(|it| call(it, &arguments));
        let is_mex = format!("~{reached} & all2 W: less(W, V) => {}", call("reaches", &smaller));
        let text = format!(
            "# The answer: that a position has the Grundy value V, which is in base 2.\n{}\
             # It is the least number that no option has. An option has the XOR of its parts' values.\n{XOR}{}{}",
            predicate("value", &arguments, &value),
            predicate("reaches", &arguments, &reaches),
            self.sentence("solves", &format!("(ex2 V: {own}) & all2 V: {own} => {is_mex}")),
        );
        Ok((text, "solves".to_owned()))
    }
}

/// A measure, for the position whose coordinates are in the slots from `first` on.
fn expression(measure: &Linear, first: usize) -> Option<Expr> {
    measure.terms.iter().try_fold(Expr::from(measure.constant), |sum, (atom, factor)| {
        let term = match atom {
            Atom::Coordinate(axis) => Expr::variable(first + axis),
            Atom::Binary(operator, it) => {
                expression(&it[0], first)?.then(*operator, expression(&it[1], first)?)
            }
            _ => return None,
        };
        Some(sum.then(Add, term.then(Multiply, *factor)))
    })
}
