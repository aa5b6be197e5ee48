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
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        while self.text.get(self.at)?.is_ascii_whitespace() {
            self.at += 1;
        }
        Some(self.text[self.at])
    }

    /// Passes over blanks and this byte, which must follow them.
    #[inline]
    pub fn take(&mut self, byte: u8) -> Option<()> {
        (self.peek()? == byte).then(|| self.at += 1)
    }

    /// Gives `each` the key and the value of each of an object's members.
    #[inline]
    pub fn object(&mut self, mut each: impl FnMut(&[u8], JsonValue<'a>)) -> Option<()> {
        self.sequence(*b"{}", |scanner| {
            let key = scanner.string()?;
            scanner.take(b':')?;
            each(&key.text(), scanner.value()?);
            Some(())
        })
    }

    #[inline(always)]
    pub fn value(&mut self) -> Option<JsonValue<'a>> {
        let first = self.peek()?;
        let start = self.at;
        match first {
            b'"' => return self.string(),
            b'{' | b'[' => self.nested(first)?,
            _ => self.word()?,
        }
        Some(JsonValue { raw: &self.text[start..self.at], has_escapes: false })
    }

    #[inline(never)]
    fn nested(&mut self, opener: u8) -> Option<()> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth < MAX_DEPTH)?;
        match opener {
            b'{' => self.object(|_, _| ())?,
            _ => self.sequence(*b"[]", |scanner| scanner.value().map(drop))?,
        }
        self.depth -= 1;
        Some(())
    }

    /// Items between brackets, with commas between them.
    #[inline]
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
