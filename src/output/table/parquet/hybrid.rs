//! Parquet's hybrid of runs and bit packing, in which it stores small integers.

use integer_encoding::VarInt;

/// Begins a data page with a bit for each row: whether it has a value. Gives how many have none.
pub(super) fn write_presence<T: Copy>(
    rows: &[T],
    is_present: impl Fn(T) -> bool,
    page: &mut Vec<u8>,
) -> u64 {
    let missing = rows.iter().filter(|&&row| !is_present(row)).count();
    let mut bits = Vec::new();
    if missing == 0 {
        write_run(rows.len(), 1, 1, &mut bits);
    } else {
        write_packed(rows, |row| is_present(row).into(), 1, &mut bits);
    }
    page.extend_from_slice(&(bits.len() as u32).to_le_bytes());
    page.extend_from_slice(&bits);
    missing as u64
}

/// Appends one value that is repeated `count` times.
pub(super) fn write_run(count: usize, value: u32, width: u32, out: &mut Vec<u8>) {
    out.extend((count << 1).encode_var_vec());
    out.extend_from_slice(&value.to_le_bytes()[..width.div_ceil(8) as usize]);
}

/// Appends values of `width` bits each, padded to a multiple of eight.
pub(super) fn write_packed<T: Copy>(
    codes: &[T],
    value: impl Fn(T) -> u32,
    width: u32,
    out: &mut Vec<u8>,
) {
    let groups = codes.len().div_ceil(8);
    out.extend((groups << 1 | 1).encode_var_vec());
    let end = out.len() + groups * width as usize;
    let mut pending = 0u64;
    let mut bits = 0;
    for &code in codes {
        pending |= u64::from(value(code)) << bits;
        bits += width;
        if bits >= 32 {
            out.extend_from_slice(&(pending as u32).to_le_bytes());
            pending >>= 32;
            bits -= 32;
        }
    }
    out.extend_from_slice(&pending.to_le_bytes());
    out.resize(end, 0);
}
