//! Decompresses pages, within a bound on their size.

use std::io::Read;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::Compression;

use crate::parallel::ScratchPool;

/// Why a page cannot be read. It completes a sentence about the column.
pub(super) type Problem = String;

pub(super) fn damaged() -> Problem {
    "is damaged".into()
}

/// Buffers are used again, since the system takes long to hand out the memory for a large page.
pub(super) type Buffers = Arc<ScratchPool<Vec<u8>>>;

/// A buffer that goes back to its pool.
struct Borrowed(Vec<u8>, Buffers);

impl AsRef<[u8]> for Borrowed {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        self.1.put(std::mem::take(&mut self.0));
    }
}

pub(super) fn decompress(
    packed: Bytes,
    compression: Compression,
    most: usize,
    buffers: &Buffers,
) -> Result<Bytes, Problem> {
    if packed.is_empty() || compression == Compression::UNCOMPRESSED {
        return Ok(packed);
    }
    let too_large = || "is damaged, or has a cell far larger than any board".to_string();
    let within = |len: usize| if len <= most { Ok(len) } else { Err(too_large()) };
    let mut bytes = buffers.take_or(Vec::new);
    let is_whole = match compression {
        Compression::SNAPPY => {
            // Snappy packs at most 64 bytes into 3.
            let len =
                snap::raw::decompress_len(&packed).ok().filter(|len| len / 22 <= packed.len());
            bytes.resize(within(len.ok_or_else(damaged)?)?, 0);
            snap::raw::Decoder::new().decompress(&packed, &mut bytes).is_ok()
        }
        Compression::ZSTD(_) => {
            bytes.clear();
            if let Ok(Some(len)) = zstd::zstd_safe::get_frame_content_size(&packed) {
                bytes.reserve(within(len as usize)?);
                zstd::zstd_safe::decompress(&mut bytes, &packed).is_ok()
            } else {
                let stream = zstd::Decoder::with_buffer(&packed[..]);
                stream.and_then(|it| it.take(most as u64 + 1).read_to_end(&mut bytes)).is_ok()
            }
        }
        other => {
            let name = format!("{other:?}");
            let name = name.split('(').next().unwrap_or_default();
            return Err(format!("is compressed by {name}; write it with zstd or snappy"));
        }
    };
    within(bytes.len())?;
    is_whole.then(|| Bytes::from_owner(Borrowed(bytes, buffers.clone()))).ok_or_else(damaged)
}
