//! Whether a question is about wins by fours or by threats, and how deep those go.

use pregame::gobang::Vct;
use pregame::internal::questions::gobang::searches::Search;

use super::answers::Settings;
use super::flags::Flags;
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
}

impl Means {
    pub fn search(&self) -> Result<Search> {
        if self.by == By::Fours && self.depths.depth.or(self.depths.threat_depth).is_some() {
            return Err(Failure::Input("a win by fours has no depth: add --by threats".to_owned()));
        }
        Ok(Search::new((self.by == By::Threats).then(|| self.depths.get()), self.max_positions))
    }

    pub fn batch(&self, search: Search) -> Settings<'_> {
        Settings { flags: &self.flags, max_positions: search.max_positions, fixed_rule: None }
    }
}

pub fn within([depth, threat_depth]: [usize; 2]) -> String {
    format!("within --depth {depth} and --threat-depth {threat_depth}")
}

/// What an answer leaves out.
pub fn caveat(search: Search) -> String {
    match search.depths {
        None => "This speaks of fours alone: --by threats looks further.".to_owned(),
        Some(depths) => format!("This speaks of wins {}.", within(depths)),
    }
}

fn depth(text: &str) -> std::result::Result<usize, String> {
    number::whole(text)?.try_into().map_err(|_| "it is too large".to_owned())
}
