//! `generate --moves` without a climb: each board is drawn again until it has a wanted answer.

use super::{GeneratorOptions, Random, Trials, Wanted};
use crate::board::{Block, Grid, Limit, Puzzle};
use crate::engine::Engine;
use crate::system::{Error, Monitor, Result, counted};

/// Returns the first board of this index's stream that fits. It tries ever larger blocks of them.
pub(super) fn draw_until<'a>(
    options: &GeneratorOptions,
    index: u64,
    (trials, engine): &'a mut Trials,
    monitor: &Monitor,
) -> Result<Grid<'a>> {
    // A board with no win within the limit has the answer 0.
    let (limit, fitting) = match &options.wanted {
        Some(Wanted::Moves(moves)) => {
            (Limit::moves(*moves.end()), *moves.start().max(&1)..=u64::MAX)
        }
        _ => (Limit::NONE, 0..=0),
    };
    let max_draws = max_draws(options);
    let mut random = Random::new(options.seed(), index);
    let mut drawn = 0;
    while drawn < max_draws {
        monitor.check()?;
        // The largest boards may take milliseconds each, and a job can stop only between blocks.
        let most = ((1 << 17) / options.sizes.most_cells()).min(Block::CAPACITY);
        let count = drawn.clamp(4, most as u64).min(max_draws - drawn);
        trials.clear();
        options.draw_each((0..count).map(|_| options.split_off(&mut random)), trials);
        let answers = engine.answers(trials, limit);
        if let Some(found) = answers.iter().position(|it| fitting.contains(&it.0.into())) {
            return Ok(trials.grid(found));
        }
        drawn += count;
    }
    Err(Error::failed(format!(
        "board {index}: none of {} had that answer; try other walls or another size, a climb, or \
         `tiltmill mine`, which searches for hard boards",
        counted(drawn, "draw"),
    )))
}

/// Returns the number of draws after which one board is given up, which takes a few seconds.
/// It may only grow, or a stored command could fail.
pub(super) fn max_draws(options: &GeneratorOptions) -> u64 {
    let (rows, cols) = options.sizes.largest();
    let cells = (rows * cols) as u64;
    if options.puzzle == Puzzle::Coins || rows.max(cols) <= 10 {
        return 2_000_000_000 / cells.max(100);
    }
    // A deep search of a large marbles board costs about the square of its cells.
    let is_shallow = matches!(&options.wanted, Some(Wanted::Moves(moves)) if *moves.end() <= 12);
    let draws = if is_shallow { 1_000_000_000 / cells } else { 40_000_000_000 / cells.pow(2) };
    draws.min(2_000_000)
}
