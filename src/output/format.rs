//! The formats that are written, and the one list of what a file's name promises.

use std::path::Path;

use crate::system::{Error, Result, shown_path};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// For people: answers, boards in the clean form, or aligned columns.
    Text,
    Packed,
    Csv,
    Jsonl,
    Parquet,
    Svg,
}

/// Every extension that promises a format, with that format if tiltmill writes it.
const EXTENSIONS: &[(&str, Option<Format>)] = &[
    ("csv", Some(Format::Csv)),
    ("jsonl ndjson", Some(Format::Jsonl)),
    ("parquet pq", Some(Format::Parquet)),
    ("tmb", Some(Format::Packed)),
    ("svg", Some(Format::Svg)),
    ("json tsv xlsx xls ods xml yaml yml toml arrow feather ipc orc avro db sqlite duckdb", None),
    ("npy npz pkl pickle h5 hdf5 pt safetensors mat rds", None),
    ("gz gzip zst zstd xz bz2 lz4 br zip 7z tar tgz", None),
    ("png jpg jpeg gif webp bmp tif tiff eps ps pdf html htm docx", None),
];

impl Format {
    /// The formats of a file of boards. In each of these lists, the first is the default.
    pub const BOARDS: [Format; 5] =
        [Format::Text, Format::Packed, Format::Csv, Format::Jsonl, Format::Parquet];
    pub const TEXT_OR_TABLES: [Format; 4] =
        [Format::Text, Format::Csv, Format::Jsonl, Format::Parquet];
    pub const TABLES: [Format; 3] = [Format::Csv, Format::Jsonl, Format::Parquet];

    /// Gives the name that `--format` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Format::Text => "text",
            Format::Packed => "packed",
            Format::Csv => "csv",
            Format::Jsonl => "jsonl",
            Format::Parquet => "parquet",
            Format::Svg => "svg",
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Format::Text => "txt",
            Format::Packed => "tmb",
            _ => self.name(),
        }
    }

    pub fn is_table(self) -> bool {
        Format::TABLES.contains(&self)
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Format::Packed | Format::Parquet)
    }

    /// Chooses the format of an output: the one among `written` that its extension promises, or
    /// the first if it promises none. A name that promises any other format is bad usage.
    pub fn by_name(path: Option<&Path>, written: &[Format]) -> Result<Format> {
        let path = path.unwrap_or(Path::new(""));
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_listed = |names: &str| names.split(' ').any(|name| name == extension);
        match EXTENSIONS.iter().find(|(names, _)| is_listed(names)) {
            None => Ok(written[0]),
            Some((_, Some(format))) if written.contains(format) => Ok(*format),
            Some(_) => {
                let right: Vec<_> = written.iter().map(|format| format.extension()).collect();
                Err(Error::usage(format!(
                    "{} would not be written as .{extension}; use .{}",
                    shown_path(path),
                    right.join(", .")
                )))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choice(name: &str, written: &[Format]) -> Option<Format> {
        Format::by_name(Some(Path::new(name)), written).ok()
    }

    #[test]
    fn a_name_gets_the_format_that_it_promises_or_is_refused() {
        assert_eq!(choice("x.TMB", &Format::BOARDS), Some(Format::Packed));
        assert_eq!(choice("x.ndjson", &Format::BOARDS), Some(Format::Jsonl));
        assert_eq!(choice("x.dat", &Format::TABLES), Some(Format::Csv));
        assert_eq!(choice("x", &Format::TABLES), Some(Format::Csv));
        for name in ["x.arrow", "x.npy", "x.tmb", "x.csv.gz", "x.svg", "x.png"] {
            assert_eq!(choice(name, &Format::TEXT_OR_TABLES), None, "{name}");
        }
        assert_eq!(choice("x.parquet", &[Format::Text, Format::Svg]), None);
    }
}
