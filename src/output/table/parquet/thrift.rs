//! Thrift's compact protocol, in which Parquet stores its page headers and its footer.
//!
//! A struct is its fields in the order of their numbers, and then a zero byte:
//!
//! ```text
//!   dddd tttt   value      d: the field's number, less that of the field before
//!                          t: the value's type
//! ```

use integer_encoding::VarInt;

// The protocol's codes for types.
const I32: u8 = 5;
const I64: u8 = 6;
const BINARY: u8 = 8;
const LIST: u8 = 9;
const STRUCT: u8 = 12;

/// Builds a struct. Fields must be added in the order of their numbers, at most 15 apart.
#[derive(Default)]
pub(super) struct Struct {
    bytes: Vec<u8>,
    last_field: u8,
}

impl Struct {
    pub fn i32(self, field: u8, value: i32) -> Struct {
        self.field(field, I32).varint(value)
    }

    pub fn i64(self, field: u8, value: u64) -> Struct {
        self.field(field, I64).varint(value as i64)
    }

    pub fn binary(self, field: u8, value: &[u8]) -> Struct {
        self.field(field, BINARY).sized(value)
    }

    pub fn nested(self, field: u8, value: Struct) -> Struct {
        self.field(field, STRUCT).raw(&value.finish())
    }

    pub fn i32s(self, field: u8, items: &[i32]) -> Struct {
        items.iter().copied().fold(self.list(field, I32, items.len()), Struct::varint)
    }

    /// Adds a list of one string.
    pub fn one_binary(self, field: u8, item: &[u8]) -> Struct {
        self.list(field, BINARY, 1).sized(item)
    }

    pub fn structs(self, field: u8, items: impl ExactSizeIterator<Item = Struct>) -> Struct {
        let list = self.list(field, STRUCT, items.len());
        items.fold(list, |list, item| list.raw(&item.finish()))
    }

    pub fn finish(self) -> Vec<u8> {
        self.raw(&[0]).bytes
    }

    fn field(mut self, field: u8, type_code: u8) -> Struct {
        let distance = field - std::mem::replace(&mut self.last_field, field);
        self.raw(&[distance << 4 | type_code])
    }

    /// Begins a list. Its length shares a byte with the items' type if it is below 15.
    fn list(self, field: u8, item_type: u8, len: usize) -> Struct {
        let list = self.field(field, LIST).raw(&[(len.min(15) as u8) << 4 | item_type]);
        if len < 15 { list } else { list.varint(len) }
    }

    /// Appends a number seven bits to a byte. A signed one has its sign in the lowest bit.
    fn varint(self, value: impl VarInt) -> Struct {
        self.raw(&value.encode_var_vec())
    }

    fn sized(self, value: &[u8]) -> Struct {
        self.varint(value.len()).raw(value)
    }

    fn raw(mut self, bytes: &[u8]) -> Struct {
        self.bytes.extend_from_slice(bytes);
        self
    }
}
