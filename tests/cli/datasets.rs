//! Keeps the shipped sets, and what their README says of them, true.

use std::fs;

use crate::support::*;

fn shipped(name: &str) -> String {
    fs::read_to_string(project("datasets").join(name)).unwrap()
}

/// The cells of the README's table rows that begin with `start`, without their backquotes.
fn rows(start: &str) -> Vec<Vec<String>> {
    let cells =
        |line: &str| line.split('|').skip(1).map(|cell| cell.trim().replace('`', "")).collect();
    shipped("README.md").lines().filter(|line| line.starts_with(start)).map(cells).collect()
}

fn by_the_textbook(name: &str) -> String {
    Sandbox::new().pipe(shipped(name), "tiltmill solve --engine textbook --max-moves none").ok()
}

#[test]
fn each_graded_set_is_what_its_command_makes() {
    let sets = [rows("| `marbles-"), rows("| `coins-")].concat();
    assert_eq!(sets.len(), 8);
    for set in sets {
        assert!(
            Sandbox::new().run(&set[1]).ok() == shipped(&format!("{}.txt", set[0])),
            "{}",
            set[0]
        );
    }
}

#[test]
fn every_set_has_its_answers_and_all_are_small() {
    let mut bytes = 0;
    let mut sets = 0;
    for entry in fs::read_dir(project("datasets")).unwrap().map(Result::unwrap) {
        bytes += entry.metadata().unwrap().len();
        if let Some(set) = entry.file_name().to_str().unwrap().strip_suffix(".txt") {
            assert_eq!(
                by_the_textbook(&format!("{set}.txt")),
                shipped(&format!("{set}.answers")),
                "{set}"
            );
            sets += 1;
        }
    }
    assert!(sets == 11 && bytes <= 2_000_000);
}

#[test]
fn the_records_are_as_listed_and_a_census_backs_the_proven_ones() {
    for (puzzle, sides) in [("marbles", 4..=10), ("coins", 2..=20)] {
        let name = format!("{puzzle}-records.txt");
        let listed = rows(&format!("| {puzzle} "));
        let boards = tiltmill::Board::parse_all(shipped(&name)).unwrap();
        let answers = by_the_textbook(&name);
        assert_eq!(boards.iter().map(ToString::to_string).collect::<String>(), shipped(&name));
        assert!(
            boards
                .iter()
                .map(|board| (board.rows(), board.cols()))
                .eq(sides.clone().zip(sides.clone()))
        );
        assert_eq!(listed.len(), boards.len());
        for ((row, side), moves) in listed.iter().zip(sides).zip(answers.lines()) {
            let census =
                fs::read_to_string(project(&format!("datasets/census-{puzzle}-{side}x{side}.csv")));
            let longest = census
                .ok()
                .map(|table| table.lines().last().unwrap().split(',').nth(1).unwrap().to_string());
            let proven = if longest.as_deref() == Some(moves) { "yes" } else { "no" };
            assert_eq!(row[..3], [&format!("{puzzle} {side}x{side}"), moves, proven]);
            assert!(longest.is_none() || proven == "yes");
        }
    }
}

/// Runs the commands of the listed records of these sizes.
fn assert_records_are_made_again(is_chosen: impl Fn(&str, usize) -> bool) {
    for puzzle in ["marbles", "coins"] {
        let boards = tiltmill::Board::parse_all(shipped(&format!("{puzzle}-records.txt"))).unwrap();
        for (row, board) in rows(&format!("| {puzzle} ")).iter().zip(boards) {
            if row[3] != "no command" && is_chosen(puzzle, board.rows()) {
                let sandbox = Sandbox::new();
                sandbox.run(&row[3]).ok();
                assert_eq!(sandbox.read("FILE"), board.to_string(), "{}", row[0]);
            }
        }
    }
}

#[test]
fn the_quick_records_are_what_their_commands_make() {
    assert_records_are_made_again(|puzzle, side| side <= if puzzle == "coins" { 4 } else { 6 });
}

#[test]
#[ignore = "takes minutes: run it with --release"]
fn every_record_with_a_command_is_what_it_makes() {
    assert_records_are_made_again(|_, _| true);
}

#[test]
fn each_census_counts_every_board_and_the_quick_ones_come_out_again() {
    for (puzzle, side) in
        (4..=8).map(|side| ("marbles", side)).chain((2..=5).map(|side| ("coins", side)))
    {
        let table = shipped(&format!("census-{puzzle}-{side}x{side}.csv"));
        let cells: u64 = if puzzle == "coins" { side * side } else { (side - 2) * (side - 2) };
        let pairs = cells * (cells - 1);
        let boards = if puzzle == "coins" {
            (pairs / 2) << (cells - 2)
        } else {
            (pairs * (cells - 2)) << (cells - 3)
        };
        let counts = table
            .lines()
            .skip(1)
            .map(|row| row.rsplit(',').next().unwrap().parse::<u64>().unwrap());
        assert_eq!(counts.sum::<u64>(), boards);
        if cells <= 16 {
            assert_eq!(
                Sandbox::new()
                    .run(&format!("tiltmill census --puzzle {puzzle} --size {side}x{side}"))
                    .ok(),
                table
            );
        }
    }
}
