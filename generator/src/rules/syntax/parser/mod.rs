//! Tokens to a tree: statements, parts and clauses.

use super::lexer::{Token, tokens};
use crate::base::{Error, ErrorKind, MAX_DIMENSIONS, Result, count_of};
use crate::moves::Convention;
use crate::rules::{CHOICE, Clause, Expr, Part, Rule, Rules, Slots, Source, Span};

mod expressions;
mod sets;

/// The longest text, in bytes.
const LONGEST: usize = 1 << 20;
/// How deep brackets and operators may nest. It bounds every recursion over the tree.
const DEEPEST: usize = 100;
/// The most clauses in one rule.
const MOST_CLAUSES: usize = 40;

pub(super) struct Parser<'a> {
    source: Source<'a>,
    tokens: Vec<(Token, Span)>,
    next: usize,
    nesting: usize,
    clauses_in_rule: usize,
    names_in_rule: usize,
}

/// A parameter's value, as typed.
pub(super) enum Value {
    Integer(Expr),
    Set(Vec<Vec<Expr>>),
    Range { first: Expr, end: Expr, includes_end: bool },
}

impl<'a> Parser<'a> {
    pub fn new(source: Source<'a>) -> Result<Self> {
        if source.0.len() > LONGEST {
            let message = format!("the text is longer than the limit of {LONGEST} bytes");
            return Err(Error::new(ErrorKind::FixedLimit, message));
        }
        Ok(Self {
            source,
            tokens: tokens(source)?,
            next: 0,
            nesting: 0,
            clauses_in_rule: 0,
            names_in_rule: 0,
        })
    }

    pub fn rules(mut self) -> Result<Rules> {
        let mut game = Rules {
            dimensions: 0,
            convention: Convention::default(),
            wheres: Vec::new(),
            rules: Vec::new(),
        };
        loop {
            self.skip_breaks();
            let may_follow = if self.peek() == Token::End {
                break;
            } else if self.eat("where") {
                game.wheres.push(self.expression()?);
                "an operator or the end of the line"
            } else if self.eat("misere") {
                game.convention.misere = true;
                "the end of the line"
            } else if self.eat_alone("draws") {
                game.convention.draws = true;
                "the end of the line"
            } else {
                game.rules.push(self.rule(&mut game.dimensions)?);
                "`for`, `if` or the end of the rule"
            };
            if !matches!(self.peek(), Token::Break | Token::End) {
                return Err(self.expected(may_follow));
            }
        }
        if game.rules.is_empty() {
            return Err(self.expected("a rule like `n -> n-1`"));
        }
        Ok(game)
    }

    pub fn value(mut self) -> Result<Value> {
        let value = match self.eat("{") {
            true => Value::Set(self.elements(None)?),
            false => match (self.expression()?, self.range_end(CHOICE)?) {
                (only, None) => Value::Integer(only),
                (first, Some((end, includes_end))) => Value::Range { first, end, includes_end },
            },
        };
        match self.peek() {
            Token::End => Ok(value),
            _ => Err(self.expected("one integer, one range like `1..=3`, or one set in braces")),
        }
    }

    /// One expression, which may stand among blank lines.
    pub fn formula(mut self) -> Result<Expr> {
        self.skip_breaks();
        let formula = self.expression()?;
        self.skip_breaks();
        match self.peek() {
            Token::End => Ok(formula),
            _ => Err(self.expected("an operator or the end")),
        }
    }

    fn skip_breaks(&mut self) {
        while self.peek() == Token::Break {
            self.advance();
        }
    }

    /// `dimensions` is 0 until the first rule sets it.
    fn rule(&mut self, dimensions: &mut usize) -> Result<Rule> {
        let start = self.span();
        (self.clauses_in_rule, self.names_in_rule) = (0, 0);
        let names = self.names("a rule like `n -> n-1`, or `where`")?;
        if *dimensions != 0 && names.len() != *dimensions {
            let wanted = count_of(*dimensions, "coordinate");
            let cause = format!("expected {wanted}, as the first rule has");
            return Err(self.source.syntax_error(self.since(start), &cause));
        }
        *dimensions = names.len();
        self.require("->")?;
        let mut parts = vec![self.part(names.len())?];
        while self.eat(",") {
            parts.push(self.part(names.len())?);
        }
        Ok(Rule { names, parts, clauses: self.clauses()? })
    }

    fn names(&mut self, wanted: &str) -> Result<Vec<Span>> {
        if self.peek() == Token::Name {
            return Ok(vec![self.advance()]);
        }
        if self.peek() != Token::Symbol("(") {
            return Err(self.expected(wanted));
        }
        let names = self.tuple(|parser| match parser.peek() {
            Token::Name => Ok(parser.advance()),
            _ => Err(parser.expected("a name")),
        })?;
        let text = |span: &Span| self.source.text(*span);
        for (at, name) in names.iter().enumerate() {
            if names[..at].iter().any(|earlier| text(earlier) == text(name)) {
                return Err(self.source.syntax_error(*name, "this name is already in the tuple"));
            }
        }
        Ok(names)
    }

