//! Tables, and a table or a formula as source code.

use pregame_generator::{Claim, Language, Packing, RustCode, Status, Table};

use super::Answerer;
use crate::internal::failure::Failure;
use crate::internal::questions::refusal::{Refusal, Remedy, Result};

/// No compiler takes a larger literal in good time, and its text needs many times the memory.
const LARGEST_MIB: u64 = 32;
/// Enough for one heap to show a value of more than 16 bits.
const CORNER_POSITIONS: u64 = 1 << 18;

/// The code that is wanted.
pub struct Order<'a> {
    pub body: Body<'a>,
    pub language: Language,
    pub name: &'a str,
    pub is_private: bool,
    pub packing: Option<Packing>,
    /// The command that the code's comment names.
    pub command: String,
}

#[derive(Clone, Copy)]
pub enum Body<'a> {
    /// This one once it is checked, or else the one that is found.
    Formula(Option<&'a str>),
    ProvedTable,
    Table(&'a [u64]),
    /// A table of what play can reach from the positions with these coordinates.
    ReachedFrom(&'a [u64]),
}

pub struct Code {
    pub source: String,
    pub data_bytes: u64,
    /// What the user should know before relying on it.
    pub note: Option<String>,
}

impl Order<'_> {
    fn text(&self, code: RustCode) -> String {
        if self.is_private { code.private() } else { code }.to_string()
    }
}

impl Answerer<'_> {
    pub fn table(&self, sides: &[u64]) -> Result<Table> {
        self.solve(|solver| solver.table(sides))
    }

    /// The outcomes and distances of what play can reach from the positions with these coordinates.
    pub fn reached_from(&self, starts: &[u64]) -> Result<Table> {
        self.solve(|solver| solver.table_from(starts.chunks(self.game.dimensions())))
    }

    pub fn code(&self, order: &Order<'_>) -> Result<Code> {
        order.language.check_name(order.name)?;
        let table = match order.body {
            Body::Formula(given) => return self.formula_as_code(given, order),
            Body::ReachedFrom(starts) => self.reached_from(starts)?,
            Body::ProvedTable => self
                .solve(|solver| solver.proved_table())
                .map_err(|it| self.advising_outcomes(it.advising(Remedy::GiveSize)))?,
            Body::Table(sides) => {
                // A size of the wrong shape is left for the solver to explain.
                if sides.len() == self.game.dimensions() {
                    self.refuse_early(sides, order.packing)?;
                }
                self.table(sides)?
            }
        };
        let table = order.packing.into_iter().fold(table.made_by(&order.command), Table::packing);
        let data_bytes = table.bytes();
        within_limit(data_bytes)?;
        let source = match order.language {
            Language::Cpp => table.cpp(order.name)?,
            Language::Python => table.python(order.name)?,
            _ => order.text(table.rust(order.name)?),
        };
        Ok(Code { source, data_bytes, note: None })
    }

    fn formula_as_code(&self, given: Option<&str>, order: &Order<'_>) -> Result<Code> {
        let claim = given.map(if self.gives_outcomes { Claim::Lose } else { Claim::Value });
        let finding = self.finding(claim)?.0.made_by(&order.command);
        let source = match order.language {
            Language::Cpp => finding.cpp(order.name),
            Language::Python => finding.python(order.name),
            _ => finding.rust(order.name).map(|code| order.text(code)),
        };
        let source = source.map_err(Refusal::from).map_err(|refusal| match finding.status() {
            Status::Observed if !self.trusts_observed => refusal.advising(Remedy::TrustFormula),
            Status::Unknown => refusal.advising(Remedy::WriteTable),
            Status::Refuted if !self.gives_outcomes => {
                Refusal { remedies: vec![Remedy::ReadAsLosses], ..refusal }
            }
            _ => refusal,
        });
        let values = Vec::from_iter(finding.fails_for().map(|(name, it)| format!("{name} = {it}")));
        let note = (!values.is_empty()).then(|| {
            format!(
                "the formula is wrong for {}: use it only within the ranges, or widen them",
                values.join(", ")
            )
        });
        Ok(Code { source: source?, data_bytes: 0, note })
    }

    /// Refuses a size that cannot fit, before it is solved. Its values take at least one bit, and
    /// at least as many as those in a small corner of it.
    fn refuse_early(&self, sides: &[u64], packing: Option<Packing>) -> Result<()> {
        let positions = volume(sides);
        within_limit(positions / 8)?;
        if within_limit(positions * size_of::<u32>() as u64).is_ok()
            || packing == Some(Packing::Smallest)
        {
            return Ok(());
        }
        let mut corner = sides.to_vec();
        while volume(&corner) > CORNER_POSITIONS {
            corner.iter_mut().max().into_iter().for_each(|side| *side /= 2);
        }
        // Any fault is the whole table's too, and is reported for that.
        let bits = self.table(&corner).map_or(1, |table| table.bytes() * 8 / table.cells());
        within_limit(positions * bits / 8)
    }
}

fn volume(sides: &[u64]) -> u64 {
    sides.iter().copied().fold(1, u64::saturating_mul)
}

fn within_limit(bytes: u64) -> Result<()> {
    if bytes <= LARGEST_MIB << 20 {
        return Ok(());
    }
    Err(Failure::Limit(format!(
        "the table is past the limit of {LARGEST_MIB} MiB in one source file: generate it from a \
         build script, which writes a data file"
    ))
    .into())
}

/// One argument of a command, as a shell takes it.
pub fn shell_word(word: &str) -> String {
    let is_plain = |each: char| each.is_ascii_alphanumeric() || "+,-./:=@_".contains(each);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', "'\"'\"'")),
    }
}
