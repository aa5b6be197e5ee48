//! The packed file against a plain reading of the manual's layout, whole and damaged.

use proptest::collection::vec;
use proptest::prelude::*;

use super::header::{Damage, Header};
use super::*;
use crate::board::{Board, BoardInfo, Cell, Puzzle};
use crate::testing::{any_board, board, seeded, sized};
use crate::{Batch, Generator, Source};

/// A board's shape and its record, made a cell at a time.
fn plain_record(board: &Board) -> ([u8; 3], Vec<u8>) {
    let grid = board.grid();
    let cells = board.puzzle().inner_cells(board.rows(), board.cols());
    let mut record = vec![0; cells.len().div_ceil(8)];
    for (number, &cell) in cells.iter().enumerate() {
        record[number / 8] |= u8::from(grid.is_wall(cell)) << (number % 8);
    }
    for piece in grid.start().into_iter().chain(grid.hole()) {
        let number = cells.iter().position(|&cell: &Cell| cell == piece).unwrap() as u16;
        record.extend(&number.to_le_bytes()[..if cells.len() <= 256 { 1 } else { 2 }]);
    }
    let puzzle = if board.puzzle() == Puzzle::Marbles { 1 } else { 2 };
    ([puzzle, board.rows() as u8, board.cols() as u8], record)
}

fn plain_file(boards: &[Board]) -> Vec<u8> {
    let records: Vec<_> = boards.iter().map(plain_record).collect();
    let is_mixed = records.iter().any(|(shape, _)| *shape != records[0].0);
    let mut body = Vec::new();
    for (shape, record) in &records {
        body.extend(shape.iter().filter(|_| is_mixed).chain(record));
    }
    file_of(if is_mixed { [0; 3] } else { records[0].0 }, boards.len(), &body)
}

fn write(simd: Simd, pieces: &[Boards]) -> Vec<u8> {
    let mut open_frame = Frame::default();
    let mut frames: Vec<Frame> = pieces.iter().flat_map(|boards| open_frame.add(boards)).collect();
    frames.extend(open_frame.finish());
    let mut bytes = Vec::new();
    frames.iter().for_each(|frame| frame.write(simd, &mut bytes));
    bytes
}

/// The boards of a file's first frame, which must be as the text reader makes them, but for the
/// line ends of coins.
fn first_frame(simd: Simd, file: &[u8]) -> Result<Vec<Board>, Damage> {
    let frame = Frames::default().next(file)?.ok_or(Damage::CutShort)?;
    let mut boards = Vec::new();
    Decoder::new(simd).read(&file[..frame.len], &mut |block| {
        for grid in block.grids() {
            let parsed = board(&Board::from_grid(grid).to_string());
            assert_eq!(BoardInfo { stride: grid.info.cols + 1, ..*grid.info }, *parsed.grid().info);
            assert_eq!(grid.inner_walls(), parsed.grid().inner_walls());
            assert!(grid.puzzle() == Puzzle::Coins || grid.words.starts_with(parsed.grid().words));
            boards.push(parsed);
        }
    })?;
    Ok(boards)
}

/// Boards of one shape, enough of them to be packed side by side.
fn alike_boards() -> impl Strategy<Value = Vec<Board>> {
    any_board()
        .prop_flat_map(|one| vec(sized(one.puzzle(), Just((one.rows(), one.cols()))), 30..70))
}

fn some_boards() -> impl Strategy<Value = Vec<Board>> {
    prop_oneof![alike_boards(), vec(any_board(), 1..20)]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_back_end_writes_and_reads_the_plain_layout(boards in some_boards()) {
        let file = plain_file(&boards);
        for simd in Simd::available() {
            prop_assert!(write(simd, &[boards.iter().cloned().collect()]) == file);
            prop_assert_eq!(&first_frame(simd, &file).unwrap(), &boards);
        }
    }

    #[test]
    fn a_good_checksum_lets_no_impossible_board_through(
        boards in some_boards(),
        changes in vec((any::<usize>(), any::<u8>()), 8),
    ) {
        let file = plain_file(&boards);
        let shape = Header::read(&file).unwrap().unwrap().shape;
        for (at, byte) in changes {
            let mut body = file[Header::LEN..file.len() - Header::LEN].to_vec();
            let at = at % body.len();
            body[at] = byte;
            let changed = file_of(shape, boards.len(), &body);
            for simd in Simd::available() {
                // Whatever is read is valid, and has these bytes and no others.
                if let Ok(read) = first_frame(simd, &changed) {
                    let records = read.iter().map(plain_record).flat_map(|(own, record)| {
                        own.into_iter().filter(|_| shape == [0; 3]).chain(record)
                    });
                    prop_assert!(records.eq(body.iter().copied()));
                }
            }
        }
    }
}

