//! Row k of a table is board k, in every format and wherever a chunk ends.

use std::sync::Arc;

use parquet::basic::{Compression, Encoding};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int32Type, Int64Type};
use parquet::file::properties::{WriterProperties, WriterVersion};
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::parser::parse_message_type;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::mapped;
use crate::board::Board;
use crate::input::compare::Reading;
use crate::input::tests::spelling::{joined, untidy_files};
use crate::input::{self, ChunkReader, ReadOptions, ReadRules};
use crate::pipeline::compare::{Setup, piped};
use crate::system::WorkerPool;
use crate::table::{Kind, TextCells};
use crate::testing::{any_board, seeded};

#[derive(Clone, Debug)]
struct Row {
    cell: Option<String>,
    /// `None` if the cell is bad.
    board: Option<Board>,
    guess: Option<&'static str>,
}

fn rows() -> impl Strategy<Value = Vec<Row>> {
    let bad = select(&[None, Some(""), Some("oo\n\noo"), Some("o./.."), Some("a \"b\", c")]);
    let cell = prop_oneof![
        4 => any_board().prop_map(|board| (Some(joined(&board)), Some(board))),
        2 => any_board().prop_map(|board| (Some(board.to_string()), Some(board))),
        2 => untidy_files(2).prop_map(|(mut boards, text)| (String::from_utf8(text).ok(), boards.pop())),
        1 => bad.prop_map(|cell| (cell.map(String::from), None)),
    ];
    let guess = select(&[None, Some(""), Some("-1"), Some("DR"), Some("d, r; u")]);
    vec((cell, guess).prop_map(|((cell, board), guess)| Row { cell, board, guess }), 0..30)
}

fn graded(pool: &WorkerPool, chunk_size: usize) -> Setup<'_> {
    let options = ReadOptions { guess_column: Some("guess".into()), ..ReadOptions::default() };
    Setup { pool, options, chunk_size, keep_going: true }
}

/// From a file and from a pipe.
fn assert_reads(table: &[u8], rows: &[Row], (chunk_size, threads): (usize, usize)) {
    let pool = WorkerPool::new(threads).unwrap();
    // A pipe with no bytes is an error.
    for input in [mapped(table), piped(if table.is_empty() { b"\n" } else { table }, 997)] {
        let read = graded(&pool, chunk_size).read(input);
        assert!(read.boards.iter().eq(rows.iter().map(|row| &row.board)), "{:?}", read.messages);
        let good = rows.iter().filter(|row| row.board.is_some());
        assert_eq!(read.guesses, good.map(|row| row.guess.unwrap_or("")).collect::<Vec<_>>());
        let bad: Vec<_> = (0..rows.len()).filter(|&row| rows[row].board.is_none()).collect();
        assert_eq!(read.messages.len(), bad.len(), "{:?}", read.messages);
        for (message, row) in read.messages.iter().zip(bad) {
            assert!(message.contains(&format!(": row {row}: ")), "{message}");
        }
    }
}

fn write_column<T: DataType>(
    group: &mut SerializedRowGroupWriter<'_, &mut Vec<u8>>,
    cells: impl Iterator<Item = Option<T::T>> + Clone,
) {
    let levels: Vec<i16> = cells.clone().map(|cell| cell.is_some().into()).collect();
    let mut column = group.next_column().unwrap().unwrap();
    column
        .typed::<T>()
        .write_batch(&cells.flatten().collect::<Vec<_>>(), Some(&levels), None)
        .unwrap();
    column.close().unwrap();
}

