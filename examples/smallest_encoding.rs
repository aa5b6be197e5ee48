//! The smallest encoding, raced against `packed` with each visited table. Copy it to try your own:
//!
//!     cargo run --release --example smallest_encoding

use tiltmill::lab::{self, Bench, Cell, Encoding, Grid, Position, Race};
use tiltmill::{Error, Limit, Puzzle};

/// Writes the four coordinates as the digits of a number in base 64.
#[derive(Default)]
struct Digits;

impl Encoding for Digits {
    const NAME: &'static str = "digits";

    /// Every state is below this number, on any board.
    fn prepare(&mut self, _grid: Grid<'_>) -> u32 {
        64 * 64 * 64 * 64
    }

    fn encode(&self, [first, second]: Position) -> u32 {
        let number = |cell: Cell| u32::from(cell.row) * 64 + u32::from(cell.col);
        number(first) * 4096 + number(second)
    }

    fn decode(&self, state: u32) -> Position {
        let cell = |number: u32| Cell { row: (number / 64) as u8, col: (number % 64) as u8 };
        [cell(state / 4096), cell(state % 4096)]
    }
}

fn main() -> Result<(), Error> {
    let race = Race::new(Limit::JUDGE).encoding::<Digits>().engines(["packed/*", "digits/*"]);
    let bench = Bench::new(race).random(Puzzle::Marbles, &[(10, 10)], &[0.25], None)?;
    print!("{}", lab::report(&bench.run()?));
    Ok(())
}
