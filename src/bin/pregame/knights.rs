//! `pregame knights`: LightOJ 1315.

use std::path::PathBuf;

use pregame::knights::{self, Player};
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::input::{Text, quoted, read_text};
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
    let values = read_cases(&read_text(args.file.as_deref())?)?;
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
        let (mut value, mut read) = (0, 0);
        while read < count {
            let (short, sum) = numbers.short_knights(count - read);
            (value, read) = (value ^ sum, read + short);
            if read < count {
                read += 1;
                let wanted =
                    |axis| move || format!("{axis} of knight {read} of {count} in case {case}");
                value ^= knights::value(numbers.next(wanted('x'))?, numbers.next(wanted('y'))?);
            }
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

/// Two numbers of up to four digits, each with one separator after it, and their length.
/// They are read as one word, since a loop over the digits would mispredict how many there are.
#[inline(always)]
fn short_pair(bytes: &[u8; 8]) -> Option<([usize; 2], usize)> {
    const EACH: u64 = u64::MAX / 0xff;
    let digits = u64::from_le_bytes(*bytes) ^ (EACH * u64::from(b'0'));
    let above_nine = (digits.wrapping_add(EACH * 0x76) | digits) & (EACH * 0x80);
    let gap = above_nine.trailing_zeros() as usize / 8;
    let end = (above_nine & above_nine.wrapping_sub(1)).trailing_zeros() as usize / 8;
    let [x_spare, y_spare] = [4_usize.wrapping_sub(gap), (5 + gap).wrapping_sub(end)];
    if end >= 8 || x_spare | y_spare > 3 || !is_separator(bytes[gap]) || !is_separator(bytes[end]) {
        return None;
    }
    let [x, y] =
        [(digits as u32) << (8 * x_spare), ((digits >> (8 * gap + 8)) as u32) << (8 * y_spare)];
    let pairs =
        ((u64::from(x) | u64::from(y) << 32).wrapping_mul(0x0a01) >> 8) & 0x00ff_00ff_00ff_00ff;
    let both = pairs.wrapping_mul(0x0064_0001) >> 16;
    Some(([both as u16, (both >> 32) as u16].map(usize::from), end + 1))
}

impl<'a> Numbers<'a> {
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

    fn next(&mut self, wanted: impl FnOnce() -> String) -> Result<u64> {
        self.skip_separators();
        let word = self.word();
        let number = word.parse().map_err(|_| self.complain(&wanted()))?;
        self.offset += word.len();
        Ok(number)
    }

    /// Reads up to `most` knights, while they are written as the judge writes them and are in the
    /// table. Returns how many, and the XOR of their values.
    #[inline(never)]
    fn short_knights(&mut self, most: u64) -> (u64, u8) {
        self.skip_separators();
        let (mut rest, mut count, mut sum) = (&self.input.text.as_bytes()[self.offset..], 0, 0);
        while count < most
            && let Some(([x, y], len)) = rest.first_chunk().and_then(short_pair)
            && let Some(value) = knights::lookup(x, y)
        {
            (rest, count, sum) = (&rest[len..], count + 1, sum ^ value);
        }
        self.offset = self.input.text.len() - rest.len();
        (count, sum)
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
