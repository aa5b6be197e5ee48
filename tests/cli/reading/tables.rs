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
fn a_folder_is_its_parts_at_any_depth_in_natural_order() {
    let sandbox = Sandbox::new();
    let parts = ["a.parquet", "k=9/part.2.parquet", "k=9/part.10.parquet", "k=10/x/0.parquet"];
    let mut boards = String::new();
    for (floor, part) in parts.iter().chain(&["_tmp/0.parquet", "k=9/.0.parquet"]).enumerate() {
        let board = format!("1 {}\noo{}\n", floor + 2, ".".repeat(floor));
        std::fs::create_dir_all(sandbox.path(&format!("all/{part}")).parent().unwrap()).unwrap();
        sandbox.pipe(&board, &format!("tiltmill pick -o all/{part}")).ok();
        boards += if floor < parts.len() { &board } else { "" };
    }
    assert_eq!(sandbox.run("tiltmill pick all").ok(), boards);
    sandbox.write("all/k=9/part.3.parquet", "").run("tiltmill pick all").fails(1, "is empty");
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
    assert!(ran.stderr.contains("could be a title\n  = --extract"), "{}", ran.stderr);
    assert_eq!(ran.ok(), "1\n1\n");
}

#[test]
fn a_table_without_the_column_lists_those_it_has() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "id,grid\n7,o./.o\n").write("b", COINS);
    sandbox.run("tiltmill solve t.csv").fails(1, "--board-column NAME");
    sandbox.run("tiltmill solve t.csv --board-column map").fails(1, "no column `map`, only `id`");
    assert_eq!(sandbox.run("tiltmill solve t.csv --board-column grid").ok(), "1\n");
    sandbox.run("tiltmill solve b -o t.parquet").ok();
    sandbox.run("tiltmill pick t.parquet").fails(1, "no column `board`, only `index`, `puzzle`");
}
