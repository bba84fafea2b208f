//! Numbers, sizes and ranges as people type them.

use std::ops::RangeInclusive;

use pregame_generator::{ErrorKind, Parameters};

use crate::internal::text::quoted;

/// An integer as rules spell it, or as a spreadsheet does: `-7`, `1_000`, `1e6`, `1e+06` or `12.0`.
pub fn integer<T: TryFrom<i128>>(text: &str) -> Result<T, String> {
    let fault = |cause: &str| format!("{} {cause}", quoted(text));
    let too_large = || fault(&format!("does not fit {} bits", 8 * size_of::<T>()));
    let typed = text.trim();
    let negated = typed.strip_prefix(['-', '\u{2212}']);
    let digits = negated.or(typed.strip_prefix('+')).unwrap_or(typed);
    let value = match Parameters::parse_number(without_point(digits).as_deref().unwrap_or(digits)) {
        Ok(value) if negated.is_some() => -value,
        Ok(value) => value,
        Err(error) if error.kind() == ErrorKind::Arithmetic => return Err(too_large()),
        Err(_) if typed.is_empty() => return Err("a cell that needs a number is empty".to_owned()),
        Err(_) if typed.contains('.') && typed.parse::<f64>().is_ok_and(|it| it.fract() == 0.0) => {
            let cause = "is not a whole number in full: its digits may be rounded or grouped, so write each, with no point";
            return Err(fault(cause));
        }
        Err(_) => return Err(fault("is not a whole number like 1000, 1_000 or 1e3")),
    };
    value.try_into().map_err(|_| match T::try_from(-1) {
        Err(_) if value < 0 => fault("is negative, but the least is 0"),
        _ => too_large(),
    })
}

/// The digits of `12.0` or `1.20e+01`, if every one is spelled: `1.2e6` may have been rounded.
fn without_point(text: &str) -> Option<String> {
    let (whole, rest) = text.split_once('.')?;
    let (fraction, shift) = match rest.split_once(['e', 'E']) {
        Some((fraction, exponent)) => (fraction, exponent.parse().ok()?),
        // Three digits could be a group of thousands.
        None => (Some(rest).filter(|it| !matches!(it.len(), 0 | 3))?, 0),
    };
    let (more, zeros) = fraction.split_at_checked(shift)?;
    let digits = [whole, more].concat();
    let is_plain = digits.bytes().all(|it| it.is_ascii_digit() || it == b'_');
    (is_plain && zeros.bytes().all(|it| it == b'0')).then_some(digits)
}

/// An integer from 0 that fits 64 bits.
pub fn whole(text: &str) -> Result<u64, String> {
    integer(text)
}

/// Refuses the cells of `1,000`, which would otherwise be read as (1, 0).
pub fn check_ungrouped(cells: &[&str]) -> Result<(), String> {
    let is_group = |cell: &&&str| matches!(cell.as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9']);
    cells.iter().skip(1).find(is_group).map_or(Ok(()), |cell| {
        let cause = "looks like part of a number with grouped digits: write 1000 or 1_000";
        Err(format!("{} {cause}", quoted(cell)))
    })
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

/// `N`, `NxM`, `NxMxK` and so on.
pub fn size(text: &str) -> Result<Size, String> {
    let sides = text.split(['x', 'X', '\u{d7}']).map(whole).collect::<Result<_, _>>();
    sides.map(Size).map_err(|cause| format!("{cause}; a size is N, NxM, NxMxK and so on"))
}

/// `K=1..=30`, or `K=1..31`.
pub fn free_range(text: &str) -> Result<(String, RangeInclusive<i64>), String> {
    let parts =
        text.split_once('=').and_then(|(name, range)| Some((name.trim(), range.split_once("..")?)));
    let (name, (first, end)) = parts.ok_or("expected a name, `=` and a range, like K=1..=30")?;
    let last = match end.strip_prefix('=') {
        Some(last) => Some(integer(last)?),
        None => integer::<i64>(end)?.checked_sub(1),
    };
    let first = integer(first)?;
    let range = last.map(|last| first..=last).filter(|range| !range.is_empty());
    Ok((name.to_owned(), range.ok_or("the range is empty: give its least value first")?))
}
