//! The lookups of [`Keyed`] maps. Each must undo what its arrangement does.

use super::buckets::{Buckets, fold_of};
use super::levels::{Levels, MOST_LEVELS};
use super::retrieval::{Retrieval, SEEDS, SHARDS_PER_SEGMENT};
use super::{Arrangement, Keyed, Squeeze};
use crate::emit::Operator::{
    Above, Add, And, AtLeast, Below, Differs, Divide, Equal, Multiply, Or, Remainder, Scramble,
    ShiftRight, Subtract, Xor,
};
use crate::emit::{
    Accessor, Expr, MIXERS, Others, Statement, Variable, apply, bind, cell, flag, mask_of, read,
    select,
};

/// From the lowest bits of the key up.
const LEVELS: [Variable; MOST_LEVELS] = ["leaves", "twigs", "branches"];
/// The lowest bit of every four.
const NIBBLES: u64 = 0x1111_1111_1111_1111;

/// `variable ^ variable >> shift`.
pub(crate) fn folded(variable: Variable, shift: u64) -> Expr {
    apply(variable, Xor, apply(variable, ShiftRight, shift))
}

impl Accessor {
    /// Adds the steps that look up the variable `key`, and gives its value.
    pub fn keyed(&mut self, keyed: Keyed) -> Expr {
        let Keyed { others, squeeze, arrangement, palette } = keyed;
        let is_exact = others == Others::Absent;
        self.squeeze(&squeeze, is_exact);
        let number = match arrangement {
            Arrangement::Levels(levels) => self.levels(levels, mask_of(squeeze.width()), is_exact),
            Arrangement::Buckets(buckets) => self.buckets(buckets),
            Arrangement::Retrieval(retrieval, keys) => {
                keys.into_iter().for_each(|it| _ = self.levels(it, mask_of(squeeze.width()), true));
                let last = retrieval.last_code.filter(|_| palette.is_some() && !is_exact);
                let code = self.retrieval(retrieval);
                last.map_or(code.clone(), |last| select(code.clone().then(Above, last), last, code))
            }
        };
        let Some(palette) = palette else { return number };
        self.data.add("palette", palette);
        read("palette", number)
    }

    /// Declares `bits`.
    fn squeeze(&mut self, squeeze: &Squeeze, is_exact: bool) {
        let is_other = apply("key", And, !squeeze.kept).then(Differs, squeeze.shared);
        self.refuse((is_exact && squeeze.kept != u64::MAX).then_some(is_other));
        let runs = squeeze.runs.iter();
        let runs =
            runs.map(|run| apply("key", ShiftRight, u64::from(run.shift)).then(And, run.mask));
        self.bind("bits", runs.fold(Expr::Constant(0), |bits, run| bits.then(Or, run)));
    }

    fn levels(&mut self, levels: Levels, largest: u64, is_exact: bool) -> Expr {
        let (first, last) = levels.covered.into_inner();
        let ends = [(first > 0, Below, first), (last < largest, Above, last)];
        for (_, side, end) in ends.into_iter().filter(|end| end.0) {
            match is_exact {
                true => self.refuse([apply("bits", side, end)]),
                false => self.set("bits", select(apply("bits", side, end), end, "bits")),
            }
        }
        let mut height: u64 = levels.levels.iter().map(|level| u64::from(level.0)).sum();
        let top = apply("bits", ShiftRight, height).then(Subtract, first >> height);
        self.data.add("root", levels.root);
        self.bind("number", read("root", top));
        for ((width, blocks), name) in levels.levels.into_iter().zip(LEVELS).rev() {
            height -= u64::from(width);
            let place = apply("bits", ShiftRight, height).then(And, mask_of(width));
            self.data.add(name, blocks);
            self.set("number", read(name, cell("number", 1 << width, place)));
        }
        self.refuse(is_exact.then(|| apply("number", Equal, 0)));
        apply("number", Subtract, u64::from(is_exact))
    }

    fn buckets(&mut self, buckets: Buckets) -> Expr {
        let Buckets { key_bits, rest_bits, starts, rests, numbers, steps } = buckets;
        self.data.add("starts", starts);
        self.data.add("rests", rests);
        self.data.add("numbers", numbers);
        let scrambled = |mixer| apply("bits", Scramble, mixer).then(And, mask_of(key_bits));
        self.set("bits", scrambled(MIXERS[0]));
        self.set("bits", folded("bits", fold_of(key_bits).into()));
        self.set("bits", scrambled(MIXERS[1]));
        self.bind("bucket", apply("bits", ShiftRight, u64::from(rest_bits)));
        self.bind("wanted", apply("bits", And, mask_of(rest_bits)));
        self.bind("slot", read("starts", "bucket"));
        self.bind("end", read("starts", apply("bucket", Add, 1)));
        // No branch, since none could be predicted.
        for step in (0..steps).rev().map(|power| 1 << power) {
            let probe = apply("slot", Add, step);
            let is_past = flag(apply("wanted", AtLeast, read("rests", probe.clone())));
            let advance = flag(apply("end", Above, probe)).then(And, is_past).then(Multiply, step);
            self.set("slot", apply("slot", Add, advance));
        }
        self.refuse([apply("slot", Equal, "end"), read("rests", "slot").then(Differs, "wanted")]);
        read("numbers", "slot")
    }

    fn retrieval(&mut self, retrieval: Retrieval) -> Expr {
        let Retrieval { seed, shards, starts, windows, code_bits, is_spread, .. } = retrieval;
        self.data.add("starts", starts);
        self.data.add("windows", windows);
        self.set("bits", apply("bits", Xor, seed));
        for mixer in &MIXERS[..2] {
            self.set("bits", apply("bits", Scramble, *mixer));
            self.set("bits", folded("bits", 32));
        }
        self.bind(
            "shard",
            apply("bits", ShiftRight, 32).then(Multiply, shards).then(ShiftRight, 32),
        );
        if shards > SHARDS_PER_SEGMENT {
            self.set("shard", apply("shard", Add, apply("shard", Divide, SHARDS_PER_SEGMENT)));
        }
        self.bind("start", read("starts", "shard"));
        self.bind("first", apply("start", Divide, SEEDS));
        let next = read("starts", apply("shard", Add, 1)).then(Divide, SEEDS);
        self.bind("len", next.then(Subtract, "first"));
        self.bind("odd", cell(cell("len", SEEDS, apply("start", Remainder, SEEDS)), 2, 1));
        let fraction = apply("bits", Scramble, "odd").then(ShiftRight, 16);
        let within = fraction.then(And, 0xffff).then(Multiply, "len").then(ShiftRight, 16);
        let window = bind("window", read("windows", apply("first", Add, within)));
        let mut round = Vec::new();
        if is_spread {
            round.push(window)
        } else {
            self.push(window)
        }
        self.bind("code", 0);
        let parity = apply("chosen", Scramble, NIBBLES).then(ShiftRight, 60).then(And, 1);
        round.extend([
            Statement::Set("bits", apply("bits", Scramble, MIXERS[2])),
            bind("chosen", apply("window", And, "bits")),
            Statement::Set("chosen", folded("chosen", 1)),
            Statement::Set("chosen", folded("chosen", 2).then(And, NIBBLES)),
            Statement::Set("code", cell("code", 2, parity)),
        ]);
        self.repeat(code_bits.into(), round);
        "code".into()
    }
}
