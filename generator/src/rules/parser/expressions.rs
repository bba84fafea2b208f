//! Tokens to a tree: expressions and sets.

use super::Parser;
use crate::error::Result;
use crate::rules::arithmetic::{Binary, Unary};
use crate::rules::lexer::Token;
use crate::rules::source::Span;
use crate::rules::tree::{Expr, Node, Set, SetKind};

pub(super) const LOOSEST: u8 = 1;
const COMPARISON: u8 = 3;

/// Rust's precedence: a higher number binds more tightly.
fn infix(token: Token) -> Option<(Binary, u8)> {
    let Token::Symbol(symbol) = token else {
        return None;
    };
    Some(match symbol {
        "||" => (Binary::Or, LOOSEST),
        "&&" => (Binary::And, 2),
        "==" => (Binary::Equal, COMPARISON),
        "!=" => (Binary::Unequal, COMPARISON),
        "<" => (Binary::Less, COMPARISON),
        "<=" => (Binary::AtMost, COMPARISON),
        ">" => (Binary::Greater, COMPARISON),
        ">=" => (Binary::AtLeast, COMPARISON),
        "|" => (Binary::BitOr, 4),
        "^" => (Binary::BitXor, 5),
        "&" => (Binary::BitAnd, 6),
        "<<" => (Binary::ShiftLeft, 7),
        ">>" => (Binary::ShiftRight, 7),
        "+" => (Binary::Add, 8),
        "-" => (Binary::Subtract, 8),
        "*" => (Binary::Multiply, 9),
        "/" => (Binary::Divide, 9),
        "%" => (Binary::Remainder, 9),
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<Expr> {
        self.binding_from(LOOSEST)
    }

    /// An expression whose operators bind at least as tightly as `loosest`.
    fn binding_from(&mut self, loosest: u8) -> Result<Expr> {
        let start = self.span();
        let mut left = self.nested(Self::operand)?;
        let mut is_comparison = false;
        loop {
            let (operator, precedence) = match (self.peek(), infix(self.peek())) {
                (Token::Symbol("in"), _) => (None, COMPARISON),
                (_, Some((operator, precedence))) => (Some(operator), precedence),
                _ => return Ok(left),
            };
            if precedence < loosest {
                return Ok(left);
            }
            if is_comparison && precedence >= COMPARISON {
                let cause = "expected `&&` or `||`: comparisons do not chain";
                return Err(self.source.syntax_error(self.span(), cause));
            }
            is_comparison = precedence == COMPARISON;
            self.advance();
            let node = match operator {
                Some(operator) => {
                    let right = self.nested(|parser| parser.binding_from(precedence + 1))?;
                    Node::Binary(operator, Box::new([left, right]))
                }
                None => Node::In(
                    Box::new(left),
                    Box::new(self.nested(|parser| parser.set(1, COMPARISON + 1))?),
                ),
            };
            left = self.finish(node, start)?;
        }
    }

    fn finish(&self, node: Node, start: Span) -> Result<Expr> {
        let expr = Expr::new(node, self.since(start));
        self.check_depth(expr.depth)?;
        Ok(expr)
    }

    fn operand(&mut self) -> Result<Expr> {
        let start = self.span();
        let node = match self.peek() {
            Token::Number(value) => {
                self.advance();
                Node::Constant(value)
            }
            Token::Name if self.is_call() => return self.call(),
            Token::Name => {
                self.advance();
                Node::Variable(0)
            }
            Token::Symbol(sign @ ("-" | "!")) => {
                self.advance();
                let operands = [Expr::new(Node::Constant(0), start), self.nested(Self::operand)?];
                let operator = if sign == "-" { Binary::Subtract } else { Binary::Equal };
                Node::Binary(operator, Box::new(operands))
            }
            Token::Symbol("(") => {
                self.advance();
                let inner = self.expression()?;
                self.require(")")?;
                return Ok(inner);
            }
            Token::Symbol("*") => {
                return Err(self.expected("an expression (a power is `pow(a, b)`)"));
            }
            _ => return Err(self.expected("an expression")),
        };
        self.finish(node, start)
    }

    fn is_call(&self) -> bool {
        self.peek() == Token::Name && self.tokens[self.next + 1].0 == Token::Symbol("(")
    }

    fn call(&mut self) -> Result<Expr> {
        let start = self.advance();
        let (operator, takes_many) = match self.source.text(start) {
            "abs" => return self.unary_call(Unary::Abs, start),
            "isqrt" => return self.unary_call(Unary::Isqrt, start),
            "min" => (Binary::Min, true),
            "max" => (Binary::Max, true),
            "gcd" => (Binary::Gcd, true),
            "pow" => (Binary::Pow, false),
            _ => {
                let cause = "expected one of the functions min, max, abs, isqrt, gcd and pow; a \
                             product needs its `*`";
                return Err(self.source.syntax_error(start, cause));
            }
        };
        self.advance();
        let mut result = self.expression()?;
        self.require(",")?;
        loop {
            let node = Node::Binary(operator, Box::new([result, self.expression()?]));
            if !(takes_many && self.eat(",")) {
                self.require(")")?;
                return self.finish(node, start);
            }
            result = self.finish(node, start)?;
        }
    }

    fn unary_call(&mut self, operator: Unary, start: Span) -> Result<Expr> {
        let argument = self.only_argument()?;
        self.finish(Node::Unary(operator, Box::new(argument)), start)
    }

    fn only_argument(&mut self) -> Result<Expr> {
        self.require("(")?;
        let argument = self.expression()?;
        self.require(")")?;
        Ok(argument)
    }

    /// A set whose members have `width` integers. A range's ends bind from `loosest`.
    pub(super) fn set(&mut self, width: usize, loosest: u8) -> Result<Set> {
        let start = self.span();
        let called = if self.is_call() { self.source.text(start) } else { "" };
        let kind = match called {
            "divisors" | "primes" => {
                self.advance();
                let kind = if called == "primes" { SetKind::Primes } else { SetKind::Divisors };
                kind(self.only_argument()?)
            }
            _ if self.eat("{") => SetKind::Listed(self.elements(Some(width))?),
            _ => self.range_or_parameter(loosest)?,
        };
        let span = self.since(start);
        if width > 1 && !matches!(kind, SetKind::Listed(_) | SetKind::Known(_)) {
            let cause = format!("expected a set of tuples of {width}, but this one has integers");
            return Err(self.source.syntax_error(span, &cause));
        }
        Ok(Set { span, kind })
    }

    /// What follows `{`. Without a `width`, the first element sets it.
    pub(super) fn elements(&mut self, width: Option<usize>) -> Result<Vec<Vec<Expr>>> {
        let mut elements = Vec::new();
        let width = width.unwrap_or_else(|| {
            let first = self.next;
            let width = self.tuple(Self::expression).map_or(1, |tuple| tuple.len());
            self.next = first;
            width
        });
        while !self.eat("}") {
            elements.push(self.coordinates(width)?);
            if !self.eat(",") && self.peek() != Token::Symbol("}") {
                return Err(self.expected("`,` or `}`"));
            }
        }
        Ok(elements)
    }

    fn range_or_parameter(&mut self, loosest: u8) -> Result<SetKind> {
        const SETS: &str = "a set like `1..=n`, `{1, 2}`, `divisors(n)` or `primes(n)`";
        let (start, is_name) = (self.next, self.peek() == Token::Name);
        if !matches!(self.peek(), Token::Name | Token::Number(_) | Token::Symbol("(" | "-" | "!")) {
            return Err(self.expected(SETS));
        }
        let first = self.binding_from(loosest)?;
        let includes_end = self.eat("..=");
        if includes_end || self.eat("..") {
            let end = self.binding_from(loosest)?;
            return Ok(SetKind::Range { first, end, includes_end });
        }
        if is_name && self.next == start + 1 {
            return Ok(SetKind::Known(Default::default()));
        }
        Err(self.expected("`..` or `..=`"))
    }
}
