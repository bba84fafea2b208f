//! The Rust that reads a table's data.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::dialect::Rust;
use super::{OPTION, docs, is_snake_case, parse, with_variants};
use crate::emit::infix::{Dialect, Indented};
use crate::emit::{Accessor, Comment, Function, Past, Returns};

/// Where Clippy starts to count against a function.
const MOST_ARGUMENTS: usize = 7;
/// A body of this many characters stays within Clippy's count of lines.
const LONGEST_SHORT_BODY: usize = 1000;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Lookup {
    pub name: String,
    pub comment: Comment,
    pub accessor: Accessor,
    /// The items of the module that hides the lookup as `entry`, if there is one.
    pub module: Option<String>,
    /// That of the table, if the code carries it.
    pub summary: Option<String>,
}

impl Lookup {
    /// The code, where `data` is a reference to the array of bytes.
    pub fn tokens(&self, visibility: &TokenStream, data: &TokenStream) -> TokenStream {
        let Some(items) = self.module.as_deref().map(parse) else {
            let name = format!("{}_SUMMARY", self.name.to_ascii_uppercase());
            let summary = self.summary(&name, visibility);
            return [self.functions(visibility, data), summary].into_iter().collect();
        };
        let (name, docs) = (format_ident!("{}", self.name), docs(&self.comment.markdown()));
        let allowance = (!is_snake_case(&self.name)).then(|| quote!(#[allow(non_snake_case)]));
        let entry = self.lookup("entry", &quote!(), data);
        let summary = self.summary("SUMMARY", &quote!(pub));
        let is_defined =
            |name: &&str| self.module.as_ref().is_some_and(|it| it.contains(&format!("fn {name}")));
        let kept = kept_alive(
            ["outcome", "distance", "best"].into_iter().filter(is_defined).map(String::from),
        );
        quote! {
            #docs
            #allowance
            #visibility mod #name {
                #summary
                #items
                #entry
                #kept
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
        tokens.extend(kept_alive(
            accessor.views.iter().map(|view| format!("{}{}", self.name, view.suffix)),
        ));
        tokens
    }

    /// The function that holds the data.
    fn lookup(&self, name: &str, visibility: &TokenStream, data: &TokenStream) -> TokenStream {
        let arrays = &self.accessor.data.arrays;
        let len = parse(&Rust.constant(self.accessor.data.bytes.len() as u64, false));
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
            true => (parse(&format!("{OPTION}<{integer}>")), format!("Some({result})")),
        };
        body.add(result);

        let arguments = accessor.arguments.iter().map(|&argument| {
            let changes = if function.sets(argument) { "mut " } else { "" };
            let unused = if accessor.lookup.uses(argument) { "" } else { "_" };
            parse(&format!("{changes}{unused}{argument}"))
        });
        let lints = [
            (!is_snake_case(name), "non_snake_case"),
            (body.text.contains(" as usize"), "clippy::cast_possible_truncation"),
            (arguments.len() > MOST_ARGUMENTS, "clippy::too_many_arguments"),
            (body.text.len() > LONGEST_SHORT_BODY, "clippy::too_many_lines"),
        ];
        let lints: Vec<_> = lints.iter().filter(|it| it.0).map(|it| parse(it.1)).collect();
        let allowance = (!lints.is_empty()).then(|| quote!(#[allow(#(#lints),*)]));
        let (name, body) =
            (format_ident!("{name}"), parse(&with_variants(&format!("{data} {}", body.text))));
        quote! {
            #[inline]
            #[must_use]
            #allowance
            #visibility const fn #name(#(#arguments: u64),*) -> #output {
                #body
            }
        }
    }
}

/// A user may call only some of the `functions`. A nameless constant keeps the rest from counting as
/// dead code, where an `allow` would clash with a `forbid`.
fn kept_alive(functions: impl Iterator<Item = String>) -> TokenStream {
    let uses = Vec::from_iter(functions.map(|name| format_ident!("{name}")));
    if uses.is_empty() { quote!() } else { quote!(const _: () = { #(let _ = #uses;)* };) }
}
