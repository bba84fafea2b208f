//! Tables of numbers, as people type them and as programs save them.

use crate::run::{Run, pregame, pregame_with};

fn value(game: &str, file: impl AsRef<[u8]>) -> Run {
    pregame_with(&["value", game, "--file"], file)
}

#[test]
fn heaps_are_read_from_their_column() {
    let expected = pregame(&["value", "nim", "7", "12"]).answer();
    for file in [
        "name,n,note\nGame 1,7,\nGame 2,12,",
        "name\tn\tnote\nGame 1\t7\t\nGame 2\t12\tlong note",
        "name\t\tn\na\t7\nb\t\t\t12",
        "name;note;N\n\"Smith; J.\";1,5;7\n;;12\n;;\n",
        "name,n\n\"one, \"\"two\"\"\n\n# three\",\"7\"\n# 5\" nails,\"9\nGame # 2,12 # last",
        "name, n, note\n\"a, b\", 7, \"c, d\"\ne, \"12\", f # g, h",
        "\"name\" \"n\"\n\"Game 1\"  7\n\"Game 2\" 12",
        ",n\n0,7.0\n1,12.00",
        "7.000000000000000000e+00\n1.2E+01",
        "Game #,n,\n1,7,an untitled note\n2,12",
        "#,n # the heap\n1,7\n2,12",
        "sep=,\nn\n7\n12",
        "sep=|\nname|n\na, b|7\nc|12",
        "Results of round 3\n=====\nExported,2024-01-31\n\nname,n\na,7\nb,12",
        "Values of n\nn\n7\n12",
        "n,note\n7,n\n12,n",
        "N,n\n1,7\n2,12",
        "# heaps\u{2028}7\u{85}# more\u{2029}1_2e+00",
    ] {
        assert_eq!(value("nim", file).answer(), expected, "{file}");
    }
    assert_eq!(value("nim", b"name,n\nCaf\xe9,7\n\x83\x5d,12").answer(), expected);
    assert_eq!(value("na -> m for m in 0..na", "na\n7\n12").answer(), expected);
}

#[test]
fn coordinates_are_read_by_their_names() {
    let expected = pregame(&["value", "wythoff", "3,5"]).answer();
    for file in [",x,y\n0,3,5", "y,,x\n5,,3", "My sum\ny x\n5,3", "id,y,x\n1 5 3", "\"3\",\"5.0\""]
    {
        assert_eq!(value("wythoff", file).answer(), expected, "{file}");
    }
}

#[test]
fn what_may_be_misread_gets_a_note() {
    let expected = pregame(&["value", "nim", "5"]).answer();
    for (file, words) in [
        ("size\n5", "line 1: `size` is taken for a header, though it does not name n"),
        ("My heaps\nheap size\n5", "line 2: `heap size` is taken for a header"),
        (",size\n0,5", "line 1: `,size` is taken for a header"),
        ("name,n\nTotal,5", "line 2: the row `Total` counts like any other"),
    ] {
        let run = value("nim", file);
        assert!(run.stdout == expected && run.stderr.contains(words), "{file}: {run:?}");
    }
}

#[test]
fn a_missing_value_is_no_header() {
    for mark in ["NaN", "nan", "NA", "N/A", "#N/A", "<NA>", "NULL", "None", "inf", "-", "?", "\\N"]
    {
        value("nim", format!("{mark}\n5")).refused(2, &["line 1", mark]);
        value("nim", format!("size\n{mark}\n5")).refused(2, &["line 2", mark]);
        value("wythoff", format!("{mark},{mark}\n3,5")).refused(2, &["line 1", mark]);
        let stones = format!("{mark},{mark},{mark}\n1,2,0");
        pregame_with(&["gobang", "verdict"], stones).refused(2, &["line 1", mark]);
    }
}

#[test]
fn a_doubtful_table_is_refused() {
    for (file, words) in [
        ("name,n,note\nGame 1,,7", &["line 2", "empty"]),
        ("name,n,note\nGame 1,7", &["line 2", "this row has 2"]),
        ("name\tn\tnote\nGame 1\t7", &["line 2", "this row has 2"]),
        ("name,n\na,1,024", &["line 2", "this row has 3"]),
        ("name,n\na,\"1,024\"", &["line 2", "`1,024` is not a whole number"]),
        ("n,note\n7,\"open\n9,b", &["line 2", "never closed"]),
        ("note,n\n\"a\nb\",7\nc,x", &["line 4", "`x` is not"]),
        ("n,\"open\n7,a\n9,\"b\"\n3,c", &["line 1", "never closed"]),
        ("n,\n1,024", &["line 2", "this row has 2"]),
        ("\tn\tnote\n0\t7", &["line 2", "this row has 2"]),
        ("n,n\n1,2", &["line 1", "both `n` and `n`"]),
        ("name,size\na,7", &["line 1", "names n"]),
        ("size\nseven\n5", &["line 2", "`seven` is not"]),
        ("12.000", &["line 1", "not a whole number"]),
        ("12.5", &["line 1", "not a whole number"]),
        ("1.00E+06", &["line 1", "not a whole number"]),
    ] {
        value("nim", file).refused(2, words);
    }
    value("nim", "1,".repeat(1 << 20)).refused(3, &["line 1", "1 MiB"]);
}

#[test]
fn zero_is_zero_at_any_power_of_ten() {
    let expected = pregame(&["value", "nim", "0"]).answer();
    for zero in ["0e30", "0e99999999999", "-0", "0.0"] {
        assert_eq!(pregame(&["value", "nim", "--", zero]).answer(), expected);
    }
}

