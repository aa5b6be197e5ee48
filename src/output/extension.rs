//! What a file's name promises about its contents.

use std::path::Path;

/// In lower case.
pub(crate) fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}

/// The extension, if it names a format that plain text is not.
pub(crate) fn format_extension(path: &Path) -> Option<String> {
    const FORMATS: [&str; 11] =
        ["json", "jsonl", "parquet", "tsv", "xlsx", "xls", "gz", "zst", "xz", "bz2", "zip"];
    extension(path).filter(|extension| FORMATS.contains(&extension.as_str()))
}