/// In row groups of 11 and pages of a few rows, with columns of numbers too.
fn parquet(rows: &[Row], way: usize) -> Vec<u8> {
    let compressions = [
        Compression::UNCOMPRESSED,
        Compression::SNAPPY,
        Compression::ZSTD(Default::default()),
        Compression::GZIP(Default::default()),
        Compression::LZ4_RAW,
    ];
    let encodings =
        [Encoding::PLAIN, Encoding::DELTA_LENGTH_BYTE_ARRAY, Encoding::DELTA_BYTE_ARRAY];
    let versions = [WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0];
    let properties = WriterProperties::builder()
        .set_compression(compressions[way % 5])
        .set_column_encoding("board".into(), encodings[way / 3 % 3])
        .set_writer_version(versions[way / 9 % 2])
        .set_dictionary_enabled(way / 18 == 1)
        .set_dictionary_page_size_limit(300)
        .set_data_page_size_limit(200)
        .set_write_batch_size(3);
    let schema = "message table { optional int32 whole; optional binary board (UTF8); \
                  optional binary guess (UTF8); optional double real; }";
    let mut file = Vec::new();
    let schema = Arc::new(parse_message_type(schema).unwrap());
    let mut writer =
        SerializedFileWriter::new(&mut file, schema, properties.build().into()).unwrap();
    for rows in rows.chunks(11) {
        let mut group = writer.next_row_group().unwrap();
        let numbers = (0..rows.len()).map(|row| [Some(-1), None, Some(70_000)][row % 3]);
        write_column::<Int32Type>(&mut group, numbers.clone());
        let boards = rows.iter().map(|row| row.cell.as_deref().map(ByteArray::from));
        write_column::<ByteArrayType>(&mut group, boards);
        write_column::<ByteArrayType>(&mut group, rows.iter().map(|row| row.guess.map(Into::into)));
        write_column::<DoubleType>(&mut group, numbers.map(|number| number.map(f64::from)));
        group.close().unwrap();
    }
    writer.close().unwrap();
    file
}

const PARQUET_WAYS: usize = 36;

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn csv_rows_are_boards(
        rows in rows(),
        (delimiter, crlf, all_quoted) in (select(b",;\t|"), any::<bool>(), any::<bool>()),
        run in (1..2000usize, 1..3usize),
    ) {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .terminator(if crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') })
            .quote_style(if all_quoted { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary })
            .from_writer(b"\xEF\xBB\xBF".to_vec());
        writer.write_record(["a\nremark", "Board", "GUESS"]).unwrap();
        for row in &rows {
            let cell = row.cell.as_deref().unwrap_or("");
            writer.write_record(["\"x\",\n\"", cell, row.guess.unwrap_or("")]).unwrap();
        }
        assert_reads(&writer.into_inner().unwrap(), &rows, run);
    }

    #[test]
    fn json_rows_are_boards(rows in rows(), run in (1..2000usize, 1..3usize)) {
        let line = |row: &Row| json!({"a": {"board": 1}, "board": row.cell, "guess": row.guess});
        let table: String = rows.iter().map(|row| format!("{}\r\n\n", line(row))).collect();
        assert_reads(table.as_bytes(), &rows, run);
        let array = json!(rows.iter().map(line).collect::<Vec<_>>());
        assert_reads(format!("{array}").as_bytes(), &rows, run);
        assert_reads(format!("{array:#}\n").as_bytes(), &rows, run);
    }

    #[test]
    fn parquet_rows_are_boards(rows in rows(), way in 0..PARQUET_WAYS, run in (1..2000usize, 1..3usize)) {
        assert_reads(&parquet(&rows, way), &rows, run);
    }
}

fn some_rows() -> Vec<Row> {
    let row = |cell: &str| Row { cell: Some(cell.into()), board: cell.parse().ok(), guess: None };
    ["o.o", "o./.o", "o./.o", "#####/#RBO#/#####"].map(row).into()
}

#[test]
fn a_parquet_guess_may_be_a_number() {
    let pool = WorkerPool::new(1).unwrap();
    let columns = [("whole", ["-1", "", "70000", "-1"]), ("real", ["-1.0", "", "70000.0", "-1.0"])];
    for (way, (column, wanted)) in (0..PARQUET_WAYS).flat_map(|way| columns.map(|it| (way, it))) {
        let mut setup = graded(&pool, 1000);
        setup.options.guess_column = Some(column.into());
        let guesses = setup.read(mapped(&parquet(&some_rows(), way))).guesses;
        assert_eq!(guesses, wanted);
    }
}

#[test]
fn damaged_parquet_gives_an_error_or_every_row() {
    let pool = WorkerPool::new(1).unwrap();
    for way in [0, 4, 15, 20, 27] {
        let whole = parquet(&some_rows(), way);
        for at in 0..whole.len() {
            let mut damaged = whole.clone();
            damaged[at] ^= [0xFF, 0x01, 0x10][at % 3];
            let read = graded(&pool, 1000).read(mapped(&damaged));
            assert!(read.boards.len() == 4 || !read.messages.is_empty(), "{way} {at}");
        }
        let read = graded(&pool, 1000).read(piped(&whole[..whole.len() - 9], 100));
        assert!(read.messages[0].starts_with("<input>: this Parquet file is damaged or cut short"));
    }
}

