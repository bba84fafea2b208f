//! The lookup of a digit automaton, which takes several digits a step while its table stays small.

use super::{Automaton, Suffixes};
use crate::emit::Operator::{
    Above, Add, And, AtLeast, Below, Divide, Equal, Multiply, Remainder, ShiftRight, Subtract,
};
use crate::emit::{
    Accessor, CellFormat, Expr, Packed, Past, Statement, apply, bind, cell, flag, read, width_of,
};

/// Tables of this many bits are always small enough.
const TINY: u64 = 8 * 512;
/// In binary they may grow to this many, for the sake of [`MOST_READS`].
const SMALL: u64 = 8 << 16;
const MOST_READS: u64 = 20;

/// Reading `digits` digits of each of `tracks` numbers at once.
#[derive(Clone, Copy)]
struct DigitGroup {
    radix: u64,
    tracks: u32,
    digits: u32,
}

impl DigitGroup {
    /// The widest group that is worth its table, from the bits that each letter adds to it and the
    /// reads that a group needs. Its digits are a power of two, so that none overruns 64 bits.
    fn widest(self, bits_a_letter: impl Fn(Self) -> u64, reads: impl Fn(Self) -> u64) -> Self {
        let wider = Self { digits: 2 * self.digits, ..self };
        let is_slow = self.radix.is_power_of_two() && reads(self) > MOST_READS;
        let allowed = if is_slow { SMALL } else { TINY };
        match wider.letters().saturating_mul(bits_a_letter(wider)) {
            bits if bits <= allowed => wider.widest(bits_a_letter, reads),
            _ => self,
        }
    }

    /// How many different groups of digits one number has.
    fn groups(self) -> u64 {
        self.radix.saturating_pow(self.digits)
    }

    fn letters(self) -> u64 {
        self.groups().saturating_pow(self.tracks)
    }

    /// The automaton's own letters that `letter` stands for, the lowest first.
    fn spelling(self, letter: u64) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.digits).map(move |place| {
            let group = |track| letter / self.groups().pow(track) % self.groups();
            let digit = |track| group(track) / self.radix.pow(place) % self.radix;
            (0..self.tracks).rev().fold(0, |own, track| own * self.radix + digit(track)) as usize
        })
    }

    /// The letter that the `arguments` have in the given `round` from the bottom, in a base that is
    /// a power of two.
    fn letter(self, arguments: &[&'static str], round: &'static str) -> Expr {
        let shift = apply(round, Multiply, u64::from(self.groups().ilog2()));
        arguments.iter().fold(Expr::Constant(0), |letter, &argument| {
            let group = apply(argument, ShiftRight, shift.clone()).then(And, self.groups() - 1);
            cell(letter, self.groups(), group)
        })
    }
}

/// An entry below `bound`, in bits that one load reads.
fn entry_bits(bound: usize) -> u64 {
    width_of(bound as u64 - 1).next_power_of_two().into()
}

/// A table with a row for each of `rows` and a column for each letter.
fn tabulate(bits: u64, rows: usize, letters: u64, entry: impl Fn(usize, u64) -> usize) -> Packed {
    let cells = (0..rows).flat_map(|row| (0..letters).map(move |letter| (row, letter)));
    // A whole byte is read sooner than a part of one.
    let bits = if rows as u64 * letters * 8 <= TINY { bits.max(8) } else { bits };
    Packed::of(bits as u32, cells.map(|(row, letter)| entry(row, letter) as u64))
}

impl Accessor {
    pub(super) fn automaton(&mut self, automaton: &Automaton) -> Expr {
        self.needs_narrow_arguments = true;
        let (radix, tracks) = (automaton.numeration.radix() as u64, automaton.dimensions as u32);
        let group = DigitGroup { radix, tracks, digits: 1 };
        match &automaton.relation {
            Some(suffixes) => self.relation(automaton, suffixes, group),
            None => self.outputs(automaton, group),
        }
    }

