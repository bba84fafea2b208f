//! The functions that a formula may call, which are defined within the one that is emitted.

use super::widths::Width;
use crate::emit::Language;

/// Each has its name, its arguments, and its body in Rust, C++ and Python. `T` is the integer type.
/// Python's is empty where it has the function or the operator built in.
pub(super) const HELPERS: [(&str, &str, [&str; 3]); 13] = [
    ("min", "ab", ["if a < b { a } else { b }", "return a < b ? a : b;", ""]),
    ("max", "ab", ["if a > b { a } else { b }", "return a > b ? a : b;", ""]),
    ("abs", "a", ["a.abs()", "return a < 0 ? -a : a;", ""]),
    ("abs_diff", "ab", ["a.abs_diff(b)", "return a < b ? b - a : a - b;", ""]),
    (
        "pow",
        "ab",
        [
            "if b == 0 { 1 } else if b == 1 { a } else { pow(a * a, b / 2) * pow(a, b % 2) }",
            "T power = 1; for (; b > 0; b /= 2) { if (b % 2 == 1) power *= a; if (b > 1) a *= a; } return power;",
            "",
        ],
    ),
    (
        "div_floor",
        "ab",
        [
            "a / b - (a % b != 0 && (a < 0) != (b < 0)) as T",
            "return a / b - (a % b != 0 && (a < 0) != (b < 0));",
            "",
        ],
    ),
    (
        "mod_floor",
        "ab",
        [
            "if a % b != 0 && (a < 0) != (b < 0) { a % b + b } else { a % b }",
            "return a % b != 0 && (a < 0) != (b < 0) ? a % b + b : a % b;",
            "",
        ],
    ),
    (
        "gcd",
        "ab",
        [
            "if b == 0 { a } else { gcd(b, a % b) }",
            "while (b != 0) { const T rest = a % b; a = b; b = rest; } return a;",
            "return a if b == 0 else gcd(b, a % b)",
        ],
    ),
    (
        "count_ones",
        "a",
        [
            "a.count_ones() as T",
            "T count = 0; for (; a != 0; a &= a - 1) ++count; return count;",
            "return bin(a).count(\"1\")",
        ],
    ),
    (
        "bit_length",
        "a",
        [
            "(T::BITS - a.leading_zeros()) as T",
            "T count = 0; for (; a != 0; a >>= 1) ++count; return count;",
            "return a.bit_length()",
        ],
    ),
    (
        "trailing_zeros",
        "a",
        [
            "(a.trailing_zeros() % T::BITS) as T",
            "T count = 0; for (; a != 0 && a % 2 == 0; a >>= 1) ++count; return count;",
            "return (a & -a).bit_length() - 1 if a else 0",
        ],
    ),
    (
        "isqrt",
        "a",
        [
            "let mut root = a - a / 2; while root > 1 && a / root < root { root = (root + a / root) / 2; } root",
            "T root = a - a / 2; while (root > 1 && a / root < root) root = (root + a / root) / 2; return root;",
            "root = a - a // 2\nwhile root > 1 and a // root < root:\n    root = (root + a // root) // 2\nreturn root",
        ],
    ),
    (
        "is_power",
        "ab",
        [
            "if b > 1 && a > 1 && a % b == 0 { is_power(a / b, b) } else { a == 1 }",
            "while (b > 1 && a > 1 && a % b == 0) a /= b; return a == 1;",
            "while b > 1 and a > 1 and a % b == 0:\n    a //= b\nreturn a == 1",
        ],
    ),
];

/// Empty if the language needs none.
pub(super) fn body(name: &str, language: Language) -> &'static str {
    let found = HELPERS.iter().find(|it| it.0 == name).expect("the printer calls only these");
    found.2[language as usize]
}

pub(super) fn definition(name: &str, language: Language, width: Width) -> String {
    let arguments = HELPERS.iter().filter(|it| it.0 == name).flat_map(|it| it.1.chars());
    let list =
        |each: &dyn Fn(char) -> String| Vec::from_iter(arguments.clone().map(each)).join(", ");
    let (integer, body) = (width.name(language), body(name, language));
    let output = if name.starts_with("is_") { "bool" } else { integer };
    // The letter also stands in `BITS`.
    let body = body
        .replace("T ", &format!("{integer} "))
        .replace("T::", &format!("{integer}::"))
        .replace(" T", &format!(" {integer}"));
    match language {
        Language::Rust => format!(
            "const fn {name}({}) -> {output} {{ {body} }}",
            list(&|it| format!("{it}: {integer}"))
        ),
        Language::Cpp => format!(
            "const auto {name} = []({}) {{ {body} }};",
            list(&|it| format!("{integer} {it}"))
        ),
        Language::Python => {
            format!(
                "def {name}({}) -> {output}:\n    {}",
                list(&|it| format!("{it}: int")),
                body.replace('\n', "\n    ")
            )
        }
    }
}
