//! Runs resolved rules: the loops, the conditions and the parts of each option.

use std::ops::Range;

use super::batch::{Batcher, Coordinates};
use super::members::{Members, Sieve};
use super::scalar::{Fault, evaluate};
use crate::base::{Error, ErrorKind, MAX_DIMENSIONS, Meter, Result, cost};
use crate::moves::{Batch, Column, Halt, Lister, Listing, Rectangle, Run, Sink, Splitting};
use crate::rules::{Clause, Expr, Part, Rules, Set, SetKind, Slot, Slots, Source, Span};

/// Fewer rounds are evaluated sooner one by one.
const FEWEST_FOR_A_BATCH: u64 = 4;

pub(crate) struct Program {
    pub text: String,
    pub rules: Rules,
}

impl Program {
    /// `variables` starts with the position.
    fn explain(&self, fault: Fault, variables: &[i128]) -> Error {
        fault.into_error(Source(&self.text), &variables[..self.rules.dimensions])
    }

    #[inline(always)]
    fn value(&self, expr: &Expr, variables: &[i128], meter: &mut Meter) -> Result<i128> {
        meter.spend(expr.cost)?;
        evaluate(expr, variables).map_err(|fault| self.explain(fault, variables))
    }

    fn allows(&self, position: &[i128], meter: &mut Meter) -> Result<bool> {
        for condition in &self.rules.wheres {
            if self.value(condition, position, meter)? == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn contains(&self, position: &[u64], meter: &mut Meter) -> Result<bool> {
        if self.rules.wheres.is_empty() {
            return Ok(true);
        }
        let mut wide = [0; MAX_DIMENSIONS];
        wide.iter_mut().zip(position).for_each(|(wide, &it)| *wide = it.into());
        self.allows(&wide, meter)
    }

    pub fn splitting(&self) -> Splitting {
        fn most_parts(part: &Part) -> usize {
            match part {
                Part::One(_) => 1,
                Part::Many(None, _) => 0,
                Part::Many(Some(part), clauses) => {
                    let loops = clauses.iter().any(|it| matches!(it, Clause::For { .. }));
                    most_parts(part).min(2) * if loops { 2 } else { 1 }
                }
            }
        }
        let mut rules = self.rules.rules.iter();
        Splitting::known(rules.any(|rule| rule.parts.iter().map(most_parts).sum::<usize>() > 1))
    }

    pub fn lister(&self) -> Lister<'_> {
        let mut runner = Runner {
            program: self,
            variables: vec![0; Slots::BITS as usize],
            sieve: Sieve::default(),
            batcher: Batcher::default(),
            parts: Vec::new(),
            repeats: Vec::new(),
            copies: 1,
            is_a_move: true,
            too_large: None,
        };
        let rules = self.rules.rules.iter();
        let rules = Vec::from_iter(rules.map(|rule| (rule, Coordinates::of(&rule.parts))));
        Box::new(move |position, sink| {
            runner.variables.iter_mut().zip(position).for_each(|(slot, &it)| *slot = it.into());
            rules.iter().try_for_each(|(rule, batched)| {
                runner.run(&rule.clauses, Body::Option(&rule.parts, batched.as_ref()), sink)
            })
        })
    }
}

fn too_many_parts() -> Error {
    Error::new(ErrorKind::FixedLimit, "a move leaves more copies of a part than 64 bits count")
}

/// What to do in each round of some clauses.
#[derive(Clone, Copy)]
enum Body<'a> {
    Option(&'a [Part], Option<&'a Coordinates<'a>>),
    /// Adds to the option that is being built.
    Part(&'a Part),
}

struct Runner<'a> {
    program: &'a Program,
    variables: Vec<i128>,
    sieve: Sieve,
    batcher: Batcher,
    /// The option that is being built.
    parts: Vec<u64>,
    /// Which of its parts stand more than once, and how often.
    repeats: Vec<(usize, u64)>,
    /// How often the next part stands.
    copies: u64,
    is_a_move: bool,
    /// A coordinate past 64 bits, which is an error only if the option is a move.
    too_large: Option<Span>,
}

impl Runner<'_> {
    fn run(&mut self, clauses: &[Clause], body: Body<'_>, sink: &mut dyn Sink) -> Listing {
        let program = self.program;
        match clauses {
            [] => match body {
                Body::Option(parts, _) => self.send_option(parts, sink),
                Body::Part(part) => self.add_part(part, sink),
            },
            [Clause::If(condition), later @ ..] => {
                match program.value(condition, &self.variables, sink.meter())? {
                    0 => Ok(()),
                    _ => self.run(later, body, sink),
                }
            }
            [Clause::For { names, slot, set }, later @ ..] => {
                let explain = |fault| program.explain(fault, &self.variables);
                let members =
                    Members::of(set, &self.variables, &mut self.sieve, sink.meter(), explain)?;
                let members = members.narrowed(set, &self.variables, sink.meter())?;
                self.run_loop(&members, *slot..slot + names.len(), later, body, sink)
            }
        }
    }

