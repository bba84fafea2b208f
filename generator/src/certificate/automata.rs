//! An automaton as a predicate: some sets hold the bits of its state at each place.

use super::arithmetic::{all, any, predicate};
use crate::table::automaton::{Automaton, Numeration};

/// The adder needs no larger carry, and the program checks that it adds.
const LARGEST_CARRY: i32 = 4;

/// That `automaton` reads the `tracks` and ends in a state of which `ending` is true.
pub(super) fn run(
    automaton: &Automaton,
    tracks: &[String],
    ending: &dyn Fn(u32) -> String,
) -> String {
    let bits = Vec::from_iter(
        (0..automaton.states().next_power_of_two().ilog2().max(1)).map(|it| format!("Q{it}")),
    );
    let is_in = |state: usize, place: &str| {
        let bit = |(at, set)| {
            format!("{place} {} {set}", if state >> at & 1 == 1 { "in" } else { "notin" })
        };
        all(bits.iter().enumerate().map(bit))
    };
    let live = automaton.live_states();
    let states = || (0..automaton.states()).filter(|&state| live[state]);
    let step = |state: usize| {
        let row = &automaton.next[state * automaton.letters()..][..automaton.letters()];
        let target = |next: usize| if live[next] { is_in(next, "p") } else { "false".to_owned() };
        all([is_in(state, "q"), by_digits(row, tracks, &target)])
    };
    let end = |state: usize| Some(all([is_in(state, "0"), ending(automaton.outputs[state]?)]));
    let listed = |cases: Vec<String>| {
        if cases.is_empty() { "false".to_owned() } else { cases.join("\n    | ") }
    };
    // The sets are finite, so far enough up the state is 0, which is where it starts.
    format!(
        "ex2 {}:\n  (all1 p, q: q = p + 1 =>\n      {})\n  & ({})",
        bits.join(", "),
        listed(states().map(step).collect()),
        listed(states().filter_map(end).filter(|it| it != "false").collect()),
    )
}

/// That the digits of the `tracks` at `p` pick an entry of `row` of which `target` is true.
fn by_digits(row: &[u32], tracks: &[String], target: &dyn Fn(usize) -> String) -> String {
    let [track, later @ ..] = tracks else { return target(row[0] as usize) };
    match row.split_at(row.len() / 2) {
        (zero, one) if zero == one => by_digits(zero, later, target),
        (zero, one) => any([("notin", zero), ("in", one)].map(|(word, half)| {
            all([format!("p {word} {track}"), by_digits(half, later, target)])
        })),
    }
}

/// The predicate `adder`, for Zeckendorf's numeration. A state is by how much the digits so far of
/// A and B exceed those of S, as so many of the last place and so many of the next.
pub(super) fn adder() -> String {
    let (mut states, mut next) = (vec![Some([0, 0])], Vec::new());
    while let Some(&state) = states.get(next.len() / 8) {
        let letter = next.len() as i32 % 8;
        let excess = (letter >> 2) + (letter >> 1 & 1) - (letter & 1);
        let after = state.map(|[last, next]: [i32; 2]| [last + next + excess, last]);
        let after = after.filter(|it| it[0].abs() <= LARGEST_CARRY);
        let known = states.iter().position(|it| *it == after).unwrap_or(states.len());
        states.extend((known == states.len()).then_some(after));
        next.push(known as u32);
    }
    // The last place is worth 1, and so is the one that would follow it.
    let outputs =
        states.iter().map(|it| it.filter(|[last, next]| last + next == 0).map(|_| 1)).collect();
    let numeration = Numeration::ZECKENDORF;
    let adder = Automaton {
        numeration,
        dimensions: 3,
        next,
        outputs,
        relation: None,
        counts_digits: false,
    };
    let tracks = ["A", "B", "S"].map(String::from);
    predicate("adder", &tracks, &run(&adder, &tracks, &|_| "true".to_owned()))
}
