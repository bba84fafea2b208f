//! Finds a table's header, below any title, and the wanted columns in it.

use pregame::internal::questions::words::{WIDEST, without_comment, words};

use super::Columns;
use super::cells::{lines, rows};
use crate::failure::Result;
use crate::input::{Text, located, note, quoted};

/// The most lines that are searched for a header.
const DEEPEST: usize = 50;
/// In the order in which they are tried.
const SEPARATORS: [u8; 4] = *b",;\t ";
/// What programs write for a missing value, besides punctuation and a spreadsheet's `#N/A`.
const MISSING: &str = "nan na n/a n.a nat null none nil missing undefined unknown inf infinity";

#[derive(Debug)]
pub struct Header {
    /// The offset of the rows.
    pub end: usize,
    pub separator: u8,
    pub titles: Vec<String>,
    /// Where each wanted column is.
    pub wanted: Vec<usize>,
}

impl Header {
    /// `text` is `input`, standardised. `None` if the rows start at once.
    pub fn find(input: &Text, text: &str, columns: Columns<'_>) -> Result<Option<Self>> {
        let start = lines(text, 0).take_while(|(_, line)| !is_row(line));
        let mut above = Vec::from_iter(start.filter(|(_, line)| is_filled(line)).take(DEEPEST));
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
            lines(text, offset).nth(1).is_some_and(|(_, next)| !is_filled(next))
                || words(line).nth(1).is_some()
        };
        let is_header = |&(_, line): &(usize, &str)| !words(line).any(is_number);
        let plain = above.iter().rposition(is_header);
        // `node 1,node 2` is one too, unless the next line is like it.
        let numbered = plain.map_or(0, |it| it + 1);
        let is_numbered = matches!(above[numbered..], [(_, line)] if has_only_titles(line));
        let Some(last) = is_numbered.then_some(numbered).or(plain) else {
            return Ok(Self::in_a_comment(text, columns));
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
        if header.wanted.len() == 1 || words(line).any(is_number) {
            let naming =
                columns.names.first().map(|it| format!(", though it does not name {}", it[0]));
            let line = quoted(line.trim());
            let cause = format!("{line} is taken for a header{}", naming.unwrap_or_default());
            note(located(&input.name, input.line_of(offset), cause));
        }
        Ok(Some(header))
    }

    /// NumPy writes its header as a comment. One counts if it names just the wanted columns.
    fn in_a_comment(text: &str, columns: Columns<'_>) -> Option<Self> {
        let start = lines(text, 0).take(DEEPEST).take_while(|(_, line)| !is_row(line));
        let comments = start.filter(|(_, line)| line.starts_with("# "));
        let headers = comments
            .filter_map(|(at, _)| Self::at(text, at + 2, |it| by_name(it, columns)).ok()?);
        headers.filter(|it| !it.has_other_columns()).last()
    }

    /// The header at `offset`, by the first separator with which `choose` finds the wanted columns.
    fn at(text: &str, offset: usize, choose: impl Fn(&[&str]) -> Located) -> Located<Self> {
        let line = text[offset..].lines().next().unwrap_or_default();
        let used = SEPARATORS.into_iter().filter(|&it| it == b' ' || line.contains(char::from(it)));
        for separator in used {
            let Some(record) = rows(text, offset, separator, true).next() else { break };
            let mut readings = vec![record.cells(), record.uncommented()];
            if separator == b' ' && !line.contains('"') {
                readings = vec![words(line).filter(|it| !it.is_empty()).collect()];
                // `heap size` is one title, unless a coordinate is called `size`.
                readings.extend(
                    (!line.contains([',', ';', '\t'])).then(|| vec![without_comment(line).trim()]),
                );
            }
            for titles in readings.iter().filter(|titles| titles.len() <= WIDEST) {
                if let Some(wanted) = choose(titles)? {
                    record.check_quotes()?;
                    let (end, is_open) = (
                        offset + record.raw.len(),
                        separator == b' ' && titles.len() == wanted.len(),
                    );
                    // One title, or a few words, do not show what stands between the cells.
                    let first = lines(text, end).find(|(_, line)| is_open && is_filled(line));
                    let shown = first.and_then(|it| {
                        SEPARATORS.into_iter().find(|&each| it.1.contains(char::from(each)))
                    });
                    let titles = titles.iter().map(|&it| it.to_owned()).collect();
                    return Ok(Some(Self {
                        end,
                        separator: shown.unwrap_or(separator),
                        titles,
                        wanted,
                    }));
                }
            }
        }
        Ok(None)
    }

    pub fn has_other_columns(&self) -> bool {
        self.titles.len() > self.wanted.len()
    }

    /// Whether the `cells` are as many as the titles, with a number in each that is wanted.
    pub fn is_met_by(&self, cells: &[&str]) -> bool {
        cells.len() == self.titles.len() && self.wanted.iter().all(|&at| is_number(cells[at]))
    }

    /// The wanted `cells` of the row `raw`. If every column is wanted, they may be more or fewer.
    pub fn wanted_of<'a>(
        &self,
        mut cells: Vec<&'a str>,
        raw: &str,
    ) -> std::result::Result<Vec<&'a str>, String> {
        let (width, is_titled) =
            (self.titles.len(), |column: usize| !self.titles[column].is_empty());
        // Typed rows are aligned with as many tabs as they need.
        let mut filled = cells.iter().copied().filter(|cell| !cell.is_empty());
        if self.separator == b'\t'
            && cells.len() != width
            && cells.first().is_some_and(|first| first.is_empty() != is_titled(0))
            && filled.clone().count() == (0..width).filter(|&it| is_titled(it)).count()
        {
            cells = (0..width)
                .map(|it| is_titled(it).then(|| filled.next()).flatten().unwrap_or(""))
                .collect();
        }
        let titled = (0..width).rfind(|&it| is_titled(it)).map_or(0, |last| last + 1);
        // After the last title, three digits are more likely the end of `1,024` than a note.
        let is_group = |cell: &&str| cell.len() == 3 && cell.bytes().all(|it| it.is_ascii_digit());
        if cells.len() < titled
            || cells.iter().skip(width).any(|cell| !cell.is_empty())
            || self.separator == b',' && cells.get(titled).is_some_and(is_group)
        {
            let (row, count) = (quoted(raw.trim()), cells.len());
            let cause = format!(
                "{row} does not have as many fields as the header: that has {titled}, and this row has {count}"
            );
            return if self.has_other_columns() { Err(cause) } else { Ok(cells) };
        }
        let cell =
            |&at: &usize| Some(without_comment(cells[at])).filter(|it| !it.is_empty()).ok_or(at);
        let wanted = self.wanted.iter().map(cell).collect::<std::result::Result<_, _>>();
        wanted.map_err(|at| format!("{} is empty, but needs a number", quoted(&self.titles[at])))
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

fn is_row(line: &str) -> bool {
    words(line).any(is_number) && !words(line).any(is_name)
}

/// Whether no cell starts with a value.
fn has_only_titles(line: &str) -> bool {
    line.split([',', ';', '\t']).all(|cell| words(cell).next().is_none_or(|it| !is_datum(it)))
}

fn is_filled(line: &str) -> bool {
    words(line).any(|word| !word.is_empty())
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
            || MISSING.split(' ').any(|mark| bare.eq_ignore_ascii_case(mark)))
}

fn is_name(word: &str) -> bool {
    !word.is_empty() && !is_datum(word)
}