#[test]
fn the_widest_and_the_tallest_boards_come_back() {
    for (puzzle, size) in [
        (Puzzle::Coins, "64x64"),
        (Puzzle::Coins, "1x64"),
        (Puzzle::Coins, "64x1"),
        (Puzzle::Coins, "63x63"),
        (Puzzle::Coins, "16x16"),
        (Puzzle::Marbles, "64x64"),
        (Puzzle::Marbles, "3x64"),
        (Puzzle::Marbles, "64x3"),
    ] {
        let boards = Generator::new(puzzle, 300).size(size.parse().unwrap()).run().unwrap();
        assert!(Boards::from_bytes(&boards.to_bytes()).unwrap() == boards, "{size}");
    }
}

#[test]
fn each_kind_of_impossible_board_is_refused() {
    let coins = [2, 1, 3];
    let marbles = [1, 3, 6];
    assert_eq!(first_frame(Simd::best(), &file_of(coins, 1, &[2, 0, 2])), Ok(vec![board("o#o")]));
    for (shape, record, why) in [
        (coins, &[1, 0, 2][..], "a coin on a wall"),
        (coins, &[0, 2, 0], "coins out of order"),
        (coins, &[0, 1, 1], "coins on one cell"),
        (coins, &[0, 0, 3], "a coin off the board"),
        (coins, &[8, 0, 2], "a wall off the board"),
        (marbles, &[0, 0, 1, 0], "red in the hole"),
        (marbles, &[4, 0, 1, 2], "the hole in a wall"),
        ([1, 3, 4], &[0, 0, 1, 2], "no room"),
        ([2, 1, 65], &[0; 11], "too wide"),
        ([3, 1, 3], &[0, 0, 2], "no puzzle"),
    ] {
        for (simd, count) in Simd::available().flat_map(|simd| [(simd, 1), (simd, 64)]) {
            let file = file_of(shape, count, &record.repeat(count));
            assert_eq!(first_frame(simd, &file), Err(Damage::ImpossibleBoard), "{why}");
        }
    }
}

#[test]
fn any_changed_byte_and_any_cut_is_an_error() {
    let file = Boards::from_iter(["oo", "#####/#RBO#/#####"].map(board)).to_bytes();
    for at in 0..file.len() {
        assert!(Boards::from_bytes(&file[..at]).is_err(), "cut at {at}");
        for bit in 0..8 {
            let mut changed = file.clone();
            changed[at] ^= 1 << bit;
            assert!(Boards::from_bytes(&changed).is_err(), "bit {bit} of byte {at}");
        }
    }
    let mut later = file;
    later[4] = 2;
    assert!(Boards::from_bytes(&later).unwrap_err().to_string().contains("has version 2"));
}

#[test]
fn files_may_be_joined_but_frames_not_lost_or_swapped() {
    let boards = Generator::new(Puzzle::Marbles, 20_000).run().unwrap();
    let file = boards.to_bytes();
    assert_eq!(file.len(), 11 * 20_000 + 4 * Header::LEN);
    let joined = [&file[..], &Boards::default().to_bytes(), &file].concat();
    assert_eq!(Boards::from_bytes(&joined).unwrap().len(), 40_000);

    let frames: Vec<&[u8]> = file.chunks(Header::LEN + 11 * 8192).collect();
    for order in [&[0, 2][..], &[1, 0, 2], &[1, 2], &[0, 0, 1, 2], &[0, 1]] {
        let damaged: Vec<u8> = order.iter().flat_map(|&frame| frames[frame]).copied().collect();
        assert!(Boards::from_bytes(&damaged).is_err(), "{order:?}");
    }
}

#[test]
fn the_bytes_do_not_depend_on_how_the_boards_came() {
    let large = Generator::new(Puzzle::Coins, 700).size("60..62x40".parse().unwrap());
    for generator in [large, Generator::new(Puzzle::Marbles, 9000)] {
        let boards = generator.run().unwrap();
        let mut text = Vec::new();
        boards.write(&mut text).unwrap();
        // With these line ends, the reader lays the walls out in another way.
        let text = String::from_utf8(text).unwrap().replace('\n', "\r\n");
        let read = Batch::default().read(Source::reader(std::io::Cursor::new(text))).unwrap();
        let pieces = [read.select(0..333), Boards::default(), read.select(333..read.len())];
        assert!(write(Simd::best(), &pieces) == boards.to_bytes());
    }
}

/// Three files joined: marbles of one size, coins of one size, and mixed boards.
#[test]
fn the_golden_file_is_still_read_and_written() {
    let golden = include_bytes!("../../../tests/data/golden.tmb");
    let list = Board::parse_all(include_str!("../../../tests/data/golden.txt")).unwrap();
    assert!(Boards::from_bytes(golden).unwrap().iter().eq(list.iter().cloned()));
    let files = [&list[..40], &list[40..44], &list[44..]];
    assert!(files.map(|boards| Boards::from_iter(boards.to_vec()).to_bytes()).concat() == golden);
    assert!(files.map(plain_file).concat() == golden);
}
