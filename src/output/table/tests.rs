//! Each format against the values that went in, whatever form their columns have.

use std::cell::RefCell;

use serde_json::{Value, json};

use crate::output::{Format, Put};
use crate::system::error::Result;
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

#[cfg(feature = "tables")]
mod parquet {
    use ::parquet::basic::ColumnOrder;
    use ::parquet::file::reader::{FileReader, SerializedFileReader};
    use ::parquet::record::Field;
    use ::parquet::record::reader::RowIter;

    use super::*;

    fn open(table: &Table) -> SerializedFileReader<::bytes::Bytes> {
        SerializedFileReader::new(bytes(table, Format::Parquet).into()).unwrap()
    }

    fn read(table: &Table) -> Vec<Value> {
        let value = |field: Field| match field {
            Field::Long(number) => json!(number),
            Field::Double(number) => json!(number),
            Field::Bool(truth) => json!(truth),
            Field::Str(text) => json!(text),
            Field::Null => Value::Null,
            other => panic!("{other}"),
        };
        let rows =
            RowIter::from_file_into(Box::new(open(table))).map(|row| row.unwrap().into_columns());
        rows.map(|row| row.into_iter().map(|(name, field)| (name, value(field))).collect())
            .collect()
    }

    #[test]
    fn it_holds_the_values_of_every_form() {
        for len in [0, 1, 9, 3000] {
            let (table, rows) = every_form(len);
            assert!(read(&table) == rows, "{len} rows");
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