    fn run_loop(
        &mut self,
        members: &Members,
        slots: Range<Slot>,
        later: &[Clause],
        body: Body<'_>,
        sink: &mut dyn Sink,
    ) -> Listing {
        let (count, mut next) = (members.count(), 0);
        let is_innermost = later.iter().all(|clause| matches!(clause, Clause::If(_)));
        match body {
            // What the loop does not change is worked out once, however often it stands.
            Body::Part(part) if count > 1 && !part.reads(later, &slots) => {
                let outer = self.copies;
                self.copies = match outer.checked_mul(count).filter(|&it| it < u64::MAX) {
                    Some(copies) => copies,
                    None => return Err(too_many_parts().into()),
                };
                let listed = self.run(later, body, sink);
                self.copies = outer;
                return listed;
            }
            Body::Option(_, Some(parts))
                if count > Batch::MAX_LEN as u64
                    && matches!(members, Members::Range { .. })
                    && is_innermost =>
            {
                match self.try_batch(members, 0..count, slots.clone(), later, parts) {
                    Some(0) => return Ok(()),
                    Some(_) => {
                        return self
                            .batcher
                            .with_columns(parts, |columns| sink.run(&Run { len: count, columns }));
                    }
                    None => {}
                }
            }
            _ => {}
        }
        sink.expect(count)?;
        if let (Body::Option(_, Some(parts)), [Clause::For { set, .. }]) = (body, later)
            && let (&Members::Range { first, .. }, Ok(rounds @ 3..)) =
                (members, i64::try_from(count))
            && matches!(set.kind, SetKind::Range { .. })
            && set.kind.expressions().all(|it| it.uses >> slots.start == 0)
            && parts.are_linear(slots.start)
            && self.run_rectangle(slots.start, (first, rounds), set, parts, sink)?
        {
            return Ok(());
        }
        while next < count {
            let rows = next..next + (count - next).min(Batch::MAX_LEN as u64);
            next = rows.end;
            if let Body::Option(_, Some(parts)) = body
                && is_innermost
                && rows.end - rows.start >= FEWEST_FOR_A_BATCH
            {
                let kept = self.try_batch(members, rows.clone(), slots.clone(), later, parts);
                sink.meter().spend(std::mem::take(&mut self.batcher.lanes.steps))?;
                if let Some(len @ 1..) = kept {
                    self.batcher
                        .with_columns(parts, |columns| sink.batch(&Batch { len, columns }))?;
                }
                if kept.is_some() {
                    continue;
                }
            }
            for row in rows {
                sink.meter().spend(cost::ROUND)?;
                members.write(row, &mut self.variables[slots.clone()]);
                self.run(later, body, sink)?;
            }
        }
        Ok(())
    }

