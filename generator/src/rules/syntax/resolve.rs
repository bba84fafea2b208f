//! Gives each name its slot or its parameter's value, and works out what is constant.

use std::collections::HashSet;
use std::sync::Arc;

use super::parameters::{Parameter, Parameters};
use crate::base::{Error, ErrorKind, Result, join};
use crate::rules::eval::index::add_indexes;
use crate::rules::eval::scalar::evaluate;
use crate::rules::{Clause, Expr, Node, Part, Rows, Rules, Set, SetKind, Source, Span};

pub(super) fn resolve(source: Source<'_>, game: &mut Rules, parameters: &Parameters) -> Result<()> {
    let mut resolver = Resolver::new(source, Some(parameters));
    resolver.rules(game)?;
    match parameters.iter().find(|(name, _)| !resolver.used.contains(name)) {
        Some((name, _)) => {
            let message = format!("the rules have no parameter {name:?}: check its spelling");
            Err(Error::new(ErrorKind::Parameter, message))
        }
        None => Ok(()),
    }
}

/// Each name that nothing binds, with the width of its members if it is used as a set.
pub(super) fn open_names(source: Source<'_>, mut game: Rules) -> Result<Vec<OpenName>> {
    let mut resolver = Resolver { open: Some(Vec::new()), ..Resolver::new(source, None) };
    resolver.rules(&mut game)?;
    Ok(resolver.open.unwrap_or_default())
}

pub(super) type OpenName = (String, Option<usize>);

pub(super) fn formula(
    source: Source<'_>,
    formula: &mut Expr,
    names: &[&str],
    parameters: &Parameters,
) -> Result<()> {
    let mut resolver = Resolver::new(source, Some(parameters));
    (resolver.scope, resolver.is_formula) = (names.to_vec(), true);
    resolver.expr(formula)
}

/// The value of an expression that may use no name.
pub(super) fn constant(source: Source<'_>, mut expr: Expr) -> Result<i128> {
    Resolver::new(source, None).expr(&mut expr)?;
    evaluate(&expr, &[]).map_err(|fault| fault.into_error(source, &[]))
}

struct Resolver<'a> {
    source: Source<'a>,
    /// `None` within a parameter's own value.
    parameters: Option<&'a Parameters>,
    /// The name in each slot.
    scope: Vec<&'a str>,
    used: HashSet<&'a str>,
    /// Whether a new name is a mistake, and not one more parameter.
    is_formula: bool,
    /// If the parameters are only to be listed, those met so far.
    open: Option<Vec<OpenName>>,
}

impl<'a> Resolver<'a> {
    fn new(source: Source<'a>, parameters: Option<&'a Parameters>) -> Self {
        let (scope, used) = (Vec::new(), HashSet::new());
        Self { source, parameters, scope, used, is_formula: false, open: None }
    }

    fn rules(&mut self, game: &mut Rules) -> Result<()> {
        self.bind(&game.rules[0].names);
        game.wheres.iter_mut().try_for_each(|condition| self.expr(condition))?;
        for rule in &mut game.rules {
            self.scope.clear();
            self.bind(&rule.names);
            self.clauses(&mut rule.clauses)?;
            rule.parts.iter_mut().try_for_each(|part| self.part(part))?;
        }
        Ok(())
    }

    /// Lists a parameter, if that is all that is wanted. Any value can then stand in for it.
    fn lists(&mut self, name: Span, width: Option<usize>) -> bool {
        let Some(open) = &mut self.open else { return false };
        if self.used.insert(self.source.text(name)) {
            open.push((self.source.text(name).to_owned(), width));
        }
        true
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
        for clause in clauses.iter_mut() {
            match clause {
                Clause::If(condition) => self.expr(condition)?,
                Clause::For { names, slot, set } => {
                    self.set(set, names.len())?;
                    *slot = self.scope.len();
                    self.bind(names);
                }
            }
        }
        add_indexes(clauses);
        Ok(())
    }

