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
