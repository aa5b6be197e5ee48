//! Races an encoding, a visited table, a queue and a whole solver of your own against the
//! built-in engines:
//!
//!     cargo run --release --example own_encoding [BOARDS [TABLE.csv]]

use std::collections::BTreeSet;
use std::error::Error;

use tiltmill::lab::{self, Bench, Cell, Encoding, Grid, Position, Queue, Race, Solve, Visited};
use tiltmill::{Batch, Generator, Limit, Puzzle, Source};

/// An encoding: six bits for each coordinate. It needs no preparing, but makes the table sparse.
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

/// A visited table: a sorted tree.
#[derive(Default)]
struct Tree(BTreeSet<u32>);

impl Visited for Tree {
    const NAME: &'static str = "tree";

    fn prepare(&mut self, _states: u32) {}

    fn insert(&mut self, state: u32) -> bool {
        self.0.insert(state)
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn bytes(&self) -> usize {
        size_of::<u32>() * self.0.len()
    }
}

/// A queue: one array that grows until the board is done.
#[derive(Default)]
struct Array {
    entries: Vec<u32>,
    popped: usize,
}

impl Queue for Array {
    const NAME: &'static str = "array";

    fn push(&mut self, entry: u32) {
        self.entries.push(entry);
    }

    fn pop(&mut self) -> Option<u32> {
        let oldest = *self.entries.get(self.popped)?;
        self.popped += 1;
        Some(oldest)
    }

    fn len(&self) -> usize {
        self.entries.len() - self.popped
    }

    fn clear(&mut self) {
        self.entries.clear();
        self.popped = 0;
    }
}

/// A whole solver, which shares no code with ours: a set of positions for each level.
#[derive(Default)]
struct Sets;

impl Solve for Sets {
    const NAME: &'static str = "sets";

    fn solve(&mut self, grid: Grid<'_>, limit: Limit) -> Option<u32> {
        let mut level = vec![grid.start()];
        let mut seen = BTreeSet::from([grid.start()]);
        let mut moves = 0;
        while !level.is_empty() && limit.get().is_none_or(|most| u64::from(moves) < most) {
            moves += 1;
            for position in std::mem::take(&mut level) {
                for direction in [(0, -1), (0, 1), (-1, 0), (1, 0)] {
                    match (grid.puzzle(), play(grid, position, direction)) {
                        (_, [None, Some(_)]) | (Puzzle::Coins, [Some(_), None]) => {
                            return Some(moves);
                        }
                        (_, [Some(first), Some(second)]) if seen.insert([first, second]) => {
                            level.push([first, second]);
                        }
                        _ => {}
                    }
                }
            }
        }
        None
    }
}

/// Returns where the pieces come to rest. One that drops or falls is `None`.
fn play(grid: Grid<'_>, position: Position, (down, right): (i8, i8)) -> [Option<Cell>; 2] {
    let advance = |piece: Option<Cell>, other: Option<Cell>| {
        let Cell { row, col } = piece?;
        let next = Cell { row: row.wrapping_add_signed(down), col: col.wrapping_add_signed(right) };
        let is_off = usize::from(next.row) >= grid.rows() || usize::from(next.col) >= grid.cols();
        if grid.is_wall(next) || Some(next) == other {
            return piece;
        }
        (!is_off && Some(next) != grid.hole()).then_some(next)
    };
    let mut pieces = position.map(Some);
    if grid.puzzle() == Puzzle::Coins {
        return pieces.map(|coin| advance(coin, None));
    }
    loop {
        let red = advance(pieces[0], pieces[1]);
        let blue = advance(pieces[1], red);
        if [red, blue] == pieces {
            return pieces;
        }
        pieces = [red, blue];
    }
}

fn race() -> Race {
    Race::new(Limit::JUDGE)
        .engines(["bitset", "contest"])
        .encoding::<Fixed>()
        .visited::<Tree>()
        .queue::<Array>()
        .solver::<Sets>()
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = std::env::args().skip(1);
    let (input, boards) = match paths.next() {
        Some(path) => (path.clone(), Batch::default().read(Source::file(path))?),
        None => ("random".into(), Generator::new(Puzzle::Marbles, 20_000).run()?),
    };
    let standings = Bench::new(race()).boards(&input, &boards).run()?;
    print!("{}", lab::report(&standings));
    if let Some(table) = paths.next() {
        lab::write_standings(&standings, table)?;
    }
    Ok(())
}

#[test]
fn all_four_follow_the_rules_and_are_written_as_a_table() {
    let ours = ["fixed/probe", "packed/tree", "packed/bitset/array", "sets"];
    let race = race().engines(ours).budget(std::time::Duration::ZERO);
    let boards = tiltmill::Board::parse_all("#####\n#RBO#\n#####\n\no.o\n").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("standings.csv");
    lab::write_standings(&race.run(&boards).unwrap(), &path).unwrap();

    let table = std::fs::read_to_string(path).unwrap();
    let engines: Vec<_> = table.lines().map(|row| row.split(',').nth(2).unwrap()).collect();
    assert_eq!(engines[1..], ours);
}
