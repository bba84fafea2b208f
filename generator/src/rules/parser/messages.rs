//! What the parser says of a token that does not fit.

use super::Parser;
use crate::error::Error;
use crate::rules::lexer::{CHOICE, Token};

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
            (_, "else") => CHOICE,
            (_, "not") | ("not", _) => "write `!(c)`, or `!(x in S)`",
            (_, "*") => "a power is `pow(a, b)`",
            ("/", "/") => "`a / b` rounds down already, and a comment starts with `#`",
            _ => return None,
        })
    }
}
