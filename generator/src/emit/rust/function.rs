//! The functions of emitted Rust, with their documentation and attributes.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::RustCode;
use super::dialect::Rust;
use crate::emit::accessor::Function;
use crate::emit::infix::{Dialect, Indented};
use crate::emit::statement::Past;

/// Where Clippy starts to count against a function.
const MOST_ARGUMENTS: usize = 7;
/// A body of this many characters stays within Clippy's count of lines.
const LONGEST_SHORT_BODY: usize = 1000;

/// Our own text, which holds none of the user's but a checked name.
pub(super) fn parse(text: &str) -> TokenStream {
    text.parse().expect("the brackets are balanced")
}

pub(super) fn docs(markdown: &str) -> TokenStream {
    let lines = markdown.lines().map(|line| format!(" {line}").trim_end().to_owned());
    quote!(#(#[doc = #lines])*)
}

pub(super) fn is_snake_case(name: &str) -> bool {
    !name.contains(|each: char| each.is_ascii_uppercase()) && !name.contains("__")
}

impl RustCode {
    /// The function that the user named, and any that stand beside it.
    pub(super) fn functions(&self, visibility: &TokenStream, data: &TokenStream) -> TokenStream {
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
    pub(super) fn lookup(
        &self,
        name: &str,
        visibility: &TokenStream,
        data: &TokenStream,
    ) -> TokenStream {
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
        let (output, result) = match accessor.lookup.is_partial() {
            true => (quote!(Option<u64>), format!("Some({result})")),
            false => (quote!(u64), result),
        };
        body.add(result);

        let arguments = accessor.arguments.iter().map(|&argument| {
            let changes = if function.sets(argument) { "mut " } else { "" };
            parse(&format!(
                "{changes}{}{argument}",
                if accessor.lookup.uses(argument) { "" } else { "_" }
            ))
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
