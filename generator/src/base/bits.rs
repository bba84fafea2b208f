//! Bitsets, as slices of words. Bit `i` is bit `i % 64` of word `i / 64`.

use std::ops::Range;

#[inline(always)]
pub(crate) fn is_set(words: &[u64], bit: usize) -> bool {
    words[bit / 64] >> (bit % 64) & 1 == 1
}

#[inline(always)]
pub(crate) fn set(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}

/// ORs the bits of `from` into `to`, starting at the bit `first`. Past its end `from` is clear.
#[inline(always)]
pub(crate) fn or_shifted(to: &mut [u64], from: &[u64], first: usize) {
    let (from, shift) = (from.get(first / 64..).unwrap_or_default(), first % 64);
    let Some((last, _)) = from.split_last() else { return };
    for ((to, low), high) in to.iter_mut().zip(from).zip(&from[1..]) {
        // In two shifts, since one by 64 would do nothing.
        *to |= low >> shift | high << 1 << (63 - shift);
    }
    if let Some(to) = to.get_mut(from.len() - 1) {
        *to |= last >> shift;
    }
}

/// Sets those of the `bits` that the `words` have. Returns how many words that took.
#[inline]
pub(crate) fn fill(words: &mut [u64], bits: Range<u64>) -> u64 {
    let (start, end) = (bits.start, bits.end.min(64 * words.len() as u64));
    if start >= end {
        return 0;
    }
    let (first, last) = ((start / 64) as usize, ((end - 1) / 64) as usize);
    let (head, tail) = (u64::MAX << (start % 64), u64::MAX >> (63 - (end - 1) % 64));
    if first == last {
        words[first] |= head & tail;
    } else {
        words[first] |= head;
        words[first + 1..last].fill(u64::MAX);
        words[last] |= tail;
    }
    (last - first) as u64
}

/// The first clear bit from `from` on, if the `words` have one.
#[inline]
pub(crate) fn next_clear(words: &[u64], from: usize) -> Option<usize> {
    let (mut at, mut clear) = (from / 64, !*words.get(from / 64)? & u64::MAX << (from % 64));
    while clear == 0 {
        at += 1;
        clear = !*words.get(at)?;
    }
    Some(at * 64 + clear.trailing_zeros() as usize)
}

/// A bit for each item.
#[inline]
pub(crate) fn packed<T: Copy>(items: &[T], is_set: impl Fn(T) -> bool) -> Vec<u64> {
    let word =
        |items: &[T]| items.iter().rev().fold(0, |word, &it| word << 1 | u64::from(is_set(it)));
    items.chunks(64).map(word).collect()
}
