//! Sorts that many callers share. The standard library compiles a whole sort for each type and each
//! comparison, and those were a tenth of this crate's time to build.

use std::cmp::Ordering;

/// Sorts pairs by their first numbers, at full speed.
pub(crate) fn sort_by_first(pairs: &mut [(u64, u64)]) {
    pairs.sort_unstable_by_key(|pair| pair.0);
}

/// A stable sort, for where its speed does not matter.
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    for start in 0..items.len() {
        // Each cycle of the permutation is walked once, and its places are marked as done.
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            items.swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

fn order(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..len);
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_sorts_as_the_standard_library_does() {
        for len in 0..60 {
            let mut items = Vec::from_iter((0..len).map(|at| ((at * at * 7 + len) % 11, at)));
            let mut expected = items.clone();
            expected.sort_by_key(|it| it.0);
            sort_by(&mut items, |a, b| a.0.cmp(&b.0));
            assert_eq!(items, expected);
        }
    }
}
