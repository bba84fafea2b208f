//! Reads the caller's starts a few thousand at a time, since they may be every position of a game.
//! The iterators must be fused.

use super::store::Store;
use crate::base::{Meter, Result};

const READ_TOGETHER: usize = 1024;
/// So many are worth sharing among threads.
const ENOUGH: usize = 1 << 14;

/// The next starts that have not been reached, or none at the end. One may stand twice.
pub(super) fn unreached<P>(
    starts: &mut dyn Iterator<Item = P>,
    key: impl Fn(&P) -> u64,
    store: &Store,
    meter: &mut Meter,
) -> Result<Vec<P>> {
    let (mut found, mut read, mut keys, mut codes) = (vec![], vec![], vec![], vec![]);
    while found.len() < ENOUGH {
        read.extend(starts.take(READ_TOGETHER));
        if read.is_empty() {
            break;
        }
        meter.spend(store.steps(0, 2 * read.len()))?;
        keys.clear();
        keys.extend(read.iter().map(&key));
        store.visit().read(&keys, &mut codes);
        found.extend(read.drain(..).zip(&codes).filter(|it| *it.1 == 0).map(|it| it.0));
    }
    Ok(found)
}

/// Gives the next unreached starts the `code`, and gives each of them once.
pub(super) fn reach<P>(
    starts: &mut dyn Iterator<Item = P>,
    key: impl Fn(&P) -> u64,
    code: u64,
    store: &Store,
    meter: &mut Meter,
) -> Result<Vec<P>> {
    let (found, mut firsts) = (unreached(starts, &key, store, meter)?, Vec::new());
    let mut visit = store.visit();
    for start in found {
        if visit.reach(key(&start), code)? == 0 {
            firsts.push(start);
        }
    }
    Ok(firsts)
}
