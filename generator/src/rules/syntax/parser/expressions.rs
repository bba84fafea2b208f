//! Tokens to a tree: expressions.

use super::Parser;
use super::sets::SET_FUNCTIONS;
use crate::base::Result;
use crate::rules::syntax::lexer::Token;
use crate::rules::{Binary, CHOICE, COMPARISON, Expr, Extreme, INFIXES, Node, Span, Unary};

fn infix(token: Token) -> Option<(Binary, u8)> {
    let found = INFIXES.iter().find(|it| token == Token::Symbol(it.0));
    found.map(|&(_, operator, precedence)| (operator, precedence))
}

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Result<Expr> {
        self.binding_from(CHOICE)
    }

    /// An expression whose operators bind at least as tightly as `loosest`.
    pub(super) fn binding_from(&mut self, loosest: u8) -> Result<Expr> {
        let start = self.span();
        let mut left = self.nested(Self::operand)?;
        let mut is_comparison = false;
        loop {
            let (operator, precedence) = match (self.peek(), infix(self.peek())) {
                (Token::Symbol("?"), _) if loosest == CHOICE => return self.choice(left, start),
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

    /// What follows the `condition` of `c ? a : b`.
    fn choice(&mut self, condition: Expr, start: Span) -> Result<Expr> {
        self.advance();
        let then = self.nested(Self::expression)?;
        self.require(":")?;
        let otherwise = self.nested(Self::expression)?;
        self.finish(Node::Choice(Box::new([condition, then, otherwise])), start)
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
            Token::Name if self.called().is_some() => return self.call(),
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
                if self.peek() != Token::Symbol(",") {
                    self.require(")")?;
                    return Ok(inner);
                }
                self.tuple_in(inner)?
            }
            _ => return Err(self.expected("an expression")),
        };
        self.finish(node, start)
    }

    /// The name of the function whose call comes next.
    pub(super) fn called(&self) -> Option<&'a str> {
        let is_call =
            self.peek() == Token::Name && self.tokens[self.next + 1].0 == Token::Symbol("(");
        is_call.then(|| self.source.text(self.span()))
    }

    /// What follows the `first` item of `(a, b) in S`.
    fn tuple_in(&mut self, first: Expr) -> Result<Node> {
        let tuple = self.rest_of_tuple(first, Self::expression)?;
        if !self.eat("in") {
            return Err(self.expected("`in` and a set, since one number is needed here"));
        }
        let set = self.nested(|parser| parser.set(tuple.len(), COMPARISON + 1))?;
        Ok(Node::TupleIn(tuple, Box::new(set)))
    }

    fn call(&mut self) -> Result<Expr> {
        let start = self.advance();
        let (operator, takes_many) = match self.source.text(start) {
            name if let Some(&operator) = Unary::ALL.iter().find(|it| it.name() == name) => {
                return self.unary_call(operator, start);
            }
            "min" => (Binary::Min, true),
            "max" => (Binary::Max, true),
            "gcd" => (Binary::Gcd, true),
            "pow" => (Binary::Pow, false),
            "not" => return Err(self.expected("`!` in place of `not`")),
            name if SET_FUNCTIONS.contains(&name) => {
                let cause = "this gives a set, but a number is needed here: use `for`, `in`, `min` or `max`";
                return Err(self.source.syntax_error(start, cause));
            }
            _ => {
                let cause = "expected one of the functions min, max, abs, isqrt, gcd, pow, \
                             count_ones, bit_length and trailing_zeros, or of the sets divisors, \
                             primes, digits and powers; a product needs its `*`";
                return Err(self.source.syntax_error(start, cause));
            }
        };
        self.advance();
        if matches!(operator, Binary::Min | Binary::Max) && self.holds_a_set() {
            let which = if operator == Binary::Min { Extreme::Least } else { Extreme::Greatest };
            let set = self.nested(|parser| parser.set(1, CHOICE))?;
            self.require(")")?;
            return self.finish(Node::Extreme(which, Box::new(set)), start);
        }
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
        self.require("(")?;
        let argument = self.expression()?;
        self.require(")")?;
        self.finish(Node::Unary(operator, Box::new(argument)), start)
    }
}
