//! The formats that are written, and the one list of what a file's name promises.

use std::path::Path;

use crate::system::error::{Error, Result};
use crate::system::text::shown_path;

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

/// What becomes of an output whose extension promises a format that is not written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum IfFalse {
    /// A command that writes data refuses the name.
    RefuseData,
    /// A command that draws refuses the name.
    RefusePicture,
    /// The name gets a note, since released programs may rely on its being taken.
    Note,
}

/// Every extension that promises a format, with that format if tiltmill writes it.
const EXTENSIONS: &[(&[&str], Option<Format>, IfFalse)] = &[
    (&["csv"], Some(Format::Csv), IfFalse::Note),
    (&["jsonl"], Some(Format::Jsonl), IfFalse::RefuseData),
    (&["ndjson"], Some(Format::Jsonl), IfFalse::Note),
    (&["parquet"], Some(Format::Parquet), IfFalse::RefuseData),
    (&["tmb"], Some(Format::Packed), IfFalse::Note),
    (&["svg"], Some(Format::Svg), IfFalse::Note),
    (&["json", "tsv", "xlsx", "xls"], None, IfFalse::RefuseData),
    (&["gz", "zst", "xz", "bz2", "zip"], None, IfFalse::RefuseData),
    (&["png", "jpg", "jpeg", "gif", "pdf", "html"], None, IfFalse::RefusePicture),
    (&["arrow", "feather", "ipc", "orc", "avro", "pq", "ods", "xml"], None, IfFalse::Note),
    (&["npy", "npz", "pkl", "pickle", "h5", "hdf5", "pt", "rds"], None, IfFalse::Note),
    (&["db", "sqlite", "duckdb", "yaml", "yml", "toml"], None, IfFalse::Note),
    (&["zstd", "gzip", "lz4", "br", "7z", "tar", "tgz"], None, IfFalse::Note),
    (&["webp", "bmp", "tiff", "eps", "htm"], None, IfFalse::Note),
];

/// What the extension of a file's name says that it holds.
pub(crate) struct Promise<'a> {
    path: &'a Path,
    extension: String,
    format: Option<Format>,
    if_false: IfFalse,
}

impl Format {
    /// In each of these lists, the first is the default.
    pub const BOARDS: [Format; 5] =
        [Format::Text, Format::Packed, Format::Csv, Format::Jsonl, Format::Parquet];
    pub const TEXT_OR_TABLES: [Format; 4] =
        [Format::Text, Format::Csv, Format::Jsonl, Format::Parquet];
    pub const TABLES: [Format; 3] = [Format::Csv, Format::Jsonl, Format::Parquet];

    /// As `--format` takes it.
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

    /// The one of `written` that the name promises, or else the first.
    pub fn by_name(path: Option<&Path>, written: &[Format]) -> Format {
        let promised = path.and_then(Promise::of).and_then(|promise| promise.format);
        promised.filter(|format| written.contains(format)).unwrap_or(written[0])
    }

    /// The same, but some names that promise another format are refused.
    pub fn by_name_or_refuse(path: Option<&Path>, written: &[Format]) -> Result<Format> {
        let format = Format::by_name(path, written);
        let refusal = if written.contains(&Format::Svg) {
            IfFalse::RefusePicture
        } else {
            IfFalse::RefuseData
        };
        match Promise::broken_by(path, format).filter(|promise| promise.if_false == refusal) {
            None => Ok(format),
            Some(Promise { extension, .. }) => {
                let right: Vec<_> =
                    written.iter().map(|it| format!(".{}", it.extension())).collect();
                let right = right.join(", ");
                let verb = if refusal == IfFalse::RefusePicture { "draw" } else { "write" };
                Err(Error::usage(format!("this command does not {verb} .{extension}; use {right}")))
            }
        }
    }
}

impl Promise<'_> {
    fn of(path: &Path) -> Option<Promise<'_>> {
        let extension = path.extension()?.to_string_lossy().to_lowercase();
        let &(_, format, if_false) =
            EXTENSIONS.iter().find(|(names, ..)| names.contains(&extension.as_str()))?;
        Some(Promise { path, extension, format, if_false })
    }

    /// The name's promise, if writing this format would break it.
    pub fn broken_by(path: Option<&Path>, format: Format) -> Option<Promise<'_>> {
        Promise::of(path?).filter(|promise| promise.format != Some(format))
    }

    pub fn note(&self, written: Format) -> String {
        let Promise { path, extension, .. } = self;
        let path = shown_path(path);
        let written = written.name();
        format!("{path} is written as {written}, though .{extension} stands for another format")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The format, and whether the name gets a note. `None` if it is refused.
    fn choice(name: &str, written: &[Format]) -> Option<(Format, bool)> {
        let path = Some(Path::new(name));
        let format = Format::by_name_or_refuse(path, written).ok()?;
        Some((format, Promise::broken_by(path, format).is_some()))
    }

    #[test]
    fn a_name_gets_its_format_a_note_or_a_refusal() {
        assert_eq!(choice("x.TMB", &Format::BOARDS), Some((Format::Packed, false)));
        assert_eq!(choice("x.ndjson", &Format::BOARDS), Some((Format::Jsonl, false)));
        assert_eq!(choice("x.dat", &Format::TABLES), Some((Format::Csv, false)));
        assert_eq!(choice("x.arrow", &Format::TEXT_OR_TABLES), Some((Format::Text, true)));
        assert_eq!(choice("x.tmb", &Format::TEXT_OR_TABLES), Some((Format::Text, true)));
        assert_eq!(choice("x.csv.gz", &Format::TABLES), None);

        let pictures = [Format::Text, Format::Svg];
        assert_eq!(choice("x.parquet", &pictures), Some((Format::Text, true)));
        assert_eq!(choice("x.png", &pictures), None);
    }
}