    fn set(&mut self, set: &mut Set, width: usize) -> Result<()> {
        set.kind.expressions_mut().into_iter().try_for_each(|it| self.expr(it))?;
        match &set.kind {
            SetKind::Listed(elements) => {
                let member = |tuple: &Vec<Expr>| tuple.iter().map(Expr::constant).collect();
                if let Some(members) = elements.iter().map(member).collect::<Option<Vec<Vec<_>>>>()
                {
                    set.kind = SetKind::Known(Arc::new(Rows::new(members)));
                }
            }
            SetKind::Known(_) => set.kind = self.set_parameter(set.span, width)?,
            _ => {}
        }
        Ok(())
    }

    fn set_parameter(&mut self, name: Span, width: usize) -> Result<SetKind> {
        if self.scope.contains(&self.source.text(name)) {
            return Err(self.misused(name, "is a number, but a set is needed here"));
        }
        if self.lists(name, Some(width)) {
            return Ok(SetKind::Known(Arc::new(Rows::new(vec![vec![1; width]]))));
        }
        let set_of = |width| match width {
            1 => "a set of integers".to_owned(),
            _ => format!("a set of tuples of {width}"),
        };
        let given = match *self.parameter(name, "{1,3,4}")? {
            Parameter::Set(ref rows) => match rows.width().filter(|&given| given != width) {
                Some(given) => set_of(given),
                None => return Ok(SetKind::Known(rows.clone())),
            },
            Parameter::Range { first, end, includes_end } if width == 1 => {
                let [first, end] = [first, end].map(|it| Expr::new(Node::Constant(it), name));
                return Ok(SetKind::Range { first, end, includes_end });
            }
            Parameter::Range { .. } => set_of(1),
            Parameter::Integer(_) => "an integer".to_owned(),
        };
        Err(self.misused(name, &format!("must be {}, but is {given}", set_of(width))))
    }

    fn expr(&mut self, expr: &mut Expr) -> Result<()> {
        let mut node = std::mem::replace(&mut expr.node, Node::Constant(0));
        match &mut node {
            Node::Constant(_) => {}
            Node::Variable(_) => node = self.name(expr.span)?,
            Node::Unary(_, operand) => self.expr(operand)?,
            Node::Binary(_, operands) => operands.iter_mut().try_for_each(|it| self.expr(it))?,
            Node::Choice(operands) => {
                operands.iter_mut().try_for_each(|it| self.expr(it))?;
                if let Some(condition) = operands[0].constant() {
                    *expr = operands[1 + usize::from(condition == 0)].clone();
                    return Ok(());
                }
            }
            Node::In(element, set) => self.expr(element).and_then(|()| self.set(set, 1))?,
            Node::TupleIn(tuple, set) => {
                tuple.iter_mut().try_for_each(|item| self.expr(item))?;
                self.set(set, tuple.len())?;
            }
            Node::Extreme(_, set) if self.scope.contains(&self.source.text(set.span)) => {
                let cause = "expected `,` and a second number, or a set in place of this number";
                return Err(self.source.syntax_error(set.span, cause));
            }
            Node::Extreme(_, set) => self.set(set, 1)?,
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
        if self.lists(span, None) {
            return Ok(Node::Constant(1));
        }
        match self.parameter(span, "3")? {
            Parameter::Integer(value) => Ok(Node::Constant(*value)),
            _ => Err(self.misused(span, "is a set, but a number is needed here")),
        }
    }

    fn parameter(&mut self, span: Span, example: &str) -> Result<&'a Parameter> {
        let name = self.source.text(span);
        let Some(parameters) = self.parameters else {
            return Err(self.source.syntax_error(span, "expected a number, found a name"));
        };
        self.used.insert(name);
        parameters.get(name).ok_or_else(|| {
            if self.is_formula {
                let given = parameters.iter().map(|it| it.0).filter(|it| !self.scope.contains(it));
                let known = join(self.scope.iter().copied().chain(given), ", ");
                let cause =
                    format!("{} is unknown: the names are {known}", self.source.quoted(span));
                return self.source.syntax_error(span, &cause);
            }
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
