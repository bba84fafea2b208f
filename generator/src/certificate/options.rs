//! The rules as predicates: `position`, and `move0`, `move1` and so on for the options that have so
//! many parts.

use std::collections::BTreeMap;

use super::arithmetic::{Sum, Writer, all, any, call, predicate};
use super::beyond;
use super::expressions::{Definitions, MOST_MEMBERS, too_long};
use crate::base::Result;
use crate::moves::without_spare_pairs;
use crate::rules::{Clause, Part, Rules, Set, SetKind};

const MOST_PARTS: usize = 16;
/// In characters. Loops that are written out multiply.
const LONGEST_FORMULA: usize = 1 << 22;

pub(super) struct Options {
    pub text: String,
    /// How many parts an option can have.
    pub counts: Vec<usize>,
}

/// For each number of parts, that the position has an option with just those.
type Cases = BTreeMap<usize, String>;

impl Writer {
    pub fn options(&mut self, rules: &Rules) -> Result<Options> {
        self.speak_of(&[0]);
        let numbers = self.position(0).into_iter().filter(|_| !self.numeration.is_base());
        let mut conditions = Vec::from_iter(numbers.map(|it| format!("number({it})")));
        for condition in &rules.wheres {
            conditions.push(self.holds(condition)?);
        }
        let mut text = "# The positions, and the options with each number of parts.\n".to_owned();
        text += &predicate("position", &self.position(0), &all(conditions));
        let mut by_count = BTreeMap::<usize, Vec<String>>::new();
        for rule in &rules.rules {
            self.speak_of(&[0]);
            for (count, formula) in self.cases(&rule.clauses, &rule.parts)? {
                by_count.entry(count).or_default().push(formula);
            }
        }
        for (&count, formulas) in &by_count {
            let positions = all((0..=count).map(|part| call("position", &self.position(part))));
            let body = format!("{positions} & (\n      {})", formulas.join("\n    | "));
            text += &predicate(&format!("move{count}"), &self.option(count), &body);
        }
        Ok(Options { text, counts: by_count.into_keys().collect() })
    }

    /// The variables of a position, and of so many parts.
    pub fn option(&self, count: usize) -> Vec<String> {
        (0..=count).flat_map(|part| self.position(part)).collect()
    }

    fn cases(&mut self, clauses: &[Clause], parts: &[Part]) -> Result<Cases> {
        let mut definitions = Definitions::new();
        let cases = match clauses {
            [] => {
                let mut facts = Vec::new();
                parts.iter().try_for_each(|part| self.add_parts(&[], part, &mut facts))?;
                Cases::from([(facts.len(), all(facts))])
            }
            [Clause::If(condition), later @ ..] => {
                definitions.push((Vec::new(), self.holds(condition)?));
                if definitions[0].1 == "false" { Cases::new() } else { self.cases(later, parts)? }
            }
            [Clause::For { slot, set, .. }, later @ ..] => {
                let members = match self.listed(set, &mut definitions)? {
                    Some(members) => members,
                    // With a variable for the member, the rest may not be linear where each round is.
                    None => match self.by_variable(*slot, set, later, parts) {
                        Ok(cases) => return Ok(cases),
                        Err(error) => self.rounds(set).ok_or(error)?,
                    },
                };
                let (mut by_count, mut len) = (BTreeMap::<usize, Vec<String>>::new(), 0);
                for member in members {
                    self.slots.splice(*slot.., member);
                    for (count, formula) in self.cases(later, parts)? {
                        len += formula.len();
                        by_count.entry(count).or_default().push(formula);
                    }
                    if len > LONGEST_FORMULA {
                        return Err(too_long());
                    }
                }
                by_count.into_iter().map(|(count, formulas)| (count, any(formulas))).collect()
            }
        };
        self.within(&definitions, cases)
    }

    fn by_variable(
        &mut self,
        slot: usize,
        set: &Set,
        later: &[Clause],
        parts: &[Part],
    ) -> Result<Cases> {
        let is_natural = match &set.kind {
            SetKind::Range { first, .. } => self.sum(first, &mut Vec::new())?.is_natural(),
            _ => true,
        };
        let mut definitions = Definitions::new();
        let member =
            self.define(is_natural, &mut definitions, |this, it| this.is_within(it, set))?;
        self.slots.splice(slot.., [member]);
        let cases = self.cases(later, parts)?;
        self.within(&definitions, cases)
    }

    fn within(&mut self, definitions: &Definitions, cases: Cases) -> Result<Cases> {
        let each = |(count, formula)| {
            let wrapped = self.defining(|_, own| {
                own.clone_from(definitions);
                Ok(formula)
            });
            Ok((count, wrapped?))
        };
        cases.into_iter().filter(|it| it.1 != "false").map(each).collect()
    }

    /// The first and the last member of a constant range.
    fn ends(&self, set: &Set) -> Option<[i128; 2]> {
        let SetKind::Range { first, end, includes_end } = &set.kind else { return None };
        Some([self.constant(first)?, self.constant(end)?.checked_sub((!includes_end).into())?])
    }

    /// The members of a short constant range, or of some constant powers.
    fn rounds(&self, set: &Set) -> Option<Vec<Vec<Sum>>> {
        let members: Vec<i128> = match &set.kind {
            SetKind::Powers([base, most]) => {
                let (base, most) =
                    (self.constant(base).filter(|it| *it > 1)?, self.constant(most)?);
                std::iter::successors(Some(1_i128), |it| it.checked_mul(base))
                    .take_while(|it| *it <= most)
                    .collect()
            }
            _ => self
                .ends(set)
                .map(|[first, last]| (first..=last).take(MOST_MEMBERS + 1).collect())?,
        };
        (members.len() <= MOST_MEMBERS)
            .then(|| members.into_iter().map(|it| vec![it.into()]).collect())
    }

    /// Adds a fact for each part that the `clauses` make of `part`, which says what that part is.
    fn add_parts(
        &mut self,
        clauses: &[Clause],
        part: &Part,
        facts: &mut Vec<String>,
    ) -> Result<()> {
        let varies = || beyond("an option has too many parts, or no fixed number of them");
        match (clauses, part) {
            ([], Part::One(_)) if facts.len() == MOST_PARTS => return Err(varies()),
            ([], Part::One(coordinates)) => {
                let pairs = coordinates.iter().zip(self.position(facts.len() + 1));
                let each = pairs.map(|(expr, name)| self.equals(expr, &Sum::variable(&name)));
                facts.push(all(each.collect::<Result<Vec<_>>>()?));
            }
            ([], Part::Many(None, _)) => {}
            ([], Part::Many(Some(part), clauses)) => self.add_parts(clauses, part, facts)?,
            ([Clause::If(condition), later @ ..], _) => {
                if self.constant(condition).ok_or_else(varies)? != 0 {
                    self.add_parts(later, part, facts)?;
                }
            }
            ([Clause::For { slot, names, set }, later @ ..], _) => {
                let members = match (self.ends(set), &set.kind) {
                    // Two equal parts are worth 0, so all but the last one or two can go.
                    (Some([first, last]), _)
                        if first <= last && !part.reads(later, &(*slot..slot + names.len())) =>
                    {
                        let copies = without_spare_pairs((last.abs_diff(first) % 2) as u64 + 1);
                        Some(vec![vec![Sum::default()]; copies as usize])
                    }
                    (_, SetKind::Known(_)) => self.listed(set, &mut Vec::new())?,
                    _ => self.rounds(set),
                };
                for member in members.ok_or_else(varies)? {
                    self.slots.splice(*slot.., member);
                    self.add_parts(later, part, facts)?;
                }
            }
        }
        Ok(())
    }
}
