//! Numbers and sizes as people type them.

use crate::input::quoted;

/// A whole number that fits 64 bits: `1000000`, `1_000_000` or `1e6`.
pub fn whole(text: &str) -> Result<u64, String> {
    let fault = |cause: &str| format!("{} {cause}", quoted(text));
    let digits = text.trim().replace('_', "");
    let digits = digits.strip_prefix('+').unwrap_or(&digits);
    let (mantissa, exponent) = digits.split_once(['e', 'E']).unwrap_or((digits, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    if mantissa.strip_prefix(['-', '\u{2212}']).is_some_and(is_digits) {
        return Err(fault("is negative, but the least is 0"));
    }
    if !is_digits(mantissa) || !is_digits(exponent) {
        return Err(fault("is not a whole number like 1000, 1_000 or 1e3"));
    }
    let value =
        || mantissa.parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(exponent.parse().ok()?)?);
    value().ok_or_else(|| fault("does not fit 64 bits"))
}

/// A limit, which means nothing if it is 0.
pub fn limit(text: &str) -> Result<u64, String> {
    match whole(text)? {
        0 => Err("a limit must be at least 1".to_owned()),
        limit => Ok(limit),
    }
}

/// The sides of a table.
#[derive(Clone, Debug)]
pub struct Size(pub Vec<u64>);

/// `N`, `NxM` or `NxMxK`.
pub fn size(text: &str) -> Result<Size, String> {
    let sides = text.split(['x', 'X', '\u{d7}']).map(whole).collect::<Result<_, _>>();
    sides.map(Size).map_err(|cause| format!("{cause}; a size is N, NxM or NxMxK"))
}
