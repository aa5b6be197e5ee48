//! Tells text from other data by its first bytes, and turns UTF-16 into UTF-8.

use std::io::{self, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub(super) fn is_utf16(start: &[u8]) -> bool {
    start.starts_with(b"\xFF\xFE") || start.starts_with(b"\xFE\xFF")
}

/// The marks that begin files which are not text, with what each is and what decodes it.
const MARKS: [(&[u8], &str, &str); 8] = [
    (b"\x1F\x8B", "compressed by gzip", "zcat"),
    (b"\x28\xB5\x2F\xFD", "compressed by zstd", "zstdcat"),
    (b"\xFD7zXZ", "compressed by xz", "xzcat"),
    (b"BZh9", "compressed by bzip2", "bzcat"),
    (b"\x04\x22\x4D\x18", "compressed by lz4", "lz4cat"),
    (b"PK\x03\x04", "a zip archive (save a spreadsheet as CSV)", "unzip -p"),
    (b"\xFF\xFE\0\0", "UTF-32", "iconv -f UTF-32 -t UTF-8"),
    (b"\0\0\xFE\xFF", "UTF-32", "iconv -f UTF-32 -t UTF-8"),
];

pub(super) fn refuse_binary(start: &[u8]) -> io::Result<()> {
    match MARKS.iter().find(|(mark, ..)| start.starts_with(mark)) {
        Some((_, what, tool)) => Err(io::Error::other(format!(
            "it is {what}; pipe it in, as in `{tool} FILE | tiltmill solve`"
        ))),
        None => Ok(()),
    }
}

/// The same bytes, or UTF-8 in place of UTF-16.
pub(crate) fn as_text<'a>(
    mut source: impl Read + Send + 'a,
) -> io::Result<Box<dyn Read + Send + 'a>> {
    // Reads no further than a mark could go, so that a short first line is not held up.
    let mut start = Vec::new();
    while MARKS.iter().any(|(mark, ..)| mark.len() > start.len() && mark.starts_with(&start))
        || start == b"\xFE"
    {
        if source.by_ref().take(1).read_to_end(&mut start)? == 0 {
            refuse_binary(&start)?;
            return Ok(Box::new(Cursor::new(if is_utf16(&start) { Vec::new() } else { start })));
        }
    }
    refuse_binary(&start)?;
    let (wide, whole) = (is_utf16(&start), Cursor::new(start).chain(source));
    if !wide {
        return Ok(Box::new(whole));
    }
    // Asked for just a few bytes, the decoder can lose part of its last character. The buffer
    // prevents that, and `take` keeps `read_to_end` from going around the buffer.
    Ok(Box::new(BufReader::new(DecodeReaderBytesBuilder::new().build(whole)).take(u64::MAX)))
}
