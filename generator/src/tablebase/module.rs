//! The items of the Rust module that reads a tablebase.

use proc_macro2::TokenStream;
use quote::quote;

/// All of the module up to the function `entry`, whose comment is the last.
pub(super) fn items(is_exact: bool, has_distances: bool) -> TokenStream {
    let outcome = outcome(is_exact);
    let distances = has_distances.then(|| distance_and_best(is_exact));
    quote! {
        /// The result of best play, for the player to move.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Outcome {
            /// The player to move can force a win.
            Win,
            /// The other player can force a win.
            Lose,
            /// Neither can.
            Draw,
        }
        #outcome
        #distances
        /// 0 for a draw. Otherwise twice the distance, plus 1 for a loss or 2 for a win.
    }
}

fn outcome(is_exact: bool) -> TokenStream {
    let outcome = quote! {
        match entry {
            0 => Outcome::Draw,
            _ if entry % 2 == 1 => Outcome::Lose,
            _ => Outcome::Win,
        }
    };
    let (docs, output, result) = match is_exact {
        true => (
            "It is `None` for a key that was not reached.",
            quote!(Option<Outcome>),
            quote!(Some(#outcome)),
        ),
        false => ("For a key that was not reached, it means nothing.", quote!(Outcome), outcome),
    };
    let docs = format!(" The result for the player to move. {docs}");
    let find = find(is_exact);
    quote! {
        #[doc = #docs]
        #[inline]
        #[must_use]
        pub const fn outcome(key: u64) -> #output {
            #find
            #result
        }
    }
}

/// Binds `entry`, in a function that returns an `Option` if the table is exact.
fn find(is_exact: bool) -> TokenStream {
    match is_exact {
        true => quote!(let Some(entry) = entry(key) else { return None; };),
        false => quote!(let entry = entry(key);),
    }
}

fn distance_and_best(is_exact: bool) -> TokenStream {
    let find = find(is_exact);
    let found = quote!(entry(successors[index]));
    let (unreached_distance, unreached_key, found) = match is_exact {
        true => (
            " Nor has a key that was not reached.",
            " Keys that were not reached are passed over.",
            found,
        ),
        false => (
            " For a key that was not reached, it means nothing.",
            " Every key must have been reached.",
            quote!(Some(#found)),
        ),
    };
    quote! {
        /// The moves left, by both players, when the winner hurries and the loser delays. A draw
        /// has no distance.
        #[doc = #unreached_distance]
        #[inline]
        #[must_use]
        #[allow(clippy::cast_possible_truncation)]
        pub const fn distance(key: u64) -> Option<u32> {
            #find
            if entry == 0 { None } else { Some(((entry - 1) / 2) as u32) }
        }

        /// Given the key after each of a player's moves, the index of the first that wins fastest,
        /// or else holds the draw, or else loses slowest. `None` if there is no key.
        #[doc = #unreached_key]
        #[must_use]
        pub const fn best(successors: &[u64]) -> Option<usize> {
            let (mut best, mut lowest, mut index) = (None, u64::MAX, 0);
            while index < successors.len() {
                let rank = match #found {
                    None => u64::MAX,
                    Some(0) => 1 << 32,
                    Some(entry) if entry % 2 == 1 => entry,
                    Some(entry) => u64::MAX - entry,
                };
                if rank < lowest {
                    (best, lowest) = (Some(index), rank);
                }
                index += 1;
            }
            best
        }
    }
}
