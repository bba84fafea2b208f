//! Published outcomes under misère play, and a published count.

use serde_json::json;

use crate::run::pregame;
use crate::support::{json_lines, read_data};

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn misere_games_give_the_published_outcomes() {
    let mut rows = json_lines(&read_data("impartial/published.jsonl"));
    rows.retain(|row| row["game"].as_str().is_some_and(|it| it.starts_with("misere")));
    assert_eq!(rows.len(), 3);
    for row in rows {
        let (game, outcomes) = (row["game"].as_str().unwrap(), &row["claim"]["outcomes"]);
        let table = pregame(&["table", game, "--size", "41", "--json"]).json();
        assert_eq!(&table["values"], outcomes, "{game}");
        let answer = pregame(&["value", game, "40", "--json"]).json();
        assert_eq!(answer["first_player_wins"], outcomes[40] == 1, "{game}");
        assert_eq!(answer["winning_moves"] == json!([]), outcomes[40] == 0, "{game}");
    }
}
