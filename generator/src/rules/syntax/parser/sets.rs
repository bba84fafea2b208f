//! Tokens to a tree: sets.

use super::Parser;
use crate::base::Result;
use crate::rules::syntax::lexer::Token;
use crate::rules::{Expr, Node, Set, SetKind};

/// The functions that give a set.
pub(super) const SET_FUNCTIONS: [&str; 4] = ["divisors", "primes", "digits", "powers"];

impl Parser<'_> {
    /// A set whose members have `width` integers. A range's ends bind from `loosest`.
    pub(super) fn set(&mut self, width: usize, loosest: u8) -> Result<Set> {
        let start = self.span();
        let kind = match self.called() {
            Some(name) if SET_FUNCTIONS.contains(&name) => self.set_call()?,
            _ if self.eat("{") => SetKind::Listed(self.elements(Some(width))?),
            _ => self.range_or_parameter(loosest)?,
        };
        let span = self.since(start);
        if width > 1 && !matches!(kind, SetKind::Listed(_) | SetKind::Known(_)) {
            let cause = format!("expected a set of tuples of {width}, but this one has integers");
            return Err(self.source.syntax_error(span, &cause));
        }
        Ok(Set { span, kind, indexes: Vec::new() })
    }

    fn set_call(&mut self) -> Result<SetKind> {
        let name = self.advance();
        self.require("(")?;
        let first = self.expression()?;
        let kind = match self.source.text(name) {
            "divisors" => SetKind::Divisors(first),
            "primes" => SetKind::Primes(first),
            "digits" if self.eat(",") => SetKind::Digits([first, self.expression()?]),
            "digits" => SetKind::Digits([first, Expr::new(Node::Constant(10), name)]),
            _ if self.eat(",") => SetKind::Powers([first, self.expression()?]),
            _ => return Err(self.expected("`,` and the bound, as in `powers(2, n)`")),
        };
        self.require(")")?;
        Ok(kind)
    }

    /// Whether the brackets that are open hold a set, and not numbers between commas.
    pub(super) fn holds_a_set(&self) -> bool {
        let mut depth = 0;
        for (token, _) in &self.tokens[self.next..] {
            match token {
                Token::Symbol("(" | "[" | "{") => depth += 1,
                Token::Symbol(")" | "]" | "}") if depth > 0 => depth -= 1,
                Token::Symbol(")" | "," | "in") if depth == 0 => break,
                Token::Symbol(".." | "..=") if depth == 0 => return true,
                _ => {}
            }
        }
        self.peek() == Token::Symbol("{")
            || self.called().is_some_and(|name| SET_FUNCTIONS.contains(&name))
            || self.peek() == Token::Name && self.tokens[self.next + 1].0 == Token::Symbol(")")
    }

    /// What follows a range's first number, if it is one: the end, and whether that is included.
    pub(super) fn range_end(&mut self, loosest: u8) -> Result<Option<(Expr, bool)>> {
        let includes_end = self.eat("..=");
        let end = (includes_end || self.eat("..")).then(|| self.binding_from(loosest));
        Ok(end.transpose()?.map(|end| (end, includes_end)))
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
        const SETS: &str = "a set like `1..=n`, `{1, 2}`, `divisors(n)` or `digits(n)`";
        let (start, is_name) = (self.next, self.peek() == Token::Name);
        if !matches!(self.peek(), Token::Name | Token::Number(_) | Token::Symbol("(" | "-" | "!")) {
            return Err(self.expected(SETS));
        }
        let first = self.binding_from(loosest)?;
        if let Some((end, includes_end)) = self.range_end(loosest)? {
            return Ok(SetKind::Range { first, end, includes_end });
        }
        if is_name && self.next == start + 1 {
            return Ok(SetKind::Known(Default::default()));
        }
        Err(self.expected("`..` or `..=`"))
    }
}
