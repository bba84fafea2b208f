//! `--from`, which `table` and `emit` share.

use pregame::internal::questions::games::positions::from_arguments;

use crate::failure::Result;
use crate::games::question::Question;

#[derive(Debug, clap::Args)]
pub struct Starts {
    /// In place of --size, cover what play can reach from POS, with distances; may be repeated
    #[arg(long, value_name = "POS", conflicts_with = "size", allow_negative_numbers = true)]
    from: Vec<String>,
}

impl Starts {
    /// Their coordinates, one after another, or `None` if there is no `--from`.
    pub fn coordinates(&self, question: &Question<'_>) -> Result<Option<Vec<u64>>> {
        (!self.from.is_empty()).then(|| from_arguments(&self.from, &question.solver())).transpose()
    }
}
