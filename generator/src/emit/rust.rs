//! A table as Rust.

use std::path::Path;
use std::{env, fmt, fs};

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::accessor::Accessor;
use super::expr::{Block, Expr, Operator};
use super::names;
use crate::error::{Error, ErrorKind, Result};
use crate::table::Table;

/// Working out this many sectors and keeping one is about twice as fast as branching at random.
const MOST_EAGER_ENDS: usize = 4;

/// A table as one self-contained `pub const fn`, from [`Table::rust`].
///
/// Write it for a build script with [`write_to_out_dir`](Self::write_to_out_dir), or take it as a
/// string (`Display`) or as tokens (`ToTokens`). It needs neither `std` nor a heap.
#[derive(Clone, PartialEq, Eq)]
pub struct RustCode {
    name: String,
    accessor: Accessor,
}

impl Table {
    /// The table as a Rust function called `name`, with a `u64` argument for each coordinate.
    ///
    /// It returns `u64` if every position has a value, and otherwise `Option<u64>`.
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
        names::check(name, "Rust", names::RUST)?;
        let (name, accessor) = (name.to_owned(), Accessor::of(self));
        Ok(RustCode { name, accessor })
    }
}

impl RustCode {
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
        write(&data_file, &self.accessor.data)?;
        let source = pretty(self.function(quote!(include_bytes!(#data_file))));
        write(&format!("{}.rs", self.name), source.as_bytes())
    }

    fn function(&self, data: TokenStream) -> TokenStream {
        let accessor = &self.accessor;
        let name = format_ident!("{}", self.name);
        let docs = self.docs();
        let allowance = (self.name.contains(|each: char| each.is_ascii_uppercase()))
            .then(|| quote!(#[allow(non_snake_case)]));
        let arguments = accessor.arguments.iter().map(|&argument| {
            format_ident!("{}{argument}", if accessor.uses(argument) { "" } else { "_" })
        });
        let len = number(accessor.data.len() as u64);
        let outside = accessor.outside.iter().map(expr);
        let guard = (outside.len() > 0).then(|| quote!(if #(#outside)||* { return None; }));
        let index = block_as_value(&accessor.index);
        let read = self.read();
        let hole = accessor.format.hole.map(|hole| {
            let hole = number(hole.into());
            quote!(if stored == #hole { return None; })
        });
        let (mut value, mut assertion) = (quote!(stored as u64), None);
        if let Some(growth) = &accessor.growth {
            let rise = expr(&growth.rise);
            value = quote!(#value + #rise);
            assertion = (growth.first_too_large.map(number))
                .map(|heap| quote!(assert!(n < #heap, "the value does not fit 64 bits");));
        }
        let (output, value) = match accessor.is_partial() {
            true => (quote!(Option<u64>), quote!(Some(#value))),
            false => (quote!(u64), value),
        };
        quote! {
            #(#[doc = #docs])*
            #[inline]
            #[must_use]
            #allowance
            pub const fn #name(#(#arguments: u64),*) -> #output {
                static DATA: [u8; #len] = *#data;
                #guard
                #assertion
                let index: u64 = #index;
                #read
                #hole
                #value
            }
        }
    }

    fn docs(&self) -> Vec<String> {
        let comment = &self.accessor.comment;
        let mut lines = comment.prose.clone();
        lines.extend([String::new(), "```text".to_owned()]);
        lines.extend(comment.quoted.iter().cloned());
        lines.push("```".to_owned());
        if let Some(heap) = self.accessor.growth.as_ref().and_then(|it| it.first_too_large) {
            let when = format!("If `n` is at least {heap}, whose value does not fit 64 bits.");
            lines.extend([String::new(), "# Panics".to_owned(), String::new(), when]);
        }
        lines.iter().map(|line| format!(" {line}").trim_end().to_owned()).collect()
    }

    /// Statements that set `stored` to the value at `index`.
    fn read(&self) -> TokenStream {
        let format = self.accessor.format;
        let bits = u64::from(format.bits);
        match bits {
            1 | 2 | 4 => {
                let (per_byte, mask) = (number(8 / bits), number(format.mask().into()));
                let width = (bits > 1).then(|| number(bits)).map(|bits| quote!(* #bits));
                // A rotation takes its count modulo 8 for free, where a shift needs a mask.
                quote! {
                    let byte = DATA[(index / #per_byte) as usize];
                    let stored = byte.rotate_right((index % #per_byte #width) as u32) & #mask;
                }
            }
            8 => quote!(let stored = DATA[index as usize];),
            _ => {
                let (word, width) = (format_ident!("u{bits}"), number(bits / 8));
                let later = (1..bits / 8).map(number);
                quote! {
                    let at = index as usize * #width;
                    let stored = #word::from_le_bytes([DATA[at], #(DATA[at + #later]),*]);
                }
            }
        }
    }
}

fn number(value: u64) -> Literal {
    Literal::u64_unsuffixed(value)
}

fn expr(tree: &Expr) -> TokenStream {
    match tree {
        Expr::Variable(name) => format_ident!("{name}").into_token_stream(),
        Expr::Constant(value) => number(*value).into_token_stream(),
        Expr::Binary(operator, operands) => {
            let [left, right] = operands.each_ref().map(expr);
            match operator {
                Operator::Add => quote!(#left + #right),
                Operator::Subtract => quote!(#left - #right),
                Operator::Cross => quote!(#left.wrapping_sub(#right)),
                Operator::Multiply => quote!(#left * #right),
                Operator::Divide => quote!(#left / #right),
                Operator::Remainder => quote!(#left % #right),
                Operator::Below => quote!(#left < #right),
                Operator::AtLeast => quote!(#left >= #right),
            }
        }
        Expr::Select(operands) => {
            let [condition, then, otherwise] = operands.each_ref().map(expr);
            quote!(if #condition { #then } else { #otherwise })
        }
        Expr::Group(inner) => {
            let inner = expr(inner);
            quote!((#inner))
        }
    }
}

fn block(tree: &Block) -> TokenStream {
    match tree {
        Block::Value(value) => expr(value),
        Block::Assign(name, value, rest) => {
            let (name, value, rest) = (format_ident!("{name}"), expr(value), block(rest));
            quote!(let #name = #value; #rest)
        }
        Block::If(condition, arms) if tree.ends() <= MOST_EAGER_ENDS => {
            let (condition, [first, second]) =
                (expr(condition), arms.each_ref().map(block_as_value));
            quote! {
                let first = #first;
                let second = #second;
                [second, first][(#condition) as usize]
            }
        }
        Block::If(condition, arms) => {
            let (condition, [then, otherwise]) = (expr(condition), arms.each_ref().map(block));
            quote!(if #condition { #then } else { #otherwise })
        }
    }
}

fn block_as_value(tree: &Block) -> TokenStream {
    let statements = block(tree);
    match tree {
        Block::Value(_) => statements,
        Block::If(..) if tree.ends() > MOST_EAGER_ENDS => statements,
        _ => quote!({ #statements }),
    }
}

fn pretty(tokens: TokenStream) -> String {
    let file = syn::parse2(tokens).expect("user text enters only as a checked name or a literal");
    prettyplease::unparse(&file)
}

impl ToTokens for RustCode {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let data = Literal::byte_string(&self.accessor.data);
        tokens.extend(self.function(data.into_token_stream()));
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
