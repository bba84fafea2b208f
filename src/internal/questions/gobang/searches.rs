//! Forced wins, and the defences to them.

use serde_json::{Value, json};

use super::names;
use crate::gobang::{Board, Colour, Point, Review, Threat, Vcf, VcfError, Vct};

/// Which wins count, and how far to look for one.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// For wins by threats, the depth and the threat depth. Without them only fours count.
    pub depths: Option<[usize; 2]>,
    pub max_positions: u64,
}

impl Search {
    /// With no `max_positions` it has the usual limit for its kind of win.
    pub fn new(depths: Option<[usize; 2]>, max_positions: Option<u64>) -> Self {
        let usual = depths.map_or(Vcf::DEFAULT_MAX_POSITIONS, |_| Vct::DEFAULT_MAX_POSITIONS);
        Self { depths, max_positions: max_positions.unwrap_or(usual) }
    }

    /// What a win is made of.
    pub fn means(&self) -> &'static str {
        self.depths.map_or("fours", |_| "threats")
    }

    pub fn win(
        &self,
        board: &Board,
        attacker: Colour,
        shortest: bool,
    ) -> Result<Option<Vec<Point>>, VcfError> {
        match self.by_threats() {
            Some(search) => search.shortest(shortest).solve(board, attacker),
            None => self.by_fours().shortest(shortest).solve(board, attacker),
        }
    }

    pub fn win_as_json(&self, line: Option<&[Point]>) -> Value {
        match (self.depths, line) {
            (None, Some(line)) => json!({"vcf": true, "line": names(line)}),
            (None, None) => json!({"vcf": false}),
            (Some(_), Some(line)) => json!({"vct": true, "line": names(line)}),
            (Some([depth, threat_depth]), None) => {
                json!({"vct": false, "depth": depth, "threat_depth": threat_depth})
            }
        }
    }

    pub fn threat(&self, board: &Board, defender: Colour) -> Result<Option<Threat>, VcfError> {
        match self.by_threats() {
            Some(search) => search.threat(board, defender),
            // The shortest threat is the clearest, but any will do where it is out of reach.
            None => (self.by_fours().shortest(true).threat(board, defender))
                .or_else(|_| self.by_fours().threat(board, defender)),
        }
    }

    pub(super) fn review_from(&self, start: Board) -> Review {
        match self.by_threats() {
            Some(search) => Review::new(start).by_threats(search),
            None => Review::new(start).max_positions(self.max_positions),
        }
    }

    fn by_fours(&self) -> Vcf {
        Vcf::new().max_positions(self.max_positions)
    }

    fn by_threats(&self) -> Option<Vct> {
        let [depth, threat_depth] = self.depths?;
        Some(Vct::new().depth(depth).threat_depth(threat_depth).max_positions(self.max_positions))
    }
}

pub fn threat_as_json(threat: Option<&Threat>) -> Value {
    threat.map_or(json!({"threat": null}), |Threat { line, defences, fours, .. }| {
        json!({"threat": names(line), "defences": names(defences), "fours": names(fours)})
    })
}
