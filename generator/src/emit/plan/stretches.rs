//! The lookup of a period that is made of stretches.

use super::heaps::reduce;
use crate::emit::accessor::Accessor;
use crate::emit::expr::Operator::{Above, Add, Below, Cross, Divide, Equal, Remainder};
use crate::emit::expr::{Expr, apply, read};
use crate::emit::statement::{Block, Past, Statement, branch};
use crate::table::Layout;
use crate::table::stretches::{Fill, Stretch, Stretches};

impl Accessor {
    pub(super) fn stretches(&mut self, layout: &Layout, stretches: &Stretches) -> Expr {
        let list = &stretches.list;
        let has_cycle = list.iter().any(|it| matches!(it.fill, Fill::Cycle { .. }));
        let hole = has_cycle.then(|| self.values(layout).hole).flatten();
        let stored = search(list, &|stairs| stairs);
        if stored.uses("index") || stretches.saltus > 0 {
            self.bind("index", reduce("n", stretches.repeat));
        }
        if let Some(hole) = hole.map(u64::from) {
            self.push(Statement::Let("cell", search(list, &|_| (hole + 1).into())));
            self.refuse([apply("cell", Equal, hole)]);
        }
        self.push(Statement::Let("stored", stored));
        let largest = stretches.max_value().unwrap_or(0);
        if largest > i64::MAX as u64 {
            self.push(Statement::TooLarge(Past::Signed, apply("stored", Above, Expr::Largest)));
        }
        self.grown("stored".into(), largest, stretches.repeat, stretches.saltus)
    }
}

/// The value at `index`, by a balanced tree. That of stairs goes through `on_stairs`.
fn search(list: &[Stretch], on_stairs: &dyn Fn(Expr) -> Expr) -> Block {
    let [Stretch { start, fill }] = *list else {
        let (low, high) = list.split_at(list.len() / 2);
        let is_low = apply("index", Below, high[0].start);
        return branch(is_low, search(low, on_stairs), search(high, on_stairs));
    };
    let offset = apply("index", Cross, start);
    Block::Value(match fill {
        Fill::Cycle { first, period } => {
            read("values", apply(first, Add, offset.then(Remainder, period)))
        }
        Fill::Stairs { width } => on_stairs(offset.then(Divide, width)),
    })
}
