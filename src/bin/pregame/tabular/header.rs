//! Finds a table's header, below any title, and the wanted columns in it.

use super::Columns;
use super::cells::{Records, WIDEST, lines, without_comment, words};
use crate::failure::Result;
use crate::input::{Text, located, note, quoted};

/// The most lines that are searched for a header.
const DEEPEST: usize = 50;
/// In the order in which they are tried.
const SEPARATORS: [u8; 4] = *b",;\t ";
/// What programs write for a missing value, besides punctuation and a spreadsheet's `#N/A`.
const MISSING: [&str; 13] = [
    "nan",
    "na",
    "n/a",
    "n.a",
    "nat",
    "null",
    "none",
    "nil",
    "missing",
    "undefined",
    "unknown",
    "inf",
    "infinity",
];

#[derive(Debug)]
pub struct Header {
    /// The offset of the rows.
    pub end: usize,
    pub separator: u8,
    /// For each column, whether it has a title.
    pub is_titled: Vec<bool>,
    /// Where each wanted column is.
    pub wanted: Vec<usize>,
}

impl Header {
    /// `text` is `input`, standardised. `None` if the rows start at once.
    pub fn find(input: &Text, text: &str, columns: Columns<'_>) -> Result<Option<Self>> {
        let is_row = |line: &str| words(line).any(is_number) && !words(line).any(is_name);
        let above = lines(text, 0).take(DEEPEST).take_while(|(_, line)| !is_row(line));
        let mut above = Vec::from_iter(above);
        let error = |offset, cause: String| input.error(input.line_of(offset), cause);

        // A title such as `Values of n` names a column too, so it yields to a line below it.
        let (mut sentence, mut ambiguity) = (None, None);
        for &(offset, line) in &above {
            if sentence.is_some() && words(line).any(is_datum) {
                break;
            }
            match Self::at(text, offset, |titles| by_name(titles, columns)) {
                Ok(Some(header)) if header.separator == b' ' && header.has_other_columns() => {
                    sentence = Some(header);
                }
                Ok(None) => {}
                Ok(header) => return Ok(header),
                Err(cause) => ambiguity = ambiguity.or(Some(error(offset, cause))),
            }
        }
        if sentence.is_some() {
            return Ok(sentence);
        }
        ambiguity.map_or(Ok(()), Err)?;

        // A header that names no column could be a row that is mistyped, and so could its title.
        above.truncate(above.iter().take_while(|(_, line)| words(line).any(is_name)).count());
        let is_title = |&&(offset, line): &&(usize, &str)| {
            let is_set_apart =
                lines(text, offset).nth(1).is_some_and(|(next, _)| next > offset + line.len() + 1);
            is_set_apart || words(line).nth(1).is_some()
        };
        let is_header = |&(_, line): &(usize, &str)| !words(line).any(is_number);
        let Some(last) = above.iter().rposition(is_header) else {
            return Ok(None);
        };
        let (offset, line) = *above[..last].iter().find(|it| !is_title(it)).unwrap_or(&above[last]);
        let Ok(Some(header)) = Self::at(text, offset, |titles| Ok(by_place(titles, columns)))
        else {
            let names = Vec::from_iter(columns.names.iter().map(|names| names[0]));
            let names = match &names[..] {
                [] => "the columns".to_owned(),
                [only] => only.to_string(),
                [first @ .., last] => format!("{} and {last}", first.join(", ")),
            };
            let line = quoted(line.trim());
            return Err(error(
                offset,
                format!("{line} is no row, nor a header that names {names}"),
            ));
        };
        if header.wanted.len() == 1 {
            let naming =
                columns.names.first().map(|it| format!(", though it does not name {}", it[0]));
            let line = quoted(line.trim());
            let cause = format!("{line} is taken for a header{}", naming.unwrap_or_default());
            note(located(&input.name, input.line_of(offset), cause));
        }
        Ok(Some(header))
    }

