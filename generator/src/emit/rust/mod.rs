//! Emitted Rust.

mod dialect;
mod lookup;

use std::path::Path;
use std::{env, fmt, fs};

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use self::lookup::Lookup;
use super::{Accessor, Comment};
use crate::base::{Error, ErrorKind, Result};

/// Self-contained Rust: a `pub const fn` from a table or a formula, or a `pub mod` from a tablebase.
///
/// Write it for a build script with [`write_to_out_dir`](Self::write_to_out_dir), or take it as a
/// string (`Display`) or as tokens (`ToTokens`). It needs neither `std` nor a heap.
#[derive(Clone, PartialEq, Eq)]
pub struct RustCode {
    name: String,
    body: Body,
    is_private: bool,
}

/// Tokens could not cross threads, so the code in these is text.
#[derive(Clone, PartialEq, Eq)]
enum Body {
    Lookup(Box<Lookup>),
    Formula { markdown: String, function: String },
}

impl RustCode {
    pub(crate) fn new(
        name: &str,
        accessor: Accessor,
        comment: Comment,
        module: Option<String>,
    ) -> Self {
        let lookup = Lookup { name: name.to_owned(), comment, accessor, module, summary: None };
        Self { name: name.to_owned(), body: Body::Lookup(Box::new(lookup)), is_private: false }
    }

    /// `function` is a whole one that needs no data, from `const fn` on.
    pub(crate) fn of_formula(
        name: &str,
        comment: &Comment,
        function: String,
        can_panic: bool,
    ) -> Self {
        let panics = "\n\n# Panics\n\nIf the formula has no value that fits 64 bits.";
        let markdown = comment.markdown() + if can_panic { panics } else { "" };
        Self {
            name: name.to_owned(),
            body: Body::Formula { markdown, function },
            is_private: false,
        }
    }

    pub(crate) fn with_summary(mut self, summary: String) -> Self {
        if let Body::Lookup(lookup) = &mut self.body {
            lookup.summary = Some(summary);
        }
        self
    }

    fn data(&self) -> Option<&[u8]> {
        if let Body::Lookup(lookup) = &self.body { Some(&lookup.accessor.data.bytes) } else { None }
    }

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
        self.data().map_or(0, |data| data.len() as u64)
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
    /// than a literal. A formula has none.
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
        self.data().map_or(Ok(()), |data| write(&data_file, data))?;
        let source = pretty(self.tokens(|_| quote!(include_bytes!(#data_file))));
        write(&format!("{}.rs", self.name), source.as_bytes())
    }

    /// The code, where `data` gives a reference to the array of bytes.
    fn tokens(&self, data: impl FnOnce(&[u8]) -> TokenStream) -> TokenStream {
        let visibility = if self.is_private { quote!() } else { quote!(pub) };
        match &self.body {
            Body::Lookup(lookup) => lookup.tokens(&visibility, &data(&lookup.accessor.data.bytes)),
            Body::Formula { markdown, function } => {
                let (docs, function) = (docs(markdown), parse(function));
                let allowance = (!is_snake_case(&self.name)).then(|| quote!(, non_snake_case));
                // The formula stays as its author wrote it, whatever Clippy would prefer.
                quote! {
                    #docs
                    #[inline]
                    #[must_use]
                    #[allow(clippy::all, clippy::pedantic #allowance)]
                    #visibility #function
                }
            }
        }
    }
}

/// The type, by a path that holds beside a user's own `Option`.
pub(crate) const OPTION: &str = "::core::option::Option";

/// `body`, after a `use` of those variants of [`OPTION`] that it has.
pub(crate) fn with_variants(body: &str) -> String {
    match [body.contains("None"), body.contains("Some(")] {
        [false, false] => body.to_owned(),
        [false, true] => format!("use {OPTION}::Some; {body}"),
        [true, _] => format!("use {OPTION}::{{None, Some}}; {body}"),
    }
}

fn pretty(tokens: TokenStream) -> String {
    let file = syn::parse2(tokens).expect("user text enters only as a checked name or a literal");
    prettyplease::unparse(&file)
}

impl ToTokens for RustCode {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.tokens(|data| Literal::byte_string(data).into_token_stream()));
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

/// Our own text, which holds none of the user's but a checked name.
fn parse(text: &str) -> TokenStream {
    text.parse().expect("the brackets are balanced")
}

fn docs(markdown: &str) -> TokenStream {
    let lines = markdown.lines().map(|line| format!(" {line}").trim_end().to_owned());
    quote!(#(#[doc = #lines])*)
}

fn is_snake_case(name: &str) -> bool {
    !name.contains(|each: char| each.is_ascii_uppercase()) && !name.contains("__")
}
