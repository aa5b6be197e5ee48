//! Each format against the values that went in, whatever form their columns have.

use std::cell::RefCell;

use serde_json::{Value, json};

use crate::output::{Format, Put};
use crate::system::Result;
use crate::table::{Cells, CodedCells, Kind, MISSING, Meaning, Table, TextCells};

impl Put for RefCell<Vec<u8>> {
    fn put(&self, bytes: &[u8]) -> Result<()> {
        self.borrow_mut().extend_from_slice(bytes);
        Ok(())
    }
}

fn bytes(table: &Table, format: Format) -> Vec<u8> {
    let out = RefCell::new(Vec::new());
    table.clone().write(format, &out).unwrap();
    out.into_inner()
}

fn text(table: &Table, format: Format) -> String {
    String::from_utf8(bytes(table, format)).unwrap()
}

fn coded(meaning: Meaning, codes: impl Iterator<Item = u32>) -> Cells {
    let mut cells = CodedCells::new(meaning);
    codes.for_each(|code| cells.extend(&[code]));
    Cells::Coded(cells)
}

/// A column of each form, and the rows that they stand for.
fn every_form(len: u32) -> (Table, Vec<Value>) {
    const LONG: &str = "a word that is too long to be looked up, with a comma";
    let few = |row: u32| if row.is_multiple_of(5) { MISSING } else { 3 + row % 7 };
    let mut table = Table::default();
    table.add("index", Cells::Sequence(95..95 + u64::from(len)));
    table.add("same", coded(Meaning::NumbersFrom(10), (0..len).map(|_| 0)));
    table.add("few", coded(Meaning::NumbersFrom(0), (0..len).map(few)));
    table.add("many", coded(Meaning::NumbersFrom(0), (0..len).map(|row| row * 1000)));
    table.add("word", coded(Meaning::words(&["a", LONG]), (0..len).map(|row| row % 2)));
    table.add("none", coded(Meaning::words(&["a"]), (0..len).map(|_| MISSING)));
    let path = |row: u32| "LR".repeat(row as usize % 40);
    let mut paths = TextCells::new(Kind::Plain);
    paths.extend_with(|texts| {
        (0..len).for_each(|row| texts.push_with(|out| out.extend(path(row).bytes())))
    });
    table.add("path", Cells::Text(paths));
    let row = |row: u32| {
        json!({
            "index": 95 + row,
            "same": 10,
            "few": (few(row) != MISSING).then(|| few(row)),
            "many": row * 1000,
            "word": if row.is_multiple_of(2) { "a" } else { LONG },
            "none": null,
            "path": (!row.is_multiple_of(40)).then(|| path(row)),
        })
    };
    (table, (0..len).map(row).collect())
}

#[test]
fn jsonl_and_csv_hold_the_values_of_every_form() {
    for len in [0, 1, 9, 3000] {
        let (table, rows) = every_form(len);
        let lines = text(&table, Format::Jsonl);
        assert!(lines.lines().map(|line| line.parse::<Value>().unwrap()).eq(rows.clone()));

        let csv = bytes(&table, Format::Csv);
        let records: Vec<_> = csv::Reader::from_reader(&csv[..]).into_records().collect();
        assert_eq!(records.len(), rows.len());
        for (record, row) in records.into_iter().zip(&rows) {
            let wanted = table.fields.iter().map(|field| match &row[&*field.name] {
                Value::Null => String::new(),
                value => value.as_str().map_or(value.to_string(), Into::into),
            });
            assert!(record.unwrap().iter().eq(wanted));
        }
    }
}

