//! A table as Rust.

mod dialect;
mod function;
#[cfg(feature = "full")]
mod module;

use std::path::Path;
use std::{env, fmt, fs};

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::accessor::Accessor;
use super::comment::Comment;
use super::names::Language;
use crate::base::error::{Error, ErrorKind, Result};
use crate::table::Table;

/// Self-contained Rust: a `pub const fn` from [`Table::rust`], or a `pub mod` from a tablebase.
///
/// Write it for a build script with [`write_to_out_dir`](Self::write_to_out_dir), or take it as a
/// string (`Display`) or as tokens (`ToTokens`). It needs neither `std` nor a heap.
#[derive(Clone, PartialEq, Eq)]
pub struct RustCode {
    name: String,
    comment: Comment,
    accessor: Accessor,
    items: Items,
    is_private: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Items {
    Functions,
    #[cfg(feature = "full")]
    Module {
        has_distances: bool,
    },
}

impl Table {
    /// The table as a Rust function called `name`, with a `u64` argument for each coordinate.
    ///
    /// It returns `u64` if every position has a value, and otherwise `Option<u64>`. A table of the
    /// positions that play can reach also gets `name_distance`.
    ///
    /// # Errors
    ///
    /// If `name` is not a plain identifier, or is reserved.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let table = Solver::new(&Game::leaps([(-1, 0), (0, -2)])).table([8, 8])?;
    /// let code = table.rust("rook")?.to_string();
    /// assert!(code.contains("pub const fn rook(x: u64, y: u64) -> Option<u64>"));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn rust(&self, name: &str) -> Result<RustCode> {
        Language::Rust.check_name(name)?;
        let (comment, accessor) = (Comment::of(self, "rust", name), Accessor::of(self));
        let (name, items) = (name.to_owned(), Items::Functions);
        Ok(RustCode { name, comment, accessor, items, is_private: false })
    }
}

impl RustCode {
    /// Leaves out `pub`, so that only the module that includes the code can use it.
    ///
    /// ```
    /// use pregame_generator::Table;
    ///
    /// let code = Table::from_fn("squares", [10], |[n]| n * n)?.rust("square")?.private();
    /// assert!(code.to_string().contains("\nconst fn square(n: u64)"));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    #[must_use]
    pub fn private(self) -> Self {
        Self { is_private: true, ..self }
    }

    /// How many bytes of data a program that uses the code holds.
    pub fn bytes(&self) -> u64 {
        self.accessor.data.bytes.len() as u64
    }

    /// Writes `NAME.rs` and its data, `NAME.bin`, where cargo keeps a build script's output. Use
    /// them with `include!(concat!(env!("OUT_DIR"), "/NAME.rs"));`.
    ///
    /// # Errors
    ///
    /// If this is not a build script, or a file cannot be written.
    pub fn write_to_out_dir(&self) -> Result<()> {
        let Some(folder) = env::var_os("OUT_DIR") else {
            let message = "OUT_DIR is not set: outside a build script, use `write_to`";
            return Err(Error::new(ErrorKind::Io, message));
        };
        self.write_to(folder)
    }

    /// Writes `NAME.rs` and its data, `NAME.bin`, into `folder`. A data file compiles far faster
    /// than a literal.
    ///
    /// # Errors
    ///
    /// If a file cannot be written.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let folder = tempfile::tempdir()?;
    /// Solver::new(&Game::octal("0.77")?).proved_table()?.rust("kayles")?.write_to(&folder)?;
    /// assert!(folder.path().join("kayles.rs").exists());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_to(&self, folder: impl AsRef<Path>) -> Result<()> {
        let write = |file: &str, bytes: &[u8]| {
            let path = folder.as_ref().join(file);
            fs::write(&path, bytes).map_err(|cause| {
                Error::new(ErrorKind::Io, format!("cannot write {}: {cause}", path.display()))
            })
        };
        let data_file = format!("{}.bin", self.name);
        write(&data_file, &self.accessor.data.bytes)?;
        let source = pretty(self.tokens(&quote!(include_bytes!(#data_file))));
        write(&format!("{}.rs", self.name), source.as_bytes())
    }

    /// The code, where `data` is a reference to the array of bytes.
    fn tokens(&self, data: &TokenStream) -> TokenStream {
        let visibility = if self.is_private { quote!() } else { quote!(pub) };
        match self.items {
            Items::Functions => self.functions(&visibility, data),
            #[cfg(feature = "full")]
            Items::Module { has_distances } => self.module(&visibility, data, has_distances),
        }
    }
}

fn pretty(tokens: TokenStream) -> String {
    let file = syn::parse2(tokens).expect("user text enters only as a checked name or a literal");
    prettyplease::unparse(&file)
}

impl ToTokens for RustCode {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let data = Literal::byte_string(&self.accessor.data.bytes);
        tokens.extend(self.tokens(&data.into_token_stream()));
    }
}

impl fmt::Display for RustCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&pretty(self.to_token_stream()))
    }
}

impl fmt::Debug for RustCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RustCode").field("name", &self.name).finish_non_exhaustive()
    }
}
