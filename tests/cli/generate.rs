use crate::support::*;

/// What the POSIX command prints: a CRC of the bytes and their number, then that number.
fn cksum(bytes: &[u8]) -> String {
    let length = (0..8).map(|byte| bytes.len() as u64 >> (8 * byte)).take_while(|&left| left > 0);
    let crc = bytes.iter().copied().chain(length.map(|left| left as u8)).fold(0, |crc, byte| {
        (0..8)
            .fold(crc ^ (u32::from(byte) << 24), |crc, _| (crc << 1) ^ ((crc >> 31) * 0x04C1_1DB7))
    });
    format!("{} {}", !crc, bytes.len())
}

/// A seed stands for its boards for good. If this fails, fix the generator, not the test.
#[test]
fn the_stream_of_boards_never_changes() {
    let sandbox = Sandbox::new();
    let first = "10 10\n\
        ##########\n\
        #....#...#\n\
        #.....#..#\n\
        #.....#..#\n\
        #.#....B.#\n\
        #.....#..#\n\
        #.#.#..#R#\n\
        #....#...#\n\
        #......#O#\n\
        ##########\n";
    assert_eq!(sandbox.run("tiltmill generate --puzzle marbles --count 1").ok(), first);
    let golden = [
        ("marbles --count 10k", "1778945428 1160000"),
        ("coins --count 10k", "2021625926 4260000"),
        (
            "marbles --count 2k --size 1..64x1..64 --walls 0..1 --seed 18446744073709551615",
            "1705391457 2284705",
        ),
        ("coins --count 2k --size ..64x..64 --walls 0.3 --seed 7 --start 9T", "759877647 2190035"),
        ("marbles --count 100 --moves 11.. --seed 0", "2324859098 11600"),
        ("coins --count 100 --size 3..8x5 --moves unsolvable --seed 0", "3453613116 3706"),
    ];
    for (flags, checksum) in golden {
        let boards = sandbox.run(&format!("tiltmill generate --puzzle {flags}")).ok();
        assert_eq!(cksum(boards.as_bytes()), checksum, "{flags}");
    }
}

#[test]
fn runs_with_other_walls_share_random_numbers_only_if_a_seed_is_named() {
    let sandbox = Sandbox::new();
    let pieces = |flags: &str| {
        let boards = sandbox.run(&format!("tiltmill generate --puzzle coins --count 9 {flags}"));
        boards.ok().replace('#', ".")
    };
    assert_ne!(pieces("--walls 0.2"), pieces("--walls 0.3"));
    assert_eq!(pieces("--walls 0.2 --seed 0"), pieces("--walls 0.3 --seed 0"));
}

#[test]
fn a_board_depends_on_its_index_and_not_on_the_run() {
    let sandbox = Sandbox::new();
    for flags in ["--puzzle coins --size 1..9x1..9", "--puzzle marbles --moves 6..7"] {
        let generate = |more: &str| sandbox.run(&format!("tiltmill generate {flags} {more}")).ok();
        let parts = generate("--count 1.5k --threads 1")
            + &generate("--start 1500 --count 3_500 --threads 3");
        assert!(generate("--count 5k") == parts);
        assert_eq!(generate("--count 0"), "");
    }
}

#[test]
fn generate_gives_up_and_points_to_mine() {
    let ran = Sandbox::new().run(
        "tiltmill generate --puzzle coins --size 64 --walls 1 --moves 70 --count 1 --threads 1",
    );
    assert_eq!(ran.fails(1, "tiltmill mine"), "");
}
