//! Finds XORs of many terms by linear algebra: one that is the value, or is 0 at the losses.
//!
//! Each term is a vector of the bits of its column, and XOR is their sum. The terms are eliminated
//! from the cheapest on, so the first dependence that shows is among cheap ones.

use super::Cost;
use super::sample::Sample;
use super::terms::Terms;
use crate::base::{Meter, Result, sort_by};
use crate::moves::Subject;
use crate::rules::{Binary, Expr, Node};

/// How many terms of each coordinate alone take part, and how many sums and differences of several.
const MOST_OF_ONE_COORDINATE: usize = 60;
const MOST_SUMS: usize = 200;
/// A longer XOR is an accident of the sample.
const MOST_OPERANDS: usize = 8;
const MOST_FOUND: usize = 4;

/// The low 16 bits of a column in some rows, and the terms that it is the XOR of.
struct Vector {
    bits: Vec<u64>,
    terms: Vec<u64>,
}

pub(super) fn xors(sample: &Sample, terms: &Terms, meter: &mut Meter) -> Result<Vec<(Expr, Cost)>> {
    if sample.dimensions < 2 {
        return Ok(Vec::new());
    }
    let pool = pool(sample, terms);
    let mut rows = Vec::from_iter(
        (0..terms.rows)
            .filter(|&it| sample.subject == Subject::Values || sample.rows[it].truth == 0),
    );
    // The smallest positions are often exceptions, as they are in misère play.
    sort_by(&mut rows, |&a, &b| {
        sample.rows[b].reach(sample.dimensions).cmp(&sample.rows[a].reach(sample.dimensions))
    });
    let is_small = |row: &mut usize| sample.rows[*row].reach(sample.dimensions) < 2;
    while rows.pop_if(is_small).is_some() {}
    let vector = |column: &[i64], term: Option<usize>| {
        let word = |rows: &[usize]| {
            rows.iter().fold(0, |word, &row| word << 16 | column[row].cast_unsigned() & 0xffff)
        };
        let mut terms = vec![0; pool.len().div_ceil(64)];
        term.into_iter().for_each(|it| terms[it / 64] = 1 << (it % 64));
        Vector { bits: rows.chunks(4).map(word).collect(), terms }
    };

    meter.spend((pool.len() * pool.len() * (rows.len() / 16 + 4)) as u64)?;
    let (mut basis, mut vanishing) = (Vec::new(), Vec::new());
    for (place, &term) in pool.iter().enumerate() {
        let reduced = reduced(vector(terms.column(term), Some(place)), &basis);
        match reduced.bits.iter().position(|&word| word != 0) {
            Some(word) => {
                basis.push((word, reduced.bits[word] & reduced.bits[word].wrapping_neg(), reduced))
            }
            None => vanishing.push(reduced),
        }
    }
    if sample.subject == Subject::Values {
        let rest =
            reduced(vector(&Vec::from_iter(sample.rows.iter().map(|row| row.truth)), None), &basis);
        vanishing = Vec::from_iter(rest.bits.iter().all(|&word| word == 0).then_some(rest));
    }
    let operands = |it: &Vector| {
        Vec::from_iter(
            (0..pool.len()).filter(|at| it.terms[at / 64] >> (at % 64) & 1 == 1).map(|at| pool[at]),
        )
    };
    // An identity is 0 at the wins too.
    let zeros = |operands: &Vec<usize>| {
        (0..terms.rows)
            .filter(|&row| operands.iter().fold(0, |all, &it| all ^ terms.column(it)[row]) == 0)
            .count()
    };
    let mut found = Vec::from_iter(
        vanishing
            .iter()
            .map(operands)
            .filter(|it| (2..=MOST_OPERANDS).contains(&it.len()))
            .map(|it| (zeros(&it), it)),
    );
    sort_by(&mut found, |a, b| a.0.cmp(&b.0));
    let xor = |(_, mut operands): (usize, Vec<usize>)| {
        let first_name =
            |term: &usize| (terms.list[*term].uses.trailing_zeros(), terms.list[*term].cost);
        sort_by(&mut operands, |a, b| first_name(a).cmp(&first_name(b)));
        let cost = operands.iter().map(|&it| terms.list[it].cost + 1).sum();
        Some((
            operands
                .into_iter()
                .map(|it| terms.formula(it))
                .reduce(|all, it| all.then(Binary::BitXor, it))?,
            cost,
        ))
    };
    Ok(found.into_iter().take(MOST_FOUND).filter_map(xor).collect())
}

/// Each vector of the `basis` comes with the word and the bit that only it has.
fn reduced(mut vector: Vector, basis: &[(usize, u64, Vector)]) -> Vector {
    for (word, bit, other) in basis {
        if vector.bits[*word] & bit != 0 {
            vector.bits.iter_mut().zip(&other.bits).for_each(|(own, other)| *own ^= other);
            vector.terms.iter_mut().zip(&other.terms).for_each(|(own, other)| *own ^= other);
        }
    }
    vector
}

/// What may be a heap of Nim in disguise: a term of one coordinate, or a distance between several.
fn pool(sample: &Sample, terms: &Terms) -> Vec<usize> {
    fn is_sum(formula: &Expr) -> bool {
        match &formula.node {
            Node::Binary(Binary::Add | Binary::Subtract, operands) => operands.iter().all(is_sum),
            Node::Binary(Binary::Divide | Binary::Remainder, it) => {
                is_sum(&it[0]) && it[1].depth == 0
            }
            Node::Unary(crate::rules::Unary::Abs, operand) => is_sum(operand),
            other => other.children().is_empty(),
        }
    }
    let mut counts = vec![0; sample.dimensions + 1];
    let is_taken = |&term: &usize| {
        let coordinates = terms.list[term].uses & ((1 << sample.dimensions) - 1);
        let (kind, most) = match coordinates.count_ones() {
            1 => (coordinates.trailing_zeros() as usize, MOST_OF_ONE_COORDINATE),
            _ => (sample.dimensions, MOST_SUMS),
        };
        let is_taken = coordinates != 0
            && terms.list[term].bounds[0] >= 0
            && counts[kind] < most
            && (kind < sample.dimensions || is_sum(&terms.formula(term)));
        counts[kind] += usize::from(is_taken);
        is_taken
    };
    terms.varying().filter(is_taken).collect()
}
