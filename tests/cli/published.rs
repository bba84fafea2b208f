//! Real problems and published figures.

use serde_json::{Value, json};

use crate::full_size::ask;
use crate::run::{Run, pregame};
use crate::support::{json_lines, read_data, tsv_rows};

fn value(task: &Value, positions: &[Value], more: &[&str]) -> Run {
    let more = more.iter().map(|flag| flag.to_string());
    ask("value", task, "set", positions.iter().map(Value::to_string).chain(more))
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn every_task_gives_its_checks_answers() {
    let tasks = json_lines(&read_data("tasks.jsonl"));
    assert_eq!(tasks.len(), 22);
    for task in &tasks {
        for check in task["checks"].as_array().unwrap() {
            let mut positions = check["positions"].as_array().unwrap().clone();
            let answer = value(task, &positions, &[]).json();
            assert_eq!(answer["first_player_wins"], check["first_player_wins"], "{check}");
            assert_eq!(answer["winning_moves"] != json!([]), check["first_player_wins"]);
            if let Some(best) = answer["winning_moves"].get(0) {
                positions.remove(best["index"].as_u64().unwrap() as usize);
                positions.extend(best["to"].as_array().unwrap().iter().cloned());
                assert!(positions.is_empty() || value(task, &positions, &[]).json()["value"] == 0);
            }
        }
    }
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn far_values_are_right_or_refused() {
    let proved = [
        "one-two-k",
        "paper-strip",
        "laskers-nim",
        "chess-piece-with-jump",
        "low-prime-chessboard",
    ];
    let tasks = json_lines(&read_data("tasks.jsonl"));
    for far in json_lines(&read_data("tasks_far.jsonl")) {
        let task = tasks.iter().find(|task| task["name"] == far["name"]).unwrap();
        for known in far["values"].as_array().unwrap() {
            let run = value(task, std::slice::from_ref(&known["position"]), &["--max-work", "1e8"]);
            if run.status == 3 && !proved.iter().any(|name| far["name"] == *name) {
                run.refused(3, &["limit"]);
            } else {
                assert_eq!(run.json()["value"], known["value"], "{}", far["name"]);
            }
        }
    }
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn octal_periods_under_a_million_heaps_are_proved_by_default() {
    let mut count = 0;
    for row in tsv_rows(&read_data("impartial/octal_periods.tsv")) {
        let [preperiod, period] = [row[1], row[2]].map(|it| it.parse::<u64>().unwrap());
        if 2 * (preperiod + period) < 1_000_000 {
            let expected =
                json!({"status": "proved", "preperiod": preperiod, "period": period, "saltus": 0});
            assert_eq!(pregame(&["period", row[0], "--json"]).json(), expected, "{}", row[0]);
            count += 1;
        }
    }
    assert_eq!(count, 100);
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn oeis_sequences_are_reproduced() {
    let queen_and_knight = "(x,y) -> (x+k*a, y+k*b) for (a,b) in {(-1,0), (0,-1), (-1,-1), (1,-1)} for k in 1..=x+y\n\
                            (x,y) -> (x+a, y+b) for (a,b) in {(-1,-2), (-2,-1), (1,-2), (-2,1)}";
    for row in tsv_rows(&read_data("impartial/oeis_terms.tsv")) {
        let (game, size) = match row[0] {
            "A002186" => ("kayles", "200"),
            "A002187" => ("dawsons-chess", "200"),
            "A046695" => ("officers", "200"),
            "A215721" => ("dawsons-kayles", "400"),
            "A002188" | "A036685" => ("grundy", "2000"),
            "A014586" | "A030193" => ("subtract-a-square", "400"),
            "A014588" => ("n -> n-f for f in {1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144}", "200"),
            "A014589" => ("n -> n-p for p in primes(n)", "200"),
            "A004481" | "A047708" => ("wythoff", "100x100"),
            "A308201" => (queen_and_knight, "20x20"),
            other => panic!("no rules for {other}"),
        };
        let values = pregame(&["table", game, "--size", size, "--json"]).json()["values"].take();
        let indexes = 0..values.as_array().unwrap().len();
        let ours: Vec<Value> = match row[2] {
            order if order.starts_with("heap sizes") => {
                indexes.filter(|&n| values[n] == 0).map(Value::from).collect()
            }
            order if order.starts_with("G(n,n)") => indexes.map(|n| values[n][n].clone()).collect(),
            order if order.starts_with("G(x,y)") => {
                let cells = indexes.flat_map(|sum| (0..=sum).map(move |y| (sum - y, y)));
                cells.map(|(x, y)| values[x][y].clone()).collect()
            }
            _ => indexes.map(|n| values[n].clone()).collect(),
        };
        let published: Vec<Value> = serde_json::from_str(&format!("[{}]", row[3])).unwrap();
        assert_eq!(ours[..published.len()], published, "{}", row[0]);
    }
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn random_leapers_are_proved_and_match_the_recursion() {
    use pregame_generator::{Game, Solver};
    let mut unproved = Vec::new();
    for row in tsv_rows(&read_data("leapers.tsv")).into_iter().step_by(4 / crate::support::effort())
    {
        let game: Game = format!("(x,y) -> (x+a, y+b) for (a,b) in {}", row[0]).parse().unwrap();
        let solver = Solver::new(&game);
        let Ok(fold) = solver.proved_table() else {
            unproved.push(row[0].to_owned());
            continue;
        };
        for table in
            [solver.table_by_recursion([200; 2]).unwrap(), solver.table([3000; 2]).unwrap()]
        {
            let side = table.size().unwrap()[0];
            let mut cells =
                (0..side * side).step_by(side as usize / 200).map(|at| [at / side, at % side]);
            assert!(cells.all(|cell| fold.get(cell) == table.get(cell)), "{}", row[0]);
        }
    }
    println!("not proved: {unproved:?}");
    assert!(unproved.len() <= 3, "{unproved:?}");
}
