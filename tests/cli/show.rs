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
    assert!(sandbox.run("CLICOLOR_FORCE=1 tiltmill show b").ok().contains('\x1b'));
    assert!(!sandbox.run("CLICOLOR_FORCE=1 NO_COLOR=1 tiltmill show b").ok().contains('\x1b'));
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
