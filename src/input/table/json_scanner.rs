//! Checks JSON and finds its values where they lie, without building any.
//!
//! It also takes what Python writes and JSON forbids: `NaN`, `Infinity` and half a surrogate pair.

use std::borrow::Cow;

use super::row::find_any;
use crate::input::escapes::unescaped;

/// Bounds the stack.
const MAX_DEPTH: usize = 128;

/// Each method gives `None` for text that is not JSON. `at` is then the place of the fault, which
/// is the text's end if more text could mend it.
#[derive(Clone, Copy)]
pub(super) struct JsonScanner<'a> {
    text: &'a [u8],
    pub at: usize,
    depth: usize,
}

#[derive(Clone, Copy)]
pub(super) struct JsonValue<'a> {
    /// As it is written, with a string's quotes.
    pub raw: &'a [u8],
    has_escapes: bool,
}

impl<'a> JsonValue<'a> {
    /// A string's content, or any other value as it is written.
    #[inline]
    pub fn text(self) -> Cow<'a, [u8]> {
        match self.raw {
            [b'"', inner @ .., _] if self.has_escapes => unescaped(inner).into(),
            [b'"', inner @ .., _] => inner.into(),
            other => other.into(),
        }
    }
}

impl<'a> JsonScanner<'a> {
    pub fn new(text: &'a [u8]) -> JsonScanner<'a> {
        JsonScanner { text, at: 0, depth: 0 }
    }

    /// Passes over blanks, and gives the byte after them.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            let byte = *self.text.get(self.at)?;
            if byte > b' ' || !byte.is_ascii_whitespace() {
                return Some(byte);
            }
            self.at += 1;
        }
    }

    /// Passes over blanks and this byte, which must follow them.
    #[inline(always)]
    pub fn take(&mut self, byte: u8) -> Option<()> {
        (self.text.get(self.at) == Some(&byte) || self.peek()? == byte).then(|| self.at += 1)
    }

    /// Gives `each` the key and the value of each of an object's members.
    #[inline]
    pub fn object(&mut self, mut each: impl FnMut(&[u8], JsonValue<'a>)) -> Option<()> {
        // A copy stays in registers.
        let mut copy = *self;
        let outcome = copy.sequence(
            *b"{}",
            #[inline(always)]
            |scanner| {
                let key = scanner.string()?;
                scanner.take(b':')?;
                each(&key.text(), scanner.value()?);
                Some(())
            },
        );
        self.at = copy.at;
        outcome
    }

    #[inline(always)]
    pub fn value(&mut self) -> Option<JsonValue<'a>> {
        let first = self.peek()?;
        let start = self.at;
        match first {
            b'"' => return self.string(),
            b'{' | b'[' => {
                let mut inner = JsonScanner { depth: self.depth + 1, ..*self };
                let outcome = inner.nested(first);
                self.at = inner.at;
                outcome?;
            }
            _ => self.word()?,
        }
        Some(JsonValue { raw: &self.text[start..self.at], has_escapes: false })
    }

    #[inline(never)]
    fn nested(&mut self, opener: u8) -> Option<()> {
        match opener {
            _ if self.depth >= MAX_DEPTH => None,
            b'{' => self.object(|_, _| ()),
            _ => self.sequence(*b"[]", |scanner| scanner.value().map(drop)),
        }
    }

    /// Items between brackets, with commas between them.
    #[inline(always)]
    fn sequence(
        &mut self,
        [opener, closer]: [u8; 2],
        mut item: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.take(opener)?;
        let mut has_more = self.peek()? != closer;
        while has_more {
            item(self)?;
            has_more = self.take(b',').is_some();
        }
        self.take(closer)
    }

    #[inline(always)]
    fn string(&mut self) -> Option<JsonValue<'a>> {
        self.take(b'"')?;
        let start = self.at - 1;
        let mut has_escapes = false;
        // Most strings are a word that is the same in each row. The processor guesses where a
        // plain loop over it ends, and goes on without waiting for a search. Small letters and `_`
        // all come after the bytes that could end it.
        self.at += short_span(&self.text[self.at..], |byte| byte > b'\\');
        if self.text.get(self.at) == Some(&b'"') {
            self.at += 1;
            return Some(JsonValue { raw: &self.text[start..self.at], has_escapes });
        }
        loop {
            self.at += find_any(&self.text[self.at..], *b"\"\\\n");
            let end = *self.text.get(self.at).filter(|&&byte| byte != b'\n')?;
            self.at += 1;
            if end == b'"' {
                return Some(JsonValue { raw: &self.text[start..self.at], has_escapes });
            }
            self.text.get(self.at).filter(|byte| b"\"\\/bfnrtu".contains(byte))?;
            self.at += 1;
            has_escapes = true;
        }
    }

    /// A number, or a word such as `null`.
    #[inline(always)]
    fn word(&mut self) -> Option<()> {
        let rest = &self.text[self.at..];
        let digits = short_span(rest, |byte| byte.is_ascii_digit());
        if digits > 0 && matches!(rest.get(digits), Some(b',' | b'}')) {
            self.at += digits;
            return Some(());
        }
        let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        let word = &rest[..rest.iter().take_while(is_in_word).count()];
        self.at += word.len();
        let is_in_number = |byte: &u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
        match word {
            [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] if word.iter().all(is_in_number) => {
                Some(())
            }
            b"null" | b"true" | b"false" | b"NaN" | b"Infinity" | b"-Infinity" => Some(()),
            _ => None,
        }
    }
}

/// How many of the first twelve bytes pass, or 0 near the text's end. A loop of a fixed length is
/// unrolled, which leaves one instruction a byte.
#[inline(always)]
fn short_span(text: &[u8], passes: impl Fn(u8) -> bool) -> usize {
    let start = text.first_chunk::<12>();
    start.map_or(0, |start| start.iter().take_while(|&&byte| passes(byte)).count())
}
