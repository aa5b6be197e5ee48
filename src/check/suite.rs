//! The boards that `check` tries when it is given none.

use crate::board::{Board, Judge, Puzzle};
use crate::error::Result;
use crate::explore::{BoardSource, Chance, GeneratorOptions, Wanted};

const TRAPS: &str = include_str!("../../datasets/traps.txt");

/// The traps, then generated boards from small to large, as the clean form and a count.
pub(crate) fn built_in_boards(judge: &Judge) -> Result<(Vec<u8>, u64)> {
    let (mut text, mut traps) = (Vec::new(), Board::parse_all(TRAPS)?);
    traps.retain(|trap| judge.admits(trap.grid()));
    traps.iter().for_each(|trap| trap.grid().unpack().write_clean(&mut text));

    let exactly = |moves| Some(Wanted::Moves(moves..=moves));
    let at_least = |moves| Some(Wanted::Moves(moves..=u64::MAX));
    let [least, small, middling, most] = match judge.puzzle {
        Puzzle::Marbles => [3, 6, 8, 10],
        Puzzle::Coins => [1, 5, 12, 20],
    };
    // Random boards are nearly all easy, so most of these are asked to be otherwise.
    let sets = [
        (60, least..=small, None),
        (30, least..=small, at_least(3)),
        (50, least..=middling, at_least(5)),
        (20, small..=middling, exactly(10)),
        (20, small..=middling, exactly(11)),
        (40, least..=most, None),
        (40, middling..=most, at_least(7)),
        (10, most..=most, exactly(10)),
        (10, most..=most, exactly(11)),
        (10, most..=most, at_least(16)),
        (10, most..=most, Some(Wanted::Unsolvable)),
    ];
    let total = traps.len() as u64 + sets.iter().map(|(count, ..)| count).sum::<u64>();
    let mut generator = BoardSource::default();
    for ((count, sides, wanted), seed) in sets.into_iter().zip(0..) {
        let (walls, puzzle) = (Chance::percent(5)..=Chance::percent(50), judge.puzzle);
        let options =
            GeneratorOptions { puzzle, rows: sides.clone(), cols: sides, walls, seed, wanted };
        for index in 0..count {
            generator.board(&options, index)?.write_clean(&mut text);
        }
    }
    Ok((text, total))
}
