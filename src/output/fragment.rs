//! Short texts that are appended by one copy of a fixed size, with no call and no branch.

#[derive(Clone, Copy)]
pub(super) struct Fragment<const N: usize> {
    bytes: [u8; N],
    len: u8,
}

impl<const N: usize> Fragment<N> {
    /// Stores a text of at most `N` bytes.
    pub fn new(text: impl AsRef<[u8]>) -> Self {
        let text = text.as_ref();
        let mut bytes = [0; N];
        bytes[..text.len()].copy_from_slice(text);
        Fragment { bytes, len: text.len() as u8 }
    }

    pub fn if_short(text: &[u8]) -> Option<Self> {
        (text.len() <= N).then(|| Fragment::new(text))
    }

    pub fn text(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }

    /// Overwrites `N` bytes, and gives how many of them are the text.
    #[inline(always)]
    pub fn write_at_start(&self, room: &mut [u8]) -> usize {
        room[..N].copy_from_slice(&self.bytes);
        self.len.into()
    }

    #[inline(always)]
    pub fn append_to(&self, out: &mut Vec<u8>) {
        let end = out.len() + usize::from(self.len);
        out.extend_from_slice(&self.bytes);
        out.truncate(end);
    }
}

pub(super) fn append_number(number: impl itoa::Integer, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// A number that only ever goes up by one, kept as its digits.
pub(super) struct DecimalCounter {
    /// All but the last two digits, so it is empty below 100.
    hundreds: Fragment<24>,
    value: u64,
}

impl DecimalCounter {
    pub fn new(value: u64) -> DecimalCounter {
        let mut digits = itoa::Buffer::new();
        DecimalCounter {
            hundreds: Fragment::new(if value < 100 { "" } else { digits.format(value / 100) }),
            value,
        }
    }

    #[inline(always)]
    pub fn append_and_advance(&mut self, out: &mut Vec<u8>) {
        let units = (self.value % 100) as u8;
        if self.value < 10 {
            out.push(b'0' + units);
        } else {
            self.hundreds.append_to(out);
            out.extend_from_slice(&[b'0' + units / 10, b'0' + units % 10]);
        }
        self.value += 1;
        if units == 99 {
            *self = DecimalCounter::new(self.value);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_counter_reads_as_its_number() {
        for start in [0, 9_950, i64::MAX as u64 - 299] {
            let mut counter = DecimalCounter::new(start);
            for value in start..start + 300 {
                let mut text = Vec::new();
                counter.append_and_advance(&mut text);
                assert_eq!(text, value.to_string().as_bytes());
            }
        }
    }
}
