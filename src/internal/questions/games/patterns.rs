//! Patterns, claims and formulas, and how sure each is.

use pregame_generator::{Claim, Finding, Pattern, Solver, Status};
use serde_json::{Map, Value, json};

use super::Answerer;
use crate::internal::questions::refusal::Result;

impl Answerer<'_> {
    /// It looks no further than `size`, if there is one.
    pub fn pattern(&self, size: Option<&[u64]>) -> Result<Pattern> {
        self.solve(|solver| size.map_or_else(|| solver.pattern(), |it| solver.pattern_within(it)))
    }

    /// What becomes of the `claim`; or with none, of the search for a formula. Its JSON comes too.
    pub fn finding(&self, claim: Option<Claim<'_>>) -> Result<(Finding, Value)> {
        let finding = match claim {
            Some(claim) => self.solve(|solver| solver.check(claim))?,
            None => self.solve(Solver::explain)?,
        };
        let json = finding_as_json(&finding, finding.formula().filter(|_| claim.is_none()));
        Ok((finding, json))
    }
}

fn status_as_json(status: Status) -> &'static str {
    match status {
        Status::Proved => "proved",
        Status::Observed => "observed",
        Status::Refuted => "refuted",
        _ => "unknown",
    }
}

pub fn pattern_as_json(pattern: &Pattern) -> Value {
    let mut answer = json!({"status": status_as_json(pattern.status())});
    if let Some(found) = pattern.period() {
        answer["preperiod"] = found.preperiod.into();
        answer["period"] = found.period.into();
        answer["saltus"] = found.saltus.into();
    } else if let Some(numeration) = pattern.numeration() {
        answer["numeration"] = numeration.into();
        answer["states"] = pattern.states().into();
    } else if let Some(cells) = pattern.cells() {
        answer["cells"] = cells.into();
        answer["sectors"] = Value::from_iter(pattern.sectors().iter().map(|it| {
            json!({"corner": it.corner, "rays": it.rays, "preperiods": it.preperiods, "periods": it.periods})
        }));
    }
    if pattern.status() != Status::Proved {
        answer["searched"] = pattern.searched().into();
    }
    answer
}

fn finding_as_json(finding: &Finding, formula: Option<&str>) -> Value {
    let mut answer = json!({"status": status_as_json(finding.status())});
    formula.into_iter().for_each(|formula| answer["formula"] = formula.into());
    finding.searched().into_iter().for_each(|size| answer["searched"] = size.into());
    if let Some(position) = finding.counterexample() {
        // Few readers of JSON hold a number past 64 bits, and many would round it in silence.
        let coordinate =
            |&it: &u128| u64::try_from(it).map_or_else(|_| it.to_string().into(), Value::from);
        answer["counterexample"] = position.iter().map(coordinate).collect();
    }
    let named = |(name, value): (&str, i64)| (name.to_owned(), value.into());
    let parameters = Map::from_iter(finding.parameters().map(named));
    let fails_for = Map::from_iter(finding.fails_for().map(named));
    for (field, values) in [("parameters", parameters), ("fails_for", fails_for)] {
        if !values.is_empty() {
            answer[field] = values.into();
        }
    }
    answer
}
