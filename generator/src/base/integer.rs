//! Number theory.

pub(crate) fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        // 128-bit division is a library call, several times slower.
        let rest = match (u64::try_from(a), u64::try_from(b)) {
            (Ok(a), Ok(b)) => u128::from(a % b),
            _ => a % b,
        };
        (a, b) = (b, rest);
    }
    a
}

/// The least common multiple, or the largest number if that does not fit.
pub(crate) fn saturating_lcm(a: u64, b: u64) -> u64 {
    (a / gcd(a.into(), b.into()) as u64).saturating_mul(b)
}

/// The primes up to `most`, by a sieve of the odd numbers that takes `most / 2` bytes.
pub(crate) fn primes_up_to(most: usize) -> Vec<i64> {
    let mut is_composite = vec![false; most.div_ceil(2)];
    let mut primes = if most >= 2 { vec![2] } else { Vec::new() };
    for odd in (3..=most).step_by(2) {
        if !is_composite[odd / 2] {
            primes.push(odd as i64);
            let multiples = is_composite.iter_mut().skip(odd.saturating_mul(odd) / 2);
            multiples.step_by(odd).for_each(|flag| *flag = true);
        }
    }
    primes
}

/// Miller and Rabin's test, which these bases make exact for 64 bits.
pub(crate) fn is_prime(n: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if n < 2 || BASES.iter().any(|&base| n.is_multiple_of(base)) {
        return BASES.contains(&n);
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    BASES.iter().all(|&base| {
        let step = |power, bit: u32| {
            times(times(power, power), if (odd >> bit) & 1 == 1 { base } else { 1 })
        };
        let power = (0..=odd.ilog2()).rev().fold(1, step);
        let mut squares =
            std::iter::successors(Some(power), |&it| Some(times(it, it))).take(twos as usize);
        power == 1 || squares.any(|square| square == n - 1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sieve_and_the_test_agree_with_trial_division() {
        let is_prime_by_trial = |n: &i64| *n >= 2 && (2..=n.isqrt()).all(|d| n % d != 0);
        for most in (0..50).chain([5000]) {
            let expected: Vec<i64> = (0..=most).filter(is_prime_by_trial).collect();
            assert_eq!(primes_up_to(most as usize), expected);
            assert_eq!(is_prime(most as u64), expected.contains(&most));
        }
        assert_eq!((0..=5000).filter(|&n| is_prime(n)).count(), 669);
        assert!(is_prime(u64::MAX - 58));
        assert!(!is_prime(3_825_123_056_546_413_051), "it fools the first nine bases");
    }
}