#[test]
fn values_from_json_stay_as_they_are_or_become_text() {
    let mut cells = TextCells::new(Kind::Json);
    for value in [r#""a\n\u00e9""#, "1.50", "[1,\n 2]", "null", r#""\ud83d""#] {
        cells.push(Some(value.as_bytes()));
    }
    let mut table = Table::default();
    table.add("id", Cells::Text(cells));
    let values = text(&table, Format::Jsonl).replace("{\"id\":", "").replace("}\n", " | ");
    assert_eq!(values, r#""a\n\u00e9" | 1.50 | [1, 2] | null | "\ud83d" | "#);
    assert!(text(&table, Format::Csv).starts_with("id\n\"a\né\"\n1.50\n\"[1,\n 2]\"\n\n\u{fffd}"));
}

#[test]
fn jsonl_has_null_for_a_number_that_json_lacks_at_any_depth() {
    let mut cells = TextCells::new(Kind::Json);
    for value in ["NaN", "-Infinity", r#"{"NaN\"NaN":[Infinity,-1,"\\",NaN]}"#] {
        cells.push(Some(value.as_bytes()));
    }
    let mut table = Table::default();
    table.add("x", Cells::Text(cells));
    let lines = text(&table, Format::Jsonl);
    let values: Vec<_> =
        lines.lines().map(|line| line.parse::<Value>().unwrap()["x"].take()).collect();
    assert_eq!(values, [json!(null), json!(null), json!({"NaN\"NaN": [null, -1, "\\", null]})]);
}

#[cfg(feature = "tables")]
mod parquet {
    use ::parquet::basic::ColumnOrder;
    use ::parquet::file::reader::{FileReader, SerializedFileReader};
    use ::parquet::record::Field;
    use ::parquet::record::reader::RowIter;

    use super::*;
    use crate::output::Writer;
    use crate::system::WorkerPool;

    fn open(table: &Table) -> SerializedFileReader<::bytes::Bytes> {
        SerializedFileReader::new(bytes(table, Format::Parquet).into()).unwrap()
    }

    fn read(table: &Table) -> Vec<Value> {
        rows_of(bytes(table, Format::Parquet)).unwrap()
    }

    fn rows_of(file: Vec<u8>) -> ::parquet::errors::Result<Vec<Value>> {
        let value = |field: Field| match field {
            Field::Long(number) => json!(number),
            Field::ULong(number) => json!(number),
            Field::Double(number) => json!(number),
            Field::Bool(truth) => json!(truth),
            Field::Str(text) => json!(text),
            Field::Null => Value::Null,
            other => panic!("{other}"),
        };
        let reader = SerializedFileReader::new(::bytes::Bytes::from(file))?;
        let named = |(name, field)| (name, value(field));
        let rows = RowIter::from_file_into(Box::new(reader));
        rows.map(|row| Ok(row?.into_columns().into_iter().map(named).collect())).collect()
    }

    #[test]
    fn it_holds_the_values_of_every_form() {
        for len in [0, 1, 9, 3000] {
            let (table, rows) = every_form(len);
            assert!(read(&table) == rows, "{len} rows");
        }
    }

    #[test]
    fn every_kind_keeps_its_values() {
        let columns = [("id", Kind::Unsigned), ("flag", Kind::Boolean), ("low", Kind::Integer)];
        let row = |at: u64| {
            let flag = (!at.is_multiple_of(7)).then_some(at.is_multiple_of(3));
            json!({"id": u64::MAX - at, "flag": flag, "low": i64::MIN + at as i64})
        };
        let rows: Vec<_> = (0..20_000).map(row).collect();
        let values = |row: &Value| columns.map(|(name, _)| row[name].clone()).into();
        let table = Table::from_rows(&columns, &rows.iter().map(values).collect::<Vec<_>>());
        assert!(read(&table) == rows);
    }

    #[test]
    fn a_column_of_no_kind_takes_that_of_other_rows() {
        let part = |kind, value| Table::from_rows(&[("id", kind)], &[vec![value]]);
        let out = RefCell::new(Vec::new());
        let pool = WorkerPool::new(1).unwrap();
        let nulls = part(Kind::Null, Value::Null);
        let mut writer = Writer::create(Format::Parquet, &nulls, &out, &pool).unwrap();
        for table in [nulls.clone(), part(Kind::Integer, json!(7)), nulls] {
            writer.write_table(table).unwrap();
        }
        assert!(writer.write_table(part(Kind::Text, json!("7"))).is_err());
        writer.finish().unwrap();
        let wanted = [json!({"id": null}), json!({"id": 7}), json!({"id": null})];
        assert_eq!(rows_of(out.into_inner()).unwrap(), wanted);
    }

    #[test]
    fn a_flipped_bit_in_any_page_fails_its_checksum() {
        let (table, _) = every_form(300);
        let file = bytes(&table, Format::Parquet);
        for chunk in open(&table).metadata().row_group(0).columns() {
            let (start, len) = chunk.byte_range();
            let dictionary_end = chunk.dictionary_page_offset().map(|_| chunk.data_page_offset());
            for page_end in dictionary_end.into_iter().chain([(start + len) as i64]) {
                let mut damaged = file.clone();
                damaged[page_end as usize - 1] ^= 1;
                let error = rows_of(damaged).unwrap_err().to_string();
                assert!(error.contains("checksum"), "{}: {error}", chunk.column_path());
            }
        }
    }

    #[test]
    fn floats_sort_by_their_type_so_that_older_polars_opens_them() {
        let columns = [("chance", Kind::Float), ("is_hard", Kind::Boolean), ("name", Kind::Text)];
        let table = Table::from_rows(&columns, &[vec![json!(0.25), json!(true), json!("")]]);
        assert_eq!(read(&table), [json!({"chance": 0.25, "is_hard": true, "name": ""})]);
        let file = open(&table);
        let orders = file.metadata().file_metadata().column_orders().unwrap();
        assert!(orders.iter().all(|order| matches!(order, ColumnOrder::TYPE_DEFINED_ORDER(_))));
    }
}
