use crate::support::*;

#[test]
fn bench_has_a_row_for_each_input_puzzle_and_engine() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("tiltmill bench --list").ok().lines().count(), 3 + 4 * 4);
    sandbox.write("=a", [MARBLES, COINS].concat());
    let csv = sandbox.run("tiltmill bench =a --engine textbook --engine cells/bytes --format csv | cut -d, -f1-9,12-").ok();
    let expected = "input,puzzle,engine,encoding,visited,simd,threads,max_moves,boards,expanded_per_board,state_bits,visited_bytes\n\
        '=a,marbles,textbook,,,,1,10,1,,,\n\
        '=a,marbles,cells/bytes,cells,bytes,,1,10,1,5.0,10,625\n\
        '=a,coins,textbook,,,,1,10,1,,,\n\
        '=a,coins,cells/bytes,cells,bytes,,1,10,1,1.0,4,9\n";
    assert_eq!(csv, expected);
    sandbox.run("tiltmill bench /dev/null").fails(1, "no board");
}
