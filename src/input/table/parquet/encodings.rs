//! The ways in which Parquet packs numbers. Each function gives `None` for damaged data, and makes
//! no more numbers than it is asked for.

/// Bytes that are read from the front.
pub(super) struct Unread<'a>(pub &'a [u8]);

impl<'a> Unread<'a> {
    #[inline]
    pub fn take(&mut self, len: usize) -> Option<&'a [u8]> {
        self.0.split_off(..len)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    /// Bytes that follow their count.
    #[inline]
    pub fn counted(&mut self) -> Option<&'a [u8]> {
        let len = u32::from_le_bytes(self.array()?);
        self.take(len as usize)
    }

    fn unsigned(&mut self) -> Option<u64> {
        let len = 1 + self.0.iter().take(10).position(|&byte| byte < 0x80)?;
        Some(
            self.take(len)?
                .iter()
                .rev()
                .fold(0, |value, &byte| value << 7 | u64::from(byte & 0x7F)),
        )
    }

    fn count(&mut self) -> Option<usize> {
        u32::try_from(self.unsigned()?).ok().map(|count| count as usize)
    }

    fn signed(&mut self) -> Option<i64> {
        self.unsigned().map(|zigzag| (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
    }

    /// Of `packed` numbers of `width` bits, the first `wanted`. Writers may leave out the rest.
    fn bit_packed(
        &mut self,
        packed: usize,
        wanted: usize,
        width: usize,
    ) -> Option<impl Iterator<Item = u64> + use<'a>> {
        let bytes = self.take((packed * width).div_ceil(8).min(self.0.len()))?;
        let number = move |index: usize| {
            let (rest, mut window) = (&bytes[index * width / 8..], [0; 16]);
            match rest.first_chunk() {
                Some(whole) => window = *whole,
                None => window[..rest.len()].copy_from_slice(rest),
            }
            (u128::from_le_bytes(window) >> (index * width % 8) & ((1 << width) - 1)) as u64
        };
        (width <= 64 && wanted * width <= 8 * bytes.len()).then(|| (0..wanted).map(number))
    }

    /// Runs of one number and groups of bit-packed ones, in turns.
    pub fn runs(&mut self, width: usize, count: usize) -> Option<Vec<u32>> {
        let mut numbers = Vec::new();
        while numbers.len() < count {
            let (header, wanted) = (self.count().filter(|_| width <= 32)?, count - numbers.len());
            if header % 2 == 1 {
                let packed = header / 2 * 8;
                let group = self.bit_packed(packed, packed.min(wanted), width)?;
                numbers.extend(group.map(|number| number as u32));
            } else {
                let bytes = self.take(width.div_ceil(8))?;
                let number =
                    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
                numbers.resize(numbers.len() + (header / 2).min(wanted), number);
            }
        }
        Some(numbers)
    }

    /// A first number, then blocks of bit-packed differences.
    pub fn deltas(&mut self, count: usize) -> Option<Vec<i64>> {
        let (block_len, groups, total) = (self.count()?, self.count()?, self.count()?);
        let group_len = block_len.checked_div(groups).filter(|_| total == count)?;
        let mut last = self.signed()?;
        let mut numbers = vec![last; count.min(1)];
        while numbers.len() < count {
            let least = self.signed()?;
            for &width in self.take(groups)? {
                let wanted = group_len.min(count - numbers.len());
                if wanted == 0 {
                    break;
                }
                for delta in self.bit_packed(group_len, wanted, width.into())? {
                    last = last.wrapping_add(least).wrapping_add(delta as i64);
                    numbers.push(last);
                }
            }
        }
        Some(numbers)
    }
}
