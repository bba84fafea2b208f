//! Gives each name its slot or its parameter's value, and works out what is constant.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::parameters::{Parameter, Parameters};
use super::parser::Value;
use super::rows::Rows;
use super::scalar::evaluate;
use super::source::{Source, Span};
use super::tree::{Clause, Expr, Node, Part, Rules, Set, SetKind};
use crate::error::{Error, ErrorKind, Result};

pub(super) fn resolve(source: Source<'_>, game: &mut Rules, parameters: &Parameters) -> Result<()> {
    let mut resolver = Resolver::new(source, Some(parameters));
    resolver.bind(&game.rules[0].names);
    game.wheres.iter_mut().try_for_each(|condition| resolver.expr(condition))?;
    for rule in &mut game.rules {
        resolver.scope.clear();
        resolver.bind(&rule.names);
        resolver.clauses(&mut rule.clauses)?;
        rule.parts.iter_mut().try_for_each(|part| resolver.part(part))?;
    }
    match parameters.iter().find(|(name, _)| !resolver.used.contains(name)) {
        Some((name, _)) => {
            let message = format!("the rules have no parameter {name:?}: check its spelling");
            Err(Error::new(ErrorKind::Parameter, message))
        }
        None => Ok(()),
    }
}

/// The value of a parameter that was given as text.
pub(super) fn constant_value(source: Source<'_>, value: Value) -> Result<Parameter> {
    let mut resolver = Resolver::new(source, None);
    let mut constant = |expr: &mut Expr| {
        resolver.expr(expr)?;
        evaluate(expr, &[]).map_err(|fault| fault.into_error(source, &[]))
    };
    match value {
        Value::Integer(mut expr) => constant(&mut expr).map(Parameter::Integer),
        Value::Set(elements) => {
            let member = |mut tuple: Vec<Expr>| tuple.iter_mut().map(&mut constant).collect();
            let members: Vec<Vec<i128>> =
                elements.into_iter().map(member).collect::<Result<_>>()?;
            Ok(Parameter::Set(Arc::new(Rows::new(members))))
        }
    }
}

struct Resolver<'a> {
    source: Source<'a>,
    /// `None` within a parameter's own value.
    parameters: Option<&'a Parameters>,
    /// The name in each slot.
    scope: Vec<&'a str>,
    used: BTreeSet<&'a str>,
}

impl<'a> Resolver<'a> {
    fn new(source: Source<'a>, parameters: Option<&'a Parameters>) -> Self {
        Self { source, parameters, scope: Vec::new(), used: BTreeSet::new() }
    }

    fn bind(&mut self, names: &[Span]) {
        self.scope.extend(names.iter().map(|&name| self.source.text(name)));
    }

    fn part(&mut self, part: &mut Part) -> Result<()> {
        match part {
            Part::One(coordinates) => coordinates.iter_mut().try_for_each(|it| self.expr(it)),
            Part::Many(part, clauses) => {
                let outer = self.scope.len();
                self.clauses(clauses)?;
                part.iter_mut().try_for_each(|part| self.part(part))?;
                self.scope.truncate(outer);
                Ok(())
            }
        }
    }

    fn clauses(&mut self, clauses: &mut [Clause]) -> Result<()> {
        for clause in clauses {
            match clause {
                Clause::If(condition) => self.expr(condition)?,
                Clause::For { names, slot, set } => {
                    self.set(set, names.len())?;
                    *slot = self.scope.len();
                    self.bind(names);
                }
            }
        }
        Ok(())
    }

    fn set(&mut self, set: &mut Set, width: usize) -> Result<()> {
        match &mut set.kind {
            SetKind::Range { first, end, .. } => self.expr(first).and_then(|()| self.expr(end))?,
            SetKind::Divisors(only) | SetKind::Primes(only) => self.expr(only)?,
            SetKind::Listed(elements) => {
                elements.iter_mut().flatten().try_for_each(|element| self.expr(element))?;
                let member = |tuple: &Vec<Expr>| tuple.iter().map(Expr::constant).collect();
                if let Some(members) = elements.iter().map(member).collect::<Option<Vec<Vec<_>>>>()
                {
                    set.kind = SetKind::Known(Arc::new(Rows::new(members)));
                }
            }
            SetKind::Known(rows) => {
                if self.scope.contains(&self.source.text(set.span)) {
                    return Err(self.misused(set.span, "is a number, but a set is needed here"));
                }
                *rows = match self.parameter(set.span, "{1,3,4}")? {
                    Parameter::Set(rows) if rows.width().is_none_or(|it| it == width) => {
                        rows.clone()
                    }
                    _ if width == 1 => {
                        return Err(self.misused(set.span, "must be a set of integers"));
                    }
                    _ => {
                        return Err(
                            self.misused(set.span, &format!("must be a set of tuples of {width}"))
                        );
                    }
                };
            }
        }
        Ok(())
    }

    fn expr(&mut self, expr: &mut Expr) -> Result<()> {
        let mut node = std::mem::replace(&mut expr.node, Node::Constant(0));
        match &mut node {
            Node::Constant(_) => {}
            Node::Variable(_) => node = self.name(expr.span)?,
            Node::Unary(_, operand) => self.expr(operand)?,
            Node::Binary(_, operands) => operands.iter_mut().try_for_each(|it| self.expr(it))?,
            Node::In(element, set) => self.expr(element).and_then(|()| self.set(set, 1))?,
        }
        *expr = Expr::new(node, expr.span);
        // A constant that fails stays as it is, since a condition may keep it from being reached.
        if let Some(Ok(value)) = (expr.uses == 0).then(|| evaluate(expr, &[])) {
            *expr = Expr::new(Node::Constant(value), expr.span);
        }
        Ok(())
    }

    fn name(&mut self, span: Span) -> Result<Node> {
        if let Some(slot) = self.scope.iter().rposition(|&name| name == self.source.text(span)) {
            return Ok(Node::Variable(slot));
        }
        match self.parameter(span, "3")? {
            Parameter::Integer(value) => Ok(Node::Constant(*value)),
            Parameter::Set(_) => Err(self.misused(span, "is a set, but a number is needed here")),
        }
    }

    fn parameter(&mut self, span: Span, example: &str) -> Result<&'a Parameter> {
        let name = self.source.text(span);
        let Some(parameters) = self.parameters else {
            return Err(self.source.syntax_error(span, "expected a number, found a name"));
        };
        self.used.insert(name);
        parameters.get(name).ok_or_else(|| {
            let short: String = name.chars().take(20).collect();
            self.misused(
                span,
                &format!("is a parameter with no value: give it one, like {short}={example}"),
            )
        })
    }

    fn misused(&self, name: Span, fault: &str) -> Error {
        let cause = format!("{} {fault}", self.source.quoted(name));
        self.source.error(ErrorKind::Parameter, name, &cause)
    }
}
