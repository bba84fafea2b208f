//! `--from`, which `table` and `emit` share.

use pregame_generator::Table;

use crate::failure::Result;
use crate::games::positions;
use crate::games::question::Question;

#[derive(Debug, clap::Args)]
pub struct Starts {
    /// In place of --size, cover what play can reach from POS, with distances; may be repeated
    #[arg(long, value_name = "POS", conflicts_with = "size", allow_negative_numbers = true)]
    from: Vec<String>,
}

impl Starts {
    /// The outcomes and distances of what they reach, or `None` if there is no `--from`.
    pub fn table(&self, question: &Question<'_>) -> Result<Option<Table>> {
        if self.from.is_empty() {
            return Ok(None);
        }
        let starts = positions::from_arguments(&self.from, &question.solver())?;
        question
            .ask(|solver| solver.table_from(starts.chunks(question.game.dimensions())).map(Some))
    }
}
