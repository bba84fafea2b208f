//! The encoding that an SGF names.

use encoding_rs::Encoding;

use crate::internal::text::Bytes;

/// The input in UTF-8, if every `CA` names one encoding and the bytes are in it. Otherwise it is
/// left for the tokens, which need no encoding. A file in UTF-8 was saved so after `CA` was written.
pub fn decoded(mut input: Bytes) -> Bytes {
    if str::from_utf8(&input.bytes).is_err()
        && let Some(encoding) = named(&input.bytes)
        && let Some(text) =
            encoding.decode_without_bom_handling_and_without_replacement(&input.bytes)
    {
        input.bytes = text.into_owned().into_bytes();
    }
    input
}

fn named(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut encodings = bytes.split(|&byte| byte == b']').filter_map(|property| {
        let open = property.iter().rposition(|&byte| byte == b'[')?;
        let before = property[..open].trim_ascii_end().strip_suffix(b"CA")?;
        let is_whole_name = !before.last().is_some_and(u8::is_ascii_alphabetic);
        is_whole_name.then(|| Encoding::for_label(&property[open + 1..]))
    });
    let first = encodings.next()??;
    (first.is_ascii_compatible() && encodings.all(|other| other == Some(first))).then_some(first)
}
