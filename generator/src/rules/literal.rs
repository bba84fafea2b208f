//! Numbers as they are typed.

use super::Parameters;
use crate::error::{Error, ErrorKind, Result};

impl Parameters {
    /// A number as rule text spells it, with no sign: `1000`, `1_000` or `1e3`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Arithmetic`] if it does not fit, and [`ErrorKind::Syntax`] if it is no number.
    ///
    /// ```
    /// use pregame_generator::Parameters;
    ///
    /// assert_eq!(Parameters::parse_number("2_5e2"), Ok(2500));
    /// ```
    pub fn parse_number(text: &str) -> Result<i128> {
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
}
