//! Maps or streams an input's bytes, and hands them out in chunks.

mod cut;
mod decode;
mod mapped;
mod source;
mod stream;

pub use cut::Cuts;
pub use decode::{AnyReader, decoded, decompressed};
pub use mapped::MappedFile;
pub use source::{ByteSource, ChunkEnd, InputSlice};
pub use stream::Stream;