#[test]
fn parquet_files_joined_end_to_end_are_an_error() {
    let pool = WorkerPool::new(1).unwrap();
    let rows = some_rows();
    for lens in [[4, 4], [1, 4], [4, 1], [4, 0]] {
        let joined = lens.map(|len| parquet(&rows[..len], 0)).concat();
        let read = graded(&pool, 1000).read(mapped(&joined));
        assert!(read.boards.is_empty() && read.messages[0].contains("joined end to end"));
    }
}

/// Each kept column's kind and cells, with `~` for a missing one.
fn kept(table: &[u8], names: &[&str]) -> Vec<(Kind, String)> {
    let kept_columns = names.iter().map(|&name| name.into()).collect();
    let options = ReadOptions { kept_columns, ..ReadOptions::default() };
    let mut chunks = input::open(mapped(table), &options, &mut || Ok(())).unwrap();
    let mut reader = ChunkReader::default();
    let rules = ReadRules { keep_going: true, ..ReadRules::default() };
    let report = reader.read(&chunks.next(1 << 20).unwrap(), rules, &mut Reading::default());
    let shown = |cells: &TextCells| {
        assert_eq!(cells.len() as u64, report.boards);
        let each: Vec<_> = (0..cells.len()).map(|row| cells.get(row).unwrap_or(b"~")).collect();
        (cells.kind, String::from_utf8(each.join(&b' ')).unwrap())
    };
    report.kept.iter().map(shown).collect()
}

