//! The hash of every table that lives only while a game is solved. It must never decide an answer.

/// Spreads every bit of `word` over the whole hash.
#[inline(always)]
pub(crate) fn mix(word: u64) -> u64 {
    let product = u128::from(word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
pub(crate) fn of_list<T: Copy + Into<u64>>(list: &[T]) -> u64 {
    list.iter().fold(0, |hash, &item| mix(hash ^ item.into()))
}