    /// The header at `offset`, by the first separator with which `choose` finds the wanted columns.
    fn at(text: &str, offset: usize, choose: impl Fn(&[&str]) -> Located) -> Located<Self> {
        let line = text[offset..].lines().next().unwrap_or_default();
        let used = SEPARATORS.into_iter().filter(|&it| it == b' ' || line.contains(char::from(it)));
        for separator in used {
            let mut records = Records::new(text, offset, separator);
            let Some(record) = records.next() else { break };
            let mut readings = vec![record.all(), record.uncommented()];
            if separator == b' ' && !line.contains(['"', ',', ';', '\t']) {
                // `heap size` is one title, unless a coordinate is called `size`.
                readings.push(vec![without_comment(line).trim()]);
            }
            for titles in readings.iter().filter(|titles| titles.len() <= WIDEST) {
                if let Some(wanted) = choose(titles)? {
                    record.check_quotes()?;
                    let is_titled = titles.iter().map(|it| !it.is_empty()).collect();
                    return Ok(Some(Self { end: record.end, separator, is_titled, wanted }));
                }
            }
        }
        Ok(None)
    }

    pub fn has_other_columns(&self) -> bool {
        self.is_titled.len() > self.wanted.len()
    }
}

/// What was found, if anything, or why the header is ambiguous.
type Located<T = Vec<usize>> = std::result::Result<Option<T>, String>;

fn by_name(titles: &[&str], columns: Columns<'_>) -> Located {
    let found = Vec::from_iter(columns.names.iter().map(|names| titled(titles, names)));
    if found.is_empty() || found.iter().any(Vec::is_empty) {
        return Ok(None);
    }
    if let Some((names, rivals)) = columns.names.iter().zip(&found).find(|(_, it)| it.len() > 1) {
        let ([first, second], name) = ([0, 1].map(|at| quoted(titles[rivals[at]])), names[0]);
        return Err(format!(
            "both {first} and {second} could be {name}: call just one of them {name}"
        ));
    }
    Ok(distinct(found.concat()))
}

/// The columns that have titles, if they are as many as are wanted. A data frame's index has none.
fn by_place(titles: &[&str], columns: Columns<'_>) -> Option<Vec<usize>> {
    let places = Vec::from_iter((0..titles.len()).filter(|&at| !titles[at].is_empty()));
    if columns.names.is_empty() {
        return Some(places);
    }
    if !columns.keeps_places || places.len() != columns.names.len() {
        return None;
    }
    let column =
        |(names, usual): (&&[&str], usize)| *titled(titles, names).first().unwrap_or(&usual);
    distinct(columns.names.iter().zip(places).map(column).collect())
}

fn distinct(columns: Vec<usize>) -> Option<Vec<usize>> {
    (1..columns.len()).all(|at| !columns[..at].contains(&columns[at])).then_some(columns)
}

/// The columns whose titles fit best: the name itself, else it in another case, else another title.
fn titled(titles: &[&str], names: &[&str]) -> Vec<usize> {
    let misfit = |title: &str| {
        let title = title.to_lowercase();
        let rank = names.iter().position(|name| name.to_lowercase() == title)?;
        Some(rank.min(2))
    };
    let misfits = titles.iter().map(|&title| Some((misfit(title)?, title != names[0])));
    let best = misfits.clone().flatten().min();
    misfits.enumerate().filter(|(_, it)| it.is_some() && *it == best).map(|(at, _)| at).collect()
}

fn is_number(word: &str) -> bool {
    word.trim_start_matches(['-', '+', '.']).starts_with(char::is_numeric)
}

/// Whether `word` stands for a value, even a missing one.
fn is_datum(word: &str) -> bool {
    let bare = word.trim_matches(|it: char| !it.is_alphanumeric());
    !word.is_empty()
        && (is_number(word)
            || bare.is_empty()
            || word.starts_with(['#', '\\'])
            || MISSING.iter().any(|mark| bare.eq_ignore_ascii_case(mark)))
}

fn is_name(word: &str) -> bool {
    !word.is_empty() && !is_datum(word)
}
