//! Snapshots of what programs and people rely on: the help, and each form of answer.

use crate::run::{pregame, pregame_with};

#[test]
fn help() {
    let commands = "|games|table|value|period|emit|plot|knights|completions|gobang|gobang verdict|\
                    gobang forbidden|gobang vcf|gobang threats|gobang vct|gobang review|gobang show";
    let mut all = String::new();
    for command in commands.split('|') {
        let text = pregame(&Vec::from_iter(command.split_whitespace().chain(["--help"]))).answer();
        assert!(text.contains("Example"), "{command}");
        all += &format!("==== pregame {command}\n{text}\n");
    }
    insta::assert_snapshot!(String::from_iter(
        all.lines().map(|line| line.trim_end().to_owned() + "\n")
    ));
}

const QUESTIONS: [(&[&str], &str); 27] = [
    (&["games"], ""),
    (&["table", "kayles", "--size", "25"], ""),
    (&["table", "where x > 0; (x,y) -> (x,y-1)", "--size", "2x3"], ""),
    (&["table", "(x,y,z) -> (x-1,y,z-1)", "--size", "2x1x2"], ""),
    (&["table", "hyper-knights", "--size", "500x500", "--summary"], ""),
    (&["value", "wythoff", "3,5", "2,2"], ""),
    (&["value", "kayles", "1e18", "1e18"], ""),
    (&["period", "kayles"], ""),
    (&["period", "laskers-nim"], ""),
    (&["period", "kayles", "--size", "160"], ""),
    (&["period", "grundy", "--size", "1000"], ""),
    (&["period", "hyper-knights"], ""),
    (&["emit", "n -> n-1", "--lang", "python"], ""),
    (&["knights"], "2 1 1 0 2 2 5 3 5"),
    (&["gobang", "verdict"], "[[0,0,1]] [[1,0,0],[2,0,0],[3,0,0]]"),
    (&["gobang", "forbidden"], "g8 a1 i8 a3 h7 a5 h9 a7"),
    (&["gobang", "vcf", "--rule", "renju", "--board", "7"], "b2 a7 c2 c7 d2 e7"),
    (&["gobang", "vcf", "--rule", "standard"], "h8"),
    (&["gobang", "show", "--board", "5", "--rule", "renju"], "c3 d4"),
    (&["gobang", "show", "--board", "5"], "c3"),
    (&["gobang", "threats", "--rule", "renju", "--board", "7"], "b2 a7 c2 c7 d2"),
    (&["gobang", "vct", "--rule", "freestyle", "--board", "7"], "b2 a7 c2 c7 d2 e7"),
    (&["gobang", "review", "--rule", "standard", "--board", "7"], "b2 a7 c2 c7 d2 e7 g1"),
    (&["value", "wythoff", "--outcomes", "--each", "3,5", "2,2"], ""),
    (&["value", "kayles", "--misere", "--best", "2", "1"], ""),
    (&["table", "n -> n-2", "--from", "5"], ""),
    (&["period", "wythoff", "--outcomes"], ""),
];

fn transcript<'a>(
    questions: impl Iterator<Item = &'a (&'a [&'a str], &'a str)>,
    flag: &[&str],
) -> String {
    let answer = |(args, input): &(&[&str], &str)| {
        format!("$ {}\n{}", args.join(" "), pregame_with(&[args, flag].concat(), input).answer())
    };
    String::from_iter(questions.map(answer)).replace(env!("CARGO_PKG_VERSION"), "VERSION")
}

#[test]
fn answers() {
    insta::assert_snapshot!("json", transcript(QUESTIONS.iter(), &["--json"]));
    insta::assert_snapshot!("text", transcript(QUESTIONS.iter(), &[]));
    insta::assert_snapshot!("csv", transcript(QUESTIONS[2..5].iter(), &["--csv"]));
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(pregame(&["completions", shell]).answer().contains("trust-observed"), "{shell}");
    }
}
