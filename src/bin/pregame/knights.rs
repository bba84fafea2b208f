//! `pregame knights`: LightOJ 1315.

use std::path::PathBuf;

use pregame::knights::{self, Player};
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::input::{Text, quoted};
use crate::output::Output;

/// Say who wins each case of Hyper Knights (LightOJ 1315)
///
/// The input is the number of cases, then for each case a count and that many `x y` pairs.
/// Numbers are separated by white space, commas or semicolons.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  echo '2  1 1 0  2 2 5 3 5' | pregame knights")]
pub struct Args {
    /// The input; standard input if `-` or left out
    file: Option<PathBuf>,
}

pub fn run(args: &Args, output: &mut Output<'_>) -> Result<()> {
    let values = read_cases(&Text::read(args.file.as_deref())?)?;
    for (case, value) in (1_u64..).zip(values) {
        let winner = if value == 0 { Player::Bob } else { Player::Alice };
        output.answer(
            || json!({"case": case, "winner": winner.to_string(), "value": value}),
            || format!("Case {case}: {winner}"),
        )?;
    }
    Ok(())
}

/// The Grundy value of each case.
fn read_cases(input: &Text) -> Result<Vec<u8>> {
    let mut numbers = Numbers { input, offset: 0 };
    let cases = numbers.next(|| "the number of cases".to_owned())?;
    let mut values = Vec::new();
    for case in 1..=cases {
        let count =
            numbers.next(move || format!("the number of knights in case {case} of {cases}"))?;
        let mut value = 0;
        for knight in 1..=count {
            let wanted =
                |axis| move || format!("{axis} of knight {knight} of {count} in case {case}");
            let [x, y] = match numbers.next_short() {
                Some(pair) => pair,
                None => [numbers.next(wanted('x'))?, numbers.next(wanted('y'))?],
            };
            let cell = usize::try_from(x).ok().zip(usize::try_from(y).ok());
            // The table is faster where it reaches.
            let looked_up = cell.and_then(|(x, y)| knights::lookup(x, y));
            value ^= looked_up.unwrap_or_else(|| knights::value(x, y));
        }
        values.push(value);
    }
    numbers.skip_separators();
    if numbers.offset < input.text.len() {
        let left_over = quoted(numbers.word());
        let cause = format!("{left_over} is left over after the last case: check the counts");
        return Err(input.error(input.line_of(numbers.offset), cause));
    }
    Ok(values)
}

#[derive(Clone, Copy)]
struct Numbers<'a> {
    input: &'a Text,
    offset: usize,
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | b',' | b';')
}

impl<'a> Numbers<'a> {
    #[inline(always)]
    fn skip_separators(&mut self) {
        let bytes = self.input.text.as_bytes();
        while bytes.get(self.offset).copied().is_some_and(is_separator) {
            self.offset += 1;
        }
    }

    fn word(self) -> &'a str {
        let rest = &self.input.text[self.offset..];
        &rest[..rest.bytes().position(is_separator).unwrap_or(rest.len())]
    }

    #[inline(always)]
    fn next(&mut self, wanted: impl FnOnce() -> String) -> Result<u64> {
        if let Some([number]) = self.next_short() {
            return Ok(number);
        }
        self.skip_separators();
        let word = self.word();
        let number = word.parse().map_err(|_| self.complain(&wanted()))?;
        self.offset += word.len();
        Ok(number)
    }

    /// Reads numbers that fit eight bytes, with one separator after each, as one word. A loop over
    /// the digits would mispredict their number, which costs more than all the rest of the command.
    #[inline(always)]
    fn next_short<const COUNT: usize>(&mut self) -> Option<[u64; COUNT]> {
        const EACH: u64 = u64::MAX / 0xff;
        let bytes = self.input.text.as_bytes().get(self.offset..)?.first_chunk::<8>()?;
        let digits = u64::from_le_bytes(*bytes) ^ (EACH * u64::from(b'0'));
        let mut above_nine = (((digits & (EACH * 0x7f)) + EACH * 0x76) | digits) & (EACH * 0x80);
        let (mut numbers, mut start) = ([0; COUNT], 0);
        for number in &mut numbers {
            let end = above_nine.trailing_zeros() as usize / 8;
            if end == start || !is_separator(*bytes.get(end)?) {
                return None;
            }
            let digits = digits >> (8 * start) << (64 - 8 * (end - start));
            let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
            let quads = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
            *number = (quads & 0xffff) * 10_000 + (quads >> 32);
            (above_nine, start) = (above_nine & (above_nine - 1), end + 1);
        }
        self.offset += start;
        Some(numbers)
    }

    #[cold]
    fn complain(self, wanted: &str) -> Failure {
        let (input, word) = (self.input, self.word());
        if word.is_empty() {
            let line = input.line_of(input.text.trim_end().len());
            return input.error(line, format!("the input ends before {wanted}: check the counts"));
        }
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
        let fault = match word.strip_prefix('-') {
            Some(rest) if is_digits(rest) => "is negative",
            _ if is_digits(word) => "does not fit 64 bits",
            _ => "is not a whole number",
        };
        let cause = format!("{} {fault}: {wanted} must be from 0 to {}", quoted(word), u64::MAX);
        input.error(input.line_of(self.offset), cause)
    }
}
