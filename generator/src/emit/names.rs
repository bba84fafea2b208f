//! Which names an emitted function may have.

use crate::base::{Error, Result};

const LONGEST: usize = 64;

/// Keywords of every edition, and the prelude's names that the function itself uses.
const RUST: &str = "abstract as async await become box break const continue crate do \
    dyn else enum extern false final fn for gen if impl in let loop macro match mod move mut \
    override priv pub ref return self Self static struct super trait true try type typeof unsafe \
    unsized use virtual where while yield main None Some Ok Err";

/// Keywords up to C++26, and what compilers and `<cstdint>` define.
const CPP: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case \
    catch char class co_await co_return co_yield compl concept const const_cast consteval \
    constexpr constinit continue contract_assert decltype default delete do double dynamic_cast \
    else enum explicit export extern false float for friend goto if import inline int long module \
    mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public \
    register reinterpret_cast requires return short signed sizeof static static_assert static_cast \
    struct switch template this thread_local throw true try typedef typeid typename typeof union \
    unsigned using virtual void volatile while xor xor_eq main std linux unix i386 NULL";

/// Keywords, and the built-ins that the function itself uses.
const PYTHON: &str = "False None True and as assert async await break class continue \
    def del elif else except finally for from global if import in is lambda nonlocal not or pass \
    raise return try while with yield bytes int";

/// A language that a [`Table`](crate::Table) can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// From [`Table::rust`](crate::Table::rust).
    Rust,
    /// From [`Table::cpp`](crate::Table::cpp).
    Cpp,
    /// From [`Table::python`](crate::Table::python).
    Python,
}

impl Language {
    /// Checks the name of a function as emitting will, so that a bad one need not wait for a solve.
    ///
    /// # Errors
    ///
    /// If `name` is not a plain identifier, or the language keeps it for itself.
    ///
    /// ```
    /// use pregame_generator::Language;
    ///
    /// assert!(Language::Rust.check_name("lambda").is_ok());
    /// assert!(Language::Python.check_name("lambda").is_err());
    /// assert!(Language::Cpp.check_name("my-table").is_err());
    /// ```
    pub fn check_name(self, name: &str) -> Result<()> {
        let is_identifier = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|each| each.is_ascii_alphanumeric() || each == '_')
            && !name.contains("__")
            && name.len() <= LONGEST;
        if !is_identifier {
            return Err(Error::argument(format!(
                "{name:?} cannot name a function: start with a letter, and use up to {LONGEST} \
                 ASCII letters, digits and single underscores"
            )));
        }
        let (language, reserved) = match self {
            Self::Rust => ("Rust", RUST),
            Self::Cpp => ("C++", CPP),
            Self::Python => ("Python", PYTHON),
        };
        // The header's types end in `_t`, and its macros are in capitals with an underscore.
        let is_in_header = self == Self::Cpp
            && (name.ends_with("_t") || (name.contains('_') && name == name.to_ascii_uppercase()));
        if is_in_header || reserved.split_whitespace().any(|word| word == name) {
            let message = format!("{name:?} is reserved in {language}: choose another name");
            return Err(Error::argument(message));
        }
        Ok(())
    }
}
