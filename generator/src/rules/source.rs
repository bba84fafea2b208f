//! Places in rule text, and errors that point at them.

use crate::base::{Error, ErrorKind};

/// Every character that Unicode says ends a line.
pub(super) const LINE_ENDS: [char; 7] =
    ['\n', '\r', '\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}'];

/// A range of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a>(pub &'a str);

impl<'a> Source<'a> {
    pub fn text(self, span: Span) -> &'a str {
        &self.0[span.start..span.end]
    }

    /// The text in backticks, cut short if it is long.
    pub fn quoted(self, span: Span) -> String {
        const LONGEST: usize = 60;
        let text = self.text(span);
        let shown: String = text.chars().take(LONGEST).map(printable).collect();
        format!("`{shown}{}`", if text.chars().nth(LONGEST).is_some() { "..." } else { "" })
    }

    /// An error that gives the line and column, shows the line, and underlines the span.
    #[cold]
    pub fn error(self, kind: ErrorKind, span: Span, cause: &str) -> Error {
        const CONTEXT: usize = 60;
        let before = &self.0[..span.start];
        let line = before.matches(LINE_ENDS).count() - before.matches("\r\n").count() + 1;
        let lead = before.rsplit(LINE_ENDS).next().unwrap_or("");
        let column = lead.chars().count();
        let skipped = column.saturating_sub(CONTEXT);
        let rest = self.0[span.start..].split(LINE_ENDS).next().unwrap_or("");
        let shown: String =
            (lead.chars().skip(skipped)).chain(rest.chars().take(CONTEXT)).map(printable).collect();
        let marked = self.text(span).split(LINE_ENDS).next().unwrap_or("").chars().count();
        let underline = " ".repeat(column - skipped) + &"^".repeat(marked.clamp(1, CONTEXT));
        let message = format!("{cause}\n  {}\n  {underline}", shown.trim_end());
        Error::new(kind, message).at(line, column + 1, marked)
    }

    pub fn syntax_error(self, span: Span, cause: &str) -> Error {
        self.error(ErrorKind::Syntax, span, cause)
    }
}

fn printable(character: char) -> char {
    if character.is_control() || LINE_ENDS.contains(&character) { ' ' } else { character }
}
