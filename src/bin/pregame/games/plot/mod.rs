//! `pregame plot`.

mod canvas;
mod chart;
mod heat_map;
mod palette;
mod scatter;

use std::path::PathBuf;

use pregame::internal::questions::games::Settings;

use super::question::GameArgs;
use crate::failure::{Failure, Result};
use crate::number::{self, Size};
use crate::output::Output;

/// Draw a game's values as a PNG picture
///
/// Two coordinates give a heat map, and one gives the values against n.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  pregame plot hyper-knights --size 120x120 --rays -o knights.png"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// N or NxM; coordinates run from 0 to one less
    #[arg(long, value_parser = number::size)]
    size: Size,

    /// The picture to write; `-` for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Draw win or lose alone
    #[arg(long)]
    outcomes: bool,

    /// Draw the rays between the sectors of a proved pattern
    #[arg(long)]
    rays: bool,
}

pub fn run(args: &Args, output: &mut Output<'_>) -> Result<()> {
    let question = args.game.load(Settings { outcomes: args.outcomes, ..Settings::default() })?;
    let refusal = match question.game.dimensions() {
        1 if args.rays => Some("--rays needs a game with two coordinates"),
        3.. => Some("a picture shows one or two coordinates: fix the others as parameters"),
        _ => None,
    };
    refusal.map_or(Ok(()), |cause| Err(Failure::Input(cause.to_owned())))?;
    let destination = question.destination(&args.output, output)?;
    let table = question.ask(|it| it.table(&args.size.0))?;
    let mut sectors = Vec::new();
    if args.rays {
        let pattern = question.ask(|it| it.solve(|solver| solver.proved_pattern()));
        sectors = pattern
            .map_err(|failure| failure.advising("Drop --rays to draw the values alone."))?
            .sectors();
    }
    let is_outcomes = args.outcomes || !question.game.has_values();
    let palette = palette::Palette::new(table.max_value().unwrap_or(0), is_outcomes);
    let canvas = match args.size.0[..] {
        [width, height] => heat_map::draw(&table, [width, height], &palette, &sectors, &question),
        _ => scatter::draw(&table, args.size.0[0], &palette, &question),
    };
    let png =
        canvas.png().map_err(|cause| Failure::Io(format!("cannot encode the picture: {cause}")))?;
    destination.save(&png, output)
}
