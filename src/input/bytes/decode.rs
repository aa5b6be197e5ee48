//! Decompresses an input by its name, and decodes its text to UTF-8.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub type AnyReader = Box<dyn Read + Send>;

/// Decompresses a file named `*.gz` or `*.zst`, and leaves any other as it is.
pub fn decompressed(name: &str, source: AnyReader) -> io::Result<AnyReader> {
    match name.to_lowercase().rsplit_once('.') {
        #[cfg(feature = "tables")]
        Some((_, "gz")) => Ok(Box::new(flate2::read::MultiGzDecoder::new(source))),
        #[cfg(feature = "tables")]
        Some((_, "zst")) => Ok(Box::new(zstd::Decoder::new(source)?)),
        #[cfg(not(feature = "tables"))]
        Some((_, "gz" | "zst")) => {
            Err(io::Error::other("this build does not decompress: turn on the feature `tables`"))
        }
        _ => Ok(source),
    }
}

/// Turns UTF-16 into UTF-8, and drops a byte-order mark. All other bytes pass as they are, so
/// binary formats may come this way too.
pub fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}
