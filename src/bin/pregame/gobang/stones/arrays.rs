//! Boards as LeetCode shows them: `pieces = [[x, y, colour], ...]`. They nest exactly two deep.

use super::{MOST_BOARDS, Stones};
use crate::failure::{Failure, Result};
use crate::input::{Text, located, quoted};

/// What may stand before a board, in this order, on LeetCode's English and Chinese pages.
const LABELS: [&str; 6] = ["Input", "输入", ":", "：", "pieces", "="];

/// Whether the input starts as arrays do. A bracket further on may be in a row's note.
pub fn are_in(input: &Text) -> bool {
    let mut scanner = Scanner::new(input);
    let is_nested = scanner.rest.lines().next().is_some_and(|line| line.contains("[["));
    scanner.skip_labels();
    is_nested
        || scanner.accept("[") && scanner.rest.chars().next().is_none_or(|it| "[]".contains(it))
}

pub fn each_board(input: &Text, visit: &mut dyn FnMut(&Stones) -> Result<()>) -> Result<()> {
    let mut scanner = Scanner::new(input);
    for _ in 0..MOST_BOARDS {
        scanner.skip_labels();
        visit(&scanner.board()?)?;
        let _ = scanner.accept(",") || scanner.accept(";");
        if scanner.rest.is_empty() {
            return Ok(());
        }
    }
    let cause = format!("the file has more than the limit of {MOST_BOARDS} boards: split it");
    Err(Failure::Limit(located(&input.name, input.line_of(scanner.offset()), cause)))
}

/// `rest` never starts with white space.
struct Scanner<'a> {
    input: &'a Text,
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    /// Starts below any comments.
    fn new(input: &'a Text) -> Self {
        let mut rest = input.text.trim_start();
        while rest.split_whitespace().next() == Some("#") {
            rest = rest.split_once('\n').map_or("", |(_, below)| below.trim_start());
        }
        Self { input, rest }
    }

    fn skip_labels(&mut self) {
        for label in LABELS {
            self.accept(label);
        }
    }

    fn board(&mut self) -> Result<Stones> {
        let mut board = Stones::default();
        self.expect("[", "to start a board such as [[0,0,1],[1,1,0]]")?;
        while !self.accept("]") {
            let offset = self.offset();
            self.expect("[", "to start a stone, [x, y, colour]")?;
            let mut fields = [""; 3];
            for (field, end) in fields.iter_mut().zip([",", ",", "]"]) {
                *field = self.field()?;
                self.expect(end, "in a stone, which is [x, y, colour]")?;
            }
            board.push(self.input, offset, fields)?;
            if !self.rest.starts_with(']') {
                self.expect(",", "or `]` after a stone")?;
            }
        }
        Ok(board)
    }

    fn field(&mut self) -> Result<&'a str> {
        let is_end = |byte: u8| matches!(byte, b',' | b'[' | b']') || byte.is_ascii_whitespace();
        let (field, rest) =
            self.rest.split_at(self.rest.bytes().position(is_end).unwrap_or(self.rest.len()));
        if field.is_empty() {
            return Err(self.unexpected("a number in a stone, which is [x, y, colour]"));
        }
        self.rest = rest.trim_start();
        Ok(field)
    }

    fn accept(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expect(&mut self, token: &str, purpose: &str) -> Result<()> {
        match self.accept(token) {
            true => Ok(()),
            false => Err(self.unexpected(&format!("`{token}` {purpose}"))),
        }
    }

    fn offset(&self) -> usize {
        self.input.text.len() - self.rest.len()
    }

    fn unexpected(&self, wanted: &str) -> Failure {
        let found = self.rest.lines().next().map_or("the end of the input".to_owned(), quoted);
        let line = self.input.line_of(self.offset().min(self.input.text.trim_end().len()));
        self.input.error(line, format!("expected {wanted}, but found {found}"))
    }
}
