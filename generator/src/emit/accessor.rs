//! The function that reads a table, planned once for all languages.

use super::{CellFormat, Data, Expr, Operator, Past, Statement, Variable, apply, bind};
use crate::base::Size;

/// Steps on the accessor's arguments, and the value that they end in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Function {
    pub body: Vec<Statement>,
    pub result: Expr,
}

/// A function of `entry`, which is what the lookup gives for the same arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct View {
    /// What follows the user's name for the table.
    pub suffix: &'static str,
    /// Its comment, unless that is the table's.
    pub meaning: Option<&'static str>,
    pub function: Function,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Accessor {
    pub arguments: Vec<Variable>,
    pub data: Data,
    pub lookup: Function,
    /// If there are any, these are the functions to call, and the lookup only serves them.
    pub views: Vec<View>,
    /// Whether the lookup gives a verdict's entry by one key, and a function picks the best of some.
    pub has_best: bool,
    /// Whether the lookup would misread an argument of more than 64 bits.
    pub needs_narrow_arguments: bool,
    pub returns: Returns,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Returns {
    /// The lookup's result.
    Unsigned,
    /// The sum of the lookup's result and `least`, which fits an `i64`.
    Signed { least: i64 },
}

impl Accessor {
    /// One that gives 0, for a plan to fill.
    pub fn new(arguments: &[Variable]) -> Self {
        let lookup = Function { body: Vec::new(), result: Expr::Constant(0) };
        let (data, views) = (Data::default(), Vec::new());
        Self {
            arguments: arguments.to_vec(),
            data,
            lookup,
            views,
            has_best: false,
            needs_narrow_arguments: false,
            returns: Returns::Unsigned,
        }
    }

    /// What the lookup is called, if the user calls the table `name`.
    pub fn lookup_name(&self, name: &str) -> String {
        if self.views.is_empty() { name.to_owned() } else { format!("{name}_entry") }
    }

    pub fn push(&mut self, statement: Statement) {
        self.lookup.body.push(statement);
    }

    pub fn bind(&mut self, variable: Variable, value: impl Into<Expr>) {
        self.push(bind(variable, value));
    }

    pub fn set(&mut self, variable: Variable, value: Expr) {
        if value != Expr::Variable(variable) {
            self.push(Statement::Set(variable, value));
        }
    }

    /// Does `body` with `round` at each of `rounds - 1` down to 0.
    pub fn repeat(&mut self, rounds: u64, mut body: Vec<Statement>) {
        self.bind("round", rounds);
        body.insert(0, Statement::Set("round", apply("round", Operator::Subtract, 1)));
        self.push(Statement::While(apply("round", Operator::Above, 0), body));
    }

    /// Refuses the positions outside `size`.
    pub fn within(&mut self, size: &Size) {
        let sides = self.arguments.clone().into_iter().zip(size.sides());
        self.refuse(sides.map(|(argument, &side)| apply(argument, Operator::AtLeast, side)));
    }

    /// `value`, unless it marks an excluded position.
    pub fn stored(&mut self, value: Expr, format: CellFormat) -> Expr {
        let Some(hole) = format.hole else { return value };
        self.bind("stored", value);
        self.refuse([apply("stored", Operator::Equal, u64::from(hole))]);
        "stored".into()
    }

    /// The position has no value if any of the `conditions` holds.
    pub fn refuse(&mut self, conditions: impl IntoIterator<Item = Expr>) {
        let conditions: Vec<Expr> = conditions.into_iter().collect();
        if !conditions.is_empty() {
            self.push(Statement::Outside(conditions));
        }
    }
}

impl Function {
    /// Whether some positions have no value.
    pub fn is_partial(&self) -> bool {
        self.body.iter().any(|statement| matches!(statement, Statement::Outside(_)))
    }

    pub fn can_pass(&self, bound: Past) -> bool {
        self.body.iter().any(|it| matches!(it, Statement::TooLarge(past, _) if *past >= bound))
    }

    pub fn uses(&self, argument: Variable) -> bool {
        self.result.uses(argument) || self.body.iter().any(|it| it.uses(argument))
    }

    pub fn sets(&self, variable: Variable) -> bool {
        self.body.iter().any(|it| it.sets(variable))
    }
}
