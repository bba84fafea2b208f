//! A formula as a function in Rust, C++ or Python, which needs no data.
//!
//! `widths` picks one integer type in which nothing wraps, and finds the arguments at which the
//! formula has no value. `printer` spells expressions, and `helpers` has the functions that they call.

mod helpers;
mod printer;
mod widths;

use self::printer::Printer;
use self::widths::{Width, faults, range};
use crate::base::{Result, join};
use crate::emit::rust::{OPTION, with_variants};
use crate::emit::{Comment, Language, RustCode, cpp, python};
use crate::moves::Subject;
use crate::rules::Expr;
use crate::rules::analysis::bounds::narrowed;
use crate::rules::interval::Interval;

/// Python's integers have no bound. This one leaves room to reason about sums.
const FAR_PAST_64_BITS: i128 = 1 << 100;

#[derive(Clone, Debug)]
pub(crate) struct Function {
    /// The coordinates, and then the free parameters; and whether each can be negative.
    pub arguments: Vec<(String, bool)>,
    /// Not 0 at the positions that it answers for.
    pub scope: Expr,
    pub formula: Expr,
    pub subject: Subject,
}

/// A function's pieces, spelled in one language.
struct Spelled {
    /// Each has its name, whether it is signed, and whether it is read.
    arguments: Vec<(String, bool, bool)>,
    width: Width,
    helpers: Vec<String>,
    /// The conditions under which it gives no answer, in the order in which they are tested.
    refusals: Vec<String>,
    /// A condition for outcomes, and a number for values.
    result: String,
    /// The least and the most that the number can be.
    bounds: Interval,
    /// The name for a result that must be tested before it is returned.
    variable: String,
}

impl Function {
    fn spelled(&self, language: Language, name: &str) -> Result<Spelled> {
        let is_python = language == Language::Python;
        let slot = |&(_, is_signed): &(String, bool)| match (is_python, is_signed) {
            (true, _) => [if is_signed { -FAR_PAST_64_BITS } else { 0 }, FAR_PAST_64_BITS],
            (_, true) => [i64::MIN.into(), i64::MAX.into()],
            (_, false) => [0, u64::MAX.into()],
        };
        let mut slots = Vec::from_iter(self.arguments.iter().map(slot));
        let result = match self.subject {
            Subject::Values => self.formula.clone(),
            Subject::Outcomes => self.formula.clone().negated(),
        };
        let width =
            if is_python { Width::Unbounded } else { Width::of(&self.scope, &result, &slots) };
        let mut printer =
            Printer::new(language, width, name, self.arguments.iter().map(|it| &*it.0));
        let mut refusals = Vec::new();
        let mut refuse = |condition: Expr, slots: &mut Vec<Interval>| -> Result<()> {
            refusals.extend(
                Some(printer.condition(&condition, slots)?)
                    .filter(|it| !it.eq_ignore_ascii_case("false")),
            );
            *slots = narrowed(&condition, false, slots);
            Ok(())
        };
        refuse(faults(&self.scope, &slots, width)?, &mut slots)?;
        refuse(self.scope.clone().negated(), &mut slots)?;
        refuse(faults(&result, &slots, width)?, &mut slots)?;
        let (text, bounds) = match self.subject {
            Subject::Values => (printer.result(&result, &slots)?, range(&result, &slots)),
            Subject::Outcomes => (printer.condition(&result, &slots)?, [0, 1]),
        };
        let bounds = match width {
            Width::Narrow => [0, bounds[1].min(u64::MAX.into())],
            Width::Wide => [0, bounds[1]],
            _ => bounds,
        };
        let argument = |(slot, it): (usize, &(String, bool))| {
            (printer.names[slot].clone(), it.1, printer.reads >> slot & 1 == 1)
        };
        Ok(Spelled {
            arguments: self.arguments.iter().enumerate().map(argument).collect(),
            width,
            helpers: printer
                .helpers
                .iter()
                .map(|it| helpers::definition(it, language, width))
                .collect(),
            refusals,
            result: text,
            bounds,
            variable: printer.unused("result"),
        })
    }

