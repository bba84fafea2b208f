//! Sets from `--set`.

use std::fs;

use serde_json::json;

use crate::run::{Run, pregame, pregame_with};

const GRAPH: &str = "n -> b for (a, b) in E if a == n";

fn graph(edges: &str) -> Run {
    pregame_with(&["table", GRAPH, "--set", "E=@-", "--size", "4", "--json"], edges)
}

#[test]
fn a_set_is_a_range_or_a_file() {
    let table = |set: &str, file: &str| {
        pregame_with(&["table", "n -> n-k for k in S", "--size", "9", "--set", set], file).answer()
    };
    for (set, file) in [("S=1..=3", ""), ("S=1..4", ""), ("S = @-", "3\n1\n2\n1\n")] {
        assert_eq!(table(set, file), table("S={1,2,3}", ""), "{set}");
    }
}

#[test]
fn an_edge_list_is_read_as_programs_save_it() {
    for edges in [
        "0 1\n0 2\n1 2\n",
        "\u{feff}from node;to node\r\n0;1\r\n0;2\r\n1;2\r\n",
        ",source,target\n0,0,1.0\n1,0,2.0\n2,1,2.0",
        "# Directed graph\n# FromNodeId\tToNodeId\n0\t1\n0\t2\n1\t2",
        "My graph\n\nfrom to\n(0, 1)\n(0, 2)\n(1, 2)\n(3, -1)",
    ] {
        assert_eq!(graph(edges).json()["values"], json!([2, 1, 0, 0]), "{edges}");
    }
}

#[test]
fn a_doubtful_set_is_refused() {
    graph("3\n0 1\n0 2").refused(2, &["line 2", "the first has 1"]);
    graph("0,1\n0,NaN").refused(2, &["line 2", "`NaN`"]);
    graph("a,b\nb,c").refused(2, &["no member"]);
    graph("0 1 5").refused(2, &["tuples of 2, but is a set of tuples of 3"]);
    graph("1 2 3 4 5 6 7 8 9").refused(2, &["--set `E=@-`", "1 to 8"]);
    pregame(&["value", GRAPH, "--set", "E=@no/file", "0"]).refused(1, &["no/file"]);
}

#[test]
fn a_set_is_not_replaced_by_its_own_table() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "0 1").unwrap();
    let path = file.path().to_str().unwrap();
    let set = format!("E=@{path}");
    pregame(&["emit", GRAPH, "--set", &set, "--size", "2", "--lang", "cpp", "-o", path])
        .refused(2, &["would replace E"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), "0 1");
}

#[test]
fn a_header_that_may_mislead_gets_a_note() {
    let rules = "n -> to for (from, to) in E if from == n";
    let graph = |edges: &str| {
        pregame_with(&["table", rules, "--set", "E=@-", "--size", "2", "--json"], edges)
    };
    let expected = graph("from,to\n0,1").answer();
    for (edges, words) in [
        (
            "To,From\n0,1",
            "taken in order, not by their titles, so `To, From` is read as `from, to`",
        ),
        ("# to from\n0 1", "taken in order"),
        ("node 1,node 2\n0,1", "`node 1,node 2` is taken for a header"),
    ] {
        let run = graph(edges);
        assert!(run.stdout == expected && run.stderr.contains(words), "{edges}: {run:?}");
    }
}
