use crate::run::{pregame, pregame_with};

const SAMPLE: &str = "2\n1\n1 0\n2\n2 5\n3 5\n";
const ANSWER: &str = "Case 1: Bob\nCase 2: Alice\n";

#[test]
fn answers_the_judges_sample() {
    assert_eq!(pregame_with(&["knights"], SAMPLE).answer(), ANSWER);
    assert_eq!(pregame_with(&["knights", "-"], SAMPLE).answer(), ANSWER);
}

#[test]
fn reads_text_as_people_save_it() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")).encode_utf16().flat_map(unit).collect()
    };
    let forms = [
        SAMPLE.replace('\n', "\r\n").into_bytes(),
        SAMPLE.replace('\n', "\r").into_bytes(),
        SAMPLE.replace('\n', " \n\n\t").into_bytes(),
        SAMPLE.replace(' ', ",").replace('\n', ";").into_bytes(),
        SAMPLE.replace(' ', "\u{a0}").into_bytes(),
        format!("\u{feff}{}", SAMPLE.trim_end()).into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for form in forms {
        assert_eq!(pregame_with(&["knights"], &form).answer(), ANSWER, "{form:?}");
    }
}

#[test]
fn bad_input_names_the_line_and_cause_and_prints_no_answers() {
    let cases: [(&[u8], &[&str]); 10] = [
        (b"", &["standard input is empty"]),
        (b" \n\n", &["empty"]),
        (b"2\n1\n1 0\n1\n-3 5\n", &["line 5", "`-3` is negative", "case 2"]),
        ("1\n1\n\u{2212}3 5".as_bytes(), &["line 3", "negative"]),
        (b"2\n1\n1 0\n2\n2 5\n3\n", &["line 6", "ends before y of knight 2"]),
        (b"1\n1\n1 0\n7\n", &["line 4", "`7` is left over"]),
        (b"1\n1\n1.5 0       \n", &["line 3", "`1.5` is not a whole number"]),
        (b"1 1 18446744073709551616 0", &["does not fit 64 bits"]),
        (b"1 1 \xe9 0", &["not UTF-8"]),
        (b"1\x00 \x001\x00", &["UTF-16 without"]),
    ];
    for (input, words) in cases {
        pregame_with(&["knights"], input).refused(2, words);
    }
    pregame_with(&["knights"], "18446744073709551615 18446744073709551615").refused(2, &["ends"]);
}

#[test]
fn a_missing_file_is_an_io_failure() {
    pregame(&["knights", "no/such/file"]).refused(1, &["no/such/file"]);
}

#[test]
fn numbers_of_every_length_are_read_exactly() {
    let mut rng = fastrand::Rng::with_seed(1315);
    let mut number = || rng.u64(..) >> rng.u32(..64);
    let knights =
        Vec::from_iter((0..5000).map(|_| (number(), number())).chain([(u64::MAX, 9_999_999)]));
    let cases = String::from_iter(knights.iter().map(|(x, y)| format!("\n1\n{x} {y}")));
    let printed =
        pregame_with(&["knights", "--json"], format!("{}{cases}", knights.len())).answer();
    let values =
        crate::support::json_lines(&printed).into_iter().map(|answer| answer["value"].clone());
    assert!(values.eq(knights.iter().map(|&(x, y)| pregame::knights::value(x, y))));
}