    fn outputs(&mut self, automaton: &Automaton, mut group: DigitGroup) -> Expr {
        let (states, places) = (automaton.states(), automaton.numeration.narrow_places());
        let rounds = |group: DigitGroup| places.len().div_ceil(group.digits as usize) as u64;
        let is_base = automaton.numeration.is_base();
        if is_base {
            group = group.widest(|_| states as u64 * entry_bits(states), |it| rounds(it) + 1);
        }
        let after = |state, letter| {
            group.spelling(letter).rev().fold(state, |state, own| automaton.step(state, own))
        };
        self.data.add("next", tabulate(entry_bits(states), states, group.letters(), after));

        let mut round = Vec::new();
        if is_base && group.radix.is_power_of_two() {
            round.push(bind("letter", group.letter(&self.arguments, "round")));
        } else {
            let places = places.iter().copied().step_by(group.digits as usize);
            self.data.add("places", Packed::of(u64::BITS, places));
            round.push(bind("place", read("places", "round")));
            let digit = |argument| match group.groups() {
                2 => flag(apply(argument, AtLeast, "place")),
                _ => apply(argument, Divide, "place"),
            };
            let digits = self.arguments.iter().map(|&argument| digit(argument));
            let letter = digits.fold(Expr::Constant(0), |all, it| cell(all, group.groups(), it));
            round.push(bind("letter", letter));
            for argument in self.arguments.clone() {
                let rest = apply(argument, Subtract, digit(argument).then(Multiply, "place"));
                round.push(Statement::Set(argument, rest));
            }
        }
        round.push(Statement::Set("state", read("next", cell("state", group.letters(), "letter"))));
        self.bind("state", 0);
        self.repeat(rounds(group), round);

        let format = CellFormat::new(automaton.max_value(), !automaton.is_total());
        self.data.add("values", format.pack(automaton.outputs.iter().copied()));
        self.stored(read("values", "state"), format)
    }

    /// The two passes of [`Suffixes`]. A step down gives the next state and the value's digits.
    fn relation(&mut self, relation: &Automaton, suffixes: &Suffixes, group: DigitGroup) -> Expr {
        let states = relation.states();
        let classes = suffixes.allows.len() / states;
        let allows = |class: usize, state: usize| suffixes.allows[class * states + state];
        let above =
            |class: usize, own| suffixes.next[(class << relation.dimensions) + own] as usize;
        let down_bits = |group: DigitGroup| entry_bits(states << group.digits);
        let rounds = |group: DigitGroup| u64::from(u64::BITS / group.digits);
        let group = group.widest(
            |it| classes as u64 * (entry_bits(classes) + states as u64 * down_bits(it)),
            |it| 2 * rounds(it) + 1,
        );
        let up = |class, letter| group.spelling(letter).fold(class, above);
        let down = |row: usize, letter| {
            let (mut class, mut state, mut digits) = (row / states, row % states, 0);
            let mut pending = Vec::new();
            for own in group.spelling(letter) {
                pending.push((own, class));
                class = above(class, own);
            }
            for (own, below) in pending.into_iter().rev() {
                let digit = usize::from(!allows(below, relation.step(state, 2 * own)));
                (state, digits) = (relation.step(state, 2 * own + digit), 2 * digits + digit);
            }
            state << group.digits | digits
        };
        let letters = group.letters();
        self.data.add("up", tabulate(entry_bits(classes), classes, letters, up));
        self.data.add("down", tabulate(down_bits(group), classes * states, letters, down));

        // A note is a letter and the class below it, as their part of an index into `down`.
        self.push(Statement::Notes("notes", rounds(group)));
        self.bind("kind", 0);
        self.bind("rung", 0);
        let note = cell("kind", states as u64 * letters, "letter");
        let climb = vec![
            bind("letter", group.letter(&self.arguments, "rung")),
            Statement::Note("notes", "rung".into(), note),
            Statement::Set("kind", read("up", cell("kind", letters, "letter"))),
            Statement::Set("rung", apply("rung", Add, 1)),
        ];
        self.push(Statement::While(apply("rung", Below, rounds(group)), climb));
        if !(0..classes).all(|class| allows(class, 0)) {
            self.data.add("fits", Packed::of(1, (0..classes).map(|it| allows(it, 0).into())));
            let misses = read("fits", "kind").then(Equal, 0);
            self.push(match relation.is_total() {
                true => Statement::TooLarge(Past::Data, misses),
                false => Statement::Outside(vec![misses]),
            });
        }

        self.bind("state", 0);
        self.bind("value", 0);
        let noted = Expr::Recall("notes", Box::new("round".into()));
        let descend = vec![
            bind("step", read("down", cell("state", letters, noted))),
            Statement::Set("state", apply("step", Divide, group.groups())),
            Statement::Set(
                "value",
                cell("value", group.groups(), apply("step", Remainder, group.groups())),
            ),
        ];
        self.repeat(rounds(group), descend);
        self.push(Statement::TooLarge(Past::Signed, apply("value", Above, Expr::Largest)));
        "value".into()
    }
}