#[test]
fn kept_columns_have_a_cell_for_every_row_good_or_bad() {
    let csv = b"id,board\n007,oo\n\"a\"\"b\",o\n,,\n,oo\n";
    assert_eq!(kept(csv, &["id"]), [(Kind::Text, "007 a\"b ~".into())]);
    assert_eq!(kept(b"", &["id"]), [(Kind::Json, String::new())]);
    let json = b"[{\"board\":\"oo\",\"doc\":{\"id\":[1,\n 2.50]}}, 3,
        {\"doc.id\":\"a\\n\",\"doc\":{\"id\":0}}]";
    assert_eq!(kept(json, &["doc.id"]), [(Kind::Json, "[1,2.50] ~ \"a\\n\"".into())]);
    assert_eq!(
        kept(&parquet(&some_rows()[..2], 0), &["real", "whole"]),
        [(Kind::Float, "-1.0 ~".into()), (Kind::Integer, "-1 ~".into())]
    );
}

#[test]
fn a_tables_own_index_is_read_if_it_has_one() {
    let index = |text: &str| {
        let options = ReadOptions { own_index: true, ..ReadOptions::default() };
        let mut chunks = input::open(mapped(text.as_bytes()), &options, &mut || Ok(())).unwrap();
        let mut reader = ChunkReader::default();
        let rules = ReadRules { keep_going: true, ..ReadRules::default() };
        let report = reader.read(&chunks.next(1 << 20).unwrap(), rules, &mut Reading::default());
        assert_eq!((report.boards, report.kept.len()), (2, 0));
        report.index.map(|cells| [cells.parse::<u64>(0), cells.parse(1)])
    };
    assert_eq!(index("index,board\n7,o\n40,oo\n"), Some([Some(7), Some(40)]));
    assert_eq!(index("{\"index\":7,\"board\":\"oo\"}\n{}\n"), Some([Some(7), None]));
    assert_eq!(index("id,board\n7,oo\n40,oo\n"), None);
    assert_eq!(index("oo\n\noo\n"), None);
}

#[test]
fn a_cell_may_be_a_list_of_rows_or_of_rows_of_cells() {
    let in_csv =
        |cell: &str| read(&format!("id,board\n0,\"{}\"\n", cell.replace('"', "\"\"")), None);
    let lists = [
        r#"["o.", ".o"]"#,
        r#"[["o","."],[".","o"]]"#,
        r"('o.\n', '.o\n')",
        "['o.'\n '.o']",
        "[['o' '.']\n ['.' 'o']]",
        "array([b'o.', b'.o'], dtype='|S2')",
        "[np.str_('o.'), np.str_('.o')]",
        "[array(['o', '.'], dtype=object)\n array(['.', 'o'], dtype=object)]",
        "o,.;.,o",
    ];
    for cell in lists {
        assert_eq!(in_csv(cell).boards, [Some("o./.o".parse().unwrap())], "{cell}");
    }
    let bad = [
        "['o' ... 'o']",
        "['oo', None]",
        "['XX', 'oo']",
        "[['o.', '.o']]",
        "['oo'] ['..']",
        "[[['o'], ['o']]]",
        "[]",
    ];
    for cell in bad {
        assert_eq!(in_csv(cell).boards, [None], "{cell}");
    }
}

#[test]
fn what_a_table_passes_over_gets_a_note() {
    let cases = [
        ("Week 3,,\n,,\nid,board\n0,oo\n", "skipped 1 line of text, the first at <input>:1"),
        ("id,board\n,\n0,oo\n\"\",,\n\n", "skipped 3 empty rows"),
        ("board\noo\n\n \r\n", "skipped 2 empty rows"),
    ];
    for (text, note) in cases {
        let read = read(text, Some("board"));
        assert_eq!((read.boards.len(), read.notes.len()), (1, 1), "{text}");
        assert!(read.notes[0].starts_with(note), "{}", read.notes[0]);
    }
}

#[test]
fn a_quoted_field_that_swallows_rows_is_a_bad_board_at_its_quote() {
    let cases = [
        ("board\tsaid\noo\t\"a\noo\tb\"\n", ":2: row 0"),
        ("said\tboard\nc\too\n\"a\too\nb\"\too\n", ":3: row 1"),
        ("board,said,n\no./.o,\"a,1\n#####/#RBO#/#####,b,2\noo,c\",3\n", ":2: row 0"),
    ];
    for (text, place) in cases {
        let messages = read(text, None).messages;
        let wanted = format!("<input>{place}: a quoted field swallows lines");
        assert!(messages.len() == 1 && messages[0].starts_with(&wanted), "{messages:?}");
    }
    let good = [
        "board,said\n\"oo\n..\",\"Well,\nso, up\"\n",
        "said,board\n\"Well\nthen\",oo\n",
        "board,n\n\"..\noo\",1\n",
        "n,board,said\n1,oo,\"x\n2,0.0,y\"\n",
    ];
    for text in good {
        let read = read(text, None);
        assert_eq!((read.boards.len(), read.messages), (1, vec![]), "{text}");
    }
}

/// The guesses of a table, or the error that stops the run.
fn guesses(table: &[u8], column: &str, free_text: bool) -> Result<Vec<String>, String> {
    let pool = WorkerPool::new(1).unwrap();
    let mut setup = graded(&pool, 9);
    setup.options.guess_column = Some(column.into());
    setup.options.free_text = free_text;
    let mut read = setup.read(mapped(table));
    read.messages.pop().map_or(Ok(read.guesses), Err)
}

#[test]
fn a_list_is_a_guess_if_it_is_single_moves_or_one_item() {
    let in_csv = |cell: &str| format!("board,guess\noo,\"{}\"\n", cell.replace('"', "\"\""));
    let in_json = |cell: &str| format!("{{\"board\":\"oo\",\"guess\":{cell}}}\n");
    let read = |table: String| guesses(table.as_bytes(), "guess", false);
    let lists = [
        (r#"["D","r"]"#, "DR"),
        (r#"["Down", "←", "UP"]"#, "DLU"),
        (r#"["DDL"]"#, "DDL"),
        (r#"[["D","R"]]"#, "DR"),
        (r#"[["So.\nDR"]]"#, r"So.\nDR"),
        ("[-1]", "-1"),
        ("[null]", ""),
        ("[]", ""),
    ];
    for (list, guess) in lists {
        for table in [in_csv(list), in_json(list), in_csv(&list.replace('"', "'"))] {
            assert_eq!(read(table), Ok(vec![guess.into()]), "{list}");
        }
    }
    assert_eq!(read(in_csv(r#"['It\'s "D"\xa0']"#)), Ok(vec![r#"It\'s \"D\"\xc2\xa0"#.into()]));
    assert_eq!(read(in_csv("['D' 'R']")), Ok(vec!["DR".into()]));

    let others =
        [r#"["DD","D"]"#, r#"[["D"],["R"]]"#, r#"["D",null]"#, r#"[{"a":"D"}]"#, r#"{"a":"D"}"#];
    for other in others {
        for table in [in_csv(other), in_json(other), in_csv(&other.replace('"', "'"))] {
            let error = read(table).unwrap_err();
            assert!(error.contains(": row 0: ") && error.contains("name one reply"), "{error}");
        }
    }
    // A string is a reply, whatever it looks like. CSV has no other way to hold a model's JSON.
    assert_eq!(read(in_json(r#""[1, 2]""#)), Ok(vec!["[1, 2]".into()]));
    let reply = guesses(in_csv(r#"{"a":"D"}"#).as_bytes(), "guess", true);
    assert_eq!(reply, Ok(vec![r#"{\"a\":\"D\"}"#.into()]));
}

#[test]
fn a_missing_guess_is_blank_and_a_cut_emoji_is_replaced() {
    let json = [r#""\ud83d\ude00\ud83d""#, "NaN", "null"];
    let lines = json.map(|guess| format!("{{\"board\":\"oo\",\"guess\":{guess}}}\n"));
    let guesses = guesses(lines.concat().as_bytes(), "guess", false).unwrap();
    assert_eq!(guesses, [r"\xf0\x9f\x98\x80\xef\xbf\xbd", "", ""]);
}

#[test]
fn a_path_may_hold_the_numbers_of_items() {
    let json = br#"{"board":"oo","choices":[{"message":{"text":"D"}},{"message":{"text":"L"}}]}"#;
    assert_eq!(guesses(json, "choices.1.message.text", false), Ok(vec!["L".into()]));
    assert!(guesses(json, "choices.2.message.text", false).unwrap_err().contains("no column"));
}

/// A Parquet file whose one row has a board, and a list of so many times the same item.
fn parquet_list(item: &str, count: usize, version: WriterVersion) -> Vec<u8> {
    let schema = "message table { optional binary board (UTF8); optional group guess (LIST) { \
                  repeated group list { optional binary element (UTF8); } } }";
    let schema = Arc::new(parse_message_type(schema).unwrap());
    let properties = WriterProperties::builder().set_writer_version(version).build();
    let mut file = Vec::new();
    let mut writer = SerializedFileWriter::new(&mut file, schema, properties.into()).unwrap();
    let mut group = writer.next_row_group().unwrap();
    write_column::<ByteArrayType>(&mut group, [Some("oo".into())].into_iter());
    let repetitions: Vec<i16> = (0..count).map(|at| (at > 0).into()).collect();
    let mut column = group.next_column().unwrap().unwrap();
    let items = vec![ByteArray::from(item); count];
    let typed = column.typed::<ByteArrayType>();
    typed.write_batch(&items, Some(&vec![3; count]), Some(&repetitions)).unwrap();
    column.close().unwrap();
    group.close().unwrap();
    writer.close().unwrap();
    file
}

#[test]
fn a_parquet_list_is_a_guess_as_in_json_and_a_huge_one_is_refused() {
    for version in [WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0] {
        let read = |item, count| guesses(&parquet_list(item, count, version), "guess", false);
        assert_eq!(read("D", 30_000), Ok(vec!["D".repeat(30_000)]));
        assert_eq!(read("\"DL\"", 1), Ok(vec![r#"\"DL\""#.into()]));
        assert!(read("DL", 2).unwrap_err().contains("name one reply"));
        assert!(read("D", 40_000).unwrap_err().contains("more than 32,768 items"));
    }
}

#[test]
fn unsigned_ids_keep_their_kind_and_every_digit() {
    let schema = "message table { optional binary board (UTF8); optional int64 id (UINT_64); }";
    let schema = Arc::new(parse_message_type(schema).unwrap());
    let mut file = Vec::new();
    let mut writer = SerializedFileWriter::new(&mut file, schema, Default::default()).unwrap();
    let mut group = writer.next_row_group().unwrap();
    write_column::<ByteArrayType>(&mut group, [Some("oo".into()), Some("oo".into())].into_iter());
    write_column::<Int64Type>(&mut group, [Some(1), Some(-1)].into_iter());
    group.close().unwrap();
    writer.close().unwrap();
    assert_eq!(kept(&file, &["id"]), [(Kind::Unsigned, format!("1 {}", u64::MAX))]);
}

#[test]
fn the_apostrophe_before_a_formula_is_taken_off() {
    let csv = b"board,'=id\noo,'=1+1\noo,\"''@A1,B1\"\noo,'a\noo,'-5\noo,\"\"\noo,\n";
    assert_eq!(kept(csv, &["=id"]), [(Kind::Text, "=1+1 '@A1,B1 'a '-5  ~".into())]);
}

#[test]
fn a_table_may_stand_in_a_markdown_fence() {
    let tables = [
        "id,board\n0,oo\n",
        "| board |\n|---|\n| oo |\n",
        "{\"board\":\"oo\"}\n",
        "[\n {\"board\":\"oo\"}\n]\n",
    ];
    for table in tables {
        let read = read(&format!("Here:\n\n```text\n{table}```\n"), None);
        assert_eq!((read.boards, read.messages), (vec!["oo".parse().ok()], vec![]), "{table}");
    }
}

#[test]
fn a_json_array_that_is_cut_short_anywhere_is_an_error() {
    let array = "[{\"board\": \"oo\"},\n {\"board\": \"oo\", \"n\": [1.5, null]}\n]";
    for len in 1..array.len() {
        assert_eq!(read(&array[..len], Some("board")).messages.len(), 1, "{}", &array[..len]);
    }
}

fn read(text: &str, board_column: Option<&str>) -> Reading {
    let options = ReadOptions { board_column: board_column.map(Into::into), ..Default::default() };
    let setup =
        Setup { pool: &WorkerPool::new(1).unwrap(), options, chunk_size: 9, keep_going: true };
    let reading = setup.read(mapped(text.as_bytes()));
    assert_eq!(setup.read(piped(text.as_bytes(), 1)).boards, reading.boards);
    reading
}

#[test]
fn text_is_a_table_if_a_header_is_followed_by_no_board_file() {
    let keys: String = (0..2000).map(|key| format!("\"k{key}\":0,")).collect();
    let wide = format!("{{{keys}\"board\":\"oo\"}}");
    let cases = [
        (&wide[..], "+"),
        ("id,board\n", ""),
        ("[]", ""),
        ("id,board\n0,o./..\n1,oo\n", "-+"),
        ("id,moves,board\n1,2,\n2,1,oo\n", "-+"),
        (",board\n0,oo\n", "+"),
        ("Board,,\n#\n# by me\nid,board,n\n0,oo,1\n", "+"),
        ("| id | board |\n|---|---|\n| 1 | o./.o |\n", "+"),
        ("{\"board\":\"o\n\u{feff}{\"board\":\"oo\"}\n", "-+"),
        ("[{\"board\":\"oo\"}, null]\n[{\"board\":\"oo\"}]\n", "+-+"),
        ("Board,,\no,.,#\n.,o,.\n", "+"),
        ("board,answer\no.#\n.o.\n", "+"),
        ("1 2\noo\nid,board\n1 2\noo\n", "++"),
        ("id,board\n1,\n\n2,o./.o\n3,o.o", "-++"),
        ("sep=;\r\r\n\"id\" ; BOARD ;\r\r\n1; \"o.o\" ;\r\r\n\x1a", "+"),
        ("id\tboard\tnote\n1\to,.,o\n2\to.o\t5\" disk\n", "++"),
        ("{\"id\":1}\n{\"board\":[\"o.\",\".o\"]}\n{\"board\":\"o\\/o\"}", "-++"),
        ("{\"a\":-Infinity,\"b\":\"\\\"\",\"board\":NaN}\n{\"board\":\"oo\",\"a\":NaN}", "-+"),
        ("board\no./.o\n\no./.o\n", "++"),
        ("board,answer\n2 3\no.#\n.o.\n", "+"),
        ("Board,,\n2,3,\no,.,#\n.,o,.\n", "+"),
        ("{\"note\":\"my tests\"}\n2 3\no.#\n.o.\n", "+"),
        ("\"title\n1 2\noo\n", "+"),
        ("# my set\n\n{\"id\":1,\"board\":\"o./..\"}\n{\"board\":\"oo\"}\n", "-+"),
        ("PAR1 of 2\n1 2\noo\n", "+"),
    ];
    for (text, wanted) in cases {
        let read = read(text, None);
        let signs: String =
            read.boards.iter().map(|it| if it.is_some() { '+' } else { '-' }).collect();
        assert_eq!(signs, wanted, "{text}{:?}", read.messages);
    }
}

#[test]
fn a_header_of_several_lines_is_awaited_whole() {
    assert_eq!(read("id;\"a\nb\";g\n1;2;oo\n", Some("g")).boards, ["oo".parse().ok()]);
}

#[test]
fn a_tables_faults_have_their_places() {
    let long_cell = format!("g,n\n{},1\n", "#".repeat(2 << 20));
    let open_quote = format!("g\n\"{}", "#".repeat(17 << 20));
    let cases = [
        ("g\no.o\n\noo", ":3: row 1: the board's cell is empty"),
        ("n,g\n\"a\nb\",o.o\n2,o?o\n", ":4: row 1: the cell has text, but no board"),
        ("g\no../.X./..o\n", ":2: row 0: unknown cell `X`\n  | o../.X./..o\n  |      ^"),
        ("g\n\"oo\n\noo\"\n", ":2: row 0: the cell has 2 boards"),
        ("g,n\no.o,D,R\n", ":2: row 0: 3 fields, but the header has 2"),
        ("g,n\no.o,1\no.o", ":3: row 1: 1 field, but the header has 2"),
        ("g,n\no.o,\"a\no.o,\"b\"\n", ":2: row 0: a quote that is not closed"),
        ("{\"g\":\"oo\"}\n\n{\"g\":\"oo\"\n", ":3: row 1: this row is not one whole JSON object"),
        ("id;\x1bgrid\n", ": it has no column `g`, only `id`, `\\u{1b}grid`"),
        ("{\"id\":1}\n{\"map\":2}\n", ": it has no column `g`, only `id`, `map`"),
        ("g,g\n", ": it has more than one column `g`"),
        ("[{\"g\":\"oo\"},\n\n7]", ":3: row 1: this row is not one whole JSON object"),
        (&long_cell, ":2: row 0: a line of more than 1 MiB"),
        (&open_quote, ":2: row 0: a row of more than 16 MiB"),
    ];
    let pool = WorkerPool::new(1).unwrap();
    let options = ReadOptions { board_column: Some("g".into()), ..ReadOptions::default() };
    for (text, message) in cases {
        let setup =
            Setup { pool: &pool, options: options.clone(), chunk_size: 4, keep_going: true };
        let messages = setup.read(mapped(text.as_bytes())).messages;
        assert!(messages[0].starts_with(&format!("<input>{message}")), "{messages:?}");
    }
}

#[test]
fn what_is_wrong_with_a_first_row_is_named() {
    let long = format!("{{\"a\":\"{}\",\"board\":\"oo\"}}\n", "x".repeat(17 << 20));
    let nested =
        |depth| format!("{{\"a\":{}{},\"board\":\"oo\"}}", "[".repeat(depth), "]".repeat(depth));
    let cases: [(&[u8], _); _] = [
        (long.as_bytes(), ":1: row 0: a row of more than 16 MiB"),
        (&nested(300).into_bytes(), ":1: row 0: this row's JSON is nested more than 200 deep"),
        (b"{\"board\":\"oo\",\"a\":1.2.3}\n", ":1: row 0: this row is not one whole JSON object"),
        (b"id,board\n\"0,oo\n1,oo\n", ":2: row 0: a quote that is not closed"),
        (b"ARROW1\0\0\xff\xff\xff\xff", ": this is an Arrow (Feather) file"),
        (b"PARE\x2e\0\0\0", ": this Parquet file is encrypted"),
        (b"PAR1&\x00\x1c\x15", ": this Parquet file is damaged"),
    ];
    let pool = &WorkerPool::new(1).unwrap();
    let setup = Setup { pool, options: Default::default(), chunk_size: 1 << 20, keep_going: false };
    for (bytes, message) in cases {
        let messages = setup.read(mapped(bytes)).messages;
        assert!(messages[0].starts_with(&format!("<input>{message}")), "{messages:?}");
    }
    assert_eq!(read(&nested(128), None).boards, ["oo".parse().ok()]);
}
