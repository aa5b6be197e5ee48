use crate::support::*;

#[test]
fn show_draws_each_move() {
    let sandbox = Sandbox::new();
    sandbox.write("b", [COINS, MARBLES].concat());
    let expected = "marbles 5x5: 2 moves, DR\n\n\
        start     1 down    2 right\n\
        #####     #####     #####\n\
        #R.B#     #...#     #...#\n\
        #.#.#     #.#.#     #.#.#\n\
        #.O.#     #ROB#     #.OB#\n\
        #####     #####     #####\n";
    assert_eq!(sandbox.run("tiltmill show b --index 1").ok(), expected);
    assert!(
        sandbox
            .run("tiltmill show b --index 1 --max-moves 1")
            .ok()
            .contains("no win within 1 move\n")
    );
    sandbox.run("tiltmill show b --index 2").fails(1, "there is no board 2");

    sandbox.run("tiltmill show b --index 1 -o b.svg").ok();
    assert_eq!(sandbox.read("b.svg").matches("<use ").count(), 3);
}

#[test]
fn several_indices_make_a_sheet() {
    let sandbox = Sandbox::new();
    sandbox.write("b", [COINS, COINS, MARBLES, HOPELESS].concat());
    let expected = "3 boards, each with its index and its answer\n\n\
        0: 1 move    2: 2 moves   3: no win\n\
        o.o          #####        #oo#\n\
        \x20            #R.B#\n\
        \x20            #.#.#\n\
        \x20            #.O.#\n\
        \x20            #####\n";
    assert_eq!(sandbox.run("tiltmill show b --index 0,2..").ok(), expected);
    let limited = sandbox.run("tiltmill show b --index 1,2 --max-moves 1").ok();
    assert!(limited.contains("within 1 move\n\n1: 1 move   2: no win\n"), "{limited}");
    assert_eq!(sandbox.run("tiltmill show b --index 0,4").fails(1, "there is no board 4"), "");

    sandbox.run("tiltmill show b --index 2..3 -o b.svg").ok();
    let svg = sandbox.read("b.svg");
    assert!(svg.contains(">2: 2 moves<") && svg.contains(">3: no win<"), "{svg}");
    sandbox.pipe(COINS.repeat(10_001), "tiltmill show --index 0..").fails(2, "at most 10,000");
}

/// Two coins in a corridor that winds through a square, with the moves that its win takes.
fn winding_board(side: usize) -> (String, usize) {
    let row = |row: usize| match row % 4 {
        _ if row == 0 || row == side - 1 => "#".repeat(side),
        1 | 3 => format!("#{}#", ".".repeat(side - 2)),
        2 => format!("{}.#", "#".repeat(side - 2)),
        _ => format!("#.{}", "#".repeat(side - 2)),
    };
    let mut rows: Vec<_> = (0..side).map(row).collect();
    rows[1].replace_range(..4, "#o#o");
    rows[side - 1].replace_range(side / 2..=side / 2, ".");
    let board = format!("{side} {side}\n{}\n", rows.join("\n"));
    let moves = tiltmill::Solver::new(tiltmill::Limit::NONE).solve(&board.parse().unwrap()).moves();
    (board, moves.unwrap() as usize)
}

#[test]
fn a_long_solution_fills_the_width_and_fits_a_screen() {
    for side in [9, 15, 25, 63] {
        let sandbox = Sandbox::new();
        let (board, moves) = winding_board(side);
        sandbox.write("b", board).run("tiltmill show b -o b.svg").ok();
        let svg = sandbox.read("b.svg");
        let pixels = |name: &str| -> usize {
            svg.split_once(name).unwrap().1.split('"').nth(1).unwrap().parse().unwrap()
        };
        assert!((1000..=1280).contains(&pixels("width")) && pixels("height") <= 660, "{side}");

        let text = sandbox.run("tiltmill show b").ok();
        let widest = text.lines().skip(1).map(str::len).max().unwrap();
        assert!((80 - side - 8..=80).contains(&widest) && text.lines().count() < 270, "{text}");
        // The last label ends with the last move, whether or not moves share frames.
        let last = text.lines().rev().nth(side).unwrap();
        assert!(last.split([' ', '-']).any(|word| word == moves.to_string()), "{last}");
    }
}

#[test]
#[cfg(unix)]
fn the_environment_sets_colour_and_width() {
    let sandbox = Sandbox::new();
    sandbox.write("b", MARBLES);
    assert!(sandbox.run("CLICOLOR_FORCE=1 tiltmill show b").ok().contains("\x1b[1;31mR\x1b[0m"));
    assert!(!sandbox.run("CLICOLOR_FORCE=1 NO_COLOR=1 tiltmill show b").ok().contains('\x1b'));
    assert!(sandbox.run("COLUMNS=25 tiltmill show b").ok().contains("\nstart     1 down\n"));
}

#[test]
fn moves_are_replayed_with_their_end_and_their_first_mistake() {
    let sandbox = Sandbox::new();
    sandbox.write("b", [MARBLES, HOPELESS].concat());
    for (flags, said, labels) in [
        ("--moves 'd, r'", "DR is a shortest win", "start 1 down 2 right"),
        (
            "--moves D",
            "D is unfinished after 1 move\nso far it keeps to a shortest way",
            "start 1 down",
        ),
        (
            "--moves DUDR",
            "DUDR wins at move 4\nit leaves the shortest way at move 2",
            "start 1 down 2 up ! 3 down 4 right",
        ),
        (
            "--moves DRUU",
            "DRUU wins at move 2, with 2 moves left over\nit leaves the shortest way at move 3",
            "start 1 down 2 right",
        ),
        (
            "--moves DL",
            "DL loses at move 2\nit leaves the shortest way at move 2",
            "start 1 down 2 left !",
        ),
        ("--moves -1", "-1 wrongly claims that there is no win", "start"),
        ("--moves -1 --index 1", "-1 rightly claims that there is no win", "start"),
        ("--moves LR --index 1", "LR loses at move 1, with 1 move left over", "start 1 left !"),
    ] {
        let shown = sandbox.run(&format!("tiltmill show b {flags}")).ok();
        let (heading, frames) = shown.split_once("\n\n").unwrap();
        assert_eq!(heading.split_once('\n').unwrap().1, said);
        assert!(frames.lines().next().unwrap().split_whitespace().eq(labels.split(' ')), "{shown}");
    }
    sandbox.run("tiltmill show b --moves DL -o b.svg").ok();
    assert!(sandbox.read("b.svg").contains(">DL loses at move 2<"));
    sandbox.run("tiltmill show b --moves up").fails(2, "expected the letters U, D, L and R");
    sandbox.run("tiltmill show b --moves D --index 0,1").fails(2, "replays one board");
    sandbox.run("tiltmill show b --moves D --max-moves 10").fails(2, "works with no limit");
}
