use crate::support::*;

#[test]
fn a_census_is_csv_with_the_unsolvable_first() {
    let sandbox = Sandbox::new();
    // Of `oo.`, `oo#`, `o.o`, `o#o` and the mirror images, each is won by one move sideways.
    assert_eq!(
        sandbox.run("tiltmill census --puzzle coins --size 1x3").ok(),
        "status,moves,boards\nunsolvable,,0\nsolved,1,6\n"
    );
    let longest = sandbox
        .run("tiltmill census --puzzle marbles --size 5x6 --hardest h | tail -1 | cut -d, -f2")
        .ok();
    assert_eq!(sandbox.run("tiltmill solve h --max-moves none --engine textbook").ok(), longest);
}

#[test]
fn an_interrupted_mine_writes_what_it_found() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("tiltmill mine --puzzle marbles --seconds 300 -o best");
    wait_until(|| !sandbox.files().is_empty());
    sandbox.signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert!(
        sandbox.run("tiltmill solve best --max-moves none").ok().trim().parse::<u32>().unwrap()
            > 10
    );
}
