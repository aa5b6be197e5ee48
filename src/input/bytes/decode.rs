//! Decompresses an input by its name, and decodes its text to UTF-8.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub(in crate::input) type AnyReader = Box<dyn Read + Send>;

#[derive(Clone, Copy)]
pub(in crate::input) enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    /// The compression that a file's name ends in, and the name before that, in lower case.
    pub fn split_name(name: &str) -> (String, Option<Compression>) {
        let name = name.to_lowercase();
        match name.rsplit_once('.') {
            Some((stem, "gz")) => (stem.into(), Some(Compression::Gzip)),
            Some((stem, "zst")) => (stem.into(), Some(Compression::Zstd)),
            _ => (name, None),
        }
    }

    #[cfg(feature = "tables")]
    pub fn decompress(self, source: AnyReader) -> io::Result<AnyReader> {
        Ok(match self {
            Compression::Gzip => Box::new(flate2::read::MultiGzDecoder::new(source)),
            Compression::Zstd => Box::new(zstd::Decoder::new(source)?),
        })
    }

    #[cfg(not(feature = "tables"))]
    pub fn decompress(self, _: AnyReader) -> io::Result<AnyReader> {
        Err(io::Error::other("this build does not decompress: turn on the feature `tables`"))
    }
}

/// UTF-16 becomes UTF-8, and a byte-order mark is dropped. All other bytes pass as they are, so
/// binary formats may come this way too.
pub(in crate::input) fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// The decoded text as a part of `bytes`, unless decoding would have to copy it.
pub(in crate::input) fn decoded_in_place(bytes: &[u8]) -> Option<&[u8]> {
    let sample = &bytes[..bytes.len().min(32)];
    let mut text = Vec::new();
    decoded(sample).read_to_end(&mut text).ok()?;
    let dropped = sample.strip_suffix(&text[..])?;
    Some(&bytes[dropped.len()..])
}