#[test]
fn a_comment_in_rules_ends_at_any_line_end() {
    let table = |rules: &str| pregame(&["table", rules, "--size", "9"]).answer();
    for end in ["\r", "\u{b}", "\u{c}", "\u{85}", "\u{2028}", "\u{2029}"] {
        assert_eq!(table(&format!("n -> n-1 # one{end}n -> n-2")), table("n -> n-1; n -> n-2"));
    }
}

#[test]
fn a_ditto_mark_swallows_no_row() {
    let file = "n,note\n1,big\n2,\"\n4,\"\n8,\"\n";
    assert_eq!(pregame_with(&["value", "nim", "--json", "--file"], file).json()["value"], 15);
    let wrapped = "n,note\n1,\"\nbig\"\n2,small\n";
    assert_eq!(pregame_with(&["value", "nim", "--json", "--file"], wrapped).json()["value"], 3);
}

#[test]
fn nothing_looks_inside_a_quoted_cell() {
    let heaps = |file: &str| pregame_with(&["value", "nim", "--each", "--file"], file);
    assert_eq!(heaps("label,n\n\"# 1\",3\nx,3").answer().lines().count(), 2);
    assert_eq!(heaps("n,note\n3,\"\n4,5\"\n").answer(), heaps("3").answer());
    for file in ["x,y\n\"1,200\",", "x;y\n1,5;", "x;y\n1,5;;", "x\ty\n1 5\t"] {
        value("wythoff", file).refused(2, &["line 2", "`y` is empty"]);
    }
    assert_eq!(heaps("n\n3 # a \"big\n4 # one\" here\n8").answer(), heaps("3\n4\n8").answer());
    value("wythoff", "x,y\n\"1,200\"").refused(2, &["line 2"]);
}

#[test]
fn a_typed_row_need_not_keep_to_the_header() {
    let expected = pregame(&["value", "wythoff", "3,5"]).answer();
    for header in ["x,y", "x;y", "x\ty", "x y", "# x,y", "\"x\",\"y\""] {
        for row in
            ["3 5", "3;5", "(3, 5)", "[3,5] # a \"note", "3 5 # the \"a\"", "3,5,", " 3\t\t5"]
        {
            assert_eq!(
                value("wythoff", format!("{header}\n{row}\n,\n")).answer(),
                expected,
                "{header} {row}"
            );
        }
    }
    for file in [
        "# y,x\n5.0e+00 3.0e+00",
        "# data\n# Y X\n\"5\",\"3\"",
        "# y before x\n3 5",
        "x,y\n\"3\";\"5\"",
        "x,y,note\n3 5 \"a\"",
        "# y,x\nx,y\n3,5",
    ] {
        assert_eq!(value("wythoff", file).answer(), expected, "{file}");
    }
}

#[test]
fn a_row_that_may_have_counted_is_skipped_with_a_note() {
    let expected = pregame(&["value", "nim", "3", "5"]).answer();
    for (file, words) in [
        (
            "n\n3\n\"\"\n5",
            "line 3: the row is skipped: it is empty, but may stand for a missing value",
        ),
        ("3\n\"\"\n5", "line 2: the row is skipped"),
        ("label,n\na,3\n# b,4\nc,5", "line 3: the row is skipped as a comment"),
        ("heap 1\n3\n5", "line 1: `heap 1` is taken for a header"),
    ] {
        let run = value("nim", file);
        assert!(run.stdout == expected && run.stderr.contains(words), "{file}: {run:?}");
    }
    value("nim", "heap 1\nheap 2\n5").refused(2, &["line 1"]);
}

#[test]
fn what_a_csv_writer_saves_is_read_back() {
    let pieces = [
        "a", "x", "7", " ", ",", ";", "\t", "\"", "\n", "\r\n", "# ", "(", ")", "sep=;", "4,5",
        "\u{e9}",
    ];
    let mut random = fastrand::Rng::with_seed(1315);
    for _ in 0..300 {
        let mut titles = vec!["x", "y", "note", "label", "my, \"own\""];
        titles.truncate(random.usize(2..=5));
        random.shuffle(&mut titles);
        let style = random.choice([
            csv::QuoteStyle::Necessary,
            csv::QuoteStyle::NonNumeric,
            csv::QuoteStyle::Always,
        ]);
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(random.choice(*b",;\t").unwrap()).quote_style(style.unwrap());
        // It then quotes a cell that would read as a comment.
        builder.comment(Some(b'#')).terminator(if random.bool() {
            csv::Terminator::CRLF
        } else {
            csv::Terminator::Any(b'\n')
        });
        let (mut writer, mut positions) = (builder.from_writer(Vec::new()), Vec::new());
        writer.write_record(&titles).unwrap();
        for _ in 0..random.usize(1..6) {
            let [x, y] = [(); 2].map(|()| random.u8(..20).to_string());
            let cell = |title: &&str| match *title {
                "x" => x.clone(),
                "y" => y.clone(),
                _ => (0..random.usize(..5)).map(|_| random.choice(pieces).unwrap()).collect(),
            };
            writer.write_record(titles.iter().map(cell)).unwrap();
            positions.push(format!("({x}, {y})"));
        }
        let file = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        let run = pregame_with(&["value", "wythoff", "--each", "--file"], &file);
        assert_eq!(
            Vec::from_iter(run.stdout.lines().filter_map(|it| it.split(':').next())),
            positions,
            "{file:?}: {}",
            run.stderr
        );
    }
}
