//! An automaton in words, and as text for Graphviz and for Walnut.

use super::{Automaton, Numeration};
use crate::base::{count_of, join, sort_by};
use crate::table::PatternLayout;

impl Automaton {
    /// The Graphviz text. States from which no position of the game follows are left out.
    pub fn dot(&self) -> String {
        let live = self.live_states();
        let legend = match self.relation {
            Some(_) => "a digit of each coordinate, then of the value; a double ring accepts",
            None => "a digit of each coordinate; a state shows the answer",
        };
        let mut lines = vec![
            "rankdir=LR".to_owned(),
            format!("label=\"{}, top digit first: {legend}\"", self.numeration),
            "node [shape=circle]".to_owned(),
            "start [shape=point]".to_owned(),
            "start -> s0".to_owned(),
        ];
        for state in (0..self.states()).filter(|&state| state == 0 || live[state]) {
            lines.push(match (self.outputs[state], &self.relation) {
                (None, _) => format!("s{state} [label=\"\"]"),
                (Some(_), Some(_)) => format!("s{state} [label=\"\", shape=doublecircle]"),
                (Some(value), None) => format!("s{state} [label=\"{value}\"]"),
            });
            let target = |letter: &usize| self.step(state, *letter);
            let mut letters = Vec::from_iter((0..self.letters()).filter(|it| live[target(it)]));
            sort_by(&mut letters, |a, b| target(a).cmp(&target(b)));
            for edge in letters.chunk_by(|a, b| target(a) == target(b)) {
                let label = join(edge.iter().map(|&it| join(self.digits_of(it), ",")), "\\n");
                lines.push(format!("s{state} -> s{} [label=\"{label}\"]", target(&edge[0])));
            }
        }
        format!("digraph automaton {{\n  {};\n}}\n", lines.join(";\n  "))
    }

    /// The text of a word automaton, without the states from which no position follows; or why there
    /// is none.
    pub fn walnut(&self) -> Result<String, String> {
        let system = match self.numeration {
            _ if self.counts_digits => return Err("its values count digits".to_owned()),
            Numeration::ZECKENDORF => "msd_fib".to_owned(),
            Numeration { a, b: 0 } => format!("msd_{a}"),
            other => return Err(format!("Walnut does not have the numeration `{other}`")),
        };
        let live = self.live_states();
        let kept = Vec::from_iter((0..self.states()).filter(|&state| state == 0 || live[state]));
        let mut text = vec![system; self.tracks()].join(" ") + "\n";
        for (number, &state) in kept.iter().enumerate() {
            let output = match self.relation {
                Some(_) => self.outputs[state].is_some().into(),
                None => self.outputs[state].map_or(-1, i64::from),
            };
            text += &format!("\n{number} {output}\n");
            for letter in 0..self.letters() {
                if let Ok(next) = kept.binary_search(&self.step(state, letter)) {
                    text += &format!("{} -> {next}\n", join(self.digits_of(letter), " "));
                }
            }
        }
        Ok(text)
    }
}

impl PatternLayout for Automaton {
    fn in_words(&self) -> String {
        let places = join(self.numeration.places().take(5), ", ");
        let digits = match self.numeration {
            base if base.is_base() => base.to_string(),
            Numeration::ZECKENDORF => format!("Zeckendorf's numeration (places {places}, ...)"),
            Numeration { a, b } => {
                let (sign, b) = (if b < 0 { '-' } else { '+' }, b.abs());
                format!("the places {places}, ..., where U(i+1) = {a}*U(i) {sign} {b}*U(i-1)")
            }
        };
        let answer = match self.max_value() {
            _ if self.relation.is_some() => "the digits of the value",
            Some(largest) if largest > 1 => &format!("a value from 0 to {largest}"),
            _ => "0 for a loss and 1 for a win",
        };
        let states = count_of(self.states(), "state");
        format!("an automaton with {states} reads the digits in {digits}, and gives {answer}.")
    }
}
