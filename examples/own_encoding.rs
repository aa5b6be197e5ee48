//! Races an encoding of your own against ours:
//!
//!     cargo run --release --example own_encoding [BOARDS]

use std::error::Error;

use tiltmill::lab::{Cell, Encoding, Grid, Position, Race, Standing};
use tiltmill::{Board, Limit};

/// Six bits for each coordinate, whatever the board's size: nothing to prepare, but a sparse table.
#[derive(Default)]
struct Fixed;

impl Encoding for Fixed {
    const NAME: &'static str = "fixed";

    fn prepare(&mut self, _grid: Grid<'_>) -> u32 {
        1 << 24
    }

    #[inline]
    fn encode(&self, [first, second]: Position) -> u32 {
        let coordinates = [first.row, first.col, second.row, second.col];
        coordinates.into_iter().fold(0, |state, coordinate| state << 6 | u32::from(coordinate))
    }

    #[inline]
    fn decode(&self, state: u32) -> Position {
        let cell = |bits: u32| Cell { row: (bits >> 6 & 63) as u8, col: (bits & 63) as u8 };
        [cell(state >> 12), cell(state)]
    }
}

fn race() -> Race {
    let ours = Race::new(Limit::JUDGE).only(|engine| engine.ends_with("/bitset"));
    ours.encoding::<Fixed>().baseline("packed/bitset")
}

const MEDIUM_MARBLES: &str = include_str!("../datasets/marbles-medium.txt");

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::env::args_os().nth(1).map_or(Ok(MEDIUM_MARBLES.into()), std::fs::read)?;
    let mut standings = race().run(&Board::parse_all(text)?)?;
    standings.sort_by(|one, other| one.ratio.total_cmp(&other.ratio));
    println!("engine            ns a board  over the baseline (95% interval)  visited bytes");
    for Standing { engine, ns_per_board, ratio, ratio_low, ratio_high, visited_bytes, .. } in
        standings
    {
        let ratio = format!("{ratio:.2} ({ratio_low:.2} to {ratio_high:.2})");
        println!("{engine:18}{ns_per_board:10.0}{ratio:>34}{:15}", visited_bytes.unwrap_or(0));
    }
    Ok(())
}

#[test]
fn the_encoding_agrees_with_ours() {
    let boards = Board::parse_all(MEDIUM_MARBLES).unwrap();
    let standings = race().budget(std::time::Duration::from_millis(100)).run(&boards).unwrap();
    let own = standings.iter().filter(|standing| standing.encoding == Some("fixed"));
    assert_eq!(own.map(|standing| standing.state_bits).collect::<Vec<_>>(), [Some(24); 5]);
}
