//! A table as Rust.

mod dialect;

use std::path::Path;
use std::{env, fmt, fs};

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use self::dialect::Rust;
use super::infix::{Dialect, Indented};
use super::{Accessor, Comment, Function, Past, Returns};
use crate::base::{Error, ErrorKind, Result};

/// Self-contained Rust: a `pub const fn` from a table, or a `pub mod` from a tablebase.
///
/// Write it for a build script with [`write_to_out_dir`](Self::write_to_out_dir), or take it as a
/// string (`Display`) or as tokens (`ToTokens`). It needs neither `std` nor a heap.
#[derive(Clone, PartialEq, Eq)]
pub struct RustCode {
    name: String,
    comment: Comment,
    accessor: Accessor,
    /// The items of the module that hides the lookup as `entry`, if there is one. Tokens could not
    /// cross threads, so these are text.
    module: Option<String>,
    /// That of the table, if the code carries it.
    summary: Option<String>,
    is_private: bool,
}

impl RustCode {
    pub(crate) fn new(
        name: &str,
        accessor: Accessor,
        comment: Comment,
        module: Option<String>,
    ) -> Self {
        Self { name: name.to_owned(), comment, accessor, module, summary: None, is_private: false }
    }

    pub(crate) fn with_summary(self, summary: String) -> Self {
        Self { summary: Some(summary), ..self }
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
        let Some(items) = self.module.as_deref().map(parse) else {
            let name = format!("{}_SUMMARY", self.name.to_ascii_uppercase());
            let summary = self.summary(&name, &visibility);
            return [self.functions(&visibility, data), summary].into_iter().collect();
        };
        let (name, docs) = (format_ident!("{}", self.name), docs(&self.comment.markdown()));
        let allowance = (!is_snake_case(&self.name)).then(|| quote!(, non_snake_case));
        let entry = self.lookup("entry", &quote!(), data);
        let summary = self.summary("SUMMARY", &quote!(pub));
        quote! {
            #docs
            #[allow(dead_code #allowance)]
            #visibility mod #name {
                #summary
                #items
                #entry
            }
        }
    }

    /// Only a test needs it, so a nameless constant keeps it from counting as dead code.
    fn summary(&self, name: &str, visibility: &TokenStream) -> TokenStream {
        let (Some(summary), name) = (&self.summary, format_ident!("{name}")) else {
            return quote!();
        };
        quote! {
            /// The table's summary, for a snapshot test. It changes if any entry does.
            #visibility const #name: &str = #summary;
            const _: &str = #name;
        }
    }

    /// The function that the user named, and any that stand beside it.
    fn functions(&self, visibility: &TokenStream, data: &TokenStream) -> TokenStream {
        let accessor = &self.accessor;
        let mut markdown = self.comment.of_lookup(accessor).markdown();
        if accessor.lookup.can_pass(Past::Unsigned) && !accessor.lookup.is_partial() {
            markdown += "\n\n# Panics\n\nIf the value does not fit 64 bits.";
        }
        let name = accessor.lookup_name(&self.name);
        let own = if accessor.views.is_empty() { visibility } else { &quote!() };
        let mut tokens = docs(&markdown);
        tokens.extend(self.lookup(&name, own, data));
        for view in &accessor.views {
            tokens.extend(docs(&self.comment.of_view(view).markdown()));
            let arguments = accessor.arguments.join(", ");
            let call = format!("let Some(entry) = {name}({arguments}) else {{ return None; }};");
            let (name, opening) = (format!("{}{}", self.name, view.suffix), (quote!(), call));
            tokens.extend(self.define(&name, visibility, &view.function, opening));
        }
        tokens
    }

    /// The function that holds the data.
    fn lookup(&self, name: &str, visibility: &TokenStream, data: &TokenStream) -> TokenStream {
        let arrays = &self.accessor.data.arrays;
        let len = parse(&Rust.constant(self.bytes(), false));
        let data =
            if arrays.is_empty() { quote!() } else { quote!(static DATA: [u8; #len] = *#data;) };
        let readers = arrays.iter().map(|&array| Rust.reader(array)).collect();
        self.define(name, visibility, &self.accessor.lookup, (data, readers))
    }

    /// `opening` is what comes before the function's steps.
    fn define(
        &self,
        name: &str,
        visibility: &TokenStream,
        function: &Function,
        (data, opening): (TokenStream, String),
    ) -> TokenStream {
        let accessor = &self.accessor;
        let mut body = Indented::default();
        body.add(opening);
        Rust.statements(&function.body, function, &mut body);
        let result = Rust.expr(&function.result);
        let (integer, result) = match accessor.returns {
            Returns::Unsigned => (quote!(u64), result),
            Returns::Signed { least } => {
                let (sign, size) = (if least < 0 { "-" } else { "" }, least.unsigned_abs());
                let least = format!("{sign}{}", Rust.constant(size, false));
                (quote!(i64), format!("i64::wrapping_add_unsigned({least}, {result})"))
            }
        };
        let (output, result) = match accessor.lookup.is_partial() {
            false => (integer, result),
            true => (quote!(Option<#integer>), format!("Some({result})")),
        };
        body.add(result);

        let arguments = accessor.arguments.iter().map(|&argument| {
            let changes = if function.sets(argument) { "mut " } else { "" };
            let unused = if accessor.lookup.uses(argument) { "" } else { "_" };
            parse(&format!("{changes}{unused}{argument}"))
        });
        let lints = [
            (!accessor.views.is_empty(), "dead_code"),
            (!is_snake_case(name), "non_snake_case"),
            (body.text.contains(" as usize"), "clippy::cast_possible_truncation"),
            (arguments.len() > MOST_ARGUMENTS, "clippy::too_many_arguments"),
            (body.text.len() > LONGEST_SHORT_BODY, "clippy::too_many_lines"),
        ];
        let lints: Vec<_> = lints.iter().filter(|it| it.0).map(|it| parse(it.1)).collect();
        let allowance = (!lints.is_empty()).then(|| quote!(#[allow(#(#lints),*)]));
        let (name, body) = (format_ident!("{name}"), parse(&body.text));
        quote! {
            #[inline]
            #[must_use]
            #allowance
            #visibility const fn #name(#(#arguments: u64),*) -> #output {
                #data
                #body
            }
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

/// Where Clippy starts to count against a function.
const MOST_ARGUMENTS: usize = 7;
/// A body of this many characters stays within Clippy's count of lines.
const LONGEST_SHORT_BODY: usize = 1000;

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