    /// Sends two nested ranges as a [`Rectangle`], and returns whether it could. The coordinates are
    /// linear, so what fits 64 bits in the first and the last round fits in between.
    fn run_rectangle(
        &mut self,
        slot: Slot,
        (first, rounds): (i128, i64),
        inner: &Set,
        parts: &Coordinates,
        sink: &mut dyn Sink,
    ) -> std::result::Result<bool, Halt> {
        let explain = |fault| self.program.explain(fault, &self.variables);
        let rows = Members::of(inner, &self.variables, &mut self.sieve, sink.meter(), explain)?;
        let Ok(len @ 1..=Batch::MAX_LEN) = usize::try_from(rows.count()) else { return Ok(false) };
        let [Some(first), Some(last)] = [0, rounds - 1].map(|round| {
            self.variables[slot] = first + i128::from(round);
            self.try_batch(&rows, 0..len as u64, slot + 1..slot + 2, &[], parts)?;
            self.batcher.with_columns(parts, |it| {
                it.iter().map(Column::as_line).collect::<Option<Vec<_>>>()
            })
        }) else {
            return Ok(false);
        };
        sink.meter().spend(std::mem::take(&mut self.batcher.lanes.steps))?;
        sink.rectangle(&Rectangle { len, rounds, ends: [&first, &last] }).map(|()| true)
    }

    fn try_batch(
        &mut self,
        members: &Members,
        rows: Range<u64>,
        slots: Range<Slot>,
        conditions: &[Clause],
        parts: &Coordinates,
    ) -> Option<usize> {
        let len = Some(rows.end - rows.start).filter(|&len| i64::try_from(len).is_ok())?;
        self.batcher.start(slots.start, len);
        for column in 0..slots.len() {
            self.batcher.bind(members.column(column, rows.start, len)?)?;
        }
        self.batcher.run(conditions, parts, &self.variables)
    }

    #[inline(always)]
    fn send_option(&mut self, parts: &[Part], sink: &mut dyn Sink) -> Listing {
        self.parts.clear();
        self.repeats.clear();
        (self.is_a_move, self.too_large) = (true, None);
        sink.meter().spend(cost::OPTION)?;
        parts.iter().try_for_each(|part| self.add_part(part, sink))?;
        match self.too_large.take() {
            _ if !self.is_a_move => Ok(()),
            Some(span) => sink.past_64_bits(&|| {
                let fault = Fault::new(span, "overflows the 64 bits of a coordinate");
                self.program.explain(fault, &self.variables)
            }),
            None if self.repeats.is_empty() => sink.option(&self.parts),
            None => {
                let mut copies = vec![1; self.parts.len() / self.program.rules.dimensions];
                self.repeats.iter().for_each(|&(part, count)| copies[part] = count);
                sink.repeated(&self.parts, &copies)
            }
        }
    }

    fn add_part(&mut self, part: &Part, sink: &mut dyn Sink) -> Listing {
        let coordinates = match part {
            Part::One(coordinates) => coordinates,
            Part::Many(Some(part), clauses) => return self.run(clauses, Body::Part(part), sink),
            Part::Many(None, _) => return Ok(sink.meter().spend(cost::OPERAND)?),
        };
        let meter = sink.meter();
        meter.room.reserve_for_parts(&mut self.parts, coordinates.len())?;
        if self.copies > 1 {
            meter.room.reserve_for_parts(&mut self.repeats, 1)?;
            self.repeats.push((self.parts.len() / coordinates.len(), self.copies));
        }
        let mut too_large = None;
        for coordinate in coordinates {
            let stored = self.parts.push_mut(0);
            let value = self.program.value(coordinate, &self.variables, meter)?;
            match u64::try_from(value) {
                Ok(value) => *stored = value,
                Err(_) if value < 0 => self.is_a_move = false,
                Err(_) => too_large = Some(coordinate.span),
            }
        }
        if let Some(span) = too_large.filter(|_| self.is_a_move) {
            let value = |coordinate| self.program.value(coordinate, &self.variables, meter);
            let part: Vec<i128> = coordinates.iter().map(value).collect::<Result<_>>()?;
            self.is_a_move = self.program.allows(&part, meter)?;
            self.too_large = Some(span);
        }
        Ok(())
    }
}
