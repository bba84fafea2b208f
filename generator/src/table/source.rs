//! A table as source code.

use super::{Maker, Packing, Table};
use crate::base::{Limits, Result, Room};
use crate::emit::{Accessor, Comment, Language, RustCode, cpp, python};

/// The plans that may take the place of a layout's own.
const REPACKINGS: &[Repacking] = &[
    #[cfg(feature = "tablebase")]
    super::keyed::positions::shared_blocks,
];

type Repacking = fn(&Table) -> Result<Option<Accessor>>;

/// The room for packing what was solved under a limit of so many `positions`. A small limit suits
/// a small game, and is no reason to refuse its code.
pub(crate) fn room_to_pack(positions: u64) -> Room {
    Room::new(positions.max(Limits::DEFAULT.positions))
}

impl Table {
    /// The table as a Rust function called `name`, with a `u64` argument for each coordinate.
    ///
    /// It returns `u64` if every position has a value, and otherwise `Option<u64>`. A table of the
    /// positions that play can reach also gets `name_distance`.
    ///
    /// # Errors
    ///
    /// If `name` is not a plain identifier or is reserved, or there is no room to pack the table.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let table = Solver::new(&Game::leaps([(-1, 0), (0, -2)])).table([8, 8])?;
    /// let code = table.rust("rook")?.to_string();
    /// assert!(code.contains("pub const fn rook(x: u64, y: u64) -> ::core::option::Option<u64>"));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn rust(&self, name: &str) -> Result<RustCode> {
        Language::Rust.check_name(name)?;
        Ok(RustCode::new(name, self.accessor()?, self.comment("rust", name), None))
    }

    /// The table as C++17 that defines `int64_t name(uint64_t, ...)`, and can be `#include`d.
    ///
    /// The function returns -1 where there is no value or it does not fit, and from heap 2^62 on if
    /// each period adds to the values. A table of the positions that play can reach also gets
    /// `name_distance`.
    ///
    /// # Errors
    ///
    /// If `name` is not a plain identifier or is reserved, or there is no room to pack the table.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let code = Solver::new(&Game::octal("0.77")?).proved_table()?.cpp("kayles")?;
    /// assert!(code.contains("inline int64_t kayles(uint64_t n)"));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn cpp(&self, name: &str) -> Result<String> {
        Language::Cpp.check_name(name)?;
        Ok(cpp::source(name, &self.accessor()?, &self.comment("cpp", name)))
    }

    /// The table as a Python 3 module that defines the function `name`. It returns `None` where
    /// there is no value, negative coordinates included. A table of the positions that play can
    /// reach also gets `name_distance`.
    ///
    /// # Errors
    ///
    /// If `name` is not a plain identifier or is reserved, or there is no room to pack the table.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let code = Solver::new(&Game::octal("0.77")?).proved_table()?.python("kayles")?;
    /// assert!(code.contains("def kayles(n: int)"));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn python(&self, name: &str) -> Result<String> {
        Language::Python.check_name(name)?;
        Ok(python::source(name, &self.accessor()?, &self.comment("python", name)))
    }

    /// How many bytes its values take in emitted code. If there is no room to pack them, so that
    /// emitting fails, it is what a plain array of them would take.
    pub fn bytes(&self) -> u64 {
        // A box can be too large to pack only to be measured.
        let is_plain = self.size().is_some() && self.packing != Some(Packing::Smallest);
        let planned = if is_plain { None } else { self.accessor().ok() };
        planned.map_or_else(|| self.plain_bytes(), |plan| plan.data.bytes.len() as u64)
    }

    pub(super) fn plain_bytes(&self) -> u64 {
        (self.cells() * u64::from(self.layout.format().bits)).div_ceil(8)
    }

    fn accessor(&self) -> Result<Accessor> {
        for repack in REPACKINGS {
            if let Some(plan) = repack(self)? {
                return Ok(plan);
            }
        }
        let mut plan = Accessor::new(&self.arguments);
        plan.lookup.result = self.layout.plan(&mut plan, self.packing, &room_to_pack(self.room))?;
        Ok(plan)
    }

    /// The comment on the code that `table.method(name)` gives.
    fn comment(&self, method: &str, name: &str) -> Comment {
        let command = match (&self.maker, self.packing) {
            (Maker::Command(command), _) => command.clone(),
            (Maker::Call(call), Some(packing)) => {
                format!("{call}?.packing(Packing::{packing:?}).{method}({name:?})")
            }
            (Maker::Call(call), None) => format!("{call}?.{method}({name:?})"),
        };
        let prose = format!("{}\n\n{}", self.meaning, self.layout.coverage());
        Comment::new(&prose, &command, &self.source)
    }
}
