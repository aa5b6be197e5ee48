//! The text of JSON strings.

use std::borrow::Cow;

use jiter::Jiter;

/// Removes a JSON string's quotes and escapes. Bytes that are not UTF-8 become U+FFFD, and so does
/// half a surrogate pair.
pub(crate) fn unescaped(quoted: &[u8]) -> Cow<'_, [u8]> {
    let is_plain = |&byte: &u8| byte.is_ascii() && byte != b'\\';
    match quoted {
        [b'"', inner @ .., b'"'] if inner.iter().all(is_plain) => inner.into(),
        _ => decoded(quoted).into(),
    }
}

fn decoded(quoted: &[u8]) -> Vec<u8> {
    // The text is copied first, since a mapped file could change after it was found UTF-8.
    let copy = without_lone_surrogates(quoted).into_owned();
    let utf8 = String::from_utf8_lossy(&copy);
    Jiter::new(utf8.as_bytes()).next_str().unwrap_or(&utf8).into()
}

/// Replaces each escape of half a surrogate pair by `\ufffd`, which is as long.
///
/// Python writes such a half where a reply was cut within an emoji, and the parser refuses it.
pub(crate) fn without_lone_surrogates(json: &[u8]) -> Cow<'_, [u8]> {
    let code_unit = |at: usize| {
        let digits = json.get(at..at + 6)?.strip_prefix(b"\\u")?;
        digits.iter().try_fold(0, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)?))
    };
    let mut mended = Cow::from(json);
    let mut pair_end = 0;
    for at in memchr::memmem::find_iter(json, b"\\u") {
        let backslashes = json[..at].iter().rev().take_while(|&&byte| byte == b'\\').count();
        match (code_unit(at), code_unit(at + 6)) {
            _ if backslashes % 2 == 1 || at < pair_end => {}
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => pair_end = at + 12,
            (Some(0xD800..0xE000), _) => mended.to_mut()[at..at + 6].copy_from_slice(b"\\ufffd"),
            _ => {}
        }
    }
    mended
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_lose_their_escapes_and_come_out_as_utf8() {
        let cases: [(&[u8], &str); _] = [
            (br#""plain""#, "plain"),
            (br#""a\n\"\/\u00e9""#, "a\n\"/é"),
            (br#""\ud83d\ude00\ud83d""#, "😀\u{fffd}"),
            (br#""\ude00\ud83d\ud83d\ude00""#, "\u{fffd}\u{fffd}😀"),
            (br#""\\ud83d""#, "\\ud83d"),
            (b"\"\xff\"", "\u{fffd}"),
        ];
        for (quoted, text) in cases {
            assert_eq!(unescaped(quoted), text.as_bytes(), "{text}");
        }
    }
}
