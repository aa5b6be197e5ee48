//! The escapes in a string of JSON, which are Python's too as far as boards need them.

/// Half a surrogate pair, as where a reply was cut within an emoji, becomes U+FFFD.
pub(super) fn unescaped(mut text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    while let Some(at) = memchr::memchr(b'\\', text) {
        plain.extend_from_slice(&text[..at]);
        text = &text[at..];
        let units = std::iter::from_fn(|| take_code_unit(&mut text));
        let characters: String =
            char::decode_utf16(units).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
        plain.extend_from_slice(characters.as_bytes());
        if characters.is_empty() {
            plain.push(match text.get(1).copied().unwrap_or(b'\\') {
                b'n' => b'\n',
                b'r' => b'\r',
                b't' => b'\t',
                b'b' => 0x08,
                b'f' => 0x0C,
                itself => itself,
            });
            text = text.get(2..).unwrap_or_default();
        }
    }
    plain.extend_from_slice(text);
    plain
}

/// Takes a leading `\uXXXX` off the text.
fn take_code_unit(text: &mut &[u8]) -> Option<u16> {
    let (digits, rest) = text.strip_prefix(b"\\u")?.split_first_chunk::<4>()?;
    let add = |unit: u32, &digit: &u8| Some(unit << 4 | char::from(digit).to_digit(16)?);
    let unit = digits.iter().try_fold(0, add)?;
    *text = rest;
    Some(unit as u16)
}
