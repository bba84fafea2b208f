//! What to say of a property that is not read, so that no stone is dropped in silence.

use super::point;
use super::tokens::text;
use crate::gobang::records::transcript::Spot;

/// The properties of SGF, old and new, that hold marks or text and never a stone.
const HARMLESS: &str = "AN AP AR BR BT C CA CP CR DD DT EV FG GC GN L LB LN M MA N ON OT PB PC PW \
                        RE RG RO SC SE SL SO SQ TB TR TW US VW WR WT";

pub fn note(name: &str, value: &[u8]) -> Option<String> {
    if let [.., b';', b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z'] = value {
        return Some(format!(
            "a value of {name} ends in a move, which is not read: check its `]`, and that `CA` \
             names the file's encoding"
        ));
    }
    (!HARMLESS.split(' ').any(|known| known == name) && holds_points(&text(value)))
        .then(|| format!("the unknown property {name} holds points, which are not read as stones"))
}

/// Points, perhaps with colours and numbers between them.
fn holds_points(value: &str) -> bool {
    let is_points = |word: &str| {
        // A run of pairs must be long and stay on a usual board, or most words would be one.
        let is_run = word.len() >= 6 && word.bytes().all(|it| (b'a'..=b'o').contains(&it));
        point(word).is_some()
            || is_run && word.len().is_multiple_of(2)
            || word.len() <= 3 && Spot::named(word).is_some()
    };
    let is_other = |word: &str| word.len() <= 1 || word.bytes().all(|it| it.is_ascii_digit());
    let words = || value.split([',', ';', ':', ' ', '\t', '\r', '\n', '|', '/', '-']);
    words().any(is_points) && words().all(|word| is_points(word) || is_other(word))
}
