//! A board as rows of `x y colour`, as typed or as a spreadsheet saves them.

use super::Stones;
use crate::failure::{Failure, Result};
use crate::input::{Text, quoted};

/// What a header may call x, y and the colour.
const NAMES: [&[&str]; 3] = [&["x"], &["y"], &["colour", "color", "c", "player", "side", "stone"]];

/// Excel starts a file with `sep=;` to name its separator. Its `#N/A` is a cell, and no comment.
pub fn is_comment(line: &str) -> bool {
    line.split_whitespace().next() == Some("#") || line.starts_with("sep=")
}

pub fn board(input: &Text) -> Result<Stones> {
    let (mut board, mut layout, mut end) = (Stones::default(), None, 0);
    for line in input.text.split_inclusive('\n') {
        let offset = end;
        end += line.len();
        if line.chars().all(is_separator) || is_comment(line) {
            continue;
        }
        let error = |cause: &str| {
            input.error(input.line_of(offset), format!("{} {cause}", quoted(line.trim())))
        };
        if layout.is_none() {
            layout = Layout::wide(line);
            if layout.is_none() && !line.split(is_separator).any(is_numeric) {
                let unclear = || {
                    error(
                        "is not a row of `x y colour`, nor a clear header that names those columns",
                    )
                };
                layout = Some(Layout::plain(line).ok_or_else(unclear)?);
            }
            if layout.is_some() {
                continue;
            }
        }
        let layout = layout.get_or_insert(Layout::Plain([0, 1, 2]));
        board.push(input, offset, layout.fields(line).map_err(error)?)?;
    }
    if board.stones.is_empty() {
        let cause = format!("{} has no stones: write [] for an empty board", input.name);
        return Err(Failure::Input(cause));
    }
    Ok(board)
}

/// Which columns hold x, y and the colour.
enum Layout {
    /// Three fields, with any separators between them.
    Plain([usize; 3]),
    /// A table that has other columns too.
    Wide { columns: [usize; 3], separator: char, width: usize },
}

impl Layout {
    fn wide(header: &str) -> Option<Self> {
        [',', ';', '\t'].into_iter().find_map(|separator| {
            let [x, y, colour] = NAMES.map(|names| column(cells(header, separator), names));
            let (columns, width) = ([x?, y?, colour?], cells(header, separator).count());
            (width > 3).then_some(Self::Wide { columns, separator, width })
        })
    }

    /// A column that the header does not name keeps its usual place.
    fn plain(header: &str) -> Option<Self> {
        let fields = three_fields(header)?;
        let [x, y, colour] = [0, 1, 2].map(|usual| column(fields, NAMES[usual]).unwrap_or(usual));
        (x != y && y != colour && x != colour).then_some(Self::Plain([x, y, colour]))
    }

    fn fields<'a>(&self, line: &'a str) -> std::result::Result<[&'a str; 3], &'static str> {
        match *self {
            Self::Plain(columns) => {
                let fields =
                    three_fields(line).ok_or("is not a row of three fields: x, y, colour")?;
                Ok(columns.map(|column| fields[column]))
            }
            Self::Wide { columns, separator, width } if cells(line, separator).count() == width => {
                Ok(columns.map(|column| cells(line, separator).nth(column).unwrap_or_default()))
            }
            Self::Wide { .. } => Err("does not have as many fields as the header"),
        }
    }
}

fn column<'a>(header: impl IntoIterator<Item = &'a str>, names: &[&str]) -> Option<usize> {
    header.into_iter().position(|field| names.iter().any(|name| name.eq_ignore_ascii_case(field)))
}

fn is_numeric(field: &str) -> bool {
    unquoted(field).trim_start_matches(['-', '+']).starts_with(char::is_numeric)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == ',' || character == ';'
}

/// `None` unless there are exactly three, with none left empty between them.
fn three_fields(line: &str) -> Option<[&str; 3]> {
    let mut fields = line.trim_matches(is_separator).split([',', ';']).flat_map(|cell| {
        let mut words = cell.split_whitespace();
        std::iter::once(words.next()).chain(words.map(Some))
    });
    let three = [fields.next()??, fields.next()??, fields.next()??];
    fields.next().is_none().then(|| three.map(unquoted))
}

/// Splits at each `separator` that is outside quotes.
fn cells(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let ends_cell = move |each| {
        is_quoted ^= each == '"';
        each == separator && !is_quoted
    };
    line.split(ends_cell).map(|cell| unquoted(cell.trim()))
}

fn unquoted(field: &str) -> &str {
    field.strip_prefix('"').and_then(|field| field.strip_suffix('"')).unwrap_or(field)
}