    /// One to eight items in parentheses.
    fn tuple<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.require("(")?;
        let first = item(self)?;
        self.rest_of_tuple(first, item)
    }

    fn rest_of_tuple<T>(
        &mut self,
        first: T,
        item: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = vec![first];
        while self.peek() == Token::Symbol(",") {
            if items.len() == MAX_DIMENSIONS {
                return Err(self.expected("`)`, since a tuple has at most 8 items"));
            }
            self.advance();
            items.push(item(self)?);
        }
        self.require(")")?;
        Ok(items)
    }

    /// An expression if `width` is 1, and otherwise a tuple of that many.
    fn coordinates(&mut self, width: usize) -> Result<Vec<Expr>> {
        if width == 1 {
            return Ok(vec![self.expression()?]);
        }
        let (start, wanted) = (self.span(), format!("a tuple of {width} in parentheses"));
        if self.peek() != Token::Symbol("(") {
            return Err(self.expected(&wanted));
        }
        let coordinates = self.tuple(Self::expression)?;
        if coordinates.len() != width {
            return Err(self.source.syntax_error(self.since(start), &format!("expected {wanted}")));
        }
        Ok(coordinates)
    }

    fn part(&mut self, dimensions: usize) -> Result<Part> {
        if !self.eat("[") {
            return Ok(Part::One(self.coordinates(dimensions)?));
        }
        if self.eat("]") {
            return Ok(Part::Many(None, Vec::new()));
        }
        let part = self.nested(|parser| parser.part(dimensions))?;
        let clauses = self.clauses()?;
        self.require("]")?;
        Ok(Part::Many(Some(Box::new(part)), clauses))
    }

    fn clauses(&mut self) -> Result<Vec<Clause>> {
        let mut clauses = Vec::new();
        while matches!(self.peek(), Token::Symbol("for" | "if")) {
            self.clauses_in_rule += 1;
            if self.clauses_in_rule > MOST_CLAUSES {
                let cause = format!("this rule is past the limit of {MOST_CLAUSES} clauses");
                return Err(self.source.error(ErrorKind::FixedLimit, self.span(), &cause));
            }
            if self.eat("if") {
                clauses.push(Clause::If(self.expression()?));
                continue;
            }
            self.advance();
            let names = self.names("a name, or a tuple of names")?;
            self.names_in_rule += names.len();
            if MAX_DIMENSIONS + self.names_in_rule > Slots::BITS as usize {
                let most = Slots::BITS as usize - MAX_DIMENSIONS;
                let cause = format!("this rule is past the limit of {most} loop variables");
                return Err(self.source.error(ErrorKind::FixedLimit, self.span(), &cause));
            }
            self.require("in")?;
            let set = self.set(names.len(), CHOICE)?;
            clauses.push(Clause::For { names, slot: 0, set });
        }
        Ok(clauses)
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.nesting += 1;
        self.check_depth(self.nesting)?;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    fn check_depth(&self, depth: usize) -> Result<()> {
        if depth > DEEPEST {
            let cause = format!("brackets and operators nest past the limit of {DEEPEST}");
            return Err(self.source.error(ErrorKind::FixedLimit, self.span(), &cause));
        }
        Ok(())
    }

    fn peek(&self) -> Token {
        self.tokens[self.next].0
    }

    fn span(&self) -> Span {
        self.tokens[self.next].1
    }

    /// From `start` to the last token that was read.
    fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.next - 1].1)
    }

    /// Passes a token other than the end.
    fn advance(&mut self) -> Span {
        self.next += 1;
        self.tokens[self.next - 1].1
    }

    fn eat(&mut self, symbol: &'static str) -> bool {
        let found = self.peek() == Token::Symbol(symbol);
        self.next += usize::from(found);
        found
    }

    /// Passes a name that is not reserved, if it is a whole statement.
    fn eat_alone(&mut self, name: &str) -> bool {
        let found = self.peek() == Token::Name
            && self.source.text(self.span()) == name
            && matches!(self.tokens[self.next + 1].0, Token::Break | Token::End);
        self.next += usize::from(found);
        found
    }

    fn require(&mut self, symbol: &'static str) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }
}

impl Parser<'_> {
    pub(super) fn expected(&self, wanted: &str) -> Error {
        let found = match (self.peek(), self.source.text(self.span())) {
            (Token::End, _) => "the end of the text".to_owned(),
            (Token::Break, text) if text != ";" => "the end of the line".to_owned(),
            (Token::Symbol("misere"), _) => "`misere`, which must stand alone".to_owned(),
            _ => self.source.quoted(self.span()),
        };
        let habit = self.habit().map(|advice| format!(": {advice}")).unwrap_or_default();
        self.source.syntax_error(self.span(), &format!("expected {wanted}, found {found}{habit}"))
    }

    /// How to write here what the next token means in another language.
    fn habit(&self) -> Option<&'static str> {
        let last = self.source.text(self.tokens[self.next.saturating_sub(1)].1);
        Some(match (last, self.source.text(self.span()).to_ascii_lowercase().as_str()) {
            (_, "and") => "write `a && b`",
            (_, "or") => "write `a || b`",
            (_, "xor") => "write `a ^ b`",
            (_, "mod") => "write `a % b`",
            (_, "else") => "write `c ? a : b`",
            (_, "not") | ("not", _) => "write `!(c)`, or `!(x in S)`",
            (_, "*") => "a power is `pow(a, b)`",
            ("/", "/") => "`a / b` rounds down already, and a comment starts with `#`",
            _ => return None,
        })
    }
}
