//! Whether a question is about wins by fours or by threats, and how deep those go.

use pregame::gobang::{Vcf, Vct};

use super::answers::Settings;
use super::position::Flags;
use crate::failure::{Failure, Result};
use crate::number;

#[derive(Debug, clap::Args)]
pub struct Depths {
    /// The attacker's moves, with forced blocks and the last four, but not the five [default: 16]
    #[arg(long, value_name = "N", value_parser = depth)]
    depth: Option<usize>,

    /// A threat is a four, or a move after which a pass would lose to at most this many fours [default: 3]
    #[arg(long, value_name = "M", value_parser = depth)]
    threat_depth: Option<usize>,
}

/// The arguments of `threats` and `review`.
#[derive(Debug, clap::Args)]
pub struct Means {
    #[command(flatten)]
    flags: Flags,

    /// Look for wins by continuous fours, or by continuous threats, which finds more and takes longer
    #[arg(long, default_value = "fours")]
    by: By,

    #[command(flatten)]
    depths: Depths,

    /// Give up on a board or a move after searching this many positions [default: 1e7 by fours, 1e8 by threats]
    #[arg(long, value_name = "N", value_parser = number::limit)]
    max_positions: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum By {
    Fours,
    Threats,
}

impl Depths {
    pub fn get(&self) -> [usize; 2] {
        [
            self.depth.unwrap_or(Vct::DEFAULT_DEPTH),
            self.threat_depth.unwrap_or(Vct::DEFAULT_THREAT_DEPTH),
        ]
    }

    pub fn search(&self, max_positions: u64) -> Vct {
        let [depth, threat_depth] = self.get();
        Vct::new().depth(depth).threat_depth(threat_depth).max_positions(max_positions)
    }

    pub fn in_words(&self) -> String {
        let [depth, threat_depth] = self.get();
        format!("within --depth {depth} and --threat-depth {threat_depth}")
    }
}

impl Means {
    pub fn batch(&self) -> Settings<'_> {
        let usual = if self.by == By::Fours {
            Vcf::DEFAULT_MAX_POSITIONS
        } else {
            Vct::DEFAULT_MAX_POSITIONS
        };
        Settings {
            flags: &self.flags,
            max_positions: self.max_positions.unwrap_or(usual),
            fixed_rule: None,
        }
    }

    /// The search, if it is by threats.
    pub fn by_threats(&self) -> Result<Option<Vct>> {
        match (self.by, self.depths.depth.or(self.depths.threat_depth)) {
            (By::Fours, Some(_)) => {
                Err(Failure::Input("a win by fours has no depth: add --by threats".to_owned()))
            }
            (by, _) => {
                Ok((by == By::Threats).then(|| self.depths.search(self.batch().max_positions)))
            }
        }
    }

    pub fn is_by_threats(&self) -> bool {
        self.by == By::Threats
    }

    pub fn name(&self) -> &'static str {
        if self.by == By::Fours { "fours" } else { "threats" }
    }

    /// What an answer leaves out.
    pub fn caveat(&self) -> String {
        match self.by {
            By::Fours => "This speaks of fours alone: --by threats looks further.".to_owned(),
            By::Threats => format!("This speaks of wins {}.", self.depths.in_words()),
        }
    }
}

fn depth(text: &str) -> std::result::Result<usize, String> {
    number::whole(text)?.try_into().map_err(|_| "it is too large".to_owned())
}
