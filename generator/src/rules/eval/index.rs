//! Finds the members of a large set that an equality asks for, without trying the others.
//!
//! In `for (a, b) in E if a == n`, the members are put in buckets by `a`, and the loop runs over
//! the bucket of `n`. The conditions still run, so a bucket may hold other members too.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::scalar::evaluate;
use crate::base::hash::mix;
use crate::rules::{Binary, Clause, Expr, JoinIndex, Node, Rows, SetKind, Slot, Slots};

/// A smaller set is as quick to scan.
const SMALLEST: usize = 32;
/// Each index takes a pass over the set, and up to twelve bytes a member.
const MOST_IN_A_LOOP: usize = 8;

/// An expression of the loop's variables alone, and one of outer variables that it must equal.
type Equality<'a> = [&'a Expr; 2];

/// Gives each loop the indexes that the conditions after it allow.
pub(crate) fn add_indexes(clauses: &mut [Clause]) {
    for at in 0..clauses.len() {
        if let [Clause::For { names, slot, set }, later @ ..] = &mut clauses[at..]
            && let SetKind::Known(rows) = &set.kind
            && (SMALLEST..1 << 31).contains(&rows.len())
        {
            let slots = *slot..*slot + names.len();
            let mut conditions = Vec::new();
            for clause in later.iter() {
                match clause {
                    Clause::If(condition) => condition.operands(Binary::And, &mut conditions),
                    Clause::For { set, .. } if is_safe_set(&set.kind) => {}
                    Clause::For { .. } => break,
                }
            }
            let index =
                |it: Vec<Equality<'_>>| JoinIndex::of(rows, &it, slots.clone()).map(Arc::new);
            let indexes = alternatives(&conditions, &slots).into_iter().map(index);
            set.indexes = indexes.collect::<Option<_>>().unwrap_or_default();
        }
    }
}

/// Groups of equalities. A member that meets no whole group fails `conditions`, without a fault.
fn alternatives<'a>(conditions: &[&'a Expr], slots: &Range<Slot>) -> Vec<Vec<Equality<'a>>> {
    // To skip a member would hide its fault in an earlier condition.
    let is_harmless = |it: &&&Expr| equality(it, slots).is_some() || is_safe(it);
    let harmless = conditions.iter().take_while(is_harmless).count();
    let equalities =
        Vec::from_iter(conditions[..harmless].iter().filter_map(|it| equality(it, slots)));
    if !equalities.is_empty() {
        return vec![equalities];
    }
    let either = |condition: &&'a Expr| {
        let mut sides = Vec::new();
        condition.operands(Binary::Or, &mut sides);
        let groups = |side: &&'a Expr| {
            let mut conditions = Vec::new();
            side.operands(Binary::And, &mut conditions);
            Some(alternatives(&conditions, slots)).filter(|groups| !groups.is_empty())
        };
        let groups: Option<Vec<_>> =
            (sides.len() > 1).then(|| sides.iter().map(groups).collect())?;
        Some(groups?.concat()).filter(|groups| groups.len() <= MOST_IN_A_LOOP)
    };
    conditions.iter().take(harmless + 1).find_map(either).unwrap_or_default()
}

fn equality<'a>(condition: &'a Expr, slots: &Range<Slot>) -> Option<Equality<'a>> {
    let Node::Binary(Binary::Equal, sides) = &condition.node else {
        return None;
    };
    let own: Slots = slots.clone().map(|slot| 1 << slot).sum();
    let fits = |[stored, asked]: &Equality| {
        stored.uses != 0 && stored.uses & !own == 0 && asked.uses >> slots.start == 0
    };
    [[&sides[0], &sides[1]], [&sides[1], &sides[0]]].into_iter().find(fits)
}

/// Whether `expr` has a value whatever its variables are.
fn is_safe(expr: &Expr) -> bool {
    use Binary::*;
    match &expr.node {
        Node::Constant(_) | Node::Variable(_) => true,
        Node::Binary(Divide | Remainder, pair) => is_safe(&pair[0]) && pair[1].constant() > Some(0),
        Node::Binary(Equal | Unequal | Less | AtMost | Greater | AtLeast, pair)
        | Node::Binary(And | Or | BitAnd | BitOr | BitXor | Min | Max, pair) => {
            pair.iter().all(is_safe)
        }
        Node::In(element, set) => is_safe(element) && is_safe_set(&set.kind),
        Node::TupleIn(tuple, set) => tuple.iter().all(is_safe) && is_safe_set(&set.kind),
        _ => false,
    }
}

fn is_safe_set(set: &SetKind) -> bool {
    matches!(set, SetKind::Range { .. } | SetKind::Listed(_) | SetKind::Known(_))
        && set.expressions().all(is_safe)
}

/// One of `buckets`, which are a power of two. `None` if a key has no value.
///
/// The last key's low bits are kept, so that vertices numbered in a row never share a bucket, and
/// are read in order.
fn bucket_of<'a>(
    keys: impl IntoIterator<Item = &'a Expr>,
    variables: &[i128],
    buckets: usize,
) -> Option<usize> {
    let mut hash = 0;
    for key in keys {
        let value = evaluate(key, variables).ok()?;
        let high = value >> buckets.ilog2();
        hash = mix(mix(hash) ^ high as u64 ^ mix((high >> 64) as u64)).wrapping_add(value as u64);
    }
    Some(hash as usize & (buckets - 1))
}

impl JoinIndex {
    fn of(rows: &Rows, equalities: &[Equality<'_>], slots: Range<Slot>) -> Option<Self> {
        let buckets = rows.len().next_power_of_two();
        let mut variables = vec![0; slots.end];
        let bucket = |row| {
            rows.write(row, &mut variables[slots.clone()]);
            bucket_of(equalities.iter().map(|it| it[0]), &variables, buckets).map(|it| it as u32)
        };
        let homes: Vec<u32> = (0..rows.len()).map(bucket).collect::<Option<_>>()?;
        // A counting sort: each bucket's start is first its end, and falls as it is filled.
        let mut starts = vec![0; buckets + 1];
        homes.iter().for_each(|&home| starts[home as usize] += 1);
        (0..buckets).for_each(|bucket| starts[bucket + 1] += starts[bucket]);
        let mut rows = vec![0; homes.len()];
        for (row, &home) in homes.iter().enumerate().rev() {
            starts[home as usize] -= 1;
            rows[starts[home as usize] as usize] = row as u32;
        }
        Some(Self { keys: equalities.iter().map(|it| it[1].clone()).collect(), starts, rows })
    }

    fn bucket(&self, variables: &[i128]) -> Option<&[u32]> {
        let bucket = bucket_of(&self.keys, variables, self.starts.len() - 1)?;
        Some(&self.rows[self.starts[bucket] as usize..self.starts[bucket + 1] as usize])
    }
}

/// The rows, in order, that may pass the conditions. `None` if all must be tried.
pub(super) fn candidates<'a>(
    indexes: &'a [Arc<JoinIndex>],
    variables: &[i128],
) -> Option<Cow<'a, [u32]>> {
    let (first, others) = indexes.split_first()?;
    let mut rows = Cow::Borrowed(first.bucket(variables)?);
    for index in others {
        let rows = rows.to_mut();
        rows.extend(index.bucket(variables)?);
        rows.sort_unstable();
        rows.dedup();
    }
    Some(rows)
}