    pub fn rust(&self, name: &str, comment: &Comment) -> Result<RustCode> {
        let Spelled { arguments, width, helpers, refusals, result, bounds, variable } =
            self.spelled(Language::Rust, name)?;
        let (is_partial, integer) = (self.scope.constant() != Some(1), width.name(Language::Rust));
        let refusal = |condition: &str| match is_partial {
            true => format!("if {condition} {{ return None; }}"),
            false => format!(
                "if {condition} {{ panic!(\"the formula has no value that fits 64 bits\"); }}"
            ),
        };
        let mut body = helpers;
        let widened = arguments.iter().filter(|it| it.2 && width != Width::Narrow);
        body.extend(widened.map(|(name, ..)| format!("let {name} = {name} as {integer};")));
        body.extend(refusals.iter().map(|it| refusal(it)));
        let tests = [
            (bounds[0] < 0, "< 0".to_owned()),
            (bounds[1] > u64::MAX.into(), format!("> u64::MAX as {integer}")),
        ];
        let tests =
            join(tests.iter().filter(|it| it.0).map(|it| format!("{variable} {}", it.1)), " || ");
        let result = match (self.subject, width) {
            (Subject::Outcomes, _) => format!("({result}) as u64"),
            (_, Width::Narrow) => result,
            _ => {
                body.push(format!("let {variable}: {integer} = {result};"));
                body.extend((!tests.is_empty()).then(|| refusal(&tests)));
                format!("{variable} as u64")
            }
        };
        let (output, result) = if is_partial {
            (format!("{OPTION}<u64>"), format!("Some({result})"))
        } else {
            ("u64".to_owned(), result)
        };
        let argument = |(name, is_signed, is_read): &(String, bool, bool)| {
            format!(
                "{}{name}: {}",
                if *is_read { "" } else { "_" },
                if *is_signed { "i64" } else { "u64" }
            )
        };
        let head =
            format!("const fn {name}({}) -> {output}", join(arguments.iter().map(argument), ", "));
        let can_panic = !is_partial && (!refusals.is_empty() || !tests.is_empty());
        Ok(RustCode::of_formula(
            name,
            comment,
            format!("{head} {{ {} }}", with_variants(&(body.concat() + &result))),
            can_panic,
        ))
    }

    pub fn cpp(&self, name: &str, comment: &Comment) -> Result<String> {
        let Spelled { arguments, width, helpers, refusals, result, bounds, variable } =
            self.spelled(Language::Cpp, name)?;
        let (mut body, integer) = (helpers, width.name(Language::Cpp));
        // An argument that is widened keeps its name for the wide copy, so it needs another itself.
        let suffix = if width == Width::Narrow { "" } else { "_64" };
        let widened = join(
            arguments.iter().filter(|it| it.2).map(|(name, ..)| format!("{name} = {name}{suffix}")),
            ", ",
        );
        body.extend(
            (!widened.is_empty() && !suffix.is_empty())
                .then(|| format!("const {integer} {widened};")),
        );
        body.extend(refusals.iter().map(|it| format!("if ({it}) return -1;")));
        let tests = [(bounds[0] < 0, "< 0"), (bounds[1] > i64::MAX.into(), "> INT64_MAX")];
        let tests =
            join(tests.iter().filter(|it| it.0).map(|it| format!("{variable} {}", it.1)), " || ");
        body.extend(match (self.subject, tests.is_empty()) {
            (Subject::Outcomes, _) => vec![format!("return {result};")],
            (_, true) => vec![format!("return static_cast<int64_t>({result});")],
            (_, false) => vec![
                format!("const {integer} {variable} = {result};"),
                format!("return {tests} ? -1 : static_cast<int64_t>({variable});"),
            ],
        });
        let argument = |(name, is_signed, is_read): &(String, bool, bool)| {
            let integer = if *is_signed { "int64_t" } else { "uint64_t" };
            if *is_read { format!("{integer} {name}{suffix}") } else { integer.to_owned() }
        };
        let head = format!("inline int64_t {name}({})", join(arguments.iter().map(argument), ", "));
        let warning = match body
            .iter()
            .any(|line| line.contains("return -1") || line.contains("? -1 :"))
        {
            true => "//\n// It returns -1 where it has no answer, and C++ takes that for true.\n",
            false => "",
        };
        Ok(cpp::header(
            &format!(
                "{}{warning}{head} {{\n    {}\n}}\n",
                comment.behind("//"),
                body.join("\n    ")
            ),
            "",
        ))
    }

    pub fn python(&self, name: &str, comment: &Comment) -> Result<String> {
        let Spelled { arguments, helpers, refusals, result, bounds, variable, .. } =
            self.spelled(Language::Python, name)?;
        let mut body =
            Vec::from_iter(helpers.iter().flat_map(|it| it.lines().chain([""])).map(str::to_owned));
        body.push(python::as_plain_integers(&Vec::from_iter(arguments.iter().map(|it| &*it.0))));
        let negatives =
            join(arguments.iter().filter(|it| !it.1).map(|it| format!("{} < 0", it.0)), " or ");
        for condition in [&negatives].into_iter().chain(&refusals) {
            body.extend([format!("if {condition}:"), "    return None".to_owned()]);
        }
        body.extend(match (self.subject, bounds[0] < 0) {
            (Subject::Outcomes, _) => vec![format!("return int({result})")],
            (_, false) => vec![format!("return {result}")],
            (_, true) => vec![
                format!("{variable} = {result}"),
                format!("return None if {variable} < 0 else {variable}"),
            ],
        });
        let arguments = join(arguments.iter().map(|it| format!("{}: int", it.0)), ", ");
        let body = join(body.iter().map(|line| format!("    {line}").trim_end().to_owned()), "\n");
        Ok(format!("{}def {name}({arguments}) -> \"int | None\":\n{body}\n", comment.behind("#")))
    }
}
