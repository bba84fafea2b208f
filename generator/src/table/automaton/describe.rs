//! An automaton for a person: in words, and as Graphviz text.

use std::fmt;

use super::{Automaton, Numeration};
use crate::base::{count_of, join, sort_by};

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
}

impl fmt::Display for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an automaton with {} reads the digits in ", count_of(self.states(), "state"))?;
        let places = join(self.numeration.places().take(5), ", ");
        match self.numeration {
            base if base.is_base() => write!(f, "{base}")?,
            Numeration::ZECKENDORF => write!(f, "Zeckendorf's numeration (places {places}, ...)")?,
            Numeration { a, b } => {
                let (sign, b) = (if b < 0 { '-' } else { '+' }, b.abs());
                write!(f, "the places {places}, ..., where U(i+1) = {a}*U(i) {sign} {b}*U(i-1)")?;
            }
        }
        match self.max_value() {
            _ if self.relation.is_some() => write!(f, ", and gives the digits of the value."),
            Some(largest) if largest > 1 => write!(f, ", and gives a value from 0 to {largest}."),
            _ => write!(f, ", and gives 0 for a loss and 1 for a win."),
        }
    }
}
