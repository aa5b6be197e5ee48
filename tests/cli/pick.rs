use crate::support::*;

#[test]
fn pick_leads_from_indices_to_boards_in_input_order() {
    let sandbox = Sandbox::new();
    sandbox
        .write("b", format!("title\nO . 0\n\n{MARBLES}{HOPELESS}"))
        .write("wanted", "\u{feff}index\r\n102\r\n100\r\n100\r\n");
    let picked = |flags: &str| sandbox.run(&format!("tiltmill pick b {flags}"));
    assert_eq!(picked("").ok(), [COINS, MARBLES, HOPELESS].concat());
    assert!(picked("--index 0").stderr.contains("skipped 1 line of text, the first at b:1"));
    assert_eq!(picked("--index 2,..0").ok(), [COINS, HOPELESS].concat());
    assert_eq!(picked("--index 1..,1..2").ok(), [MARBLES, HOPELESS].concat());
    assert_eq!(picked("--indices wanted --first-index 100").ok(), [COINS, HOPELESS].concat());
    picked("--index 1..3 -o out").fails(1, "there is no board 3: the input has 3 boards");
    picked("--index 5 --first-index 100").fails(1, "there is no board 5");
    sandbox.pipe("1\nx\n", "tiltmill pick b --indices -").fails(1, ":2:1: `x` is no index");
    assert_eq!(sandbox.files(), ["b", "wanted"]);
}

#[test]
fn split_writes_a_judges_tests_or_nothing() {
    let sandbox = Sandbox::new();
    sandbox
        .write("b", [MARBLES, COINS, MARBLES].concat())
        .write("wide", format!("oo{}", ".".repeat(19)));
    sandbox.run("tiltmill pick b --split t --judge 15644").fails(1, "board 1 is coins 1x3");
    sandbox.run("tiltmill pick b --split a/b --judge 15644").fails(1, "board 1 is coins 1x3");
    sandbox.run("tiltmill pick wide --split t --judge 16197").fails(1, "1 to 20 a side");
    assert_eq!(sandbox.files(), ["b", "wide"]);
    sandbox.run("tiltmill pick b --index 0,2 --split t --judge 15644").ok();
    assert_eq!(std::fs::read_dir(sandbox.path("t")).unwrap().count(), 4);
    assert_eq!(sandbox.read("t/001.in"), MARBLES);
    assert_eq!([sandbox.read("t/002.in"), sandbox.read("t/002.out")], [MARBLES, "2\nDR\n"]);
    sandbox.run("tiltmill pick b --index 0 --split t --judge 13460").fails(1, "not empty");
}

#[test]
fn a_tables_own_index_names_its_boards() {
    let sandbox = Sandbox::new();
    sandbox.write("sorted.csv", "index,board\n40,o.o\n1,oo\n7.0,o#o\n");
    let pick = |flags: &str| sandbox.run(&format!("tiltmill pick sorted.csv --format csv {flags}"));
    assert_eq!(pick("--index 1,40").ok(), "index,board\n40,o.o\n1,oo\n");
    assert_eq!(pick("--index 2..99").ok(), "index,board\n40,o.o\n7,o#o\n");
    assert_eq!(pick("--sample 3").ok(), "index,board\n40,o.o\n1,oo\n7,o#o\n");
    pick("--index 0,1").fails(1, "there is no board 0");
    pick("--index 8..39").fails(1, "there is no board 39");

    let show = |flags: &str| sandbox.run(&format!("tiltmill show sorted.csv {flags}")).ok();
    assert!(show("--index 7").contains("o#o") && show("").contains("o.o"));
    assert!(show("--index 1,40").contains("40: 1 move"));
}

#[test]
fn an_index_of_other_values_is_passed_over_and_a_mixed_one_refused() {
    let sandbox = Sandbox::new();
    let pick = |table: &str| sandbox.pipe(table, "tiltmill pick --index 1");
    assert_eq!(pick("index,board\na,o.o\nb,oo\n").ok(), "1 2\noo\n");
    pick("index,board\n1,o.o\n,oo\n").fails(1, "only some rows");
}

#[test]
fn a_bad_row_stops_a_pick_by_a_tables_own_index_only_if_it_is_asked_for() {
    let sandbox = Sandbox::new();
    let pick =
        |table: &str, index: &str| sandbox.pipe(table, &format!("tiltmill pick --index {index}"));
    let table = "index,board\n0,o.o\n1,\n2,oo\n3,o?o\n";
    assert_eq!(pick(table, "0,2").ok(), "1 3\no.o\n1 2\noo\n");
    assert_eq!(pick(table, "2..3").fails(1, ":5:"), "1 2\noo\n");
    assert_eq!(pick("id,board\n0,o.o\n1,\n2,oo\n", "0").ok(), "1 3\no.o\n");
    pick("id,board\n0,o.o\n1,\n2,oo\n", "2").fails(1, ":3:");
}
