//! Evaluates the innermost `for` of a rule many rounds at a time. Where that declines, the rounds
//! are evaluated one by one.

use super::lanes::{Lane, Lanes};
use super::scalar::evaluate;
use crate::base::cost;
use crate::moves::{Batch, Column};
use crate::rules::{Binary, Clause, Expr, Node, Part, Set, SetKind, Slot};

/// The coordinates of a rule's parts. Where there are many, most are written more than once, as in
/// `(a, b) + (a, h-b) + (w-a, b) + (w-a, h-b)`, and each is evaluated once.
pub(super) struct Coordinates<'a> {
    different: Vec<&'a Expr>,
    /// Which of those each coordinate of each part is.
    places: Vec<usize>,
}

impl<'a> Coordinates<'a> {
    /// `None` if the `parts` do not fit a batch.
    pub fn of(parts: &'a [Part]) -> Option<Self> {
        let (mut different, mut places) = (Vec::<&Expr>::new(), Vec::new());
        for part in parts {
            let Part::One(coordinates) = part else { return None };
            if places.len() + coordinates.len() > Batch::MAX_COLUMNS {
                return None;
            }
            for coordinate in coordinates {
                let place = different.iter().position(|it| is_same(it, coordinate));
                places.push(place.unwrap_or(different.len()));
                different.extend(place.is_none().then_some(coordinate));
            }
        }
        Some(Self { different, places })
    }

    /// Whether each is a linear form in the variables from `first_slot` on.
    pub fn are_linear(&self, first_slot: Slot) -> bool {
        self.different.iter().all(|it| degree(it, first_slot) <= 1)
    }
}

/// As a polynomial in the variables from `first_slot` on; 2 stands for anything that is not linear.
fn degree(expr: &Expr, first_slot: Slot) -> u8 {
    let degrees = |both: &[Expr; 2]| both.each_ref().map(|it| degree(it, first_slot)).into_iter();
    match &expr.node {
        _ if expr.uses >> first_slot == 0 => 0,
        Node::Variable(_) => 1,
        Node::Binary(Binary::Add | Binary::Subtract, it) => degrees(it).fold(0, u8::max),
        Node::Binary(Binary::Multiply, it) => degrees(it).sum::<u8>().min(2),
        _ => 2,
    }
}

fn is_same(a: &Expr, b: &Expr) -> bool {
    match (&a.node, &b.node) {
        (Node::Constant(a), Node::Constant(b)) => a == b,
        (Node::Variable(a), Node::Variable(b)) => a == b,
        (Node::Unary(f, a), Node::Unary(g, b)) => f == g && is_same(a, b),
        (Node::Binary(f, a), Node::Binary(g, b)) => {
            f == g && is_same(&a[0], &b[0]) && is_same(&a[1], &b[1])
        }
        _ => false,
    }
}

#[derive(Default)]
pub(super) struct Batcher {
    /// A row for each round that has passed every `if` so far.
    pub lanes: Lanes,
    /// The loop's variables, in the slots from `first_slot` on.
    loop_variables: Vec<Lane>,
    first_slot: Slot,
    /// Each of the different coordinates.
    coordinates: Vec<Lane>,
}

impl Batcher {
    /// Starts a batch of `len` rounds of a loop whose variables begin at `first_slot`. With more
    /// than a buffer holds, it succeeds only if every coordinate is a line.
    #[inline(always)]
    pub fn start(&mut self, first_slot: Slot, len: u64) {
        self.first_slot = first_slot;
        self.loop_variables.clear();
        self.lanes.start(len);
    }

    /// Gives the loop's next variable its values.
    #[inline(always)]
    pub fn bind(&mut self, column: Column<'_>) -> Option<()> {
        self.loop_variables.push(self.lanes.of(column)?);
        Some(())
    }

    /// Evaluates the conditions and the coordinates, and returns how many rounds are left.
    pub fn run(
        &mut self,
        conditions: &[Clause],
        parts: &Coordinates,
        outer: &[i128],
    ) -> Option<usize> {
        for clause in conditions {
            let Clause::If(condition) = clause else { return None };
            let keep = self.lane(condition, outer)?;
            if self.lanes.filter(keep, &mut self.loop_variables)? == 0 {
                return Some(0);
            }
        }
        self.coordinates.clear();
        for coordinate in &parts.different {
            let lane = self.lane(coordinate, outer)?;
            self.coordinates.push(lane);
        }
        Some(self.lanes.len())
    }

    /// Hands the coordinates that [`Self::run`] evaluated to `take`.
    #[inline(always)]
    pub fn with_columns<T>(&self, parts: &Coordinates, take: impl FnOnce(&[Column<'_>]) -> T) -> T {
        let column = |&place: &usize| self.lanes.column(self.coordinates[place]);
        match &parts.places[..] {
            [x] => take(&[column(x)]),
            [x, y] => take(&[column(x), column(y)]),
            places => take(&Vec::from_iter(places.iter().map(column))),
        }
    }

    #[inline(always)]
    fn lane(&mut self, expr: &Expr, outer: &[i128]) -> Option<Lane> {
        // What the loop does not change is hoisted out of it.
        if expr.uses >> self.first_slot == 0 {
            self.lanes.steps += expr.cost;
            return Some(Lane::constant(evaluate(expr, outer).ok()?.try_into().ok()?));
        }
        match expr.node {
            Node::Variable(slot) => Some(self.loop_variables[slot - self.first_slot]),
            _ => self.operation(expr, outer),
        }
    }

    fn operation(&mut self, expr: &Expr, outer: &[i128]) -> Option<Lane> {
        self.lanes.steps += cost::BATCH_OPERATOR;
        match &expr.node {
            Node::Constant(_) | Node::Variable(_) | Node::TupleIn(..) | Node::Extreme(..) => None,
            Node::Unary(operator, operand) => {
                let operand = self.lane(operand, outer)?;
                self.lanes.unary(*operator, operand)
            }
            Node::Binary(operator, operands) => {
                let (a, b) = (self.lane(&operands[0], outer)?, self.lane(&operands[1], outer)?);
                self.lanes.binary(*operator, a, b)
            }
            Node::Choice(operands) => {
                let [condition, then, otherwise] =
                    operands.each_ref().map(|it| self.lane(it, outer));
                self.lanes.choose(condition?, then?, otherwise?)
            }
            Node::In(element, set) => {
                let element = self.lane(element, outer)?;
                self.membership(element, set, outer)
            }
        }
    }

    fn membership(&mut self, element: Lane, set: &Set, outer: &[i128]) -> Option<Lane> {
        match &set.kind {
            SetKind::Known(rows) => self.lanes.is_in(element, rows),
            SetKind::Range { first, end, includes_end } => {
                let (first, end) = (self.lane(first, outer)?, self.lane(end, outer)?);
                let above = self.lanes.binary(Binary::AtLeast, element, first)?;
                let within = if *includes_end { Binary::AtMost } else { Binary::Less };
                let below = self.lanes.binary(within, element, end)?;
                self.lanes.binary(Binary::And, above, below)
            }
            _ => None,
        }
    }
}
