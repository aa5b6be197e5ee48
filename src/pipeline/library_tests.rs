//! The library against itself: every source and every method must give the same boards and columns.

use std::io::Cursor;
use std::ops::ControlFlow;

use proptest::collection::vec;
use proptest::prelude::*;

use crate::board::packed::file_of;
use crate::system::Simd;
use crate::testing::{any_board, board, boards_of, seeded};
use crate::*;

fn strings(results: &Results, column: Column) -> Vec<String> {
    match results.values(column) {
        Some(Values::Strings(strings)) => strings.iter().map(Into::into).collect(),
        Some(Values::Integers(numbers)) => numbers.iter().map(i64::to_string).collect(),
        None => panic!("no column {column}"),
    }
}

fn table(results: &Results) -> Vec<Vec<String>> {
    results.columns().into_iter().map(|column| strings(results, column)).collect()
}

fn slices(texts: &[String]) -> Vec<&[u8]> {
    texts.iter().map(String::as_bytes).collect()
}

fn clean(boards: &Boards) -> Source<'static> {
    let mut text = Vec::new();
    boards.write(&mut text).unwrap();
    Source::reader(Cursor::new(text))
}

fn many() -> Boards {
    Generator::new(Puzzle::Marbles, 50_000).run().unwrap()
}

fn read_cells(simd: Simd, cells: &[u8], rows: usize, cols: usize) -> Result<Boards, Error> {
    let mut batch = Batch::default();
    batch.rules.simd = simd;
    batch.read(Source::cells(cells, rows, cols))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_board_comes_back_from_its_cells(board in any_board()) {
        let cells = board.to_cells();
        let rows = board.rows();
        let cols = board.cols();
        let letters = cells.iter().map(|&code| char::from(b".#RBOo"[usize::from(code)]));
        prop_assert!(letters.eq(board.to_string().lines().skip(1).flat_map(str::chars)));
        prop_assert_eq!(&Board::from_cells(&cells, rows, cols).unwrap(), &board);
        for simd in Simd::available() {
            let boards = read_cells(simd, &cells.repeat(40), rows, cols).unwrap();
            prop_assert!(boards.iter().all(|read| read == board));
            // Only the scan leaves out line ends, so this shows that it took the board.
            prop_assert!(rows * cols < 4 || usize::from(boards.grid(0).info.stride) == cols);
            prop_assert_eq!(&Boards::from_bytes(&boards.to_bytes()).unwrap(), &boards);
            let batch = Batch::default().path(true).board(true).move_values(true).solo(true);
            let plain: Boards = boards.iter().collect();
            prop_assert_eq!(table(&batch.solve(&boards).unwrap()), table(&batch.solve(&plain).unwrap()));
            prop_assert_eq!(boards.len(), 40);
        }
    }

    #[test]
    fn vectors_take_no_damaged_cells(board in any_board(), at: usize, code in 0..9u8) {
        let mut cells = board.to_cells();
        let rows = board.rows();
        let cols = board.cols();
        cells[at % (rows * cols)] = if code == 8 { 130 } else { code };
        let wanted = Board::from_cells(&cells, rows, cols).ok();
        cells.extend(board.to_cells().repeat(40));
        for simd in Simd::available() {
            let first = read_cells(simd, &cells, rows, cols).ok().and_then(|boards| boards.get(0));
            prop_assert_eq!(&first, &wanted);
        }
    }

    #[test]
    fn damage_under_good_checksums_gives_an_error_or_valid_boards(board in any_board(), at: usize) {
        const HEADER: usize = 32;
        let bytes = Boards::from_iter([board]).to_bytes();
        let shape = [bytes[5], bytes[6], bytes[7]];
        let body = &bytes[HEADER..bytes.len() - HEADER];
        // The checksums are made anew, so only the checks of the boards can refuse the damage.
        prop_assert_eq!(&file_of(shape, 1, body), &bytes);
        // The pieces are at the end, where most bits decide whether a board is valid.
        for at in [at % body.len(), body.len() - 1 - at % body.len().min(6)] {
            for bit in 0..8 {
                let mut damaged = body.to_vec();
                damaged[at] ^= 1 << bit;
                for board in Boards::from_bytes(&file_of(shape, 1, &damaged)).unwrap_or_default() {
                    prop_assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
                }
            }
        }
        prop_assert!(Boards::from_bytes(&bytes[..bytes.len() - 1]).is_err());
    }

    #[test]
    fn a_canonical_board_is_its_own(board in any_board()) {
        let canonical = board.canonical();
        prop_assert_eq!(canonical.canonical(), canonical);
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn every_source_gives_the_solvers_columns(
        list in vec(prop_oneof![boards_of(Puzzle::Marbles, 12), boards_of(Puzzle::Coins, 12)], 600)
    ) {
        let boards: Boards = list.iter().cloned().collect();
        let batch = Batch::new(Limit::NONE).path(true).stats(true).board(true);
        let batch = batch.best_moves(true).canonical(true);
        let results = batch.solve(&boards).unwrap();

        let texts = strings(&results, Column::Board);
        let cells = boards.to_cells();
        let texts = slices(&texts);
        let (rows, cols) = boards.largest();
        let sources = || [clean(&boards), Source::texts(&texts), Source::cells(&cells, rows, cols)];
        for (source, again) in sources().into_iter().zip(sources()) {
            prop_assert_eq!(table(&batch.solve(source).unwrap()), table(&results));
            prop_assert_eq!(&batch.read(again).unwrap(), &boards);
        }
        prop_assert_eq!(Boards::from_bytes(&boards.to_bytes()).unwrap(), boards);

        let mut solver = Solver::new(Limit::NONE);
        let letters = |moves: Vec<Move>| moves.iter().map(Move::to_string).collect::<String>();
        let [paths, best, states, canonical] =
            [Column::Path, Column::BestMoves, Column::States, Column::Canonical]
                .map(|column| strings(&results, column));
        for (at, (one, outcome)) in list.iter().zip(results.outcomes()).enumerate() {
            prop_assert_eq!(outcome, Some(solver.solve(one)));
            prop_assert_eq!(&paths[at], &letters(solver.path(one).unwrap_or_default()));
            prop_assert_eq!(&best[at], &letters(solver.best_moves(one)));
            prop_assert_eq!(&states[at], &solver.stats(one).states.to_string());
            prop_assert_eq!(board(&canonical[at]), one.canonical());
        }
    }
}

#[test]
fn stored_bytes_stay_readable() {
    let bytes = b"tiltmill\x01\x01\x01\x03\0\0\0\x02\0\0\x0A\0\0\0\0\0\0\0";
    let boards = Boards::from_iter([board("o#o")]);
    assert_eq!(Boards::from_bytes(bytes).unwrap(), boards);
}

#[test]
fn a_large_batch_steps_and_turns_to_cells_as_its_boards_do() {
    let boards = many();
    let way = |index: usize| Move::ALL[index / 3 % 4];
    let (moved, states) = boards.step(way);
    let wanted = boards.iter().enumerate().map(|(index, board)| board.step(way(index)));
    assert!(moved.iter().zip(states).eq(wanted));
    assert!(moved.to_cells().into_iter().eq(moved.iter().flat_map(|board| board.to_cells())));
}

#[test]
fn paths_played_as_guesses_are_optimal_and_missing_ones_unreadable() {
    let boards = many();
    let batch = Batch::new(Limit::NONE);
    let paths = strings(&batch.clone().path(true).solve(&boards).unwrap(), Column::Path);
    let graded = batch.solve(Source::from(&boards).grade(&slices(&paths))).unwrap();
    let wanted = paths.iter().map(|path| if path.is_empty() { "unreadable" } else { "optimal" });
    assert!(wanted.eq(strings(&graded, Column::Verdict)));
}

#[test]
fn a_bad_row_ends_the_run_or_keeps_its_place() {
    let mut texts: Vec<&[u8]> = vec![b"o.o"; 20_000];
    texts[9000] = b"o?o";
    texts[9001] = b"";
    let batch = Batch::new(Limit::NONE);
    let mut seen = 0;
    let error = batch.stream(Source::texts(&texts), |results| {
        seen += results.len();
        Ok::<_, Error>(ControlFlow::Continue(()))
    });
    let row = |error: &Error| (error.kind(), error.place().and_then(|place| place.row));
    assert_eq!((seen, row(&error.unwrap_err())), (9000, (ErrorKind::BadInput, Some(9000))));

    let mut guesses: Vec<&[u8]> = vec![b"L"; 20_000];
    guesses[9002] = b"U";
    let batch = batch.keep_going(true);
    let results = batch.solve(Source::texts(&texts).grade(&guesses)).unwrap();
    assert!(results.errors().iter().map(|error| row(error).1).eq([Some(9000), Some(9001)]));
    assert_eq!(
        strings(&results, Column::Verdict)[8999..9004],
        ["optimal", "", "", "loses", "optimal"]
    );
    assert_eq!(strings(&results, Column::Status)[8999..9001], ["solved", "invalid"]);
    assert_eq!(row(&batch.read(Source::texts(&texts)).unwrap_err()).1, Some(9000));
}

#[test]
fn bad_cells_are_told_by_row_and_cause() {
    for (cells, cause) in [
        ([5, 5, 9, 0], "cell (1, 0) is 9"),
        ([5, 5, 0, 6], "cell (1, 1): padding"),
        ([5, 6, 5, 0], "cell (1, 1): padding"),
        ([5, 5, 5, 0], "3 coin cells"),
        ([2, 3, 4, 1], "cell (0, 0) is a gap"),
        ([6, 6, 6, 6], "this is 0x0"),
    ] {
        let error = read_cells(Simd::best(), &[[5, 0, 0, 5], cells].concat(), 2, 2).unwrap_err();
        let text = error.to_string();
        assert!(text.starts_with("<cells>: row 1: ") && text.contains(cause), "{text}");
    }
}

#[test]
fn options_that_do_not_suit_the_source_are_refused() {
    let none = Batch::new(Limit::NONE);
    for (batch, source) in [
        (&Batch::default(), Source::texts(&[b"oo"]).grade(&[b"L"])),
        (&none, Source::texts(&[b"oo"]).grade(&[])),
        (&none, Source::texts(&[b"oo"]).board_column("board")),
        (&none, Source::reader(&b"oo"[..]).grade(&[b"L"])),
        (&none, Source::reader(&b"oo"[..]).grade_column("guess").extract(true)),
        (&none, Source::cells(&[5, 5, 0], 1, 2)),
        (&none, Source::cells(&[5, 5], 0, 2)),
        (&none, Source::cells(&[5, 5], usize::MAX, 2)),
    ] {
        assert_eq!(batch.solve(source).unwrap_err().kind(), ErrorKind::Usage);
    }
}

#[test]
fn a_callback_stops_or_fails_a_run() {
    let boards = many();
    let batch = Batch::default();
    for source in [|boards| clean(boards), Source::from] {
        let mut calls = 0;
        let mut next_index = 0;
        let second_is_last = |results: Results| {
            assert_eq!(strings(&results, Column::Index)[0], next_index.to_string());
            calls += 1;
            next_index += results.len();
            Ok::<_, Error>(if calls < 2 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        };
        batch.stream(source(&boards), second_is_last).unwrap();
        assert!(calls == 2 && next_index < boards.len());

        let failed =
            batch.stream::<Box<dyn std::error::Error>>(source(&boards), |_| Err("mine".into()));
        assert_eq!(failed.unwrap_err().to_string(), "mine");
        let stop = |_| ControlFlow::Break(());
        assert_eq!(batch.solve_with(source(&boards), stop).unwrap_err().kind(), ErrorKind::Stopped);
        assert_eq!(batch.read_with(source(&boards), stop).unwrap_err().kind(), ErrorKind::Stopped);
    }
}

#[test]
fn no_boards_give_empty_columns() {
    let boards = Boards::default();
    let batch = Batch::default().path(true);
    let packed = Source::reader(Cursor::new(boards.to_bytes()));
    for source in [Source::from(&boards), packed, Source::cells(&[], 0, 0)] {
        assert_eq!(table(&batch.solve(source).unwrap()), vec![Vec::<String>::new(); 9]);
    }
    assert_eq!(batch.solve(clean(&boards)).unwrap_err().kind(), ErrorKind::BadInput);
    assert!(boards.to_cells().is_empty() && boards.step(|_| Move::Up).0.is_empty());
}

#[test]
fn a_written_file_reads_back() {
    let boards = many();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("boards.txt");
    boards.write_file(&path).unwrap();
    assert_eq!(Batch::default().read(Source::file(&path)).unwrap(), boards);
    assert_eq!(Batch::default().read(Source::file(&path).memory_map(false)).unwrap(), boards);
    assert_eq!(boards.write_file(path.with_extension("GZ")).unwrap_err().kind(), ErrorKind::Usage);
    assert_eq!(boards.write_file(path.join("below")).unwrap_err().kind(), ErrorKind::Io);
}

#[cfg(feature = "tables")]
#[test]
fn a_table_is_graded_by_its_columns() {
    let table = Source::reader(&b"id,Puzzle,guess\n7,o.o,U\n8,,L\n9,o.o,R\n"[..]);
    let table = table.board_column("puzzle").grade_column("guess");
    let results = Batch::new(Limit::NONE).keep_going(true).solve(table).unwrap();
    assert_eq!(strings(&results, Column::Verdict), ["loses", "", "optimal"]);
    assert_eq!(results.errors()[0].place().unwrap().row, Some(1));
}

#[test]
fn notes_and_errors_name_options_and_no_flags() {
    let batch = Batch::default();
    let mut notes = String::new();
    let titled = Source::reader(&b"A title\n1 2\noo\n"[..]).on_note(|note| notes += note);
    assert_eq!(batch.read(titled).unwrap().len(), 1);
    assert_eq!(notes, "skipped 1 line of text, the first at <input>:1");

    let error = batch.read(Source::reader(&b"// 1 3\n// o.o\n"[..])).unwrap_err().to_string();
    assert!(error.contains("the option `extract`") && !error.contains("--"), "{error}");
}

/// A private field can take these traits away unnoticed, and users' programs rely on them.
const _: () = {
    use std::panic::{RefUnwindSafe, UnwindSafe};
    const fn shared<T: Send + Sync + Unpin>() {}
    const fn plain<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    plain::<(Batch, Board, Boards, Grid<'static>, Solver, lab::Race, lab::Standing)>();
    plain::<(Generator, Sweep, Census, Mine, Values)>();
    shared::<(Error, Results)>();
};
