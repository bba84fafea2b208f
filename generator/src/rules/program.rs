//! Runs resolved rules: the loops, the conditions and the parts of each option.

use std::ops::Range;

use super::batch::Batcher;
use super::members::{Members, Sieve};
use super::scalar::{Fault, evaluate};
use super::source::Source;
use super::tree::{Clause, Expr, Part, Rules, Slot, Slots};
use crate::error::{Error, Result};
use crate::game::moves::{Batch, Lister, Moves, Sink};
use crate::meter::Meter;
use crate::space::{MAX_DIMENSIONS, Point};

/// Fewer rounds than this are quicker one by one.
const SHORTEST_BATCH: u64 = 4;

pub(super) struct Program {
    pub text: String,
    pub rules: Rules,
}

impl Program {
    /// `variables` starts with the position.
    fn explain(&self, fault: Fault, variables: &[i128]) -> Error {
        fault.into_error(Source(&self.text), &variables[..self.rules.dimensions])
    }

    #[inline(always)]
    fn value(&self, expr: &Expr, variables: &[i128], meter: &mut Meter<'_>) -> Result<i128> {
        meter.spend(expr.cost)?;
        evaluate(expr, variables).map_err(|fault| self.explain(fault, variables))
    }

    fn allows(&self, position: &[i128], meter: &mut Meter<'_>) -> Result<bool> {
        for condition in &self.rules.wheres {
            if self.value(condition, position, meter)? == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Moves for Program {
    fn contains(&self, position: Point, meter: &mut Meter<'_>) -> Result<bool> {
        Ok(self.rules.wheres.is_empty() || self.allows(&position.map(i128::from), meter)?)
    }

    fn lister(&self) -> Lister<'_> {
        let mut machine = Machine {
            program: self,
            variables: vec![0; Slots::BITS as usize],
            sieve: Sieve::default(),
            batcher: Batcher::new(),
            parts: Vec::new(),
            is_a_move: true,
            too_large: None,
        };
        Box::new(move |position, sink| {
            machine.variables.iter_mut().zip(position).for_each(|(slot, it)| *slot = it.into());
            let mut rules = self.rules.rules.iter();
            rules.try_for_each(|rule| machine.run(&rule.clauses, Body::Option(&rule.parts), sink))
        })
    }
}

/// What to do in each round of some clauses.
#[derive(Clone, Copy)]
enum Body<'a> {
    Option(&'a [Part]),
    /// Adds to the option that is being built.
    Part(&'a Part),
}

struct Machine<'a> {
    program: &'a Program,
    variables: Vec<i128>,
    sieve: Sieve,
    batcher: Batcher,
    /// The option that is being built.
    parts: Vec<Point>,
    is_a_move: bool,
    /// A coordinate past 64 bits, which is an error only if the option is a move.
    too_large: Option<Fault>,
}

impl<'a> Machine<'a> {
    fn run(
        &mut self,
        clauses: &'a [Clause],
        body: Body<'a>,
        sink: &mut dyn Sink<'_>,
    ) -> Result<()> {
        let program = self.program;
        match clauses {
            [] => match body {
                Body::Option(parts) => self.send_option(parts, sink),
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
                self.run_loop(&members, *slot..slot + names.len(), later, body, sink)
            }
        }
    }

    fn run_loop(
        &mut self,
        members: &Members<'_>,
        slots: Range<Slot>,
        later: &'a [Clause],
        body: Body<'a>,
        sink: &mut dyn Sink<'_>,
    ) -> Result<()> {
        let (count, mut next) = (members.count(), 0);
        sink.expect(count)?;
        while next < count {
            let rows = next..next + (count - next).min(Batch::MAX_LEN as u64);
            next = rows.end;
            if let Body::Option(parts) = body
                && rows.end - rows.start >= SHORTEST_BATCH
                && Batcher::accepts(later, parts)
            {
                let kept = self.try_batch(members, rows.clone(), slots.clone(), later, parts);
                sink.meter().spend(std::mem::take(&mut self.batcher.steps))?;
                if let Some(len @ 1..) = kept {
                    sink.batch(&Batch { len, parts: &self.batcher.columns()[..parts.len()] })?;
                }
                if kept.is_some() {
                    continue;
                }
            }
            for row in rows {
                sink.meter().spend(12)?;
                members.write(row, &mut self.variables[slots.clone()]);
                self.run(later, body, sink)?;
            }
        }
        Ok(())
    }

    fn try_batch(
        &mut self,
        members: &Members<'_>,
        rows: Range<u64>,
        slots: Range<Slot>,
        conditions: &[Clause],
        parts: &[Part],
    ) -> Option<usize> {
        let len = (rows.end - rows.start) as usize;
        self.batcher.start(slots.start, len);
        for column in 0..slots.len() {
            self.batcher.bind(members.column(column, rows.start, len)?)?;
        }
        self.batcher.run(conditions, parts, &self.variables)
    }

    #[inline(always)]
    fn send_option(&mut self, parts: &'a [Part], sink: &mut dyn Sink<'_>) -> Result<()> {
        self.parts.clear();
        (self.is_a_move, self.too_large) = (true, None);
        sink.meter().spend(20)?;
        parts.iter().try_for_each(|part| self.add_part(part, sink))?;
        match self.too_large.take() {
            _ if !self.is_a_move => Ok(()),
            Some(fault) => Err(self.program.explain(fault, &self.variables)),
            None => sink.option(&self.parts),
        }
    }

    fn add_part(&mut self, part: &'a Part, sink: &mut dyn Sink<'_>) -> Result<()> {
        let coordinates = match part {
            Part::One(coordinates) => coordinates,
            Part::Many(Some(part), clauses) => return self.run(clauses, Body::Part(part), sink),
            Part::Many(None, _) => return sink.meter().spend(4),
        };
        let meter = sink.meter();
        // Leave most of the room to the solver, which may keep two more copies of the parts.
        meter.reserve(&mut self.parts, 1, meter.room() - meter.room() / 4)?;
        let part = self.parts.push_mut([0; MAX_DIMENSIONS]);
        let mut too_large = None;
        for (stored, coordinate) in part.iter_mut().zip(coordinates) {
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
            self.too_large = Some(Fault::new(span, "overflows the 64 bits of a coordinate"));
        }
        Ok(())
    }
}
