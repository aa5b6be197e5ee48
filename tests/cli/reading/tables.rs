use crate::support::*;

#[test]
fn the_tables_that_solve_writes_are_read_again_from_files_and_pipes() {
    let sandbox = Sandbox::new();
    let boards =
        sandbox.run("tiltmill generate --puzzle marbles --count 9k --size 4..20x4..20").ok();
    sandbox.write("b", &boards);
    for format in ["csv", "jsonl", "parquet"] {
        sandbox.run(&format!("tiltmill solve b --board --path -o t.{format}")).ok();
        assert_eq!(sandbox.run(&format!("tiltmill pick t.{format}")).ok(), boards);
        let piped = format!("tiltmill solve b --board --format {format} | tiltmill pick");
        assert_eq!(sandbox.run(&piped).ok(), boards);
    }
}

#[test]
fn an_empty_cell_keeps_its_place() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "board\no./.o\n\no./.o\n").write("t.txt", "board\no./.o\n\no./.o\n");
    for flags in ["t.csv", "t.txt --board-column board"] {
        let ran = sandbox.run(&format!("tiltmill solve --keep-going {flags}"));
        assert_eq!(ran.stdout, "1\nerror\n1\n");
        ran.fails(1, ":3: row 1: the board's cell is empty");
    }
    let ran = sandbox.run("tiltmill solve t.txt");
    assert!(ran.stderr.contains("could be a title\n  = --board-column"), "{}", ran.stderr);
    assert_eq!(ran.ok(), "1\n1\n");
}

#[test]
fn a_table_without_the_column_lists_those_it_has() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "id,grid\n7,o./.o\n").write("b", COINS);
    sandbox.run("tiltmill solve t.csv").fails(1, "only `id`, `grid`\n  = --board-column");
    sandbox.run("tiltmill solve t.csv --board-column map").fails(1, "no column `map`, only `id`");
    assert_eq!(sandbox.run("tiltmill solve t.csv --board-column grid").ok(), "1\n");
    sandbox.run("tiltmill solve b -o t.parquet").ok();
    sandbox.run("tiltmill pick t.parquet").fails(1, "no column `board`, only `index`, `puzzle`");
}
