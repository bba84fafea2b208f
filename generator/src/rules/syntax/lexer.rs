//! Rule text to tokens.

use crate::base::{Error, ErrorKind, Result};
use crate::rules::{LINE_ENDS, Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Number(i128),
    Name,
    /// Punctuation, or a reserved word.
    Symbol(&'static str),
    /// A newline outside brackets, or `;`.
    Break,
    End,
}

const RESERVED: [&str; 5] = ["where", "for", "in", "if", "misere"];

/// Longer ones stand before their prefixes.
const PUNCTUATION: [&str; 31] = [
    "..=", "..", "->", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+", "-", "*", "/", "%",
    "&", "|", "^", "!", "<", ">", "(", ")", "[", "]", "{", "}", ",", "?", ":",
];

/// What a web page or a word processor puts in their place.
const LOOKALIKES: [(&str, &str); 10] = [
    ("\u{2212}>", "->"),
    ("\u{2013}>", "->"),
    ("\u{2192}", "->"),
    ("\u{2212}", "-"),
    ("\u{2013}", "-"),
    ("\u{2011}", "-"),
    ("\u{d7}", "*"),
    ("\u{2264}", "<="),
    ("\u{2265}", ">="),
    ("\u{2260}", "!="),
];

/// Whether `text` has the arrow that every rule has.
pub(crate) fn has_arrow(text: &str) -> bool {
    let lookalikes = LOOKALIKES.iter().filter(|(_, meaning)| *meaning == "->");
    text.contains("->") || lookalikes.into_iter().any(|(spelling, _)| text.contains(spelling))
}

pub(super) fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && word.chars().all(is_word_character)
        && !RESERVED.contains(&word)
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The tokens, the last of which is [`Token::End`].
pub(super) fn tokens(source: Source<'_>) -> Result<Vec<(Token, Span)>> {
    let (mut tokens, mut start, mut open_brackets) = (Vec::new(), 0, 0_usize);
    while let Some(first) = source.0[start..].chars().next() {
        let rest = &source.0[start..];
        let span = |len| Span { start, end: start + len };
        let (token, len) = match first {
            '#' => (None, rest.find(LINE_ENDS).unwrap_or(rest.len())),
            ';' => (Some(Token::Break), 1),
            _ if LINE_ENDS.contains(&first) && open_brackets == 0 => {
                (Some(Token::Break), first.len_utf8())
            }
            '\u{feff}' | '\u{200b}' => (None, first.len_utf8()),
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ if is_word_character(first) => {
                let len = rest.find(|each| !is_word_character(each)).unwrap_or(rest.len());
                (Some(word(source, span(len))?), len)
            }
            _ => {
                let plain = PUNCTUATION.into_iter().map(|symbol| (symbol, symbol));
                let mut spellings = plain.chain(LOOKALIKES);
                let Some((spelling, symbol)) = spellings.find(|(it, _)| rest.starts_with(it))
                else {
                    return Err(source.syntax_error(span(first.len_utf8()), &stray(first)));
                };
                match symbol {
                    "(" | "[" | "{" => open_brackets += 1,
                    ")" | "]" | "}" => open_brackets = open_brackets.saturating_sub(1),
                    _ => {}
                }
                (Some(Token::Symbol(symbol)), spelling.len())
            }
        };
        if let Some(token) = token {
            tokens.push((token, span(len)));
            check_ungrouped(source, &tokens)?;
        }
        start += len;
    }
    let end = source.0.trim_end().len();
    tokens.push((Token::End, Span { start: end, end }));
    Ok(tokens)
}

fn stray(character: char) -> String {
    match character {
        '=' => "expected `==` to compare, or `->` for a move; `=` alone means nothing".to_owned(),
        '.' => "expected `..` or `..=`; numbers are whole".to_owned(),
        '~' => "there is no `~x`: write `-1 - x` to flip its bits, or `!x` for a logical NOT"
            .to_owned(),
        '\u{fffd}' => "this character is not UTF-8: save the text as UTF-8".to_owned(),
        _ => format!("the character {character:?} is not part of the rule language"),
    }
}

fn word(source: Source<'_>, span: Span) -> Result<Token> {
    let text = source.text(span);
    if is_name(text) {
        return Ok(Token::Name);
    }
    if let Some(reserved) = RESERVED.iter().find(|&&reserved| reserved == text) {
        return Ok(Token::Symbol(reserved));
    }
    number(text).map(Token::Number).map_err(|error| match error.kind() {
        ErrorKind::Syntax => {
            source.syntax_error(span, &format!("{error}; a product needs its `*`"))
        }
        _ => source.syntax_error(span, &error.to_string()),
    })
}

/// Refuses the last of the `tokens` if it goes on with a number, as in `1,024`.
fn check_ungrouped(source: Source<'_>, tokens: &[(Token, Span)]) -> Result<()> {
    use Token::{Number, Symbol};
    let [earlier @ .., (Number(first), head), (Symbol(","), _), (Number(_), group)] = tokens else {
        return Ok(());
    };
    let is_digits = |text: &str| text.bytes().all(|it| it.is_ascii_digit());
    let (span, leading) = (head.to(*group), source.text(*head));
    let is_shaped = matches!(source.text(span).split_once(','), Some((head, group))
        if head.len() <= 3 && group.len() == 3 && is_digits(head) && is_digits(group));
    // `{1,100}` is two members, but `{3, 1,100}` is spaced and ordered as if they were one.
    let is_out_of_line = matches!(earlier, [.., (Number(before), _), (Symbol(","), comma)]
        if before >= first && source.0[comma.end..].starts_with(' '));
    if is_shaped
        && !leading.starts_with('0')
        && (source.text(*group).starts_with('0') || is_out_of_line)
    {
        let cause = format!(
            "this looks like a number with grouped digits: write {}, or put a space after the comma",
            source.text(span).replace(',', "_")
        );
        return Err(source.syntax_error(span, &cause));
    }
    Ok(())
}

pub(super) fn number(text: &str) -> Result<i128> {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    let too_large = || Error::new(ErrorKind::Arithmetic, "this number does not fit 128 bits");
    if is_digits(text) {
        return text.parse().map_err(|_| too_large());
    }
    let digits = text.replace('_', "");
    let (mantissa, exponent) = digits.split_once(['e', 'E']).unwrap_or((&digits, "0"));
    let exponent = exponent.strip_prefix('+').unwrap_or(exponent);
    if !is_digits(mantissa) || !is_digits(exponent) {
        return Err(Error::new(ErrorKind::Syntax, "expected a number like 1000, 1_000 or 1e3"));
    }
    let value = || match mantissa.parse::<i128>().ok()? {
        0 => Some(0),
        mantissa => mantissa.checked_mul(10_i128.checked_pow(exponent.parse().ok()?)?),
    };
    value().ok_or_else(too_large)
}
