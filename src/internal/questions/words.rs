//! Splits a row that a person typed into its cells.

/// The most cells in a row.
pub const WIDEST: usize = 1000;

fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"')
}

/// A comment is `#` and a space, so that a spreadsheet's `#N/A` is not skipped as one.
pub fn without_comment(line: &str) -> &str {
    let is_comment =
        |&(at, _): &(usize, _)| line[at + 1..].chars().next().is_none_or(char::is_whitespace);
    line.match_indices('#').find(is_comment).map_or(line, |(at, _)| line[..at].trim_end())
}

/// Whether the line holds nothing but a comment or separators.
pub fn is_blank(line: &str) -> bool {
    without_comment(line).chars().all(|it| is_padding(it) && it != '"')
}

/// The cells of a typed row, in which none holds a space: `3 5`, `3,5`, `(3; 5)`. One that is left
/// out between two others is empty.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let line = without_comment(line).trim_matches(is_padding);
    let unwrapped = |[open, close]: [char; 2]| line.strip_prefix(open)?.strip_suffix(close);
    let inner = [['(', ')'], ['[', ']']].into_iter().find_map(unwrapped).unwrap_or(line);
    let words = inner.trim_matches(is_padding).split([',', ';']).flat_map(|cell| {
        let words = cell.split_whitespace().map(|word| word.trim_matches('"'));
        let mut words = words.filter(|word| !word.is_empty());
        std::iter::once(words.next().unwrap_or("")).chain(words)
    });
    // One past the limit is enough for every check to fail.
    words.take(WIDEST + 1)
}
