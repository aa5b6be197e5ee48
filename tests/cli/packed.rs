//! Boards in every format that is written, and the packed file through the commands.

use std::fs;

use crate::support::*;

const DRAW: &str = "tiltmill generate --puzzle coins --count 9000 --size 2..4x3";

#[test]
fn every_format_holds_the_same_boards() {
    let sandbox = Sandbox::new();
    let text = sandbox.run(DRAW).ok();
    for name in ["b.tmb", "b.csv", "b.jsonl", "b.parquet"] {
        sandbox.run(&format!("{DRAW} -o {name}")).ok();
        assert!(sandbox.run(&format!("tiltmill pick {name}")).ok() == text, "{name}");
    }
    let packed = fs::read(sandbox.path("b.tmb")).unwrap();
    sandbox.run("tiltmill pick b.csv --threads 1 --format packed -o again").ok();
    assert!(fs::read(sandbox.path("again")).unwrap() == packed);
    assert!(sandbox.pipe(packed.repeat(2), "tiltmill pick").ok() == text.repeat(2));

    let table = sandbox
        .run("tiltmill generate --puzzle coins --size 1x2 --count 2 --start 41 --format csv");
    assert_eq!(table.ok(), "index,board\n41,oo\n42,oo\n");
}

#[test]
fn damage_is_an_error_unless_its_frame_is_stepped_over() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{DRAW} -o b.tmb")).ok();
    let last = sandbox.run("tiltmill pick b.tmb --index 8999").ok();
    let whole = fs::read(sandbox.path("b.tmb")).unwrap();
    for at in [0, 3, 4, 9, 40, whole.len() - 40, whole.len() - 1] {
        let mut changed = whole.clone();
        changed[at] ^= 2;
        sandbox.write("changed", &changed).write("cut", &whole[..at.max(1)]);
        for name in ["changed", "cut"] {
            sandbox.run(&format!("tiltmill solve {name} --keep-going -o out")).fails(1, name);
        }
        sandbox.pipe(&changed, "tiltmill solve -o out").fails(1, "<stdin>");
        if at == 40 {
            assert_eq!(sandbox.run("tiltmill pick changed --index 8999").ok(), last);
        }
    }
    assert!(!sandbox.path("out").exists());
    sandbox.run("tiltmill pick b.tmb --index 9000").fails(1, "the input has 9,000 boards");
    sandbox.run("tiltmill solve b.tmb --judge 13460").fails(1, "a coins board");
}
